/* Saving and restoring. */
#include "../suites.h"
#include "version_1.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char bytes[2048];
static size_t size;
static hpsm_error error;

/* Data blocks and payloads are small ints, saved as one byte. */
static size_t save_int(const int *value, void *out, size_t room) {
    if (room >= 1)
        *(unsigned char *)out = (unsigned char)*value;
    return 1;
}

static bool load_data(void *user, hpsm_id id, const void *in, size_t length, void *data) {
    if (length != 1 || (user && *(hpsm_id *)user == id))
        return false;
    if (data)
        *(int *)data += *(const unsigned char *)in;
    return true;
}

static size_t save_data(void *user, hpsm_id id, const void *data, void *out, size_t room) {
    (void)user, (void)id;
    return save_int(data, out, room);
}

static size_t save_payload(void *user, hpsm_id id, const hpsm_payload *payload, void *out,
                           size_t room) {
    (void)user, (void)id;
    return save_int(HPSM_READ(int, payload), out, room);
}

static bool load_payload(void *user, hpsm_id id, const void *in, size_t length, hpsm_type *type,
                         void *value) {
    *type = (hpsm_type)HPSM_TYPE(int);
    if (value)
        *(int *)value = 0;
    return load_data(user, id, in, length, value);
}

static const hpsm_codec codec = {save_data, load_data, save_payload, load_payload, .user = NULL};

static void save(void) {
    size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, &codec, &error);
    ck_assert_msg(size > 0 && error.code == HPSM_OK, "%s", error.message);
}

static hpsm_result restore(void) {
    return hpsm_machine_restore(rig.machine, bytes, size, &codec, &error);
}

#define SAVED_SHAPE "menu(a b h) game(playing paused) p[left(l1 l2) right(r1)]"

static void describe(const char *shape) {
    static const hpsm_id deferred[] = {PING, 0};
    states(shape);
    state(H)->kind = HPSM_DEEP_HISTORY;
    state(GAME)->data = (hpsm_type)HPSM_TYPE(int);
    state(GAME)->defer = deferred;
    TRANSITION(PLAYING, 0, H, .after = 5);
    TRANSITION(L2, 0, 0, .after = 2, ACTION("beat"));
    TRANSITION(MENU, PING, 0, ACTION("ping"));
    TRANSITION(HPSM_ROOT, PONG, 0, ACTION("pong"));
}

/* Something of everything that a snapshot holds. */
static void play(void) {
    start();
    GIVEN(move(HPSM_CHANGE, B));
    GIVEN(move(HPSM_CHANGE, PLAYING));
    *(int *)newest(GAME).data = 42;
    GIVEN(update(3));
    GIVEN(move(HPSM_PUSH, PAUSED));
    GIVEN(move(HPSM_PUSH, L2));
    GIVEN(update(2.5));
    RETURNS(hpsm_machine_send(rig.machine, PING, INT(1)), HPSM_DEFERRED);
    RETURNS(POST(PONG, .token = newest(PLAYING).token, .payload = INT(2)), HPSM_DEFERRED);
    RETURNS(POST(PONG, .delay = 1, .payload = INT(3)), HPSM_QUEUED);
    RETURNS(POST(PONG, .delay = 1, .key = QUIT, .payload = INT(4)), HPSM_QUEUED);
}

static void expect_the_played_future(void) {
    STACKS("~game(~playing ~paused) p(left(l2) right(r1))");
    ck_assert_int_eq(*(int *)newest(GAME).data, 42);
    SECONDS(newest(L2).time, 2.5);
    EXPECT(hpsm_machine_cancel(rig.machine, QUIT), HPSM_OK, "drop pong (cancelled)=4");
    UPDATE(1.25, "pong=3");
    UPDATE(0.25, "beat");
    GIVEN(move(HPSM_POP, 0));
    MOVE(HPSM_POP, 0, "exit paused, resume playing, pong=2");
    UPDATE(1.75, "");
    UPDATE(0.25, "exit playing, exit game, enter menu, enter b, ping=1");
}

