/* Recordings. These need no SDL. */
#define _DEFAULT_SOURCE

#include "../sdl/budget.h"
#include "../sdl/flow.h"
#include "suite.h"

#include <hpsm/replay.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEYBOARD = 1, NETWORK = 2 };

static const hpsm_recording_desc game = {.program = "game 1", .seed = 0x0123456789ABCDEF};
static const char all_entries[] = "1:1 0.25 1:2 2:-7=hello 0.5 1:3 0.125 ";

struct file {
    char path[32];
    unsigned char bytes[1024];
    size_t size;
};

static void name_file(struct file *file) {
    *file = (struct file){.path = "recording-XXXXXX"};
    ck_assert_int_eq(close(mkstemp(file->path)), 0);
}

static void load(struct file *file, const char *path) {
    FILE *stream = fopen(path, "rb");
    ck_assert_ptr_nonnull(stream);
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
    fclose(stream);
}

static void load_fixture(struct file *file) {
    char path[4096];
    const char *source = getenv("HPSM_SOURCE");
    snprintf(path, sizeof path, "%s/tests/replay/version-1.rec", source ? source : ".");
    load(file, path);
}

static void record_key(hpsm_recorder *recorder, struct flow *flow, hpsm_id event) {
    ck_assert_int_eq(hpsm_recorder_input(recorder, KEYBOARD, event, NULL, 0), HPSM_OK);
    hpsm_machine_send(flow->machine, event, NULL);
}

/* Records what the fixture holds. */
static void record_a_game(hpsm_recorder *recorder) {
    struct flow flow;
    hpsm_observer observer = {.on_state_changed = hpsm_recorder_observe, .user = recorder};
    flow_open(&flow);
    hpsm_machine_subscribe(flow.machine, &observer);
    record_key(recorder, &flow, START);
    hpsm_recorder_frame(recorder, 0.25);
    record_key(recorder, &flow, PAUSE);
    hpsm_recorder_input(recorder, NETWORK, -7, "hello", 5);
    hpsm_recorder_frame(recorder, 0.5);
    record_key(recorder, &flow, BACK);
    hpsm_recorder_frame(recorder, 0.125);
    flow_close(&flow);
}

/* Lists the entries that are left, and closes the replay. */
static const char *list(hpsm_replay *replay) {
    static char text[TEXT_SIZE];
    text[0] = '\0';
    ck_assert_ptr_nonnull(replay);
    for (hpsm_entry entry; hpsm_replay_next(replay, &entry);) {
        if (entry.kind == HPSM_ENTRY_FRAME)
            add_text(text, "%g ", entry.dt);
        else
            add_text(text, "%u:%d%s%.*s ", (unsigned)entry.source, (int)entry.event,
                     entry.size ? "=" : "", (int)entry.size,
                     entry.size ? (const char *)entry.data : "");
    }
    hpsm_replay_close(replay, NULL);
    return text;
}

static const char *refusal(const void *bytes, size_t size, hpsm_result code) {
    static hpsm_error error;
    ck_assert_ptr_null(hpsm_replay_open_buffer(bytes, size, NULL, &error));
    ck_assert_int_eq(error.code, code);
    return error.message;
}

/* Plays up to `most` entries, sending `instead` for PAUSE, and gives the verdict. */
static const char *play(const struct file *file, int most, hpsm_id instead, hpsm_id afterwards) {
    static hpsm_error error;
    struct flow flow;
    hpsm_replay *replay = hpsm_replay_open_buffer(file->bytes, file->size, &game, NULL);
    hpsm_observer observer = {.on_state_changed = hpsm_replay_observe, .user = replay};
    flow_open(&flow);
    hpsm_machine_subscribe(flow.machine, &observer);
    for (hpsm_entry entry; most-- && hpsm_replay_next(replay, &entry);)
        if (entry.source == KEYBOARD)
            hpsm_machine_send(flow.machine, entry.event == PAUSE ? instead : entry.event, NULL);
    if (afterwards)
        hpsm_machine_send(flow.machine, afterwards, NULL);
    flow_close(&flow);
    hpsm_result result = hpsm_replay_close(replay, &error);
    ck_assert_int_eq(result, error.message[0] ? HPSM_E_MISMATCH : HPSM_OK);
    return error.message;
}

