/* Saying why a request came to nothing: to hpsm_machine_error(), to tracers and to `on_drop`. */
#include "../chart/text.h"
#include "run.h"

static void say_move(struct text *text, const hpsm_chart *chart, unsigned op, hpsm_id target) {
    static const char moves[][10] = {"",         "change to", "push of", "pop",
                                     "reset to", "pop to",    "start",   "stop"};
    hpsm__say(text, "%s", moves[op]);
    if (hpsm__node(chart, target))
        hpsm__say(text, " " NAMED, hpsm_state_name(chart, target));
    else if (target)
        hpsm__say(text, " state %d", (int)target);
}

static void say_subject(struct text *text, const hpsm_chart *chart, const struct refusal *refusal) {
    const struct row *row = refusal->row;
    if (row) {
        hpsm__say_row(text, chart, row);
        if (row->op && refusal->code < 0) {
            hpsm__say(text, ", a ");
            say_move(text, chart, row->op, row->desc.to);
        }
    } else if (refusal->op) {
        say_move(text, chart, refusal->op, refusal->id);
    } else {
        hpsm__say(text, "event ");
        hpsm__say_event(text, chart, refusal->id);
    }
    hpsm__say(text, ": ");
}

static void say_cycle(struct text *text, const hpsm_chart *chart, const node_index *trail) {
    hpsm__say(text, "no rest after %d steps", (int)chart->desc.limits.steps);
    for (int i = 0; i < TRAIL_STATES && trail[i]; i++)
        hpsm__say(text, "%s" NAMED, i ? ", " : ", in a cycle through ",
                  chart->nodes[trail[i]].desc->name);
    hpsm__say(text, ": add a guard or an after, or mark a transition polled");
}

static void say_payload(struct text *text, const struct refusal *refusal) {
    const hpsm_type *given = &refusal->given;
    if (!refusal->culprit) {
        hpsm__say(text,
                  "its payload of " NAMED
                  " is invalid, over-aligned or over %d bytes: pass a pointer",
                  given->name ? given->name : "no type", HPSM_QUEUE_BYTES);
        return;
    }
    const hpsm_state_desc *state = refusal->culprit->desc;
    hpsm__say(text, NAMED " requires a payload of " NAMED " (%d bytes), but got ", state->name,
              state->payload.name, (int)state->payload.size);
    if (given->name)
        hpsm__say(text, NAMED " (%d bytes)", given->name, (int)given->size);
    else
        hpsm__say(text, "none");
}

static void say_cause(struct text *text, const hpsm_chart *chart, const struct refusal *refusal) {
    const struct node *culprit = refusal->culprit;
    const struct row *row = refusal->row;
    hpsm_result code = refusal->code;
    if (code == HPSM_E_PAYLOAD)
        say_payload(text, refusal);
    else if (code == HPSM_GUARDED && row && row->desc.guard_name)
        hpsm__say(text, "guard " NAMED " said no", row->desc.guard_name);
    else if (code == HPSM_UNHANDLED && refusal->op)
        hpsm__say(text, "nothing resumed to read its result");
    else if (code == HPSM_E_ON_STACK && row && row->source == chart->any)
        hpsm__say(text, NAMED " is already active or suspended", culprit->desc->name);
    else if (code == HPSM_E_ON_STACK)
        hpsm__say(text, NAMED " is already on the stack: use pop or reset, or mark it repeats",
                  culprit->desc->name);
    else if (code == HPSM_E_BARE_OVERLAY)
        hpsm__say(text, "it is an overlay, and its parent " NAMED " is not active",
                  culprit->parent->desc->name);
    else if (code == HPSM_E_STACK_FULL)
        hpsm__say(text, "the stack is full: %s",
                  culprit->parent->stacks ? "raise limits.repeats" : "clear limits.lean");
    else if (code == HPSM_E_QUEUE_FULL)
        hpsm__say(text, "its queue is full: ask for less at once, or raise limits.deferred, "
                        ".delayed or .payload_bytes");
    else
        hpsm__say(text, "%s", hpsm_result_text(code));
}

static void describe_refusal(const hpsm_chart *chart, const struct refusal *refusal,
                             hpsm_error *error) {
    struct text text = hpsm__begin_error(error, refusal->code);
    error->transition = row_number(chart, refusal->row);
    if (refusal->culprit)
        error->state_index = (int32_t)(refusal->culprit->desc - chart->states);
    if (refusal->code == HPSM_E_STEP_LIMIT && !refusal->op && !refusal->id) {
        say_cycle(&text, chart, refusal->trail);
    } else {
        say_subject(&text, chart, refusal);
        say_cause(&text, chart, refusal);
    }
}

