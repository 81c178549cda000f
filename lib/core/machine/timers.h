/* The timers of timed transitions, and the next deadline of all that waits for time. */
#ifndef HPSM_CORE_TIMERS_H
#define HPSM_CORE_TIMERS_H

#include "queue.h"

/* One for each of the state's timed transitions. */
static HOT struct timer *timers_of(const hpsm_machine *m, const struct slot *slot,
                                   const struct state *state) {
    return (void *)(block_base(m, slot, state) + state->timers);
}

static inline struct deadline *deadline_of(const hpsm_machine *m) {
    return PART(m, deadline);
}

static SHARED struct timer *timer_of(const hpsm_machine *m, const struct slot *slot,
                                     const struct transition *transition) {
    return &timers_of(m, slot, transition->source)[transition->timer];
}

static inline bool is_running(const struct timer *timer) {
    return !timer->spent && timer->period != NEVER;
}

static inline bool is_due(const struct timer *timer, const struct slot *slot) {
    return is_running(timer) && slot->clock - timer->since >= timer->period;
}

/* Seconds until a timed transition of this activation is due: 0 if it is, or INFINITY. */
double hpsm__time_until(const hpsm_machine *m, const struct slot *slot,
                        const struct transition *transition);
/* The core's one copy of slack_of(). */
uint32_t hpsm__slack(uint64_t period);
void hpsm__timer_fired(hpsm_machine *m, const struct slot *slot, const struct transition *fired);
void hpsm__restart_clock(hpsm_machine *m, struct slot *slot);

/* Brings the machine's `deadline` up to date, and returns the nanoseconds until the clocks must
 * next stop, for a timeout or a delayed event. */
uint64_t hpsm__learn_deadline(hpsm_machine *m);

/* Sums of rounded dts fall just short of a deadline, so the end of an update meets those within
 * their slack. Only the deadline moves: no clock gains time. */
void hpsm__meet_near_deadlines(hpsm_machine *m);

#endif
