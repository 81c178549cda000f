/* Callbacks that record all they can see, and make random calls. */
#include "trial.h"

#include <math.h>

static bool spend_fuel(trial *in, int rarity) {
    if (in->fuel == 0 || (in->fuel < 10 && !one_in(&in->dice, rarity)))
        return false;
    in->fuel--;
    return true;
}

/* What every callback does after its first line. `call` is NULL unless it is a hook. */
static void meddle(player *subject, hpsm_call *call, const hpsm_payload *payload, int rarity) {
    trial *in = subject->trial;
    const hpsm_payload before = payload ? *payload : (hpsm_payload){0};
    int fuel = in->fuel;
    in->callbacks++;
    subject->callbacks++;
    if (happens(in, in->habits.query_rarity))
        record_machine(subject);
    while (call && spend_fuel(in, rarity))
        ask(subject, call);
    while (spend_fuel(in, 2 * rarity))
        act(one_in(&in->dice, 2) ? subject : &in->players[roll(&in->dice, in->player_count)],
            payload);
    if (payload && in->fuel != fuel) /* A pointer to the value holds until the callback returns. */
        record(in, "payload is still #%u and #%u", (unsigned)fingerprint(&before),
               (unsigned)fingerprint(payload));
    if (in->fuel != fuel && happens(in, in->habits.query_rarity))
        record_machine(subject);
    subject->callbacks--;
}

static player *record_call(const hpsm_call *call, const char *name) {
    player *subject = hpsm_owner(call);
    hpsm_op how = HPSM_RESTORE;
    hpsm_id closed = hpsm_closed(call, &how);
    begin_line(subject->trial, "%s %d of machine %d: transition %d user %d event %d", name,
               (int)hpsm_state(call), subject->number, (int)hpsm_transition(call),
               hpsm_user(call) ? (int)((char *)hpsm_user(call) - (char *)subject->trial) : 0,
               (int)hpsm_event(call));
    put(" token %d time %g dt %g closed %d by %d",
        sight_number(&subject->tokens, hpsm_token_of(call)), hpsm_time(call), hpsm_dt(call),
        (int)closed, (int)how);
    put_data(subject, hpsm_state(call), hpsm_data(call));
    put_payload(hpsm_payload_of(call));
    if (hpsm_machine_of(call) != subject->machine)
        put(" of another machine");
    end_line();
    return subject;
}

static void run_hook(hpsm_call *call, const char *name) {
    player *subject = record_call(call, name);
    scribble_on_data(subject, hpsm_state(call), hpsm_data(call));
    if (subject->lent) /* The machine has its own copy. */
        subject->lent->bytes[0]++;
    meddle(subject, call, hpsm_payload_of(call), 4);
}

static void on_enter(hpsm_call *call) {
    run_hook(call, "enter");
}

static void on_leave(hpsm_call *call) {
    run_hook(call, "exit");
}

static void on_pause(hpsm_call *call) {
    run_hook(call, "pause");
}

static void on_resume(hpsm_call *call) {
    run_hook(call, "resume");
}

static void on_update(hpsm_call *call) {
    run_hook(call, "on_update");
}

static void on_fixed_update(hpsm_call *call) {
    run_hook(call, "on_fixed_update");
}

static void on_initial(hpsm_call *call) {
    run_hook(call, "initial");
}

static void on_restore(hpsm_call *call) {
    run_hook(call, "on_restore");
}

static void on_action(hpsm_call *call) {
    run_hook(call, "action");
}

static void on_draw(const hpsm_call *call, void *context) {
    meddle(record_call(call, context == hpsm_owner(call) ? "on_draw" : "on_draw, astray,"), NULL,
           hpsm_payload_of(call), 4);
}

static bool on_guard(const hpsm_call *call) {
    player *subject = record_call(call, "guard");
    meddle(subject, NULL, hpsm_payload_of(call), 6);
    return subject->trial->open_guards[hpsm_transition(call)];
}

/* Ends most cycles of eventless transitions before the step limit does. */
static bool on_fickle_guard(const hpsm_call *call) {
    player *subject = record_call(call, "guard");
    meddle(subject, NULL, hpsm_payload_of(call), 6);
    return one_in(&subject->trial->dice, 3);
}

static double on_duration(const hpsm_call *call) {
    static const double odd[] = {0, -1, INFINITY, NAN, 2e9};
    player *subject = record_call(call, "after_fn");
    trial *in = subject->trial;
    meddle(subject, NULL, hpsm_payload_of(call), 3);
    return one_in(&in->dice, 8) ? odd[roll(&in->dice, HPSM_COUNT(odd))] : any_seconds(in);
}