hpsm_result hpsm_machine_error(const hpsm_machine *machine, hpsm_error *error) {
    if (!machine)
        return hpsm__fail(error, HPSM_E_ARGUMENT, "there is no machine");
    const struct refusal *refusal = PART(machine, refusal);
    hpsm__succeed(error);
    if (!chart_of(machine)->layout.refusal || refusal->code == HPSM_OK)
        return HPSM_OK;
    if (error)
        describe_refusal(chart_of(machine), refusal, error);
    return refusal->code;
}

static OUT_OF_LINE void announce(hpsm_call *call, const struct refusal *refusal,
                                 const hpsm_payload *payload, bool dropped) {
    const hpsm_chart *chart = chart_of(call->machine);
    hpsm_id event = refusal->op ? 0 : refusal->id;
    hpsm_id target = refusal->op ? refusal->id : 0;
    hpsm_error error;
    describe_refusal(chart, refusal, &error);
    if (call->flags & CALL_TRACED)
        hpsm__trace(call, &(hpsm_trace){.kind = HPSM_TRACE_REFUSAL,
                                        .state = target,
                                        .event = event,
                                        .transition = error.transition,
                                        .result = error.code,
                                        .payload = payload,
                                        .message = error.message});
    if (dropped) {
        const hpsm_drop drop = {call->machine, error.code, event,        (hpsm_op)refusal->op,
                                target,        payload,    error.message};
        call->flags |= CALL_READ_ONLY;
        chart->desc.on_drop(&drop, chart->desc.user);
        call->flags &= ~(uint32_t)CALL_READ_ONLY;
    }
}

/* Drops that are no errors happen all the time, and would hide the refusal that a caller wants. */
static hpsm_result report_refusal(hpsm_call *call, struct refusal *refusal,
                                  const hpsm_payload *payload, bool dropped) {
    const hpsm_chart *chart = chart_of(call->machine);
    if (payload)
        refusal->given = payload->type;
    if (chart->layout.refusal && (!dropped || refusal->code < 0))
        *(struct refusal *)PART(call->machine, refusal) = *refusal;
    dropped = dropped && chart->desc.on_drop;
    if (dropped || (call->flags & CALL_TRACED))
        announce(call, refusal, payload, dropped);
    return refusal->code;
}

static struct refusal refusal_of(const struct request *request, hpsm_result why) {
    return (struct refusal){.code = why, .id = request->id, .op = request->op};
}

hpsm_result hpsm__refuse(hpsm_call *call, const struct request *request, hpsm_result why,
                         bool dropped) {
    struct refusal refusal = refusal_of(request, why);
    refusal.row = call->verdict.row;
    if (refusal.row || request->op)
        refusal.culprit = call->verdict.culprit;
    return report_refusal(call, &refusal, call_payload(call), dropped);
}

hpsm_result hpsm__turn_away(hpsm_call *call, const struct request *request,
                            const hpsm_payload *payload, hpsm_result why) {
    struct refusal refusal = refusal_of(request, why);
    return report_refusal(call, &refusal, payload, false);
}

void hpsm__drop(hpsm_call *call, const struct request *request, const hpsm_payload *payload,
                hpsm_result why) {
    struct refusal refusal = refusal_of(request, why);
    report_refusal(call, &refusal, payload, true);
}

void hpsm__report_cycle(hpsm_call *call, const node_index trail[TRAIL_STATES]) {
    struct refusal refusal = {.code = HPSM_E_STEP_LIMIT};
    for (int i = 0; i < TRAIL_STATES; i++)
        refusal.trail[i] = trail[i];
    report_refusal(call, &refusal, NULL, false);
}

void hpsm__trace_verdict(hpsm_call *call, const struct row *row, hpsm_result verdict,
                         uint64_t left) {
    const hpsm_chart *chart = chart_of(call->machine);
    const hpsm_payload *payload = call_payload(call);
    struct refusal refusal = {.code = verdict, .row = row, .culprit = call->culprit};
    hpsm_error error;
    struct text text = hpsm__begin_error(&error, verdict);
    if (payload)
        refusal.given = payload->type;
    say_cause(&text, chart, &refusal);
    hpsm__trace(call, &(hpsm_trace){.kind = HPSM_TRACE_TRANSITION,
                                    .state = row->source->desc->id,
                                    .event = call->event,
                                    .transition = row_number(chart, row),
                                    .result = verdict,
                                    .seconds = seconds_left(left),
                                    .payload = payload,
                                    .message = verdict == HPSM_OK ? NULL : error.message});
}
