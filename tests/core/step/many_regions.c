/* Steps that move many regions at once. */
#include "../large.h"
#include "../suites.h"

#include <stdio.h>
#include <string.h>

/* A region's states have ids from its own up, and its done event has the same id as it. */
enum { FIRST_REGION = 1000, REGION_IDS = 4 };

static int taken, dropped;

static hpsm_id region_id(int number) {
    return FIRST_REGION + REGION_IDS * number;
}

static void count_taken(hpsm_call *call) {
    (void)call;
    taken++;
}

static void count_dropped(const hpsm_drop *drop, void *user) {
    (void)user;
    if (drop->why == HPSM_UNHANDLED)
        dropped++;
    else
        note("%s", drop->message);
}

/* P is parallel, and gives way to A when it is done. */
static void begin(bool lean) {
    begin_large();
    rig.desc.limits.lean = lean;
    rig.desc.on_drop = count_dropped;
    taken = dropped = 0;
    LARGE_STATE(P, .kind = HPSM_PARALLEL, .done_event = DONE);
    LARGE_STATE(A);
    LARGE_TRANSITION(P, DONE, A);
    LARGE_TRANSITION(A, BACK, P);
}

/* Adds a region that GO takes to a final state, which it returns. */
static hpsm_state_desc *add_region(int number, hpsm_id parent) {
    hpsm_id region = region_id(number);
    LARGE_STATE(region, .parent = parent, .done_event = region);
    LARGE_STATE(region + 1, .parent = region);
    LARGE_TRANSITION(region + 1, GO, region + 2);
    return LARGE_STATE(region + 2, .parent = region, .kind = HPSM_FINAL);
}

static void expect_completion(int wanted_taken, int wanted_dropped) {
    start();
    for (int lap = 1; lap <= 2; lap++) {
        SEND(GO, "");
        ck_assert_int_eq(hpsm_machine_state(rig.machine), A);
        ck_assert_int_eq(taken, lap * wanted_taken);
        ck_assert_int_eq(dropped, lap * wanted_dropped);
        SEND(BACK, "");
    }
}

/* Of the regions' done events, the first `handled` have a transition. */
static void complete_regions(int count, int handled) {
    for (int lean = 0; lean < 2; lean++) {
        begin(lean);
        for (int i = 0; i < count; i++)
            add_region(i, P);
        for (int i = 0; i < handled; i++)
            LARGE_TRANSITION(P, region_id(i), 0, .action = count_taken);
        expect_completion(handled, count - handled);
    }
}

START_TEST(a_parallel_state_completes_with_any_number_of_regions) {
    complete_regions(64, 0);
    complete_regions(65, 0);
    complete_regions(5000, 0);
}
END_TEST

START_TEST(each_of_many_regions_done_events_can_be_taken) {
    complete_regions(64, 64);
    complete_regions(65, 65);
    complete_regions(5000, 10);
}
END_TEST

/* Each of P's regions holds a parallel state, whose done event ends that region. */
static void complete_nested(int outer, int inner, bool lean) {
    begin(lean);
    for (int i = 0; i < outer; i++) {
        int number = i * (inner + 1);
        hpsm_id region = region_id(number);
        LARGE_STATE(region, .parent = P, .done_event = region);
        LARGE_STATE(region + 1, .parent = region, .kind = HPSM_PARALLEL, .done_event = region + 1);
        LARGE_STATE(region + 2, .parent = region, .kind = HPSM_FINAL);
        LARGE_TRANSITION(region + 1, region + 1, region + 2, .action = count_taken);
        for (int j = 1; j <= inner; j++)
            add_region(number + j, region + 1);
    }
    expect_completion(outer, outer * (inner + 1));
}

START_TEST(nested_parallel_states_complete_with_any_number_of_regions) {
    for (int lean = 0; lean < 2; lean++) {
        complete_nested(2, 65, lean);
        complete_nested(100, 1, lean);
        complete_nested(20, 20, lean);
    }
}
END_TEST

START_TEST(a_start_in_many_final_states_completes) {
    begin(false);
    for (int i = 0; i < 100; i++) {
        LARGE_STATE(region_id(i), .parent = P, .done_event = region_id(i));
        LARGE_STATE(region_id(i) + 1, .parent = region_id(i), .kind = HPSM_FINAL);
    }
    start();
    ck_assert_int_eq(hpsm_machine_state(rig.machine), A);
    ck_assert_int_eq(dropped, 100);
}
END_TEST

static void raise_own_id(hpsm_call *call) {
    RETURNS(hpsm_raise(call, hpsm_state(call), NULL), HPSM_QUEUED);
}

static void send_ping(hpsm_call *call) {
    RETURNS(hpsm_send(call, PING, NULL), HPSM_QUEUED);
}

static void note_event(hpsm_call *call) {
    note("%d", hpsm_event(call));
}

START_TEST(done_events_keep_their_order_among_raised_ones_and_take_none_of_their_room) {
    enum { COUNT = 126 }; /* Half of them raise, which with one sent event fills the call. */
    begin(false);
    for (int i = 0; i < COUNT; i++) {
        hpsm_state_desc *final = add_region(i, P);
        if (i % 2 == 1)
            final->on_enter = raise_own_id;
        else if (i == 0)
            final->on_enter = send_ping;
    }
    LARGE_TRANSITION(P, HPSM_ANY_EVENT, 0, .action = note_event);
    LARGE_TRANSITION(A, PING, 0, .action = note_event);
    start();

    static char wanted[sizeof rig.log];
    for (int i = 0; i < COUNT; i++) {
        if (i % 2 == 1)
            note("%d", region_id(i) + 2);
        note("%d", region_id(i));
    }
    note("%d", PING);
    memcpy(wanted, rig.log, sizeof wanted);
    clear_log();
    SEND(GO, wanted);
}
END_TEST

