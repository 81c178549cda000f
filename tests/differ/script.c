/* Random calls to a machine, and random requests from its hooks. */
#include "../core/snapshot/version_1.h"
#include "trial.h"

#include <math.h>
#include <string.h>

static bool by_mistake(trial *in) {
    return happens(in, in->habits.mistake_rarity);
}

double any_seconds(trial *in) {
    static const double units[] = {0.125, 0.125, 1.0 / 60, 1.0 / 60, 0.1, 1.0 / 3};
    double unit = units[roll(&in->dice, HPSM_COUNT(units))];
    return unit * (1 + roll(&in->dice, 12));
}

static double any_dt(trial *in) {
    static const double wrong[] = {-1, NAN, INFINITY};
    if (by_mistake(in))
        return wrong[roll(&in->dice, HPSM_COUNT(wrong))];
    switch (roll(&in->dice, 12)) {
    case 0:
        return 0;
    case 1:
        return 1.0 / 60;
    case 2: /* Ends just short of a deadline, inside or outside what an update may skip. */
    {
        double dt = any_seconds(in);
        return dt * (1 - roll(&in->dice, 8) * 3e-7);
    }
    default:
        return any_seconds(in);
    }
}

static hpsm_id any_event(const player *subject) {
    trial *in = subject->trial;
    if (by_mistake(in))
        return -roll(&in->dice, 5);
    int choices = one_in(&in->dice, 8) ? VARIANT_EVENTS : EVENTS;
    return subject->variant->event_ids[roll(&in->dice, choices)];
}

/* Mostly that of an activation, and otherwise any that has been seen, which is likely stale. */
static hpsm_token any_token(const player *subject) {
    trial *in = subject->trial;
    hpsm_activation found;
    if (hpsm_machine_activation(subject->machine, (size_t)roll(&in->dice, 5), &found))
        return found.token;
    const sights *seen = &subject->tokens;
    return seen->count ? seen->values[roll(&in->dice, seen->count)] : 0;
}

static hpsm_op any_move(const player *subject, hpsm_id *target) {
    static const hpsm_op ops[] = {HPSM_CHANGE, HPSM_PUSH, HPSM_PUSH,  HPSM_PUSH,
                                  HPSM_POP,    HPSM_POP,  HPSM_RESET, HPSM_POP_TO};
    trial *in = subject->trial;
    const hpsm_chart_desc *desc = &subject->variant->desc;
    hpsm_op op = HPSM_CHANGE;
    if ((in->habits.features & STACKS) || one_in(&in->dice, 8))
        op = ops[roll(&in->dice, HPSM_COUNT(ops))];
    *target = op == HPSM_POP ? 0 : desc->states[roll(&in->dice, (int)desc->state_count)].id;
    hpsm_activation found;
    if (op != HPSM_POP && one_in(&in->dice, op == HPSM_POP_TO ? 1 : 6) &&
        hpsm_machine_activation(subject->machine, (size_t)roll(&in->dice, 4), &found))
        *target = found.state;
    if (by_mistake(in))
        *target = roll(&in->dice, 5) - 2;
    if (!by_mistake(in))
        return op;
    /* Any kind that the release has, or one that no version has. */
    int wrong = roll(&in->dice, HPSM_RESTORE + 2);
    return (hpsm_op)(wrong > HPSM_RESTORE ? 15 : wrong);
}

static hpsm_message any_message(player *subject, const hpsm_payload *payload) {
    static const double odd[] = {-1, NAN, 2e9, 1e-12, 1e9};
    trial *in = subject->trial;
    hpsm_message message = {.event = any_event(subject), .payload = payload};
    message.token = one_in(&in->dice, 2) ? any_token(subject) : 0;
    message.delay = one_in(&in->dice, 3) ? 0 : any_seconds(in);
    if (by_mistake(in))
        message.delay = odd[roll(&in->dice, HPSM_COUNT(odd))];
    message.key = one_in(&in->dice, 4) ? any_event(subject) : 0;
    message.outlives = one_in(&in->dice, 2);
    put("post %d: token %d delay %g key %d outlives %d", (int)message.event,
        sight_number(&subject->tokens, message.token), message.delay, (int)message.key,
        message.outlives);
    return message;
}

