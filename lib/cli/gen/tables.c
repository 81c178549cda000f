/* Writes the chart's description: a table each of states, transitions and events.
 *
 * The ids, the names and the order are the loaded chart's, so a snapshot of one fits the other. */
#include "gen.h"

static const char *const kinds[] = {[HPSM_PARALLEL] = "HPSM_PARALLEL",
                                    [HPSM_FINAL] = "HPSM_FINAL",
                                    [HPSM_HISTORY] = "HPSM_HISTORY",
                                    [HPSM_DEEP_HISTORY] = "HPSM_DEEP_HISTORY"};

/* A change is the default. */
static const char *const ops[] = {[HPSM_PUSH] = "HPSM_PUSH",
                                  [HPSM_POP] = "HPSM_POP",
                                  [HPSM_RESET] = "HPSM_RESET",
                                  [HPSM_POP_TO] = "HPSM_POP_TO",
                                  [HPSM_SWITCH] = "HPSM_SWITCH"};

/* A brace initialiser whose first field is written. Each function below adds a field to it, unless
 * the value is zero. */
struct row {
    struct generator *gen;
    struct code *code;
    const char *between;
};

static void begin_field(struct row row, const char *field) {
    put(row.code, "%s.%s = ", row.between, field);
}

static void add_word(struct row row, const char *field, const char *word) {
    if (word)
        put(row.code, "%s.%s = %s", row.between, field, word);
}

static void add_flag(struct row row, const char *field, bool flag) {
    add_word(row, field, flag ? "true" : NULL);
}

static void add_count(struct row row, const char *field, uint32_t count) {
    if (count)
        put(row.code, "%s.%s = %lu", row.between, field, (unsigned long)count);
}

static void add_string(struct row row, const char *field, const char *text) {
    if (!text)
        return;
    begin_field(row, field);
    put_string(row.code, text);
}

static void add_seconds(struct row row, const char *field, double seconds) {
    if (seconds <= 0)
        return;
    begin_field(row, field);
    put_double(row.code, seconds);
}

static void add_state(struct row row, const char *field, hpsm_id state) {
    add_word(row, field, state ? state_identifier(row.gen, state) : NULL);
}

static void add_event(struct row row, const char *field, hpsm_id event) {
    add_word(row, field, event ? event_identifier(row.gen, event) : NULL);
}

static void add_ids(struct row row, const char *field, const hpsm_id *ids,
                    const char *identifier(const struct generator *, hpsm_id)) {
    if (!ids)
        return;
    begin_field(row, field);
    put(row.code, "HPSM_IDS(");
    for (; *ids; ids++)
        put(row.code, "%s%s", identifier(row.gen, *ids), ids[1] ? "," GAP : ")");
}

static void add_function(struct row row, const char *field, const char *name) {
    add_word(row, field, name ? binding_identifier(row.gen, name) : NULL);
}

static void add_type(struct row row, const char *field, const char *name) {
    add_word(row, field, name ? gen_text(row.gen, "HPSM_TYPE(%s)", name) : NULL);
}

static void add_hook(struct row row, const char *field, const hpsm_state_desc *state,
                     const struct command *commands) {
    if (!commands)
        return;
    const char *purpose = gen_text(row.gen, "%s_%s", spell(row.gen, state->name), field);
    add_word(row, field, define_hook(row.gen, purpose, commands));
}

static void add_state_code(struct row row, const hpsm_state_desc *state) {
    const struct state_program *program = state->user;
    add_type(row, "payload", program->names.payload);
    add_type(row, "data", program->names.data);
    add_hook(row, "on_enter", state, program->enter);
    add_hook(row, "on_initial", state, program->initial);
    add_function(row, "on_update", program->names.on_update);
    add_function(row, "on_fixed_update", program->names.on_fixed_update);
    add_function(row, "on_covered_update", program->names.on_covered_update);
    add_function(row, "on_draw", program->names.on_draw);
    add_hook(row, "on_pause", state, program->pause);
    add_hook(row, "on_resume", state, program->resume);
    add_hook(row, "on_exit", state, program->exit);
    add_function(row, "on_restore", program->names.on_restore);
}

