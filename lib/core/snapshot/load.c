#include "load.h"

#include "../../base/crc.h"
#include "../chart/payload.h"
#include "../machine/history.h"
#include "../step/step.h"
#include "match.h"
#include "record.h"
#include "saved_timer.h"

bool hpsm__load_fault(struct loader *l, hpsm_result code, const char *format, ...) {
    if (l->result == HPSM_OK && l->error) {
        struct text text = hpsm__begin_error(l->error, code);
        va_list values;
        va_start(values, format);
        hpsm__say(&text, "the snapshot ");
        hpsm__say_list(&text, format, values);
        va_end(values);
    }
    if (l->result == HPSM_OK)
        l->result = code;
    return false;
}

/* Whether there is more to read, with no fault so far. A reader that overran is one. */
static bool load_more(struct loader *l, const struct wire_reader *in) {
    if (in->failed)
        return hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: a record runs past its end");
    return l->result == HPSM_OK && wire_left(in) > 0;
}

/* NULL, and a fault, if the chart has no such state. */
static const struct state *load_state(struct loader *l, struct wire_reader name) {
    uint32_t index =
        hpsm__state_name_cell(l->chart, (const char *)name.at, wire_left(&name))->value;
    struct quoted quoted;
    load_more(l, &name);
    if (!index)
        hpsm__load_fault(l, HPSM_E_UNKNOWN_STATE, "names state " NAMED ", which the chart lacks",
                         hpsm__quote(name, &quoted));
    return l->result == HPSM_OK ? &l->chart->states[index] : NULL;
}

/* Activations */

struct saved_activation {
    const struct state *state; /* NULL after a fault. */
    uint32_t rank;
    bool sunk;
    uint64_t clock;
    struct wire_reader timers, data, children;
};

static OUT_OF_LINE void read_saved(struct loader *l, struct wire_reader *in,
                                   struct saved_activation *saved) {
    struct wire_reader name = hpsm__get_string(in);
    saved->rank = (uint32_t)hpsm__get(in, 4);
    saved->clock = hpsm__get(in, 8);
    saved->timers = hpsm__get_string(in);
    saved->data = hpsm__get_string(in);
    saved->children = hpsm__get_string(in);
    load_more(l, in);
    saved->state = load_state(l, name);
    /* If the chart no longer lets it be pushed again, it is a bottom like any other. */
    saved->sunk = saved->rank == RANK_SUNK && saved->state && saved->state->desc->repeats &&
                  saved->state->parent->has_stack;
    if (saved->rank == RANK_SUNK)
        saved->rank = 0;
}

/* How many activations of `state` the snapshot has. */
static uint32_t count_saved(struct loader *l, struct wire_reader in, const struct state *state) {
    uint32_t count = 0;
    while (load_more(l, &in)) {
        struct saved_activation saved;
        read_saved(l, &in, &saved);
        if (saved.state == state)
            count++;
        else if (saved.state && holds(saved.state, state))
            count += count_saved(l, saved.children, state);
    }
    return count;
}

static OUT_OF_LINE void load_data(struct loader *l, const struct saved_activation *saved,
                                  struct slot *slot) {
    const hpsm_state_desc *state = saved->state->desc;
    size_t size = wire_left(&saved->data);
    if (size == 0 || state->data.size == 0)
        return;
    if (!l->codec.load_data)
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has data for " NAMED ": give a codec with load_data",
                         state->name);
    else if (!l->codec.load_data(l->codec.user, state->id, saved->data.at, size,
                                 slot ? data_of(l->call->machine, slot) : NULL) &&
             !slot)
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has data for " NAMED " that the codec refuses",
                         state->name);
}

static OUT_OF_LINE void check_timers(struct loader *l, const struct saved_activation *saved) {
    struct wire_reader in = saved->timers;
    while (load_more(l, &in))
        hpsm__get_timer(&in, l->version);
    if (l->result == HPSM_OK)
        hpsm__match_timers(l, saved->state, saved->timers, saved->clock, NULL);
}

