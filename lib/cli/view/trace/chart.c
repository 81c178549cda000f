/* Building a chart again from its record. */
#include "../../../base/error.h"
#include "../../../base/move_names.h"
#include "../../cli.h"
#include "fields.h"
#include "reader.h"

#include <stdlib.h>

/* The memory of a description, which is needed only until the chart is made. */
struct supplies {
    void **blocks;
    size_t count;
};

static void *supply(struct supplies *supplies, size_t count, size_t size) {
    supplies->blocks = grow(supplies->blocks, supplies->count, sizeof *supplies->blocks);
    return supplies->blocks[supplies->count++] = resize(NULL, count, size);
}

static bool says_no(const hpsm_call *call) {
    (void)call;
    return false;
}

static void does_nothing(hpsm_call *call) {
    (void)call;
}

static double takes_no_time(const hpsm_call *call) {
    (void)call;
    return 0;
}

/* The ids from `first` to the end of its array, as a description lists them; NULL for none. */
static const hpsm_id *list_from(struct supplies *supplies, const cJSON *first) {
    size_t count = 0;
    for (const cJSON *item = first; item; item = item->next)
        count++;
    if (count == 0)
        return NULL;
    hpsm_id *ids = supply(supplies, count + 1, sizeof *ids);
    hpsm_id *next = ids;
    for (const cJSON *item = first; item; item = item->next)
        *next++ = integer_of(item, 0);
    *next = 0;
    return ids;
}

static const cJSON *first_item(const cJSON *object, const char *name) {
    const cJSON *array = array_field(object, name);
    return array ? array->child : NULL;
}

static void read_targets(struct supplies *supplies, const cJSON *object, const char *name,
                         hpsm_id *first, const hpsm_id **more) {
    const cJSON *item = first_item(object, name);
    *first = integer_of(item, 0);
    *more = list_from(supplies, item ? item->next : NULL);
}

/* Bytes that were not UTF-8 were written as U+FFFD, which can make two names alike. */
static const char *unique_name(struct supplies *supplies, const cJSON *object) {
    const char *name = text_field(object, "name");
    if (!name || !strstr(name, "\xEF\xBF\xBD"))
        return name;
    size_t size = strlen(name) + sizeof " (-2147483648)";
    char *numbered = supply(supplies, size, 1);
    snprintf(numbered, size, "%s (%d)", name, (int)integer_field(object, "id", 0));
    return numbered;
}

/* For a word that they do not know, these two give a value that no chart may have. */
static hpsm_kind kind_of(const cJSON *state) {
    if (!field(state, "kind"))
        return 0;
    if (field_is(state, "kind", "parallel"))
        return HPSM_PARALLEL;
    if (field_is(state, "kind", "final"))
        return HPSM_FINAL;
    if (field_is(state, "kind", "history"))
        return HPSM_HISTORY;
    return field_is(state, "kind", "deep history") ? HPSM_DEEP_HISTORY : HPSM_DEEP_HISTORY + 1;
}

static hpsm_op op_of(const cJSON *transition) {
    if (field_is(transition, "op", "stay"))
        return 0;
    for (unsigned op = HPSM_CHANGE; op <= HPSM_SWITCH; op++)
        if (field_is(transition, "op", hpsm__move_name((hpsm_op)op)))
            return (hpsm_op)op;
    return HPSM_STOP;
}

static hpsm_state_desc read_state(struct supplies *supplies, const cJSON *item) {
    hpsm_state_desc state = {.id = integer_field(item, "id", 0),
                             .name = unique_name(supplies, item),
                             .parent = integer_field(item, "parent", 0),
                             .kind = kind_of(item),
                             .overlay = flag_field(item, "overlay"),
                             .repeats = flag_field(item, "repeats"),
                             .defer = list_from(supplies, first_item(item, "defer")),
                             .done_event = integer_field(item, "done_event", 0)};
    read_targets(supplies, item, "initial", &state.initial, &state.also_initial);
    if (text_field(item, "payload"))
        state.payload = (hpsm_type){.name = text_field(item, "payload"), .size = 1, .align = 1};
    return state;
}