static void write_states(struct row row) {
    put(row.code, "\nstatic const hpsm_state_desc %s_chart_states[] = {\n", row.gen->prefix);
    const hpsm_state_desc *state;
    for (size_t i = 0; (state = hpsm_chart_state(row.gen->chart, i)); i++) {
        put(row.code, "    {.id = %s", state_identifier(row.gen, state->id));
        add_string(row, "name", state->name);
        add_state(row, "parent", state->parent == HPSM_ROOT ? 0 : state->parent);
        add_word(row, "kind", kinds[state->kind]);
        add_state(row, "initial", state->initial);
        add_ids(row, "also_initial", state->also_initial, state_identifier);
        add_flag(row, "overlay", state->overlay);
        add_flag(row, "repeats", state->repeats);
        add_ids(row, "defer", state->defer, event_identifier);
        add_event(row, "done_event", state->done_event);
        add_state_code(row, state);
        put(row.code, "},\n");
    }
    put(row.code, "};\n");
}

/* What the transitions that are made from one <transition> share. */
struct element_code {
    size_t end; /* The index after the last of them. */
    const char *guard, *action, *duration, *tag;
};

/* Whether two of the transitions from `first` to `end` can take the same event. `marks` holds, for
 * each event, the `end` of the last element that named it. */
static bool events_overlap(const hpsm_chart *chart, size_t first, size_t end, size_t *marks) {
    for (size_t i = first; end - first > 1 && i < end; i++) {
        hpsm_id event = hpsm_chart_transition(chart, i)->on;
        if (event == HPSM_ANY_EVENT)
            return true;
        for (hpsm_id kin = event; kin; kin = hpsm_chart_event(chart, (size_t)kin - 1)->family)
            if (marks[kin - 1] == end)
                return true;
        marks[event - 1] = end;
    }
    return false;
}

/* The library tells of a transition that an earlier one with no guard hides, unless the two have
 * the same `user`. */
static const char *define_tag(struct generator *gen, const char *purpose) {
    const char *name =
        private_identifier(gen, gen_text(gen, "%s_chart_%s_tag", gen->prefix, purpose));
    put(&gen->functions,
        "\n/* Marks rows that come from one <transition>, so that their overlap is no mistake. */\n"
        "static char %s;\n",
        name);
    return gen_text(gen, "&%s", name);
}

static const char *transition_purpose(struct generator *gen,
                                      const hpsm_transition_desc *transition) {
    const char *source = spell(gen, hpsm_state_name(gen->chart, transition->from));
    if (transition->on == HPSM_ANY_EVENT)
        return gen_text(gen, "%s_on_any_event", source);
    if (transition->on > 0)
        return gen_text(gen, "%s_on_%s", source,
                        spell(gen, hpsm_event_name(gen->chart, transition->on)));
    if (transition->to)
        return gen_text(gen, "%s_to_%s", source,
                        spell(gen, hpsm_state_name(gen->chart, transition->to)));
    return gen_text(gen, "%s_step", source);
}

static struct element_code define_element(struct generator *gen, size_t first, size_t *marks) {
    const hpsm_transition_desc *transition = hpsm_chart_transition(gen->chart, first);
    const struct transition_program *program = transition->user;
    struct element_code element = {.end = first + 1};
    const hpsm_transition_desc *next;
    while ((next = hpsm_chart_transition(gen->chart, element.end)) && next->user == program)
        element.end++;
    const char *purpose = transition_purpose(gen, transition);
    if (transition->guard)
        element.guard = define_guard(gen, transition);
    if (transition->after_fn)
        element.duration = define_duration(gen, gen_text(gen, "%s_after", purpose), transition);
    if (transition->action)
        element.action = define_hook(gen, purpose, program->action);
    if (!transition->guard && events_overlap(gen->chart, first, element.end, marks))
        element.tag = define_tag(gen, purpose);
    return element;
}

