#include "charts.h"

#include <stdio.h>

typedef struct drawing {
    blueprint *plan;
    dice *dice;
    unsigned features;
    hpsm_type required;
} drawing;

static bool sometimes(const drawing *now, unsigned feature, int rarity) {
    return one_in(now->dice, rarity) && (now->features & feature);
}

static hpsm_state_desc *state_of(const drawing *now, hpsm_id id) {
    return &now->plan->states[id - 1];
}

static bool is_history(const hpsm_state_desc *desc) {
    return desc->kind == HPSM_HISTORY || desc->kind == HPSM_DEEP_HISTORY;
}

static hpsm_id last_id(const drawing *now) {
    return (hpsm_id)now->plan->desc.state_count;
}

static hpsm_id pick_event(const drawing *now) {
    return one_in(now->dice, 20) ? HPSM_ANY_EVENT : 1 + roll(now->dice, EVENTS);
}

static hpsm_state_desc *add_state(const drawing *now, hpsm_id parent) {
    hpsm_state_desc *added = &now->plan->states[now->plan->desc.state_count++];
    *added = (hpsm_state_desc){.id = last_id(now), .parent = parent};
    return added;
}

/* Descendants have the ids that follow their ancestor's. */
static hpsm_id pick_real_state(const drawing *now, hpsm_id first, hpsm_id last) {
    hpsm_id id = first + roll(now->dice, last - first + 1);
    while (is_history(state_of(now, id)))
        id--;
    return id;
}

static void decorate(const drawing *now, hpsm_state_desc *desc, bool region) {
    desc->overlay = !region && sometimes(now, STACKS, 4);
    desc->repeats = !region && sometimes(now, REPEATS, 5);
    if (one_in(now->dice, 2))
        desc->data = (hpsm_type)HPSM_TYPE(uint32_t);
    if (sometimes(now, REQUIRED_PAYLOADS, 16))
        desc->payload = now->required;
    if (sometimes(now, DEFERRAL, 4)) {
        now->plan->lists[desc->id - 1][0] = pick_event(now);
        desc->defer = now->plan->lists[desc->id - 1];
    }
}

static void add_history(const drawing *now, hpsm_state_desc *parent) {
    hpsm_state_desc *history = add_state(now, parent->id);
    history->kind = one_in(now->dice, 2) ? HPSM_HISTORY : HPSM_DEEP_HISTORY;
    if (one_in(now->dice, 2))
        history->initial = pick_real_state(now, parent->id + 1, history->id - 1);
    if (parent->kind != HPSM_PARALLEL && one_in(now->dice, 3))
        parent->initial = history->id;
}

static void add_children(const drawing *now, hpsm_id parent, int depth);

static void add_subtree(const drawing *now, hpsm_id parent, int depth) {
    hpsm_state_desc *desc = add_state(now, parent);
    bool region = parent && state_of(now, parent)->kind == HPSM_PARALLEL;
    decorate(now, desc, region);
    int rarity = now->features & SCREENS ? 6 : 2 + depth / 2;
    bool nests = region ? !one_in(now->dice, 5) : one_in(now->dice, rarity);
    if (!nests || depth > 4 || last_id(now) > MAX_STATES - 14) {
        if (!region && desc->id > 1 && sometimes(now, FINALS, parent ? 4 : 12))
            desc->kind = HPSM_FINAL;
        return;
    }
    if (sometimes(now, REGIONS, region ? 6 : 2))
        desc->kind = HPSM_PARALLEL;
    add_children(now, desc->id, depth + 1);
    if (desc->kind != HPSM_PARALLEL && one_in(now->dice, 4))
        desc->initial = pick_real_state(now, desc->id + 1, last_id(now));
    if (sometimes(now, FINALS, 2))
        desc->done_event = 1 + roll(now->dice, EVENTS);
    if (sometimes(now, HISTORY, 2))
        add_history(now, desc);
}

static void add_children(const drawing *now, hpsm_id parent, int depth) {
    for (int left = 2 + roll(now->dice, 3); left > 0 && last_id(now) < MAX_STATES - 6; left--)
        add_subtree(now, parent, depth);
}

static bool holds(const drawing *now, hpsm_id outer, hpsm_id inner) {
    while (inner && inner != outer)
        inner = state_of(now, inner)->parent;
    return inner == outer;
}

static bool in_different_regions(const drawing *now, hpsm_id one, hpsm_id other) {
    hpsm_id common = one;
    while (!holds(now, common, other))
        common = state_of(now, common)->parent;
    return common && common != one && common != other &&
           state_of(now, common)->kind == HPSM_PARALLEL;
}

/* Half of all targets are near their source, as in real charts. */
static hpsm_id pick_target(const drawing *now, hpsm_id source) {
    hpsm_id near = source - 2 + roll(now->dice, 5);
    if (near >= 1 && near <= last_id(now) && one_in(now->dice, 2))
        return near;
    return 1 + roll(now->dice, last_id(now));
}

