/* Random calls to a machine, and random requests from its hooks. */
#include "world.h"

#include <stdlib.h>

hpsm_id any_event(world *in) {
    return 1 + roll(&in->dice, EVENTS);
}

hpsm_op any_move(world *in, hpsm_id *target) {
    static const hpsm_op ops[] = {HPSM_CHANGE, HPSM_PUSH,   HPSM_PUSH,   HPSM_PUSH,  HPSM_POP,
                                  HPSM_RESET,  HPSM_POP_TO, HPSM_SWITCH, HPSM_SWITCH};
    hpsm_op op = in->features & STACKS ? ops[roll(&in->dice, HPSM_COUNT(ops))] : HPSM_CHANGE;
    *target = op == HPSM_POP ? 0 : 1 + roll(&in->dice, (int)in->plan.desc.state_count);
    return op;
}

/* An active, a suspended or a stale one. */
static hpsm_token any_token(const actor *subject) {
    hpsm_activation found;
    if (hpsm_machine_activation(subject->machine, (size_t)roll(&subject->world->dice, 8), &found))
        return found.token;
    return subject->stale_token;
}

static hpsm_message any_message(const actor *subject, const hpsm_payload *payload) {
    world *in = subject->world;
    hpsm_message message = {.event = any_event(in), .payload = payload};
    message.token = one_in(&in->dice, 2) ? any_token(subject) : 0;
    message.delay = one_in(&in->dice, 2) ? roll_seconds(&in->dice, 16) : 0;
    message.key = one_in(&in->dice, 4) ? any_event(in) : 0;
    message.outlives = one_in(&in->dice, 2);
    return message;
}

hpsm_result returned(actor *subject, hpsm_result result) {
    world *in = subject->world;
    record(in, "machine %d returns %d", (int)(subject - in->actors), (int)result);
    in->met_step_limit |= result == HPSM_E_STEP_LIMIT;
    REQUIRE(in, result != HPSM_E_STACK_FULL || (in->features & (LEAN | REPEATS)));
    return result;
}

static hpsm_result ask_with(actor *subject, hpsm_call *call, const hpsm_payload *payload) {
    world *in = subject->world;
    switch (roll(&in->dice, 5)) {
    case 0:
        return hpsm_send(call, any_event(in), payload);
    case 1:
        return hpsm_raise(call, any_event(in), payload);
    case 2: {
        hpsm_message message = any_message(subject, payload);
        return hpsm_post(call, &message);
    }
    default: {
        hpsm_id target = 0;
        hpsm_op op = any_move(in, &target);
        record(in, "ask for move %d to %d", (int)op, (int)target);
        return hpsm_ask(call, op, target, payload);
    }
    }
}

void ask(actor *subject, hpsm_call *call) {
    world *in = subject->world;
    if (one_in(&in->dice, 12)) {
        returned(subject, hpsm_cancel(call, any_event(in)));
    } else if (one_in(&in->dice, 12)) {
        returned(subject, hpsm_discard(call, any_event(in)));
    } else if (one_in(&in->dice, 12)) {
        record(in, "restart the clock");
        returned(subject, hpsm_restart_clock(call));
    } else {
        wrapping room;
        const hpsm_payload *payload = wrap(in, &room);
        hpsm_result result = returned(subject, ask_with(subject, call, payload));
        REQUIRE(in, result == HPSM_QUEUED || result < 0);
        parcel_sent(in, payload, result);
    }
}

static hpsm_result call_with(actor *subject, const hpsm_payload *payload) {
    world *in = subject->world;
    int choice = roll(&in->dice, 16);
    if (!hpsm_machine_is_in(subject->machine, HPSM_ROOT) && choice > 0) {
        hpsm_id state = choice < 8 ? 0 : 1 + roll(&in->dice, (int)in->plan.desc.state_count);
        record(in, "start in %d", (int)state);
        return hpsm_machine_start_in(subject->machine, state, payload);
    }
    if (choice < 9) {
        hpsm_id event = any_event(in);
        record(in, "send %d", (int)event);
        return hpsm_machine_send(subject->machine, event, payload);
    }
    if (choice < 11) {
        hpsm_message message = any_message(subject, payload);
        record(in, "post %d after %g", (int)message.event, message.delay);
        return hpsm_machine_post(subject->machine, &message);
    }
    if (choice < 12 && one_in(&in->dice, 2)) {
        record(in, "pop to a token");
        return hpsm_machine_pop_to_token(subject->machine, any_token(subject), payload);
    }
    if (choice < 12) {
        record(in, "close");
        return hpsm_machine_close(subject->machine, any_token(subject), payload);
    }
    hpsm_id target = 0;
    hpsm_op op = any_move(in, &target);
    record(in, "move %d to %d", (int)op, (int)target);
    return hpsm_machine_move(subject->machine, op, target, payload);
}

static void forget_listener(hpsm_observer **listener) {
    free(*listener);
    *listener = NULL;
}

/* Subscriptions are short, so that most steps have none. */
static hpsm_result toggle_listener(actor *subject) {
    world *in = subject->world;
    hpsm_observer **listener = &subject->listeners[roll(&in->dice, LISTENERS)];
    if (*listener) {
        hpsm_result result = hpsm_machine_unsubscribe(subject->machine, *listener);
        if (result == HPSM_OK)
            forget_listener(listener);
        return result;
    }
    if (!one_in(&in->dice, 4))
        return HPSM_OK;
    *listener = make_listener(subject);
    subject->subscribed_in = in->step;
    hpsm_result result = hpsm_machine_subscribe(subject->machine, *listener);
    if (result != HPSM_OK)
        forget_listener(listener);
    return result;
}

static hpsm_result replace_machine(actor *subject) {
    world *in = subject->world;
    record(in, "destroy");
    hpsm_result result = hpsm_machine_destroy(subject->machine);
    REQUIRE(in, result == (subject->calls > 1 ? HPSM_E_BUSY : HPSM_OK));
    if (result != HPSM_OK)
        return result;
    for (int i = 0; i < LISTENERS; i++)
        forget_listener(&subject->listeners[i]);
    subject->machine = hpsm_machine_create(in->chart, subject);
    subject->stale_token = 0;
    return result;
}

static hpsm_result call_without_payload(actor *subject) {
    world *in = subject->world;
    int choice = roll(&in->dice, 64);
    if (choice == 0 && (in->features & MEDDLING))
        return replace_machine(subject);
    if (choice == 1) {
        record(in, "stop");
        return hpsm_machine_stop(subject->machine);
    }
    if (choice < 4)
        return hpsm_machine_discard(subject->machine, any_event(in));
    if (choice < 6)
        return hpsm_machine_cancel(subject->machine, any_event(in));
    if (choice < 9)
        return hpsm_machine_draw(subject->machine, in);
    if (choice < 14)
        return hpsm_machine_fixed_update(subject->machine, 0.5);
    if (choice < 32 && (in->features & OBSERVERS))
        return toggle_listener(subject);
    double dt = roll_seconds(&in->dice, 12);
    record(in, "update %g", dt);
    return hpsm_machine_update(subject->machine, dt);
}

void act(actor *subject) {
    world *in = subject->world;
    subject->calls++;
    if (one_in(&in->dice, 3)) {
        returned(subject, call_without_payload(subject));
    } else {
        wrapping room;
        const hpsm_payload *payload = wrap(in, &room);
        hpsm_result result = returned(subject, call_with(subject, payload));
        REQUIRE(in, subject->calls == 1 || result == HPSM_QUEUED || result < 0);
        parcel_sent(in, payload, result);
    }
    if (--subject->calls == 0)
        check_machine(subject);
}