bool may_wait(const player *subject, const hpsm_payload *payload, bool deferred) {
    const hpsm_limits *limits = &hpsm_chart_describe(subject->variant->chart)->limits;
    if (!payload || payload->type.size > limits->payload_bytes)
        return false;
    uint32_t count = 0;
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(subject->machine, i, &wait); i++)
        count += wait.event && wait.kept == deferred;
    return count < (deferred ? limits->deferred : limits->delayed);
}

bool is_done_event(const variant *chart, hpsm_id event) {
    for (size_t i = 0; i < chart->desc.state_count; i++)
        if (chart->states[i].done_event && (!event || chart->states[i].done_event == event))
            return true;
    return false;
}

/* A call into the library, from the line that names it to the line with its result. */
typedef struct outing {
    player *subject;
    bool at_rest, outside_event, may_fit;
} outing;

/* Ends the line that the caller has begun. */
static outing set_out(player *subject, const hpsm_payload *payload) {
    outing out = {subject, .at_rest = subject->callbacks == 0};
    put(" on machine %d", subject->number);
    put_payload(payload);
    end_line();
    subject->trial->depth++;
    out.may_fit = !out.at_rest && (payload || is_done_event(subject->variant, 0));
    return out;
}

static outing set_out_with_event(player *subject, const hpsm_message *message) {
    outing out = set_out(subject, message->payload);
    if (message->delay != 0) {
        out.may_fit = may_wait(subject, message->payload, false);
    } else if (out.at_rest) {
        out.may_fit = may_wait(subject, message->payload, true);
        out.outside_event = true;
        subject->outside_event = message->event;
        subject->outside_print = fingerprint(message->payload);
    }
    return out;
}

static hpsm_result come_back(outing out, hpsm_result result) {
    player *subject = out.subject;
    subject->trial->depth--;
    begin_line(subject->trial, MARK_RETURN "%d", (int)result);
    if (result == HPSM_E_QUEUE_FULL && out.may_fit)
        put(MARK_MAY_FIT);
    put(MARK_LATEST "%d", (int)hpsm_machine_error(subject->machine, NULL));
    if (out.outside_event) {
        put(MARK_OUTSIDE "%s", subject->variant->desc.on_drop ? "" : MARK_NO_ON_DROP);
        subject->outside_event = 0;
    }
    end_line();
    return result;
}

void ask(player *subject, hpsm_call *call) {
    trial *in = subject->trial;
    parcel room;
    const hpsm_payload *payload =
        one_in(&in->dice, 5) ? hpsm_payload_of(call) : any_payload(in, &room);
    int choice = roll(&in->dice, 16);
    hpsm_id id = any_event(subject);
    begin_line(in, "ask to ");
    if (choice < 5) {
        put("%s %d", choice < 2 ? "send" : "raise", (int)id);
        outing out = set_out(subject, payload);
        come_back(out, choice < 2 ? hpsm_send(call, id, payload) : hpsm_raise(call, id, payload));
    } else if (choice < 8) {
        hpsm_message message = any_message(subject, payload);
        outing out = set_out_with_event(subject, &message);
        come_back(out, hpsm_post(call, &message));
    } else if (choice < 9) {
        put("cancel %d", (int)id);
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_cancel(call, id));
    } else if (choice < 10) {
        put("restart the clock");
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_restart_clock(call));
    } else {
        hpsm_op op = any_move(subject, &id);
        put("move: op %d target %d", (int)op, (int)id);
        outing out = set_out(subject, payload);
        come_back(out, hpsm_ask(call, op, id, payload));
    }
}

/* For the calls that can make a stopped machine run. */
static const char *pool_mark(const player *subject) {
    return subject->pooled && subject->trial->pool_is_dying ? MARK_START_IN_DYING_POOL : "";
}

