/* Programs give the kits a fixed arena, and draw their charts into fixed buffers. So a description
 * that the first release accepted may need no more of either. The figures are that release's: never
 * raise them. */
#include <hpsm/connection.h>
#include <hpsm/inspect.h>
#include <hpsm/window.h>

#include "kit_tests.h"

/* The bytes asked of the allocator. These are for x86-64, and bound smaller ABIs too. */
enum { MANAGER_BYTES = 10112, WINDOW_BYTES = 1384, LOAD_BYTES = 288, CONNECTION_BYTES = 13024 };

static void dial(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)attempt, (void)user;
}

static void expect_diagrams_within(const hpsm_machine *machine, size_t dot, size_t mermaid) {
    char data[4096];
    hpsm_text text = {.data = data, .size = dot + 1};
    OK(hpsm_chart_diagram(hpsm_machine_chart(machine), HPSM_DOT, hpsm_to_text(&text)));
    text = (hpsm_text){.data = data, .size = mermaid + 1};
    OK(hpsm_chart_diagram(hpsm_machine_chart(machine), HPSM_MERMAID, hpsm_to_text(&text)));
}

START_TEST(a_manager_of_plain_windows_fits_its_old_arena_and_allocates_only_at_first) {
    static const uint32_t counts[] = {1, 16, HPSM_MAX_WINDOWS};
    for (size_t i = 0; i < HPSM_COUNT(counts) * HPSM_COUNT(counts); i++) {
        heap self = ENDLESS_HEAP;
        hpsm_windows_desc desc = {.capacity = counts[i / HPSM_COUNT(counts)],
                                  .loads = counts[i % HPSM_COUNT(counts)],
                                  .allocator = allocator_of(&self)};
        hpsm_windows *manager = hpsm_windows_create(&desc, NULL);
        ck_assert_uint_le(self.bytes,
                          MANAGER_BYTES + desc.capacity * WINDOW_BYTES + desc.loads * LOAD_BYTES);
        self.failing = self.asked;
        hpsm_window_desc plain = {.modal = true, .pinned = true, .transient = true, .timeout = 1};
        OK(hpsm_window_open(hpsm_windows_add(manager, &plain, NULL), NULL));
        OK(hpsm_windows_destroy(manager));
        ck_assert_int_eq(self.asked, self.failing);
    }
}
END_TEST

START_TEST(a_plain_window_is_drawn_as_briefly_whatever_else_its_manager_holds) {
    hpsm_windows *manager = hpsm_windows_create(NULL, NULL);
    ck_assert(hpsm_windows_add(manager, &(hpsm_window_desc){.close_time = 1}, NULL).id);
    expect_diagrams_within(hpsm_window_machine(hpsm_windows_add(manager, NULL, NULL)), 1527, 585);
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_window_s_machine_says_why_it_refused) {
    hpsm_windows *manager = hpsm_windows_create(NULL, NULL);
    for (int keep = 0; keep < 2; keep++) {
        hpsm_window window = hpsm_windows_add(manager, &(hpsm_window_desc){.keep = keep}, NULL);
        EXPECT(HPSM_UNHANDLED, hpsm_window_retry(window));
        hpsm_error error;
        hpsm_machine_error(hpsm_window_machine(window), &error);
        EXPECT_ERROR(error, HPSM_UNHANDLED, "retry");
    }
    OK(hpsm_windows_destroy(manager));
}
END_TEST

START_TEST(a_plain_connection_fits_its_old_arena_and_is_drawn_as_briefly) {
    heap self = ENDLESS_HEAP;
    hpsm_connection_desc desc = {.dial = dial, .allocator = allocator_of(&self)};
    hpsm_connection *connection = hpsm_connection_create(&desc, NULL);
    ck_assert_uint_le(self.bytes, CONNECTION_BYTES);
    expect_diagrams_within(hpsm_connection_machine(connection), 1580, 698);
    OK(hpsm_connection_destroy(connection));
}
END_TEST

Suite *released_suite(void) {
    return SUITE("released",
                 a_manager_of_plain_windows_fits_its_old_arena_and_allocates_only_at_first,
                 a_plain_window_is_drawn_as_briefly_whatever_else_its_manager_holds,
                 a_window_s_machine_says_why_it_refused,
                 a_plain_connection_fits_its_old_arena_and_is_drawn_as_briefly);
}
