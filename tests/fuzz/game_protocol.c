/* The score server's protocol, arriving in pieces: whatever parses is written back as the same. */
#include "net/protocol.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_line(const char *line) {
    struct message message;
    struct message again;
    struct inbox inbox;
    char echo[LONGEST_LINE];
    if (!message_parse(line, &message))
        return;
    inbox.size = message_print(message, inbox.bytes);
    if (!inbox_take_line(&inbox, echo) || !message_parse(echo, &again) ||
        again.verb != message.verb || again.number != message.number)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct inbox inbox = {.size = 0};
    char line[LONGEST_LINE];
    for (size_t i = 0; i < size && inbox.size < LONGEST_LINE; i++) {
        inbox.bytes[inbox.size++] = (char)data[i];
        if (i % 5 == 0 || i + 1 == size)
            while (inbox_take_line(&inbox, line))
                try_line(line);
    }
    return 0;
}
