/* twin NAME FILE [STEPS]: a generated chart must be the twin of the one loaded from its file.
 *
 * Each is described, searched and driven at random, and tells all that happens in NAME.generated or
 * NAME.loaded, for the caller to compare. Now and then the two machines exchange snapshots. */
#include "charts.h"

#include <hpsm/inspect.h>

#include <stdlib.h>
#include <string.h>

enum { STEPS = 60, MOST_CONFIGURATIONS = 200, SNAPSHOT_BYTES = 1 << 16 };

struct twin {
    const hpsm_chart *chart;
    hpsm_machine *machine;
    hpsm_tracer tracer;
    FILE *story;
    uint32_t seed;
    unsigned char snapshot[SNAPSHOT_BYTES];
    size_t snapshot_size;
};

static uint32_t roll(struct twin *twin, size_t sides) {
    twin->seed = twin->seed * 1664525U + 1013904223U;
    return (twin->seed >> 8) % (uint32_t)sides;
}

/* A search gives no owner, so these end the test if one reaches the program's own code. */
static struct twin *tell(const hpsm_call *call, const char *what, const char *name) {
    struct twin *twin = hpsm_owner(call);
    if (!twin)
        abort();
    fprintf(twin->story, "%s %s\n", what, name);
    return twin;
}

void hook_called(const hpsm_call *call, const char *name) {
    tell(call, "hook", name);
}

bool guard_asked(const hpsm_call *call, const char *name) {
    return roll(tell(call, "guard", name), 2);
}

double duration_asked(const hpsm_call *call, const char *name) {
    return roll(tell(call, "duration", name), 4);
}

void twin_log(const hpsm_call *call, const char *label, const char *expr, void *user);

void twin_log(const hpsm_call *call, const char *label, const char *expr, void *user) {
    if (tell(call, label, expr) != user)
        abort();
}

static void tell_drop(const hpsm_drop *drop, void *user) {
    const struct twin *twin = user;
    fprintf(twin->story, "drop of %d: %s\n", drop->event, hpsm_result_text(drop->why));
}

static void tell_ids(FILE *story, const hpsm_id *ids) {
    for (; ids && *ids; ids++)
        fprintf(story, " %d", *ids);
    fputs(";", story);
}

static const char *or_none(const char *text) {
    return text ? text : "(none)";
}

static void describe_state(FILE *story, const hpsm_state_desc *s) {
    fprintf(story, "\nstate %d %s in %d: kind %d initial %d done %d flags %d%d", s->id, s->name,
            s->parent, (int)s->kind, s->initial, s->done_event, s->overlay, s->repeats);
    fprintf(story, " data %s %u payload %s %u", or_none(s->data.name), s->data.size,
            or_none(s->payload.name), s->payload.size);
    fprintf(story, " hooks %d%d%d%d%d%d%d%d%d%d", !s->on_enter, !s->on_exit, !s->on_initial,
            !s->on_pause, !s->on_resume, !s->on_update, !s->on_fixed_update, !s->on_covered_update,
            !s->on_draw, !s->on_restore);
    tell_ids(story, s->also_initial);
    tell_ids(story, s->defer);
}

static void describe_transition(FILE *story, const hpsm_transition_desc *t) {
    fprintf(story, "\nfrom %d on %d to %d: op %d if %s after %a %s flags %d%d%d code %d%d%d",
            t->from, t->on, t->to, (int)t->op, or_none(t->guard_name), t->after,
            or_none(t->after_name), t->once, t->polled, t->internal, !t->guard, !t->action,
            !t->after_fn);
    tell_ids(story, t->also_to);
}

static void describe(FILE *story, const hpsm_chart *chart) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(chart);
    const hpsm_limits *limits = &desc->limits;
    fprintf(story, "chart %s: initial %d max_dt %a limits %d %u %u %u %u %u machine %zu",
            desc->name, desc->initial, desc->max_dt, limits->lean, limits->repeats,
            limits->deferred, limits->delayed, limits->payload_bytes, limits->steps,
            hpsm_machine_size(chart));
    tell_ids(story, desc->also_initial);
    for (size_t i = 0; i < desc->state_count; i++)
        describe_state(story, hpsm_chart_state(chart, i));
    for (size_t i = 0; i < desc->transition_count; i++)
        describe_transition(story, hpsm_chart_transition(chart, i));
    for (size_t i = 0; i < desc->event_count; i++) {
        const hpsm_event_desc *event = hpsm_chart_event(chart, i);
        fprintf(story, "\nevent %d %s of %d", event->id, event->name, event->family);
    }
    fputs("\n", story);
}

