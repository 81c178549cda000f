/* The mailbox on one thread. threads.c has it on many. */
#include <hpsm/mailbox.h>

#include "kit_tests.h"

enum { IDLE = 1, BUSY };
enum { TAKE = 1, COUNT, AGAIN, TOGGLE, DRAIN, UNKNOWN };

static hpsm_chart *chart;
static hpsm_machine *machine;
static hpsm_mailbox *mailbox;
static int counted;

static hpsm_result post(hpsm_id event, int number, hpsm_token token) {
    return hpsm_mailbox_post(
        mailbox,
        &(hpsm_message){.event = event, .payload = HPSM_PAYLOAD(int, &number), .token = token});
}

static void take(hpsm_call *call) {
    note("%d", *HPSM_GET(int, call));
}

static void count(hpsm_call *call) {
    ck_assert_int_eq(*HPSM_GET(int, call), counted++);
}

static void post_again(hpsm_call *call) {
    take(call);
    EXPECT(HPSM_QUEUED, post(AGAIN, *HPSM_GET(int, call) + 1, 0));
    EXPECT(HPSM_E_BUSY, hpsm_mailbox_drain(mailbox));
    EXPECT(HPSM_E_BUSY, hpsm_mailbox_destroy(mailbox));
}

static void drain_too_much(hpsm_call *call) {
    (void)call;
    EXPECT(HPSM_E_BUSY, hpsm_mailbox_drain(mailbox));
}

static void note_drop(const hpsm_drop *drop, void *user) {
    const char *why = drop->why == HPSM_E_STALE        ? "stale"
                      : drop->why == HPSM_UNHANDLED    ? "unhandled"
                      : drop->why == HPSM_CANCELLED    ? "cancelled"
                      : drop->why == HPSM_E_QUEUE_FULL ? "no room"
                                                       : drop->message;
    note("%s: %d %s", (char *)user, *HPSM_READ(int, drop->payload), why);
}

static void make_machine(void) {
    const hpsm_state_desc states[] = {{.id = IDLE}, {.id = BUSY, .defer = HPSM_IDS(TAKE)}};
    const hpsm_transition_desc transitions[] = {
        {.from = IDLE, .on = TAKE, .action = take},
        {.from = IDLE, .on = COUNT, .action = count},
        {.from = IDLE, .on = AGAIN, .action = post_again},
        {.from = IDLE, .on = DRAIN, .action = drain_too_much},
        {.from = IDLE, .on = TOGGLE, .to = BUSY},
        {.from = BUSY, .on = TOGGLE, .to = IDLE},
    };
    chart = hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions),
                                                 .limits = {.deferred = 1}, .on_drop = note_drop,
                                                 .user = "chart"},
                              NULL);
    machine = hpsm_machine_create(chart, NULL);
    OK(hpsm_machine_start(machine, NULL));
    notes();
    counted = 0;
}

static void make_mailbox(hpsm_mailbox_desc desc) {
    make_machine();
    mailbox = hpsm_mailbox_create(machine, &desc, NULL);
    ck_assert_ptr_nonnull(mailbox);
}

static const char *finish(void) {
    OK(hpsm_mailbox_destroy(mailbox));
    OK(hpsm_machine_destroy(machine));
    hpsm_chart_destroy(chart);
    return notes();
}

static void note_wake(void *user) {
    note("%s", (char *)user);
}

START_TEST(posts_wake_the_loop_and_arrive_in_order_when_it_drains) {
    make_mailbox((hpsm_mailbox_desc){.wake = note_wake, .user = "wake"});
    EXPECT(HPSM_QUEUED, post(TAKE, 1, 0));
    EXPECT(HPSM_QUEUED, post(TAKE, 2, 0));
    OK(hpsm_mailbox_drain(mailbox));
    OK(hpsm_mailbox_drain(mailbox));
    ck_assert_str_eq(finish(), "wake, wake, 1, 2");
}
END_TEST

START_TEST(a_full_mailbox_refuses_the_sender_at_exactly_its_capacity) {
    for (uint32_t capacity = 1; capacity <= 5; capacity++) {
        make_mailbox((hpsm_mailbox_desc){.capacity = capacity});
        for (int sent = 0; sent < 30;) {
            for (uint32_t i = 0; i < capacity; i++)
                EXPECT(HPSM_QUEUED, post(COUNT, sent++, 0));
            EXPECT(HPSM_E_QUEUE_FULL, post(COUNT, -1, 0));
            OK(hpsm_mailbox_drain(mailbox));
            ck_assert_int_eq(counted, sent);
        }
        ck_assert_str_eq(finish(), "");
    }
}
END_TEST

START_TEST(every_payload_that_is_not_delivered_is_reported) {
    make_mailbox((hpsm_mailbox_desc){.on_drop = note_drop, .user = "own"});
    hpsm_activation idle;
    ck_assert(hpsm_machine_find(machine, IDLE, &idle));
    post(TAKE, 1, idle.token);
    post(TOGGLE, 0, 0);
    post(TOGGLE, 0, 0);
    post(TAKE, 2, idle.token);
    post(UNKNOWN, 3, 0);
    OK(hpsm_mailbox_drain(mailbox));
    post(TAKE, 4, 0);
    ck_assert_str_eq(finish(), "1, own: 2 stale, own: 3 unhandled, own: 4 cancelled");
}
END_TEST

