/* What is reported at the step limit, and when a queue is full. */
#include "../suites.h"

#include <string.h>

static void spin(hpsm_call *call) {
    (void)call;
}

/* While the gate is open, an eventless transition is taken for ever. */
static void describe_a_cycle(const char *shape) {
    states(shape);
    rig.desc.limits.steps = 10;
    TRANSITION(A, HPSM_NO_EVENT, 0, .guard = gate, .action = spin);
    TRANSITION(A, PING, B, .guard = never);
    TRANSITION(A, PONG, B, .after = 100);
    TRANSITION(A, BACK, 0, .op = HPSM_POP);
}

static hpsm_result send_seven(hpsm_id id) {
    return hpsm_machine_send(rig.machine, id, INT(7));
}

static void expect_each_untaken_event_dropped(void) {
    rig.open = true;
    EXPECT(send_seven(GO), HPSM_E_STEP_LIMIT, "drop go (unhandled)=7");
    EXPECT(send_event(GO), HPSM_E_STEP_LIMIT, "drop go (unhandled)");
    EXPECT(send_seven(PING), HPSM_E_STEP_LIMIT, "drop ping (guarded)=7");
    EXPECT(send_seven(PONG), HPSM_E_STEP_LIMIT, "drop pong (too-soon)=7");
    EXPECT(send_seven(BACK), HPSM_E_STEP_LIMIT, "drop back (nothing-to-pop)=7");
    rig.open = false;
    EXPECT(send_seven(GO), HPSM_UNHANDLED, "");
}

START_TEST(an_untaken_event_before_a_cycle_gives_the_step_limit_and_is_dropped_once) {
    describe_a_cycle("a b");
    start();
    expect_each_untaken_event_dropped();

    describe_a_cycle("p[left(a b) right(r1)]");
    start();
    expect_each_untaken_event_dropped();

    describe_a_cycle("a b");
    rig.desc.limits.lean = true;
    start();
    expect_each_untaken_event_dropped();
}
END_TEST

static void note_refusal(const hpsm_trace *trace, void *user) {
    (void)user;
    if (trace->kind == HPSM_TRACE_REFUSAL)
        note("traced %s", result_name(trace->result));
}

START_TEST(the_cycle_after_an_untaken_event_is_the_latest_error_and_each_is_traced_once) {
    describe_a_cycle("a b");
    start();
    rig.observer.on_trace = note_refusal;
    GIVEN(hpsm_machine_subscribe(rig.machine, &rig.observer));
    rig.open = true;
    EXPECT(send_seven(GO), HPSM_E_STEP_LIMIT,
           "traced unhandled, traced step-limit, drop go (unhandled)=7");
    MENTIONS(refusal(), "10 steps", "cycle");
}
END_TEST

START_TEST(a_stale_event_before_a_cycle_gives_the_step_limit) {
    describe_a_cycle("b a");
    start();
    hpsm_token token = newest(B).token;
    GIVEN(move(HPSM_CHANGE, A));
    rig.open = true;
    EXPECT(POST(GO, .payload = INT(7), .token = token), HPSM_E_STEP_LIMIT, "drop go (stale)=7");
}
END_TEST

START_TEST(an_event_deferred_before_a_cycle_keeps_waiting_and_one_with_no_room_is_dropped) {
    describe_a_cycle("a b");
    state(A)->defer = HPSM_IDS(GO);
    rig.desc.limits.deferred = 1;
    TRANSITION(B, GO, 0, ACTION("go"));
    start();
    rig.open = true;
    EXPECT(send_seven(GO), HPSM_E_STEP_LIMIT, "");
    EXPECT(hpsm_machine_send(rig.machine, GO, INT(8)), HPSM_E_STEP_LIMIT, "drop go (queue-full)=8");
    MOVE(HPSM_CHANGE, B, "exit a, enter b, go=7");
}
END_TEST

static void raise_next(hpsm_call *call) {
    RETURNS(hpsm_raise(call, NEXT, INT(9)), HPSM_QUEUED);
}

START_TEST(an_untaken_event_keeps_its_payload_while_the_cycle_carries_others) {
    states("a b");
    rig.desc.limits.steps = 10;
    TRANSITION(A, HPSM_NO_EVENT, B, .guard = gate, .action = raise_next);
    TRANSITION(B, NEXT, 0, .action = raise_next);
    start();
    rig.open = true;
    EXPECT(send_seven(GO), HPSM_E_STEP_LIMIT,
           "exit a, enter b, drop next (step-limit)=9, drop go (unhandled)=7");
}
END_TEST