static void begin(struct twin *twin, const char *name, const char *extension) {
    char path[256];
    snprintf(path, sizeof path, "%s.%s", name, extension);
    twin->story = fopen(path, "w");
    if (!twin->story)
        abort();
    describe(twin->story, twin->chart);
    hpsm_search_desc search = {.run_hooks = true,
                               .home = hpsm_chart_describe(twin->chart)->initial,
                               .max_configurations = MOST_CONFIGURATIONS,
                               .output = hpsm_to_file(twin->story)};
    fprintf(twin->story, "verdict %d\n", (int)hpsm_search(twin->chart, &search, NULL));
    twin->machine = hpsm_machine_create(twin->chart, twin);
    hpsm_error mistake;
    hpsm_machine_mistake(twin->machine, &mistake);
    fprintf(twin->story, "mistake: %s\n", mistake.message);
    twin->tracer = (hpsm_tracer){.output = hpsm_to_file(twin->story)};
    hpsm_tracer_attach(&twin->tracer, twin->machine);
}

static void step(struct twin *twin) {
    hpsm_machine *machine = twin->machine;
    if (!hpsm_machine_state(machine))
        hpsm_machine_start(machine, NULL);
    size_t events = hpsm_chart_describe(twin->chart)->event_count;
    hpsm_machine_send(machine, (hpsm_id)roll(twin, events) + 1, NULL);
    hpsm_machine_fixed_update(machine, 0.01);
    hpsm_machine_update(machine, roll(twin, 4) * 0.25);
    hpsm_machine_draw(machine, NULL);
    fprintf(twin->story, "deadline %a\n", hpsm_machine_next_deadline(machine));
    twin->snapshot_size = hpsm_machine_save(machine, twin->snapshot, SNAPSHOT_BYTES, NULL, NULL);
}

static bool restore(struct twin *twin, const struct twin *other) {
    hpsm_error error;
    if (hpsm_machine_restore(twin->machine, other->snapshot, other->snapshot_size, NULL, &error))
        puts(error.message);
    return error.code == HPSM_OK;
}

static bool drive(struct twin *a, struct twin *b, unsigned long steps) {
    for (unsigned long i = 1; i <= steps; i++) {
        step(a);
        step(b);
        if (i % 7 == 0 && !(restore(a, b) && restore(b, a)))
            return false;
    }
    return true;
}

static bool end(struct twin *twin) {
    hpsm_machine_destroy(twin->machine);
    return fclose(twin->story) == 0;
}

static bool compare(const struct generated *source, const char *path, unsigned long steps) {
    static struct twin generated;
    static struct twin loaded;
    hpsm_error error;
    hpsm_chart_desc desc = *source->desc;
    desc.on_drop = tell_drop;
    desc.user = &generated;
    hpsm_chart *chart = hpsm_chart_create(&desc, &error);
    hpsm_scxml_desc how = {.bindings = source->bindings,
                           .binding_count = source->binding_count,
                           .on_log = twin_log,
                           .on_drop = tell_drop,
                           .user = &loaded};
    hpsm_scxml *file = chart ? hpsm_scxml_load_file(path, &how, &error) : NULL;
    bool passed = file && !hpsm_scxml_unbound(file, 0);
    if (passed) {
        generated.chart = chart;
        loaded.chart = hpsm_scxml_chart(file);
        begin(&generated, source->name, "generated");
        begin(&loaded, source->name, "loaded");
        passed = drive(&generated, &loaded, steps);
        passed = end(&generated) && passed;
        passed = end(&loaded) && passed;
    } else {
        puts(file ? "the header's bindings leave a name out" : error.message);
    }
    hpsm_scxml_destroy(file);
    hpsm_chart_destroy(chart);
    return passed;
}

int main(int argc, char **argv) {
    for (const struct generated *at = charts; argc > 2 && at->name; at++)
        if (strcmp(at->name, argv[1]) == 0)
            return compare(at, argv[2], argc > 3 ? strtoul(argv[3], NULL, 10) : STEPS) ? 0 : 1;
    puts("no such chart");
    return 1;
}
