/* NULL, unknown ids and calls at the wrong time. */
#include "../suites.h"

#include <math.h>

#define BAD_ARGUMENT(call) RETURNS(call, HPSM_E_ARGUMENT)
#define BUSY(call) RETURNS(call, HPSM_E_BUSY)

START_TEST(chart_functions_survive_null) {
    hpsm_error error;
    max_align_t buffer[64];
    ck_assert(!hpsm_chart_create(NULL, &error));
    BAD_ARGUMENT(error.code);
    ck_assert(!hpsm_chart_init(buffer, sizeof buffer, NULL, &error));
    BAD_ARGUMENT(error.code);
    ck_assert(!hpsm_chart_size(NULL));
    hpsm_chart_destroy(NULL);
    ck_assert_str_eq(hpsm_state_name(NULL, A), "(unknown)");
    ck_assert_str_eq(hpsm_event_name(NULL, GO), "(unnamed)");
    ck_assert(!hpsm_state_id(NULL, "a") && !hpsm_event_id(NULL, "go"));
    ck_assert(!hpsm_chart_describe(NULL) && !hpsm_chart_state(NULL, 0));
    ck_assert(!hpsm_chart_transition(NULL, 0) && !hpsm_chart_event(NULL, 0));
    ck_assert(!hpsm_chart_matches(NULL, GO, BACK));
    ck_assert_int_eq(hpsm_chart_state_index(NULL, A), -1);
    ck_assert(!hpsm_machine_create(NULL, NULL) && !hpsm_machine_size(NULL));
    ck_assert(!hpsm_machine_init(buffer, sizeof buffer, NULL, NULL, &error));
    BAD_ARGUMENT(error.code);
    ck_assert(!hpsm_pool_create(NULL, 1, NULL, 0) && !hpsm_pool_machine(NULL, 0));
    BAD_ARGUMENT(hpsm_pool_update(NULL, 1));
    RETURNS(hpsm_pool_destroy(NULL), HPSM_OK);
}
END_TEST

START_TEST(calls_that_drive_a_machine_refuse_null) {
    hpsm_observer observer = {.on_state_changed = log_move};
    RETURNS(hpsm_machine_destroy(NULL), HPSM_OK);
    BAD_ARGUMENT(hpsm_machine_start(NULL, NULL));
    BAD_ARGUMENT(hpsm_machine_stop(NULL));
    BAD_ARGUMENT(hpsm_machine_update(NULL, 1));
    BAD_ARGUMENT(hpsm_machine_fixed_update(NULL, 1));
    BAD_ARGUMENT(hpsm_machine_draw(NULL, NULL));
    BAD_ARGUMENT(hpsm_machine_send(NULL, GO, NULL));
    BAD_ARGUMENT(hpsm_machine_post(NULL, &(hpsm_message){.event = GO}));
    BAD_ARGUMENT(hpsm_machine_cancel(NULL, GO));
    BAD_ARGUMENT(hpsm_machine_reset(NULL, A, NULL));
    BAD_ARGUMENT(hpsm_machine_close(NULL, 1, NULL));
    BAD_ARGUMENT(hpsm_machine_subscribe(NULL, &observer));
    BAD_ARGUMENT(hpsm_machine_unsubscribe(NULL, &observer));
    BAD_ARGUMENT(hpsm_machine_probe(NULL, GO, NULL, NULL, NULL));
    BAD_ARGUMENT(hpsm_machine_restore(NULL, "", 1, NULL, NULL));
}
END_TEST

START_TEST(queries_of_a_null_machine_give_nothing) {
    hpsm_activation activation = {.state = A};
    hpsm_error error;
    ck_assert(!hpsm_machine_state(NULL) && !hpsm_machine_final(NULL));
    ck_assert(!hpsm_machine_is_in(NULL, HPSM_ROOT));
    ck_assert(!hpsm_machine_find(NULL, A, &activation) && !activation.state);
    ck_assert(!hpsm_machine_activation(NULL, 0, &activation));
    ck_assert(!hpsm_machine_wait(NULL, 0, &(hpsm_wait){0}));
    ck_assert(!hpsm_machine_owner(NULL) && !hpsm_machine_chart(NULL));
    ck_assert(isinf(hpsm_machine_next_deadline(NULL)));
    ck_assert(!hpsm_machine_key(NULL, NULL, 0) && !hpsm_observer_machine(NULL));
    BAD_ARGUMENT(hpsm_machine_error(NULL, &error));
    ck_assert(!hpsm_machine_save(NULL, NULL, 0, NULL, &error));
    BAD_ARGUMENT(error.code);
}
END_TEST

