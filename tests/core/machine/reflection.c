/* Names, descriptions, waits, probes and copies. */
#include "../suites.h"

#include <string.h>

START_TEST(names_are_never_null_and_lead_back_to_their_ids) {
    states("a b");
    state(B)->name = NULL;
    event(BACK)->name = NULL;
    build();
    const hpsm_id state_ids[] = {A, B, 0, HPSM_ROOT, HPSM_ANY_STATE, UNKNOWN, INT32_MIN};
    for (size_t i = 0; i < HPSM_COUNT(state_ids); i++)
        note("%s", hpsm_state_name(rig.chart, state_ids[i]));
    LOGGED("a, 2, (none), (root), (any), (unknown), (unknown)");
    const hpsm_id event_ids[] = {GO, BACK, 0, HPSM_NO_EVENT, HPSM_ANY_EVENT, UNKNOWN};
    for (size_t i = 0; i < HPSM_COUNT(event_ids); i++)
        note("%s", hpsm_event_name(rig.chart, event_ids[i]));
    LOGGED("go, 102, (none), (none), *, (unnamed)");
    ck_assert_int_eq(hpsm_state_id(rig.chart, "a"), A);
    ck_assert_int_eq(hpsm_state_id(rig.chart, "2"), B);
    ck_assert_int_eq(hpsm_state_id(rig.chart, "go"), 0);
    ck_assert_int_eq(hpsm_state_id(rig.chart, "(root)"), 0);
    ck_assert_int_eq(hpsm_event_id(rig.chart, "quit"), QUIT);
    ck_assert_int_eq(hpsm_event_id(rig.chart, ""), 0);
}
END_TEST

START_TEST(states_are_listed_in_document_order_with_their_defaults) {
    states("a2 b a a1");
    state(A1)->parent = state(A2)->parent = A;
    build();
    const hpsm_state_desc *desc = NULL;
    for (size_t i = 0; (desc = hpsm_chart_state(rig.chart, i)); i++) {
        ck_assert_int_eq(hpsm_chart_state_index(rig.chart, desc->id), (int32_t)i);
        note("%s in %s from %s", desc->name, name_of(desc->parent), name_of(desc->initial));
    }
    LOGGED("b in root from -, a in root from a2, a2 in a from -, a1 in a from -");
    ck_assert_int_eq(hpsm_chart_state_index(rig.chart, HPSM_ROOT), -1);
    ck_assert_int_eq(hpsm_chart_state_index(rig.chart, UNKNOWN), -1);
}
END_TEST

START_TEST(transitions_and_events_are_listed_as_described_with_their_defaults) {
    states("a b");
    TRANSITION(B, 0, A, .after = 1);
    TRANSITION(A, GO, 0);
    TRANSITION(HPSM_ANY_STATE, QUIT, B);
    build();
    const hpsm_transition_desc *transition = NULL;
    for (size_t i = 0; (transition = hpsm_chart_transition(rig.chart, i)); i++)
        note("%s on %d", op_name(transition->op), (int)transition->on);
    LOGGED("change on -3, - on 101, reset on 108");
    ck_assert_str_eq(hpsm_chart_event(rig.chart, 1)->name, "back");
    ck_assert_ptr_null(hpsm_chart_event(rig.chart, HPSM_COUNT(rig.events)));
}
END_TEST

START_TEST(a_chart_describes_itself_with_its_defaults) {
    states("a b");
    build();
    const hpsm_chart_desc *desc = hpsm_chart_describe(rig.chart);
    ck_assert(!desc->states && !desc->transitions && !desc->events);
    note("%s of %zu from %s: %u %u %u %u %u", desc->name, desc->state_count, name_of(desc->initial),
         desc->limits.repeats, desc->limits.deferred, desc->limits.delayed,
         desc->limits.payload_bytes, desc->limits.steps);
    LOGGED("chart of 2 from a: 16 16 16 1024 4096");
}
END_TEST

START_TEST(a_pattern_matches_itself_and_its_family_s_members) {
    states("a");
    event(PING)->family = GO;
    event(PONG)->family = PING;
    build();
    ck_assert(hpsm_chart_matches(rig.chart, GO, PONG));
    ck_assert(hpsm_chart_matches(rig.chart, UNKNOWN, UNKNOWN));
    ck_assert(hpsm_chart_matches(rig.chart, HPSM_ANY_EVENT, UNKNOWN));
    ck_assert(!hpsm_chart_matches(rig.chart, PONG, GO));
    ck_assert(!hpsm_chart_matches(rig.chart, GO, UNKNOWN));
    ck_assert(!hpsm_chart_matches(rig.chart, HPSM_NO_EVENT, GO));
    ck_assert(!hpsm_chart_matches(rig.chart, HPSM_ANY_EVENT, HPSM_NO_EVENT));
}
END_TEST

