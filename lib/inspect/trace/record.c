#include "record.h"

#include <math.h>
#include <string.h>

static const char *const record_kinds[] = {
    [HPSM_TRACE_UPDATE] = "update",  [HPSM_TRACE_TIME] = "time",     [HPSM_TRACE_EVENT] = "event",
    [HPSM_TRACE_TRANSITION] = "try", [HPSM_TRACE_EXIT] = "exit",     [HPSM_TRACE_PAUSE] = "pause",
    [HPSM_TRACE_ENTER] = "enter",    [HPSM_TRACE_RESUME] = "resume", [HPSM_TRACE_ACTION] = "fire",
    [HPSM_TRACE_TICK] = "tick",      [HPSM_TRACE_MOVE] = "move",     [HPSM_TRACE_KEEP] = "keep",
    [HPSM_TRACE_REFUSAL] = "refusal"};

void hpsm__text_field(hpsm__writer *writer, const char *field, const char *text) {
    if (text)
        HPSM__FILL(writer, ",\"$\":\"$\"", field, text);
}

void hpsm__number_field(hpsm__writer *writer, const char *field, int64_t number) {
    if (number != 0)
        HPSM__FILL(writer, ",\"$\":$$", field, number < 0 ? "-" : "",
                   HPSM__COUNT(number < 0 ? -number : number));
}

void hpsm__flag_field(hpsm__writer *writer, const char *field, bool flag) {
    if (flag)
        HPSM__FILL(writer, ",\"$\":true", field);
}

hpsm__writer hpsm__begin_record(const hpsm__stamp *stamp, const char *kind) {
    enum { TIME_WIDTH = 8 };
    const char *name = stamp->name ? stamp->name : hpsm_machine_name(stamp->machine);
    hpsm__writer writer = {.output = stamp->output,
                           .syntax = stamp->json ? HPSM__JSON_STRING : HPSM__PLAIN};
    if (stamp->json) {
        HPSM__FILL(&writer, "{\"time\":$,\"machine\":\"$\",\"kind\":\"$\"",
                   HPSM__SECONDS(stamp->time), name, kind);
        hpsm__number_field(&writer, "id", (int64_t)stamp->id);
        hpsm__number_field(&writer, "step", (int64_t)stamp->step);
        return writer;
    }
    hpsm__numeral clock = hpsm__decimal(stamp->time, 3, 3);
    for (size_t width = strlen(clock.text); width < TIME_WIDTH; width++)
        hpsm__print(&writer, " ");
    HPSM__FILL(&writer, "$ $: ", clock.text, name);
    return writer;
}

void hpsm__end_record(hpsm__writer *writer) {
    hpsm__print(writer, writer->syntax == HPSM__JSON_STRING ? "}\n" : "\n");
    hpsm__flush(writer);
}

static void record_cause(hpsm__writer *writer, const hpsm_chart *chart, const hpsm_trace *trace,
                         const char *before_event) {
    if (trace->event > 0) {
        hpsm__print(writer, before_event);
        hpsm__print_event(writer, chart, trace->event);
    }
    if (trace->payload && trace->payload->type.name)
        HPSM__FILL(writer, " with $", trace->payload->type.name);
}

static void record_move(hpsm__writer *writer, const hpsm_chart *chart, const hpsm_trace *trace) {
    const hpsm_move *move = trace->move;
    HPSM__FILL(writer, "$ -> $ ($", hpsm_state_name(chart, move->from),
               hpsm_state_name(chart, move->to), hpsm__op_word(move->op));
    record_cause(writer, chart, trace, " on ");
    hpsm__print(writer, ")");
}

static void record_text(hpsm__writer *writer, const hpsm_chart *chart, const hpsm_trace *trace) {
    const char *kind = record_kinds[trace->kind];
    switch (trace->kind) {
    case HPSM_TRACE_UPDATE:
    case HPSM_TRACE_TIME:
        HPSM__FILL(writer, "$ +$ s", kind, HPSM__SECONDS(trace->seconds));
        break;
    case HPSM_TRACE_EVENT:
        record_cause(writer, chart, trace, "event ");
        break;
    case HPSM_TRACE_TRANSITION:
        hpsm__print(writer, "  try ");
        hpsm__print_verdict(writer, trace);
        break;
    case HPSM_TRACE_ACTION:
        HPSM__FILL(writer, "  fire transition $", HPSM__COUNT(trace->transition));
        break;
    case HPSM_TRACE_MOVE:
        record_move(writer, chart, trace);
        break;
    case HPSM_TRACE_KEEP:
        record_cause(writer, chart, trace, "  keep ");
        HPSM__FILL(writer, " for $", hpsm_state_name(chart, trace->state));
        break;
    case HPSM_TRACE_REFUSAL:
        HPSM__FILL(writer, "refused: $", trace->message);
        break;
    default:
        HPSM__FILL(writer, "  $ $", kind, hpsm_state_name(chart, trace->state));
    }
}

