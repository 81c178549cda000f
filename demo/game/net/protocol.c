#include "net/protocol.h"

#include "rules/world.h"
#include "store/lines.h"

#include <stdio.h>
#include <string.h>

static const char *const verbs[] = {[VERB_HELLO] = "HELLO ",
                                    [VERB_SCORE] = "SCORE ",
                                    [VERB_BEST] = "BEST ",
                                    [VERB_PING] = "PING ",
                                    [VERB_PONG] = "PONG "};

bool inbox_take_line(struct inbox *inbox, char line[LONGEST_LINE]) {
    const char *end = memchr(inbox->bytes, '\n', inbox->size);
    if (!end)
        return false;
    size_t length = (size_t)(end - inbox->bytes);
    memcpy(line, inbox->bytes, length);
    line[length > 0 && line[length - 1] == '\r' ? length - 1 : length] = '\0';
    inbox->size -= length + 1;
    memmove(inbox->bytes, end + 1, inbox->size);
    return true;
}

bool message_parse(const char *line, struct message *message) {
    for (size_t verb = 0; verb < HPSM_COUNT(verbs); verb++) {
        size_t length = strlen(verbs[verb]);
        message->verb = (enum verb)verb;
        if (strncmp(line, verbs[verb], length) == 0)
            return word_to_number(line + length, MOST_POINTS, &message->number);
    }
    return false;
}

size_t message_print(struct message message, char line[LONGEST_LINE]) {
    return (size_t)snprintf(line, LONGEST_LINE, "%s%d\n", verbs[message.verb], message.number);
}