static void play_and_save(void) {
    describe(SAVED_SHAPE);
    play();
    save();
}

static void expect_restored_into_a_new_machine(void) {
    build();
    clear_log();
    EXPECT(restore(), HPSM_OK,
           "restore game, restore playing, restore paused, restore p, restore left, restore l2, "
           "restore right, restore r1");
    expect_the_played_future();
}

START_TEST(saving_changes_nothing) {
    play_and_save();
    expect_the_played_future();
}
END_TEST

START_TEST(a_restored_machine_has_the_same_future_and_runs_no_enter_hook) {
    play_and_save();
    describe(SAVED_SHAPE);
    expect_restored_into_a_new_machine();
}
END_TEST

START_TEST(a_machine_saved_three_seconds_into_five_fires_two_seconds_later) {
    states("a b");
    TRANSITION(A, 0, B, .after = 5);
    start();
    GIVEN(update(3));
    save();
    GIVEN(update(100));
    observe();
    hpsm_token old = newest(B).token;
    EXPECT(restore(), HPSM_OK, "exit b, stop b>-, restore a, restore ->a");
    RETURNS(POST(GO, .token = old), HPSM_E_STALE);
    UPDATE(1.999, "");
    UPDATE(0.001, "exit a, enter b, change a>b");
}
END_TEST

START_TEST(restored_activations_have_new_tokens) {
    play_and_save();
    hpsm_token old = newest(L2).token;
    GIVEN(restore());
    RETURNS(POST(PONG, .token = old), HPSM_E_STALE);
}
END_TEST

START_TEST(a_snapshot_opens_after_states_and_transitions_were_added) {
    play_and_save();
    describe("c p[left(l3 l2 l1) right(r1 r2)] game(options playing paused) menu(h d b a)");
    memmove(rig.transitions + 1, rig.transitions,
            rig.desc.transition_count++ * sizeof rig.transitions[0]);
    rig.transitions[0] = (hpsm_transition_desc){.from = L2, .on = GO, .to = L1};
    build();
    GIVEN(restore());
    expect_the_played_future();
}
END_TEST

START_TEST(states_and_events_are_found_by_name_after_renumbering) {
    states("a b");
    start();
    GIVEN(move(HPSM_PUSH, B));
    RETURNS(POST(PING, .delay = 1), HPSM_QUEUED);
    save();
    states("c d");
    state(C)->name = "b";
    state(D)->name = "a";
    event(PING)->name = "pong";
    event(PONG)->name = "ping";
    build();
    EXPECT(restore(), HPSM_OK, "restore d, restore c");
    UPDATE(1, "drop pong (unhandled)");
}
END_TEST

START_TEST(an_unnamed_event_is_saved_by_its_id) {
    states("a");
    TRANSITION(A, UNKNOWN, 0, ACTION("act"));
    start();
    RETURNS(POST(UNKNOWN, .delay = 1), HPSM_QUEUED);
    save();
    GIVEN(restore());
    UPDATE(1, "act");
}
END_TEST

static void expect_refusal_by_the_new_chart(hpsm_result code, const char *word) {
    start();
    char before[256];
    snprintf(before, sizeof before, "%s", stacks_of(rig.machine));
    EXPECT(restore(), code, "");
    RETURNS(error.code, code);
    MENTIONS(error.message, word);
    STACKS(before);
}

START_TEST(a_missing_state_or_event_is_refused_by_name) {
    play_and_save();
    describe("menu(a b h) game(playing) p[left(l1 l2) right(r1)]");
    expect_refusal_by_the_new_chart(HPSM_E_UNKNOWN_STATE, "paused");
    describe(SAVED_SHAPE);
    event(PING)->name = "renamed";
    expect_refusal_by_the_new_chart(HPSM_E_UNKNOWN_EVENT, "ping");
}
END_TEST

