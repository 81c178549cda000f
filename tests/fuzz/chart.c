/* Any description either is refused with a message, or gives a chart whose machines run.
 *
 * The input is a header, the states, the transitions, the events, and then a script. Zeros are the
 * defaults, so a short input is a plain chart.
 */
#include "fuzz.h"

#include <hpsm/hpsm.h>
#include <math.h>

enum { MOST = 16, LIST = 3, ROOM = 1 << 16 };

typedef struct input {
    const uint8_t *at, *end;
    hpsm_state_desc states[MOST];
    hpsm_transition_desc transitions[MOST];
    hpsm_event_desc events[MOST];
    hpsm_id lists[3 * MOST + 1][LIST];
    size_t list_count;
} input;

static unsigned take(input *in) {
    return in->at < in->end ? *in->at++ : 0;
}

/* Mostly from 0 to MOST - 1, and sometimes reserved or extreme. */
static hpsm_id take_id(input *in) {
    static const hpsm_id odd[] = {HPSM_ROOT, HPSM_ANY_STATE, HPSM_NO_EVENT, HPSM_ANY_EVENT,
                                  -5,        MOST,           INT32_MIN,     INT32_MAX};
    unsigned byte = take(in);
    return byte < 128 ? (hpsm_id)(byte % MOST) : odd[byte % HPSM_COUNT(odd)];
}

static const hpsm_id *take_list(input *in) {
    hpsm_id *list = in->lists[in->list_count++];
    for (int i = 0; i < LIST - 1; i++)
        list[i] = take_id(in);
    return list;
}

static double take_seconds(input *in) {
    static const double seconds[] = {0, 0.25, 1, 3, 1e-12, -1, NAN, INFINITY};
    return seconds[take(in) % HPSM_COUNT(seconds)];
}

static hpsm_type take_type(input *in) {
    static const hpsm_type types[] = {{NULL, 0, 0},     HPSM_TYPE(int), HPSM_TYPE(char),
                                      {"wide", 64, 64}, {"odd", 3, 3},  {NULL, 4, 4}};
    return types[take(in) % HPSM_COUNT(types)];
}

static const char *take_name(input *in) {
    static const char *const names[] = {NULL, "a", "b", "", "1", "%s%n", "(root)", "\xff\xfe"};
    return names[take(in) % HPSM_COUNT(names)];
}

/* The owner counts the open activations. */
static void enter(hpsm_call *call) {
    ++*(int *)hpsm_owner(call);
    const hpsm_chart *chart = hpsm_machine_chart(hpsm_machine_of(call));
    int32_t index = hpsm_chart_state_index(chart, hpsm_state(call));
    unsigned char *data = hpsm_data(call);
    for (uint32_t i = 0; i < hpsm_chart_state(chart, (size_t)index)->data.size; i++)
        require(data[i]++ == 0);
}

static void leave(hpsm_call *call) {
    require(--*(int *)hpsm_owner(call) >= 0);
}

static bool on_odd_counts(const hpsm_call *call) {
    return *(int *)hpsm_owner(call) % 2;
}

static void take_state(input *in, hpsm_state_desc *state, hpsm_id usual_id) {
    unsigned flags = take(in);
    state->id = flags & 1 ? take_id(in) : usual_id;
    state->overlay = flags & 2;
    state->repeats = flags & 4;
    state->also_initial = flags & 8 ? take_list(in) : NULL;
    state->defer = flags & 16 ? take_list(in) : NULL;
    state->payload = flags & 32 ? take_type(in) : state->payload;
    state->data = flags & 64 ? take_type(in) : state->data;
    state->name = flags & 128 ? take_name(in) : NULL;
    state->parent = take_id(in);
    state->kind = (hpsm_kind)(take(in) % 6);
    state->initial = take_id(in);
    state->done_event = take_id(in);
    if (state->kind < HPSM_HISTORY) {
        state->on_enter = state->on_restore = enter;
        state->on_exit = leave;
    }
}