static void write_transition(struct row row, const hpsm_transition_desc *transition,
                             const struct element_code *element) {
    bool needs_no_event = transition->after > 0 || transition->after_fn || transition->polled;
    put(row.code, "    {.from = %s", state_identifier(row.gen, transition->from));
    add_event(row, "on", transition->on == HPSM_NO_EVENT && needs_no_event ? 0 : transition->on);
    add_state(row, "to", transition->to);
    add_ids(row, "also_to", transition->also_to, state_identifier);
    add_word(row, "op", ops[transition->op]);
    add_word(row, "guard", element->guard);
    add_string(row, "guard_name", transition->guard_name);
    add_word(row, "action", element->action);
    add_seconds(row, "after", transition->after);
    add_word(row, "after_fn", element->duration);
    add_string(row, "after_name", transition->after_name);
    add_flag(row, "once", transition->once);
    add_flag(row, "polled", transition->polled);
    add_flag(row, "internal", transition->internal);
    add_word(row, "user", element->tag);
    put(row.code, "},\n");
}

static void write_transitions(struct row row, const hpsm_chart_desc *desc) {
    struct generator *gen = row.gen;
    size_t *marks = HPSM__TAKE(&gen->arena, size_t, desc->event_count);
    struct element_code element = {0};
    put(row.code, "\nstatic const hpsm_transition_desc %s_chart_transitions[] = {\n", gen->prefix);
    for (size_t i = 0; i < desc->transition_count; i++) {
        if (i == element.end)
            element = define_element(gen, i, marks);
        write_transition(row, hpsm_chart_transition(gen->chart, i), &element);
    }
    put(row.code, "};\n");
}

static void write_events(struct row row) {
    put(row.code, "\nstatic const hpsm_event_desc %s_chart_events[] = {\n", row.gen->prefix);
    const hpsm_event_desc *event;
    for (size_t i = 0; (event = hpsm_chart_event(row.gen->chart, i)); i++) {
        put(row.code, "    {.id = %s", event_identifier(row.gen, event->id));
        add_string(row, "name", event->name);
        add_event(row, "family", event->family);
        put(row.code, "},\n");
    }
    put(row.code, "};\n");
}

/* All are written, defaults too, as a file's defaults are not those of a chart in C. */
static void add_limits(struct row row, const hpsm_limits *limits) {
    begin_field(row, "limits");
    put(row.code, "{.steps = %lu", (unsigned long)limits->steps);
    row.between = "," GAP;
    add_count(row, "repeats", limits->repeats);
    add_count(row, "deferred", limits->deferred);
    add_count(row, "delayed", limits->delayed);
    add_count(row, "payload_bytes", limits->payload_bytes);
    add_flag(row, "lean", limits->lean);
    put(row.code, "}");
}

static void write_description(struct row row, const hpsm_chart_desc *desc) {
    const char *prefix = row.gen->prefix;
    put(row.code, "\nconst hpsm_chart_desc %s_chart_desc = {\n", prefix);
    put(row.code, "    HPSM_STATES(%s_chart_states),\n", prefix);
    if (desc->transition_count > 0)
        put(row.code, "    HPSM_TRANSITIONS(%s_chart_transitions),\n", prefix);
    put(row.code, "    HPSM_EVENTS(%s_chart_events)", prefix);
    row.between = ",\n    ";
    add_string(row, "name", desc->name);
    add_state(row, "initial", desc->initial);
    add_ids(row, "also_initial", desc->also_initial, state_identifier);
    add_seconds(row, "max_dt", desc->max_dt);
    add_limits(row, &desc->limits);
    put(row.code, ",\n};\n");
}

void write_tables(struct generator *gen, struct code *code) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(gen->chart);
    struct row row = {gen, code, "," GAP};
    write_states(row);
    if (desc->transition_count > 0)
        write_transitions(row, desc);
    write_events(row);
    write_description(row, desc);
}
