/* Callers' mistakes, and memory that runs out. */
#include "common.h"

#include <stdlib.h>

START_TEST(outputs_refuse_what_is_missing) {
    char byte = 0;
    const hpsm_output outputs[] = {hpsm_to_file(NULL),
                                   hpsm_to_text(NULL),
                                   hpsm_to_ring(NULL),
                                   hpsm_to_text(&(hpsm_text){0}),
                                   hpsm_to_ring(&(hpsm_ring){.data = &byte}),
                                   {0}};
    for (size_t i = 0; i < HPSM_COUNT(outputs); i++)
        ck_assert_int_eq(hpsm_chart_diagram(CHART(STATES({.id = A})), HPSM_DOT, outputs[i]),
                         HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_ring_dump(NULL, page()), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_ring_dump(&(hpsm_ring){.data = &byte, .size = 1}, (hpsm_output){0}),
                     HPSM_E_ARGUMENT);
}
END_TEST

START_TEST(a_short_buffer_is_the_result_of_whatever_wrote) {
    char data[4];
    hpsm_machine *machine = started(CHART(STATES({.id = A})));
    for (size_t size = 0; size <= sizeof data; size++) {
        hpsm_output output = hpsm_to_text(&(hpsm_text){.data = data, .size = size});
        hpsm_error error;
        ck_assert_int_eq(hpsm_explain(machine, GO, NULL, output), HPSM_E_BUFFER);
        ck_assert_int_eq(hpsm_machine_diagram(machine, HPSM_MERMAID, output), HPSM_E_BUFFER);
        hpsm_search(hpsm_machine_chart(machine), &(hpsm_search_desc){.output = output}, &error);
        ck_assert_int_eq(error.code, HPSM_E_BUFFER);
    }
}
END_TEST

