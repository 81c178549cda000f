/* The script that `hpsm run` reads, and that `hpsm check` writes. */
#ifndef HPSM_CLI_SCRIPT_H
#define HPSM_CLI_SCRIPT_H

#include "../base/encoding.h"
#include "cli.h"

enum order_kind {
    ORDER_END,
    ORDER_BAD,     /* `text` says why. */
    ORDER_EVENT,   /* NAME, or "send NAME" */
    ORDER_WAIT,    /* +MILLISECONDS */
    ORDER_EXPLAIN, /* ? NAME, or ? alone */
    ORDER_SET,     /* set GUARD */
    ORDER_UNSET,   /* unset GUARD */
    ORDER_RESTART  /* start again */
};

/* One line of a script. `text` lasts until the next is read. */
struct order {
    enum order_kind kind;
    const char *text;
    double seconds;
};

/* Set `stream`, and zero the rest. */
struct script {
    FILE *stream;
    unsigned long line;
    enum encoding encoding;
    bool after_return;
    char *bytes, *text;
    size_t size;
};

/* Reads no further than the next order, so that it can be answered before another is written. */
struct order script_next(struct script *script);
void script_free(struct script *script);

void script_write_wait(FILE *stream, double seconds);

/* The orders that lead to what a search found: how many, and their text. */
size_t script_length(const hpsm_finding *finding);
void script_write_path(FILE *stream, const hpsm_finding *finding, const char *between);

/* The line of the chart that a finding is about. */
uint32_t finding_line(const hpsm_scxml *file, const hpsm_finding *finding);

#define MAY_NOT_REPLAY "it needs timers in another order, or a guard that turns within a step"

/* Writes a name from a file between two texts, with '?' for any control character in it. */
void print_name(FILE *stream, const char *before, const char *name, const char *after);

#endif
