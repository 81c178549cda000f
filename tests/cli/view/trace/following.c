/* Files and pipes that are still being written, and programs that are run again. */
#define _DEFAULT_SOURCE

#include "common.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* The whole trace of a program that gives its machine a name and makes some moves. */
static const char *run_of(const char *name, int moves) {
    hpsm_machine *machine = started(CHART(STATES({.id = A})));
    hpsm_trace_log log = {.output = page()};
    hpsm_trace_log_add(&log, machine, name);
    for (int i = 0; i < moves; i++)
        hpsm_machine_change(machine, A, NULL);
    hpsm_trace_log_close(&log);
    return written();
}

static void save(const char *name, const char *mode, const char *text, size_t size) {
    FILE *file = fopen(scratch_path(name), mode);
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(text, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

static void save_run(const char *file, const char *mode, const char *name, int moves) {
    const char *text = run_of(name, moves);
    save(file, mode, text, strlen(text));
}

static struct trace *opened(const char *name) {
    struct trace *trace = trace_open(scratch_path(name), NULL);
    ck_assert_ptr_nonnull(trace);
    return trace;
}

START_TEST(a_file_that_grows_byte_by_byte_is_only_waited_for) {
    const char *text = run_of("caf\xC3\xA9", 1);
    save("trace", "w", "", 0);
    struct trace *trace = opened("trace");
    for (const char *at = text; *at; at++) {
        save("trace", "a", at, 1);
        ck_assert_str_eq(problem_of(trace), "");
    }
    ck_assert_str_eq(machines_of(trace), "caf\xC3\xA9 (chart 0, 2 entries, running, ended)\n");
    struct trace_status status = trace_status(trace);
    ck_assert(status.closed && status.generation == 0 && status.lines == 8);
    ck_assert_int_eq(trace_descriptor(trace), -1);
    trace_close(trace);
}
END_TEST

START_TEST(half_a_line_in_a_file_long_untouched_is_a_cut_until_the_rest_comes) {
    const char *text = run_of("game", 1);
    size_t half = strlen(text) - 20;
    save("trace", "w", text, half);
    const struct timespec long_ago[] = {{.tv_sec = 1}, {.tv_sec = 1}};
    ck_assert_int_eq(utimensat(AT_FDCWD, scratch_path("trace"), long_ago, 0), 0);
    struct trace *trace = opened("trace");
    ck_assert_str_eq(problem_of(trace), "7: the trace is cut short in the middle of this line");
    ck_assert_uint_eq(trace_entry_count(trace, 0), 1);
    save("trace", "a", text + half, 20);
    ck_assert_str_eq(problem_of(trace), "");
    ck_assert_uint_eq(trace_entry_count(trace, 0), 2);
    trace_close(trace);
}
END_TEST

START_TEST(a_file_that_is_written_anew_or_replaced_starts_afresh) {
    save_run("trace", "w", "first", 3);
    struct trace *trace = opened("trace");
    ck_assert_has(machines_of(trace), "first");
    save_run("trace", "w", "short", 1);
    ck_assert_str_eq(machines_of(trace), "short (chart 0, 2 entries, running, ended)\n");
    save_run("trace", "w", "equal", 1);
    ck_assert_str_eq(machines_of(trace), "equal (chart 0, 2 entries, running, ended)\n");
    save_run("trace", "w", "large", 40);
    ck_assert_str_eq(machines_of(trace), "large (chart 0, 41 entries, running, ended)\n");
    remove(scratch_path("trace"));
    ck_assert_has(machines_of(trace), "large");
    save_run("trace", "w", "other", 40);
    ck_assert_str_eq(machines_of(trace), "other (chart 0, 41 entries, running, ended)\n");
    ck_assert_uint_eq(trace_status(trace).generation, 4);
    trace_close(trace);
}
END_TEST

START_TEST(a_damaged_file_is_read_again_when_it_is_written_anew) {
    save("trace", "w", "rubbish\n", 8);
    struct trace *trace = opened("trace");
    ck_assert_has(problem_of(trace), "1: this is not");
    save_run("trace", "w", "game", 1);
    ck_assert_str_eq(problem_of(trace), "");
    trace_close(trace);
}
END_TEST

START_TEST(a_run_that_is_appended_adds_its_machines) {
    save_run("trace", "w", "first", 1);
    save_run("trace", "a", "second", 2);
    struct trace *trace = opened("trace");
    ck_assert_str_eq(machines_of(trace), "first (chart 0, 2 entries, running, ended)\n"
                                         "second (chart 1, 3 entries, running, ended)\n");
    ck_assert_str_eq(state_of(trace, 1, 2), "a 0 s\n");
    trace_close(trace);
}
END_TEST

static struct trace *opened_fifo(void) {
    ck_assert_int_eq(mkfifo(scratch_path("fifo"), 0600), 0);
    return opened("fifo");
}

START_TEST(a_fifo_is_followed_before_during_and_after_each_writer) {
    struct trace *trace = opened_fifo();
    ck_assert(!trace_follow(trace) && trace_descriptor(trace) >= 0);
    FILE *file = fopen(scratch_path("fifo"), "w");
    const char *text = run_of("first", 2);
    fwrite(text, 1, strlen(text) - 20, file);
    fflush(file);
    ck_assert_str_eq(problem_of(trace), "");
    ck_assert_str_eq(timeline_of(trace, 0, 1),
                     "0 move change from a to a by call; exited a; entered a\n");
    fclose(file);
    ck_assert_str_eq(problem_of(trace), "10: the trace is cut short in the middle of this line");
    ck_assert(trace_status(trace).drained && trace_descriptor(trace) < 0);

    save_run("fifo", "w", "second", 1);
    ck_assert_str_eq(machines_of(trace), "second (chart 0, 2 entries, running, ended)\n");
    ck_assert_uint_eq(trace_status(trace).generation, 1);
    trace_close(trace);
}
END_TEST

START_TEST(a_pipe_is_still_emptied_after_damage_so_that_its_writer_goes_on) {
    struct trace *trace = opened_fifo();
    int writer = open(scratch_path("fifo"), O_WRONLY | O_NONBLOCK);
    char lines[4096];
    memset(lines, '\n', sizeof lines);
    lines[0] = '?';
    for (int i = 0; i < 100; i++) {
        ck_assert_int_eq(write(writer, lines, sizeof lines), sizeof lines);
        ck_assert_has(problem_of(trace), "1: this is not");
    }
    close(writer);
    trace_close(trace);
}
END_TEST

START_TEST(standard_input_is_read_to_its_end) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    const char *text = run_of("game", 1);
    ck_assert_int_eq(write(ends[1], text, strlen(text)), (ssize_t)strlen(text));
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    struct trace *trace = trace_open("-", NULL);
    trace_read_all(trace);
    struct trace_status status = trace_status(trace);
    ck_assert(status.closed && status.drained && !status.problem && status.machine_count == 1);
    trace_close(trace);
}
END_TEST

START_TEST(a_program_that_ignores_sigpipe_outlives_its_viewer) {
    signal(SIGPIPE, SIG_IGN);
    struct trace *trace = opened_fifo();
    FILE *file = fopen(scratch_path("fifo"), "w");
    hpsm_trace_log log = {.output = hpsm_to_file(file)};
    hpsm_machine *machine = started(CHART(STATES({.id = A}, {.id = B})));
    ck_assert_int_eq(hpsm_trace_log_add(&log, machine, NULL), HPSM_OK);
    trace_close(trace);
    ck_assert_int_eq(hpsm_machine_change(machine, B, NULL), HPSM_OK);
    ck_assert_int_eq(hpsm_trace_log_close(&log), HPSM_E_IO);
    fclose(file);
}
END_TEST

START_TEST(what_cannot_be_opened_says_why) {
    hpsm_error error;
    ck_assert_ptr_null(trace_open(scratch_path("missing"), &error));
    ck_assert_str_eq(error.message, "cannot read it: No such file or directory");
    ck_assert_ptr_null(trace_open(scratch_path(""), &error));
    ck_assert_str_eq(error.message, "cannot read it: Is a directory");
}
END_TEST

Suite *following_suite(void) {
    return SUITE("following", a_file_that_grows_byte_by_byte_is_only_waited_for,
                 half_a_line_in_a_file_long_untouched_is_a_cut_until_the_rest_comes,
                 a_file_that_is_written_anew_or_replaced_starts_afresh,
                 a_damaged_file_is_read_again_when_it_is_written_anew,
                 a_run_that_is_appended_adds_its_machines,
                 a_fifo_is_followed_before_during_and_after_each_writer,
                 a_pipe_is_still_emptied_after_damage_so_that_its_writer_goes_on,
                 standard_input_is_read_to_its_end,
                 a_program_that_ignores_sigpipe_outlives_its_viewer,
                 what_cannot_be_opened_says_why);
}
