/* Time: each activation's clock, the timers of its rows, and stopping at deadlines. */
#include "run.h"

/* Under a millisecond, so that updates of whole milliseconds meet deadlines exactly. */
enum { MAX_SLACK = 500000 };

uint32_t hpsm__slack(uint64_t period) {
    return period >= (uint64_t)MAX_SLACK * 1000000 ? MAX_SLACK : (uint32_t)((double)period * 1e-6);
}

void hpsm__arm_timer(hpsm_call *call, struct slot *slot, const struct row *row) {
    double seconds = row->desc.after;
    if (row->desc.after_fn) {
        begin_row(call, row, slot);
        seconds = row->desc.after_fn(call);
        end_row(call);
    }
    uint64_t period = 0;
    if (seconds > 0)
        period = seconds <= MAX_SECONDS ? to_nanoseconds(seconds) : NEVER;
    hpsm__timers(call->machine, slot)[row->timer] = (struct timer){.period = period};
}

void hpsm__arm_timers(hpsm_call *call, struct slot *slot) {
    for (const struct row *row = node_at(call->machine, slot)->timed; row; row = row->next_timed)
        hpsm__arm_timer(call, slot, row);
}

static uint64_t left_on(const struct timer *timer, const struct slot *slot) {
    uint64_t passed = slot->clock - timer->since;
    if (timer->spent || timer->period == NEVER)
        return NEVER;
    return passed < timer->period ? timer->period - passed : 0;
}

uint64_t hpsm__timer_left(const hpsm_machine *m, const struct slot *slot, const struct row *row) {
    return left_on(&hpsm__timers(m, slot)[row->timer], slot);
}

void hpsm__timer_fired(hpsm_machine *m, const struct slot *slot, const struct row *row) {
    struct timer *timer = &hpsm__timers(m, slot)[row->timer];
    timer->since = slot->clock;
    timer->spent = row->desc.once;
    set_machine_flag(m, MACHINE_SURVEYED, false);
}

void hpsm__restart_clock(hpsm_machine *m, struct slot *slot) {
    slot->clock = 0;
    for (uint32_t i = 0; i < node_at(m, slot)->timer_count; i++) {
        struct timer *timer = &hpsm__timers(m, slot)[i];
        *timer = (struct timer){.period = timer->period};
    }
    set_machine_flag(m, MACHINE_SURVEYED, false);
}

struct survey {
    uint64_t next_stop; /* Until a timeout or a delayed event. */
    uint64_t next_poll; /* Until a polled row is due, which only an update can fire. */
    struct watch watch;
};

static void lower_to(uint64_t *least, uint64_t value) {
    if (value < *least)
        *least = value;
}

static void survey_deadline(struct survey *survey, uint64_t left, uint32_t slack) {
    lower_to(&survey->watch.quiet, left > slack ? left - slack : 0);
}

static void survey_slot(const hpsm_machine *m, const struct slot *slot, struct survey *survey) {
    const struct node *state = node_at(m, slot);
    survey->watch.awake |= state->restless;
    for (const struct row *row = state->timed; row; row = row->next_timed) {
        const struct timer *timer = &hpsm__timers(m, slot)[row->timer];
        uint64_t left = left_on(timer, slot);
        survey->watch.awake |= left == 0 && row->on == HPSM_NO_EVENT;
        if (left == 0 || left == NEVER)
            continue;
        survey_deadline(survey, left, hpsm__slack(timer->period));
        if (row->on == HPSM_NO_EVENT)
            lower_to(row->desc.polled ? &survey->next_poll : &survey->next_stop, left);
    }
}

static struct queue *delayed_events(const hpsm_machine *m) {
    return m->flags & MACHINE_DELAYING ? PART(m, delayed) : NULL;
}