static void call_with(player *subject, const hpsm_payload *payload) {
    trial *in = subject->trial;
    hpsm_machine *machine = subject->machine;
    int choice = roll(&in->dice, 40);
    if (choice == 0 || (!hpsm_machine_is_in(machine, HPSM_ROOT) && !one_in(&in->dice, 6))) {
        begin_line(in, "%sstart", pool_mark(subject));
        outing out = set_out(subject, payload);
        come_back(out, hpsm_machine_start(machine, payload));
    } else if (choice < 24) {
        hpsm_message message = {.event = any_event(subject), .payload = payload};
        begin_line(in, "send %d", (int)message.event);
        outing out = set_out_with_event(subject, &message);
        come_back(out, hpsm_machine_send(machine, message.event, payload));
    } else if (choice < 30) {
        begin_line(in, "%s", "");
        hpsm_message message = any_message(subject, payload);
        outing out = set_out_with_event(subject, &message);
        come_back(out, hpsm_machine_post(machine, &message));
    } else if (choice < 32) {
        hpsm_token token = any_token(subject);
        begin_line(in, "close token %d", sight_number(&subject->tokens, token));
        outing out = set_out(subject, payload);
        come_back(out, hpsm_machine_close(machine, token, payload));
    } else {
        hpsm_id target = 0;
        hpsm_op op = any_move(subject, &target);
        begin_line(in, "move: op %d target %d", (int)op, (int)target);
        outing out = set_out(subject, payload);
        come_back(out, hpsm_machine_move(machine, op, target, payload));
    }
}

static void drive(player *subject, const hpsm_payload *heard) {
    trial *in = subject->trial;
    parcel room;
    const hpsm_payload *payload = heard && one_in(&in->dice, 4) ? heard : any_payload(in, &room);
    parcel *lent = subject->lent;
    if (subject->callbacks == 0)
        subject->lent = payload == &room.payload ? &room : NULL;
    call_with(subject, payload);
    subject->lent = lent;
}

static void probe(player *subject) {
    trial *in = subject->trial;
    parcel room;
    const hpsm_payload *payload = any_payload(in, &room);
    hpsm_id event = one_in(&in->dice, 5) ? HPSM_NO_EVENT : any_event(subject);
    hpsm_trace_fn *tracer = one_in(&in->dice, 2) ? on_probe_trace : NULL;
    begin_line(in, "probe %d", (int)event);
    outing out = set_out(subject, payload);
    out.may_fit = may_wait(subject, payload, true);
    come_back(out, hpsm_machine_probe(subject->machine, event, payload, tracer, subject));
}

static void update(player *subject) {
    trial *in = subject->trial;
    double dt = any_dt(in);
    int choice = roll(&in->dice, 8);
    if (choice == 0) {
        begin_line(in, "fixed update %g", dt);
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_machine_fixed_update(subject->machine, dt));
    } else if (choice < 5 && subject->pooled) {
        begin_line(in, MARK_POOL_UPDATE "%g", dt);
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_pool_update(in->pool, dt));
    } else {
        double deadline = choice == 7 ? hpsm_machine_next_deadline(subject->machine) : INFINITY;
        dt = deadline < 10 ? deadline : dt;
        /* Now and then a run of frames, whose sum is not quite round. */
        int frames = choice == 6 && in->depth == 0 ? 2 + roll(&in->dice, 8) : 1;
        dt = frames > 1 ? 1.0 / 60 : dt;
        for (int i = 0; i < frames; i++) {
            begin_line(in, "update %g", dt);
            outing out = set_out(subject, NULL);
            come_back(out, hpsm_machine_update(subject->machine, dt));
        }
    }
}

static void toggle_listener(player *subject) {
    trial *in = subject->trial;
    int index = roll(&in->dice, OBSERVERS_EACH);
    listener *chosen = &subject->listeners[index];
    bool listed = hpsm_observer_machine(&chosen->observer) != NULL;
    bool subscribes = by_mistake(in) ? listed : !listed;
    if (subscribes && !listed) {
        *chosen = (listener){{on_move, .user = chosen}, subject, in->depth ? in->step : -1};
        if (in->habits.traces && one_in(&in->dice, 2))
            chosen->observer.on_trace = on_trace;
        if (chosen->observer.on_trace && one_in(&in->dice, 2))
            chosen->observer.on_state_changed = NULL;
    }
    begin_line(in, "%s %d", subscribes ? "subscribe" : "unsubscribe", index);
    outing out = set_out(subject, NULL);
    if (subscribes) {
        come_back(out, hpsm_machine_subscribe(subject->machine, &chosen->observer));
    } else if (come_back(out, hpsm_machine_unsubscribe(subject->machine, &chosen->observer)) ==
                   HPSM_OK &&
               !hpsm_observer_machine(&chosen->observer)) {
        /* It could now be freed, so the library must read it no more. */
        memset(&chosen->observer, 0, sizeof chosen->observer);
    }
}