START_TEST(the_version_1_fixture_plays) {
    struct file file;
    load_fixture(&file);
    hpsm_replay *replay = hpsm_replay_open_buffer(file.bytes, file.size, &game, NULL);
    const hpsm_recording_info *info = hpsm_replay_info(replay);
    ck_assert_str_eq(info->program, "game 1");
    ck_assert_uint_eq(info->seed, game.seed);
    ck_assert_uint_eq(info->frames, 3);
    ck_assert_double_eq(info->seconds, 0.875);
    ck_assert(!info->cut_short);
    ck_assert_str_eq(list(replay), all_entries);
}
END_TEST

START_TEST(the_recorder_writes_the_fixture_byte_for_byte) {
    struct file fixture;
    struct file file;
    name_file(&file);
    hpsm_recorder *recorder = hpsm_recorder_open(file.path, &game, NULL);
    record_a_game(recorder);
    ck_assert_int_eq(hpsm_recorder_close(recorder, NULL), HPSM_OK);
    load(&file, file.path);
    remove(file.path);
    load_fixture(&fixture);
    ck_assert_uint_eq(file.size, fixture.size);
    ck_assert_mem_eq(file.bytes, fixture.bytes, file.size);
}
END_TEST

START_TEST(times_come_back_exactly_and_the_largest_input_whole_and_aligned) {
    static unsigned char data[HPSM_MAX_INPUT_BYTES];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (unsigned char)(i % 251);
    struct file file;
    name_file(&file);
    hpsm_recorder *recorder = hpsm_recorder_open(file.path, NULL, NULL);
    hpsm_recorder_frame(recorder, 1.0 / 60);
    hpsm_recorder_input(recorder, UINT32_MAX, INT32_MIN, data, sizeof data);
    ck_assert_int_eq(hpsm_recorder_close(recorder, NULL), HPSM_OK);
    hpsm_replay *replay = hpsm_replay_open(file.path, NULL, NULL);
    remove(file.path);
    hpsm_entry entry;
    ck_assert(hpsm_replay_next(replay, &entry));
    ck_assert_double_eq(entry.dt, 1.0 / 60);
    ck_assert(hpsm_replay_next(replay, &entry));
    ck_assert(entry.source == UINT32_MAX && entry.event == INT32_MIN && entry.size == sizeof data);
    ck_assert_uint_eq((uintptr_t)entry.data % _Alignof(max_align_t), 0);
    ck_assert_int_eq(memcmp(entry.data, data, sizeof data), 0);
    ck_assert_str_eq(list(replay), "");
}
END_TEST

START_TEST(a_killed_program_loses_no_entry_and_the_replay_says_it_was_cut) {
    struct file file;
    name_file(&file);
    pid_t child = fork();
    if (child == 0) {
        record_a_game(hpsm_recorder_open(file.path, &game, NULL));
        raise(SIGKILL);
    }
    ck_assert_int_eq(waitpid(child, NULL, 0), child);
    hpsm_replay *replay = hpsm_replay_open(file.path, &game, NULL);
    remove(file.path);
    ck_assert(hpsm_replay_info(replay)->cut_short);
    ck_assert_str_eq(list(replay), all_entries);
}
END_TEST

START_TEST(a_cut_at_any_byte_plays_up_to_the_cut_even_with_zeros_after_it) {
    enum { HEADER_END = 42, ZEROS = 300 };
    struct file file;
    load_fixture(&file);
    for (size_t size = file.size - 1; size >= HEADER_END; size--) {
        memset(file.bytes + size, 0, ZEROS);
        for (size_t zeros = 0; zeros <= ZEROS; zeros += ZEROS) {
            hpsm_replay *replay = hpsm_replay_open_buffer(file.bytes, size + zeros, NULL, NULL);
            ck_assert(replay && hpsm_replay_info(replay)->cut_short);
            const char *played = list(replay);
            ck_assert_int_eq(strncmp(played, all_entries, strlen(played)), 0);
        }
    }
    for (size_t size = 1; size < HEADER_END; size++)
        ck_assert_str_eq(refusal(file.bytes, size, HPSM_E_FORMAT),
                         "the recording is cut short in its header, so it has nothing to play");
}
END_TEST

START_TEST(any_flipped_bit_is_refused) {
    struct file file;
    load_fixture(&file);
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        ck_assert_ptr_null(hpsm_replay_open_buffer(file.bytes, file.size, NULL, NULL));
        file.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
}
END_TEST

