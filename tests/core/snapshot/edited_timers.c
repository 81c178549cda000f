/* Which transition a saved timer goes to after the chart was edited, and when that is refused. */
#include "../large.h"
#include "../suites.h"
#include "version_1.h"

#include <math.h>
#include <stdio.h>

static unsigned char bytes[1 << 18];
static size_t size;
static hpsm_error error;
static double duration;

static double give_duration(const hpsm_call *call) {
    (void)call;
    return duration++;
}

static bool always(const hpsm_call *call) {
    (void)call;
    return true;
}

#define TIMER(...) ((hpsm_transition_desc){.from = A, __VA_ARGS__})
#define ONCE(seconds, ...) TIMER(.after = (seconds), .once = true, __VA_ARGS__)
#define EVERY(seconds, ...) TIMER(.after = (seconds), __VA_ARGS__)
#define ASKED(...) TIMER(.after_fn = give_duration, __VA_ARGS__)
#define BONUS ONCE(1, ACTION("bonus"))
#define CHART(...) describe((const hpsm_transition_desc[]){__VA_ARGS__, {0}})

static void describe(const hpsm_transition_desc *timers) {
    states("a(a1 a2) b");
    for (; timers->from; timers++) {
        hpsm_transition_desc timer = *timers;
        timer.internal = timer.to && !timer.op;
        add_transition(timer);
    }
}

static void save(void) {
    size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, &error);
    ck_assert_msg(error.code == HPSM_OK, "%s", error.message);
}

/* An `after_fn` gives 10, 11 and so on before the save, and from 100 after it. */
static void save_after(double seconds) {
    duration = 10;
    start();
    GIVEN(update(seconds));
    save();
    duration = 100;
}

static hpsm_result restore(int version) {
    static unsigned char copy[sizeof bytes];
    memcpy(copy, bytes, size);
    if (version == 1)
        rewrite_as_version_1(copy, size);
    return hpsm_machine_restore(rig.machine, copy, size, NULL, &error);
}

/* What each timer has left, in the order described, such as "spent 55". */
static void expect_left(int line, int oldest_version, int newest_version, const char *wanted) {
    build();
    for (int version = newest_version; version >= oldest_version; version--) {
        duration = 100;
        ck_assert_msg(restore(version) == HPSM_OK, "line %d: %s", line, error.message);
        char left[128] = "";
        hpsm_wait wait;
        for (size_t i = 0; hpsm_machine_wait(rig.machine, i, &wait); i++) {
            size_t end = strlen(left);
            if (isinf(wait.seconds))
                snprintf(left + end, sizeof left - end, " spent");
            else
                snprintf(left + end, sizeof left - end, " %g", wait.seconds);
        }
        expect_text(line, left + 1, wanted);
    }
}

static void expect_refused(int line, int oldest_version, hpsm_result code, const char *words) {
    start();
    hpsm_token token = newest(A).token;
    for (int version = 2; version >= oldest_version; version--) {
        expect_result(line, restore(version), code);
        expect_words(line, error.message, (const char *const[]){"timer of a (", words, NULL});
        expect_log(line, "");
        ck_assert_uint_eq(newest(A).token, token);
    }
}

#define TIME_LEFT(text) expect_left(__LINE__, 1, 2, (text))
#define TIME_LEFT_IN_VERSION_1(text) expect_left(__LINE__, 1, 1, (text))
#define TIME_LEFT_IN_VERSION_2(text) expect_left(__LINE__, 2, 2, (text))
#define REFUSED(code, words) expect_refused(__LINE__, 1, (code), (words))
#define DOUBTFUL(words) REFUSED(HPSM_E_MISMATCH, (words))
#define DOUBTFUL_IN_VERSION_2(words) expect_refused(__LINE__, 2, HPSM_E_MISMATCH, (words))

START_TEST(a_spent_timer_stays_spent_wherever_others_are_added) {
    CHART(BONUS);
    save_after(5);
    CHART(EVERY(60, ACTION("autosave")), BONUS);
    TIME_LEFT("55 spent");
    clear_log();
    UPDATE(60, "autosave");
    CHART(ONCE(7, ACTION("before")), BONUS, ONCE(9, ACTION("after")));
    TIME_LEFT("2 spent 4");
    CHART(EVERY(1, ACTION("tick")), BONUS);
    TIME_LEFT("0 spent");
    CHART(ASKED(ACTION("asked")), BONUS);
    TIME_LEFT("95 spent");
}
END_TEST

