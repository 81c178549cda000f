#include "timers.h"

#include <math.h>

static SHARED uint64_t timer_left(const struct timer *timer, const struct slot *slot) {
    if (RARELY(!is_running(timer)))
        return NEVER;
    return is_due(timer, slot) ? 0 : timer->period - (slot->clock - timer->since);
}

static double seconds_left(uint64_t left) {
    return left == NEVER ? INFINITY : to_seconds(left);
}

double hpsm__time_until(const hpsm_machine *m, const struct slot *slot,
                        const struct transition *transition) {
    return seconds_left(timer_left(timer_of(m, slot, transition), slot));
}

uint32_t hpsm__slack(uint64_t period) {
    return slack_of(period);
}

void hpsm__timer_fired(hpsm_machine *m, const struct slot *slot, const struct transition *fired) {
    struct timer *timer = timer_of(m, slot, fired);
    timer->since = slot->clock;
    timer->spent = fired->desc.once;
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
}

void hpsm__restart_clock(hpsm_machine *m, struct slot *slot) {
    slot->clock = 0;
    for (uint32_t i = 0; i < state_at(m, slot)->timer_count; i++) {
        struct timer *timer = &timers_of(m, slot, state_at(m, slot))[i];
        *timer = (struct timer){.period = timer->period};
    }
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
}

static HOT uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Why all that waits for time is gone over. */
enum purpose {
    TO_LEARN, /* To find where the clocks must stop. */
    TO_TELL,  /* To find when an update is next needed, which it also is for a polled transition. */
    TO_MEET   /* To make due whatever is within its slack. No deadline is found. */
};

/* Nanoseconds until each of these. */
struct next_deadline {
    uint64_t stop;  /* A timeout or a delayed event. */
    uint64_t quiet; /* Anything could come due, slack included. */
    bool may_fire;
};

static SHARED void consider(struct next_deadline *next, uint64_t left, uint32_t slack, bool stops) {
    next->quiet = least(next->quiet, left - least(left, slack));
    if (stops)
        next->stop = least(next->stop, left);
}

static HOT void consider_timer(struct next_deadline *next, const struct slot *slot,
                               const struct transition *transition, struct timer *timer,
                               enum purpose purpose) {
    bool eventless = transition->on == HPSM_NO_EVENT;
    bool stops = eventless && (purpose == TO_TELL || !transition->desc.polled);
    uint64_t left = timer_left(timer, slot);
    /* One that is due waits for its guard or its move to be allowed, and not for time. */
    next->may_fire |= left == 0 && eventless;
    if (left == 0 || left == NEVER)
        return;
    uint32_t slack = hpsm__slack(timer->period);
    if (purpose != TO_MEET)
        consider(next, left, slack, stops);
    else if (left <= slack)
        timer->since -= left;
}

static OUT_OF_LINE struct next_deadline consider_all(const hpsm_machine *m, enum purpose purpose) {
    struct next_deadline next = {NEVER, NEVER, m->chart->states->has_untimed_eventless};
    const struct slot *slot;
    for (size_t i = 0; (slot = hpsm__slot_at(m, i)) != NULL; i++) {
        const struct state *state = state_at(m, slot);
        if (!is_active(slot))
            continue;
        next.may_fire |= state->has_untimed_eventless;
        for (uint32_t n = 0; n < state->timer_count; n++)
            consider_timer(&next, slot, timed_of(state)[n], &timers_of(m, slot, state)[n], purpose);
    }
    const struct queue *delayed = delayed_of(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++) {
        struct delays *delays = delays_of(m);
        if (purpose != TO_MEET)
            consider(&next, delay_left(delays, i), delays->each[i].slack, true);
        else if (delay_left(delays, i) <= delays->each[i].slack)
            delays->each[i].due = delays->clock;
    }
    return next;
}

/* For a running machine, between steps. */
static HOT struct next_deadline find_next_deadline(const hpsm_machine *m, enum purpose purpose) {
    const struct state *state = last_state(m);
    if (!FOR_SPEED || RARELY((m->flags & MACHINE_WAITING) || !state->waits_alone))
        return consider_all(m, purpose);
    struct next_deadline next = {NEVER, NEVER, state->has_untimed_eventless};
    if (state->timer_count > 0) /* As timed_of() and timers_of(), for one timer that never moves. */
        consider_timer(&next, end_of_slots(m) - 1, state->buckets[-1],
                       machine_part(m, m->chart->layout.blocks + state->timers), purpose);
    return next;
}

uint64_t hpsm__learn_deadline(hpsm_machine *m) {
    const struct next_deadline next = find_next_deadline(m, TO_LEARN);
    uint32_t grace = FOR_SPEED ? (uint32_t)least(next.stop - next.quiet, UINT32_MAX) : UINT32_MAX;
    *deadline_of(m) = (struct deadline){next.quiet, grace, next.may_fire};
    m->flags |= MACHINE_KNOWS_DEADLINE;
    return next.stop;
}

void hpsm__meet_near_deadlines(hpsm_machine *m) {
    find_next_deadline(m, TO_MEET);
}

double hpsm_machine_next_deadline(const hpsm_machine *machine) {
    return machine ? seconds_left(consider_all(machine, TO_TELL).stop) : INFINITY;
}