static void save(player *subject) {
    trial *in = subject->trial;
    hpsm_codec codec = codec_for(subject);
    if (one_in(&in->dice, 8))
        codec.save_data = NULL;
    if (one_in(&in->dice, 16))
        codec.save_payload = NULL;
    size_t room = by_mistake(in) ? (size_t)roll(&in->dice, 100) : sizeof in->snapshot;
    hpsm_error error;
    size_t size = hpsm_machine_save(subject->machine, in->snapshot, room, &codec, &error);
    record(in, "save machine %d: size %u", subject->number, (unsigned)size);
    record_error(in, &error);
    in->snapshot_size = error.code == HPSM_OK ? size : 0;
    in->saved_with = subject->variant;
    in->has_doubtful_timers = in->snapshot_size > 0 && has_doubtful_timers(subject);
    unsigned char comparable[SNAPSHOT_BYTES];
    memcpy(comparable, in->snapshot, in->snapshot_size);
    rewrite_as_version_1(comparable, in->snapshot_size);
    record_bytes(in, comparable, in->snapshot_size);
}

static void restore(player *subject) {
    trial *in = subject->trial;
    if (in->snapshot_size == 0 || one_in(&in->dice, 2))
        save(&in->players[roll(&in->dice, in->player_count)]);
    size_t size = in->snapshot_size;
    if (size == 0)
        return;
    unsigned char bytes[SNAPSHOT_BYTES]; /* A hook may save over the trial's own. */
    memcpy(bytes, in->snapshot, size);
    if (by_mistake(in))
        bytes[roll(&in->dice, (int)size)] ^= 4;
    if (by_mistake(in))
        size = (size_t)roll(&in->dice, (int)size);
    hpsm_codec codec = codec_for(subject);
    const hpsm_codec *given = one_in(&in->dice, 16) ? NULL : &codec;
    hpsm_error error;
    bool doubtful = in->has_doubtful_timers && in->saved_with != subject->variant;
    begin_line(in, "%srestore%s", pool_mark(subject), doubtful ? MARK_DOUBTFUL_TIMERS : "");
    outing out = set_out(subject, NULL);
    come_back(out, hpsm_machine_restore(subject->machine, bytes, size, given, &error));
    record_error(in, &error);
}

static void copy(player *subject) {
    trial *in = subject->trial;
    const player *from = &in->players[roll(&in->dice, in->player_count)];
    begin_line(in, "%scopy machine %d", pool_mark(subject), from->number);
    outing out = set_out(subject, NULL);
    if (come_back(out, hpsm_machine_copy(subject->machine, from->machine)) == HPSM_OK &&
        from != subject)
        subject->tokens = from->tokens;
}

static void replace_machine(player *subject) {
    begin_line(subject->trial, "destroy");
    outing out = set_out(subject, NULL);
    hpsm_result result = hpsm_machine_destroy(subject->machine);
    if (result == HPSM_OK) {
        subject->machine = hpsm_machine_create(subject->variant->chart, subject);
        subject->tokens.count = 0;
    }
    come_back(out, result);
}

static void make_rare_call(player *subject) {
    trial *in = subject->trial;
    int choice = roll(&in->dice, 24);
    if (choice < 1 && !subject->pooled) {
        replace_machine(subject);
    } else if (choice < 1 && subject->callbacks > 0) {
        begin_line(in, "destroy the pool too soon");
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_pool_destroy(in->pool));
    } else if (choice < 3) {
        begin_line(in, "stop");
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_machine_stop(subject->machine));
    } else if (choice < 6) {
        hpsm_id key = any_event(subject);
        begin_line(in, "cancel %d", (int)key);
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_machine_cancel(subject->machine, key));
    } else if (choice < 9) {
        begin_line(in, "draw");
        outing out = set_out(subject, NULL);
        come_back(out, hpsm_machine_draw(subject->machine, subject));
    } else if (choice < 14) {
        probe(subject);
    } else if (choice < 16) {
        copy(subject);
    } else if (choice < 18) {
        save(subject);
    } else {
        restore(subject);
    }
}

void act(player *subject, const hpsm_payload *heard) {
    trial *in = subject->trial;
    if (in->habits.observes && one_in(&in->dice, in->depth > 0 ? 4 : 10))
        toggle_listener(subject);
    else if (one_in(&in->dice, 6))
        make_rare_call(subject);
    else if (one_in(&in->dice, subject->callbacks > 0 ? 16 : 4))
        update(subject);
    else
        drive(subject, heard);
}
