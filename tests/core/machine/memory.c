/* Allocators, the caller's buffers, and lean machines. */
#include "../suites.h"

#include <stdlib.h>
#include <string.h>

static struct heap {
    int calls;
    int live;
    int failing_call;
} heap;

static void *allocate(void *user, size_t size) {
    ck_assert_ptr_eq(user, &heap);
    if (++heap.calls == heap.failing_call)
        return NULL;
    heap.live++;
    void *memory = malloc(size);
    return memory ? memset(memory, 0xa5, size) : NULL;
}

static void release(void *user, void *memory) {
    ck_assert_ptr_eq(user, &heap);
    ck_assert_ptr_nonnull(memory);
    heap.live--;
    free(memory);
}

static void describe_a_busy_chart(void) {
    static const hpsm_id deferred[] = {PING, 0};
    states("a(a1 a2 h) p[left(l1) right(r1)] detail");
    state(H)->kind = HPSM_DEEP_HISTORY;
    state(A)->defer = deferred;
    state(DETAIL)->repeats = true;
    state(DETAIL)->data = (hpsm_type)HPSM_TYPE(double);
    TRANSITION(A1, 0, A2, .after = 1);
    TRANSITION(A, GO, P);
    TRANSITION(P, PING, H, .op = HPSM_PUSH);
    trim_histories();
    rig.desc.allocator = (hpsm_allocator){allocate, release, &heap};
    heap = (struct heap){0};
}

static void exercise(hpsm_machine *machine) {
    GIVEN(hpsm_machine_start(machine, NULL));
    RETURNS(hpsm_machine_send(machine, PING, INT(7)), HPSM_DEFERRED);
    RETURNS(hpsm_machine_post(machine, &(hpsm_message){GO, INT(8), .delay = 2}), HPSM_QUEUED);
    GIVEN(hpsm_machine_update(machine, 3));
    GIVEN(hpsm_machine_push(machine, DETAIL, NULL));
    ck_assert_str_eq(stacks_of(machine), "~p(~left(~l1) ~right(~r1)) ~a(~a2) detail");
}

static bool make_and_free_everything(void) {
    hpsm_error error;
    hpsm_chart *chart = hpsm_chart_create(&rig.desc, &error);
    if (!chart) {
        RETURNS(error.code, HPSM_E_MEMORY);
        MENTIONS(error.message, "memory");
        return false;
    }
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_pool *pool = hpsm_pool_create(chart, 3, NULL, 0);
    bool made = machine && pool;
    GIVEN(hpsm_pool_destroy(pool));
    GIVEN(hpsm_machine_destroy(machine));
    hpsm_chart_destroy(chart);
    return made;
}

START_TEST(each_allocation_failing_in_turn_gives_a_clean_error_and_no_leak) {
    describe_a_busy_chart();
    ck_assert(make_and_free_everything());
    int count = heap.calls;
    ck_assert_int_ge(count, 3);
    for (int failing = 1; failing <= count; failing++) {
        heap = (struct heap){.failing_call = failing};
        ck_assert(!make_and_free_everything());
        ck_assert_int_eq(heap.live, 0);
    }
}
END_TEST

START_TEST(nothing_allocates_after_creation) {
    describe_a_busy_chart();
    build();
    hpsm_pool *pool = hpsm_pool_create(rig.chart, 2, NULL, 0);
    int calls = heap.calls;
    exercise(rig.machine);
    exercise(hpsm_pool_machine(pool, 1));
    GIVEN(hpsm_pool_update(pool, 1));
    unsigned char bytes[1024];
    size_t size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, NULL);
    GIVEN(hpsm_machine_restore(rig.machine, bytes, size, NULL, NULL));
    ck_assert_int_eq(heap.calls, calls);
    GIVEN(hpsm_pool_destroy(pool));
}
END_TEST

static unsigned char *dirty_buffer(size_t size) {
    unsigned char *buffer = malloc(size);
    ck_assert_ptr_nonnull(buffer);
    return memset(buffer, 0xa5, size);
}