START_TEST(a_null_call_gives_nothing_and_takes_no_request) {
    ck_assert(!hpsm_owner(NULL) && !hpsm_machine_of(NULL) && !hpsm_user(NULL) && !hpsm_data(NULL));
    ck_assert(!hpsm_state(NULL) && !hpsm_token_of(NULL) && !hpsm_event(NULL));
    ck_assert(!hpsm_payload_of(NULL) && !hpsm_closed(NULL, NULL));
    ck_assert(hpsm_time(NULL) == 0 && hpsm_dt(NULL) == 0);
    ck_assert_int_eq(hpsm_transition(NULL), -1);
    BAD_ARGUMENT(hpsm_change(NULL, A, NULL));
    BAD_ARGUMENT(hpsm_pop(NULL, NULL));
    BAD_ARGUMENT(hpsm_send(NULL, GO, NULL));
    BAD_ARGUMENT(hpsm_raise(NULL, GO, NULL));
    BAD_ARGUMENT(hpsm_post(NULL, &(hpsm_message){.event = GO}));
    BAD_ARGUMENT(hpsm_cancel(NULL, GO));
    BAD_ARGUMENT(hpsm_restart_clock(NULL));
}
END_TEST

START_TEST(other_null_arguments_are_refused) {
    states("a");
    TRANSITION(A, 0, 0, .after = 1);
    start();
    ck_assert(!hpsm_chart_init(NULL, 1 << 20, &rig.desc, NULL));
    ck_assert(!hpsm_machine_init(NULL, 1 << 20, rig.chart, NULL, NULL));
    ck_assert(!hpsm_state_id(rig.chart, NULL) && !hpsm_event_id(rig.chart, NULL));
    BAD_ARGUMENT(hpsm_machine_post(rig.machine, NULL));
    BAD_ARGUMENT(hpsm_machine_subscribe(rig.machine, NULL));
    BAD_ARGUMENT(hpsm_machine_subscribe(rig.machine, &rig.observer));
    BAD_ARGUMENT(hpsm_machine_unsubscribe(rig.machine, NULL));
    BAD_ARGUMENT(hpsm_machine_copy(rig.machine, NULL));
    BAD_ARGUMENT(hpsm_machine_copy(NULL, rig.machine));
    BAD_ARGUMENT(hpsm_machine_restore(rig.machine, NULL, 10, NULL, NULL));
    ck_assert(!hpsm_machine_find(rig.machine, UNKNOWN, NULL));
    ck_assert(!hpsm_machine_activation(rig.machine, SIZE_MAX, NULL));
    ck_assert(!hpsm_machine_wait(rig.machine, SIZE_MAX, NULL));
    (void)hpsm_machine_find(rig.machine, A, NULL);
    (void)hpsm_machine_activation(rig.machine, 0, NULL);
    (void)hpsm_machine_wait(rig.machine, 0, NULL);
    LOGGED("");
}
END_TEST

static const hpsm_id reserved_ids[] = {0, HPSM_ROOT, HPSM_ANY_STATE, HPSM_ANY_EVENT, INT32_MIN};

START_TEST(reserved_ids_and_unknown_kinds_of_move_are_refused) {
    states("a b");
    TRANSITION(A, HPSM_ANY_EVENT, B);
    start();
    for (size_t i = 0; i < HPSM_COUNT(reserved_ids); i++) {
        BAD_ARGUMENT(send_event(reserved_ids[i]));
        BAD_ARGUMENT(POST(reserved_ids[i], .delay = 1));
        BAD_ARGUMENT(hpsm_machine_probe(rig.machine, reserved_ids[i], NULL, NULL, NULL));
        BAD_ARGUMENT(hpsm_machine_cancel(rig.machine, reserved_ids[i]));
        RETURNS(move(HPSM_CHANGE, reserved_ids[i]), HPSM_E_UNKNOWN_STATE);
    }
    BAD_ARGUMENT(send_event(HPSM_NO_EVENT));
    BAD_ARGUMENT(POST(GO, .delay = 1, .key = -1));
    BAD_ARGUMENT(move((hpsm_op)0, B));
    BAD_ARGUMENT(move(HPSM_START, B));
    BAD_ARGUMENT(move(HPSM_POP, B));
    ck_assert(!hpsm_machine_is_in(rig.machine, UNKNOWN) && !hpsm_machine_is_in(rig.machine, 0));
    LOGGED("");
}
END_TEST

static void ask_for_nonsense(hpsm_call *call) {
    for (size_t i = 0; i < HPSM_COUNT(reserved_ids); i++) {
        BAD_ARGUMENT(hpsm_send(call, reserved_ids[i], NULL));
        BAD_ARGUMENT(hpsm_raise(call, reserved_ids[i], NULL));
        RETURNS(hpsm_push(call, reserved_ids[i], NULL), HPSM_E_UNKNOWN_STATE);
    }
    BAD_ARGUMENT(hpsm_ask(call, HPSM_STOP, 0, NULL));
    BAD_ARGUMENT(hpsm_post(call, NULL));
    ck_assert_int_lt(hpsm_restart_clock(call), 0);
    ck_assert(hpsm_time(call) == 0);
    note("refused");
}

