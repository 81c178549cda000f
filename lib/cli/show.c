/* What `hpsm run` prints of a machine: where it is, and at a terminal what it accepts. */
#include "session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct leaf {
    const char *name;
    uint32_t group; /* The place of the push that suspended it; above all those while active. */
};

static int by_group_and_name(const void *left, const void *right) {
    const struct leaf *a = left;
    const struct leaf *b = right;
    if (a->group != b->group)
        return a->group > b->group ? -1 : 1;
    return strcmp(a->name, b->name);
}

static struct leaf *list_leaves(const hpsm_machine *machine, size_t *count) {
    struct leaf *leaves = NULL;
    hpsm_activation at;
    uint32_t last_depth = 0;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &at); i++) {
        /* A state comes right before its children, the first of which takes its place here. */
        if (!leaves || at.depth <= last_depth)
            leaves = grow(leaves, (*count)++, sizeof *leaves);
        leaves[*count - 1] = (struct leaf){hpsm_state_name(hpsm_machine_chart(machine), at.state),
                                           at.suspended ? at.suspended : UINT32_MAX};
        last_depth = at.depth;
    }
    return leaves;
}

void show_configuration(FILE *stream, const hpsm_machine *machine) {
    size_t count = 0;
    struct leaf *leaves = list_leaves(machine, &count);
    if (leaves)
        qsort(leaves, count, sizeof *leaves, by_group_and_name);
    else
        print_name(stream, "",
                   hpsm_state_name(hpsm_machine_chart(machine), hpsm_machine_final(machine)), "");
    for (size_t i = 0; leaves && i < count; i++) {
        if (i > 0)
            fputs(leaves[i].group == leaves[i - 1].group ? " " : " | ", stream);
        print_name(stream, "", leaves[i].name, "");
    }
    fputc('\n', stream);
    fflush(stream);
    free(leaves);
}

void show_help(const struct session *session) {
    fputs("Type an event, +MILLISECONDS, or ? EVENT to ask what it would do. Ctrl-D ends.\n",
          session->err);
    if (session->guard_count > 0)
        fputs("Type set GUARD or unset GUARD for:", session->err);
    for (size_t i = 0; i < session->guard_count; i++)
        print_name(session->err, " ", session->guards[i].name,
                   i + 1 < session->guard_count ? "," : "\n");
}

static bool is_listening(const hpsm_machine *machine, const hpsm_transition_desc *transition) {
    return transition->on != HPSM_NO_EVENT &&
           hpsm_machine_is_in(machine,
                              transition->from == HPSM_ANY_STATE ? HPSM_ROOT : transition->from);
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The names that the active states' transitions listen for, sorted, with repeats. */
static const char **list_events(const hpsm_machine *machine, size_t *count) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    const char **names = NULL;
    const hpsm_transition_desc *transition;
    for (size_t i = 0; (transition = hpsm_chart_transition(chart, i)); i++) {
        if (!is_listening(machine, transition))
            continue;
        names = grow(names, *count, sizeof *names);
        names[(*count)++] = hpsm_event_name(chart, transition->on);
    }
    if (names)
        qsort(names, *count, sizeof *names, by_text);
    return names;
}

static void show_events(const struct session *session) {
    size_t count = 0;
    const char **names = list_events(session->machine, &count);
    fputs(count ? "accepts:" : "accepts no event", session->err);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && strcmp(names[i], names[i - 1]) == 0)
            continue;
        hpsm_id event = hpsm_scxml_event(session->file, names[i]);
        bool now = hpsm_machine_probe(session->machine, event, NULL, NULL, NULL) == HPSM_OK;
        print_name(session->err, now ? " " : " (", names[i], now ? "" : ")");
    }
    free(names);
}

void show_prompt(const struct session *session) {
    show_events(session);
    double deadline = hpsm_machine_next_deadline(session->machine);
    if (isfinite(deadline)) {
        fputs("; next timer: ", session->err);
        script_write_wait(session->err, deadline);
    }
    fputs("\n> ", session->err);
    fflush(session->err);
}
