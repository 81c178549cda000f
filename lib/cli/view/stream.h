/* Streams for text on its way somewhere. Like resize(), each ends the command if it cannot work. */
#ifndef HPSM_CLI_VIEW_STREAM_H
#define HPSM_CLI_VIEW_STREAM_H

#include <stdio.h>

/* A stream in memory. It must stay in place while it is open. */
struct memo {
    FILE *stream;
    char *text;
    size_t size;
};

FILE *memo_open(struct memo *memo);

/* Gives what was written, as a string for the caller to free. */
char *memo_close(struct memo *memo);

/* A file with no name, which is gone once it is closed. */
FILE *temporary_file(void);

#endif
