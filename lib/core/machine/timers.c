#include "timers.h"

/* Under a millisecond, so that updates of whole milliseconds meet deadlines exactly. */
enum { MAX_SLACK = 500000 };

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

struct next_deadline {
    uint64_t stop; /* Until a timeout or a delayed event. */
    uint64_t poll; /* Until a polled transition is due, which only an update can fire. */
    struct deadline deadline;
};

static void lower_to(uint64_t *least, uint64_t value) {
    if (value < *least)
        *least = value;
}

static void end_quiet_by(struct next_deadline *next, uint64_t left, uint32_t slack) {
    lower_to(&next->deadline.quiet, left > slack ? left - slack : 0);
}

static HOT void consider_timers(const hpsm_machine *m, const struct slot *slot,
                                struct next_deadline *next) {
    const struct state *state = state_at(m, slot);
    next->deadline.may_fire |= state->has_untimed_eventless;
    for (uint32_t i = 0; i < state->timer_count; i++) {
        const struct transition *transition = timed_of(state)[i];
        const struct timer *timer = &timers_of(m, slot)[i];
        bool eventless = transition->on == HPSM_NO_EVENT;
        uint64_t left = timer_left(timer, slot);
        /* One that is due waits for its guard, or for its move to be allowed, and not for time. */
        next->deadline.may_fire |= left == 0 && eventless;
        if (left == 0 || left == NEVER)
            continue;
        end_quiet_by(next, left, hpsm__slack(timer->period));
        if (eventless)
            lower_to(transition->desc.polled ? &next->poll : &next->stop, left);
    }
}

static HOT void find_next_deadline(const hpsm_machine *m, size_t parked,
                                   struct next_deadline *next) {
    const hpsm_chart *chart = m->chart;
    bool may_fire = chart->states->has_untimed_eventless || chart->any->has_untimed_eventless;
    *next = (struct next_deadline){NEVER, NEVER, {NEVER, may_fire}};
    for (size_t i = 0, count = m->count + parked; i < count; i++) {
        const struct slot *slot = parked ? hpsm__slot_at(m, i) : &m->slots[i];
        HPSM_ASSERT(slot);
        if (is_active(slot))
            consider_timers(m, slot, next);
    }
    const struct queue *delayed = delayed_of(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++) {
        uint64_t left = delay_left(delays_of(m), i);
        end_quiet_by(next, left, delays_of(m)->each[i].slack);
        lower_to(&next->stop, left);
    }
}

uint64_t hpsm__learn_deadline(hpsm_machine *m) {
    struct next_deadline next;
    find_next_deadline(m, 0, &next);
    *(struct deadline *)PART(m, deadline) = next.deadline;
    m->flags |= MACHINE_KNOWS_DEADLINE;
    return next.stop;
}

double hpsm_machine_next_deadline(const hpsm_machine *machine) {
    if (!machine)
        return INFINITY;
    struct next_deadline next;
    find_next_deadline(machine, hpsm__slot_count(machine) - machine->count, &next);
    lower_to(&next.stop, next.poll);
    return hpsm__seconds_left(next.stop);
}

void hpsm__meet_near_deadlines(hpsm_machine *m) {
    for (const struct slot *slot = m->slots; slot < end_of_slots(m); slot++) {
        for (uint32_t i = 0; is_active(slot) && i < state_at(m, slot)->timer_count; i++) {
            struct timer *timer = &timers_of(m, slot)[i];
            uint64_t left = timer_left(timer, slot);
            if (left > 0 && left <= hpsm__slack(timer->period))
                timer->since -= left;
        }
    }
    const struct queue *delayed = delayed_of(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++) {
        struct delays *delays = delays_of(m);
        if (delay_left(delays, i) <= delays->each[i].slack)
            delays->each[i].due = delays->clock;
    }
}
