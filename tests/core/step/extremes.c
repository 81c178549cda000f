/* The deepest and the largest charts that are allowed. */
#define _DEFAULT_SOURCE
#include "../suites.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

/* AddressSanitizer pads every frame. */
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { STACK_BYTES = 1024 * 1024 };
#else
enum { STACK_BYTES = 64 * 1024 };
#endif

static hpsm_state_desc many[HPSM_MAX_STATES];
static hpsm_error error;
static int entered, exited;

static void count_enter(hpsm_call *call) {
    (void)call;
    entered++;
}

static void count_exit(hpsm_call *call) {
    (void)call;
    exited++;
}

static void add(hpsm_id id, hpsm_id parent, hpsm_kind kind) {
    many[rig.desc.state_count++] = (hpsm_state_desc){
        .id = id, .parent = parent, .kind = kind, .on_enter = count_enter, .on_exit = count_exit};
}

static void begin(void) {
    states("");
    rig.desc.states = many;
    entered = exited = 0;
}

enum { OUTSIDE = 1000, MEMORY };

/* States 1 to `depth`, each in the one before and every other one parallel. */
static void describe_a_chain(hpsm_id depth) {
    begin();
    for (hpsm_id id = 1; id <= depth; id++)
        add(id, id - 1, id % 2 == 0 && id < depth ? HPSM_PARALLEL : 0);
    add(OUTSIDE, 0, 0);
    many[rig.desc.state_count++] =
        (hpsm_state_desc){.id = MEMORY, .parent = 1, .kind = HPSM_DEEP_HISTORY};
    TRANSITION(depth, 0, OUTSIDE, .after = 1);
    TRANSITION(OUTSIDE, BACK, MEMORY);
}

static void ignore_trace(const hpsm_trace *trace, void *user) {
    (void)trace, (void)user;
}

/* Check cannot end a test from another thread, so this only counts what fails. */
static void *run_the_deepest_chart(void *failures) {
    static unsigned char bytes[1 << 15];
    rig.chart = hpsm_chart_create(&rig.desc, &error);
    rig.machine = hpsm_machine_create(rig.chart, NULL);
    rig.observer.on_trace = ignore_trace;
    int failed = hpsm_machine_subscribe(rig.machine, &rig.observer) != HPSM_OK;
    failed += hpsm_machine_start(rig.machine, NULL) != HPSM_OK;
    failed += update(1) != HPSM_OK;
    failed += send_event(BACK) != HPSM_OK;
    failed += hpsm_machine_draw(rig.machine, NULL) != HPSM_OK;
    failed += move(HPSM_PUSH, OUTSIDE) != HPSM_OK;
    size_t size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, NULL);
    failed += hpsm_machine_restore(rig.machine, bytes, size, NULL, NULL) != HPSM_OK;
    failed += move(HPSM_POP_TO, HPSM_MAX_DEPTH) != HPSM_OK;
    failed += hpsm_machine_state(rig.machine) != HPSM_MAX_DEPTH;
    failed += hpsm_machine_stop(rig.machine) != HPSM_OK;
    *(int *)failures = failed;
    return NULL;
}

START_TEST(the_deepest_chart_runs_on_a_64_kb_stack) {
    describe_a_chain(HPSM_MAX_DEPTH);
    size_t stack = PTHREAD_STACK_MIN > STACK_BYTES ? PTHREAD_STACK_MIN : STACK_BYTES;
    pthread_attr_t attributes;
    pthread_t thread;
    int failures = -1;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, stack), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_the_deepest_chart, &failures), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    ck_assert_int_eq(failures, 0);
    ck_assert_int_eq(entered, 2 * HPSM_MAX_DEPTH + 2);
    ck_assert_int_eq(exited, entered + HPSM_MAX_DEPTH + 1);
}
END_TEST

