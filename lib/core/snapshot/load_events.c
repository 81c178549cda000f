#include "load_events.h"

#include "../chart/payload.h"
#include "load_states.h"

struct saved_event {
    struct wire_reader name, key, state, payload;
    uint64_t left;
    uint32_t slack;
    uint32_t nth; /* Its token's activation among those of `state`, from 1; or 0. */
    bool has_payload;
};

static struct saved_event read_saved_event(struct wire_reader *in) {
    struct saved_event saved;
    saved.name = hpsm__get_string(in);
    saved.key = hpsm__get_string(in);
    saved.left = hpsm__get(in, 8);
    saved.slack = (uint32_t)hpsm__get(in, 4);
    saved.nth = (uint32_t)hpsm__get(in, 4);
    saved.state = hpsm__get_string(in);
    saved.has_payload = hpsm__get(in, 1) != 0;
    saved.payload = hpsm__get_string(in);
    return saved;
}

/* By name, or else by the digits of an id that had no name; 0 if it is neither. */
static hpsm_id event_called(const hpsm_chart *chart, struct wire_reader name) {
    uint32_t number = hpsm__event_name_cell(chart, (const char *)name.at, wire_left(&name))->value;
    if (number)
        return chart->events[number - 1].id;
    int64_t id = 0;
    for (const unsigned char *digit = name.at; digit < name.end && id <= INT32_MAX; digit++)
        id = *digit >= '0' && *digit <= '9' ? id * 10 + (*digit - '0') : INT64_MAX;
    return id <= INT32_MAX ? (hpsm_id)id : 0;
}

static hpsm_token load_token(struct loader *l, const struct saved_event *saved) {
    const struct state *state = saved->nth ? hpsm__load_state(l, saved->state) : NULL;
    const hpsm_machine *m = l->call->machine;
    if (state && !l->loading && saved->nth > hpsm__count_saved(l, l->activations, state))
        hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: an event belongs to no activation");
    uint32_t nth = 0;
    for (const struct slot *slot = m->slots; state && l->loading && slot < end_of_slots(m); slot++)
        if (slot->state == state->index && ++nth == saved->nth)
            return token_at(slot);
    return 0;
}

/* The call's own payload room is empty during a restore, and serves as the place to load into. */
static hpsm_payload load_payload(struct loader *l, const struct saved_event *saved, hpsm_id event) {
    void *value = l->loading ? memset(&l->call->room, 0, sizeof l->call->room) : NULL;
    hpsm_payload payload = {.value = value};
    struct quoted quoted;
    if (!l->codec.load_payload)
        hpsm__load_fault(l, HPSM_E_MISMATCH,
                         "has a payload for event " NAMED ": give a codec with load_payload",
                         hpsm__quote(saved->name, &quoted));
    else if (!l->codec.load_payload(l->codec.user, event, saved->payload.at,
                                    wire_left(&saved->payload), &payload.type, value) ||
             !can_carry(&payload.type))
        hpsm__load_fault(l, HPSM_E_MISMATCH,
                         "has a payload for event " NAMED " that the codec refuses",
                         hpsm__quote(saved->name, &quoted));
    return payload;
}

/* Returns the size of its payload. */
static uint32_t load_event(struct loader *l, struct wire_reader *in, bool delayed) {
    struct saved_event saved = read_saved_event(in);
    struct request request = {.id = event_called(l->chart, saved.name), .kind = REQUEST_SENT};
    struct quoted quoted;
    hpsm__load_more(l, in);
    if (!request.id)
        hpsm__load_fault(l, HPSM_E_UNKNOWN_EVENT, "names event " NAMED ", which the chart lacks",
                         hpsm__quote(saved.name, &quoted));
    request.token = load_token(l, &saved);
    hpsm_payload payload = {0};
    if (saved.has_payload && l->result == HPSM_OK)
        payload = load_payload(l, &saved, request.id);
    if (l->result != HPSM_OK || !l->loading)
        return payload.type.size;

    hpsm_machine *m = l->call->machine;
    const hpsm_payload *carried = payload.value ? &payload : NULL;
    hpsm_id key = event_called(l->chart, saved.key);
    /* Only a codec that gives another type the second time can have left too little room. */
    if (!has_room(delayed ? PART(m, delayed) : PART(m, deferred), carried))
        carried = NULL;
    if (delayed)
        hpsm__add_delayed(m, &request, carried, saved.left, saved.slack, key ? key : request.id);
    else
        hpsm__add_deferred(m, &request, carried);
    return payload.type.size;
}

void hpsm__load_queue(struct loader *l, struct wire_reader in, bool delayed) {
    const hpsm_limits *limits = &l->chart->desc.limits;
    uint64_t count = 0;
    uint64_t bytes = 0;
    for (; hpsm__load_more(l, &in); count++)
        bytes += load_event(l, &in, delayed);
    if (count > (delayed ? limits->delayed : limits->deferred) || bytes > limits->payload_bytes)
        hpsm__load_fault(l, HPSM_E_QUEUE_FULL, "has more %s events than the chart's limits allow",
                         delayed ? "delayed" : "deferred");
}
