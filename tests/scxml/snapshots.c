/* Restoring a snapshot after its file was edited. */
#include "fixture.h"

#include <string.h>

static unsigned char bytes[1024];
static size_t size;
static hpsm_error error;

static void save_after(const char *text, double seconds) {
    hpsm_scxml *file = load(text);
    hpsm_machine *machine = start(file, NULL);
    ck_assert_int_eq(hpsm_machine_update(machine, seconds), HPSM_OK);
    size = hpsm_machine_save(machine, bytes, sizeof bytes, NULL, &error);
    ck_assert_int_eq(error.code, HPSM_OK);
    hpsm_machine_destroy(machine);
    hpsm_scxml_destroy(file);
}

/* If it is restored, it is sent "stop" and runs for ten seconds. */
static hpsm_result restore_and_run(const char *text) {
    hpsm_scxml *file = load(text);
    ck_assert_msg(file, "refused: %.900s", problems);
    hpsm_machine *machine = hpsm_machine_create(hpsm_scxml_chart(file), NULL);
    hpsm_result result = hpsm_machine_restore(machine, bytes, size, NULL, &error);
    hpsm_id stop = hpsm_event_id(hpsm_scxml_chart(file), "stop");
    if (result == HPSM_OK && stop)
        ck_assert_int_eq(hpsm_machine_send(machine, stop, NULL), HPSM_OK);
    if (result == HPSM_OK)
        ck_assert_int_eq(hpsm_machine_update(machine, 10), HPSM_OK);
    hpsm_machine_destroy(machine);
    hpsm_scxml_destroy(file);
    return result;
}

static int times_heard(const char *word) {
    int times = 0;
    for (const char *at = heard; (at = strstr(at, word)) != NULL; at++)
        times++;
    return times;
}

#define TIMER(attributes, label) "<transition " attributes "><log label='" label "'/></transition>"
#define GIFT TIMER("hpsm:after='2s' hpsm:once='true'", "gift")

START_TEST(a_spent_timer_stays_spent_when_another_is_put_before_it) {
    save_after(IN_STATE(GIFT), 3);
    ck_assert_int_eq(restore_and_run(IN_STATE(TIMER("hpsm:after='8s'", "chime") GIFT)), HPSM_OK);
    ck_assert_int_eq(times_heard("chime"), 1);
    ck_assert_int_eq(times_heard("gift"), 0);
}
END_TEST

#define EARLY TIMER("hpsm:after='2s' hpsm:after-fn='early' hpsm:once='true'", "early")
#define LATE TIMER("hpsm:after='6s' hpsm:after-fn='late' hpsm:once='true'", "late")

START_TEST(timers_are_told_apart_by_the_names_of_their_functions) {
    save_after(IN_STATE(EARLY LATE), 3);
    ck_assert_int_eq(restore_and_run(IN_STATE(LATE EARLY)), HPSM_OK);
    ck_assert_int_eq(times_heard("late"), 1);
    ck_assert_int_eq(times_heard("early"), 0);
}
END_TEST

#define ALARM(id, more)                                                                            \
    IN_STATE("<onentry><send event='ring' delay='5s' id='" id "'/></onentry>"                      \
             "<transition event='stop'><cancel sendid='" id                                        \
             "'/></transition>" more TIMER("event='ring'", "woken"))

START_TEST(a_renamed_send_is_refused_with_its_old_id) {
    save_after(ALARM("alarm", ""), 3);
    ck_assert_int_eq(restore_and_run(ALARM("alarm", GIFT)), HPSM_OK);
    ck_assert_int_eq(times_heard("woken"), 0);
    ck_assert_int_eq(restore_and_run(ALARM("clock", "")), HPSM_E_UNKNOWN_EVENT);
    ck_assert_ptr_nonnull(strstr(error.message, "(send alarm)"));
}
END_TEST

START_TEST(a_cancel_left_behind_does_not_hide_that_its_send_was_renamed) {
    save_after(ALARM("alarm", ""), 3);
    ck_assert_int_eq(restore_and_run(ALARM("clock", "<onexit><cancel sendid='alarm'/></onexit>")),
                     HPSM_E_UNKNOWN_EVENT);
    ck_assert_ptr_nonnull(strstr(error.message, "(send alarm)"));
}
END_TEST

Suite *snapshots_suite(void) {
    return SUITE("snapshots", a_spent_timer_stays_spent_when_another_is_put_before_it,
                 timers_are_told_apart_by_the_names_of_their_functions,
                 a_renamed_send_is_refused_with_its_old_id,
                 a_cancel_left_behind_does_not_hide_that_its_send_was_renamed);
}
