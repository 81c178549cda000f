#include "shadow.h"

#include <string.h>

static const char shadow_byte = 0;
static const hpsm_payload shadow_payload = {HPSM_TYPE(char), &shadow_byte};

static void shadow_on_drop(const hpsm_drop *drop, void *user) {
    hpsm__shadow *shadow = user;
    if (drop->op && drop->why == HPSM_E_STACK_FULL)
        shadow->cramped = true;
}

/* The shadow that makes this call, or NULL for any other machine. */
static hpsm__shadow *shadow_of(const hpsm_call *call) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(hpsm_machine_chart(hpsm_machine_of(call)));
    return desc && desc->on_drop == shadow_on_drop ? desc->user : NULL;
}

static void shadow_leave_out(hpsm__shadow *shadow, hpsm_id state) {
    shadow->oracle.epoch++;
    if (!shadow->unseen)
        shadow->unseen = state;
}

bool hpsm_in_search(const hpsm_call *call) {
    return shadow_of(call) != NULL;
}

bool hpsm_search_guess(const hpsm_call *call, const char *name) {
    hpsm__shadow *shadow = shadow_of(call);
    return shadow && name &&
           hpsm__oracle_ask(&shadow->oracle, (hpsm__guess){.name = name, .transition = -1});
}

void hpsm_search_skipped(const hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    if (shadow)
        shadow_leave_out(shadow, hpsm_state(call));
}

static void shadow_run(hpsm__shadow *shadow, hpsm_hook *hook, hpsm_call *call) {
    if (hook && shadow->desc->run_hooks)
        hook(call);
    else if (hook)
        shadow_leave_out(shadow, hpsm_state(call));
}

static const hpsm_state_desc *shadow_original(const hpsm__shadow *shadow, const hpsm_call *call) {
    return hpsm__state_desc(shadow->outline->chart, hpsm_state(call));
}

static bool shadow_is_spent(const hpsm__shadow *shadow, int32_t transition) {
    size_t bit = shadow->spent_bit[transition];
    return (shadow->spent[bit / 8] & (1U << bit % 8)) != 0;
}

static void shadow_set_spent(hpsm__shadow *shadow, int32_t transition, bool spent) {
    size_t bit = shadow->spent_bit[transition];
    if (spent != shadow_is_spent(shadow, transition))
        shadow->spent[bit / 8] ^= (unsigned char)(1U << bit % 8);
}

/* A state's timers belong to one activation, so they start again when it enters or exits. */
static void shadow_reset_timers(hpsm__shadow *shadow, size_t place) {
    const hpsm__outline *outline = shadow->outline;
    if (shadow->due < 0 && shadow->spent_size == 0)
        return;
    for (size_t at = outline->first_transition[place]; at < outline->first_transition[place + 1];
         at++) {
        if (outline->transitions[at] == shadow->due)
            shadow->due = -1;
        if (hpsm__outline_transition(outline, at)->once)
            shadow_set_spent(shadow, outline->transitions[at], false);
    }
}

static uint64_t shadow_hash(size_t place) {
    uint64_t hash = (place + 1) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ (hash >> 31)) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ (hash >> 29);
}

static void shadow_on_enter(hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    size_t place = hpsm__place(shadow->outline, hpsm_state(call));
    const hpsm_state_desc *state = hpsm_chart_state(shadow->outline->chart, place);
    shadow->entered[place] = true;
    shadow->shape += shadow_hash(place);
    shadow->moved = true;
    shadow->came_home |= state->id == shadow->desc->home;
    shadow_reset_timers(shadow, place);
    if (!shadow->unseen && (state->on_update || state->on_fixed_update || state->on_covered_update))
        shadow->unseen = state->id;
    shadow_run(shadow, state->on_enter, call);
}

