/* Typed values carried by events and moves, and a pop's result. */
#include "../suites.h"

#include <string.h>

struct score {
    int points;
    char name[20];
};

typedef struct kilobyte {
    unsigned char bytes[1024];
} kilobyte;

typedef struct too_large {
    unsigned char bytes[1025];
} too_large;

typedef struct aligned {
    _Alignas(max_align_t) char byte;
} aligned;

static bool is_seven(const hpsm_call *call) {
    const int *value = HPSM_GET(int, call);
    return value && *value == 7;
}

START_TEST(the_guard_the_action_every_state_entered_and_observers_read_a_payload) {
    states("a b(b1)");
    TRANSITION(A, GO, B, .guard = is_seven, ACTION("act"));
    start();
    observe();
    EXPECT(hpsm_machine_send(rig.machine, GO, INT(6)), HPSM_GUARDED, "");
    EXPECT(hpsm_machine_send(rig.machine, GO, INT(7)), HPSM_OK,
           "exit a, act=7, enter b=7, enter b1=7, change a>b1=7");
}
END_TEST

static void ask_with_a_local(hpsm_call *call) {
    struct score score = {1200, "ada"};
    RETURNS(hpsm_change(call, B, HPSM_PAYLOAD(struct score, &score)), HPSM_QUEUED);
    memset(&score, 0xff, sizeof score);
}

static void show_score(hpsm_call *call) {
    const struct score *score = HPSM_GET(struct score, call);
    note("%s %d", score->name, score->points);
    ck_assert_ptr_null(HPSM_GET(int, call));
}

START_TEST(a_payload_is_copied_when_it_is_asked_for) {
    states("a b");
    state(B)->on_enter = show_score;
    WHEN("update a", .run = ask_with_a_local);
    start();
    UPDATE(0, "exit a, ada 1200");
}
END_TEST

START_TEST(no_entry_sees_an_earlier_entry_s_payload) {
    states("a b c d");
    TRANSITION(A, GO, B);
    TRANSITION(B, HPSM_NO_EVENT, C);
    WHEN("enter c", .op = HPSM_CHANGE, .to = D);
    build();
    EXPECT(hpsm_machine_start(rig.machine, INT(1)), HPSM_OK, "enter a=1");
    EXPECT(hpsm_machine_send(rig.machine, GO, INT(2)), HPSM_OK,
           "exit a, enter b=2, exit b, enter c, exit c, enter d");
    MOVE(HPSM_CHANGE, A, "exit d, enter a");
}
END_TEST

static void expect_no_payload(hpsm_call *call) {
    ck_assert_ptr_null(hpsm_payload_of(call));
    ck_assert_int_eq(hpsm_event(call), 0);
    ck_assert_int_eq(hpsm_closed(call, NULL), 0);
    note("none");
}

START_TEST(on_update_sees_nothing_of_the_steps_before_it) {
    states("a b");
    state(B)->on_update = expect_no_payload;
    TRANSITION(A, GO, B);
    start();
    RETURNS(POST(GO, .delay = 1, .payload = INT(7)), HPSM_QUEUED);
    UPDATE(1, "exit a, enter b=7, none");
}
END_TEST

START_TEST(a_state_that_requires_a_type_refuses_another_and_names_both) {
    states("a b(b1)");
    state(B1)->payload = (hpsm_type)HPSM_TYPE(struct score);
    TRANSITION(A, GO, B);
    start();
    EXPECT(hpsm_machine_send(rig.machine, GO, HPSM_PAYLOAD(double, &(double){1})), HPSM_E_PAYLOAD,
           "");
    MENTIONS(refusal(), "b1", "score", "double");
    EXPECT(move(HPSM_PUSH, B), HPSM_E_PAYLOAD, "");
    MENTIONS(refusal(), "b1", "score");
    EXPECT(send_event(GO), HPSM_E_PAYLOAD, "");
    EXPECT(hpsm_machine_send(rig.machine, GO, HPSM_PAYLOAD(struct score, &(struct score){0})),
           HPSM_OK, "exit a, enter b, enter b1");
}
END_TEST

START_TEST(a_start_without_the_required_payload_is_refused) {
    states("a");
    state(A)->payload = (hpsm_type)HPSM_TYPE(int);
    build();
    EXPECT(hpsm_machine_start(rig.machine, NULL), HPSM_E_PAYLOAD, "");
    EXPECT(hpsm_machine_start(rig.machine, &(hpsm_payload){HPSM_TYPE(int), NULL}), HPSM_E_PAYLOAD,
           "");
    STACKS("");
    EXPECT(hpsm_machine_start(rig.machine, INT(7)), HPSM_OK, "enter a=7");
}
END_TEST

