/* The stored trace of version 1, and what becomes of files that are not quite it. */
#include "common.h"

#include <stdlib.h>

#define HEADER "{\"kind\":\"trace\",\"format\":\"hpsm\",\"version\":1}\n"
#define CHART_LINE "{\"kind\":\"chart\",\"chart\":1,\"states\":[{\"id\":1,\"name\":\"a\"}]}\n"
#define ATTACH "{\"time\":0,\"machine\":\"m\",\"kind\":\"attach\",\"id\":1,\"chart\":1}\n"
#define START HEADER CHART_LINE ATTACH

static struct trace *read_bytes(const char *bytes, size_t size) {
    FILE *file = fopen(scratch_path("trace"), "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    struct trace *trace = trace_open(scratch_path("trace"), NULL);
    ck_assert_ptr_nonnull(trace);
    trace_read_all(trace);
    return trace;
}

static void assert_problem(const char *text, const char *expected) {
    struct trace *trace = read_bytes(text, strlen(text));
    struct trace_status status = trace_status(trace);
    char problem[400] = "";
    if (status.problem)
        snprintf(problem, sizeof problem, "%lu: %s", status.problem_line, status.problem);
    ck_assert_str_eq(problem, expected);
    trace_close(trace);
}

static const char *source_text(const char *path) {
    static char text[1 << 15];
    const char *source = getenv("HPSM_SOURCE");
    ck_assert_msg(source, "HPSM_SOURCE is not set");
    snprintf(text, sizeof text, "%s/%s", source, path);
    FILE *file = fopen(text, "rb");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static const char *stored_trace(void) {
    return source_text("tests/fuzz/seeds/trace/version-1");
}

static void assert_is_stored_trace(const char *bytes, size_t size) {
    struct trace *trace = read_bytes(bytes, size);
    ck_assert_str_eq(problem_of(trace), "");
    ck_assert_str_eq(machines_of(trace), "flow (chart 0, 13 entries, stopped, ended)\n"
                                         "bat 1 (chart 1, 9 entries, stopped, ended)\n");
    ck_assert_str_eq(
        timeline_of(trace, 0, 0),
        "0 attach\n"
        "0 move start to menu by call; entered menu\n"
        "0 move change from menu to playing by event play; try 0; exited menu; entered game; "
        "entered world; entered playing; entered music; entered calm\n"
        "0.25 refusal by event jump: transition 2 (playing, on jump): its time has not come; try 2 "
        "its time has not come 0.75; try 7 a guard said no\n"
        "1 refusal loud by timeout if danger: guard danger said no\n"
        "1.25 stay playing by event jump; try 2\n"
        "1.25 move push from playing to paused by event pause; try 1; paused playing; entered "
        "paused\n"
        "1.75 keep paused by event save\n"
        "3.25 move pop from paused to playing by timeout; try 3; try 4 guard danger said no; "
        "exited paused; resumed playing\n"
        "3.25 refusal by event save: event save: no active state handles it\n"
        "3.75 refusal by event alarm: event alarm: it is stale: what it names has ended\n"
        "3.75 move reset from playing to over by event done; try 6; exited calm; exited music; "
        "exited playing; exited world; exited game; entered over\n"
        "3.75 move stop from over by final; exited over\n");
    ck_assert_str_eq(state_of(trace, 0, 7), "game 1.75 s\n"
                                            "  world 1.75 s\n"
                                            "    playing 1.25 s, under push 1\n"
                                            "    paused 0.5 s, push 1\n"
                                            "  music 1.75 s\n"
                                            "    calm 1.75 s\n"
                                            "timer 2 of 2 in 1 s, frozen\n"
                                            "timer 3 of 3 in 1.5 s\n"
                                            "timer 4 of 5 in 0 s\n"
                                            "timer 5 of 5 in inf s\n"
                                            "event alarm of 2 in 29.5 s\n"
                                            "event save is kept\n");
    trace_close(trace);
}

START_TEST(a_trace_of_version_1_reads_as_it_always_has) {
    const char *text = stored_trace();
    assert_is_stored_trace(text, strlen(text));
}
END_TEST

START_TEST(so_it_does_with_a_mark_and_crlf_with_cr_in_utf16_or_with_no_last_line_end) {
    static char saved[1 << 16];
    const char *text = stored_trace();
    assert_is_stored_trace(text, strlen(text) - 1);

    size_t size = (size_t)sprintf(saved, "\xEF\xBB\xBF");
    for (const char *at = text; *at; at++)
        size += (size_t)(*at == '\n' ? sprintf(saved + size, " \r\n\r\n")
                                     : sprintf(saved + size, "%c", *at));
    assert_is_stored_trace(saved, size);

    for (size = 0; text[size]; size++)
        saved[size] = (char)(text[size] == '\n' ? '\r' : text[size]);
    assert_is_stored_trace(saved, size);

    for (const char *end = "\n\r"; *end; end++) {
        size = (size_t)sprintf(saved, "\xFF\xFE");
        for (const char *at = text; *at; at++) {
            saved[size++] = (char)(*at == '\n' ? *end : *at);
            saved[size++] = '\0';
        }
        assert_is_stored_trace(saved, size);
    }
}
END_TEST

START_TEST(a_trace_cut_anywhere_gives_what_came_before_and_the_line) {
    const char *text = stored_trace();
    size_t entries = 0;
    unsigned long line = 1;
    for (size_t size = 1; text[size]; size++) {
        line += text[size - 1] == '\n';
        bool between_lines = text[size - 1] == '\n' || text[size] == '\n';
        if (!between_lines && size % 23 != 0)
            continue;
        struct trace *trace = read_bytes(text, size);
        struct trace_status status = trace_status(trace);
        ck_assert_int_eq(status.problem == NULL, between_lines && status.machine_count > 0);
        ck_assert(between_lines || status.problem_line == line);
        ck_assert_uint_ge(trace_entry_count(trace, 0), entries);
        entries = trace_entry_count(trace, 0);
        ck_assert(entries == 0 || strcmp(state_of(trace, 0, entries - 1), "(no state)") != 0);
        trace_close(trace);
    }
    ck_assert_uint_gt(entries, 10);
}
END_TEST

START_TEST(the_example_in_the_manual_is_a_trace) {
    const char *start = strstr(source_text("docs/trace-format.md"), HEADER);
    ck_assert_ptr_nonnull(start);
    struct trace *trace = read_bytes(start, strcspn(start, "`"));
    ck_assert_str_eq(problem_of(trace), "");
    ck_assert_str_eq(state_of(trace, 0, TRACE_NOW), "open 0.25 s\ntimer 1 of 0 in 1.75 s\n");
    trace_close(trace);
}
END_TEST

START_TEST(other_kinds_of_file_are_named) {
    assert_problem("", "0: the trace ends before its first machine");
    assert_problem(
        "{\"kind\":\"trace\",\"format\":\"hpsm\",\"version\":2}\n",
        "1: this trace is of version 2, and this hpsm reads only version 1: use a later hpsm");
    assert_problem("{\"time\":0,\"machine\":\"m\",\"kind\":\"enter\",\"state\":\"a\"}\n",
                   "1: this is a plain JSON trace, which does not describe its charts: write one "
                   "with hpsm_trace_log_add");
    assert_problem("   0.250 flow: event pause\n",
                   "1: this is a text trace, which does not describe its charts: write one with "
                   "hpsm_trace_log_add");
    assert_problem(CHART_LINE ATTACH,
                   "1: the start of this trace is missing, so it cannot be read");
    assert_problem("\n{\"name\":1}\n",
                   "2: this is not an hpsm trace: write one with hpsm_trace_log_add");
    assert_problem("<scxml>\n",
                   "1: this is not a trace, and a chart cannot come through a pipe: name its file");
    assert_problem("\x89PNG", "1: this is not an hpsm trace: write one with hpsm_trace_log_add");
}
END_TEST

START_TEST(each_kind_of_damage_gives_its_line_and_cause) {
    static const char *const cases[][2] = {
        {"loading level 2", "it is not a JSON object"},
        {"{\"kind\":\"clock\"}{\"kind\":\"clock\"}", "it is not a JSON object"},
        {"{\"id\":1}", "it has no kind"},
        {"{\"kind\":\"trace\",\"format\":\"hpsm\"}", "it gives no version"},
        {"{\"kind\":\"move\",\"id\":1,\"time\":-1}", "it gives no time"},
        {"{\"kind\":\"move\",\"id\":2,\"time\":0}", "no earlier line attaches its machine"},
        {"{\"kind\":\"destroy\",\"id\":0}", "no earlier line attaches its machine"},
        {"{\"kind\":\"attach\",\"id\":1,\"time\":0,\"chart\":1}",
         "its machine's id is out of order"},
        {"{\"kind\":\"attach\",\"id\":2,\"time\":0,\"chart\":2}",
         "no earlier line describes its chart"},
        {"{\"kind\":\"state\",\"id\":1,\"time\":0,\"chart\":1}",
         "its state has no list of activations"},
        {"{\"kind\":\"chart\",\"chart\":3}", "its chart's number is out of order"},
        {"{\"kind\":\"chart\",\"chart\":2,\"states\":[7]}",
         "a list of its chart holds something else"},
        {"{\"kind\":\"chart\",\"chart\":2,\"states\":[{\"id\":1,\"kind\":\"odd\"}]}",
         "state 1 has an unknown kind"},
    };
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        char text[1024];
        char expected[256];
        snprintf(text, sizeof text, START "%s\n{\"kind\":\"end\"}\n", cases[i][0]);
        snprintf(expected, sizeof expected, "4: this line is damaged: %s", cases[i][1]);
        assert_problem(text, expected);
    }
}
END_TEST

/* Opening steps over a list of activations, and must still agree with cJSON about each line. */
START_TEST(damage_within_a_state_is_found_wherever_it_is) {
    static const char state[] =
        "{\"time\":0,\"machine\":\"m[1]\",\"kind\":\"state\",\"id\":1,\"chart\":1,\"activations\":["
        "{\"id\":1,\"clock\":0.5,\"timers\":[{\"transition\":0},{\"seconds\":2}]},{\"id\":1}]}";
    size_t damaged = 0;
    for (size_t at = (size_t)(strstr(state, ":[") - state) + 2; state[at]; at++) {
        for (const char *wrong = "[]{}\",:.x0\\"; *wrong; wrong++) {
            char text[512];
            snprintf(text, sizeof text, START "%.*s%c%s\n", (int)at, state, *wrong, state + at + 1);
            cJSON *whole = cJSON_ParseWithOpts(text + strlen(START), NULL, true);
            assert_problem(text, whole ? "" : "4: this line is damaged: it is not a JSON object");
            damaged += !whole;
            cJSON_Delete(whole);
        }
    }
    ck_assert_uint_gt(damaged, 400);
}
END_TEST

#define STAY(time, transition, event)                                                              \
    "{\"time\":" #time                                                                             \
    ",\"kind\":\"fire\",\"id\":1,\"stays\":true,\"transition\":" #transition event "}\n"
#define ON(event) ",\"event\":\"" #event "\""
#define REFUSAL "{\"time\":9,\"kind\":\"refusal\",\"id\":1,\"event\":\"point\"}\n"

START_TEST(a_run_of_one_stay_is_one_entry_but_each_refusal_has_its_own) {
    static const char *const lines[] = {START,
                                        STAY(1, 0, ON(point)),
                                        STAY(2, 0, ON(point)),
                                        STAY(3, 0, ON(point)),
                                        "{\"time\":3,\"kind\":\"state\",\"id\":1,\"chart\":1,"
                                        "\"activations\":[{\"id\":1,\"clock\":3}]}\n",
                                        STAY(4, 0, ON(click)),
                                        STAY(5, 1, ON(click)),
                                        STAY(6, 1, ""),
                                        STAY(7, 1, ""),
                                        REFUSAL,
                                        REFUSAL,
                                        STAY(9, 1, "")};
    struct rig rig = open_rig();
    for (size_t i = 0; i < HPSM_COUNT(lines); i++)
        fputs(lines[i], rig.file);
    fflush(rig.file);
    ck_assert_str_eq(timeline_of(rig.trace, 0, 1), "3 stay by event point, 3 times\n"
                                                   "4 stay by event click\n"
                                                   "5 stay by event click\n"
                                                   "7 stay by call, 2 times\n"
                                                   "9 refusal by event point\n"
                                                   "9 refusal by event point\n"
                                                   "9 stay by call\n");
    ck_assert_str_eq(state_of(rig.trace, 0, 1), "a 3 s\n");
    close_rig(&rig);
}
END_TEST

START_TEST(unknown_kinds_and_fields_and_a_plain_tracer_are_passed_over) {
    const char *text = START "{\"kind\":\"mood\",\"id\":7}\n"
                             "{\"time\":1,\"machine\":\"m\",\"kind\":\"move\",\"op\":\"pop\"}\n"
                             "{\"time\":2,\"kind\":\"move\",\"id\":1,\"op\":\"push\",\"x\":[{}]}\n";
    struct trace *trace = read_bytes(text, strlen(text));
    ck_assert_str_eq(problem_of(trace), "");
    ck_assert_str_eq(timeline_of(trace, 0, 0), "0 attach\n2 move push by call\n");
    ck_assert(!trace_entries(trace, 1, 0, 1) && !trace_state(trace, 1, 0) &&
              !trace_state(trace, 0, 2));
    trace_close(trace);
}
END_TEST

START_TEST(a_line_may_be_as_long_as_the_limit_and_no_longer) {
    const size_t start = sizeof START - 1;
    char *text = calloc(start + TRACE_LONGEST_LINE + 2, 1);
    ck_assert_ptr_nonnull(text);
    memcpy(text, START, start);
    memset(text + start, ' ', TRACE_LONGEST_LINE);
    text[start + TRACE_LONGEST_LINE - 1] = '\n';
    assert_problem(text, "");
    memcpy(text + start + TRACE_LONGEST_LINE - 1, " \n", 3);
    assert_problem(text, "4: this line is longer than 4 MiB");
    free(text);
}
END_TEST

START_TEST(machines_past_the_limit_stop_the_reading) {
    struct rig rig = open_rig();
    fputs(HEADER CHART_LINE, rig.file);
    for (int id = 1; id <= TRACE_MOST_MACHINES + 1; id++)
        fprintf(rig.file, "{\"kind\":\"attach\",\"id\":%d,\"chart\":1,\"time\":0}\n", id);
    fclose(rig.file);
    ck_assert_str_eq(problem_of(rig.trace), "100003: the trace has more than 100000 machines");
    ck_assert_uint_eq(trace_status(rig.trace).machine_count, TRACE_MOST_MACHINES);
    trace_close(rig.trace);
}
END_TEST

Suite *damage_suite(void) {
    return SUITE(
        "damage", a_trace_of_version_1_reads_as_it_always_has,
        so_it_does_with_a_mark_and_crlf_with_cr_in_utf16_or_with_no_last_line_end,
        a_trace_cut_anywhere_gives_what_came_before_and_the_line,
        the_example_in_the_manual_is_a_trace, other_kinds_of_file_are_named,
        each_kind_of_damage_gives_its_line_and_cause, damage_within_a_state_is_found_wherever_it_is,
        a_run_of_one_stay_is_one_entry_but_each_refusal_has_its_own,
        unknown_kinds_and_fields_and_a_plain_tracer_are_passed_over,
        a_line_may_be_as_long_as_the_limit_and_no_longer, machines_past_the_limit_stop_the_reading);
}
