/* Keeps the command from writing over a file that it reads. */
#define _POSIX_C_SOURCE 200809L

#include "cli.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file is known by its device and number, whatever name or link leads to it. Only an ordinary
 * file can be overwritten: a terminal or /dev/null may well be both input and output. */
struct identity {
    bool is_ordinary;
    struct stat facts;
};

static struct identity identify_path(const char *path) {
    struct identity file = {0};
    file.is_ordinary = path && stat(path, &file.facts) == 0 && S_ISREG(file.facts.st_mode);
    return file;
}

static struct identity identify_stream(int descriptor) {
    struct identity file = {0};
    file.is_ordinary = fstat(descriptor, &file.facts) == 0 && S_ISREG(file.facts.st_mode);
    return file;
}

static bool is_same_file(struct identity a, struct identity b) {
    return a.is_ordinary && b.is_ordinary && a.facts.st_dev == b.facts.st_dev &&
           a.facts.st_ino == b.facts.st_ino;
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
            if (is_same_file(output, identify_stream(STDIN_FILENO)))
                return (struct input){"trace", "on standard input"};
        } else if (is_same_file(output, identify_path(path))) {
            return (struct input){options->takes_trace ? "input" : "chart", path};
        }
    }
    if (options->reads_script && is_same_file(output, identify_stream(STDIN_FILENO)))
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
    if (input_at(identify_stream(STDERR_FILENO), options, options->restore).kind)
        return true;
    const char *page = is_standard(options->output) ? NULL : options->output;
    return refuse_output("standard output",
                         input_at(identify_stream(STDOUT_FILENO), options, options->restore)) ||
           refuse_output("--save", input_at(identify_path(options->save), options, NULL)) ||
           refuse_output("--output", input_at(identify_path(page), options, NULL));
}
