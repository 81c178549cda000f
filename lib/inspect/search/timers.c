#include "timers.h"

#include "../../base/assertion.h"
#include "../../base/seconds.h"

uint64_t hpsm__period_of(double seconds) {
    if (!(seconds > 0))
        return 0;
    return seconds <= MAX_SECONDS ? to_nanoseconds(seconds) : HPSM__NEVER;
}

hpsm__timer *hpsm__timer_of(hpsm__timers *timers, hpsm_token token, int32_t transition) {
    for (size_t tried = 0; tried < timers->count; tried++, timers->hint++) {
        if (timers->hint >= timers->count)
            timers->hint = 0;
        hpsm__timer *timer = &timers->all[timers->hint];
        if (timer->token == token && timer->transition == transition)
            return timer;
    }
    return NULL;
}

static void timers_wind(hpsm__timer *timer) {
    timer->least = timer->period == HPSM__UNKNOWN_TIME ? 0 : timer->period;
    timer->most = timer->period;
    timer->due_by = 0;
    timer->spent = false;
    timer->unbroken = false;
}

static void timers_start(hpsm__timers *timers, hpsm_token token, int32_t transition) {
    timers->all =
        hpsm__arena_grow(timers->arena, timers->all, timers->count + 1, sizeof *timers->all);
    if (timers->arena->failed)
        return;
    hpsm__timer *timer = &timers->all[timers->count++];
    *timer = (hpsm__timer){
        .token = token, .transition = transition, .period = timers->rules[transition].period};
    timers_wind(timer);
    const hpsm__timer_rule *rule = &timers->rules[transition];
    const hpsm__clock_bound *clock = &timers->clocks[rule->enclosing];
    /* Following only chains that go forward in the chart keeps a loop from counting for ever. */
    if (clock->stamp == timers->stamp && rule->period < HPSM__UNKNOWN_TIME &&
        rule->place > clock->told_by)
        timer->due_by = clock->most + rule->period;
}

void hpsm__change_timers(hpsm__timers *timers, size_t place, hpsm_token token,
                         hpsm__timer_change change) {
    timers->clocks[place] = (hpsm__clock_bound){
        .stamp = change == HPSM__TIMERS_START ? timers->stamp : 0, .told_by = place};
    for (size_t at = timers->first_timed[place]; at < timers->first_timed[place + 1]; at++) {
        if (change == HPSM__TIMERS_START) {
            timers_start(timers, token, timers->timed[at]);
            continue;
        }
        hpsm__timer *timer = hpsm__timer_of(timers, token, timers->timed[at]);
        if (!timer) /* Its state is still being entered. */
            continue;
        timer->unbroken = false;
        timer->due_by = 0;
        if (change == HPSM__TIMERS_END)
            *timer = timers->all[--timers->count];
        else if (change == HPSM__TIMERS_RESTART)
            timers_wind(timer);
        else
            timer->frozen = change == HPSM__TIMERS_FREEZE;
    }
}

void hpsm__set_period(hpsm__timer *timer, uint64_t period) {
    bool retimed = timer->armed;
    if (retimed && period == timer->period && period != HPSM__UNKNOWN_TIME)
        return;
    timer->armed = true;
    timer->period = period;
    if (timer->spent)
        return;
    timers_wind(timer);
    /* The time counted so far still counts, and may be any. */
    if (retimed && period != HPSM__NEVER)
        timer->least = 0;
}

/* Whether `first` is always due by the time that `second` is, both being active. */
static bool timers_precedes(const hpsm__timers *timers, const hpsm__timer *first,
                            const hpsm__timer *second) {
    const hpsm__timer_rule *rule = &timers->rules[first->transition];
    size_t other = timers->rules[second->transition].place;
    bool starts_no_later =
        other == rule->place ||
        (other > rule->place && other <= rule->last_inside && !rule->may_be_restarted);
    return first != second && starts_no_later && rule->keeps_its_start &&
           first->period <= second->period && second->period < HPSM__UNKNOWN_TIME;
}

static uint64_t timers_slack(const hpsm__timer *timer) {
    return slack_of(timer->period);
}

static bool timers_choose(hpsm__timers *timers, hpsm__choice_kind kind, const hpsm__timer *timer,
                          uint64_t states) {
    return hpsm__choose(
        timers->choices,
        (hpsm__choice){.kind = kind, .index = timer->transition, .occasion = states});
}