START_TEST(resuming_a_state_does_not_need_its_required_payload) {
    states("a b");
    state(A)->payload = (hpsm_type)HPSM_TYPE(int);
    build();
    GIVEN(hpsm_machine_start(rig.machine, INT(7)));
    GIVEN(move(HPSM_PUSH, B));
    MOVE(HPSM_POP, 0, "exit b, resume a");
}
END_TEST

static bool same_type(const char *one, const char *another, uint32_t size) {
    int value = 0;
    hpsm_payload payload = {{one, sizeof value, 4}, &value};
    return hpsm_payload_as(&payload, (hpsm_type){another, size, 4}) == &value;
}

START_TEST(types_are_compared_by_size_and_by_name_without_struct_const_or_spaces) {
    ck_assert(same_type("struct score", "score", 4));
    ck_assert(same_type("const struct  score", "struct score const", 4));
    ck_assert(same_type("char *", "const char*", 4));
    ck_assert(!same_type("score", "score", 8));
    ck_assert(!same_type("score", "scores", 4));
    ck_assert(!same_type("int", "float", 4));
    ck_assert(!same_type("structure", "ure", 4));
    ck_assert(!same_type("my_const", "my_", 4));
    ck_assert(!same_type("constant", "ant", 4));
    ck_assert(!same_type("int", NULL, 4));
    ck_assert_ptr_null(HPSM_READ(int, NULL));
}
END_TEST

#define REAL float

START_TEST(a_type_is_the_same_through_a_macro_and_as_cpp_spells_it) {
    const bool yes = true;
    const REAL half = 0.5F;
    const hpsm_type declared[] = {HPSM_TYPE(bool), HPSM_TYPE(REAL)};
    ck_assert_ptr_eq(hpsm_payload_as(HPSM_PAYLOAD(bool, &yes), declared[0]), &yes);
    ck_assert_ptr_eq(hpsm_payload_as(HPSM_PAYLOAD(REAL, &half), declared[1]), &half);
    ck_assert(same_type("_Bool *", "bool*", 4));
    ck_assert(same_type("enum colour", "colour", 4));
    ck_assert(same_type("union value", "value", 4));
}
END_TEST

static void note_closed(hpsm_call *call) {
    hpsm_op how = HPSM_CHANGE;
    hpsm_id closed = hpsm_closed(call, &how);
    note("%s closed by %s", name_of(closed), op_name(how));
}

START_TEST(on_resume_reads_the_result_and_which_state_closed_and_how) {
    states("a b(b1) c");
    TRANSITION(B1, BACK, 0, .op = HPSM_POP);
    WHEN("resume a", .run = note_closed);
    start();
    GIVEN(hpsm_machine_push(rig.machine, B, INT(1)));
    EXPECT(hpsm_machine_send(rig.machine, BACK, INT(7)), HPSM_OK,
           "exit b1, exit b, resume a=7, b closed by pop");
    GIVEN(move(HPSM_PUSH, C));
    EXPECT(hpsm_machine_pop_to(rig.machine, A, INT(8)), HPSM_OK,
           "exit c, resume a=8, c closed by pop-to");
    GIVEN(hpsm_machine_push(rig.machine, C, INT(2)));
    EXPECT(hpsm_machine_pop(rig.machine, NULL), HPSM_OK, "exit c, resume a, c closed by pop");
}
END_TEST

START_TEST(each_region_s_on_resume_reads_its_own_closed_state) {
    states(REGIONS);
    TRANSITION(L2, BACK, 0, .op = HPSM_POP);
    TRANSITION(R2, BACK, R1, .op = HPSM_POP_TO);
    state(L1)->on_resume = state(R1)->on_resume = note_closed;
    start();
    GIVEN(move(HPSM_PUSH, L2));
    GIVEN(move(HPSM_PUSH, R2));
    SEND(BACK, "exit r2, exit l2, l2 closed by pop, r2 closed by pop-to");
}
END_TEST

static void send_large_payloads(hpsm_call *call) {
    static const too_large larger;
    kilobyte large;
    memset(&large, 7, sizeof large);
    RETURNS(hpsm_send(call, PING, HPSM_PAYLOAD(too_large, &larger)), HPSM_E_PAYLOAD);
    RETURNS(hpsm_send(call, PING, HPSM_PAYLOAD(kilobyte, &large)), HPSM_QUEUED);
    RETURNS(hpsm_send(call, PING, INT(1)), HPSM_E_QUEUE_FULL);
}

static void note_kilobyte(hpsm_call *call) {
    const kilobyte *large = HPSM_GET(kilobyte, call);
    note("%d to %d", large->bytes[0], large->bytes[1023]);
}

START_TEST(the_queue_holds_a_kilobyte_of_payload) {
    states("a");
    TRANSITION(A, GO, 0, .action = send_large_payloads);
    TRANSITION(A, PING, 0, .action = note_kilobyte);
    start();
    SEND(GO, "7 to 7");
}
END_TEST

