#include "timers.h"

/* Under a millisecond, so that updates of whole milliseconds meet deadlines exactly. */
enum { MAX_SLACK = 500000 };

static SHARED uint64_t timer_left(const struct timer *timer, const struct slot *slot) {
    uint64_t passed = slot->clock - timer->since;
    if (timer->spent || timer->period == NEVER)
        return NEVER;
    return passed < timer->period ? timer->period - passed : 0;
}

uint64_t hpsm__time_until(const hpsm_machine *m, const struct slot *slot,
                          const struct transition *transition) {
    return timer_left(&timers_of(m, slot)[transition->timer], slot);
}

double hpsm__seconds_left(uint64_t left) {
    return left == NEVER ? INFINITY : to_seconds(left);
}

uint32_t hpsm__slack(uint64_t period) {
    return period >= (uint64_t)MAX_SLACK * 1000000 ? MAX_SLACK : (uint32_t)((double)period * 1e-6);
}

void hpsm__timer_fired(hpsm_machine *m, const struct slot *slot, const struct transition *fired) {
    struct timer *timer = &timers_of(m, slot)[fired->timer];
    timer->since = slot->clock;
    timer->spent = fired->desc.once;
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
}

void hpsm__restart_clock(hpsm_machine *m, struct slot *slot) {
    slot->clock = 0;
    for (uint32_t i = 0; i < state_at(m, slot)->timer_count; i++) {
        struct timer *timer = &timers_of(m, slot)[i];
        *timer = (struct timer){.period = timer->period};
    }
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
}

static HOT uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Nanoseconds until each of these. */
struct next_deadline {
    uint64_t stop;  /* A timeout or a delayed event. */
    uint64_t poll;  /* A polled transition is due, which only an update can fire. */
    uint64_t quiet; /* Anything could come due, slack included. */
    bool may_fire;
};

/* Returns whether the deadline is within its slack. */
static SHARED bool consider(struct next_deadline *next, uint64_t left, uint32_t slack, bool stops) {
    next->quiet = least(next->quiet, left - least(left, slack));
    if (stops)
        next->stop = least(next->stop, left);
    return left <= slack;
}

/* Goes over all that waits for time. With `meets`, it also makes due what is within its slack. */
static HOT void find_next_deadline(const hpsm_machine *m, bool mid_step, bool meets,
                                   struct next_deadline *next) {
    *next = (struct next_deadline){NEVER, NEVER, NEVER, m->chart->states->has_untimed_eventless};
    for (size_t i = mid_step ? hpsm__slot_count(m) : m->count; i-- > 0;) {
        const struct slot *slot = mid_step ? hpsm__slot_at(m, i) : &m->slots[i];
        HPSM_ASSERT(slot);
        const struct state *state = state_at(m, slot);
        if (!is_active(slot))
            continue;
        next->may_fire |= state->has_untimed_eventless;
        for (uint32_t n = state->timer_count; n-- > 0;) {
            const struct transition *transition = timed_of(state)[n];
            struct timer *timer = &timers_of(m, slot)[n];
            bool eventless = transition->on == HPSM_NO_EVENT;
            bool stops = eventless && !transition->desc.polled;
            uint64_t left = timer_left(timer, slot);
            if (left > 0 && transition->desc.polled)
                next->poll = least(next->poll, left);
            /* One that is due waits for its guard or its move to be allowed, and not for time. */
            if (left == 0)
                next->may_fire |= eventless;
            else if (left != NEVER && consider(next, left, hpsm__slack(timer->period), stops) &&
                     meets)
                timer->since -= left;
        }
    }
    const struct queue *delayed = delayed_of(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++) {
        struct delays *delays = delays_of(m);
        if (consider(next, delay_left(delays, i), delays->each[i].slack, true) && meets)
            delays->each[i].due = delays->clock;
    }
}

uint64_t hpsm__learn_deadline(hpsm_machine *m) {
    struct next_deadline next;
    find_next_deadline(m, !HAS_PLAIN_COPY, false, &next);
    uint32_t grace = (uint32_t)least(next.stop - next.quiet, UINT32_MAX);
    *(struct deadline *)PART(m, deadline) = (struct deadline){next.quiet, grace, next.may_fire};
    m->flags |= MACHINE_KNOWS_DEADLINE;
    return next.stop;
}

void hpsm__meet_near_deadlines(hpsm_machine *m) {
    struct next_deadline unused;
    find_next_deadline(m, !HAS_PLAIN_COPY, true, &unused);
}

double hpsm_machine_next_deadline(const hpsm_machine *machine) {
    if (!machine)
        return INFINITY;
    struct next_deadline next;
    find_next_deadline(machine, true, false, &next);
    return hpsm__seconds_left(least(next.stop, next.poll));
}