static hpsm_transition_desc read_transition(struct supplies *supplies, const cJSON *item) {
    hpsm_transition_desc transition = {.from = integer_field(item, "from", 0),
                                       .on = integer_field(item, "on", 0),
                                       .op = op_of(item),
                                       .guard_name = text_field(item, "guard_name"),
                                       .after_name = text_field(item, "after_name"),
                                       .once = flag_field(item, "once"),
                                       .polled = flag_field(item, "polled"),
                                       .internal = flag_field(item, "internal")};
    read_targets(supplies, item, "to", &transition.to, &transition.also_to);
    if (flag_field(item, "guard"))
        transition.guard = says_no;
    if (flag_field(item, "action"))
        transition.action = does_nothing;
    if (field(item, "after"))
        transition.after = amount_field(item, "after");
    if (flag_field(item, "after_fn"))
        transition.after_fn = takes_no_time;
    return transition;
}

static hpsm_event_desc read_event(struct supplies *supplies, const cJSON *item) {
    return (hpsm_event_desc){.id = integer_field(item, "id", 0),
                             .name = unique_name(supplies, item),
                             .family = integer_field(item, "family", 0)};
}

/* How many of a list's first items have the field that each must have. Whatever else a damaged
 * list holds is then given no memory. */
static size_t count_items(const cJSON *record, const char *name, const char *required,
                          bool *sound) {
    size_t count = 0;
    const cJSON *item = first_item(record, name);
    for (; item && field(item, required); item = item->next)
        count++;
    *sound &= !item;
    return count;
}

static hpsm_chart *build_with(struct supplies *supplies, const cJSON *record, hpsm_error *error) {
    bool sound = true;
    hpsm_chart_desc desc = {.name = text_field(record, "name"),
                            .state_count = count_items(record, "states", "id", &sound),
                            .transition_count = count_items(record, "transitions", "from", &sound),
                            .event_count = count_items(record, "events", "id", &sound),
                            .limits = {.lean = true},
                            .quiet = true};
    if (!sound) {
        hpsm__set_error(error, HPSM_E_FORMAT, "a list of its chart holds something else");
        return NULL;
    }
    read_targets(supplies, record, "initial", &desc.initial, &desc.also_initial);

    hpsm_state_desc *state = supply(supplies, desc.state_count, sizeof *state);
    desc.states = state;
    for (const cJSON *item = first_item(record, "states"); item; item = item->next)
        *state++ = read_state(supplies, item);

    hpsm_transition_desc *transition = supply(supplies, desc.transition_count, sizeof *transition);
    desc.transitions = transition;
    for (const cJSON *item = first_item(record, "transitions"); item; item = item->next)
        *transition++ = read_transition(supplies, item);

    hpsm_event_desc *event = supply(supplies, desc.event_count, sizeof *event);
    desc.events = event;
    for (const cJSON *item = first_item(record, "events"); item; item = item->next)
        *event++ = read_event(supplies, item);

    return hpsm_chart_create(&desc, error);
}

hpsm_chart *build_chart(const cJSON *record, hpsm_error *error) {
    struct supplies supplies = {0};
    hpsm_chart *chart = build_with(&supplies, record, error);
    for (size_t i = 0; i < supplies.count; i++)
        free(supplies.blocks[i]);
    free(supplies.blocks);
    return chart;
}

void forget_built_chart(struct built_chart *built) {
    hpsm_chart_destroy(built->chart);
    cJSON_Delete(built->record);
    *built = (struct built_chart){0};
}

const hpsm_chart *trace_chart(struct trace *trace, size_t chart) {
    struct built_chart *built = &trace->contents.built;
    if (chart >= trace->contents.chart_count)
        return NULL;
    if (!built->chart || built->number != chart) {
        forget_built_chart(built);
        built->number = chart;
        built->record = read_record(trace, trace->contents.charts[chart]);
        built->chart = build_chart(built->record, NULL);
    }
    return built->chart;
}
