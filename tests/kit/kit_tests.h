/* What the kits' tests share. */
#ifndef TESTS_KIT_TESTS_H
#define TESTS_KIT_TESTS_H

#include <hpsm/hpsm.h>

#include "suite.h"

/* Adds an entry to the journal, in which entries are parted by ", ". */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The journal since it was last read. */
const char *notes(void);

#define EXPECT_NOTES(expected) ck_assert_str_eq(notes(), (expected))
#define EXPECT(result, call) ck_assert_int_eq((call), (result))
#define OK(call) EXPECT(HPSM_OK, call)
#define EXPECT_ERROR(error, result, words)                                                         \
    ck_assert_msg((error).code == (result) && strstr((error).message, (words)), "got %d: %s",      \
                  (error).code, (error).message)

/* An observer's callback that notes "FROM -> TO". */
void note_move(const hpsm_move *move, void *user);

/* Checks that the machine's chart can get back to `home` from everywhere. */
void expect_no_dead_end(const hpsm_machine *machine, hpsm_id home);

/* Counts what is allocated, and refuses the allocation with the index `failing`. */
typedef struct heap {
    int failing, asked, live;
    size_t bytes;
} heap;

#define ENDLESS_HEAP ((heap){.failing = -1})

hpsm_allocator allocator_of(heap *self);

/* Calls `use`, which creates and destroys something, with each allocation failing in turn. */
void fail_each_allocation(bool (*use)(hpsm_allocator allocator, hpsm_error *error));

Suite *window_lifecycle_suite(void);
Suite *window_order_suite(void);
Suite *window_animation_suite(void);
Suite *window_closing_suite(void);
Suite *window_content_suite(void);
Suite *window_observing_suite(void);
Suite *window_popups_suite(void);
Suite *window_misuse_suite(void);
Suite *window_model_suite(void);
Suite *window_property_suite(void);
Suite *connection_suite(void);
Suite *connection_timing_suite(void);
Suite *connection_recovery_suite(void);
Suite *connection_stages_suite(void);
Suite *connection_memory_suite(void);
Suite *connection_property_suite(void);
Suite *mailbox_suite(void);
Suite *effects_suite(void);
Suite *released_suite(void);

#endif
