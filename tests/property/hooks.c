/* Callbacks that record what they see, check its order, and make random calls. */
#include "world.h"

#include <stdlib.h>

static bool spend_fuel(world *in, unsigned feature) {
    if (!(in->features & feature) || in->fuel == 0 || (in->fuel < 10 && !one_in(&in->dice, 4)))
        return false;
    in->fuel--;
    return true;
}

static void meddle(world *in) {
    while (spend_fuel(in, MEDDLING))
        act(&in->actors[roll(&in->dice, in->actor_count)]);
}

static hpsm_move *find_foretold(actor *subject, const hpsm_move *move) {
    for (hpsm_move *at = subject->foretold; at < subject->foretold + subject->foretold_count; at++)
        if (at->op == move->op && at->from == move->from && at->to == move->to &&
            at->scope == move->scope && at->event == move->event &&
            at->transition == move->transition && at->payload == move->payload)
            return at;
    return NULL;
}

static void note_foretold(actor *subject, const hpsm_move *move) {
    if (!move->op || !hpsm_observer_machine(&subject->judge) || find_foretold(subject, move))
        return;
    record(subject->world, "told of move %d: from %d to %d", (int)move->op, (int)move->from,
           (int)move->to);
    REQUIRE(subject->world, subject->foretold_count < MAX_FORETOLD);
    subject->foretold[subject->foretold_count++] = *move;
}

static void on_judged_move(const hpsm_move *move, void *user) {
    actor *subject = user;
    record(subject->world, "judged move %d: from %d to %d", (int)move->op, (int)move->from,
           (int)move->to);
    hpsm_move *foretold = find_foretold(subject, move);
    REQUIRE(subject->world, foretold);
    *foretold = subject->foretold[--subject->foretold_count];
}

void judge_moves(actor *subject) {
    subject->judge = (hpsm_observer){on_judged_move, .user = subject};
    REQUIRE(subject->world, hpsm_machine_subscribe(subject->machine, &subject->judge) == HPSM_OK);
}

static void run_hook(hpsm_call *call, const char *name, int subject_id) {
    actor *subject = hpsm_owner(call);
    world *in = subject->world;
    const hpsm_machine *machine = hpsm_machine_of(call);
    REQUIRE(in, !subject->in_hook);
    hpsm_op how = 0;
    hpsm_id closed = hpsm_closed(call, &how);
    record(in, "%s %d: event %d parcel %u time %g closed %d by %d in %d", name, subject_id,
           (int)hpsm_event(call), (unsigned)unwrap(in, hpsm_payload_of(call)), hpsm_time(call),
           (int)closed, closed ? (int)how : 0, (int)hpsm_machine_state(machine));
    note_foretold(subject, hpsm_move_of(call));
    subject->in_hook = true;
    while (spend_fuel(in, REQUESTS))
        ask(subject, call);
    meddle(in);
    subject->in_hook = false;
}

static stay *find_stay(actor *subject, hpsm_token token) {
    for (int i = 0; i < subject->stay_count; i++)
        if (subject->stays[i].token == token)
            return &subject->stays[i];
    return NULL;
}

static void open_stay(actor *subject, const hpsm_call *call) {
    world *in = subject->world;
    uint32_t *data = hpsm_data(call);
    REQUIRE(in, hpsm_token_of(call) && !find_stay(subject, hpsm_token_of(call)));
    REQUIRE(in, subject->stay_count < MAX_STAYS);
    REQUIRE(in, !data || *data == 0);
    in->marks++;
    if (data)
        *data = in->marks;
    subject->stays[subject->stay_count++] =
        (stay){hpsm_token_of(call), hpsm_state(call), false, data, in->marks};
}

typedef enum stage { ENTER, PAUSE, RESUME, EXIT, TICK, COVERED_TICK } stage;