START_TEST(a_payload_of_more_than_a_kilobyte_is_refused_from_outside_too) {
    static const too_large larger;
    states("a b");
    TRANSITION(A, GO, B);
    start();
    EXPECT(hpsm_machine_send(rig.machine, GO, HPSM_PAYLOAD(too_large, &larger)), HPSM_E_PAYLOAD,
           "");
    MENTIONS(refusal(), "too_large", "pointer");
}
END_TEST

START_TEST(payload_room_of_the_lasting_queues_is_limited_and_given_back) {
    states("a");
    state(A)->defer = HPSM_IDS(PING);
    rig.desc.limits.payload_bytes = 32;
    const hpsm_payload *score = HPSM_PAYLOAD(struct score, &(struct score){0});
    start();
    RETURNS(hpsm_machine_send(rig.machine, PING, score), HPSM_DEFERRED);
    RETURNS(hpsm_machine_send(rig.machine, PING, score), HPSM_E_QUEUE_FULL);
    RETURNS(send_event(PING), HPSM_DEFERRED);
    RETURNS(POST(GO, .delay = 1, .payload = score), HPSM_QUEUED);
    RETURNS(POST(GO, .delay = 1, .payload = score), HPSM_E_QUEUE_FULL);
    GIVEN(hpsm_machine_cancel(rig.machine, GO));
    RETURNS(POST(GO, .delay = 1, .payload = score), HPSM_QUEUED);
}
END_TEST

static void send_odd_then_aligned(hpsm_call *call) {
    for (int delay = 0; delay < 2; delay++) {
        hpsm_message odd = {PONG, HPSM_PAYLOAD(char, &(char){1}), .delay = delay};
        hpsm_message even = {PING, HPSM_PAYLOAD(aligned, &(aligned){7}), .delay = delay};
        RETURNS(hpsm_post(call, &odd), HPSM_QUEUED);
        RETURNS(hpsm_post(call, &even), HPSM_QUEUED);
    }
}

static void note_alignment(hpsm_call *call) {
    const aligned *value = HPSM_GET(aligned, call);
    note("%d off by %d", value->byte, (int)((uintptr_t)value % _Alignof(aligned)));
}

START_TEST(a_payload_is_aligned_in_every_queue) {
    states("a b");
    state(A)->defer = HPSM_IDS(PING, PONG);
    TRANSITION(HPSM_ROOT, GO, 0, .action = send_odd_then_aligned);
    TRANSITION(B, PING, 0, .action = note_alignment);
    TRANSITION(B, PONG, 0);
    start();
    GIVEN(send_event(GO));
    GIVEN(update(1));
    MOVE(HPSM_CHANGE, B, "exit a, enter b, 7 off by 0, 7 off by 0");
    SEND(GO, "7 off by 0");
    UPDATE(1, "7 off by 0");
}
END_TEST

START_TEST(a_payload_that_contradicts_itself_is_refused) {
    states("a");
    TRANSITION(A, GO, 0, ACTION("go"));
    start();
    int value = 0;
    const hpsm_payload broken[] = {{HPSM_TYPE(int), NULL},
                                   {{NULL, 4, 4}, &value},
                                   {{"int", 4, 3}, &value},
                                   {{"int", 4, 4096}, &value}};
    for (size_t i = 0; i < HPSM_COUNT(broken); i++) {
        ck_assert_int_lt(hpsm_machine_send(rig.machine, GO, &broken[i]), 0);
        ck_assert_int_lt(hpsm_machine_reset(rig.machine, A, &broken[i]), 0);
        ck_assert_int_lt(POST(GO, .delay = 1, .payload = &broken[i]), 0);
        ck_assert_int_lt(hpsm_machine_probe(rig.machine, GO, &broken[i], NULL, NULL), 0);
    }
    UPDATE(1, "");
}
END_TEST

Suite *payloads_suite(void) {
    return SUITE("payloads", the_guard_the_action_every_state_entered_and_observers_read_a_payload,
                 a_type_is_the_same_through_a_macro_and_as_cpp_spells_it,
                 a_payload_is_copied_when_it_is_asked_for, no_entry_sees_an_earlier_entry_s_payload,
                 on_update_sees_nothing_of_the_steps_before_it,
                 a_state_that_requires_a_type_refuses_another_and_names_both,
                 a_start_without_the_required_payload_is_refused,
                 resuming_a_state_does_not_need_its_required_payload,
                 types_are_compared_by_size_and_by_name_without_struct_const_or_spaces,
                 on_resume_reads_the_result_and_which_state_closed_and_how,
                 each_region_s_on_resume_reads_its_own_closed_state,
                 the_queue_holds_a_kilobyte_of_payload,
                 a_payload_of_more_than_a_kilobyte_is_refused_from_outside_too,
                 payload_room_of_the_lasting_queues_is_limited_and_given_back,
                 a_payload_is_aligned_in_every_queue, a_payload_that_contradicts_itself_is_refused);
}