static void pick_move(const drawing *now, hpsm_transition_desc *transition, hpsm_id *list) {
    static const hpsm_op ops[] = {HPSM_PUSH, HPSM_PUSH,  HPSM_PUSH,  HPSM_POP,
                                  HPSM_POP,  HPSM_RESET, HPSM_POP_TO};
    transition->to = pick_target(now, transition->from);
    if (transition->from == HPSM_ANY_STATE || transition->from == HPSM_ROOT)
        transition->to = pick_real_state(now, transition->to, transition->to);
    if (transition->from == HPSM_ANY_STATE) {
        transition->op = sometimes(now, STACKS, 2) ? HPSM_PUSH : 0;
    } else if (sometimes(now, STACKS, 2)) {
        transition->op = ops[roll(now->dice, HPSM_COUNT(ops))];
        if (transition->op == HPSM_POP_TO)
            transition->to = pick_real_state(now, transition->to, transition->to);

        if (transition->op == HPSM_POP)
            transition->to = 0;
    } else if (one_in(now->dice, 6)) {
        transition->to = 0;
    } else {
        transition->internal = one_in(now->dice, 4);
        list[0] = pick_real_state(now, 1, last_id(now));
        if (!is_history(state_of(now, transition->to)) &&
            in_different_regions(now, transition->to, list[0]))
            transition->also_to = list;
    }
}

static void pick_trigger(const drawing *now, hpsm_transition_desc *transition) {
    transition->on = pick_event(now);
    if (transition->from > 0 && sometimes(now, TIMERS, 4)) {
        transition->after = roll_seconds(now->dice, 16);
        transition->once = one_in(now->dice, 4);
        if (!one_in(now->dice, 4))
            transition->on = HPSM_NO_EVENT;
    } else if (sometimes(now, POLLING, 12)) {
        transition->on = HPSM_NO_EVENT;
        transition->polled = true;
    } else if (transition->from != HPSM_ROOT && transition->to && sometimes(now, EVENTLESS, 16)) {
        transition->on = HPSM_NO_EVENT;
    }
}

static void add_transition(const drawing *now) {
    size_t index = now->plan->desc.transition_count++;
    hpsm_transition_desc *transition = &now->plan->transitions[index];
    transition->from = pick_real_state(now, 1, last_id(now));
    if (one_in(now->dice, 30) || state_of(now, transition->from)->kind == HPSM_FINAL)
        transition->from = sometimes(now, STACKS, 3) ? HPSM_ANY_STATE : HPSM_ROOT;
    pick_move(now, transition, now->plan->lists[MAX_STATES + index]);
    pick_trigger(now, transition);
}

static hpsm_limits pick_limits(const drawing *now) {
    hpsm_limits limits = {.lean = now->features & LEAN, .steps = 100};
    limits.repeats = 1 + (uint32_t)roll(now->dice, 4);
    limits.deferred = 1 + (uint32_t)roll(now->dice, 8);
    limits.delayed = 1 + (uint32_t)roll(now->dice, 8);
    limits.payload_bytes =
        (now->features & TIGHT_QUEUES ? 64 : 2048) + (uint32_t)roll(now->dice, 300);
    return limits;
}

void draw_chart(blueprint *plan, dice *from, unsigned features, hpsm_type required) {
    drawing now = {plan, from, features, required};
    *plan = (blueprint){.desc = {.states = plan->states,
                                 .transitions = plan->transitions,
                                 HPSM_EVENTS(plan->events)}};
    plan->desc.limits = pick_limits(&now);
    for (hpsm_id id = 1; id <= EVENTS; id++)
        plan->events[id - 1] = (hpsm_event_desc){.id = id, .family = one_in(from, 8) ? id - 1 : 0};
    add_children(&now, 0, 1);
    for (int left = last_id(&now) + roll(from, MAX_TRANSITIONS - MAX_STATES); left > 0; left--)
        add_transition(&now);
}

void print_chart(const blueprint *plan) {
    for (const hpsm_state_desc *s = plan->states; s < plan->states + plan->desc.state_count; s++)
        printf("# state %d: parent %d kind %d initial %d overlay %d repeats %d payload %u "
               "defer %d done %d\n",
               (int)s->id, (int)s->parent, (int)s->kind, (int)s->initial, s->overlay, s->repeats,
               (unsigned)s->payload.size, s->defer ? (int)*s->defer : 0, (int)s->done_event);
    for (size_t i = 0; i < plan->desc.transition_count; i++) {
        const hpsm_transition_desc *r = &plan->transitions[i];
        printf("# transition %zu: from %d on %d to %d and %d op %d guard %d after %g once %d "
               "polled %d "
               "internal %d\n",
               i, (int)r->from, (int)r->on, (int)r->to, r->also_to ? (int)*r->also_to : 0,
               (int)r->op, r->guard != NULL, r->after, r->once, r->polled, r->internal);
    }
}