START_TEST(a_tracer_is_on_one_machine_at_a_time) {
    hpsm_chart *chart = CHART(STATES({.id = A}));
    hpsm_machine *first = machine_of(chart);
    hpsm_machine *second = machine_of(chart);
    hpsm_tracer tracer = {.output = page()};
    ck_assert_int_eq(hpsm_tracer_attach(NULL, first), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_tracer_attach(&tracer, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_tracer_attach(&(hpsm_tracer){0}, first), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_tracer_detach(NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_tracer_attach(&tracer, first), HPSM_OK);
    ck_assert_int_eq(hpsm_tracer_attach(&tracer, second), HPSM_E_DUPLICATE);
    hpsm_machine_destroy(first);
    ck_assert_int_eq(hpsm_tracer_detach(&tracer), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_tracer_attach(&tracer, second), HPSM_OK);
}
END_TEST

static void explain_mid_step(const hpsm_move *move, void *user) {
    *(hpsm_result *)user = hpsm_explain(move->machine, GO, NULL, page());
}

START_TEST(explain_and_diagrams_refuse_bad_arguments_and_the_wrong_time) {
    hpsm_chart *chart = CHART(STATES({.id = A}));
    hpsm_machine *machine = machine_of(chart);
    ck_assert_int_eq(hpsm_explain(NULL, GO, NULL, page()), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_explain(machine, 0, NULL, page()), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_explain(machine, GO, NULL, (hpsm_output){0}), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_chart_diagram(NULL, HPSM_DOT, page()), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_chart_diagram(chart, (hpsm_notation)(HPSM_DOT | HPSM_MERMAID), page()),
                     HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_machine_diagram(NULL, HPSM_DOT, page()), HPSM_E_ARGUMENT);
    ck_assert_str_eq(written(), "");
    hpsm_result result = HPSM_OK;
    hpsm_observer observer = {.on_state_changed = explain_mid_step, .user = &result};
    hpsm_machine_subscribe(machine, &observer);
    hpsm_machine_start(machine, NULL);
    ck_assert_int_eq(result, HPSM_E_BUSY);
}
END_TEST

static hpsm_result search_error(const hpsm_chart *chart, hpsm_search_desc desc) {
    hpsm_error error;
    ck_assert_int_eq(hpsm_search(chart, &desc, &error), HPSM_SEARCH_FAILED);
    ck_assert_str_ne(error.message, "");
    return error.code;
}

static hpsm_result move_error(const hpsm_chart *chart, hpsm_hook_move move) {
    return search_error(chart, (hpsm_search_desc){.moves = &move, .move_count = 1});
}

START_TEST(a_search_refuses_what_it_cannot_mean) {
    hpsm_chart *chart = CHART(
        STATES({.id = A}, {.id = B, .parent = A}, {.id = H, .parent = A, .kind = HPSM_HISTORY}));
    ck_assert_int_eq(search_error(NULL, (hpsm_search_desc){0}), HPSM_E_ARGUMENT);
    ck_assert_int_eq(search_error(chart, (hpsm_search_desc){.home = C}), HPSM_E_UNKNOWN_STATE);
    ck_assert_int_eq(search_error(chart, (hpsm_search_desc){.home = H}), HPSM_E_ARGUMENT);
    ck_assert_int_eq(search_error(chart, (hpsm_search_desc){.move_count = 1}), HPSM_E_ARGUMENT);
    ck_assert_int_eq(search_error(chart, (hpsm_search_desc){.max_configurations = SIZE_MAX}),
                     HPSM_E_LIMIT);
    ck_assert_int_eq(move_error(chart, (hpsm_hook_move){.from = A}), HPSM_E_ARGUMENT);
    ck_assert_int_eq(move_error(chart, (hpsm_hook_move){.op = HPSM_STOP, .to = A}),
                     HPSM_E_ARGUMENT);
    ck_assert_int_eq(move_error(chart, (hpsm_hook_move){.to = C}), HPSM_E_UNKNOWN_STATE);
    ck_assert_int_eq(move_error(chart, (hpsm_hook_move){.from = C, .to = A}), HPSM_E_UNKNOWN_STATE);
    ck_assert(!hpsm_in_search(NULL) && !hpsm_search_guess(NULL, "x"));
    hpsm_search_skipped(NULL);
}
END_TEST

typedef struct budget {
    int fails_at; /* The one allocation that fails, counted from 0. */
    int made, held;
} budget;

static void *spend(void *user, size_t size) {
    budget *b = user;
    if (b->made++ == b->fails_at)
        return NULL;
    b->held++;
    return malloc(size);
}

static void refund(void *user, void *memory) {
    ((budget *)user)->held--;
    free(memory);
}

static hpsm_result draw_it(const hpsm_chart *chart) {
    return hpsm_chart_diagram(chart, HPSM_DOT, page());
}

static hpsm_result search_it(const hpsm_chart *chart) {
    hpsm_error error;
    hpsm_verdict verdict =
        hpsm_search(chart, &(hpsm_search_desc){.home = A, .run_hooks = true}, &error);
    ck_assert_int_eq(verdict, error.code == HPSM_OK ? HPSM_FAULTY : HPSM_SEARCH_FAILED);
    return error.code;
}

static void fail_each_allocation(hpsm_chart_desc desc,
                                 hpsm_result (*use)(const hpsm_chart *chart)) {
    budget b = {0};
    desc.allocator = (hpsm_allocator){spend, refund, &b};
    hpsm_chart *chart = chart_from(desc);
    for (;; b.fails_at++) {
        b.made = 0;
        hpsm_result result = use(chart);
        ck_assert_int_eq(b.held, 0);
        ck_assert_int_eq(result, b.made > b.fails_at ? HPSM_E_MEMORY : HPSM_OK);
        if (result == HPSM_OK)
            break;
    }
    ck_assert_int_gt(b.fails_at, 1);
}

START_TEST(each_failed_allocation_is_a_clean_error) {
    hpsm_chart_desc desc = {
        STATES({.id = A, .done_event = DONE}, {.id = B, .repeats = true}, {.id = C}),
        TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = GO, .to = B, .op = HPSM_PUSH},
                    {.from = B, .after = 1, .to = C, .guard = yes}),
        .limits.repeats = 24};
    fail_each_allocation(desc, draw_it);
    fail_each_allocation(desc, search_it);
}
END_TEST

static void post_go(hpsm_call *call) {
    hpsm_post(call, &(hpsm_message){.event = GO, .delay = 1});
}

/* The chart makes the search start again, and then look closer at a way home that takes too long.
 */
