#include "kit_tests.h"

#include <hpsm/inspect.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static char journal[4096];

void note(const char *format, ...) {
    char entry[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry, sizeof entry, format, arguments);
    va_end(arguments);
    size_t length = strlen(journal);
    snprintf(journal + length, sizeof journal - length, "%s%s", length ? ", " : "", entry);
}

const char *notes(void) {
    static char copy[sizeof journal];
    memcpy(copy, journal, sizeof copy);
    journal[0] = '\0';
    return copy;
}

void note_move(const hpsm_move *move, void *user) {
    (void)user;
    const hpsm_chart *chart = hpsm_machine_chart(move->machine);
    note("%s -> %s", hpsm_state_name(chart, move->from), hpsm_state_name(chart, move->to));
}

void expect_no_dead_end(const hpsm_machine *machine, hpsm_id home) {
    hpsm_search_desc desc = {.home = home, .trust_hooks = true};
    EXPECT(HPSM_PROVED, hpsm_search(hpsm_machine_chart(machine), &desc, NULL));
}

static void *heap_allocate(void *user, size_t size) {
    heap *self = user;
    if (self->asked++ == self->failing)
        return NULL;
    self->live++;
    self->bytes += size;
    return malloc(size);
}

static void heap_release(void *user, void *memory) {
    ((heap *)user)->live--;
    free(memory);
}

hpsm_allocator allocator_of(heap *self) {
    return (hpsm_allocator){heap_allocate, heap_release, self};
}

void fail_each_allocation(bool (*use)(hpsm_allocator allocator, hpsm_error *error)) {
    hpsm_error error;
    ck_assert(!use((hpsm_allocator){.allocate = heap_allocate}, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "allocator");
    for (int failing = 0;; failing++) {
        heap self = {.failing = failing};
        bool made = use(allocator_of(&self), &error);
        ck_assert_int_eq(self.live, 0);
        ck_assert(made == (self.asked <= failing));
        if (made) {
            ck_assert_int_gt(failing, 0);
            OK(error.code);
            return;
        }
        EXPECT_ERROR(error, HPSM_E_MEMORY, "memory");
    }
}

int main(void) {
    return RUN_SUITES(window_lifecycle_suite(), window_order_suite(), window_animation_suite(),
                      window_closing_suite(), window_content_suite(), window_observing_suite(),
                      window_popups_suite(), window_misuse_suite(), window_model_suite(),
                      window_property_suite(), connection_suite(), connection_timing_suite(),
                      connection_recovery_suite(), connection_stages_suite(),
                      connection_memory_suite(), connection_property_suite(), mailbox_suite(),
                      effects_suite(), released_suite());
}