START_TEST(a_chart_and_a_machine_run_in_buffers_of_just_their_size) {
    describe_a_busy_chart();
    size_t chart_size = hpsm_chart_size(&rig.desc);
    unsigned char *chart_buffer = dirty_buffer(chart_size);
    hpsm_chart *chart = hpsm_chart_init(chart_buffer, chart_size, &rig.desc, NULL);
    size_t machine_size = hpsm_machine_size(chart);
    unsigned char *machine_buffer = dirty_buffer(machine_size);
    hpsm_error error;
    hpsm_machine *machine = hpsm_machine_init(machine_buffer, machine_size, chart, NULL, &error);
    RETURNS(error.code, HPSM_OK);
    exercise(machine);
    GIVEN(hpsm_machine_destroy(machine));
    hpsm_chart_destroy(chart);
    ck_assert_int_eq(heap.calls, 0);
    ck_assert_int_eq(heap.live, 0);
    free(machine_buffer);
    free(chart_buffer);
}
END_TEST

START_TEST(a_short_or_misaligned_buffer_is_refused) {
    describe_a_busy_chart();
    build();
    size_t chart_size = hpsm_chart_size(&rig.desc);
    size_t machine_size = hpsm_machine_size(rig.chart);
    unsigned char *buffer = dirty_buffer(chart_size + machine_size);
    const struct {
        unsigned char *start;
        size_t missing;
        const char *cause;
    } cases[] = {{buffer, 1, "bytes"}, {buffer + 1, 0, "align"}};
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        hpsm_error errors[2];
        ck_assert(
            !hpsm_chart_init(cases[i].start, chart_size - cases[i].missing, &rig.desc, &errors[0]));
        ck_assert(!hpsm_machine_init(cases[i].start, machine_size - cases[i].missing, rig.chart,
                                     NULL, &errors[1]));
        for (size_t j = 0; j < HPSM_COUNT(errors); j++) {
            RETURNS(errors[j].code, HPSM_E_BUFFER);
            MENTIONS(errors[j].message, cases[i].cause);
        }
    }
    free(buffer);
}
END_TEST

START_TEST(a_chart_outlives_its_description) {
    char *text = (char *)dirty_buffer(32);
    memcpy(text, "own\0sesame\0key\0flow", 20);
    hpsm_id lists[] = {PING, 0, R2, 0};
    states(REGIONS);
    rig.desc.name = text + 15;
    rig.desc.initial = A;
    state(A)->name = text;
    state(A)->defer = lists;
    event(GO)->name = text + 4;
    TRANSITION(A, GO, L2, .also_to = lists + 2, .guard = gate, .guard_name = text + 11);
    start();
    memset(text, 'x', 32);
    free(text);
    memset(lists, 0xff, sizeof lists);
    memset(rig.states, 0xff, sizeof rig.states);
    memset(rig.transitions, 0xff, sizeof rig.transitions);
    memset(rig.events, 0xff, sizeof rig.events);
    ck_assert_str_eq(hpsm_chart_describe(rig.chart)->name, "flow");
    RETURNS(send_event(PING), HPSM_DEFERRED);
    RETURNS(send_event(GO), HPSM_GUARDED);
    MENTIONS(refusal(), "own", "sesame", "key");
    rig.open = true;
    GIVEN(send_event(GO));
    STACKS("p(left(l2) right(r2))");
}
END_TEST

static void describe_a_crowd(void) {
    states("p(a b c d)");
    rig.desc.limits.lean = true;
    for (hpsm_id id = A; id <= D; id++)
        TRANSITION(id, NEXT, id == D ? A : id + 1);
}

START_TEST(a_machine_of_a_crowd_takes_at_most_64_bytes) {
    describe_a_crowd();
    start();
    ck_assert_uint_le(hpsm_machine_size(rig.chart), 64);
    SEND(NEXT, "exit a, enter b");
}
END_TEST