static void take_transition(input *in, hpsm_transition_desc *transition) {
    unsigned flags = take(in);
    transition->once = flags & 1;
    transition->polled = flags & 2;
    transition->internal = flags & 4;
    transition->guard = flags & 8 ? on_odd_counts : NULL;
    transition->also_to = flags & 16 ? take_list(in) : NULL;
    transition->after = flags & 32 ? take_seconds(in) : 0;
    transition->from = take_id(in);
    transition->on = take_id(in);
    transition->to = take_id(in);
    transition->op = (hpsm_op)(take(in) % (HPSM_SWITCH + 1));
}

static hpsm_chart_desc take_description(input *in) {
    hpsm_chart_desc desc = {
        .states = in->states, .transitions = in->transitions, .events = in->events};
    unsigned flags = take(in);
    desc.limits = (hpsm_limits){flags & 1, flags >> 1 & 3, flags >> 3 & 3, .steps = 20};
    desc.also_initial = flags & 32 ? take_list(in) : NULL;
    desc.max_dt = flags & 64 ? take_seconds(in) : 0;
    desc.initial = take_id(in);
    desc.state_count = take(in) % MOST;
    desc.transition_count = take(in) % MOST;
    desc.event_count = take(in) % MOST;
    for (size_t i = 0; i < desc.state_count; i++)
        take_state(in, &in->states[i], (hpsm_id)i + 1);
    for (size_t i = 0; i < desc.transition_count; i++)
        take_transition(in, &in->transitions[i]);
    for (size_t i = 0; i < desc.event_count; i++) {
        in->events[i].id = take_id(in);
        in->events[i].name = take_name(in);
        in->events[i].family = take_id(in);
    }
    return desc;
}

static void save_and_restore(hpsm_machine *machine) {
    static unsigned char bytes[ROOM];
    size_t size = hpsm_machine_save(machine, bytes, ROOM, NULL, NULL);
    if (size > 0 && size <= ROOM)
        require(hpsm_machine_restore(machine, bytes, size, NULL, NULL) == HPSM_OK);
}

static void take_step(input *in, hpsm_machine *machine) {
    unsigned byte = take(in);
    unsigned verb = byte % 13;
    int number = 0;
    const hpsm_payload *payload = byte & 128 ? HPSM_PAYLOAD(int, &number) : NULL;
    if (verb == 10)
        hpsm_machine_start_in(machine, take_id(in), payload);
    hpsm_machine_start(machine, payload);
    if (verb == 0)
        hpsm_machine_send(machine, take_id(in), payload);
    else if (verb <= HPSM_POP_TO || verb == HPSM_SWITCH)
        hpsm_machine_move(machine, (hpsm_op)verb, take_id(in), payload);
    else if (verb == 6)
        hpsm_machine_update(machine, take_seconds(in));
    else if (verb == 7)
        hpsm_machine_post(machine, &(hpsm_message){take_id(in), payload, .delay = 1});
    else if (verb == 8)
        save_and_restore(machine);
    else if (verb == 11)
        hpsm_machine_discard(machine, take_id(in));
    else
        hpsm_machine_draw(machine, NULL);
}

static void run(input *in, const hpsm_chart *chart) {
    int open = 0;
    hpsm_machine *machine = hpsm_machine_create(chart, &open);
    require(machine);
    for (int steps = 0; steps < 64 && in->at < in->end; steps++) {
        hpsm_error error;
        take_step(in, machine);
        require(hpsm_machine_error(machine, &error) == HPSM_OK || error.message[0]);
        require(hpsm_machine_mistake(machine, &error) == HPSM_OK || error.message[0]);
        require(!hpsm_machine_activation(machine, (size_t)open, &(hpsm_activation){0}));
        require(hpsm_machine_is_in(machine, hpsm_machine_state(machine)) == (open > 0));
    }
    require(hpsm_machine_destroy(machine) == HPSM_OK && open == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {.at = data, .end = data + size};
    hpsm_chart_desc desc = take_description(&in);
    desc.quiet = true;
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(&desc, &error);
    require(chart ? error.code == HPSM_OK : error.code < 0 && error.message[0]);
    if (chart)
        run(&in, chart);
    hpsm_chart_destroy(chart);
    return 0;
}
