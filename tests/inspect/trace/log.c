/* The lines that a trace log writes. What a reader makes of them is tested with the reader. */
#include "../common.h"

START_TEST(a_log_writes_its_version_then_the_chart_the_machine_and_each_step) {
    hpsm_machine *machine = started(
        CHART(.name = "door", STATES({.id = A}, {.id = B}),
              .events = &(hpsm_event_desc){.id = GO, .name = "go"}, .event_count = 1,
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .after = 1.5, .to = A})));
    hpsm_trace_log log = {.output = page()};
    hpsm_trace_log_add(&log, machine, "d");
    ck_assert_str_eq(written(),
                     "{\"kind\":\"trace\",\"format\":\"hpsm\",\"version\":1}\n"
                     "{\"kind\":\"chart\",\"chart\":1,\"name\":\"door\",\"initial\":[1],"
                     "\"states\":[{\"id\":1,\"name\":\"a\"},{\"id\":2,\"name\":\"b\"}],"
                     "\"transitions\":[{\"from\":1,\"on\":1,\"op\":\"change\",\"to\":[2]},"
                     "{\"from\":2,\"on\":-3,\"op\":\"change\",\"to\":[1],\"after\":1.5}],"
                     "\"events\":[{\"id\":1,\"name\":\"go\"}]}\n"
                     "{\"time\":0,\"machine\":\"d\",\"kind\":\"attach\",\"id\":1,\"chart\":1}\n"
                     "{\"time\":0,\"machine\":\"d\",\"kind\":\"state\",\"id\":1,\"chart\":1,"
                     "\"activations\":[{\"id\":1,\"clock\":0}]}\n");
    hpsm_machine_change(machine, B, NULL);
    hpsm_machine_update(machine, 0.125);
    ck_assert_int_eq(hpsm_trace_log_close(&log), HPSM_OK);
    hpsm_machine_update(machine, 5);
    ck_assert_str_eq(
        written(),
        "{\"time\":0,\"machine\":\"d\",\"kind\":\"exit\",\"id\":1,\"step\":1,\"state\":\"a\"}\n"
        "{\"time\":0,\"machine\":\"d\",\"kind\":\"enter\",\"id\":1,\"step\":1,\"state\":\"b\"}\n"
        "{\"time\":0,\"machine\":\"d\",\"kind\":\"state\",\"id\":1,\"chart\":1,\"activations\":"
        "[{\"id\":2,\"clock\":0,\"timers\":[{\"transition\":1,\"seconds\":1.5}]}]}\n"
        "{\"time\":0,\"machine\":\"d\",\"kind\":\"move\",\"id\":1,\"step\":1,\"op\":\"change\","
        "\"from\":\"a\",\"to\":\"b\"}\n"
        "{\"time\":0.125,\"machine\":\"d\",\"kind\":\"clock\",\"id\":1}\n"
        "{\"kind\":\"end\"}\n");
}
END_TEST

START_TEST(what_the_engine_does_not_report_is_written_at_the_next_update_or_flush) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}));
    hpsm_machine *machine = started(chart);
    hpsm_trace_log log = {.output = page()};
    hpsm_trace_log_add(&log, machine, NULL);
    written();
    hpsm_trace_log_flush(&log);
    ck_assert_str_eq(written(), "");
    hpsm_machine_post(machine, &(hpsm_message){.event = GO, .delay = 2});
    hpsm_machine_update(machine, 0.125);
    ck_assert_has(written(), "\"events\":[{\"event\":\"go\",\"seconds\":1.875}]");
    hpsm_machine_copy(machine, machine_of(chart));
    hpsm_trace_log_flush(&log);
    ck_assert_has(written(), "\"activations\":[]");
    hpsm_trace_log_close(&log);
}
END_TEST

static hpsm_result fail_once(void *user, const char *text, size_t size) {
    (void)text, (void)size;
    int *writes = user;
    return ++*writes == 6 ? HPSM_E_IO : HPSM_OK;
}

START_TEST(after_an_error_a_log_writes_nothing_and_the_machine_runs_on) {
    int writes = 0;
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}));
    hpsm_machine *machine = started(chart);
    hpsm_trace_log log = {.output = {fail_once, &writes}};
    ck_assert_int_eq(hpsm_trace_log_add(&log, machine, NULL), HPSM_OK);
    ck_assert_int_eq(hpsm_machine_change(machine, B, NULL), HPSM_OK);
    ck_assert_int_eq(hpsm_trace_log_add(&log, started(chart), NULL), HPSM_E_IO);
    ck_assert_int_eq(hpsm_trace_log_flush(&log), HPSM_E_IO);
    ck_assert_int_eq(hpsm_trace_log_close(&log), HPSM_E_IO);
    ck_assert_int_eq(writes, 6);
}
END_TEST

static hpsm_trace_log hooks_log;

static void close_log(hpsm_call *call) {
    (void)call;
    ck_assert_int_eq(hpsm_trace_log_close(&hooks_log), HPSM_OK);
}

START_TEST(a_hook_may_close_a_log_and_it_may_then_begin_another_trace) {
    hpsm_machine *machine = started(CHART(STATES({.id = A, .on_exit = close_log}, {.id = B})));
    hooks_log.output = page();
    hpsm_trace_log_add(&hooks_log, machine, NULL);
    hpsm_machine_change(machine, B, NULL);
    ck_assert_str_eq(strstr(written(), "{\"kind\":\"end\"}"), "{\"kind\":\"end\"}\n");
    ck_assert_int_eq(hpsm_trace_log_add(&hooks_log, machine, NULL), HPSM_OK);
    ck_assert_has(written(), "\"version\":1}\n{\"kind\":\"chart\",\"chart\":1,");
    hpsm_trace_log_close(&hooks_log);
}
END_TEST

START_TEST(no_name_can_drive_a_terminal_from_a_log_or_a_text_trace) {
    hpsm_machine *machine = machine_of(CHART(STATES({.id = A, .name = "a\xC2\x9B\x1B\x9B"})));
    hpsm_trace_log log = {.output = page()};
    hpsm_trace_log_add(&log, machine, "\xC2\x85");
    hpsm_trace_log_close(&log);
    const char *lines = written();
    ck_assert_has(lines, "\"name\":\"a\\u009b\\u001b\xEF\xBF\xBD\"");
    ck_assert_has(lines, "\"machine\":\"\\u0085\"");
    hpsm_tracer tracer = {.output = page(), .detail = HPSM_DETAIL_MOVES};
    hpsm_tracer_attach(&tracer, machine);
    hpsm_machine_start(machine, NULL);
    ck_assert_has(written(), "-> a\xEF\xBF\xBD\xE2\x90\x9B\xEF\xBF\xBD (start)");
}
END_TEST

Suite *log_suite(void) {
    return SUITE("log", a_log_writes_its_version_then_the_chart_the_machine_and_each_step,
                 what_the_engine_does_not_report_is_written_at_the_next_update_or_flush,
                 after_an_error_a_log_writes_nothing_and_the_machine_runs_on,
                 a_hook_may_close_a_log_and_it_may_then_begin_another_trace,
                 no_name_can_drive_a_terminal_from_a_log_or_a_text_trace);
}
