/* Keeps the command from writing over a file that it reads. */
#include "cli.h"
#include "disk.h"

#include <string.h>

/* Only an ordinary file can be overwritten: a terminal or /dev/null may well be both input and
 * output. */
static bool is_same_file(struct identity a, struct identity b) {
    return a.kind == FILE_ORDINARY && b.kind == FILE_ORDINARY && a.device == b.device &&
           a.number == b.number;
}

static bool is_standard(const char *path) {
    return path && strcmp(path, "-") == 0;
}

struct input {
    const char *kind, *name; /* Both NULL for none. */
};

/* The input that is this same file. `snapshot` is NULL where that may be replaced. */
static struct input input_at(struct identity output, const struct options *options,
                             const char *snapshot) {
    for (size_t i = 0; i < options->chart_count; i++) {
        const char *path = options->charts[i];
        if (options->takes_trace && is_standard(path)) {
            if (is_same_file(output, identify_stream(stdin)))
                return (struct input){"trace", "on standard input"};
        } else if (is_same_file(output, identify_path(path))) {
            return (struct input){options->takes_trace ? "input" : "chart", path};
        }
    }
    if (options->reads_script && is_same_file(output, identify_stream(stdin)))
        return (struct input){"script", "on standard input"};
    if (is_same_file(output, identify_path(snapshot)))
        return (struct input){"snapshot", snapshot};
    return (struct input){NULL, NULL};
}

static bool refuse_output(const char *output, struct input input) {
    if (input.kind)
        say(stderr, "hpsm", 0, "error", "%s would overwrite the %s %s: write to another file",
            output, input.kind, input.name);
    return input.kind != NULL;
}

bool would_overwrite_input(const struct options *options) {
    /* Even saying so would damage the file. */
    if (input_at(identify_stream(stderr), options, options->restore).kind)
        return true;
    const char *page = is_standard(options->output) ? NULL : options->output;
    return refuse_output("standard output",
                         input_at(identify_stream(stdout), options, options->restore)) ||
           refuse_output("--save", input_at(identify_path(options->save), options, NULL)) ||
           refuse_output("--output", input_at(identify_path(page), options, NULL));
}