static void start_waiting(void) {
    static const hpsm_id deferred[] = {PING, 0};
    states("a b c");
    state(A)->defer = deferred;
    state(B)->data = (hpsm_type)HPSM_TYPE(int);
    TRANSITION(B, 0, C, .after = 3);
    TRANSITION(A, 0, C, .after = 5);
    TRANSITION(HPSM_ROOT, GO, 0, ACTION("go"));
    start();
    GIVEN(update(1));
    GIVEN(move(HPSM_PUSH, B));
    RETURNS(hpsm_machine_send(rig.machine, PING, INT(1)), HPSM_DEFERRED);
    RETURNS(POST(GO, .delay = 9, .payload = INT(2)), HPSM_QUEUED);
    RETURNS(POST(PONG, .delay = 8, .token = newest(B).token), HPSM_QUEUED);
    GIVEN(update(1));
}

START_TEST(waits_are_transitions_then_delayed_events_then_deferred_events) {
    start_waiting();
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(rig.machine, i, &wait); i++)
        note("%d %s %g%s%s%s", (int)wait.transition, name_of(wait.event), wait.seconds,
             wait.kept ? " deferred" : "", wait.frozen ? " frozen" : "",
             wait.token == newest(B).token ? " of b" : "");
    LOGGED("1 - 4 frozen, 0 - 2 of b, -1 go 8, -1 pong 7 of b, -1 ping 0 deferred");
}
END_TEST

START_TEST(a_delayed_event_shows_the_key_that_cancels_it) {
    start_waiting();
    RETURNS(POST(GO, .delay = 1, .key = PING), HPSM_QUEUED);
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(rig.machine, i, &wait); i++)
        note("%s", name_of(wait.key));
    LOGGED("-, -, go, pong, ping, -");
}
END_TEST

static hpsm_result probe(hpsm_id id, const hpsm_payload *payload) {
    return hpsm_machine_probe(rig.machine, id, payload, NULL, NULL);
}

START_TEST(a_probe_returns_what_sending_would_and_changes_nothing) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING);
    state(B)->payload = (hpsm_type)HPSM_TYPE(int);
    TRANSITION(A, GO, B, ACTION("act"));
    TRANSITION(A, NEXT, 0, .guard = never);
    TRANSITION(A, OPEN, 0, .after = 1);
    start();
    EXPECT(probe(GO, INT(7)), HPSM_OK, "");
    EXPECT(probe(GO, NULL), HPSM_E_PAYLOAD, "");
    EXPECT(probe(NEXT, NULL), HPSM_GUARDED, "");
    EXPECT(probe(OPEN, NULL), HPSM_TOO_SOON, "");
    EXPECT(probe(PING, NULL), HPSM_DEFERRED, "");
    EXPECT(probe(QUIT, NULL), HPSM_UNHANDLED, "");
    RETURNS(hpsm_machine_error(rig.machine, NULL), HPSM_OK);
    EXPECT(hpsm_machine_stop(rig.machine), HPSM_OK, "exit a");
}
END_TEST

START_TEST(a_probe_knows_that_the_deferred_queue_is_full) {
    states("a");
    state(A)->defer = HPSM_IDS(PING);
    rig.desc.limits.deferred = 1;
    start();
    RETURNS(send_event(PING), HPSM_DEFERRED);
    RETURNS(probe(PING, NULL), HPSM_E_QUEUE_FULL);
}
END_TEST

START_TEST(a_probe_with_no_event_tries_the_eventless_transitions_polled_ones_included) {
    states("a b");
    TRANSITION(A, 0, B, .polled = true, .guard = gate);
    start();
    EXPECT(probe(HPSM_NO_EVENT, NULL), HPSM_GUARDED, "");
    rig.open = true;
    EXPECT(probe(HPSM_NO_EVENT, NULL), HPSM_OK, "");
}
END_TEST

START_TEST(a_copy_has_the_same_future_but_its_own_owner_and_observers) {
    start_waiting();
    observe();
    *(int *)newest(B).data = 7;
    hpsm_machine *copy = hpsm_machine_create(rig.chart, NULL);
    EXPECT(hpsm_machine_copy(copy, rig.machine), HPSM_OK, "");
    ck_assert_ptr_null(hpsm_machine_owner(copy));
    hpsm_activation twin;
    ck_assert(hpsm_machine_find(copy, B, &twin));
    ck_assert(twin.token == newest(B).token && twin.data != newest(B).data);
    ck_assert_int_eq(*(int *)twin.data, 7);
    EXPECT(hpsm_machine_update(copy, 8), HPSM_OK, "exit b, enter c, drop pong (stale), go=2");
    STACKS("~a b");
    EXPECT(hpsm_machine_copy(rig.machine, copy), HPSM_OK, "");
    MOVE(HPSM_POP, 0, "exit c, resume a, pop c>a");
    GIVEN(hpsm_machine_destroy(copy));
}
END_TEST

