/* Many connections: shared charts, the caller's buffers, and keeping one apart from another. */
#include "fixture.h"

#include <hpsm/reflect.h>
#include <hpsm/snapshot.h>
#include <stdlib.h>

static const hpsm_connection_stage eight[] = {
    {.name = "1st", .timeout = 1}, {.name = "2nd", .timeout = 1}, {.name = "3rd", .timeout = 1},
    {.name = "4th", .timeout = 1}, {.name = "5th", .timeout = 1}, {.name = "6th", .timeout = 1},
    {.name = "7th", .timeout = 1}, {.name = "8th", .timeout = 1}};

enum { SHAPES = 16 * (HPSM_MAX_CONNECTION_STAGES + 1) };

/* Each of the descriptions that have a different chart. */
static hpsm_connection_desc shape(unsigned index) {
    return (hpsm_connection_desc){.dial = dial,
                                  .hang_up = hang_up,
                                  .ping = ping,
                                  .keepalive = index & 1U ? 1 : 0,
                                  .min_uptime = index & 2U ? 1 : 0,
                                  .goodbye = index & 4U ? goodbye : NULL,
                                  .goes_offline = index & 8U,
                                  .stages = index / 16 ? eight : NULL,
                                  .stage_count = index / 16};
}

static hpsm_connection *create(const hpsm_connection_desc *desc) {
    hpsm_error error;
    hpsm_connection *connection = hpsm_connection_create(desc, &error);
    ck_assert_msg(connection, "%s", error.message);
    return connection;
}

static hpsm_token open_for_token(hpsm_connection *connection) {
    OK(hpsm_connection_open(connection));
    return hpsm_connection_status_of(connection).token;
}

START_TEST(ten_thousand_connections_that_share_a_chart_take_under_two_kilobytes_each) {
    enum { COUNT = 10000 };
    static hpsm_connection *all[COUNT];
    heap used = ENDLESS_HEAP;
    hpsm_connection_desc desc = shape(15);
    desc.allocator = allocator_of(&used);
    for (size_t i = 0; i < COUNT; i++)
        desc.share = all[i] = create(&desc);
    ck_assert_uint_lt(used.bytes, (size_t)COUNT * 2000);
    for (size_t i = 0; i < COUNT; i++)
        OK(hpsm_connection_destroy(all[i]));
    ck_assert_int_eq(used.live, 0);
}
END_TEST

START_TEST(a_plain_connection_takes_no_more_than_in_version_1_0) {
    heap used = ENDLESS_HEAP;
    OPEN(.allocator = allocator_of(&used));
    ck_assert_uint_le(used.bytes, 12720);
    FINISH("dial 1, hang up");
}
END_TEST

static hpsm_connection *place(const hpsm_connection_desc *desc, void **buffer) {
    hpsm_error error;
    size_t size = hpsm_connection_size(desc);
    *buffer = malloc(size);
    ck_assert_ptr_nonnull(*buffer);
    memset(*buffer, 0xA5, size);
    ck_assert_ptr_null(hpsm_connection_init(*buffer, size - 1, desc, &error));
    EXPECT_ERROR(error, HPSM_E_BUFFER, "must hold");
    hpsm_connection *connection = hpsm_connection_init(*buffer, size, desc, &error);
    ck_assert_msg(connection, "%s", error.message);
    OK(error.code);
    return connection;
}

START_TEST(a_connection_of_any_shape_lives_in_a_buffer_and_allocates_nothing) {
    for (unsigned i = 0; i < SHAPES; i++) {
        heap used = ENDLESS_HEAP;
        hpsm_connection_desc desc = shape(i);
        desc.allocator = allocator_of(&used);
        void *own, *shared;
        hpsm_connection *first = desc.share = place(&desc, &own);
        ck_assert_uint_lt(hpsm_connection_size(&desc), 2000);
        peer = place(&desc, &shared);
        notes();
        OK(hpsm_connection_open(peer));
        establish();
        FINISH("dial 1, hang up");
        OK(hpsm_connection_destroy(first));
        ck_assert_uint_eq(used.bytes, 0);
        free(own);
        free(shared);
    }
}
END_TEST

