/* What the search knows of a machine's timers. It reads no clock: for each timer it keeps the least
 * and the most time that may be left.
 *
 * A *timeout* is a timer that stops the clocks when it comes due. The others, which are cooldowns
 * and polled timers, only matter when their transition is tried.
 */
#ifndef HPSM_INSPECT_TIMERS_H
#define HPSM_INSPECT_TIMERS_H

#include "../outline.h"
#include "choices.h"

/* Periods and times left are nanoseconds, or one of these. */
#define HPSM__NEVER UINT64_MAX
#define HPSM__UNKNOWN_TIME (UINT64_MAX / 2) /* A computed time: any, but not for ever. */

/* For hpsm__pass_time(), in place of a cooldown's transition. */
enum { HPSM__NEXT_TIMEOUT = -1 };

typedef struct hpsm__timer {
    hpsm_token token; /* Of its activation. */
    int32_t transition;
    uint64_t period;
    uint64_t least, most; /* Both 0 when it is due, and HPSM__NEVER when it is not running. */
    /* The latest that it comes due, on the clock of its `enclosing` state; or 0 if not known. It
     * shows that a chain of short waits ends before a time limit around them. */
    uint64_t due_by;
    bool spent;
    bool frozen;
    bool armed;    /* Its `after_fn` has been asked. */
    bool unbroken; /* It has done nothing but run since this step began. */
    bool came_due; /* In this step's wait. */
} hpsm__timer;

/* What the chart says of a timed transition. */
typedef struct hpsm__timer_rule {
    size_t place, last_inside; /* Of its source, and of the last descendant of that. */
    size_t enclosing; /* The nearest place above its source that has a timeout, or the root's. */
    uint64_t period;
    bool is_timeout;
    bool once;
    bool keeps_its_start;  /* It counts from its source's entry, whatever fires. */
    bool may_be_restarted; /* Its source has code that could restart the clock. */
    /* A stack may hold many of it, and each may or may not be due while its guard says no. */
    bool piles_up;
} hpsm__timer_rule;

/* What is known of an active state's clock at the moment of a step. */
typedef struct hpsm__clock_bound {
    uint64_t stamp; /* It is known if this is the timers' `stamp`. */
    uint64_t most;
    size_t told_by; /* The place whose entry or timeout showed it. */
} hpsm__clock_bound;

typedef struct hpsm__timers {
    const hpsm__outline *outline;
    hpsm__arena *arena;
    hpsm__choices *choices;
    hpsm__timer_rule *rules; /* By transition. */
    int32_t *timed;          /* The timed transitions, by source. */
    size_t *first_timed;     /* Where each place's run of those starts, and the last one ends. */

    hpsm__timer *all; /* Of every activation, in no order. */
    size_t count;
    hpsm__clock_bound *clocks; /* By place. */
    uint64_t stamp;            /* The caller raises it for each step. */
    int32_t *due;              /* The transitions that came due in the latest wait. */
    size_t due_count;
    size_t hint; /* Where the last one was found. The next one wanted is mostly near it. */
} hpsm__timers;

/* Needs the first three fields set. */
bool hpsm__timers_init(hpsm__timers *timers);

static inline bool hpsm__has_timers(const hpsm__timers *timers) {
    return timers->first_timed[timers->outline->root] > 0;
}

static inline bool hpsm__is_running(const hpsm__timer *timer) {
    return !timer->frozen && timer->most > 0 && timer->most != HPSM__NEVER;
}

/* NULL if there is none. It is valid until one is added or removed. */
hpsm__timer *hpsm__timer_of(hpsm__timers *timers, hpsm_token token, int32_t transition);

/* What can happen to all the timers of an activation. */
typedef enum hpsm__timer_change {
    HPSM__TIMERS_START,
    HPSM__TIMERS_FREEZE,
    HPSM__TIMERS_THAW,
    HPSM__TIMERS_RESTART,
    HPSM__TIMERS_END
} hpsm__timer_change;

void hpsm__change_timers(hpsm__timers *timers, size_t place, hpsm_token token,
                         hpsm__timer_change change);

/* Takes what an `after_fn` gave, at its state's entry or for hpsm_retime(). */
void hpsm__set_period(hpsm__timer *timer, uint64_t period);
uint64_t hpsm__period_of(double seconds);

/* Makes a choice if it may be due or not. `states` is for that choice. */
bool hpsm__is_due(hpsm__timers *timers, hpsm__timer *timer, uint64_t states);

void hpsm__fire(const hpsm__timers *timers, hpsm__timer *timer);

/* Lets time pass to the next timeout, or until the cooldown `awaited` is over if that is sooner,
 * and chooses which timeouts are then due. False if real time does not allow what was chosen. */
bool hpsm__pass_time(hpsm__timers *timers, int32_t awaited);

/* The same wait, cut short at any moment. */
void hpsm__pass_some_time(hpsm__timers *timers, int32_t awaited);

/* Forgets how far a timer has run, as any time may pass while a machine rests. Whether a cooldown
 * is over is forgotten too, unless `keep_if_over`. */
void hpsm__blur(const hpsm__timers *timers, hpsm__timer *timer, bool keep_if_over);

#endif