START_TEST(an_event_with_no_room_in_the_machine_does_not_hold_back_the_rest) {
    make_mailbox((hpsm_mailbox_desc){0});
    post(TOGGLE, 0, 0);
    post(TAKE, 1, 0);
    post(TAKE, 2, 0);
    post(TOGGLE, 0, 0);
    OK(hpsm_mailbox_drain(mailbox));
    ck_assert_str_eq(finish(), "chart: 2 no room, 1");
}
END_TEST

START_TEST(a_delay_counts_from_the_drain) {
    make_mailbox((hpsm_mailbox_desc){0});
    hpsm_mailbox_post(
        mailbox,
        &(hpsm_message){.event = TAKE, .payload = HPSM_PAYLOAD(int, &(int){1}), .delay = 2});
    OK(hpsm_machine_update(machine, 5));
    OK(hpsm_mailbox_drain(mailbox));
    ck_assert_double_eq(hpsm_machine_next_deadline(machine), 2);
    OK(hpsm_machine_update(machine, 2));
    ck_assert_str_eq(finish(), "1");
}
END_TEST

START_TEST(what_is_posted_during_a_drain_waits_for_the_next) {
    make_mailbox((hpsm_mailbox_desc){0});
    post(AGAIN, 1, 0);
    OK(hpsm_mailbox_drain(mailbox));
    EXPECT_NOTES("1");
    OK(hpsm_mailbox_drain(mailbox));
    ck_assert_str_eq(finish(), "2, chart: 3 cancelled");
}
END_TEST

START_TEST(a_drain_from_a_hook_keeps_what_the_machine_cannot_queue) {
    make_mailbox((hpsm_mailbox_desc){.capacity = 500});
    for (int i = 0; i < 500; i++)
        post(COUNT, i, 0);
    OK(hpsm_machine_send(machine, DRAIN, NULL));
    ck_assert(counted > 0 && counted < 500);
    OK(hpsm_mailbox_drain(mailbox));
    ck_assert_int_eq(counted, 500);
    ck_assert_str_eq(finish(), "");
}
END_TEST

START_TEST(bad_arguments_are_refused_and_take_no_room) {
    make_mailbox((hpsm_mailbox_desc){.capacity = 1, .payload_bytes = sizeof(int)});
    hpsm_error error;
    ck_assert_ptr_null(hpsm_mailbox_create(NULL, NULL, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "machine is NULL");
    ck_assert_ptr_null(
        hpsm_mailbox_create(machine, &(hpsm_mailbox_desc){.capacity = UINT32_MAX}, &error));
    EXPECT_ERROR(error, HPSM_E_LIMIT, "capacity");
    ck_assert_ptr_null(
        hpsm_mailbox_create(machine, &(hpsm_mailbox_desc){.payload_bytes = UINT32_MAX}, &error));
    EXPECT_ERROR(error, HPSM_E_LIMIT, "payload_bytes");
    EXPECT(HPSM_E_ARGUMENT, hpsm_mailbox_post(NULL, &(hpsm_message){.event = TAKE}));
    EXPECT(HPSM_E_ARGUMENT, hpsm_mailbox_post(mailbox, NULL));
    EXPECT(HPSM_E_ARGUMENT, post(0, 1, 0));
    EXPECT(
        HPSM_E_PAYLOAD,
        hpsm_mailbox_post(mailbox, &(hpsm_message){.event = TAKE,
                                                   .payload = HPSM_PAYLOAD(double, &(double){1})}));
    EXPECT(HPSM_E_ARGUMENT, hpsm_mailbox_drain(NULL));
    OK(hpsm_mailbox_destroy(NULL));
    EXPECT(HPSM_QUEUED, post(TAKE, 1, 0));
    ck_assert_str_eq(finish(), "chart: 1 cancelled");
}
END_TEST

static bool use_mailbox(hpsm_allocator allocator, hpsm_error *error) {
    make_machine();
    mailbox = hpsm_mailbox_create(machine, &(hpsm_mailbox_desc){.allocator = allocator}, error);
    bool made = mailbox != NULL;
    finish();
    return made;
}

START_TEST(a_mailbox_survives_each_allocation_failing) {
    fail_each_allocation(use_mailbox);
}
END_TEST

Suite *mailbox_suite(void) {
    return SUITE("mailbox", posts_wake_the_loop_and_arrive_in_order_when_it_drains,
                 a_full_mailbox_refuses_the_sender_at_exactly_its_capacity,
                 every_payload_that_is_not_delivered_is_reported,
                 an_event_with_no_room_in_the_machine_does_not_hold_back_the_rest,
                 a_delay_counts_from_the_drain, what_is_posted_during_a_drain_waits_for_the_next,
                 a_drain_from_a_hook_keeps_what_the_machine_cannot_queue,
                 bad_arguments_are_refused_and_take_no_room,
                 a_mailbox_survives_each_allocation_failing);
}