static OUT_OF_LINE void load_timers(struct loader *l, const struct saved_activation *saved,
                                    struct slot *slot) {
    const struct state *state = saved->state;
    struct timer *timers = timers_of(l->call->machine, slot, state);
    hpsm__match_timers(l, state, saved->timers, saved->clock, timers);
    /* An `after_fn` may look at the timers before all are loaded, and must find no deadline. */
    for (uint32_t i = 0; i < state->timer_count; i++)
        timers[i] = (struct timer){.since = timers[i].since};
    /* A fixed `after` comes from the chart, and a new transition counts from its source's entry. */
    for (uint32_t i = 0; i < state->timer_count; i++) {
        const hpsm_transition_desc *desc = &timed_of(state)[i]->desc;
        if (timers[i].since == 0) {
            hpsm__arm_timer(l->call, slot, timed_of(state)[i]);
            continue;
        }
        struct wire_reader in = {saved->timers.at + timers[i].since - 1, saved->timers.end, false};
        struct saved_timer timer = hpsm__get_timer(&in, l->version);
        timers[i].since = slot->clock - timer.passed;
        timers[i].period = desc->after_fn ? timer.period : to_nanoseconds(desc->after);
        timers[i].spent = timer.spent && desc->once;
    }
}

static OUT_OF_LINE struct slot *add_saved(struct loader *l, const struct saved_activation *saved,
                                          bool covered, bool suspended) {
    hpsm_machine *m = l->call->machine;
    struct slot *slot = end_of_slots(m);
    next_serial(m);
    prepare_slot(m, slot, saved->state);
    add_slot(m, slot, saved->rank);
    open_block(m, slot, saved->state);
    if (saved->sunk)
        hpsm__hold_copy(m, slot);
    slot->clock = saved->clock;
    if (suspended)
        slot->flags |= SLOT_SUSPENDED;
    if (covered)
        cover(m, slot);
    if (saved->rank && saved->rank > stacks_of(m)->last_order)
        stacks_of(m)->last_order = (uint16_t)saved->rank;
    return slot;
}

static bool fits_in(struct loader *l, const struct saved_activation *saved,
                    const struct state *parent, bool pushed) {
    const struct state *state = saved->state;
    if (!state)
        return false;
    if (state->parent != parent || state->kind == STATE_HISTORY ||
        (state->kind == STATE_FINAL && parent->depth == 0) || (saved->rank > 0) != pushed)
        return hpsm__load_fault(l, HPSM_E_MISMATCH,
                                "has " NAMED " in " NAMED ", where the chart does not allow it",
                                state->desc->name, parent->desc->name);
    l->copies += (pushed && state->desc->repeats) || saved->sunk;
    if ((pushed || saved->sunk) &&
        (!parent->has_stack || l->copies > l->chart->desc.limits.repeats ||
         saved->rank >= l->chart->layout.slot_count))
        return hpsm__load_fault(l, HPSM_E_STACK_FULL,
                                "has " NAMED " pushed, and the chart's limits leave no room",
                                state->desc->name);
    return true;
}

/* What the chart has gained is entered after the restore, when there is no payload to give. */
static void check_gained(struct loader *l, const struct state *first, state_index end) {
    for (const struct state *state = first; state->index < end; state++)
        if (state->desc->payload.name)
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "is older than " NAMED ", which requires a payload",
                             state->desc->name);
}

/* What the recursion keeps of an activation while it loads the children. */
struct loaded {
    const struct state *state;
    struct wire_reader children;
    bool suspended;
    /* Of a parallel state, by ordinal: where each region lies among `children`, from 1; or 0. */
    uint32_t *regions;
};

/* Whether a sibling before this one was of the same state. The notes are in parts of the machine
 * that mean nothing between steps, so a snapshot that is refused still changes nothing. */
