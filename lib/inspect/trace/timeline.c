#include "timeline.h"

#include "../../base/seconds.h"
#include "describe.h"

#include <string.h>

/* While nothing happens, the time is written this often, so that a live viewer's clocks run. */
enum { TIMELINE_PULSE_NANOSECONDS = 250000000 };

/* The stamp of the next record, which belongs to the current step or to none. */
static const hpsm__stamp *timeline_stamp(hpsm__timeline *timeline, bool in_step) {
    timeline->stamp.time = (double)timeline->now / 1e9;
    timeline->stamp.step = in_step ? timeline->step : 0;
    timeline->last_written = timeline->now;
    return &timeline->stamp;
}

/* The engine does not report every change: a posted event, say, or a restarted clock. So the state
 * is compared with the last one wherever it matters. */
static void timeline_write_state(hpsm__timeline *timeline) {
    uint64_t digest =
        hpsm__state_digest(timeline->stamp.machine, timeline->now) + timeline->chart_number;
    if (digest != timeline->state_digest)
        hpsm__write_state(timeline_stamp(timeline, false), timeline->chart_number);
    timeline->state_digest = digest;
    timeline->owes_state = false;
}

static void timeline_write_clock(hpsm__timeline *timeline) {
    hpsm__writer writer = hpsm__begin_record(timeline_stamp(timeline, false), "clock");
    hpsm__end_record(&writer);
}

static void timeline_write(hpsm__timeline *timeline, const hpsm_trace *trace) {
    hpsm__write_record(timeline_stamp(timeline, true), trace);
}

static const hpsm_transition_desc *timeline_transition(const hpsm_trace *trace) {
    return hpsm_chart_transition(hpsm_machine_chart(trace->machine), (size_t)trace->transition);
}

static void timeline_pass_time(hpsm__timeline *timeline, double seconds) {
    timeline->now += to_nanoseconds(seconds);
    timeline_write_state(timeline);
    if (timeline->now - timeline->last_written >= TIMELINE_PULSE_NANOSECONDS)
        timeline_write_clock(timeline);
}

/* The engine only tries again when a timeout that is due cannot fire, but to someone who waits for
 * it that is a refusal. */
static void timeline_note_overdue(hpsm__timeline *timeline, const hpsm_trace *trace) {
    if (trace->result == HPSM_TOO_SOON || !hpsm__transition_is_timed(timeline_transition(trace)) ||
        timeline->overdue_count == HPSM_COUNT(timeline->overdue))
        return;
    for (uint32_t i = 0; i < timeline->overdue_count; i++)
        if (timeline->overdue[i].transition == trace->transition)
            return;
    timeline->overdue[timeline->overdue_count++] =
        (struct hpsm__overdue){trace->transition, trace->state};
    hpsm_trace refusal = *trace;
    refusal.kind = HPSM_TRACE_REFUSAL;
    refusal.state = timeline_transition(trace)->to;
    timeline_write_state(timeline);
    hpsm__write_record(timeline_stamp(timeline, false), &refusal);
}

/* A timeout waits no more once it fires or its source exits. */
static void timeline_forget_overdue(hpsm__timeline *timeline, const hpsm_trace *trace) {
    for (uint32_t i = timeline->overdue_count; i-- > 0;) {
        struct hpsm__overdue *overdue = &timeline->overdue[i];
        if (overdue->transition == trace->transition ||
            (trace->kind == HPSM_TRACE_EXIT && overdue->source == trace->state))
            *overdue = timeline->overdue[--timeline->overdue_count];
    }
}

/* A transition that is tried a second time shows that a new round of tries has begun. */
static void timeline_forget_old_round(hpsm__timeline *timeline, int32_t transition) {
    for (uint32_t i = 0; i < timeline->held_count; i++)
        if (timeline->held[i].transition == transition)
            timeline->held_count = 0;
}

static void timeline_hold_try(hpsm__timeline *timeline, const hpsm_trace *trace) {
    if (timeline->held_count == HPSM_COUNT(timeline->held))
        memmove(timeline->held, timeline->held + 1,
                --timeline->held_count * sizeof *timeline->held);
    timeline->held[timeline->held_count++] =
        (struct hpsm__held_try){trace->transition, trace->result, trace->seconds};
}

static void timeline_write_held_tries(hpsm__timeline *timeline) {
    for (uint32_t i = 0; i < timeline->held_count; i++) {
        const struct hpsm__held_try *held = &timeline->held[i];
        hpsm_trace trace = {.machine = timeline->stamp.machine,
                            .kind = HPSM_TRACE_TRANSITION,
                            .transition = held->transition,
                            .result = held->result,
                            .seconds = held->seconds,
                            .message = hpsm_result_text(held->result)};
        trace.state = timeline_transition(&trace)->from;
        timeline_write(timeline, &trace);
    }
}