START_TEST(a_refusal_names_the_cause_and_the_place) {
    struct file file;
    load_fixture(&file);
    ck_assert_str_eq(refusal(NULL, 0, HPSM_E_FORMAT), "the recording is empty");
    ck_assert_str_eq(refusal("<scxml/>", 8, HPSM_E_FORMAT),
                     "the recording is not an hpsm recording");
    ck_assert_str_eq(refusal(file.bytes, HPSM_MAX_RECORDING_BYTES + 1, HPSM_E_LIMIT),
                     "the recording is longer than the limit of 256 MiB");
    file.bytes[file.size] = '\n';
    ck_assert_str_eq(refusal(file.bytes, file.size + 1, HPSM_E_FORMAT),
                     "the recording is damaged at byte 324, after 3 frames");
    file.bytes[12] = 2;
    ck_assert_str_eq(
        refusal(file.bytes, file.size, HPSM_E_VERSION),
        "the recording has format version 2, and this hpsm reads up to 1: use a later hpsm");
    memmove(file.bytes + 8, file.bytes + 9, file.size);
    ck_assert_str_eq(refusal(file.bytes, file.size - 1, HPSM_E_FORMAT),
                     "the recording has had its line endings changed: copy it as a binary file");
}
END_TEST

START_TEST(another_programs_recording_is_refused) {
    struct file file;
    hpsm_error error;
    load_fixture(&file);
    hpsm_recording_desc other = {.program = "game\n2"};
    ck_assert_ptr_null(hpsm_replay_open_buffer(file.bytes, file.size, &other, &error));
    ck_assert_int_eq(error.code, HPSM_E_MISMATCH);
    ck_assert_str_eq(error.message,
                     "the recording was recorded by \"game 1\", and this is \"game?2\"");
}
END_TEST

START_TEST(the_same_moves_pass_even_if_the_replay_is_quit_early) {
    struct file file;
    load_fixture(&file);
    for (int most = 0; most < 9; most++)
        ck_assert_str_eq(play(&file, most, PAUSE, 0), "");
}
END_TEST

START_TEST(the_first_move_that_differs_is_named) {
    struct file file;
    load_fixture(&file);
    ck_assert_str_eq(play(&file, 9, QUIT, 0),
                     "move 2, in frame 1, was recorded as \"flow: playing -> paused (push)\" but "
                     "is now \"flow: playing -> menu (change)\"");
    ck_assert_str_eq(
        play(&file, 9, DOWN, 0),
        "move 2, in frame 1, was recorded as \"flow: playing -> paused (push)\" but was not made");
    ck_assert_str_eq(play(&file, 9, PAUSE, QUIT),
                     "move 4, \"flow: playing -> menu (change)\", is not in the recording");
    file.size--; /* What follows a cut cannot be judged. */
    ck_assert_str_eq(play(&file, 9, PAUSE, QUIT), "");
}
END_TEST

START_TEST(a_refused_entry_ends_the_recording_there) {
    static const hpsm_result codes[] = {HPSM_E_ARGUMENT, HPSM_E_ARGUMENT, HPSM_E_LIMIT};
    for (size_t i = 0; i < HPSM_COUNT(codes); i++) {
        struct file file;
        name_file(&file);
        hpsm_recorder *recorder = hpsm_recorder_open(file.path, NULL, NULL);
        hpsm_recorder_frame(recorder, 1);
        hpsm_result result = i == 0 ? hpsm_recorder_frame(recorder, NAN)
                                    : hpsm_recorder_input(recorder, 1, 1, i == 1 ? NULL : "",
                                                          HPSM_MAX_INPUT_BYTES + 1);
        ck_assert_int_eq(result, codes[i]);
        ck_assert_int_eq(hpsm_recorder_frame(recorder, 2), codes[i]);
        ck_assert_int_eq(hpsm_recorder_close(recorder, NULL), codes[i]);
        hpsm_replay *replay = hpsm_replay_open(file.path, NULL, NULL);
        remove(file.path);
        ck_assert(hpsm_replay_info(replay)->cut_short);
        ck_assert_str_eq(list(replay), "1 ");
    }
}
END_TEST

START_TEST(a_full_disk_is_reported_and_leaves_a_recording_that_plays) {
    struct file file;
    name_file(&file);
    hpsm_recorder *recorder = hpsm_recorder_open(file.path, NULL, NULL);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 70, .rlim_max = usual.rlim_max});
    hpsm_recorder_frame(recorder, 1);
    hpsm_result result = hpsm_recorder_frame(recorder, 2);
    setrlimit(RLIMIT_FSIZE, &usual);
    hpsm_error error;
    ck_assert_int_eq(result, HPSM_E_IO);
    ck_assert_int_eq(hpsm_recorder_close(recorder, &error), HPSM_E_IO);
    ck_assert_ptr_nonnull(strstr(error.message, "cannot write the recording: "));
    ck_assert_str_eq(list(hpsm_replay_open(file.path, NULL, NULL)), "1 ");
    remove(file.path);
}
END_TEST

