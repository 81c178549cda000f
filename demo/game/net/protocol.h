/* What the game and the score server say to each other: one message a line. */
#ifndef NET_PROTOCOL_H
#define NET_PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>

enum { PROTOCOL_VERSION = 1, LONGEST_LINE = 32 };

enum verb {
    VERB_HELLO, /* The server's greeting, with its version. */
    VERB_SCORE, /* The game offers a score, and is answered with the best. */
    VERB_BEST,
    VERB_PING, /* Answered with a pong of the same number. */
    VERB_PONG
};

struct message {
    enum verb verb;
    int number;
};

/* Bytes that have arrived, and are not yet taken as lines. */
struct inbox {
    char bytes[LONGEST_LINE];
    size_t size;
};

/* Moves the first whole line into `line`, without its ending. False if there is none: if the inbox
 * is then full, the peer's line is too long. */
bool inbox_take_line(struct inbox *inbox, char line[LONGEST_LINE]);

bool message_parse(const char *line, struct message *message);

/* Writes it with its line ending, and returns the length. */
size_t message_print(struct message message, char line[LONGEST_LINE]);

#endif
