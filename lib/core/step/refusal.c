#include "refusal.h"

#include "../../base/move_names.h"
#include "../machine/timers.h"
#include "mistake.h"
#include "observer.h"

static void say_move(struct text *text, const hpsm_chart *chart, hpsm_op op, hpsm_id target) {
    hpsm__say(text, "%s", hpsm__move_name(op));
    if (op == HPSM_CHANGE || op == HPSM_RESET || op == HPSM_SWITCH)
        hpsm__say(text, " to");
    if (op == HPSM_START && target)
        hpsm__say(text, " in");
    if (op == HPSM_PUSH)
        hpsm__say(text, " of");
    if (hpsm__state(chart, target))
        hpsm__say(text, " " NAMED, hpsm_state_name(chart, target));
    else if (target)
        hpsm__say(text, " state %d", (int)target);
}

static void say_subject(struct text *text, const hpsm_chart *chart, const struct refusal *refusal) {
    const struct transition *transition = refusal->transition;
    if (transition) {
        hpsm__say_transition(text, chart, transition);
        if (transition->desc.op && refusal->code < 0) {
            hpsm__say(text, ", a ");
            say_move(text, chart, transition->desc.op, transition->desc.to);
        }
    } else if (refusal->op) {
        say_move(text, chart, (hpsm_op)refusal->op, refusal->id);
        if (refusal->op == HPSM_POP_TO && refusal->code == HPSM_E_STALE)
            hpsm__say(text, " a token");
    } else {
        hpsm__say(text, "event ");
        hpsm__say_event(text, chart, refusal->id);
    }
    hpsm__say(text, ": ");
}

static void say_cycle(struct text *text, const hpsm_chart *chart, const state_index *trail) {
    hpsm__say(text, "no rest after %d steps", (int)chart->step_limit);
    for (int i = 0; i < TRAIL_STATES && trail[i]; i++)
        hpsm__say(text, "%s" NAMED, i ? ", " : ", in a cycle through ",
                  chart->states[trail[i]].desc->name);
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
    const struct state *culprit = refusal->culprit;
    const struct transition *transition = refusal->transition;
    hpsm_result code = refusal->code;
    bool switches = (transition ? transition->plan.op : refusal->op) == HPSM_SWITCH;
    hpsm_id target = transition ? transition->desc.to : refusal->id;
    HPSM_ASSERT(culprit || (code != HPSM_E_ON_STACK && code != HPSM_E_BARE_OVERLAY &&
                            code != HPSM_E_STACK_FULL));
    if (code == HPSM_E_PAYLOAD)
        say_payload(text, refusal);
    else if (code == HPSM_GUARDED && transition && transition->desc.guard_name)
        hpsm__say(text, "guard " NAMED " said no", transition->desc.guard_name);
    else if (code == HPSM_UNHANDLED && refusal->op)
        hpsm__say(text, "nothing resumed to read its result");
    else if (code == HPSM_E_ON_STACK && transition && transition->source == chart->any)
        hpsm__say(text, NAMED " is already active or suspended", culprit->desc->name);
    else if (code == HPSM_E_ON_STACK && switches && culprit->id == target)
        hpsm__say(text, "it is on top already");
    else if (code == HPSM_E_ON_STACK && switches)
        hpsm__say(text, NAMED " is suspended, with another state on top: switch to " NAMED,
                  culprit->desc->name, culprit->desc->name);
    else if (code == HPSM_E_BARE_OVERLAY && switches)
        hpsm__say(text, "the overlay " NAMED " would have nothing beneath it", culprit->desc->name);
    else if (code == HPSM_E_ON_STACK)
        hpsm__say(text, NAMED " is already on the stack: use pop to, switch, reset or repeats",
                  culprit->desc->name);
    else if (code == HPSM_E_BARE_OVERLAY)
        hpsm__say(text, "it is an overlay, and its parent " NAMED " is not active",
                  culprit->parent->desc->name);
    else if (code == HPSM_E_STACK_FULL)
        hpsm__say(text, "the stack is full: %s",
                  culprit->parent->has_stack ? "raise limits.repeats" : "clear limits.lean");
    else if (code == HPSM_E_QUEUE_FULL)
        hpsm__say(text, "its queue is full: ask for less at once, or raise %s", refusal->limit);
    else
        hpsm__say(text, "%s", hpsm_result_text(code));
}

struct text hpsm__begin_refusal(const hpsm_chart *chart, const struct refusal *refusal,
                                hpsm_error *error) {
    struct text text = hpsm__begin_error(error, refusal->code);
    error->transition = transition_number(refusal->transition);
    if (refusal->culprit)
        error->state_index = (int32_t)(refusal->culprit->desc - chart->descs);
    return text;
}

void hpsm__say_refusal(struct text *text, const hpsm_chart *chart, const struct refusal *refusal) {
    if (refusal->code == HPSM_E_STEP_LIMIT && !refusal->op && !refusal->id) {
        say_cycle(text, chart, refusal->trail);
    } else {
        say_subject(text, chart, refusal);
        say_cause(text, chart, refusal);
    }
}

static void describe_refusal(const hpsm_chart *chart, const struct refusal *refusal,
                             hpsm_error *error) {
    struct text text = hpsm__begin_refusal(chart, refusal, error);
    hpsm__say_refusal(&text, chart, refusal);
}