START_TEST(a_file_that_cannot_be_opened_is_named) {
    hpsm_error error;
    ck_assert_ptr_null(hpsm_recorder_open("no-such-folder/a", NULL, &error));
    ck_assert(error.code == HPSM_E_IO && strstr(error.message, "cannot create no-such-folder/a: "));
    ck_assert_ptr_null(hpsm_replay_open("no-such-file", NULL, &error));
    ck_assert(error.code == HPSM_E_IO && strstr(error.message, "cannot open no-such-file: "));
    ck_assert_ptr_null(hpsm_replay_open(".", NULL, &error));
    ck_assert_int_eq(error.code, HPSM_E_IO);
}
END_TEST

START_TEST(each_failed_allocation_is_a_clean_error) {
    struct file file;
    name_file(&file);
    struct budget budget = {.left = 0};
    hpsm_recording_desc desc = {.allocator = budget_allocator(&budget)};
    hpsm_error error;
    ck_assert_ptr_null(hpsm_recorder_open(file.path, &desc, &error));
    ck_assert_int_eq(error.code, HPSM_E_MEMORY);
    hpsm_recorder *recorder = hpsm_recorder_open(file.path, NULL, NULL);
    for (int frame = 0; frame < 4000; frame++) /* Enough to outgrow the first buffer. */
        hpsm_recorder_frame(recorder, 1);
    hpsm_recorder_close(recorder, NULL);
    hpsm_replay *replay = NULL;
    for (int allowed = 0; !replay; allowed++) {
        budget.left = allowed;
        replay = hpsm_replay_open(file.path, &desc, &error);
        ck_assert(replay || (error.code == HPSM_E_MEMORY && budget.live == 0));
    }
    remove(file.path);
    ck_assert_uint_eq(hpsm_replay_info(replay)->frames, 4000);
    hpsm_replay_close(replay, NULL);
    ck_assert_int_eq(budget.live, 0);
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    char long_name[257] = {0};
    memset(long_name, 'a', 256);
    hpsm_recording_desc half = {.allocator.release = budget_allocator(NULL).release};
    hpsm_error error;
    hpsm_entry entry;
    ck_assert(!hpsm_recorder_open("a", &(hpsm_recording_desc){.program = long_name}, &error));
    ck_assert_int_eq(error.code, HPSM_E_LIMIT);
    ck_assert(!hpsm_recorder_open("a", &half, &error) && error.code == HPSM_E_ARGUMENT);
    ck_assert(!hpsm_recorder_open(NULL, NULL, &error) && error.code == HPSM_E_ARGUMENT);
    ck_assert(!hpsm_replay_open(NULL, NULL, &error) && error.code == HPSM_E_ARGUMENT);
    ck_assert_str_eq(refusal(NULL, 1, HPSM_E_ARGUMENT), "the recording to open is NULL");
    ck_assert_int_eq(hpsm_recorder_frame(NULL, 0), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_recorder_input(NULL, 0, 0, NULL, 0), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_recorder_close(NULL, NULL), HPSM_OK);
    ck_assert_int_eq(hpsm_replay_close(NULL, NULL), HPSM_OK);
    ck_assert(!hpsm_replay_info(NULL) && !hpsm_replay_next(NULL, &entry));
    ck_assert(!hpsm_replay_next(NULL, NULL));
    hpsm_recorder_observe(NULL, NULL);
    hpsm_replay_observe(NULL, NULL);
}
END_TEST

int main(void) {
    return RUN_SUITES(SUITE(
        "replay", the_version_1_fixture_plays, the_recorder_writes_the_fixture_byte_for_byte,
        times_come_back_exactly_and_the_largest_input_whole_and_aligned,
        a_killed_program_loses_no_entry_and_the_replay_says_it_was_cut,
        a_cut_at_any_byte_plays_up_to_the_cut_even_with_zeros_after_it, any_flipped_bit_is_refused,
        a_refusal_names_the_cause_and_the_place, another_programs_recording_is_refused,
        the_same_moves_pass_even_if_the_replay_is_quit_early, the_first_move_that_differs_is_named,
        a_refused_entry_ends_the_recording_there,
        a_full_disk_is_reported_and_leaves_a_recording_that_plays,
        a_file_that_cannot_be_opened_is_named, each_failed_allocation_is_a_clean_error,
        bad_arguments_are_refused));
}