static struct survey take_survey(const hpsm_machine *m) {
    const hpsm_chart *chart = chart_of(m);
    struct survey survey = {NEVER, NEVER, {NEVER, chart->nodes->restless || chart->any->restless}};
    for (const struct slot *slot = m->slots; slot < end_of_slots(m); slot++)
        if (is_active(slot))
            survey_slot(m, slot, &survey);
    const struct queue *delayed = delayed_events(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++) {
        survey_deadline(&survey, delayed->entries[i].left, delayed->entries[i].slack);
        lower_to(&survey.next_stop, delayed->entries[i].left);
    }
    return survey;
}

double hpsm_machine_next_deadline(const hpsm_machine *machine) {
    if (!machine)
        return INFINITY;
    struct survey survey = take_survey(machine);
    lower_to(&survey.next_stop, survey.next_poll);
    return seconds_left(survey.next_stop);
}

static HOT void run_clocks(hpsm_call *call, uint64_t span) {
    hpsm_machine *m = call->machine;
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++)
        if (is_active(slot))
            slot->clock += span;
    struct queue *delayed = delayed_events(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++)
        delayed->entries[i].left -= span;
    trace_time(call, HPSM_TRACE_TIME, to_seconds(span));
}

/* Sums of rounded dts fall just short of a deadline, so the end of an update meets those within
 * their slack. Only the deadline moves: no clock gains time. */
static void meet_near_deadlines(hpsm_machine *m) {
    for (const struct slot *slot = m->slots; slot < end_of_slots(m); slot++) {
        for (uint32_t i = 0; is_active(slot) && i < node_at(m, slot)->timer_count; i++) {
            struct timer *timer = &hpsm__timers(m, slot)[i];
            uint64_t left = left_on(timer, slot);
            if (left <= hpsm__slack(timer->period))
                timer->since -= left;
        }
    }
    struct queue *delayed = delayed_events(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++)
        if (delayed->entries[i].left <= delayed->entries[i].slack)
            delayed->entries[i].left = 0;
}

static struct entry *first_due(const hpsm_machine *m) {
    struct queue *delayed = delayed_events(m);
    for (uint32_t i = 0; delayed && i < delayed->count; i++)
        if (delayed->entries[i].left == 0)
            return &delayed->entries[i];
    return NULL;
}

static hpsm_result run_what_is_due(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    hpsm_result result = hpsm__settle(call);
    for (struct entry *due; result == HPSM_OK && (due = first_due(m)) != NULL;) {
        hpsm__perform_entry(call, PART(m, delayed), due);
        hpsm__note_waiting(m);
        result = hpsm__settle(call);
    }
    return result;
}

/* Whether `span` passes with nothing coming due, as far as the last survey can tell. */
static HOT bool passes_quietly(hpsm_machine *m, uint64_t span) {
    if (!chart_of(m)->layout.watch)
        return true;
    struct watch *watch = PART(m, watch);
    if (!(m->flags & MACHINE_SURVEYED) || span >= watch->quiet)
        return false;
    watch->quiet -= span;
    return true;
}

static OUT_OF_LINE hpsm_result advance_by_stops(hpsm_call *call, uint64_t nanoseconds) {
    hpsm_machine *m = call->machine;
    while (!passes_quietly(m, nanoseconds)) {
        struct survey survey = take_survey(m);
        *(struct watch *)PART(m, watch) = survey.watch;
        set_machine_flag(m, MACHINE_SURVEYED, nanoseconds < survey.watch.quiet);
        if (m->flags & MACHINE_SURVEYED)
            continue;
        uint64_t span = nanoseconds;
        lower_to(&span, survey.next_stop);
        run_clocks(call, span);
        nanoseconds -= span;
        if (nanoseconds == 0)
            meet_near_deadlines(m);
        hpsm_result result = run_what_is_due(call);
        if (result != HPSM_OK || nanoseconds == 0 || m->count == 0)
            return result;
    }
    run_clocks(call, nanoseconds);
    return HPSM_OK;
}

hpsm_result hpsm__advance(hpsm_call *call, uint64_t nanoseconds) {
    if (!passes_quietly(call->machine, nanoseconds))
        return advance_by_stops(call, nanoseconds);
    run_clocks(call, nanoseconds);
    return HPSM_OK;
}
