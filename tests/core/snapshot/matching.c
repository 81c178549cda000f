/* How a restore matches many saved timers and regions to an edited chart, and orders pushes. */
#include "../large.h"
#include "../suites.h"
#include "seal.h"

#include <string.h>

enum { COUNT = 150, FIRST = 1000 };

static unsigned char bytes[1 << 15];
static size_t size;
static hpsm_error error;

static void save(void) {
    size = hpsm_machine_save(rig.machine, bytes, sizeof bytes, NULL, &error);
    ck_assert_msg(error.code == HPSM_OK, "%s", error.message);
}

static hpsm_result restore(void) {
    return hpsm_machine_restore(rig.machine, bytes, size, NULL, &error);
}

/* Gives each number below COUNT once, as `place` counts up to it. */
static int shuffled(int place) {
    return place * 77 % COUNT;
}

static double next_seconds;

/* A duration from a function is saved, so it shows which saved timer a transition was given. */
static double count_seconds(const hpsm_call *call) {
    (void)call;
    return next_seconds++;
}

static void expect_left(size_t index, double seconds) {
    hpsm_wait wait;
    ck_assert(hpsm_machine_wait(rig.machine, index, &wait));
    SECONDS(wait.seconds, seconds);
}

/* Timers are known by their events and targets. Each of these is shared, but no pair is. */
static void add_timer(int number) {
    LARGE_TRANSITION(A, FIRST + number / 3, B + number % 3, .after_fn = count_seconds);
}

static void begin_timers(void) {
    begin_large();
    for (hpsm_id id = A; id <= D; id++)
        LARGE_STATE(id);
}

/* Timer i is saved with 99 + i seconds left. One that a restore starts gets 4,999 or more. */
static void run_and_save_timers(void) {
    next_seconds = 100;
    start();
    GIVEN(update(1));
    save();
    next_seconds = 5000;
}

START_TEST(many_timers_keep_their_time_when_others_are_reordered_added_and_removed) {
    enum { SAVED = 120 };
    begin_timers();
    for (int i = 0; i < SAVED; i++)
        add_timer(i);
    run_and_save_timers();

    for (int kept = 1; kept <= COUNT; kept += COUNT / 4) {
        begin_timers();
        for (int place = 0; place < kept; place++)
            add_timer(shuffled(place));
        build();
        int next_new = (int)next_seconds - 1;
        GIVEN(restore());
        for (int place = 0; place < kept; place++)
            expect_left((size_t)place, shuffled(place) < SAVED ? 99 + shuffled(place) : next_new++);
    }
}
END_TEST

START_TEST(timers_alike_in_every_way_are_matched_in_turn_while_they_are_as_many) {
    begin_timers();
    for (int i = 0; i < 40; i++)
        add_timer(i % 2);
    run_and_save_timers();

    begin_timers();
    for (int i = 0; i < 40; i++)
        add_timer(i < 20 ? 1 : 0);
    build();
    GIVEN(restore());
    for (int i = 0; i < 20; i++) {
        expect_left((size_t)i, 100 + 2 * i);
        expect_left(20 + (size_t)i, 99 + 2 * i);
    }

    begin_timers();
    for (int i = 0; i < 41; i++)
        add_timer(i % 2);
    build();
    RETURNS(restore(), HPSM_E_MISMATCH);
}
END_TEST

static hpsm_id region_id(int number) {
    return FIRST + 10 * number;
}

/* A leaf, and a parallel state of two that can take its place or cover it. */
static void add_region(int number, bool reversed) {
    hpsm_id region = region_id(number);
    LARGE_STATE(region, .parent = P);
    LARGE_STATE(region + 1, .parent = region);
    LARGE_STATE(region + 2, .parent = region, .kind = HPSM_PARALLEL);
    LARGE_STATE(region + 3 + reversed, .parent = region + 2);
    LARGE_STATE(region + 4 - reversed, .parent = region + 2);
}

static void begin_regions(void) {
    begin_large();
    LARGE_STATE(P, .kind = HPSM_PARALLEL);
}

/* Of every three regions one stays, one changes and one pushes, a second after the one before. */
static void run_and_save_regions(int count) {
    begin_regions();
    for (int i = 0; i < count; i++)
        add_region(i, false);
    start();
    for (int i = 0; i < count; i++) {
        if (i % 3 > 0)
            GIVEN(move(i % 3 == 1 ? HPSM_CHANGE : HPSM_PUSH, region_id(i) + 2));
        GIVEN(update(1));
    }
    save();
}

static void expect_next(size_t *index, hpsm_id id, int seconds, int pushed) {
    hpsm_activation got;
    ck_assert(hpsm_machine_activation(rig.machine, (*index)++, &got));
    ck_assert_int_eq(got.state, id);
    ck_assert_int_eq(got.pushed, pushed);
    SECONDS(got.time, seconds);
}