static void follow_stay(actor *subject, const hpsm_call *call, stage now) {
    world *in = subject->world;
    if (now == ENTER)
        open_stay(subject, call);
    stay *own = find_stay(subject, hpsm_token_of(call));
    REQUIRE(in, own && own->state == hpsm_state(call) && own->data == hpsm_data(call));
    REQUIRE(in, !own->data || *own->data == own->mark);
    REQUIRE(in, now == EXIT || own->suspended == (now == RESUME || now == COVERED_TICK));
    own->suspended = now == PAUSE || now == COVERED_TICK;
    if (now == EXIT) {
        subject->stale_token = own->token;
        *own = subject->stays[--subject->stay_count];
    }
}

static void run_stage(hpsm_call *call, stage now) {
    static const char *const names[] = {"enter", "pause", "resume", "exit", "tick", "covered tick"};
    actor *subject = hpsm_owner(call);
    world *in = subject->world;
    if (in->muted)
        return;
    follow_stay(subject, call, now);
    if (now == ENTER || now == RESUME)
        parcel_seen(in, hpsm_payload_of(call), UINT64_C(1) << hpsm_state(call), 0);
    REQUIRE(in, !hpsm_move_of(call)->op == (now >= TICK));
    if (now >= TICK && !(in->features & TICKS))
        return;
    if (now >= TICK)
        record(in, "dt %g", hpsm_dt(call));
    run_hook(call, names[now], hpsm_state(call));
}

static void on_enter(hpsm_call *call) {
    run_stage(call, ENTER);
}

static void on_pause(hpsm_call *call) {
    run_stage(call, PAUSE);
}

static void on_resume(hpsm_call *call) {
    run_stage(call, RESUME);
}

static void on_leave(hpsm_call *call) {
    run_stage(call, EXIT);
}

static void on_tick(hpsm_call *call) {
    run_stage(call, TICK);
}

/* Whether only overlays lie over the activation, and over each state that holds it. */
static bool is_in_sight(const world *in, const hpsm_machine *machine, hpsm_token token) {
    hpsm_activation found;
    size_t index = 0;
    while (hpsm_machine_activation(machine, index++, &found) && found.token != token)
        continue;
    for (uint32_t depth = found.depth; hpsm_machine_activation(machine, index++, &found);) {
        if (found.depth > depth)
            continue;
        if (found.pushed && !in->plan.states[found.state - 1].overlay)
            return false;
        /* Unless it is pushed it is a later region, and its siblings are too. */
        depth = found.depth;
    }
    return true;
}

static void on_covered_tick(hpsm_call *call) {
    const world *in = ((actor *)hpsm_owner(call))->world;
    REQUIRE(in, is_in_sight(in, hpsm_machine_of(call), hpsm_token_of(call)));
    run_stage(call, COVERED_TICK);
}

static world *world_of(const hpsm_call *call) {
    return ((actor *)hpsm_owner(call))->world;
}

static int transition_of(const hpsm_call *call) {
    return (int)((hpsm_transition_desc *)hpsm_user(call) - world_of(call)->plan.transitions);
}

static void on_initial(hpsm_call *call) {
    run_hook(call, "initial", hpsm_state(call));
}

static void on_action(hpsm_call *call) {
    parcel_seen(world_of(call), hpsm_payload_of(call), 0, UINT64_C(1) << transition_of(call));
    run_hook(call, "action", transition_of(call));
}

static void on_draw(const hpsm_call *call, void *context) {
    record(context, "draw %d", (int)hpsm_state(call));
    meddle(context);
}

static bool on_guard(const hpsm_call *call) {
    REQUIRE(world_of(call), !hpsm_move_of(call)->op);
    meddle(world_of(call));
    return world_of(call)->open_guards >> transition_of(call) & 1;
}

static double on_duration(const hpsm_call *call) {
    return roll_seconds(&world_of(call)->dice, 16);
}