START_TEST(one_level_more_is_refused) {
    describe_a_chain(HPSM_MAX_DEPTH + 1);
    ck_assert(!hpsm_chart_create(&rig.desc, &error));
    RETURNS(error.code, HPSM_E_LIMIT);
    MENTIONS(error.message, "128");
}
END_TEST

START_TEST(families_may_be_as_deep_as_states_and_no_deeper) {
    hpsm_event_desc chain[HPSM_MAX_DEPTH + 1];
    for (hpsm_id id = 1; id <= HPSM_MAX_DEPTH + 1; id++)
        chain[id - 1] = (hpsm_event_desc){.id = id, .family = id - 1};
    states("a");
    TRANSITION(A, 1, 0, ACTION("act"));
    rig.desc.events = chain;
    rig.desc.event_count = HPSM_COUNT(chain);
    ck_assert(!hpsm_chart_create(&rig.desc, &error));
    RETURNS(error.code, HPSM_E_LIMIT);
    rig.desc.event_count--;
    start();
    SEND(HPSM_MAX_DEPTH, "act");
}
END_TEST

static void start_many(const hpsm_transition_desc *transitions, size_t count) {
    rig.desc.transitions = transitions;
    rig.desc.transition_count = count;
    rig.chart = hpsm_chart_create(&rig.desc, &error);
    ck_assert_msg(rig.chart, "%s", error.message);
    rig.machine = hpsm_machine_create(rig.chart, NULL);
    GIVEN(hpsm_machine_start(rig.machine, NULL));
}

/* Spreads ids over the whole range, as hashes of names would be. */
static hpsm_id sparse(int index) {
    return 1 + index % HPSM_MAX_STATES * 32768;
}

START_TEST(the_largest_chart_runs_with_sparse_ids_and_an_event_for_each_state) {
    static hpsm_transition_desc ring[HPSM_MAX_STATES];
    begin();
    for (int i = 0; i < HPSM_MAX_STATES; i++) {
        add(sparse(i), 0, 0);
        ring[i] = (hpsm_transition_desc){.from = sparse(i), .on = sparse(i), .to = sparse(i + 1)};
    }
    start_many(ring, HPSM_COUNT(ring));
    int wrong = 0;
    for (int i = 0; i < HPSM_MAX_STATES; i++) {
        wrong += send_event(sparse(i + 1)) != HPSM_UNHANDLED;
        wrong += send_event(sparse(i)) != HPSM_OK;
    }
    for (int i = 1; i < HPSM_MAX_STATES; i++)
        wrong += move(HPSM_PUSH, sparse(i)) != HPSM_OK;
    ck_assert_int_eq(wrong, 0);
    GIVEN(hpsm_machine_stop(rig.machine));
    ck_assert_int_eq(exited, 2 * HPSM_MAX_STATES);
}
END_TEST

START_TEST(hundreds_of_regions_move_in_one_step) {
    enum { REGION_COUNT = 300 };
    static hpsm_transition_desc transitions[REGION_COUNT];
    begin();
    add(1, 0, HPSM_PARALLEL);
    for (int i = 0; i < REGION_COUNT; i++) {
        hpsm_id region = 2 + 3 * i;
        add(region, 1, 0);
        add(region + 1, region, 0);
        add(region + 2, region, i % 2 ? HPSM_FINAL : 0);
        transitions[i] = (hpsm_transition_desc){.from = region + 1, .on = GO, .to = region + 2};
    }
    start_many(transitions, HPSM_COUNT(transitions));
    SEND(GO, "");
    ck_assert_int_eq(exited, REGION_COUNT);
}
END_TEST

Suite *extremes_suite(void) {
    return SUITE("extremes", the_deepest_chart_runs_on_a_64_kb_stack, one_level_more_is_refused,
                 families_may_be_as_deep_as_states_and_no_deeper,
                 the_largest_chart_runs_with_sparse_ids_and_an_event_for_each_state,
                 hundreds_of_regions_move_in_one_step);
}