hpsm_result hpsm_machine_error(const hpsm_machine *machine, hpsm_error *error) {
    if (!machine)
        return hpsm__fail(error, HPSM_E_ARGUMENT, "there is no machine");
    hpsm__succeed(error);
    if (!machine->chart->layout.errors)
        return HPSM_OK;
    const struct refusal *refusal = &errors_of(machine)->refusal;
    if (refusal->code == HPSM_OK)
        return HPSM_OK;
    if (error)
        describe_refusal(machine->chart, refusal, error);
    return refusal->code;
}

static OUT_OF_LINE void announce(hpsm_call *call, const struct refusal *refusal,
                                 const hpsm_payload *payload, bool to_tracers, bool to_on_drop) {
    const hpsm_chart *chart = call->machine->chart;
    hpsm_error error;
    describe_refusal(chart, refusal, &error);
    const hpsm_drop drop = {.machine = call->machine,
                            .why = error.code,
                            .event = refusal->op ? 0 : refusal->id,
                            .op = (hpsm_op)refusal->op,
                            .target = refusal->op ? refusal->id : 0,
                            .payload = payload,
                            .message = error.message};
    if (to_tracers)
        hpsm__trace(call, &(hpsm_trace){.kind = HPSM_TRACE_REFUSAL,
                                        .state = drop.target,
                                        .event = drop.event,
                                        .transition = error.transition,
                                        .result = error.code,
                                        .payload = payload,
                                        .message = error.message});
    if (to_on_drop && chart->desc.on_drop) {
        call->flags |= CALL_READ_ONLY;
        chart->desc.on_drop(&drop, chart->desc.user);
        clear_call_flags(call, CALL_READ_ONLY);
    }
}

void hpsm__tell_on_drop(hpsm_call *call, const struct refusal *refusal,
                        const hpsm_payload *payload) {
    announce(call, refusal, payload, false, true);
}

static void note_given(struct refusal *refusal, const hpsm_payload *payload) {
    if (refusal->code == HPSM_E_PAYLOAD)
        refusal->given = payload ? payload->type : (hpsm_type){0};
}

static APART void report_drop(hpsm_call *call, const struct refusal *refusal,
                              const hpsm_payload *payload) {
    hpsm__judge_drop(call, refusal);
    if ((call->flags & CALL_TRACED) || call->machine->chart->desc.on_drop)
        announce(call, refusal, payload, call->flags & CALL_TRACED, true);
}

static HOT void report(hpsm_call *call, struct refusal *refusal, const hpsm_payload *payload,
                       bool dropped) {
    hpsm_machine *m = call->machine;
    note_given(refusal, payload);
    /* Drops that are no errors happen all the time, and would hide the refusal that is wanted. */
    if (m->chart->layout.errors && (!dropped || refusal->code < 0))
        errors_of(m)->refusal = *refusal;
    if (dropped)
        report_drop(call, refusal, payload);
    else if (call->flags & CALL_TRACED)
        announce(call, refusal, payload, true, false);
}

void hpsm__report_cycle(hpsm_call *call) {
    struct refusal cycle = {.code = HPSM_E_STEP_LIMIT};
    memcpy(cycle.trail, call->trail, sizeof cycle.trail);
    report(call, &cycle, NULL, false);
}

hpsm_result hpsm__report_outcome(hpsm_call *call, hpsm_result why, bool dropped) {
    struct refusal *refusal = &call->refusal;
    refusal->code = why;
    refusal->id = call->request.id;
    refusal->op = call->request.op;
    if (refusal->op) {
        refusal->id = call->machine->chart->states[call->request.target].id;
        refusal->transition = NULL;
        refusal->culprit = call->culprit;
    }
    report(call, refusal, call_payload(call), dropped);
    return why;
}

static void report_request(hpsm_call *call, const struct request *request,
                           const hpsm_payload *payload, hpsm_result why, bool dropped) {
    struct refusal refusal = {.code = why, .id = request->id, .op = request->op};
    if (request->target)
        refusal.id = call->machine->chart->states[request->target].id;
    if (why == HPSM_E_QUEUE_FULL)
        refusal.limit = call->refusal.limit;
    report(call, &refusal, payload, dropped);
}

hpsm_result hpsm__refuse(hpsm_call *call, const struct request *request,
                         const hpsm_payload *payload, hpsm_result why) {
    report_request(call, request, payload, why, false);
    return why;
}

void hpsm__drop(hpsm_call *call, const struct request *request, const hpsm_payload *payload,
                hpsm_result why) {
    report_request(call, request, payload, why, true);
}

void hpsm__trace_verdict(hpsm_call *call, const struct transition *transition, hpsm_result verdict,
                         const struct slot *source) {
    double left =
        verdict == HPSM_TOO_SOON ? hpsm__time_until(call->machine, source, transition) : 0;
    const hpsm_chart *chart = call->machine->chart;
    struct refusal refusal = {.code = verdict, .transition = transition, .culprit = call->culprit};
    hpsm_error error;
    struct text text = hpsm__begin_error(&error, verdict);
    note_given(&refusal, call_payload(call));
    say_cause(&text, chart, &refusal);
    hpsm__trace_step(call, &(hpsm_trace){.kind = HPSM_TRACE_TRANSITION,
                                         .state = transition->source->desc->id,
                                         .transition = transition_number(transition),
                                         .result = verdict,
                                         .seconds = left,
                                         .message = verdict == HPSM_OK ? NULL : error.message});
}