START_TEST(a_snapshot_that_would_be_an_illegal_configuration_is_refused) {
    const char *const changes[][2] = {
        {"menu(a b h) game(playing) paused p[left(l1 l2) right(r1)]", "paused"},
        {"menu(a h) b game(playing paused) p[left(l1 l2) right(r1)]", "history"},
        {"menu(a b h) game[playing paused] p[left(l1 l2) right(r1)]", "paused"},
        {"menu(a b h) game(playing paused) p(left(l1 l2) right(r1))", "right"}};
    play_and_save();
    for (size_t i = 0; i < HPSM_COUNT(changes); i++) {
        describe(changes[i][0]);
        expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, changes[i][1]);
    }
}
END_TEST

START_TEST(a_snapshot_that_needs_more_room_than_the_machine_has_is_refused) {
    const hpsm_limits small[] = {{.delayed = 1},
                                 {.deferred = 1},
                                 {.payload_bytes = 4},
                                 {.lean = true, .delayed = 4, .deferred = 4}};
    play_and_save();
    for (size_t i = 0; i < HPSM_COUNT(small); i++) {
        describe(SAVED_SHAPE);
        rig.desc.limits = small[i];
        expect_refusal_by_the_new_chart(small[i].lean ? HPSM_E_STACK_FULL : HPSM_E_QUEUE_FULL,
                                        "limits");
    }
}
END_TEST

START_TEST(children_and_regions_gained_since_are_entered) {
    states("a p[left]");
    start();
    GIVEN(move(HPSM_PUSH, P));
    save();
    states("a(a1) p[right(r1) left b]");
    build();
    EXPECT(
        restore(), HPSM_OK,
        "restore a, restore p, restore left, enter a1, pause a1, enter right, enter r1, enter b");
    STACKS("~a(~a1) p(right(r1) left b)");
    states("a p[left right(r1)]");
    state(R1)->payload = (hpsm_type)HPSM_TYPE(int);
    expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, "r1");
}
END_TEST

START_TEST(a_state_that_has_changed_its_kind_is_refused) {
    states("a(a1 h) end");
    state(H)->kind = HPSM_HISTORY;
    state(END)->kind = HPSM_FINAL;
    start();
    GIVEN(move(HPSM_CHANGE, A));
    save();
    states("a(a1 h)");
    expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, "history");
    states("a(a1 a2)");
    state(A1)->kind = HPSM_HISTORY;
    expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, "a1");
    states("b a");
    state(A)->kind = HPSM_FINAL;
    expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, "a");
    GIVEN(move(HPSM_CHANGE, A));
    save();
    states("a");
    expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, "final");
}
END_TEST

START_TEST(a_timer_takes_its_new_duration_and_a_new_one_counts_from_the_entry) {
    states("a b");
    TRANSITION(A, 0, B, .after = 5);
    start();
    GIVEN(update(3));
    save();
    states("a b");
    TRANSITION(A, 0, 0, .after = 4, .once = true, ACTION("new"));
    TRANSITION(A, 0, B, .after = 6);
    build();
    GIVEN(restore());
    UPDATE(1, "new");
    UPDATE(1.5, "");
    UPDATE(0.5, "exit a, enter b");
}
END_TEST

static const hpsm_type sized[] = {{"one", 1, 1}, {"eight", 8, 8}, {"four", 4, 4}};

static bool load_by_event(void *user, hpsm_id id, const void *in, size_t length, hpsm_type *type,
                          void *value) {
    (void)user, (void)in, (void)length, (void)value;
    *type = sized[id - GO];
    return true;
}

static size_t save_nothing(void *user, hpsm_id id, const hpsm_payload *payload, void *out,
                           size_t room) {
    (void)user, (void)id, (void)payload, (void)out, (void)room;
    return 0;
}

