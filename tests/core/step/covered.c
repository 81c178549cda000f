/* Updates for a state that is suspended but still drawn. */
#include "../suites.h"

static hpsm_op asked_op;
static hpsm_id asked_target;

static void log_covered(hpsm_call *call) {
    note("covered %s", name_of(hpsm_state(call)));
    if (asked_op)
        RETURNS(hpsm_ask(call, asked_op, asked_target, NULL), HPSM_QUEUED);
    asked_op = 0;
}

static void screens(const char *shape) {
    states(shape);
    for (size_t i = 0; i < rig.desc.state_count; i++)
        rig.states[i].on_covered_update = log_covered;
    state(DIALOG)->overlay = true;
    rig.log_updates = true;
}

static void add_dt(hpsm_call *call) {
    *(double *)hpsm_data(call) += hpsm_dt(call);
}

START_TEST(a_backdrop_moves_on_under_an_overlay_though_its_state_has_no_events_or_time) {
    states("menu options");
    state(MENU)->data = (hpsm_type)HPSM_TYPE(double);
    state(MENU)->on_update = state(MENU)->on_covered_update = add_dt;
    state(OPTIONS)->overlay = true;
    TRANSITION(MENU, GO, 0, ACTION("act"));
    TRANSITION(MENU, 0, 0, .after = 2, ACTION("timeout"));
    start();
    UPDATE(1, "");
    GIVEN(move(HPSM_PUSH, OPTIONS));
    UPDATE(2, "");
    UPDATE(3, "");
    EXPECT(send_event(GO), HPSM_UNHANDLED, "");
    SECONDS(*(double *)newest(MENU).data, 6);
    SECONDS(newest(MENU).time, 1);
}
END_TEST

START_TEST(it_runs_in_the_order_of_drawing_and_only_while_suspended) {
    screens("game(playing) dialog");
    start();
    UPDATE(1, "update game, update playing");
    GIVEN(move(HPSM_PUSH, DIALOG));
    UPDATE(1, "covered game, covered playing, update dialog");
    EXPECT(hpsm_machine_fixed_update(rig.machine, 1), HPSM_OK, "fixed dialog");
}
END_TEST

START_TEST(a_state_that_cannot_be_seen_gets_none) {
    screens("game(playing paused) options dialog");
    start();
    GIVEN(move(HPSM_PUSH, PAUSED));
    UPDATE(1, "update game, update paused");
    GIVEN(move(HPSM_PUSH, DIALOG));
    UPDATE(1, "covered game, covered paused, update dialog");
    GIVEN(move(HPSM_PUSH, OPTIONS));
    UPDATE(1, "update options");
}
END_TEST

START_TEST(a_lean_machine_and_one_with_a_delayed_event_get_it_too) {
    for (int lean = 0; lean < 2; lean++) {
        screens("a dialog");
        rig.desc.limits.lean = lean;
        TRANSITION(A, OPEN, DIALOG, .op = HPSM_PUSH);
        start();
        GIVEN(send_event(OPEN));
        if (!lean)
            RETURNS(POST(GO, .delay = 9), HPSM_QUEUED);
        UPDATE(1, "covered a, update dialog");
        UPDATE(1, "covered a, update dialog");
    }
}
END_TEST

START_TEST(a_state_that_is_resumed_or_hidden_meanwhile_is_skipped) {
    screens("game(playing) options dialog");
    start();
    GIVEN(move(HPSM_PUSH, DIALOG));
    asked_op = HPSM_PUSH, asked_target = OPTIONS;
    UPDATE(1, "covered game, pause dialog, enter options");
    GIVEN(move(HPSM_POP, 0));
    asked_op = HPSM_POP_TO, asked_target = GAME;
    UPDATE(1, "covered game, exit dialog, resume game, resume playing");
}
END_TEST

START_TEST(a_state_gets_one_update_hook_in_the_update_that_covers_it) {
    screens("a dialog");
    WHEN("update a", .op = HPSM_PUSH, .to = DIALOG);
    start();
    UPDATE(1, "update a, pause a, enter dialog");
}
END_TEST

Suite *covered_suite(void) {
    return SUITE("covered",
                 a_backdrop_moves_on_under_an_overlay_though_its_state_has_no_events_or_time,
                 it_runs_in_the_order_of_drawing_and_only_while_suspended,
                 a_state_that_cannot_be_seen_gets_none,
                 a_lean_machine_and_one_with_a_delayed_event_get_it_too,
                 a_state_that_is_resumed_or_hidden_meanwhile_is_skipped,
                 a_state_gets_one_update_hook_in_the_update_that_covers_it);
}