START_TEST(alike_timers_keep_their_own_time_when_reordered_or_removed) {
    CHART(BONUS, EVERY(3, .to = 0), ONCE(20, .to = 0), ASKED(.to = 0));
    save_after(5);
    CHART(ASKED(.to = 0), ONCE(20, .to = 0), EVERY(3, .to = 0), BONUS);
    TIME_LEFT("5 15 1 spent");
    CHART(ONCE(20, .to = 0), EVERY(3, .to = 0));
    TIME_LEFT("15 1");
}
END_TEST

START_TEST(one_of_several_alike_timers_can_be_retimed) {
    CHART(BONUS, EVERY(3, .to = 0), ONCE(20, .to = 0));
    save_after(5);
    CHART(ONCE(8, ACTION("bonus")), EVERY(3, .to = 0), ONCE(20, .to = 0));
    TIME_LEFT("spent 1 15");
    CHART(BONUS, EVERY(4, .to = 0), ONCE(20, .to = 0));
    TIME_LEFT("spent 2 15");
    CHART(BONUS, EVERY(3, .to = 0), ONCE(3, .to = 0));
    TIME_LEFT_IN_VERSION_2("spent 1 0");
}
END_TEST

START_TEST(timers_that_were_all_retimed_are_told_apart_by_their_traits) {
    CHART(BONUS, EVERY(2, .to = 0));
    save_after(5);
    CHART(EVERY(7, .to = 0), ONCE(8, ACTION("bonus")));
    TIME_LEFT("6 spent");
    CHART(ONCE(2, ACTION("bonus")), EVERY(4, .to = 0));
    TIME_LEFT("spent 3");
}
END_TEST

START_TEST(timers_with_one_after_are_told_apart_by_guard_name_or_op) {
    const hpsm_transition_desc paid = ONCE(1, .guard = always, .guard_name = "won");
    const hpsm_transition_desc unpaid = ONCE(1, .guard = never, .guard_name = "lost");
    CHART(paid, unpaid);
    save_after(5);
    CHART(paid, unpaid);
    TIME_LEFT("spent 0");
    CHART(unpaid, paid);
    TIME_LEFT_IN_VERSION_2("0 spent");
    CHART(unpaid);
    TIME_LEFT_IN_VERSION_2("0");
    RETURNS(restore(1), HPSM_E_MISMATCH);

    CHART(ONCE(1, .to = A2, .op = HPSM_POP_TO), ONCE(1, .to = A2, .op = HPSM_RESET));
    save_after(5);
    CHART(ONCE(1, .to = A2, .op = HPSM_RESET), ONCE(1, .to = A2, .op = HPSM_POP_TO));
    TIME_LEFT_IN_VERSION_2("spent 0");
}
END_TEST

START_TEST(durations_from_functions_are_told_apart_by_name_or_refused) {
    CHART(ASKED(.after_name = "fuse"), ASKED(.after_name = "nap"));
    save_after(5);
    CHART(ASKED(.after_name = "new"), ASKED(.after_name = "nap"), ASKED(.after_name = "fuse"));
    TIME_LEFT_IN_VERSION_2("95 6 5");
    CHART(ASKED(.to = 0), ASKED(.to = 0));
    save_after(5);
    CHART(ASKED(.to = 0), EVERY(60, .to = 0), ASKED(.to = 0));
    TIME_LEFT_IN_VERSION_2("5 55 6");
    CHART(ASKED(.to = 0), ASKED(.to = 0), ASKED(.to = 0));
    DOUBTFUL_IN_VERSION_2("after 10000 ms");
}
END_TEST

START_TEST(a_timer_keeps_its_time_when_once_or_its_guard_is_edited) {
    CHART(ONCE(4, .to = 0), EVERY(3, .to = 0));
    save_after(5);
    CHART(EVERY(4, .to = 0), EVERY(3, .to = 0));
    TIME_LEFT("3 1");
    CHART(ONCE(4, .to = 0), ONCE(3, .to = 0));
    TIME_LEFT("spent 1");
    CHART(EVERY(3, .to = 0), ONCE(4, .guard = always));
    TIME_LEFT("1 spent");
}
END_TEST

START_TEST(a_cooldown_keeps_its_time_among_others_on_its_event) {
    CHART(EVERY(2, .on = PING));
    start();
    GIVEN(update(4));
    GIVEN(send_event(PING));
    GIVEN(update(0.5));
    save();
    CHART(EVERY(9, .on = PING), EVERY(2, .on = PONG), EVERY(2, .on = PING));
    TIME_LEFT("4.5 0 1.5");
}
END_TEST

