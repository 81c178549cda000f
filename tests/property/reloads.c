/* Random edits of a world's chart, and what must hold when its machine has been reloaded. */
#include "world.h"

#include <stdio.h>
#include <string.h>

enum { MAX_WAITS = 256 };

typedef enum edit { NONE, RENAME, DATA, REPEATS_FLAG, LEAN_FLAG, ROOM, REDRAW, EDITS } edit;

/* What a machine held just before its reload. */
typedef struct before {
    actor *subject;
    edit kind;
    hpsm_activation stays[MAX_STAYS];
    hpsm_wait waits[MAX_WAITS];
    int stay_count, wait_count;
    size_t said; /* The length of the transcript. */
    int heard, survivors;
} before;

static void edit_state(world *in, edit kind) {
    static char names[MAX_STATES][8];
    hpsm_state_desc *states = in->plan.states;
    hpsm_state_desc *state = &states[roll(&in->dice, (int)in->plan.desc.state_count)];
    if (kind == RENAME) {
        snprintf(names[state->id - 1], sizeof names[0], "%d'", (int)state->id % 100);
        state->name = state->name ? NULL : names[state->id - 1];
    } else if (!state->on_enter) { /* A history state has no more to edit. */
        return;
    } else if (kind == DATA) {
        state->data = state->data.name ? (hpsm_type){0} : (hpsm_type)HPSM_TYPE(uint32_t);
    } else if (!state->parent || states[state->parent - 1].kind != HPSM_PARALLEL) {
        state->repeats = !state->repeats;
    }
}

static void edit_plan(world *in, edit kind) {
    hpsm_limits *limits = &in->plan.desc.limits;
    if (kind == REDRAW) {
        draw_chart(&in->plan, &in->dice, in->features, parcel_type(1));
        attach_hooks(in);
        limits->machine_bytes = RELOADED_BYTES;
    } else if (kind == LEAN_FLAG) {
        limits->lean = !limits->lean;
    } else if (kind == ROOM) {
        limits->repeats = 1 + (uint32_t)roll(&in->dice, 4);
        limits->deferred = 1 + (uint32_t)roll(&in->dice, 8);
        limits->delayed = 1 + (uint32_t)roll(&in->dice, 8);
    } else if (kind != NONE) {
        edit_state(in, kind);
    }
    in->features |= LEAN | REPEATS; /* A stack may now be full. */
}

/* With the top-level states in another order, so that every state lies elsewhere in the chart. */
static hpsm_chart *compile_shuffled(world *in) {
    hpsm_state_desc states[MAX_STATES];
    hpsm_chart_desc desc = in->plan.desc;
    for (int i = 0; i < (int)desc.state_count; i++) {
        states[i] = in->plan.states[i];
        int other = roll(&in->dice, i + 1);
        if (!states[i].parent && !states[other].parent) {
            states[i] = states[other];
            states[other] = in->plan.states[i];
        }
    }
    desc.states = states;
    desc.initial = 1;
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(&desc, &error);
    if (!chart)
        fail_world(in, error.message);
    return chart;
}

static void check_nothing_changed(const before *was, const hpsm_machine *machine) {
    const world *in = was->subject->world;
    hpsm_activation now;
    for (int i = 0; i < was->stay_count; i++) {
        REQUIRE(in, hpsm_machine_activation(machine, (size_t)i, &now));
        REQUIRE(in, now.token == was->stays[i].token && now.pushed == was->stays[i].pushed);
    }
    hpsm_wait wait;
    for (int i = 0; i < was->wait_count; i++) {
        const hpsm_wait *old = &was->waits[i];
        REQUIRE(in, hpsm_machine_wait(machine, (size_t)i, &wait));
        REQUIRE(in, wait.transition == old->transition && wait.event == old->event);
        REQUIRE(in, wait.token == old->token && wait.key == old->key);
        bool asked_again = wait.transition >= 0 && in->plan.transitions[wait.transition].after_fn;
        REQUIRE(in, asked_again || wait.seconds == old->seconds);
    }
}

/* It hears the reload itself, before any step that follows from it. */
static void on_reloaded(const hpsm_move *move, void *user) {
    before *was = user;
    actor *subject = was->subject;
    if (move->op != HPSM_RELOAD)
        return;
    was->heard++;
    REQUIRE(subject->world, move->to == hpsm_machine_state(move->machine));
    if (was->kind == NONE)
        check_nothing_changed(was, move->machine);
    bool may_have_restarted = strstr(subject->world->transcript + was->said, "restart the clock");
    hpsm_activation now;
    for (size_t i = 0; hpsm_machine_activation(move->machine, i, &now); i++) {
        for (const hpsm_activation *old = was->stays; old < was->stays + was->stay_count; old++) {
            if (old->token != now.token)
                continue;
            was->survivors++;
            REQUIRE(subject->world, now.time == old->time || may_have_restarted);
        }
    }
    check_machine(subject);
}

static void note_before(before *was) {
    const hpsm_machine *machine = was->subject->machine;
    while (hpsm_machine_activation(machine, (size_t)was->stay_count, &was->stays[was->stay_count]))
        was->stay_count++;
    while (was->wait_count < MAX_WAITS &&
           hpsm_machine_wait(machine, (size_t)was->wait_count, &was->waits[was->wait_count]))
        was->wait_count++;
}

int reload_edited(world *in) {
    static before was;
    static blueprint old_plan;
    actor *subject = in->actors;
    was = (before){subject, .kind = (edit)roll(&in->dice, EDITS)};
    if (was.kind == NONE) /* An earlier observer might add to what waits. */
        in->fuel = 0;
    note_before(&was);
    old_plan = in->plan;
    edit_plan(in, was.kind);
    hpsm_chart *chart = compile_shuffled(in);
    hpsm_observer judge = {on_reloaded, .user = &was};
    hpsm_machine_subscribe(subject->machine, &judge);

    record(in, "reload after edit %d", (int)was.kind);
    was.said = in->length;
    subject->calls++;
    hpsm_result result = hpsm_machine_reload(subject->machine, chart, NULL);
    subject->calls--;
    hpsm_machine_unsubscribe(subject->machine, &judge);
    bool refused = result == HPSM_E_PAYLOAD || result == HPSM_E_STACK_FULL;
    REQUIRE(in, refused ? in->length == was.said && was.kind != NONE && was.heard == 0
                        : (result == HPSM_OK || result == HPSM_E_STEP_LIMIT) && was.heard == 1);
    returned(subject, result);
    if (refused)
        in->plan = old_plan;
    hpsm_chart_destroy(refused ? chart : in->chart);
    in->chart = refused ? in->chart : chart;
    check_machine(subject);
    return was.survivors;
}