START_TEST(many_regions_come_back_in_the_chart_s_new_order_among_those_it_has_gained) {
    enum { SAVED = 100 };
    run_and_save_regions(SAVED);
    begin_regions();
    for (int place = 0; place < COUNT; place++)
        add_region(shuffled(place), true);
    build();
    GIVEN(restore());

    size_t index = 1;
    for (int place = 0; place < COUNT; place++) {
        int i = shuffled(place);
        hpsm_id region = region_id(i);
        int age = i < SAVED ? SAVED : 0;
        expect_next(&index, region, age, 0);
        if (i >= SAVED || i % 3 == 0) {
            expect_next(&index, region + 1, age, 0);
            continue;
        }
        if (i % 3 == 2)
            expect_next(&index, region + 1, i, 0);
        expect_next(&index, region + 2, SAVED - i, i % 3 == 2 ? 1 + i / 3 : 0);
        expect_next(&index, region + 4, SAVED - i, 0);
        expect_next(&index, region + 3, SAVED - i, 0);
    }
    ck_assert(!hpsm_machine_activation(rig.machine, index, NULL));
}
END_TEST

START_TEST(one_region_of_many_that_has_been_removed_is_refused_by_name) {
    run_and_save_regions(COUNT);
    begin_regions();
    for (int place = 0; place < COUNT; place++)
        if (shuffled(place) != 70)
            add_region(shuffled(place), true);
    start();
    hpsm_token token = newest(region_id(1) + 1).token;
    RETURNS(restore(), HPSM_E_UNKNOWN_STATE);
    MENTIONS(error.message, "1700");
    ck_assert_uint_eq(newest(region_id(1) + 1).token, token);
}
END_TEST

/* In the order of their pushes. */
static const hpsm_id pushed_states[] = {L2, R2, L3};
enum { PUSHES = HPSM_COUNT(pushed_states) };

/* An activation's rank follows its name, which follows that name's length. */
static void forge_rank(hpsm_id id, uint32_t rank) {
    unsigned char name[6] = {2};
    memcpy(name + 4, name_of(id), 2);
    size_t at = 0;
    while (at < size && memcmp(bytes + at, name, sizeof name) != 0)
        at++;
    ck_assert_uint_lt(at, size);
    put_le32(bytes + at + sizeof name, rank);
    seal_snapshot(bytes, size);
}

static void expect_pushes_in_order(const uint32_t *forged) {
    uint32_t ranks[PUSHES];
    unsigned seen = 0;
    for (size_t i = 0; i < PUSHES; i++) {
        ranks[i] = newest(pushed_states[i]).pushed;
        ck_assert_uint_le(ranks[i], PUSHES);
        seen |= 1U << ranks[i];
    }
    ck_assert_uint_eq(seen, 2 + 4 + 8);
    for (size_t i = 0; i < PUSHES; i++)
        for (size_t j = 0; j < PUSHES; j++)
            ck_assert(forged[i] >= forged[j] || ranks[i] < ranks[j]);
}

START_TEST(forged_ranks_of_pushes_are_refused_or_put_in_order) {
    /* The machine has room for 11 activations. */
    static const uint32_t choices[] = {0, 1, 2, 7, 10, 11, 65535, 65537, UINT32_MAX};
    const size_t n = HPSM_COUNT(choices);
    states(REGIONS);
    start();
    for (size_t i = 0; i < PUSHES; i++)
        GIVEN(move(HPSM_PUSH, pushed_states[i]));
    save();
    for (size_t i = 0; i < n * n * n; i++) {
        const uint32_t forged[PUSHES] = {choices[i % n], choices[i / n % n], choices[i / n / n]};
        bool possible = true;
        for (size_t j = 0; j < PUSHES; j++) {
            forge_rank(pushed_states[j], forged[j]);
            possible = possible && forged[j] >= 1 && forged[j] <= 10;
        }
        ck_assert_int_eq(restore() == HPSM_OK, possible);
        if (!possible) {
            LOGGED("");
            continue;
        }
        STACKS("p(left(~l1 ~l2 l3) right(~r1 r2))");
        expect_pushes_in_order(forged);
        GIVEN(move(HPSM_PUSH, R3));
        for (size_t j = 0; j <= PUSHES; j++)
            GIVEN(move(HPSM_POP, 0));
        STACKS("p(left(l1) right(r1))");
    }
}
END_TEST

Suite *matching_suite(void) {
    return SUITE("matching",
                 many_timers_keep_their_time_when_others_are_reordered_added_and_removed,
                 timers_alike_in_every_way_are_matched_in_turn_while_they_are_as_many,
                 many_regions_come_back_in_the_chart_s_new_order_among_those_it_has_gained,
                 one_region_of_many_that_has_been_removed_is_refused_by_name,
                 forged_ranks_of_pushes_are_refused_or_put_in_order);
}