START_TEST(timers_that_cannot_be_told_apart_are_refused_by_name) {
    CHART(ONCE(1, .to = A2));
    save_after(5);
    CHART(ONCE(1, .to = A2), ONCE(1, .to = A2));
    DOUBTFUL_IN_VERSION_2("(after 1000 ms, to a2)");
    CHART(ONCE(2, .to = A2), ONCE(3, .to = A2));
    DOUBTFUL_IN_VERSION_2("(after 1000 ms, to a2)");

    CHART(ONCE(3, .to = 0), ONCE(6, .to = 0));
    save_after(5);
    CHART(ONCE(6, .to = 0), ONCE(12, .to = 0));
    DOUBTFUL_IN_VERSION_2("after 3000 ms");
    CHART(ONCE(7, .to = 0));
    DOUBTFUL("after 3000 ms");
}
END_TEST

START_TEST(a_timer_whose_after_went_to_one_and_whose_traits_to_another_is_refused) {
    CHART(ONCE(1, .to = 0));
    save_after(5);
    CHART(EVERY(1, .to = 0), ONCE(2, .to = 0));
    DOUBTFUL("after 1000 ms");
}
END_TEST

START_TEST(version_1_outlasts_retiming_in_place_and_adding_at_the_end) {
    CHART(ONCE(3, .to = 0), ONCE(6, .to = 0));
    save_after(5);
    CHART(ONCE(4, .to = 0), ONCE(7, .to = 0));
    TIME_LEFT_IN_VERSION_1("spent 2");
    CHART(ONCE(6, .to = 0), ONCE(12, .to = 0));
    TIME_LEFT_IN_VERSION_1("spent 7");
    CHART(ONCE(6, .to = 0), ONCE(9, .to = A2), ONCE(12, .to = 0), ONCE(20, .to = 0));
    TIME_LEFT_IN_VERSION_1("spent 4 7 15");
    CHART(ONCE(3, .to = 0), ONCE(6, .to = 0), ONCE(3, .to = 0));
    TIME_LEFT_IN_VERSION_1("spent 1 0");

    CHART(EVERY(4, .to = 0), ASKED(.to = A2));
    save_after(5);
    CHART(EVERY(6, .to = 0), EVERY(9, .to = 0), ASKED(.to = A2), ASKED(.to = A2));
    TIME_LEFT_IN_VERSION_1("5 4 5 95");
}
END_TEST

START_TEST(doubt_that_changes_no_future_is_no_reason_to_refuse) {
    CHART(ONCE(10, .to = 0), ONCE(20, .to = 0), ONCE(1, .to = A2), ONCE(2, .to = A2));
    save_after(5);
    CHART(ONCE(30, .to = 0), ONCE(10, .to = 0), ONCE(10, .to = 0), ONCE(8, .to = A2),
          ONCE(9, .to = A2));
    TIME_LEFT("25 5 5 spent spent");

    CHART(ONCE(1, .to = 0), ONCE(2, .to = 0), ONCE(10, .to = 0), ONCE(20, .to = 0));
    save_after(5);
    CHART(ONCE(1, .to = 0), ONCE(2, .to = 0), ONCE(20, .to = 0), ONCE(40, .to = 0));
    TIME_LEFT("spent spent 15 35");
    CHART(ONCE(2, .to = 0), ONCE(4, .to = 0), ONCE(10, .to = 0), ONCE(20, .to = 0));
    TIME_LEFT("spent spent 5 15");
}
END_TEST

START_TEST(a_fired_timer_whose_target_or_event_is_renamed_is_refused_with_that_name) {
    CHART(ONCE(1, .to = A2), ONCE(1, .on = PING, .to = A1));
    start();
    GIVEN(update(5));
    GIVEN(send_event(PING));
    save();
    CHART(ONCE(1, .to = A2), ONCE(1, .on = PING, .to = A1));
    state(A2)->name = "renamed";
    REFUSED(HPSM_E_UNKNOWN_STATE, "to a2");
    CHART(ONCE(1, .to = A2), ONCE(1, .on = PING, .to = A1));
    event(PING)->name = "renamed";
    REFUSED(HPSM_E_UNKNOWN_EVENT, "on ping");
    CHART(ONCE(1, .to = B), ONCE(1, .on = PING, .to = A1));
    DOUBTFUL("to a2");
}
END_TEST