static bool note_child(struct loader *l, const struct loaded *parent, const struct state *child,
                       const unsigned char *at) {
    if (parent->state->kind == STATE_PARALLEL) {
        bool seen = parent->regions[child->ordinal] != 0;
        parent->regions[child->ordinal] = (uint32_t)(at - parent->children.at) + 1;
        return seen;
    }
    if (!parent->state->has_stack)
        return false;
    const hpsm_machine *m = l->call->machine;
    for (size_t i = 0; at == parent->children.at && i < parent->state->children; i++)
        *note_at(m, i) = false;
    bool twice = *note_at(m, child->ordinal);
    *note_at(m, child->ordinal) = true;
    return twice;
}

/* Checks that the children can be where they are, and notes where each region is. */
static OUT_OF_LINE void index_children(struct loader *l, const struct loaded *parent) {
    const struct state *state = parent->state;
    struct wire_reader in = parent->children;
    if (state->kind == STATE_COMPOUND && wire_left(&in) == 0)
        check_gained(l, state + 1, state->end);
    else if (state->kind == STATE_PARALLEL)
        memset(parent->regions, 0, state->children * sizeof *parent->regions);
    for (bool pushed = false; load_more(l, &in); pushed = state->kind != STATE_PARALLEL) {
        const unsigned char *at = in.at;
        struct saved_activation saved;
        read_saved(l, &in, &saved);
        if (fits_in(l, &saved, state, pushed) && note_child(l, parent, saved.state, at) &&
            !saved.state->desc->repeats)
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "has " NAMED " twice, and it is not marked repeats",
                             saved.state->desc->name);
    }
}

static OUT_OF_LINE void load_next(struct loader *l, struct wire_reader *in,
                                  const struct loaded *parent, struct loaded *loaded) {
    struct saved_activation saved;
    read_saved(l, in, &saved);
    HPSM_ASSERT(saved.state); /* index_children() has read it. */
    bool covered = parent->state->kind == STATE_COMPOUND && wire_left(in) > 0;
    *loaded =
        (struct loaded){saved.state, saved.children, parent->suspended || covered, parent->regions};
    /* A lone region has been found, so its note is free. That keeps the notes of a whole path
     * within two for each leaf. */
    if (parent->state->kind == STATE_PARALLEL && parent->state->children > 1)
        loaded->regions += parent->state->children;
    struct slot *slot = l->loading ? add_saved(l, &saved, covered, loaded->suspended) : NULL;
    load_data(l, &saved, slot);
    if (saved.state->timer_count == 0)
        return;
    if (slot)
        load_timers(l, &saved, slot);
    else
        check_timers(l, &saved);
}

/* Moves `in` to the next region, in the chart's order, that the snapshot has. */
static OUT_OF_LINE bool seek_region(struct loader *l, const struct loaded *parent,
                                    struct wire_reader *in, const struct state *region) {
    while (l->result == HPSM_OK && (region = hpsm__next_child(parent->state, region)) != NULL) {
        HPSM_ASSERT(parent->regions);
        if (parent->regions[region->ordinal]) {
            in->at = parent->children.at + parent->regions[region->ordinal] - 1;
            return true;
        }
        check_gained(l, region, region->end);
    }
    return false;
}

/* Recurses once for each level of the chart, so its frame is kept small. */
static void load_children(struct loader *l, const struct loaded *parent) {
    struct wire_reader in = parent->children;
    struct loaded child = {0};
    HPSM_ASSERT(parent->regions || parent->state->kind != STATE_PARALLEL);
    index_children(l, parent);
    while (parent->state->kind == STATE_PARALLEL ? seek_region(l, parent, &in, child.state)
                                                 : load_more(l, &in)) {
        load_next(l, &in, parent, &child);
        load_children(l, &child);
    }
}

