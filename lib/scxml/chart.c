/* Hands the description to the core, and gives each of its errors a line. */
#include "loader.h"

#include <string.h>

/* The room for delayed events, deferred events or repeated states, if the file uses them. */
enum { DEFAULT_ROOM = 64 };

/* The chart's `user`. It outlives the load, as the chart's `on_drop` needs it. */
struct listener {
    const hpsm_scxml *file;
    struct loader *loader;
    int32_t reported_transition;
};

static void on_drop(const hpsm_drop *drop, void *user) {
    const hpsm_scxml_desc *desc = &((const struct listener *)user)->file->desc;
    desc->on_drop(drop, desc->user);
}

static void on_error(const hpsm_error *error, void *user) {
    struct listener *listener = user;
    struct loader *loader = listener->loader;
    uint32_t line = loader->root->line;
    if (error->transition >= 0) {
        const struct transition_program *transition = loader->transitions[error->transition].user;
        /* Transitions made from one <transition> share their faults. */
        int32_t last = listener->reported_transition;
        if (last >= 0 && last != error->transition &&
            loader->transitions[last].user == loader->transitions[error->transition].user)
            return;
        listener->reported_transition = error->transition;
        line = transition->line;
    } else if (error->state_index >= 0) {
        line = ((const struct state_program *)loader->states[error->state_index].user)->line;
    }
    hpsm__scxml_error(loader, error->code, line, "%s", error->message);
}

static void read_limit(struct loader *loader, enum key key, bool used, uint32_t *limit) {
    uint32_t in_file = hpsm__scxml_number(loader, loader->root, key);
    if (!*limit)
        *limit = in_file;
    if (!*limit && used)
        *limit = DEFAULT_ROOM;
}

static hpsm_limits read_limits(struct loader *loader) {
    hpsm_limits limits = loader->desc.limits;
    limits.lean = hpsm__scxml_flag(loader, loader->root, KEY_LEAN) || limits.lean;
    read_limit(loader, KEY_MAX_REPEATS, loader->repeats, &limits.repeats);
    read_limit(loader, KEY_MAX_DEFERRED, loader->defers, &limits.deferred);
    read_limit(loader, KEY_MAX_DELAYED, loader->delays, &limits.delayed);
    read_limit(loader, KEY_MAX_STEPS, false, &limits.steps);
    return limits;
}

/* A machine size that later versions of a watched chart are unlikely to pass. */
static uint32_t room_to_grow(hpsm_chart_desc desc) {
    enum { TIMES = 8, MORE_BYTES = 32768 };
    desc.quiet = true;
    hpsm_chart *chart = hpsm_chart_create(&desc, NULL);
    size_t needed = hpsm_machine_size(chart);
    hpsm_chart_destroy(chart);
    return (uint32_t)(needed < INT32_MAX / 2 / TIMES ? needed * TIMES + MORE_BYTES : needed);
}

void hpsm__scxml_make_chart(struct loader *loader) {
    hpsm_scxml *file = loader->file;
    struct listener *listener = HPSM__TAKE(loader->kept, struct listener, 1);
    hpsm_chart_desc chart = {.name = element_get(loader->root, KEY_NAME),
                             .max_dt = hpsm__scxml_seconds(loader, loader->root, KEY_MAX_DT),
                             .allocator = loader->desc.allocator,
                             .on_drop = loader->desc.on_drop ? on_drop : NULL,
                             .user = listener,
                             .quiet = loader->desc.quiet || loader->desc.on_problem};
    if (loader->purpose == TO_SHOW)
        hpsm__scxml_bend_states(loader, loader->root);
    hpsm__scxml_read_data(loader);
    hpsm__scxml_read_event_list(loader);
    hpsm__scxml_describe_states(loader, &chart);
    hpsm__scxml_read_known_ids(loader);
    hpsm__scxml_describe_events(loader, &chart);
    hpsm__scxml_gather_roles(loader, &chart);
    chart.limits = read_limits(loader);
    if (out_of_memory(loader))
        return;
    hpsm__scxml_mark_idle_guards(loader);
    hpsm__scxml_warn_of_event_slips(loader);
    hpsm__scxml_warn_of_unused_bindings(loader);
    if (loader->state_count == 0)
        hpsm__scxml_error(loader, HPSM_E_FORMAT, loader->root->line,
                          "the chart has no states: put a <state> inside <scxml>");
    if (loader->state_count == 0 || loader->transition_bytes > MAX_TRANSITION_BYTES)
        return;
    hpsm__scxml_renumber(loader, &chart);
    if (out_of_memory(loader))
        return;
    if (loader->desc.watch && !chart.limits.machine_bytes)
        chart.limits.machine_bytes = room_to_grow(chart);
    *listener = (struct listener){.file = file, .loader = loader, .reported_transition = -1};
    hpsm_error error;
    file->root_line = loader->root->line;
    file->unrun = element_unrun(loader->root);
    /* A chart with an `on_error` keeps its mistakes to itself, so only one that is refused is
     * compiled again with it, to hear every reason. A file with errors needs no more said. */
    chart.quiet |= loader->first_error.code != HPSM_OK;
    file->chart = hpsm_chart_create(&chart, &error);
    if (!file->chart && error.code != HPSM_E_MEMORY) {
        chart.on_error = on_error;
        file->chart = hpsm_chart_create(&chart, &error);
    }
    if (!file->chart && loader->first_error.code == HPSM_OK)
        on_error(&error, listener);
    listener->loader = NULL;
}