START_TEST(a_buffer_that_is_missing_or_misaligned_is_refused) {
    static _Alignas(max_align_t) char buffer[32768];
    hpsm_connection_desc desc = shape(0);
    hpsm_error error;
    ck_assert_ptr_null(hpsm_connection_init(buffer + 1, sizeof buffer - 1, &desc, &error));
    EXPECT_ERROR(error, HPSM_E_BUFFER, "aligned");
    ck_assert_ptr_null(hpsm_connection_init(NULL, sizeof buffer, &desc, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "buffer");
    desc.dial = NULL;
    ck_assert_uint_eq(hpsm_connection_size(&desc), 0);
    ck_assert_ptr_null(hpsm_connection_init(buffer, sizeof buffer, &desc, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "no dial");
}
END_TEST

START_TEST(a_buffer_that_holds_a_shared_chart_is_not_given_back_early) {
    hpsm_connection_desc desc = shape(0);
    void *buffer;
    peer = desc.share = place(&desc, &buffer);
    hpsm_connection *guest = create(&desc);
    notes();
    OK(hpsm_connection_open(peer));
    EXPECT(HPSM_E_BUSY, hpsm_connection_destroy(peer));
    EXPECT_STATE(CONNECTING);
    OK(hpsm_connection_destroy(guest));
    FINISH("dial 1, hang up");
    free(buffer);
}
END_TEST

START_TEST(one_that_shares_has_its_own_name_and_times_and_outlives_the_first) {
    heap first_heap = ENDLESS_HEAP;
    char name[] = "second";
    hpsm_connection *first = create(&(hpsm_connection_desc){
        .name = "first", .dial = dial, .allocator = allocator_of(&first_heap)});
    OPEN(.name = name, .share = first, .connect_timeout = 7);
    name[0] = '?';
    ck_assert_ptr_eq(hpsm_machine_chart(hpsm_connection_machine(peer)),
                     hpsm_machine_chart(hpsm_connection_machine(first)));
    ck_assert_str_eq(hpsm_machine_name(hpsm_connection_machine(first)), "first");
    OK(hpsm_connection_destroy(first));
    ck_assert_str_eq(hpsm_machine_name(hpsm_connection_machine(peer)), "second");
    EXPECT_DEADLINE(7);
    FINISH("dial 1, hang up");
    ck_assert_int_eq(first_heap.live, 0);
}
END_TEST

static void expect_mismatch(const hpsm_connection_desc *desc, const char *words) {
    hpsm_error error;
    ck_assert_ptr_null(hpsm_connection_create(desc, &error));
    EXPECT_ERROR(error, HPSM_E_MISMATCH, words);
}

START_TEST(a_chart_of_another_shape_is_not_shared) {
    enum { TWO_STAGES = 2 * 16 };
    static const char *const features[] = {"keepalive", "min_uptime", "goodbye", "goes_offline"};
    hpsm_connection_desc desc = shape(TWO_STAGES);
    hpsm_connection *first = create(&desc);
    for (unsigned i = 0; i < HPSM_COUNT(features); i++) {
        desc = shape(TWO_STAGES + (1U << i));
        desc.share = first;
        expect_mismatch(&desc, features[i]);
    }
    const hpsm_connection_stage others[][3] = {
        {{.name = "1st", .timeout = 1}},
        {{.name = "1st", .timeout = 1},
         {.name = "2nd", .timeout = 1},
         {.name = "3rd", .timeout = 1}},
        {{.name = "2nd", .timeout = 1}, {.name = "1st", .timeout = 1}},
        {{.name = "1st", .timeout = 1}, {.name = "2nd", .timeout = 2}}};
    const size_t counts[] = {1, 3, 2, 2};
    for (size_t i = 0; i < HPSM_COUNT(others); i++)
        expect_mismatch(
            &(hpsm_connection_desc){
                .dial = dial, .share = first, .stages = others[i], .stage_count = counts[i]},
            "same stages");
    OK(hpsm_connection_destroy(first));
}
END_TEST

static bool use_shared_connection(hpsm_allocator allocator, hpsm_error *error) {
    hpsm_connection_desc desc = {.dial = dial, .allocator = allocator};
    desc.share = hpsm_connection_create(&desc, error);
    peer = desc.share ? hpsm_connection_create(&desc, error) : NULL;
    bool made = peer != NULL;
    OK(hpsm_connection_destroy(desc.share));
    OK(hpsm_connection_destroy(peer));
    return made;
}

START_TEST(sharing_survives_each_allocation_failing) {
    fail_each_allocation(use_shared_connection);
}
END_TEST

START_TEST(one_connection_s_token_is_stale_for_another) {
    for (int shares = 0; shares < 2; shares++) {
        hpsm_connection *other = create(&(hpsm_connection_desc){.dial = dial, .seed = 1});
        hpsm_token foreign = open_for_token(other);
        OPEN(.share = shares ? other : NULL, .seed = 1);
        for (int attempt = 0; attempt < 100; attempt++) {
            EXPECT(HPSM_E_STALE, hpsm_connection_established(peer, foreign));
            hpsm_message message = {.event = HPSM_CONNECTION_ON_FATAL, .token = foreign};
            EXPECT(HPSM_E_STALE, hpsm_machine_post(hpsm_connection_machine(peer), &message));
            fail_and_wait();
        }
        OK(hpsm_connection_destroy(other));
        OK(hpsm_connection_destroy(peer));
    }
}
END_TEST

START_TEST(a_token_is_stale_for_the_next_connection_in_the_same_place) {
    static _Alignas(max_align_t) char buffer[32768];
    hpsm_connection *first = create(&(hpsm_connection_desc){.dial = dial});
    const hpsm_connection_desc pairs[][2] = {
        {{.dial = dial, .share = first}, {.dial = dial, .share = first}},
        {{.dial = dial, .seed = 1}, {.dial = dial, .seed = 2}}};
    for (size_t i = 0; i < HPSM_COUNT(pairs); i++) {
        peer = hpsm_connection_init(buffer, sizeof buffer, &pairs[i][0], NULL);
        hpsm_token old = open_for_token(peer);
        OK(hpsm_connection_destroy(peer));
        peer = hpsm_connection_init(buffer, sizeof buffer, &pairs[i][1], NULL);
        open_for_token(peer);
        EXPECT(HPSM_E_STALE, hpsm_connection_established(peer, old));
        OK(hpsm_connection_destroy(peer));
    }
    OK(hpsm_connection_destroy(first));
}
END_TEST

START_TEST(a_connection_s_machine_refuses_to_be_restored_or_copied_into) {
    CONNECT(0);
    hpsm_connection *other =
        create(&(hpsm_connection_desc){.dial = dial, .hang_up = hang_up, .share = peer});
    hpsm_machine *from = hpsm_connection_machine(peer), *to = hpsm_connection_machine(other);
    char snapshot[512];
    size_t size = hpsm_machine_save(from, snapshot, sizeof snapshot, NULL, NULL);
    ck_assert_uint_gt(size, 0);
    EXPECT(HPSM_E_MISMATCH, hpsm_machine_restore(to, snapshot, size, NULL, NULL));
    EXPECT(HPSM_E_MISMATCH, hpsm_machine_copy(to, from));
    EXPECT(HPSM_CONNECTION_DISCONNECTED, hpsm_machine_state(to));
    OK(hpsm_connection_destroy(other));
    FINISH("hang up");
}
END_TEST

Suite *connection_memory_suite(void) {
    return SUITE("connection memory",
                 ten_thousand_connections_that_share_a_chart_take_under_two_kilobytes_each,
                 a_plain_connection_takes_no_more_than_in_version_1_0,
                 a_connection_of_any_shape_lives_in_a_buffer_and_allocates_nothing,
                 a_buffer_that_is_missing_or_misaligned_is_refused,
                 a_buffer_that_holds_a_shared_chart_is_not_given_back_early,
                 one_that_shares_has_its_own_name_and_times_and_outlives_the_first,
                 a_chart_of_another_shape_is_not_shared, sharing_survives_each_allocation_failing,
                 one_connection_s_token_is_stale_for_another,
                 a_token_is_stale_for_the_next_connection_in_the_same_place,
                 a_connection_s_machine_refuses_to_be_restored_or_copied_into);
}
