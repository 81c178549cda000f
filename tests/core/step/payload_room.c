/* All the free room of a queue can be used, by payloads of any size and alignment. */
#include "../suites.h"

enum { ROOM = 1024, ROUNDS = 30, FIRST_EVENT = 1000, MOST_EVENTS = 2000 };

/* Each payload goes with an event of its own, from which its bytes follow. */
static hpsm_type types[MOST_EVENTS];
static hpsm_id made;
static uint32_t held; /* The bytes that wait in the queue. */

typedef hpsm_result asker(hpsm_id id, const hpsm_payload *payload);

static void begin(void) {
    states("a b");
    made = 0;
    held = 0;
}

static unsigned char byte_of(hpsm_id id, uint32_t index) {
    return (unsigned char)((uint32_t)id * 31 + index * 7);
}

static hpsm_result ask_with(asker *ask, uint32_t size, uint32_t align) {
    _Alignas(max_align_t) unsigned char bytes[ROOM];
    ck_assert_int_lt(made, MOST_EVENTS);
    hpsm_type type = types[made] = (hpsm_type){"blob", size, align};
    hpsm_id id = FIRST_EVENT + made++;
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = byte_of(id, i);
    held += size; /* First, because a machine at rest may take the event at once. */
    hpsm_result result = ask(id, &(hpsm_payload){type, bytes});
    if (result < 0)
        held -= size;
    return result;
}

/* Fills a queue to its last byte. */
static void fill(asker *ask) {
    static const uint32_t sizes[] = {1, 48, 3, 200, 16, 7, 320, 2, 40, 96, 129};
    while (held < ROOM) {
        uint32_t size = sizes[(size_t)made % HPSM_COUNT(sizes)];
        if (size > ROOM - held)
            size = ROOM - held;
        uint32_t align = _Alignof(max_align_t);
        while (size % align != 0)
            align /= 2;
        ck_assert_msg(ask_with(ask, size, align) >= 0, "%u bytes were refused with %u in use", size,
                      held);
    }
    RETURNS(ask_with(ask, 1, 1), HPSM_E_QUEUE_FULL);
}

static void expect_intact(hpsm_id id, const hpsm_payload *payload) {
    hpsm_type type = types[id - FIRST_EVENT];
    const unsigned char *bytes = hpsm_payload_as(payload, type);
    bool intact = bytes && payload->type.align == type.align && (uintptr_t)bytes % type.align == 0;
    for (uint32_t i = 0; intact && i < type.size; i++)
        intact = bytes[i] == byte_of(id, i);
    ck_assert_msg(intact, "the payload of event %d is missing, misaligned or damaged", id);
}

static void receive(hpsm_call *call) {
    expect_intact(hpsm_event(call), hpsm_payload_of(call));
    held -= hpsm_payload_of(call)->type.size;
}

static void receive_dropped(const hpsm_drop *drop, void *user) {
    (void)user;
    expect_intact(drop->event, drop->payload);
    held -= drop->payload->type.size;
}

static size_t count_saved(void *total, hpsm_id id, const hpsm_payload *payload, void *bytes,
                          size_t room) {
    (void)bytes, (void)room;
    expect_intact(id, payload);
    *(uint32_t *)total += payload->type.size;
    return 0;
}

static void expect_all_saved(void) {
    uint32_t total = 0;
    const hpsm_codec codec = {.save_payload = count_saved, .user = &total};
    ck_assert_uint_gt(hpsm_machine_save(rig.machine, NULL, 0, &codec, NULL), 0);
    ck_assert_uint_eq(total, held);
}

/* They come due in another order than they were posted in. */
static hpsm_result post_delayed(hpsm_id id, const hpsm_payload *payload) {
    return POST(id, .payload = payload, .delay = 1 + id * 3 % 5, .key = 1 + id % 4);
}

static hpsm_result send_now(hpsm_id id, const hpsm_payload *payload) {
    return hpsm_machine_send(rig.machine, id, payload);
}

/* Every event that comes due runs `action`, and every one that is dropped is received too. */
static void start_with_delays(hpsm_hook *action) {
    begin();
    rig.desc.limits.delayed = 100;
    rig.desc.on_drop = receive_dropped;
    TRANSITION(A, HPSM_ANY_EVENT, 0, .action = action);
    start();
}

START_TEST(delayed_events_can_use_all_free_room_as_others_come_due_or_are_cancelled) {
    start_with_delays(receive);
    for (int round = 0; round < ROUNDS; round++) {
        fill(post_delayed);
        expect_all_saved();
        GIVEN(round % 3 ? update(1) : hpsm_machine_cancel(rig.machine, 1 + round % 4));
    }
    GIVEN(hpsm_machine_stop(rig.machine));
    ck_assert_uint_eq(held, 0);
}
END_TEST

static int rounds;

static bool has_its_turn(const hpsm_call *call) {
    expect_intact(hpsm_event(call), hpsm_payload_of(call));
    return hpsm_event(call) % 3 == rounds % 3;
}