static void load_activations(struct loader *l) {
    hpsm_machine *m = l->call->machine;
    uint32_t *notes = l->chart->has_regions ? PART(m, moves) : NULL;
    load_children(l, &(struct loaded){l->chart->states, l->activations, false, notes});
    if (l->loading && (m->flags & MACHINE_STACKED)) /* The ranks may have gaps, or ties. */
        hpsm__renumber_pushes(m);
}

/* Delayed and deferred events */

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

/* A key is an event too: without it, a cancel would miss. */
static hpsm_id load_event_id(struct loader *l, struct wire_reader name, const char *role) {
    hpsm_id id = hpsm__event_called(l->chart, name);
    struct quoted quoted;
    if (!id)
        hpsm__load_fault(l, HPSM_E_UNKNOWN_EVENT, "names %s " NAMED ", which the chart lacks", role,
                         hpsm__quote(name, &quoted));
    return id;
}

static hpsm_token load_token(struct loader *l, const struct saved_event *saved) {
    const struct state *state = saved->nth ? load_state(l, saved->state) : NULL;
    const hpsm_machine *m = l->call->machine;
    if (state && !l->loading && saved->nth > count_saved(l, l->activations, state))
        hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: an event belongs to no activation");
    uint32_t nth = 0;
    for (const struct slot *slot = m->slots; state && l->loading && slot < end_of_slots(m); slot++)
        if (slot->state == state->index && ++nth == saved->nth)
            return token_at(m, slot);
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
    load_more(l, in);
    struct request request = {.id = load_event_id(l, saved.name, "event"), .kind = REQUEST_SENT};
    hpsm_id key = wire_left(&saved.key) > 0 ? load_event_id(l, saved.key, "key") : request.id;
    request.token = load_token(l, &saved);
    hpsm_payload payload = {0};
    if (saved.has_payload && l->result == HPSM_OK)
        payload = load_payload(l, &saved, request.id);
    if (l->result != HPSM_OK || !l->loading)
        return payload.type.size;

    hpsm_machine *m = l->call->machine;
    const hpsm_payload *carried = payload.value ? &payload : NULL;
    /* Only a codec that gives another type the second time can have left too little room. */
    if (!has_room(delayed ? PART(m, delayed) : PART(m, deferred), carried))
        carried = NULL;
    if (delayed)
        hpsm__add_delayed(m, &request, carried, saved.left, saved.slack, key);
    else
        hpsm__add_deferred(m, &request, carried);
    return payload.type.size;
}

static void load_queue(struct loader *l, struct wire_reader in, bool delayed) {
    const hpsm_limits *limits = &l->chart->desc.limits;
    uint64_t count = 0;
    uint64_t bytes = 0;
    for (; load_more(l, &in); count++)
        bytes += load_event(l, &in, delayed);
    if (count > (delayed ? limits->delayed : limits->deferred) || bytes > limits->payload_bytes)
        hpsm__load_fault(l, HPSM_E_QUEUE_FULL, "has more %s events than the chart's limits allow",
                         delayed ? "delayed" : "deferred");
}

/* History, and the whole */

static void check_remembered(struct loader *l, const struct state *history, state_index *states,
                             uint32_t count) {
    const state_index *clash = hpsm__sort_record(l->chart, states, count);
    if (clash)
        hpsm__load_fault(l, HPSM_E_MISMATCH,
                         "has " NAMED " and " NAMED " in history " NAMED
                         ", and they cannot be active together",
                         l->chart->states[clash[0]].desc->name,
                         l->chart->states[clash[1]].desc->name, history->desc->name);
}