static void note_transition(hpsm_call *call) {
    note("transition %d", (int)hpsm_transition(call));
}

START_TEST(an_action_knows_its_transition_and_a_state_s_hook_has_none) {
    states("a b");
    state(B)->on_enter = note_transition;
    TRANSITION(B, BACK, A);
    TRANSITION(A, GO, B, .action = note_transition);
    start();
    SEND(GO, "exit a, transition 1, transition -1");
}
END_TEST

static bool same_key(const hpsm_machine *other) {
    unsigned char keys[2][128];
    size_t size = hpsm_machine_key(rig.machine, NULL, 0);
    ck_assert_uint_le(size, sizeof keys[0]);
    ck_assert_uint_eq(hpsm_machine_key(rig.machine, keys[0], size), size);
    return hpsm_machine_key(other, keys[1], size) == size && memcmp(keys[0], keys[1], size) == 0;
}

START_TEST(keys_differ_by_push_order_history_deferred_events_and_final_state_but_not_time) {
    states("p[left(l1 l2) right(r1 r2)] a(a1 a2 h) end");
    state(H)->kind = HPSM_HISTORY;
    state(END)->kind = HPSM_FINAL;
    state(P)->defer = HPSM_IDS(PING);
    start();
    hpsm_machine *other = hpsm_machine_create(rig.chart, NULL);
    GIVEN(move(HPSM_PUSH, L2));
    GIVEN(move(HPSM_PUSH, R2));
    GIVEN(hpsm_machine_copy(other, rig.machine));
    GIVEN(update(1));
    GIVEN(move(HPSM_CHANGE, L2));
    RETURNS(POST(GO, .delay = 1), HPSM_QUEUED);
    ck_assert(same_key(other));
    GIVEN(move(HPSM_RESET, L1));
    GIVEN(move(HPSM_PUSH, L2));
    ck_assert(!same_key(other));
    GIVEN(hpsm_machine_copy(other, rig.machine));
    GIVEN(move(HPSM_PUSH, A2));
    GIVEN(move(HPSM_POP, 0));
    ck_assert(!same_key(other));
    GIVEN(hpsm_machine_copy(other, rig.machine));
    RETURNS(send_event(PING), HPSM_DEFERRED);
    RETURNS(hpsm_machine_post(other, &(hpsm_message){PING, .token = newest(P).token}),
            HPSM_DEFERRED);
    ck_assert(!same_key(other));
    GIVEN(move(HPSM_CHANGE, END));
    GIVEN(hpsm_machine_stop(other));
    ck_assert(!same_key(other));
    GIVEN(hpsm_machine_destroy(other));
}
END_TEST

START_TEST(a_copy_needs_the_same_chart_and_may_be_onto_itself) {
    start_waiting();
    hpsm_chart *chart = hpsm_chart_create(&rig.desc, NULL);
    hpsm_machine *stranger = hpsm_machine_create(chart, NULL);
    ck_assert_int_lt(hpsm_machine_copy(rig.machine, stranger), 0);
    EXPECT(hpsm_machine_copy(rig.machine, rig.machine), HPSM_OK, "");
    STACKS("~a b");
    GIVEN(hpsm_machine_destroy(stranger));
    hpsm_chart_destroy(chart);
}
END_TEST

Suite *reflection_suite(void) {
    return SUITE("reflection", names_are_never_null_and_lead_back_to_their_ids,
                 states_are_listed_in_document_order_with_their_defaults,
                 transitions_and_events_are_listed_as_described_with_their_defaults,
                 a_chart_describes_itself_with_its_defaults,
                 a_pattern_matches_itself_and_its_family_s_members,
                 waits_are_transitions_then_delayed_events_then_deferred_events,
                 a_delayed_event_shows_the_key_that_cancels_it,
                 a_probe_returns_what_sending_would_and_changes_nothing,
                 a_probe_knows_that_the_deferred_queue_is_full,
                 a_probe_with_no_event_tries_the_eventless_transitions_polled_ones_included,
                 a_copy_has_the_same_future_but_its_own_owner_and_observers,
                 an_action_knows_its_transition_and_a_state_s_hook_has_none,
                 keys_differ_by_push_order_history_deferred_events_and_final_state_but_not_time,
                 a_copy_needs_the_same_chart_and_may_be_onto_itself);
}
