/* Loads a chart, and shows its problems in the order of the file. */
#include "load.h"

#include "../scxml/showing.h"

#include <stdlib.h>
#include <string.h>

struct problem {
    uint32_t line;
    size_t order;
    bool is_error;
    char *message;
};

struct problems {
    struct problem *list;
    size_t count;
};

static void keep_problem(const hpsm_scxml_problem *problem, void *user) {
    struct problems *problems = user;
    size_t size = strlen(problem->message) + 1;
    problems->list = grow(problems->list, problems->count, sizeof *problems->list);
    problems->list[problems->count] =
        (struct problem){problem->line, problems->count, problem->code < 0,
                         memcpy(resize(NULL, size, 1), problem->message, size)};
    problems->count++;
}

static int by_line(const void *left, const void *right) {
    const struct problem *a = left;
    const struct problem *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

typedef hpsm_scxml *file_loader(const char *path, const hpsm_scxml_desc *desc, hpsm_error *error);

static hpsm_scxml *load_with(file_loader *load, const char *path, hpsm_scxml_desc desc,
                             size_t *problem_count) {
    struct problems problems = {0};
    desc.user = &problems;
    desc.on_problem = keep_problem;
    hpsm_scxml *file = load(path, &desc, NULL);
    if (problems.count > 0)
        qsort(problems.list, problems.count, sizeof *problems.list, by_line);
    for (size_t i = 0; i < problems.count; i++) {
        const struct problem *problem = &problems.list[i];
        say(stderr, path, problem->line, problem->is_error ? "error" : "warning", "%s",
            problem->message);
        free(problem->message);
    }
    free(problems.list);
    if (problem_count)
        *problem_count = problems.count;
    return file;
}

hpsm_scxml *load_chart(const char *path, hpsm_scxml_desc desc, size_t *problem_count) {
    return load_with(hpsm_scxml_load_file, path, desc, problem_count);
}

hpsm_scxml *load_chart_to_show(const char *path, hpsm_scxml_desc desc) {
    return load_with(hpsm__scxml_show_file, path, desc, NULL);
}

bool find_named_state(const hpsm_scxml *file, const char *path, const char *option,
                      const char *name, hpsm_id *state) {
    *state = hpsm_state_id(hpsm_scxml_chart(file), name);
    if (name && !*state)
        say(stderr, path, 0, "error", "%s names \"%s\", which is not a state", option, name);
    return !name || *state;
}