static void load_record(struct loader *l, const struct state *history, struct wire_reader in) {
    if (history->kind != STATE_HISTORY) {
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has history for " NAMED ", which is no history state",
                         history->desc->name);
        return;
    }
    /* Until it is loaded, a record of several lies in `moves`, which has room for each leaf. */
    hpsm_machine *m = l->call->machine;
    state_index only;
    state_index *record = record_room(history) > 1 ? PART(m, moves) : &only;
    if (l->loading)
        record = record_of(m, history);
    uint32_t count = 0;
    for (; load_more(l, &in); count++) {
        const struct state *target = load_state(l, hpsm__get_string(&in));
        if (!target)
            return;
        if (count == record_room(history) || target->kind == STATE_HISTORY ||
            target == history->parent || !holds(history->parent, target))
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "has " NAMED " in history " NAMED ", where it cannot be",
                             target->desc->name, history->desc->name);
        else
            record[count] = target->index;
    }
    if (l->loading)
        record[count] = 0;
    else if (l->result == HPSM_OK)
        check_remembered(l, history, record, count);
}

static void load_history(struct loader *l, struct wire_reader in) {
    if (l->loading)
        hpsm__forget_history(l->call->machine);
    while (load_more(l, &in)) {
        const struct state *history = load_state(l, hpsm__get_string(&in));
        if (history)
            load_record(l, history, hpsm__get_string(&in));
    }
}

static void load_final(struct loader *l, bool finished, struct wire_reader name) {
    const struct state *final = finished ? load_state(l, name) : l->chart->states;
    if (final && finished && (final->kind != STATE_FINAL || final->depth != 1))
        hpsm__load_fault(l, HPSM_E_MISMATCH, "ends in " NAMED ", which is no top-level final state",
                         final->desc->name);
    else if (final && l->loading)
        *l->call->machine->slots = (struct slot){.state = final->index};
}

void hpsm__load_body(struct loader *l, struct wire_reader body) {
    bool finished = hpsm__get(&body, 1) != 0;
    struct wire_reader final_name = hpsm__get_string(&body);
    l->activations = hpsm__get_string(&body);
    struct wire_reader history = hpsm__get_string(&body);
    struct wire_reader delayed = hpsm__get_string(&body);
    struct wire_reader deferred = hpsm__get_string(&body);
    bool running = wire_left(&l->activations) > 0;
    if (load_more(l, &body) || (running && finished) ||
        (!running && wire_left(&delayed) + wire_left(&deferred) > 0))
        hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: its sections do not agree");
    l->copies = 0;
    load_final(l, finished, final_name);
    if (running)
        load_activations(l);
    load_history(l, history);
    load_queue(l, delayed, true);
    load_queue(l, deferred, false);
}

struct wire_reader hpsm__open_snapshot(struct loader *l, const unsigned char *bytes, size_t size) {
    struct wire_reader in = {bytes, bytes + size, false};
    if (memcmp(bytes, SNAPSHOT_MAGIC, size < MAGIC_BYTES ? size : MAGIC_BYTES) != 0)
        hpsm__load_fault(l, HPSM_E_FORMAT,
                         "does not begin with " SNAPSHOT_MAGIC ": it is another kind of file");
    hpsm__get(&in, MAGIC_BYTES);
    l->version = (uint32_t)hpsm__get(&in, 4);
    struct wire_reader body = hpsm__get_string(&in);
    uint64_t checksum = hpsm__get(&in, CHECKSUM_BYTES);
    if (in.failed)
        hpsm__load_fault(l, HPSM_E_FORMAT, "is truncated after %d bytes", (int)size);
    else if (checksum != hpsm__crc32(0, bytes, size - wire_left(&in) - CHECKSUM_BYTES))
        hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: its checksum does not match");
    else if (wire_left(&in) > 0)
        hpsm__load_fault(l, HPSM_E_FORMAT,
                         "has %d bytes after its end: pass the size that saving gave",
                         (int)wire_left(&in));
    else if (l->version == 0 || l->version > SNAPSHOT_VERSION)
        hpsm__load_fault(l, HPSM_E_VERSION,
                         "is of version %d, and this hpsm reads up to version %d", (int)l->version,
                         SNAPSHOT_VERSION);
    return body;
}
