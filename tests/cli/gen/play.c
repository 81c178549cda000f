/* play NAME [--hooks] < SCRIPT: what `hpsm run` prints, from generated code and libhpsm alone. */
#include "charts.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 256 };

struct true_guards {
    char names[MOST][MOST];
    size_t count;
};

static char *find_guard(struct true_guards *guards, const char *name) {
    for (size_t i = 0; i < guards->count; i++)
        if (strcmp(guards->names[i], name) == 0)
            return guards->names[i];
    return NULL;
}

void hook_called(const hpsm_call *call, const char *name) {
    (void)call;
    (void)name;
}

bool guard_asked(const hpsm_call *call, const char *name) {
    return find_guard(hpsm_owner(call), name) != NULL;
}

double duration_asked(const hpsm_call *call, const char *name) {
    (void)call;
    (void)name;
    return INFINITY;
}

struct leaf {
    const char *name;
    uint32_t push; /* The one that suspended it, or UINT32_MAX while it is active. */
};

static int in_order_shown(const void *left, const void *right) {
    const struct leaf *a = left;
    const struct leaf *b = right;
    return a->push == b->push ? strcmp(a->name, b->name) : (a->push < b->push) * 2 - 1;
}

static void show(const hpsm_machine *machine) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    struct leaf leaves[MOST];
    size_t count = 0;
    hpsm_activation at;
    hpsm_activation next;
    for (size_t i = 0; count < MOST && hpsm_machine_activation(machine, i, &at); i++)
        if (!hpsm_machine_activation(machine, i + 1, &next) || next.depth <= at.depth)
            leaves[count++] = (struct leaf){hpsm_state_name(chart, at.state),
                                            at.suspended ? at.suspended : UINT32_MAX};
    qsort(leaves, count, sizeof *leaves, in_order_shown);
    fputs(count ? leaves[0].name : hpsm_state_name(chart, hpsm_machine_final(machine)), stdout);
    for (size_t i = 1; i < count; i++)
        printf("%s%s", leaves[i].push == leaves[i - 1].push ? " " : " | ", leaves[i].name);
    puts("");
}

static void show_hook(const hpsm_trace *trace, void *chart) {
    const char *state = hpsm_state_name(chart, trace->state);
    if (trace->kind == HPSM_TRACE_ENTER || trace->kind == HPSM_TRACE_EXIT)
        printf("  %s %s\n", trace->kind == HPSM_TRACE_ENTER ? "enter" : "exit", state);
    if (trace->kind == HPSM_TRACE_PAUSE || trace->kind == HPSM_TRACE_RESUME)
        printf("  %s %s\n", trace->kind == HPSM_TRACE_PAUSE ? "pause" : "resume", state);
}

/* "key.up.w" gives "key.up" or "key" if the chart has one of those. This shortens `name`. */
static hpsm_id find_event(const hpsm_chart *chart, char *name) {
    char *dot;
    while (!hpsm_event_id(chart, name) && (dot = strrchr(name, '.')))
        *dot = '\0';
    hpsm_id event = hpsm_event_id(chart, name);
    return event ? event : hpsm_event_id(chart, "(other event)");
}

static char *after(char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

static void obey(hpsm_machine *machine, struct true_guards *guards, char *line) {
    if (after(line, "+")) {
        hpsm_machine_update(machine, strtod(line + 1, NULL) / 1000);
    } else if (after(line, "set ")) {
        if (!find_guard(guards, after(line, "set ")) && guards->count < MOST)
            snprintf(guards->names[guards->count++], MOST, "%s", after(line, "set "));
    } else if (after(line, "unset ")) {
        char *guard = find_guard(guards, after(line, "unset "));
        if (guard)
            *guard = '\0';
    } else if (strcmp(line, "start again") == 0) {
        hpsm_machine_stop(machine);
        hpsm_machine_start(machine, NULL);
    } else {
        char *name = after(line, "send ") ? after(line, "send ") : line;
        hpsm_machine_send(machine, find_event(hpsm_machine_chart(machine), name), NULL);
    }
}

static void play(hpsm_chart *chart, bool shows_hooks) {
    static struct true_guards guards;
    hpsm_machine *machine = hpsm_machine_create(chart, &guards);
    hpsm_observer observer = {.on_trace = show_hook, .user = chart};
    if (shows_hooks)
        hpsm_machine_subscribe(machine, &observer);
    hpsm_machine_start(machine, NULL);
    show(machine);
    for (char line[MOST]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!line[0] || line[0] == '#')
            continue;
        obey(machine, &guards, line);
        show(machine);
    }
    if (shows_hooks)
        hpsm_machine_unsubscribe(machine, &observer);
    hpsm_machine_destroy(machine);
}

int main(int argc, char **argv) {
    hpsm_error error = {.message = "no such chart"};
    hpsm_chart *chart = NULL;
    for (const struct generated *at = charts; argc > 1 && at->name; at++)
        if (strcmp(at->name, argv[1]) == 0)
            chart = at->create(&error);
    if (!chart) {
        puts(error.message);
        return 1;
    }
    play(chart, argc > 2);
    hpsm_chart_destroy(chart);
    return 0;
}