START_TEST(renaming_the_target_of_an_unfired_timer_matters_only_to_a_duration_that_was_asked) {
    CHART(ONCE(9, .to = A2));
    save_after(5);
    CHART(ONCE(9, .to = A2));
    state(A2)->name = "renamed";
    TIME_LEFT("4");
    CHART(ASKED(.to = A2));
    save_after(5);
    CHART(ASKED(.to = A2));
    state(A2)->name = "renamed";
    REFUSED(HPSM_E_UNKNOWN_STATE, "to a2");
}
END_TEST

/* Timer i is `once` after i + 1 ms, and the first `FIRED` have fired. */
enum { MANY = 3000, FIRED = 20 };

static void describe_many(int count, int stride, bool lean) {
    begin_large();
    rig.desc.limits.lean = lean;
    LARGE_STATE(A);
    LARGE_STATE(B, .data = HPSM_TYPE(unsigned char[1 << 17]));
    for (int place = 0; place < count; place++)
        LARGE_TRANSITION(A, 0, 0, .after = (place * stride % count + 1) / 1000.0, .once = true);
}

static void save_many(void) {
    describe_many(MANY, 1, false);
    save_after(FIRED / 1000.0);
}

/* Finding a wait can take as long as all before it, so only those near the deadline are read. */
static void expect_many(int count, int stride) {
    for (int place = 0; place < count; place++) {
        int i = place * stride % count;
        hpsm_wait wait;
        if (i >= 2 * FIRED)
            continue;
        ck_assert(hpsm_machine_wait(rig.machine, (size_t)place, &wait));
        ck_assert_int_eq(isinf(wait.seconds) != 0, i < FIRED);
    }
}

START_TEST(thousands_of_timers_are_matched_in_a_stopped_or_a_running_machine) {
    save_many();
    describe_many(MANY - 1, 77, false);
    build();
    for (int round = 0; round < 2; round++) {
        GIVEN(restore(2));
        expect_many(MANY - 1, 77);
    }
}
END_TEST

START_TEST(refusing_thousands_of_timers_leaves_those_of_the_machine_as_they_were) {
    save_many();
    describe_many(MANY, 77, false);
    LARGE_TRANSITION(A, 0, 0, .after = 0.001, .once = true);
    start();
    GIVEN(update(0.01));
    static unsigned char before[sizeof bytes], after[sizeof bytes];
    size_t length = hpsm_machine_save(rig.machine, before, sizeof before, NULL, NULL);
    RETURNS(restore(2), HPSM_E_MISMATCH);
    ck_assert_uint_eq(hpsm_machine_save(rig.machine, after, sizeof after, NULL, NULL), length);
    ck_assert_int_eq(memcmp(before, after, length), 0);
}
END_TEST

START_TEST(a_lean_machine_must_be_stopped_to_match_thousands_of_timers) {
    static const unsigned char zeros[1 << 17];
    save_many();
    describe_many(MANY, 77, true);
    rig.desc.initial = B;
    start();
    RETURNS(restore(2), HPSM_E_LIMIT);
    MENTIONS(error.message, "stopped");
    ck_assert_int_eq(memcmp(newest(B).data, zeros, sizeof zeros), 0);
    GIVEN(hpsm_machine_stop(rig.machine));
    GIVEN(restore(2));
    expect_many(MANY, 77);
}
END_TEST

Suite *edited_timers_suite(void) {
    return SUITE("edited timers", a_spent_timer_stays_spent_wherever_others_are_added,
                 alike_timers_keep_their_own_time_when_reordered_or_removed,
                 one_of_several_alike_timers_can_be_retimed,
                 timers_that_were_all_retimed_are_told_apart_by_their_traits,
                 timers_with_one_after_are_told_apart_by_guard_name_or_op,
                 durations_from_functions_are_told_apart_by_name_or_refused,
                 a_timer_keeps_its_time_when_once_or_its_guard_is_edited,
                 a_cooldown_keeps_its_time_among_others_on_its_event,
                 timers_that_cannot_be_told_apart_are_refused_by_name,
                 a_timer_whose_after_went_to_one_and_whose_traits_to_another_is_refused,
                 version_1_outlasts_retiming_in_place_and_adding_at_the_end,
                 doubt_that_changes_no_future_is_no_reason_to_refuse,
                 a_fired_timer_whose_target_or_event_is_renamed_is_refused_with_that_name,
                 renaming_the_target_of_an_unfired_timer_matters_only_to_a_duration_that_was_asked,
                 thousands_of_timers_are_matched_in_a_stopped_or_a_running_machine,
                 refusing_thousands_of_timers_leaves_those_of_the_machine_as_they_were,
                 a_lean_machine_must_be_stopped_to_match_thousands_of_timers);
}