bool hpsm__is_due(hpsm__timers *timers, hpsm__timer *timer, uint64_t states) {
    if (timer->least > 0 || timer->most == 0)
        return timer->most == 0;
    bool may_be_due = true;
    for (const hpsm__timer *other = timers->all; other < timers->all + timers->count; other++)
        if (hpsm__is_running(other) && other->least > 0 && timers_precedes(timers, other, timer))
            may_be_due = false;
    bool is_computed_timeout =
        timers->rules[timer->transition].is_timeout && timer->period == HPSM__UNKNOWN_TIME;
    hpsm__choice_kind kind = is_computed_timeout ? HPSM__TAKES_NO_TIME : HPSM__TIME_DECIDES;
    if (may_be_due && timers_choose(timers, kind, timer, states))
        timer->most = 0;
    else
        timer->least = 1;
    return timer->most == 0;
}

void hpsm__fire(const hpsm__timers *timers, hpsm__timer *timer) {
    timers_wind(timer);
    timer->spent = timers->rules[timer->transition].once;
    if (timer->spent)
        timer->least = timer->most = HPSM__NEVER;
    else if (timer->period == HPSM__UNKNOWN_TIME)
        timer->least = 1; /* A repeat that took no time would never let the machine rest. */
}

/* How long a wait may last. */
typedef struct timers_span {
    uint64_t least, most;
} timers_span;

static bool timers_is_running_timeout(const hpsm__timers *timers, const hpsm__timer *timer) {
    return hpsm__is_running(timer) && timers->rules[timer->transition].is_timeout;
}

static bool timers_ends_wait(const hpsm__timers *timers, const hpsm__timer *timer,
                             int32_t awaited) {
    return timers_is_running_timeout(timers, timer) ||
           (hpsm__is_running(timer) && timer->transition == awaited);
}

static timers_span timers_span_of_wait(const hpsm__timers *timers, int32_t awaited) {
    timers_span span = {HPSM__UNKNOWN_TIME, HPSM__UNKNOWN_TIME};
    for (const hpsm__timer *timer = timers->all; timer < timers->all + timers->count; timer++) {
        if (!timers_ends_wait(timers, timer, awaited))
            continue;
        if (timer->least < span.least)
            span.least = timer->least;
        if (timer->most < span.most)
            span.most = timer->most;
    }
    return span;
}

/* Whether `first` is due so long before `second` that no update meets both. */
static bool timers_is_well_before(const hpsm__timers *timers, const hpsm__timer *first,
                                  const hpsm__timer *second) {
    uint64_t latest = first->period;
    if (first->due_by &&
        timers->rules[first->transition].enclosing == timers->rules[second->transition].place)
        latest = first->due_by;
    else if (!timers_precedes(timers, first, second))
        return false;
    return second->period < HPSM__UNKNOWN_TIME && latest + timers_slack(second) < second->period;
}

static bool timers_may_come_next(const hpsm__timers *timers, const hpsm__timer *timer,
                                 int32_t awaited, timers_span span) {
    if (timer->least > span.most + timers_slack(timer))
        return false;
    for (const hpsm__timer *other = timers->all; other < timers->all + timers->count; other++)
        if (timers_ends_wait(timers, other, awaited) && timers_is_well_before(timers, other, timer))
            return false;
    return true;
}

/* Whether the choices for the timeouts before `end` leave `timer` only the answer `due`. */
static bool timers_is_bound(const hpsm__timers *timers, const hpsm__timer *timer,
                            const hpsm__timer *end, bool due) {
    for (const hpsm__timer *other = timers->all; other < end; other++) {
        if (!timers_is_running_timeout(timers, other) || other->came_due != due)
            continue;
        if (due ? timers_precedes(timers, timer, other) : timers_precedes(timers, other, timer))
            return true;
    }
    return false;
}