static void shadow_on_exit(hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    size_t place = hpsm__place(shadow->outline, hpsm_state(call));
    shadow->shape -= shadow_hash(place);
    shadow->moved = true;
    shadow_reset_timers(shadow, place);
    shadow_run(shadow, hpsm_chart_state(shadow->outline->chart, place)->on_exit, call);
}

static void shadow_on_pause(hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    shadow_run(shadow, shadow_original(shadow, call)->on_pause, call);
}

static void shadow_on_resume(hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    shadow->switched |= hpsm_move_of(call)->op == HPSM_SWITCH;
    shadow->came_home |= hpsm_state(call) == shadow->desc->home;
    shadow_run(shadow, shadow_original(shadow, call)->on_resume, call);
}

static void shadow_on_initial(hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    shadow_run(shadow, shadow_original(shadow, call)->on_initial, call);
}

static bool shadow_is_due(hpsm__shadow *shadow, const hpsm_transition_desc *transition,
                          int32_t index) {
    if (transition->once && shadow_is_spent(shadow, index))
        return false;
    if (transition->on == HPSM_NO_EVENT)
        return shadow->due == index || (shadow->tie && shadow->tie->after == transition->after);
    return hpsm__oracle_ask(&shadow->oracle, (hpsm__guess){.transition = index, .cooldown = true});
}

static bool shadow_guard(const hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    int32_t index = hpsm_transition(call);
    const hpsm_transition_desc *transition =
        hpsm_chart_transition(shadow->outline->chart, (size_t)index);
    if (!shadow->timed && hpsm__transition_is_timed(transition) &&
        !shadow_is_due(shadow, transition, index))
        return false;
    if (transition->polled && !shadow->polling && shadow->due != index)
        return false;
    if (!transition->guard)
        return true;
    if (shadow->desc->run_hooks)
        return transition->guard(call);
    return hpsm__oracle_ask(&shadow->oracle,
                            (hpsm__guess){.name = transition->guard_name, .transition = index});
}

static void shadow_action(hpsm_call *call) {
    hpsm__shadow *shadow = shadow_of(call);
    int32_t index = hpsm_transition(call);
    const hpsm_transition_desc *transition =
        hpsm_chart_transition(shadow->outline->chart, (size_t)index);
    shadow->fired[index] = true;
    shadow->last_fired = index;
    shadow->firings++;
    shadow->tie = NULL;
    if (shadow->due == index)
        shadow->due = -1;
    if (transition->once && (transition->from < 0 || hpsm_token_of(call)))
        shadow_set_spent(shadow, index, true);
    shadow_run(shadow, transition->action, call);
}

static hpsm_state_desc shadow_state(hpsm__shadow *shadow, const hpsm_state_desc *state) {
    hpsm_state_desc copy = {.id = state->id,
                            .name = state->name,
                            .parent = state->parent,
                            .kind = state->kind,
                            .initial = state->initial,
                            .also_initial = state->also_initial,
                            .overlay = state->overlay,
                            .repeats = state->repeats,
                            .defer = state->defer,
                            .done_event = state->done_event,
                            .on_initial = state->on_initial ? shadow_on_initial : NULL,
                            .user = state->user};
    /* Hooks that run send their own types, so then none is required. */
    if (state->payload.name && !shadow->desc->run_hooks) {
        copy.payload = shadow_payload.type;
        shadow->payload = &shadow_payload;
    }
    if (!hpsm__kind_is_history(state->kind)) {
        copy.on_enter = shadow_on_enter;
        copy.on_exit = shadow_on_exit;
        copy.on_pause = shadow_on_pause;
        copy.on_resume = shadow_on_resume;
    }
    return copy;
}

static hpsm_transition_desc shadow_transition(const hpsm__shadow *shadow,
                                              const hpsm_transition_desc *transition) {
    hpsm_transition_desc copy = *transition;
    copy.action = shadow_action;
    if (transition->guard || transition->polled || hpsm__transition_is_timed(transition))
        copy.guard = shadow_guard;
    if (!shadow->timed) {
        copy.after = 0;
        copy.after_fn = NULL;
        copy.once = false;
    } else if (transition->after_fn && !shadow->desc->run_hooks) {
        copy.after = 1; /* A stand-in: a path that waits for it does not count as replayed. */
        copy.after_fn = NULL;
    }
    return copy;
}

