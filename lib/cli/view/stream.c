#define _DEFAULT_SOURCE

#include "stream.h"

#include "../cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void give_up(const char *what) {
    say(stderr, "hpsm", 0, "error", "cannot %s: %s", what, strerror(errno));
    exit(STATUS_FAILED);
}

FILE *memo_open(struct memo *memo) {
    memo->stream = open_memstream(&memo->text, &memo->size);
    if (!memo->stream)
        give_up("keep text in memory");
    return memo->stream;
}

char *memo_close(struct memo *memo) {
    if (fclose(memo->stream) != 0)
        give_up("keep text in memory");
    return memo->text;
}

FILE *temporary_file(void) {
    FILE *file = tmpfile();
    if (!file)
        give_up("make a temporary file");
    return file;
}
