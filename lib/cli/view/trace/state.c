/* A machine's state at a given time: the last that was written, with its clocks moved on. */
#include "fields.h"
#include "reader.h"

struct picture {
    const hpsm_chart *chart;
    double elapsed; /* Since the state was written. */
    cJSON *activations, *stacks, *timers, *events;
    int activation_count;
    /* For each depth, the latest activation's state and, once it has a child, its stack. */
    struct level {
        hpsm_id state;
        bool parallel;
        cJSON *stack;
    } levels[HPSM_MAX_DEPTH + 1];
    size_t depth;
};

/* In whole microseconds, as the trace is, so that sums do not show a double's error. */
static void add_seconds(cJSON *object, const char *name, double seconds) {
    if (seconds < 1e12)
        seconds = seconds > 0 ? (double)(uint64_t)(seconds * 1e6 + 0.5) / 1e6 : 0;
    cJSON_AddNumberToObject(object, name, seconds);
}

static void add_time_left(cJSON *to, const cJSON *wait, double elapsed) {
    double seconds = amount_field(wait, "seconds");
    if (seconds >= 0)
        add_seconds(to, "seconds", seconds - elapsed);
}

static cJSON *add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_state_names(cJSON *object, const hpsm_chart *chart, hpsm_id state) {
    cJSON_AddNumberToObject(object, "id", state);
    cJSON_AddStringToObject(object, "name", hpsm_state_name(chart, state));
}

/* Goes down to a state, under the latest activation of its parent. False if there is none. */
static bool descend_to(struct picture *picture, const hpsm_state_desc *state) {
    size_t depth = picture->depth;
    while (depth > 0 && picture->levels[depth].state != state->parent)
        depth--;
    struct level *parent = &picture->levels[depth];
    if (parent->state != state->parent || depth == HPSM_MAX_DEPTH)
        return false;
    if (!parent->parallel && !parent->stack) {
        cJSON *stack = add_object(picture->stacks);
        add_state_names(stack, picture->chart, parent->state);
        parent->stack = cJSON_AddArrayToObject(stack, "activations");
    }
    if (parent->stack)
        cJSON_AddItemToArray(parent->stack, cJSON_CreateNumber(picture->activation_count));
    picture->depth = depth + 1;
    picture->levels[picture->depth] =
        (struct level){.state = state->id, .parallel = state->kind == HPSM_PARALLEL};
    return true;
}

static void add_timers(struct picture *picture, const cJSON *activation, bool frozen) {
    const cJSON *timers = array_field(activation, "timers");
    const cJSON *item;
    cJSON_ArrayForEach(item, timers) {
        int32_t transition = integer_field(item, "transition", -1);
        if (transition < 0 || !hpsm_chart_transition(picture->chart, (size_t)transition))
            continue;
        cJSON *timer = add_object(picture->timers);
        cJSON_AddNumberToObject(timer, "transition", transition);
        cJSON_AddNumberToObject(timer, "activation", picture->activation_count);
        add_time_left(timer, item, frozen ? 0 : picture->elapsed);
        cJSON_AddBoolToObject(timer, "frozen", frozen);
    }
}

/* What does not fit the chart is left out, so that whoever draws the result can rely on it. */
static void add_activation(struct picture *picture, const cJSON *item) {
    int32_t index = hpsm_chart_state_index(picture->chart, integer_field(item, "id", 0));
    const hpsm_state_desc *state =
        index < 0 ? NULL : hpsm_chart_state(picture->chart, (size_t)index);
    if (!state || !descend_to(picture, state))
        return;
    int32_t suspended = integer_field(item, "suspended", 0);
    cJSON *activation = add_object(picture->activations);
    add_state_names(activation, picture->chart, state->id);
    cJSON_AddNumberToObject(activation, "depth", (double)picture->depth);
    add_seconds(activation, "clock",
                amount_field(item, "clock") + (suspended ? 0 : picture->elapsed));
    cJSON_AddNumberToObject(activation, "pushed", integer_field(item, "pushed", 0));
    cJSON_AddNumberToObject(activation, "suspended", suspended);
    add_timers(picture, item, suspended != 0);
    picture->activation_count++;
}

static void add_waiting_event(struct picture *picture, const cJSON *item) {
    if (!text_field(item, "event"))
        return;
    cJSON *event = add_object(picture->events);
    cJSON_AddStringToObject(event, "event", text_field(item, "event"));
    add_time_left(event, item, picture->elapsed);
    cJSON_AddBoolToObject(event, "kept", flag_field(item, "kept"));
    int32_t activation = integer_field(item, "activation", -1);
    if (activation >= 0 && activation < picture->activation_count)
        cJSON_AddNumberToObject(event, "activation", activation);
}

static void add_contents(cJSON *state, const hpsm_chart *chart, const cJSON *record, double time) {
    struct picture picture = {.chart = chart,
                              .elapsed = time - amount_field(record, "time"),
                              .levels = {{.state = HPSM_ROOT}}};
    picture.activations = cJSON_AddArrayToObject(state, "activations");
    picture.stacks = cJSON_AddArrayToObject(state, "stacks");
    picture.timers = cJSON_AddArrayToObject(state, "timers");
    picture.events = cJSON_AddArrayToObject(state, "events");
    const cJSON *activations = array_field(record, "activations");
    const cJSON *events = array_field(record, "events");
    const cJSON *item;
    cJSON_ArrayForEach(item, activations) {
        add_activation(&picture, item);
    }
    cJSON_ArrayForEach(item, events) {
        add_waiting_event(&picture, item);
    }
    cJSON_AddBoolToObject(state, "running", picture.activation_count > 0);
    hpsm_id final = integer_field(record, "final", 0);
    if (final > 0)
        cJSON_AddStringToObject(state, "final", hpsm_state_name(chart, final));
}

static double time_of(struct trace *trace, uint64_t offset) {
    cJSON *record = read_record(trace, offset);
    double time = amount_field(record, "time");
    cJSON_Delete(record);
    return time;
}

cJSON *trace_state(struct trace *trace, size_t machine, size_t entry) {
    if (machine >= trace->contents.machine_count)
        return NULL;
    const struct traced_machine *traced = trace->contents.machines[machine];
    struct entry place = {.state = traced->state, .chart = (uint32_t)traced->chart};
    if (entry != TRACE_NOW && !index_read(&trace->index, &traced->timeline, entry, &place))
        return NULL;
    double time = entry == TRACE_NOW ? traced->time : time_of(trace, place.record);
    const hpsm_chart *chart = trace_chart(trace, (size_t)place.chart);
    if (!chart)
        return NULL;
    cJSON *state = cJSON_CreateObject();
    cJSON_AddNumberToObject(state, "time", time);
    cJSON_AddNumberToObject(state, "chart", (double)place.chart);
    cJSON *record = place.state ? read_record(trace, place.state) : NULL;
    add_contents(state, chart, record, time);
    cJSON_Delete(record);
    return state;
}