/* Sets `came_due` of the timeouts and of `awaited`. False if the choices contradict each other. */
static bool timers_choose_due(hpsm__timers *timers, int32_t awaited, timers_span span) {
    hpsm__timer *const end = timers->all + timers->count;
    hpsm__timer *cooldown = NULL;
    const hpsm__timer *last = NULL; /* That may come next. Something must end the wait. */
    for (hpsm__timer *timer = timers->all; timer < end; timer++) {
        if (!timers_ends_wait(timers, timer, awaited))
            continue;
        if (timer->transition == awaited)
            cooldown = timer;
        else if (timers_may_come_next(timers, timer, awaited, span))
            last = timer;
    }
    bool any_due = false;
    for (hpsm__timer *timer = timers->all; timer < end; timer++) {
        if (!timers_is_running_timeout(timers, timer))
            continue;
        bool may = timers_may_come_next(timers, timer, awaited, span) &&
                   !timers_is_bound(timers, timer, timer, false);
        bool must = timer->most <= span.least + timers_slack(timer) ||
                    timers_is_bound(timers, timer, timer, true) ||
                    (timer == last && !any_due && !cooldown);
        if (must && !may)
            return false;
        timer->came_due = must || (may && timers_choose(timers, HPSM__TIME_DECIDES, timer, 0));
        any_due |= timer->came_due;
    }
    if (any_due || !cooldown)
        return any_due;
    cooldown->came_due = true;
    return cooldown->least <= span.most && !timers_is_bound(timers, cooldown, end, false);
}

static uint64_t timers_less(uint64_t left, uint64_t passed, uint64_t slack) {
    return left > passed + slack ? left - passed : 0;
}

static void timers_come_due(hpsm__timers *timers, hpsm__timer *timer) {
    const hpsm__timer_rule *rule = &timers->rules[timer->transition];
    /* A cooldown may have been over for any time. */
    if (timer->due_by && rule->is_timeout)
        timers->clocks[rule->enclosing] =
            (hpsm__clock_bound){timers->stamp, timer->due_by, rule->place};
    timer->least = timer->most = timer->due_by = 0;
    timer->unbroken = false;
    timers->due[timers->due_count++] = timer->transition;
}

static void timers_run(hpsm__timers *timers, timers_span span) {
    /* A nanosecond is worth no new configuration. */
    uint64_t surely_passed = span.least > 1 ? span.least : 0;
    timers->due_count = 0;
    for (hpsm__timer *timer = timers->all; timer < timers->all + timers->count; timer++) {
        if (!hpsm__is_running(timer))
            continue;
        if (timer->came_due) {
            timers_come_due(timers, timer);
            continue;
        }
        timer->least = timers_less(timer->least, span.most, timers_slack(timer));
        if (timer->most != HPSM__UNKNOWN_TIME && surely_passed > 0)
            timer->most = timers_less(timer->most, surely_passed, timers_slack(timer));
        if (timer->least == 0 && timers->rules[timer->transition].is_timeout)
            timer->least = 1;
        HPSM_ASSERT(timer->least <= timer->most);
    }
}

/* The wait has lasted until the first of those that came due. False if another would have ended it
 * by then. */
static bool timers_narrow(const hpsm__timers *timers, timers_span *span) {
    const hpsm__timer *const end = timers->all + timers->count;
    span->least = span->most;
    for (const hpsm__timer *timer = timers->all; timer < end; timer++)
        if (timer->came_due && timer->least < span->least)
            span->least = timer->least;
    for (const hpsm__timer *timer = timers->all; timer < end; timer++)
        if (timers_is_running_timeout(timers, timer) && !timer->came_due &&
            timer->most <= span->least + timers_slack(timer))
            return false;
    return true;
}

bool hpsm__pass_time(hpsm__timers *timers, int32_t awaited) {
    timers_span span = timers_span_of_wait(timers, awaited);
    if (!timers_choose_due(timers, awaited, span) || !timers_narrow(timers, &span))
        return false;
    timers_run(timers, span);
    return true;
}

void hpsm__pass_some_time(hpsm__timers *timers, int32_t awaited) {
    timers_run(timers, (timers_span){0, timers_span_of_wait(timers, awaited).most});
}

void hpsm__blur(const hpsm__timers *timers, hpsm__timer *timer, bool keep_if_over) {
    const hpsm__timer_rule *rule = &timers->rules[timer->transition];
    bool minds_if_due = rule->is_timeout && !(timer->frozen && rule->piles_up);
    bool stays_due = minds_if_due || (keep_if_over && !timer->frozen);
    if (timer->most == HPSM__NEVER || (timer->most == 0 && stays_due))
        return;
    timer->least = minds_if_due && timer->least > 0;
    timer->most = timer->period;
}