START_TEST(a_hook_s_nonsense_is_refused_at_once) {
    states("a b");
    TRANSITION(A, GO, B, .action = ask_for_nonsense);
    start();
    SEND(GO, "exit a, refused, enter b");
}
END_TEST

static unsigned char snapshot[256];
static size_t snapshot_size;
static hpsm_machine *spare;

static void try_what_cannot_wait(hpsm_call *call) {
    (void)call;
    hpsm_error error;
    BUSY(hpsm_machine_start(rig.machine, NULL));
    BUSY(update(1));
    BUSY(hpsm_machine_fixed_update(rig.machine, 1));
    BUSY(hpsm_machine_draw(rig.machine, NULL));
    BUSY(hpsm_machine_destroy(rig.machine));
    BUSY(hpsm_machine_probe(rig.machine, GO, NULL, NULL, NULL));
    BUSY(hpsm_machine_copy(rig.machine, spare));
    BUSY(hpsm_machine_copy(spare, rig.machine));
    BUSY(hpsm_machine_restore(rig.machine, snapshot, snapshot_size, NULL, NULL));
    ck_assert(!hpsm_machine_save(rig.machine, NULL, 0, NULL, &error));
    BUSY(error.code);
    note("busy");
}

static void try_everything(void) {
    BUSY(send_event(GO));
    BUSY(move(HPSM_CHANGE, A));
    BUSY(POST(GO, .delay = 1));
    BUSY(hpsm_machine_cancel(rig.machine, GO));
    BUSY(hpsm_machine_close(rig.machine, 1, NULL));
    BUSY(hpsm_machine_stop(rig.machine));
    try_what_cannot_wait(NULL);
}

static void start_with_a_spare(void) {
    static max_align_t buffer[1024];
    start();
    spare = hpsm_machine_init(buffer, sizeof buffer, rig.chart, NULL, NULL);
    snapshot_size = hpsm_machine_save(rig.machine, snapshot, sizeof snapshot, NULL, NULL);
}

START_TEST(calls_that_cannot_wait_are_refused_in_hooks_and_observers) {
    states("a b");
    TRANSITION(A, GO, B, .action = try_what_cannot_wait);
    state(B)->on_update = try_what_cannot_wait;
    WHEN("change b>a", .run = try_what_cannot_wait);
    start_with_a_spare();
    SEND(GO, "exit a, busy, enter b");
    UPDATE(1, "busy");
    observe();
    MOVE(HPSM_CHANGE, A, "exit b, enter a, change b>a, busy");
}
END_TEST

static void draw_and_meddle(const hpsm_call *call, void *context) {
    (void)call, (void)context;
    try_everything();
}

static bool guard_and_meddle(const hpsm_call *call) {
    (void)call;
    try_everything();
    return true;
}

static void hear_of_a_drop_and_meddle(const hpsm_drop *drop, void *user) {
    (void)drop, (void)user;
    try_everything();
}

static void trace_and_meddle(const hpsm_trace *trace, void *user) {
    (void)user;
    if (trace->kind == HPSM_TRACE_EVENT)
        try_everything();
}

START_TEST(draw_hooks_probed_guards_drop_reports_and_tracers_cannot_drive_the_machine) {
    states("a");
    state(A)->on_draw = draw_and_meddle;
    TRANSITION(A, PING, 0, .guard = guard_and_meddle);
    rig.desc.on_drop = hear_of_a_drop_and_meddle;
    start_with_a_spare();
    DRAW("busy");

    EXPECT(hpsm_machine_probe(rig.machine, PING, NULL, NULL, NULL), HPSM_OK, "busy");
    RETURNS(POST(GO, .delay = 1), HPSM_QUEUED);
    EXPECT(hpsm_machine_cancel(rig.machine, GO), HPSM_OK, "busy");
    rig.observer.on_trace = trace_and_meddle;
    GIVEN(hpsm_machine_subscribe(rig.machine, &rig.observer));
    EXPECT(send_event(QUIT), HPSM_UNHANDLED, "busy");
}
END_TEST

Suite *misuse_suite(void) {
    return SUITE("misuse", chart_functions_survive_null, calls_that_drive_a_machine_refuse_null,
                 queries_of_a_null_machine_give_nothing,
                 a_null_call_gives_nothing_and_takes_no_request, other_null_arguments_are_refused,
                 reserved_ids_and_unknown_kinds_of_move_are_refused,
                 a_hook_s_nonsense_is_refused_at_once,
                 calls_that_cannot_wait_are_refused_in_hooks_and_observers,
                 draw_hooks_probed_guards_drop_reports_and_tracers_cannot_drive_the_machine);
}