static void on_drop(const hpsm_drop *drop, void *user) {
    world *in = user;
    if (in->muted)
        return;
    record(in, "drop: event %d op %d target %d parcel %u why %d", (int)drop->event, (int)drop->op,
           (int)drop->target, (unsigned)unwrap(in, drop->payload), (int)drop->why);
    REQUIRE(in, drop->message && drop->message[0] && !drop->event != !drop->op);
    REQUIRE(in, drop->why != HPSM_E_STACK_FULL || (in->features & (LEAN | REPEATS)));
    parcel_dropped(in, drop->payload);
    meddle(in);
}

static void on_move(const hpsm_move *move, void *user) {
    actor *subject = user;
    world *in = subject->world;
    REQUIRE(in, !subject->in_hook);
    record(in, "move %d: from %d to %d scope %d event %d transition %d parcel %u", (int)move->op,
           (int)move->from, (int)move->to, (int)move->scope, (int)move->event,
           (int)move->transition, (unsigned)unwrap(in, move->payload));
    meddle(in);
}

/* A tracer may miss the rest of the call in which it was subscribed, so that is not recorded. */
static void on_trace(const hpsm_trace *trace, void *user) {
    actor *subject = user;
    if (subject->subscribed_in != subject->world->step)
        record(subject->world, "trace %d: state %d transition %d result %d", (int)trace->kind,
               (int)trace->state, (int)trace->transition, (int)trace->result);
}

hpsm_observer *make_listener(actor *subject) {
    hpsm_observer *made = malloc(sizeof *made);
    REQUIRE(subject->world, made);
    *made = (hpsm_observer){on_move, one_in(&subject->world->dice, 3) ? on_trace : NULL,
                            .user = subject};
    return made;
}

static void attach_to_state(world *in, hpsm_state_desc *desc) {
    if (desc->kind != HPSM_PARALLEL && desc->initial && one_in(&in->dice, 3))
        desc->on_initial = on_initial;
    if (desc->kind == HPSM_HISTORY || desc->kind == HPSM_DEEP_HISTORY)
        return;
    desc->on_enter = on_enter;
    desc->on_pause = on_pause;
    desc->on_resume = on_resume;
    desc->on_exit = on_leave;
    desc->on_update = on_tick;
    desc->on_fixed_update = on_tick;
    desc->on_draw = on_draw;
    if (in->seed % 2 == 0)
        desc->on_covered_update = on_covered_tick;
}

static void attach_to_transition(world *in, hpsm_transition_desc *transition) {
    bool unprompted = transition->on == HPSM_NO_EVENT && transition->after == 0;
    transition->user = transition;
    transition->action = on_action;
    /* Charts are also drawn for the first release, which has no switch. */
    if (transition->op == HPSM_PUSH && transition->from != HPSM_ANY_STATE && one_in(&in->dice, 2))
        transition->op = HPSM_SWITCH;
    if (unprompted || ((in->features & GUARDS) && one_in(&in->dice, 4)))
        transition->guard = on_guard;
    if (transition->after > 0 && one_in(&in->dice, 4)) {
        transition->after = 0;
        transition->after_fn = on_duration;
    }
}

void attach_hooks(world *owner) {
    blueprint *plan = &owner->plan;
    for (size_t i = 0; i < plan->desc.state_count; i++)
        attach_to_state(owner, &plan->states[i]);
    for (size_t i = 0; i < plan->desc.transition_count; i++)
        attach_to_transition(owner, &plan->transitions[i]);
    plan->desc.on_drop = on_drop;
    plan->desc.user = owner;
}

void adopt_stays(actor *subject) {
    hpsm_activation found;
    subject->stay_count = 0;
    while (hpsm_machine_activation(subject->machine, (size_t)subject->stay_count, &found)) {
        const uint32_t *data = found.data;
        subject->stays[subject->stay_count++] =
            (stay){found.token, found.state, found.suspended != 0, data, data ? *data : 0};
    }
}