void on_drop(const hpsm_drop *drop, void *user) {
    player *subject = hpsm_machine_owner(drop->machine);
    bool outside = drop->event && drop->event == subject->outside_event &&
                   fingerprint(drop->payload) == subject->outside_print;
    begin_line(user, MARK_DROP "of machine %d: event %d op %d target %d", subject->number,
               (int)drop->event, (int)drop->op, (int)drop->target);
    put_payload(drop->payload);
    if (outside)
        put(MARK_OUTSIDE);
    if (drop->why == HPSM_E_QUEUE_FULL &&
        (drop->payload ? may_wait(subject, drop->payload, true)
                       : is_done_event(subject->variant, drop->event)))
        put(MARK_MAY_FIT);
    put(MARK_RESULT "%d" MARK_MESSAGE "%s", (int)drop->why, drop->message);
    end_line();
    /* The release may not report this one. With the dice left alone, the comparison can go on. */
    if (!outside)
        meddle(subject, NULL, drop->payload, 3);
}

static void put_move(const player *subject, const hpsm_move *move) {
    put(" op %d from %d to %d scope %d event %d transition %d", (int)move->op, (int)move->from,
        (int)move->to, (int)move->scope, (int)move->event, (int)move->transition);
    put_payload(move->payload);
    if (move->machine != subject->machine)
        put(" of another machine");
}

void on_move(const hpsm_move *move, void *user) {
    const listener *hearing = user;
    player *subject = hearing->player;
    begin_line(subject->trial, "observer %d of machine %d:", (int)(hearing - subject->listeners),
               subject->number);
    put_move(subject, move);
    end_line();
    meddle(subject, NULL, move->payload, 1);
}

static void record_trace(player *subject, int tracer, const hpsm_trace *trace) {
    begin_line(subject->trial,
               MARK_TRACE "%d of machine %d: kind %d state %d event %d transition %d seconds %g",
               tracer, subject->number, (int)trace->kind, (int)trace->state, (int)trace->event,
               (int)trace->transition, trace->seconds);
    put_payload(trace->payload);
    if (trace->move)
        put_move(subject, trace->move);
    if (trace->machine != subject->machine)
        put(" of another machine");
    put(MARK_RESULT "%d" MARK_MESSAGE "%s", (int)trace->result, trace->message);
    end_line();
    /* compare.c looks past the traces of a full queue for its return or its drop. */
    if (trace->result != HPSM_E_QUEUE_FULL && one_in(&subject->trial->dice, 6))
        meddle(subject, NULL, trace->payload, 3);
}

void on_trace(const hpsm_trace *trace, void *user) {
    const listener *hearing = user;
    player *subject = hearing->player;
    if (hearing->muted_in != subject->trial->step)
        record_trace(subject, (int)(hearing - subject->listeners), trace);
}

void on_probe_trace(const hpsm_trace *trace, void *user) {
    record_trace(user, -1, trace);
}

static hpsm_hook *perhaps(trial *in, hpsm_hook *hook) {
    return happens(in, in->habits.hook_rarity) ? hook : NULL;
}

/* A transcript gives a `user` as its distance from the trial. */
static void *any_user(trial *in) {
    return one_in(&in->dice, 4) ? NULL : (char *)in + roll(&in->dice, 1000);
}

void attach_to_state(trial *in, hpsm_state_desc *state) {
    state->user = any_user(in);
    if (one_in(&in->dice, 3))
        state->on_initial = perhaps(in, on_initial);
    if (state->kind == HPSM_HISTORY || state->kind == HPSM_DEEP_HISTORY)
        return;
    state->on_enter = perhaps(in, on_enter);
    state->on_exit = perhaps(in, on_leave);
    state->on_pause = perhaps(in, on_pause);
    state->on_resume = perhaps(in, on_resume);
    state->on_update = perhaps(in, on_update);
    state->on_fixed_update = perhaps(in, on_fixed_update);
    state->on_restore = perhaps(in, on_restore);
    state->on_draw = happens(in, in->habits.hook_rarity) ? on_draw : NULL;
}

void attach_to_transition(trial *in, hpsm_transition_desc *transition) {
    bool unprompted = transition->on == HPSM_NO_EVENT && transition->after == 0;
    transition->user = any_user(in);
    if (!(in->habits.features & SCREENS) || one_in(&in->dice, 4))
        transition->action = perhaps(in, on_action);
    if (unprompted ? !one_in(&in->dice, 8) : (in->habits.features & GUARDS) && one_in(&in->dice, 3))
        transition->guard = one_in(&in->dice, 2) ? on_guard : on_fickle_guard;
    if (transition->guard && one_in(&in->dice, 2))
        transition->guard_name = "ready";
    if (transition->after > 0 && one_in(&in->dice, 4)) {
        transition->after = 0;
        transition->after_fn = on_duration;
    }
}