START_TEST(payloads_that_fitted_when_saved_fit_when_restored) {
    static const uint64_t zeros;
    const hpsm_codec by_event = {.save_payload = save_nothing, .load_payload = load_by_event};
    states("a");
    rig.desc.limits.payload_bytes = 16;
    start();
    for (hpsm_id i = 0; i < (hpsm_id)HPSM_COUNT(sized); i++)
        RETURNS(POST(GO + i, .delay = 1, .payload = &(hpsm_payload){sized[i], &zeros}),
                HPSM_QUEUED);
    size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, &by_event, NULL);
    RETURNS(hpsm_machine_restore(rig.machine, bytes, size, &by_event, NULL), HPSM_OK);
}
END_TEST

START_TEST(a_later_version_is_refused_as_such) {
    play_and_save();
    bytes[8]++;
    seal_snapshot(bytes, size);
    EXPECT(restore(), HPSM_E_VERSION, "");
    MENTIONS(error.message, "version 3");
}
END_TEST

START_TEST(a_forged_snapshot_is_refused_whole_or_gives_a_machine_that_runs) {
    static const unsigned char forgeries[] = {0, 1, 2, 0x7f, 0xff};
    play_and_save();
    unsigned char genuine[sizeof bytes];
    memcpy(genuine, bytes, sizeof bytes);
    for (size_t i = 0; i < size * sizeof forgeries; i++) {
        memcpy(bytes, genuine, size);
        GIVEN(restore());
        bytes[i / sizeof forgeries] = forgeries[i % sizeof forgeries];
        seal_snapshot(bytes, size);
        if (restore() != HPSM_OK)
            expect_the_played_future();
        else
            GIVEN(update(10));
    }
}
END_TEST

START_TEST(a_state_saved_twice_must_still_repeat) {
    states("detail");
    state(DETAIL)->repeats = true;
    start();
    GIVEN(move(HPSM_PUSH, DETAIL));
    save();
    GIVEN(restore());
    STACKS("~detail detail");
    states("detail a");
    expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, "detail");
}
END_TEST

static void expect_damage_refused(const unsigned char *damaged, size_t length) {
    unsigned char *exact = malloc(length + !length);
    ck_assert_ptr_nonnull(exact);
    memcpy(exact, damaged, length);
    hpsm_result result = hpsm_machine_restore(rig.machine, exact, length, &codec, &error);
    free(exact);
    ck_assert(result == HPSM_E_FORMAT || result == HPSM_E_VERSION);
    ck_assert(error.code == result && error.message[0] && !rig.log[0]);
}

START_TEST(every_truncation_and_bit_flip_is_refused_and_leaves_the_machine_as_it_was) {
    play_and_save();
    for (size_t length = 0; length < size; length++)
        expect_damage_refused(bytes, length);
    expect_damage_refused(bytes, size + 1);
    for (size_t bit = 0; bit < size * 8; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        expect_damage_refused(bytes, size);
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    expect_the_played_future();
}
END_TEST

START_TEST(a_codec_that_refuses_leaves_the_machine_as_it_was) {
    play_and_save();
    hpsm_id refused[] = {GAME, PONG};
    hpsm_codec picky = codec;
    for (size_t i = 0; i < HPSM_COUNT(refused); i++) {
        picky.user = &refused[i];
        ck_assert_int_lt(hpsm_machine_restore(rig.machine, bytes, size, &picky, &error), 0);
        MENTIONS(error.message, name_of(refused[i]));
    }
    LOGGED("");
    expect_the_played_future();
}
END_TEST

START_TEST(a_waiting_payload_needs_a_codec_both_ways) {
    play_and_save();
    ck_assert_int_lt(hpsm_machine_restore(rig.machine, bytes, size, NULL, &error), 0);
    ck_assert_uint_eq(hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, &error), 0);
    RETURNS(error.code, HPSM_E_PAYLOAD);
    MENTIONS(error.message, "save_payload");
}
END_TEST

