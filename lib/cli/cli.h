/* What the parts of the hpsm command share. */
#ifndef HPSM_CLI_H
#define HPSM_CLI_H

#include "../base/printf_like.h"

#include <hpsm/inspect.h>
#include <hpsm/scxml.h>

/* Exit statuses, from best to worst. */
enum status { STATUS_OK, STATUS_FAILED, STATUS_USAGE };

static inline enum status worse(enum status a, enum status b) {
    return a > b ? a : b;
}

struct options {
    char **charts;
    size_t chart_count;
    const char *initial;
    bool reads_script;
    bool
        takes_trace; /* Then its one entry in `charts` may be a trace, or "-" for standard input. */

    bool hooks, trace, json;
    const char **guards;
    size_t guard_count;
    const char *save, *restore;

    const char *home;
    bool may_finish, trust_hooks, strict;
    size_t max_configurations;

    hpsm_notation notation;
    const char *subtree;
    size_t levels; /* 0 for all. */

    const char *stem; /* gen's outputs, less their .h and .c. */
    const char **type_headers;
    size_t type_header_count;
    const char *log;

    const char *output;
    size_t port; /* 0 for any that is free. */
};

enum status run_command(const struct options *options);
enum status check_command(const struct options *options);
enum status draw_command(const struct options *options);
enum status gen_command(const struct options *options);
enum status view_command(const struct options *options);

/* Whether an output is also one of the inputs, under any name. Says so if it is. */
bool would_overwrite_input(const struct options *options);

/* Writes "place:line: level: message" as one line. A line of 0 is left out. */
LIKE_PRINTF(5, 6)
void say(FILE *stream, const char *place, unsigned long line, const char *level, const char *format,
         ...);

/* As realloc of an array, but ends the command when memory runs out. */
void *resize(void *array, size_t count, size_t size);

/* Makes room for one more item in an array that only this function has allocated. */
void *grow(void *array, size_t count, size_t size);

/* Reads to the end, or until it has more than `most` bytes, into a string for the caller to free.
 * Afterwards ask ferror(). */
char *read_stream(FILE *stream, size_t most, size_t *size);

/* Loads a chart and writes its problems to standard error, by line. `desc` gives the callbacks for
 * its machines, which must not use their `user`. Returns NULL if there was an error. */
hpsm_scxml *load_chart(const char *path, hpsm_scxml_desc desc, size_t *problem_count);

/* Finds the state that an option names, or 0 if it is not given. Says so if there is none. */
bool find_named_state(const hpsm_scxml *file, const char *path, const char *option,
                      const char *name, hpsm_id *state);

#endif