START_TEST(each_failed_allocation_is_a_clean_error_when_time_is_in_doubt) {
    hpsm_chart_desc desc = {
        STATES({.id = A, .on_enter = post_go}, {.id = B}, {.id = C, .parent = B},
               {.id = D, .parent = B}, {.id = E}),
        TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .after = 2, .to = B},
                    {.from = C, .after = 1, .to = D}, {.from = D, .after = 1.5, .to = A})};
    fail_each_allocation(desc, search_it);
}
END_TEST

START_TEST(a_log_refuses_what_is_missing_and_a_machine_that_it_has) {
    hpsm_machine *machine = machine_of(CHART(STATES({.id = A})));
    hpsm_trace_log log = {.output = page()};
    hpsm_trace_log half = {.output = page(), .allocator.allocate = spend};
    ck_assert_int_eq(hpsm_trace_log_add(NULL, machine, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_trace_log_add(&log, NULL, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_trace_log_add(&(hpsm_trace_log){0}, machine, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_trace_log_add(&half, machine, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_trace_log_flush(NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_trace_log_close(NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_trace_log_close(&log), HPSM_OK);
    ck_assert_str_eq(written(), "");
    ck_assert_int_eq(hpsm_trace_log_add(&log, machine, NULL), HPSM_OK);
    ck_assert_int_eq(hpsm_trace_log_add(&log, machine, "again"), HPSM_E_DUPLICATE);
    ck_assert_int_eq(hpsm_trace_log_close(&log), HPSM_OK);
}
END_TEST

START_TEST(a_log_that_runs_out_of_memory_loses_at_most_that_machine) {
    enum { MACHINES = 20 };
    hpsm_pool *pool = hpsm_pool_create(CHART(STATES({.id = A})), MACHINES, NULL, 0);
    budget b = {0};
    do {
        b.made = 0;
        hpsm_trace_log log = {.output = page(), .allocator = {spend, refund, &b}};
        int refused = 0;
        for (size_t i = 0; i < MACHINES; i++) {
            hpsm_result result = hpsm_trace_log_add(&log, hpsm_pool_machine(pool, i), NULL);
            ck_assert(result == HPSM_OK || result == HPSM_E_MEMORY);
            refused += result != HPSM_OK;
        }
        ck_assert_int_eq(hpsm_trace_log_close(&log), HPSM_OK);
        ck_assert(b.held == 0 && refused <= 1);
        ck_assert_has(written(), refused ? "\"attach\",\"id\":19," : "\"attach\",\"id\":20,");
    } while (b.made > b.fails_at++);
    ck_assert_int_gt(b.fails_at, MACHINES);
    hpsm_pool_destroy(pool);
}
END_TEST

static hpsm_result write_nowhere(void *user, const char *text, size_t size) {
    (void)user, (void)text, (void)size;
    return HPSM_OK;
}

START_TEST(a_log_keeps_no_memory_for_the_machines_that_come_and_go) {
    hpsm_chart *chart = CHART(STATES({.id = A}));
    budget b = {.fails_at = -1};
    hpsm_trace_log log = {.output.write = write_nowhere, .allocator = {spend, refund, &b}};
    for (int i = 0; i < 1000; i++) {
        hpsm_machine *machine = hpsm_machine_create(chart, NULL);
        ck_assert_int_eq(hpsm_trace_log_add(&log, machine, NULL), HPSM_OK);
        hpsm_machine_destroy(machine);
        ck_assert_int_lt(b.held, 20);
    }
    hpsm_trace_log_close(&log);
}
END_TEST

Suite *misuse_suite(void) {
    return SUITE("misuse", outputs_refuse_what_is_missing,
                 a_short_buffer_is_the_result_of_whatever_wrote,
                 a_tracer_is_on_one_machine_at_a_time,
                 a_log_refuses_what_is_missing_and_a_machine_that_it_has,
                 a_log_that_runs_out_of_memory_loses_at_most_that_machine,
                 a_log_keeps_no_memory_for_the_machines_that_come_and_go,
                 explain_and_diagrams_refuse_bad_arguments_and_the_wrong_time,
                 a_search_refuses_what_it_cannot_mean, each_failed_allocation_is_a_clean_error,
                 each_failed_allocation_is_a_clean_error_when_time_is_in_doubt);
}