static void record_state_field(hpsm__writer *writer, const hpsm_chart *chart, const char *field,
                               hpsm_id state) {
    hpsm__text_field(writer, field, state ? hpsm_state_name(chart, state) : NULL);
}

static void record_json_verdict(hpsm__writer *writer, const hpsm_chart *chart,
                                const hpsm_trace *trace) {
    const hpsm_transition_desc *transition =
        hpsm_chart_transition(chart, (size_t)trace->transition);
    hpsm__text_field(writer, "guard", transition ? transition->guard_name : NULL);
    HPSM__FILL(writer, ",\"result\":$$", trace->result < 0 ? "-" : "",
               HPSM__COUNT(trace->result < 0 ? -trace->result : trace->result));
    hpsm__text_field(writer, "message", trace->message);
}

static void record_json(hpsm__writer *writer, const hpsm_chart *chart, const hpsm_trace *trace) {
    bool timely = trace->kind == HPSM_TRACE_UPDATE || trace->kind == HPSM_TRACE_TIME ||
                  trace->result == HPSM_TOO_SOON;
    if (trace->move) {
        hpsm__text_field(writer, "op", hpsm__op_word(trace->move->op));
        record_state_field(writer, chart, "from", trace->move->from);
        record_state_field(writer, chart, "to", trace->move->to);
    } else {
        record_state_field(writer, chart, "state", trace->state);
    }
    if (trace->event > 0) {
        hpsm__print(writer, ",\"event\":\"");
        hpsm__print_event(writer, chart, trace->event);
        hpsm__print(writer, "\"");
    }
    hpsm__text_field(writer, "payload", trace->payload ? trace->payload->type.name : NULL);
    if (trace->transition >= 0)
        HPSM__FILL(writer, ",\"transition\":$", HPSM__COUNT(trace->transition));
    if (trace->kind == HPSM_TRACE_TRANSITION || trace->kind == HPSM_TRACE_REFUSAL)
        record_json_verdict(writer, chart, trace);
    if (timely && isfinite(trace->seconds))
        HPSM__FILL(writer, ",\"seconds\":$", HPSM__SECONDS(trace->seconds));
}

void hpsm__write_record(const hpsm__stamp *stamp, const hpsm_trace *trace) {
    const hpsm_chart *chart = hpsm_machine_chart(trace->machine);
    hpsm__writer writer = hpsm__begin_record(stamp, record_kinds[trace->kind]);
    if (stamp->json)
        record_json(&writer, chart, trace);
    else
        record_text(&writer, chart, trace);
    /* No move follows such a firing, so a log's reader must be told that the step is over. */
    if (stamp->id && trace->kind == HPSM_TRACE_ACTION)
        hpsm__flag_field(&writer, "stays",
                         !hpsm_chart_transition(chart, (size_t)trace->transition)->op);
    hpsm__end_record(&writer);
}

void hpsm__write_flicker(const hpsm__stamp *stamp, const hpsm__flicker *flicker) {
    const hpsm_chart *chart = hpsm_machine_chart(stamp->machine);
    hpsm__writer writer = hpsm__begin_record(stamp, "flicker");
    HPSM__FILL(&writer,
               stamp->json ? ",\"from\":\"$\",\"to\":\"$\",\"moves\":$,\"seconds\":$"
                           : "warning: flicker between $ and $, $ moves in $ s: leave a gap "
                             "between their guards, or give one an after",
               hpsm_state_name(chart, flicker->from), hpsm_state_name(chart, flicker->to),
               HPSM__COUNT(flicker->moves), HPSM__SECONDS(flicker->latest - flicker->began));
    hpsm__end_record(&writer);
}