static void timeline_hear_try(hpsm__timeline *timeline, const hpsm_trace *trace) {
    if (trace->event <= 0 && timeline->phase != HPSM__LEAVING) {
        timeline->phase = HPSM__BETWEEN_STEPS;
        if (timeline->owes_state)
            timeline_write_state(timeline);
        timeline_forget_old_round(timeline, trace->transition);
        if (trace->result != HPSM_OK) {
            timeline_note_overdue(timeline, trace);
            timeline_hold_try(timeline, trace);
            return;
        }
        timeline_write_state(timeline);
        timeline->step++;
        timeline_write_held_tries(timeline);
    }
    if (trace->result == HPSM_OK)
        timeline->phase = HPSM__LEAVING;
    timeline_write(timeline, trace);
}

static void timeline_hear_event(hpsm__timeline *timeline, const hpsm_trace *trace) {
    timeline_write_state(timeline);
    timeline->step++;
    timeline->phase = HPSM__OFFERING;
    timeline_write(timeline, trace);
}

/* A move that a call asks for has no event or try to begin its step. */
static void timeline_reach(hpsm__timeline *timeline, hpsm__phase phase) {
    if (timeline->phase < HPSM__LEAVING || timeline->phase > phase)
        timeline->step++;
    timeline->phase = phase;
}

static void timeline_hear_move(hpsm__timeline *timeline, const hpsm_trace *trace) {
    bool follows_another = timeline->phase == HPSM__TELLING;
    if (follows_another && trace->transition < 0)
        timeline->phase = HPSM__BETWEEN_STEPS;
    if (timeline->phase != HPSM__TELLING) /* The moves of one step have one state. */
        timeline_write_state(timeline);
    timeline_reach(timeline, HPSM__TELLING);
    timeline_write(timeline, trace);
    if (trace->move->op == HPSM_RELOAD)
        timeline->overdue_count = 0;
    const hpsm__flicker *flicker =
        hpsm__watch_move(&timeline->flickers, trace->move, timeline->stamp.time, 0, 0);
    /* Where no time passes, as in a menu or a simulator, going back and forth is no fault. */
    if (flicker && flicker->latest > flicker->began)
        hpsm__write_flicker(timeline_stamp(timeline, false), flicker);
}

static void timeline_hear_refusal(hpsm__timeline *timeline, const hpsm_trace *trace) {
    /* What a guard or a hook asks for can be refused too, in the middle of a step. */
    bool is_verdict = trace->transition >= 0 || trace->result == HPSM_UNHANDLED;
    bool ends_step = timeline->phase == HPSM__OFFERING && is_verdict;
    if (ends_step)
        timeline->phase = HPSM__BETWEEN_STEPS;
    timeline_write_state(timeline);
    hpsm__write_record(timeline_stamp(timeline, ends_step), trace);
}

void hpsm__timeline_hear(hpsm__timeline *timeline, const hpsm_trace *trace) {
    switch (trace->kind) {
    case HPSM_TRACE_TRANSITION:
        timeline_hear_try(timeline, trace);
        return;
    case HPSM_TRACE_REFUSAL:
        timeline_hear_refusal(timeline, trace);
        return;
    case HPSM_TRACE_UPDATE:
    case HPSM_TRACE_TICK:
        timeline->phase = HPSM__BETWEEN_STEPS;
        if (timeline->owes_state)
            timeline_write_state(timeline);
        break;
    case HPSM_TRACE_TIME:
        timeline->phase = HPSM__BETWEEN_STEPS;
        timeline_pass_time(timeline, trace->seconds);
        break;
    case HPSM_TRACE_EVENT:
        timeline_hear_event(timeline, trace);
        break;
    case HPSM_TRACE_EXIT:
    case HPSM_TRACE_PAUSE:
        timeline_forget_overdue(timeline, trace);
        timeline_reach(timeline, HPSM__LEAVING);
        timeline_write(timeline, trace);
        break;
    case HPSM_TRACE_ACTION:
        timeline->owes_state = true;
        timeline_forget_overdue(timeline, trace);
        timeline_reach(timeline, HPSM__ARRIVING);
        timeline_write(timeline, trace);
        break;
    case HPSM_TRACE_ENTER:
    case HPSM_TRACE_RESUME:
        timeline_reach(timeline, HPSM__ARRIVING);
        timeline_write(timeline, trace);
        break;
    case HPSM_TRACE_MOVE:
        timeline_hear_move(timeline, trace);
        break;
    case HPSM_TRACE_KEEP:
        timeline->owes_state = true;
        timeline->phase = HPSM__BETWEEN_STEPS;
        timeline_write(timeline, trace);
        break;
    }
    timeline->held_count = 0;
}

void hpsm__timeline_begin(hpsm__timeline *timeline) {
    hpsm__writer writer = hpsm__begin_record(timeline_stamp(timeline, false), "attach");
    hpsm__number_field(&writer, "chart", (int64_t)timeline->chart_number);
    hpsm__end_record(&writer);
    timeline_write_state(timeline);
}

void hpsm__timeline_flush(hpsm__timeline *timeline) {
    timeline_write_state(timeline);
    if (timeline->last_written != timeline->now)
        timeline_write_clock(timeline);
}