static int steps_wanted;

static bool wants_a_step(const hpsm_call *call) {
    (void)call;
    return taken < steps_wanted;
}

static void expect_step_limit(int leaves, int limit) {
    begin(false);
    rig.desc.limits.steps = 10;
    for (int i = 0; i < leaves; i++)
        add_region(i, P);
    LARGE_TRANSITION(P, HPSM_NO_EVENT, 0, .guard = wants_a_step, .action = count_taken);
    LARGE_TRANSITION(P, NEXT, 0);
    steps_wanted = 0;
    start();
    steps_wanted = limit;
    SEND(NEXT, "");
    steps_wanted += limit + 1;
    RETURNS(send_event(NEXT), HPSM_E_STEP_LIMIT);
    char words[32];
    snprintf(words, sizeof words, "after %d steps", limit);
    MENTIONS(refusal(), words);
}

START_TEST(the_step_limit_grows_by_two_for_each_leaf_past_32) {
    expect_step_limit(2, 10);
    expect_step_limit(32, 10);
    expect_step_limit(33, 12);
    expect_step_limit(100, 146);
}
END_TEST

/* What the hooks have seen of each state of the regions, by its id less FIRST_REGION. */
enum { WATCHED_REGIONS = 24 };
static struct stay {
    hpsm_token token; /* 0 while it is on no stack. */
    void *data;
    bool suspended;
} stays[WATCHED_REGIONS * REGION_IDS];

static bool is_as_seen(const hpsm_activation *got, hpsm_id id) {
    const struct stay *stay = &stays[id - FIRST_REGION];
    return got->state == id && got->token == stay->token && got->data == stay->data &&
           (got->suspended > 0) == stay->suspended && *(const hpsm_id *)got->data == id;
}

static void query_everything(hpsm_call *call) {
    const hpsm_machine *machine = hpsm_machine_of(call);
    hpsm_activation got;
    size_t index = 1; /* P comes first. */
    for (hpsm_id id = FIRST_REGION; id < region_id(WATCHED_REGIONS); id++) {
        const struct stay *stay = &stays[id - FIRST_REGION];
        bool right = hpsm_machine_is_in(machine, id) == (stay->token && !stay->suspended) &&
                     hpsm_machine_find(machine, id, &got) == (stay->token != 0);
        if (stay->token)
            right = right && is_as_seen(&got, id) &&
                    hpsm_machine_activation(machine, index++, &got) && is_as_seen(&got, id);
        if (!right)
            ck_abort_msg("a hook of %d is told wrongly of %d", hpsm_state(call), id);
    }
    ck_assert(!hpsm_machine_activation(machine, index, &got));
}

static struct stay *stay_of(const hpsm_call *call) {
    return &stays[hpsm_state(call) - FIRST_REGION];
}

static void watch_enter(hpsm_call *call) {
    *stay_of(call) = (struct stay){hpsm_token_of(call), hpsm_data(call), false};
    *(hpsm_id *)hpsm_data(call) = hpsm_state(call);
    query_everything(call);
}

static void watch_exit(hpsm_call *call) {
    query_everything(call);
    *stay_of(call) = (struct stay){0};
}

static void watch_pause(hpsm_call *call) {
    query_everything(call);
    stay_of(call)->suspended = true;
}

static void watch_resume(hpsm_call *call) {
    stay_of(call)->suspended = false;
    query_everything(call);
}

static void add_watched(hpsm_id id, hpsm_id parent) {
    LARGE_STATE(id, .parent = parent, .data = HPSM_TYPE(hpsm_id), .on_enter = watch_enter,
                .on_exit = watch_exit, .on_pause = watch_pause, .on_resume = watch_resume);
}

/* GO takes two regions of every three one level deeper, and NEXT takes them back. */
static void query_while_regions_move(bool pushes, hpsm_hook *action) {
    begin(false);
    for (int i = 0; i < WATCHED_REGIONS; i++) {
        hpsm_id region = region_id(i);
        add_watched(region, P);
        add_watched(region + 1, region);
        add_watched(region + 2, region);
        add_watched(region + 3, region + 2);
        if (i % 3 == 1 && pushes) {
            LARGE_TRANSITION(region + 1, GO, region + 2, .op = HPSM_PUSH, .action = action);
            LARGE_TRANSITION(region + 3, NEXT, 0, .op = HPSM_POP, .action = action);
        } else if (i % 3 != 2) {
            LARGE_TRANSITION(region + 1, GO, region + 2, .action = action);
            LARGE_TRANSITION(region + 3, NEXT, region + 1, .action = action);
        }
    }
    start();
    SEND(GO, "");
    ck_assert(hpsm_machine_is_in(rig.machine, region_id(1) + 3));
    SEND(NEXT, "");
    ck_assert(hpsm_machine_is_in(rig.machine, region_id(1) + 1));
    GIVEN(hpsm_machine_stop(rig.machine));
}

START_TEST(a_hook_sees_every_region_as_it_is_in_the_middle_of_a_step) {
    query_while_regions_move(false, NULL);
    query_while_regions_move(false, query_everything);
    query_while_regions_move(true, query_everything);
}
END_TEST

Suite *many_regions_suite(void) {
    return SUITE("many regions", a_parallel_state_completes_with_any_number_of_regions,
                 each_of_many_regions_done_events_can_be_taken,
                 nested_parallel_states_complete_with_any_number_of_regions,
                 a_start_in_many_final_states_completes,
                 done_events_keep_their_order_among_raised_ones_and_take_none_of_their_room,
                 the_step_limit_grows_by_two_for_each_leaf_past_32,
                 a_hook_sees_every_region_as_it_is_in_the_middle_of_a_step);
}