START_TEST(deferred_events_can_use_all_free_room_as_others_are_taken) {
    begin();
    rig.desc.limits.deferred = 100;
    rig.desc.on_drop = receive_dropped;
    state(A)->defer = state(B)->defer = HPSM_IDS(HPSM_ANY_EVENT);
    TRANSITION(B, HPSM_ANY_EVENT, 0, .guard = has_its_turn, .action = receive);
    start();
    for (rounds = 0; rounds < ROUNDS; rounds++) {
        fill(send_now);
        expect_all_saved();
        GIVEN(move(HPSM_CHANGE, B));
        ck_assert_uint_lt(held, ROOM);
        GIVEN(move(HPSM_CHANGE, A));
    }
    GIVEN(hpsm_machine_stop(rig.machine));
    ck_assert_uint_eq(held, 0);
}
END_TEST

static hpsm_call *asking;

/* Raised events overtake sent ones, and so leave from the middle of the queue. */
static hpsm_result send_or_raise(hpsm_id id, const hpsm_payload *payload) {
    return id % 3 ? hpsm_raise(asking, id, payload) : hpsm_send(asking, id, payload);
}

static void receive_and_refill(hpsm_call *call) {
    const hpsm_payload own = *hpsm_payload_of(call);
    receive(call);
    asking = call;
    if (rounds++ < ROUNDS)
        fill(send_or_raise);
    expect_intact(hpsm_event(call), &own);
}

START_TEST(a_hook_can_use_all_free_room_of_the_call_and_its_own_payload_stays_in_place) {
    begin();
    TRANSITION(A, HPSM_ANY_EVENT, 0, .action = receive_and_refill);
    start();
    rounds = 0;
    RETURNS(ask_with(send_now, 500, 4), HPSM_OK);
    ck_assert_int_gt(rounds, ROUNDS);
    ck_assert_uint_eq(held, 0);
}
END_TEST

static void fill_and_stop(hpsm_call *call) {
    receive(call);
    asking = call;
    RETURNS(hpsm_machine_stop(rig.machine), HPSM_QUEUED);
    fill(send_or_raise);
}

START_TEST(what_a_full_call_drops_is_intact_and_aligned) {
    begin();
    rig.desc.on_drop = receive_dropped;
    TRANSITION(A, HPSM_ANY_EVENT, 0, .action = fill_and_stop);
    start();
    RETURNS(ask_with(send_now, 5, 1), HPSM_OK);
    ck_assert_uint_eq(held, 0);
}
END_TEST

static void pass_on(hpsm_call *call) {
    const hpsm_payload *payload = hpsm_payload_of(call);
    expect_intact(FIRST_EVENT + made - 1, payload);
    if (hpsm_event(call) == PING)
        RETURNS(hpsm_raise(call, PONG, payload), HPSM_QUEUED);
    else if (hpsm_event(call) == PONG)
        RETURNS(hpsm_change(call, B, payload), HPSM_QUEUED);
    else if (hpsm_event(call))
        RETURNS(hpsm_send(call, PING, payload), HPSM_QUEUED);
    note("%u", payload->type.size);
}

START_TEST(a_hook_can_pass_on_a_payload_of_any_allowed_size) {
    begin();
    state(B)->on_enter = pass_on;
    state(A)->on_exit = state(B)->on_exit = NULL;
    TRANSITION(HPSM_ROOT, HPSM_ANY_EVENT, 0, .action = pass_on);
    start();
    EXPECT(ask_with(send_now, 1, 1), HPSM_OK, "1, 1, 1, 1");
    EXPECT(ask_with(send_now, 513, 1), HPSM_OK, "513, 513, 513, 513");
    EXPECT(ask_with(send_now, ROOM, _Alignof(max_align_t)), HPSM_OK, "1024, 1024, 1024, 1024");
}
END_TEST

static void cancel_and_refill(hpsm_call *call) {
    const hpsm_payload own = *hpsm_payload_of(call);
    receive(call);
    if (rounds++ < ROUNDS) {
        RETURNS(hpsm_cancel(call, 1 + rounds % 4), HPSM_OK);
        expect_intact(hpsm_event(call), &own);
        fill(post_delayed);
    }
    expect_intact(hpsm_event(call), &own);
}

START_TEST(a_delayed_event_s_payload_stays_in_place_while_its_hook_cancels_and_posts) {
    start_with_delays(cancel_and_refill);
    rounds = 0;
    fill(post_delayed);
    GIVEN(update(1000));
    ck_assert_int_gt(rounds, ROUNDS);
    ck_assert_uint_eq(held, 0);
}
END_TEST

Suite *payload_room_suite(void) {
    return SUITE("payload room",
                 delayed_events_can_use_all_free_room_as_others_come_due_or_are_cancelled,
                 deferred_events_can_use_all_free_room_as_others_are_taken,
                 a_hook_can_use_all_free_room_of_the_call_and_its_own_payload_stays_in_place,
                 what_a_full_call_drops_is_intact_and_aligned,
                 a_hook_can_pass_on_a_payload_of_any_allowed_size,
                 a_delayed_event_s_payload_stays_in_place_while_its_hook_cancels_and_posts);
}