START_TEST(data_that_is_not_saved_comes_back_zeroed) {
    states("a");
    state(A)->data = (hpsm_type)HPSM_TYPE(int);
    start();
    *(int *)newest(A).data = 7;
    size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, NULL);
    GIVEN(restore());
    ck_assert_int_eq(*(int *)newest(A).data, 0);
}
END_TEST

START_TEST(any_short_buffer_gives_the_size_needed) {
    play_and_save();
    ck_assert_uint_eq(hpsm_machine_save(rig.machine, NULL, 0, &codec, NULL), size);
    for (size_t room = 1; room <= size; room++) {
        unsigned char *buffer = malloc(room);
        ck_assert_uint_eq(hpsm_machine_save(rig.machine, buffer, room, &codec, &error), size);
        RETURNS(error.code, room < size ? HPSM_E_BUFFER : HPSM_OK);
        free(buffer);
    }
}
END_TEST

START_TEST(a_stopped_machine_is_saved_as_stopped_with_its_final_state) {
    states("a end");
    state(END)->kind = HPSM_FINAL;
    start();
    GIVEN(move(HPSM_CHANGE, END));
    save();
    GIVEN(hpsm_machine_start(rig.machine, NULL));
    EXPECT(restore(), HPSM_OK, "exit a");
    STACKS("");
    ck_assert_int_eq(hpsm_machine_final(rig.machine), END);
}
END_TEST

static double duration;

static double give_duration(const hpsm_call *call) {
    (void)call;
    return duration;
}

START_TEST(a_timer_keeps_its_duration_and_a_spent_one_stays_spent) {
    states("a");
    TRANSITION(A, 0, 0, .after = 1, .once = true, ACTION("once"));
    TRANSITION(A, 0, 0, .after_fn = give_duration, ACTION("asked"));
    duration = 4;
    start();
    UPDATE(2, "once");
    save();
    duration = 100;
    GIVEN(restore());
    UPDATE(6, "asked, asked");
}
END_TEST

START_TEST(what_on_restore_asks_for_happens_once_all_are_back) {
    states("a(a1) b");
    WHEN("restore a", .op = HPSM_PUSH, .to = B);
    start();
    save();
    GIVEN(hpsm_machine_stop(rig.machine));
    EXPECT(restore(), HPSM_OK, "restore a, restore a1, pause a1, pause a, enter b");
}
END_TEST

/* Each file holds what play() leaves. It is never written again: every later hpsm must open it. */
static void read_fixture(int version) {
    const char *source = getenv("HPSM_SOURCE");
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/core/snapshot/version-%d.snapshot", source ? source : ".",
             version);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ck_assert_int_eq(bytes[8], version);
}

START_TEST(a_version_1_file_still_opens) {
    read_fixture(1);
    describe(SAVED_SHAPE);
    expect_restored_into_a_new_machine();
}
END_TEST

START_TEST(a_version_2_file_still_opens) {
    read_fixture(2);
    describe(SAVED_SHAPE);
    expect_restored_into_a_new_machine();
}
END_TEST

START_TEST(a_snapshot_is_no_larger_than_in_version_1_and_holds_all_that_that_did) {
    play_and_save();
    unsigned char saved[sizeof bytes];
    size_t saved_size = size;
    memcpy(saved, bytes, size);
    rewrite_as_version_1(saved, saved_size);
    read_fixture(1);
    ck_assert_uint_eq(saved_size, size);
    ck_assert_mem_eq(saved, bytes, size);
}
END_TEST

START_TEST(a_renamed_key_is_refused_by_name_and_an_unnamed_one_still_cancels) {
    play_and_save();
    describe(SAVED_SHAPE);
    event(QUIT)->name = "renamed";
    expect_refusal_by_the_new_chart(HPSM_E_UNKNOWN_EVENT, "key quit");
    RETURNS(POST(PONG, .delay = 1, .key = UNKNOWN), HPSM_QUEUED);
    save();
    GIVEN(restore());
    EXPECT(hpsm_machine_cancel(rig.machine, UNKNOWN), HPSM_OK, "drop pong (cancelled)");
}
END_TEST