static void expect_only_limit(const char *message, const char *met) {
    static const char *const limits[] = {".deferred", ".delayed", ".payload_bytes",
                                         "HPSM_QUEUE_ENTRIES", "HPSM_QUEUE_BYTES"};
    MENTIONS(message, met);
    for (size_t i = 0; i < HPSM_COUNT(limits); i++)
        ck_assert_msg((strstr(message, limits[i]) != NULL) == (strstr(met, limits[i]) != NULL),
                      "wanted only %s in \"%s\"", met, message);
}

/* The call is refused for want of room, and the error names this limit alone. */
#define FULL(call, met) (RETURNS(call, HPSM_E_QUEUE_FULL), expect_only_limit(refusal(), met))

static void describe_small_queues(void) {
    states("a b");
    rig.desc.limits = (hpsm_limits){.deferred = 2, .delayed = 2, .payload_bytes = sizeof(int)};
}

START_TEST(a_full_queue_of_deferred_events_names_the_limit_that_was_met) {
    describe_small_queues();
    state(A)->defer = HPSM_IDS(GO);
    start();
    RETURNS(send_seven(GO), HPSM_DEFERRED);
    FULL(send_seven(GO), "limits.payload_bytes");
    RETURNS(send_event(GO), HPSM_DEFERRED);
    FULL(send_event(GO), "limits.deferred");
    hpsm_token token = newest(A).token;
    GIVEN(move(HPSM_PUSH, B));
    FULL(POST(PING, .token = token), "limits.deferred");
}
END_TEST

START_TEST(a_full_queue_of_delayed_events_names_the_limit_that_was_met) {
    describe_small_queues();
    start();
    RETURNS(POST(GO, .delay = 1, .payload = INT(7)), HPSM_QUEUED);
    FULL(POST(GO, .delay = 1, .payload = INT(7)), "limits.payload_bytes");
    RETURNS(POST(GO, .delay = 1), HPSM_QUEUED);
    FULL(POST(GO, .delay = 1), "limits.delayed");
}
END_TEST

static void overfill_the_call(hpsm_call *call) {
    static const char bytes[1024];
    const hpsm_payload kilobyte = {{"kilobyte", sizeof bytes, 1}, bytes};
    RETURNS(hpsm_send(call, PING, &kilobyte), HPSM_QUEUED);
    FULL(hpsm_raise(call, PING, INT(7)), "HPSM_QUEUE_BYTES");
    for (int i = 1; i < 64; i++)
        RETURNS(hpsm_send(call, PING, NULL), HPSM_QUEUED);
    FULL(hpsm_change(call, B, NULL), "HPSM_QUEUE_ENTRIES");
}

START_TEST(a_full_call_names_the_limit_that_was_met) {
    states("a b");
    TRANSITION(A, GO, 0, .action = overfill_the_call);
    TRANSITION(A, PING, 0);
    start();
    SEND(GO, "");
    expect_only_limit(refusal(), "HPSM_QUEUE_ENTRIES");
}
END_TEST

static void note_message(const hpsm_drop *drop, void *user) {
    (void)user;
    note("%s", drop->message);
}

START_TEST(a_drop_for_want_of_room_names_the_limit_even_in_a_lean_machine) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING);
    rig.desc.limits = (hpsm_limits){.lean = true, .deferred = 1};
    rig.desc.on_drop = note_message;
    TRANSITION(A, GO, 0, ACTION("go"));
    WHEN("go", .send = PING);
    start();
    SEND(GO, "go");
    RETURNS(send_event(GO), HPSM_OK);
    expect_only_limit(rig.log, "limits.deferred");
}
END_TEST

Suite *limits_suite(void) {
    return SUITE("limits", an_untaken_event_before_a_cycle_gives_the_step_limit_and_is_dropped_once,
                 the_cycle_after_an_untaken_event_is_the_latest_error_and_each_is_traced_once,
                 a_stale_event_before_a_cycle_gives_the_step_limit,
                 an_event_deferred_before_a_cycle_keeps_waiting_and_one_with_no_room_is_dropped,
                 an_untaken_event_keeps_its_payload_while_the_cycle_carries_others,
                 a_full_queue_of_deferred_events_names_the_limit_that_was_met,
                 a_full_queue_of_delayed_events_names_the_limit_that_was_met,
                 a_full_call_names_the_limit_that_was_met,
                 a_drop_for_want_of_room_names_the_limit_even_in_a_lean_machine);
}