static bool shadow_describe(hpsm__shadow *shadow, hpsm_chart_desc *desc, hpsm__arena *arena) {
    const hpsm_chart *chart = shadow->outline->chart;
    *desc = *hpsm_chart_describe(chart);
    hpsm_state_desc *states = HPSM__TAKE(arena, hpsm_state_desc, desc->state_count);
    hpsm_transition_desc *transitions =
        HPSM__TAKE(arena, hpsm_transition_desc, desc->transition_count);
    hpsm_event_desc *events = HPSM__TAKE(arena, hpsm_event_desc, desc->event_count);
    if (!states || !transitions || !events)
        return false;
    for (size_t i = 0; i < desc->state_count; i++)
        states[i] = shadow_state(shadow, hpsm_chart_state(chart, i));
    for (size_t i = 0; i < desc->transition_count; i++)
        transitions[i] = shadow_transition(shadow, hpsm_chart_transition(chart, i));
    for (size_t i = 0; i < desc->event_count; i++)
        events[i] = *hpsm_chart_event(chart, i);
    desc->states = states;
    desc->transitions = transitions;
    desc->events = events;
    desc->on_drop = shadow_on_drop;
    desc->on_error = NULL;
    desc->user = shadow;
    desc->no_restore = false; /* The search copies its own machines, which track nothing. */
    desc->limits.lean |= shadow->lean;
    /* Without time no delayed event falls due. None is missed, as any event may arrive. */
    if (!shadow->timed)
        desc->limits.delayed = 1;
    return true;
}

static bool shadow_make_notes(hpsm__shadow *shadow, hpsm__arena *arena) {
    const hpsm__outline *outline = shadow->outline;
    shadow->entered = HPSM__TAKE(arena, bool, outline->root);
    shadow->fired = HPSM__TAKE(arena, bool, outline->transition_count);
    shadow->spent_bit = HPSM__TAKE(arena, size_t, outline->transition_count);
    size_t bits = 0;
    for (size_t transition = 0; shadow->spent_bit && transition < outline->transition_count;
         transition++)
        if (hpsm_chart_transition(outline->chart, transition)->once)
            shadow->spent_bit[transition] = bits++;
    shadow->spent_size = (bits + 7) / 8;
    shadow->spent = HPSM__TAKE(arena, unsigned char, shadow->spent_size);
    return !arena->failed;
}

hpsm_machine *hpsm__shadow_machine(const hpsm__shadow *shadow, hpsm__arena *arena) {
    size_t size = hpsm_machine_size(shadow->chart);
    void *buffer = hpsm__arena_take(arena, size, 1);
    return hpsm_machine_init(buffer, size, shadow->chart, shadow->desc->owner, NULL);
}

hpsm_result hpsm__shadow_init(hpsm__shadow *shadow, hpsm__arena *arena, hpsm_error *error) {
    hpsm_chart_desc desc;
    if (!shadow_make_notes(shadow, arena) || !shadow_describe(shadow, &desc, arena))
        return HPSM_E_MEMORY;
    size_t size = hpsm_chart_size(&desc);
    void *buffer = hpsm__arena_take(arena, size, 1);
    if (!buffer)
        return HPSM_E_MEMORY;
    shadow->chart = hpsm_chart_init(buffer, size, &desc, error);
    if (!shadow->chart)
        return error->code;
    shadow->due = -1;
    shadow->polling = shadow->timed;
    shadow->oracle.steady = shadow->timed;
    shadow->machine = hpsm__shadow_machine(shadow, arena);
    return shadow->machine ? HPSM_OK : HPSM_E_MEMORY;
}