START_TEST(a_lean_machine_refuses_what_it_has_no_room_for) {
    describe_a_crowd();
    start();
    EXPECT(move(HPSM_PUSH, B), HPSM_E_STACK_FULL, "");
    EXPECT(POST(NEXT, .delay = 1), HPSM_E_QUEUE_FULL, "");
    RETURNS(hpsm_machine_error(rig.machine, NULL), HPSM_OK);
    EXPECT(hpsm_machine_cancel(rig.machine, NEXT), HPSM_OK, "");
    ck_assert(!hpsm_machine_wait(rig.machine, 0, &(hpsm_wait){0}));
}
END_TEST

START_TEST(a_lean_machine_can_keep_its_errors_and_mistakes) {
    describe_a_crowd();
    rig.desc.keeps_errors = true;
    WHEN("enter b", .op = HPSM_POP);
    start();
    EXPECT(move(HPSM_PUSH, B), HPSM_E_STACK_FULL, "");
    RETURNS(hpsm_machine_error(rig.machine, NULL), HPSM_E_STACK_FULL);
    RETURNS(hpsm_machine_mistake(rig.machine, NULL), HPSM_OK);
    hpsm_machine_send(rig.machine, NEXT, NULL);
    RETURNS(hpsm_machine_mistake(rig.machine, NULL), HPSM_E_NOTHING_TO_POP);
}
END_TEST

START_TEST(a_lean_machine_still_has_clocks_tokens_observers_and_a_queue) {
    describe_a_crowd();
    TRANSITION(B, 0, C, .after = 1);
    WHEN("enter c", .send = NEXT, .value = 7);
    start();
    observe();
    hpsm_token token = newest(A).token;
    EXPECT(POST(NEXT, .token = token), HPSM_OK, "exit a, enter b, change a>b");
    EXPECT(POST(NEXT, .token = token), HPSM_E_STALE, "");
    UPDATE(1.5, "exit b, enter c, change b>c, exit c, enter d=7, change c>d=7");
    SECONDS(newest(P).time, 1.5);
}
END_TEST

START_TEST(a_lean_machine_has_room_for_what_its_transitions_and_limits_ask) {
    states("a(a1 a2) b(b1) detail");
    rig.desc.limits = (hpsm_limits){.lean = true, .delayed = 1, .repeats = 2};
    state(A1)->defer = HPSM_IDS(PING);
    state(DETAIL)->repeats = true;
    TRANSITION(A1, GO, A2, .op = HPSM_PUSH);
    TRANSITION(A2, GO, B1, .op = HPSM_PUSH);
    TRANSITION(HPSM_ROOT, OPEN, DETAIL, .op = HPSM_PUSH);
    start();
    RETURNS(send_event(PING), HPSM_DEFERRED);
    GIVEN(move(HPSM_PUSH, A2));
    GIVEN(send_event(GO));
    GIVEN(send_event(OPEN));
    GIVEN(send_event(OPEN));
    STACKS("~a(~a1 ~a2) ~b(~b1) ~detail detail");
    RETURNS(POST(GO, .delay = 1), HPSM_QUEUED);
    RETURNS(POST(GO, .delay = 1), HPSM_E_QUEUE_FULL);
}
END_TEST

Suite *memory_suite(void) {
    return SUITE(
        "memory", each_allocation_failing_in_turn_gives_a_clean_error_and_no_leak,
        nothing_allocates_after_creation, a_chart_and_a_machine_run_in_buffers_of_just_their_size,
        a_short_or_misaligned_buffer_is_refused, a_chart_outlives_its_description,
        a_machine_of_a_crowd_takes_at_most_64_bytes, a_lean_machine_refuses_what_it_has_no_room_for,
        a_lean_machine_can_keep_its_errors_and_mistakes,
        a_lean_machine_still_has_clocks_tokens_observers_and_a_queue,
        a_lean_machine_has_room_for_what_its_transitions_and_limits_ask);
}