static void describe_history(const char *shape) {
    states(shape);
    state(H)->kind = HPSM_DEEP_HISTORY;
}

START_TEST(history_follows_the_states_it_remembers_unless_they_now_exclude_each_other) {
    describe_history("a(h p[left(l1 l2) right(r1 r2) c(d)]) b");
    start();
    GIVEN(move(HPSM_CHANGE, L2));
    GIVEN(move(HPSM_CHANGE, B));
    save();
    describe_history("a(h p[c(d) right(r2 r1) left(l1 l3(l2))]) b");
    build();
    GIVEN(restore());
    GIVEN(move(HPSM_CHANGE, H));
    STACKS("a(p(c(d) right(r1) left(l3(l2))))");
    describe_history("a(h p[left(l1 l2 d) right(r1 r2) c]) b");
    expect_refusal_by_the_new_chart(HPSM_E_MISMATCH, "l2 and d in history h");
}
END_TEST

START_TEST(a_chart_can_refuse_restores_and_copies) {
    states("a b");
    rig.desc.no_restore = true;
    start();
    save();
    hpsm_machine *other = hpsm_machine_create(rig.chart, NULL);
    GIVEN(move(HPSM_CHANGE, B));
    EXPECT(hpsm_machine_restore(rig.machine, bytes, size, &codec, &error), HPSM_E_MISMATCH, "");
    MENTIONS(error.message, "no_restore");
    EXPECT(hpsm_machine_copy(rig.machine, other), HPSM_E_MISMATCH, "");
    STACKS("b");
    hpsm_machine_destroy(other);
}
END_TEST

Suite *snapshots_suite(void) {
    return SUITE(
        "snapshots", saving_changes_nothing,
        a_restored_machine_has_the_same_future_and_runs_no_enter_hook,
        a_machine_saved_three_seconds_into_five_fires_two_seconds_later,
        restored_activations_have_new_tokens,
        a_snapshot_opens_after_states_and_transitions_were_added,
        states_and_events_are_found_by_name_after_renumbering, an_unnamed_event_is_saved_by_its_id,
        a_missing_state_or_event_is_refused_by_name,
        a_snapshot_that_would_be_an_illegal_configuration_is_refused,
        a_snapshot_that_needs_more_room_than_the_machine_has_is_refused,
        children_and_regions_gained_since_are_entered, a_state_that_has_changed_its_kind_is_refused,
        a_timer_takes_its_new_duration_and_a_new_one_counts_from_the_entry,
        payloads_that_fitted_when_saved_fit_when_restored, a_later_version_is_refused_as_such,
        a_forged_snapshot_is_refused_whole_or_gives_a_machine_that_runs,
        a_state_saved_twice_must_still_repeat,
        every_truncation_and_bit_flip_is_refused_and_leaves_the_machine_as_it_was,
        a_codec_that_refuses_leaves_the_machine_as_it_was,
        a_waiting_payload_needs_a_codec_both_ways, data_that_is_not_saved_comes_back_zeroed,
        any_short_buffer_gives_the_size_needed,
        a_stopped_machine_is_saved_as_stopped_with_its_final_state,
        a_timer_keeps_its_duration_and_a_spent_one_stays_spent,
        what_on_restore_asks_for_happens_once_all_are_back, a_version_1_file_still_opens,
        a_version_2_file_still_opens,
        a_snapshot_is_no_larger_than_in_version_1_and_holds_all_that_that_did,
        a_renamed_key_is_refused_by_name_and_an_unnamed_one_still_cancels,
        history_follows_the_states_it_remembers_unless_they_now_exclude_each_other,
        a_chart_can_refuse_restores_and_copies);
}
