/* Each rule that a description can break has a code, a place and a message. */
#include "../suites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static hpsm_error error;

/* Both ways of compiling must refuse the description, and alike. */
static void expect_refusal(int line, hpsm_result code, const char *const words[]) {
    static max_align_t buffer[4096];
    trim_histories();
    ck_assert_msg(!hpsm_chart_init(buffer, sizeof buffer, &rig.desc, &error), "line %d: accepted",
                  line);
    expect_result(line, error.code, code);
    ck_assert_ptr_null(hpsm_chart_create(&rig.desc, NULL));
    ck_assert_ptr_null(hpsm_chart_create(&rig.desc, &error));
    expect_result(line, error.code, code);
    expect_words(line, error.message, words);
}

#define REFUSED(code, ...) expect_refusal(__LINE__, code, (const char *const[]){__VA_ARGS__, NULL})

static void begin(void) {
    states("menu game(playing paused h end) p[left(l1 l2) right(r1)]");
    state(H)->kind = HPSM_HISTORY;
    state(END)->kind = HPSM_FINAL;
}

/* The chart of begin() with one thing changed. */
#define WITH(change, ...) (begin(), (change), REFUSED(__VA_ARGS__))

#define WITH_TRANSITION(code, word, ...)                                                           \
    (begin(), TRANSITION(MENU, BACK, GAME), TRANSITION(__VA_ARGS__),                               \
     REFUSED(code, "transition 1", word), expect_transition_at_fault())

static void expect_transition_at_fault(void) {
    ck_assert_int_eq(error.transition, 1);
}

START_TEST(the_chart_that_these_tests_break_is_sound) {
    begin();
    trim_histories();
    memset(&error, 0x55, sizeof error);
    rig.chart = hpsm_chart_create(&rig.desc, &error);
    ck_assert_ptr_nonnull(rig.chart);
    RETURNS(error.code, HPSM_OK);
}
END_TEST

START_TEST(a_chart_needs_states_and_the_arrays_that_it_counts) {
    WITH(rig.desc.state_count = 0, HPSM_E_ARGUMENT, "state");
    WITH(rig.desc.states = NULL, HPSM_E_ARGUMENT, "state");
    WITH(rig.desc.events = NULL, HPSM_E_ARGUMENT, "event");
    WITH((rig.desc.transitions = NULL, rig.desc.transition_count = 1), HPSM_E_ARGUMENT,
         "transition");
    ck_assert_uint_eq(hpsm_chart_size(&rig.desc), 0);
}
END_TEST

START_TEST(counts_past_their_limits_are_refused_before_the_arrays_are_read) {
    WITH(rig.desc.state_count = HPSM_MAX_STATES + 1, HPSM_E_LIMIT, "60000");
    WITH(rig.desc.transition_count = HPSM_MAX_TRANSITIONS + 1, HPSM_E_LIMIT, "1000000");
    WITH(rig.desc.event_count = SIZE_MAX, HPSM_E_LIMIT, "1000000");
}
END_TEST

START_TEST(an_id_must_be_positive) {
    WITH(state(PAUSED)->id = 0, HPSM_E_BAD_ID, "paused");
    ck_assert_int_eq(error.state_index, 3);
    ck_assert_int_eq(error.transition, -1);
    WITH(state(PAUSED)->id = HPSM_ROOT, HPSM_E_BAD_ID, "paused");
    WITH(event(PING)->id = 0, HPSM_E_BAD_ID, "ping");
    WITH(event(PING)->id = -7, HPSM_E_BAD_ID, "ping");
}
END_TEST

START_TEST(ids_and_names_are_unique) {
    WITH(state(PAUSED)->id = MENU, HPSM_E_DUPLICATE, "paused", "menu");
    ck_assert_int_eq(error.state_index, 3);
    WITH(state(PAUSED)->name = "menu", HPSM_E_DUPLICATE, "menu");
    WITH(event(PING)->id = GO, HPSM_E_DUPLICATE, "ping");
    WITH(event(PING)->name = "go", HPSM_E_DUPLICATE, "go");
}
END_TEST

START_TEST(a_name_may_not_be_another_s_default_name) {
    WITH((event(PING)->name = "101", event(GO)->name = NULL), HPSM_E_DUPLICATE, "101");
}
END_TEST

START_TEST(a_parent_is_a_known_state_that_can_have_children) {
    WITH(state(PAUSED)->parent = UNKNOWN, HPSM_E_UNKNOWN_STATE, "paused", "9999");
    WITH(state(PAUSED)->parent = HPSM_ANY_STATE, HPSM_E_UNKNOWN_STATE, "paused");
    WITH(state(PAUSED)->parent = END, HPSM_E_BAD_STATE, "end");
    WITH(state(PAUSED)->parent = H, HPSM_E_BAD_STATE, "history");
}
END_TEST

START_TEST(nothing_is_its_own_ancestor) {
    WITH(state(PAUSED)->parent = PAUSED, HPSM_E_CYCLE, "paused");
    WITH(state(GAME)->parent = PLAYING, HPSM_E_CYCLE, "ancestor");
    WITH(event(PING)->family = PING, HPSM_E_CYCLE, "ping");
    WITH((event(PING)->family = PONG, event(PONG)->family = PING), HPSM_E_CYCLE, "ng");
}
END_TEST

START_TEST(a_family_is_a_named_event) {
    WITH(event(PING)->family = UNKNOWN, HPSM_E_UNKNOWN_EVENT, "ping", "9999");
}
END_TEST

START_TEST(an_initial_state_is_a_known_descendant) {
    WITH(rig.desc.initial = UNKNOWN, HPSM_E_UNKNOWN_STATE, "9999");
    WITH(state(GAME)->initial = UNKNOWN, HPSM_E_UNKNOWN_STATE, "game", "9999");
    WITH(state(GAME)->initial = MENU, HPSM_E_BAD_STATE, "game", "menu");
    WITH(state(GAME)->initial = GAME, HPSM_E_BAD_STATE, "game");
    WITH(state(MENU)->initial = GAME, HPSM_E_BAD_STATE, "menu");
    WITH(state(H)->initial = MENU, HPSM_E_BAD_STATE, "menu");
}
END_TEST

START_TEST(initial_states_lie_in_different_regions) {
    WITH((rig.desc.initial = L1, rig.desc.also_initial = HPSM_IDS(L2)), HPSM_E_BAD_STATE, "l1",
         "l2");
    WITH((rig.desc.initial = L1, rig.desc.also_initial = HPSM_IDS(UNKNOWN)), HPSM_E_UNKNOWN_STATE,
         "9999");
    WITH((state(GAME)->initial = PLAYING, state(GAME)->also_initial = HPSM_IDS(PAUSED)),
         HPSM_E_BAD_STATE, "playing", "paused");
    WITH(state(GAME)->also_initial = HPSM_IDS(PAUSED), HPSM_E_BAD_STATE, "game");
}
END_TEST

START_TEST(history_must_lead_to_a_real_state) {
    WITH(state(H)->initial = H, HPSM_E_BAD_STATE, "history");
    WITH(state(H)->parent = MENU, HPSM_E_BAD_STATE, "history", "children");
    WITH(state(H)->parent = HPSM_ROOT, HPSM_E_BAD_STATE, "history", "parent");
    WITH(state(H)->repeats = true, HPSM_E_BAD_STATE, "history", "initial");
    states("h");
    state(H)->kind = HPSM_DEEP_HISTORY;
    REFUSED(HPSM_E_BAD_STATE, "h");
}
END_TEST

START_TEST(a_state_s_fields_must_make_sense) {
    WITH(state(PAUSED)->kind = (hpsm_kind)99, HPSM_E_BAD_STATE, "paused", "kind");
    WITH(state(END)->parent = P, HPSM_E_BAD_STATE, "end");
    WITH(state(PAUSED)->data = ((hpsm_type){"odd", 4, 3}), HPSM_E_BAD_STATE, "paused", "data");
    WITH(state(PAUSED)->data = ((hpsm_type){"pages", 8192, 8192}), HPSM_E_BAD_STATE, "paused");
    WITH(state(PAUSED)->data = ((hpsm_type){NULL, 4, 4}), HPSM_E_BAD_STATE, "paused", "data");
    WITH(state(PAUSED)->data = ((hpsm_type){"empty", 0, 4}), HPSM_E_BAD_STATE, "paused", "data");
    WITH(state(PAUSED)->data = ((hpsm_type){"loose", 4, 0}), HPSM_E_BAD_STATE, "paused", "data");
    WITH(state(LEFT)->overlay = true, HPSM_E_BAD_STATE, "left", "region");
    WITH(state(LEFT)->repeats = true, HPSM_E_BAD_STATE, "left", "region");
    WITH(state(P)->initial = L2, HPSM_E_BAD_STATE, "parallel");
    WITH(state(PAUSED)->payload = ((hpsm_type){"big", 2000, 4}), HPSM_E_PAYLOAD, "paused",
         "payload");
    WITH(state(PAUSED)->defer = HPSM_IDS(HPSM_NO_EVENT), HPSM_E_BAD_STATE, "paused", "defer");
    WITH(state(GAME)->done_event = -7, HPSM_E_BAD_STATE, "game", "done");
}
END_TEST

START_TEST(a_transition_names_known_states) {
    WITH_TRANSITION(HPSM_E_UNKNOWN_STATE, "9999", UNKNOWN, GO, MENU);
    WITH_TRANSITION(HPSM_E_UNKNOWN_STATE, "9999", MENU, GO, UNKNOWN);
    WITH_TRANSITION(HPSM_E_UNKNOWN_STATE, "9999", MENU, GO, L1, .also_to = HPSM_IDS(UNKNOWN));
    WITH_TRANSITION(HPSM_E_UNKNOWN_STATE, "menu", MENU, GO, HPSM_ROOT);
}
END_TEST

START_TEST(a_transition_needs_a_source_and_something_that_triggers_it) {
    WITH_TRANSITION(HPSM_E_UNKNOWN_STATE, "source", 0, GO, MENU);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "final", END, GO, MENU);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "history", H, GO, MENU);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "HPSM_NO_EVENT", MENU, 0, GAME);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "menu", MENU, -7, GAME);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "polled", MENU, GO, GAME, .polled = true);
}
END_TEST

START_TEST(a_transition_s_targets_fit_its_kind_of_move) {
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "target", MENU, GO, 0, .op = HPSM_PUSH);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "target", MENU, GO, 0, .op = HPSM_RESET);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "target", MENU, GO, 0, .op = HPSM_POP_TO);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "pop", MENU, GO, GAME, .op = HPSM_POP);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "history", MENU, GO, H, .op = HPSM_POP_TO);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "op", MENU, GO, GAME, .op = HPSM_START);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "reset or push", HPSM_ANY_STATE, GO, MENU,
                    .op = HPSM_POP_TO);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "any", HPSM_ANY_STATE, GO, 0, .op = HPSM_POP);
}
END_TEST

START_TEST(only_a_change_has_several_targets_and_they_lie_in_different_regions) {
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "change", MENU, GO, L1, .also_to = HPSM_IDS(R1),
                    .op = HPSM_PUSH);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "l2", MENU, GO, L1, .also_to = HPSM_IDS(R1, L2));
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "game", MENU, GO, L1, .also_to = HPSM_IDS(GAME));
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "menu", MENU, GO, 0, .also_to = HPSM_IDS(R1));
}
END_TEST

static double one_second(const hpsm_call *call) {
    (void)call;
    return 1;
}

START_TEST(a_transition_s_duration_must_make_sense) {
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "after", MENU, GO, GAME, .after = -1);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "after", MENU, GO, GAME, .after = NAN);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "after_fn", MENU, GO, GAME, .after = 1,
                    .after_fn = one_second);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "after", MENU, GO, GAME, .after = 1e10);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "clock", HPSM_ANY_STATE, GO, GAME, .after = 1);
    WITH_TRANSITION(HPSM_E_BAD_TRANSITION, "once", MENU, GO, GAME, .once = true);
}
END_TEST

static void *no_memory(void *user, size_t size) {
    (void)user, (void)size;
    return NULL;
}

START_TEST(a_chart_s_own_fields_must_make_sense) {
    WITH(rig.desc.max_dt = -1, HPSM_E_ARGUMENT, "max_dt");
    WITH(rig.desc.max_dt = NAN, HPSM_E_ARGUMENT, "max_dt");
    WITH(rig.desc.allocator.allocate = no_memory, HPSM_E_ARGUMENT, "allocator");
}
END_TEST

START_TEST(room_too_large_to_address_is_refused) {
    WITH((state(MENU)->repeats = true, rig.desc.limits.repeats = UINT32_MAX), HPSM_E_LIMIT, "");
    WITH(rig.desc.limits.deferred = UINT32_MAX, HPSM_E_LIMIT, "");
    WITH(rig.desc.limits.delayed = UINT32_MAX, HPSM_E_LIMIT, "");
    WITH(rig.desc.limits.payload_bytes = UINT32_MAX, HPSM_E_LIMIT, "");
    WITH(state(MENU)->data = ((hpsm_type){"huge", UINT32_MAX, 1}), HPSM_E_LIMIT, "");
}
END_TEST

static void note_error(const hpsm_error *found, void *user) {
    ck_assert_ptr_eq(user, &rig);
    note("%s at %d/%d", result_name(found->code), (int)found->state_index, (int)found->transition);
}

START_TEST(on_error_hears_every_broken_rule_once_and_the_first_is_returned) {
    begin();
    trim_histories();
    state(GAME)->initial = UNKNOWN;
    TRANSITION(MENU, GO, UNKNOWN);
    TRANSITION(MENU, GO, GAME);
    TRANSITION(MENU, GO, 0, .op = HPSM_PUSH);
    rig.desc.on_error = note_error;
    rig.desc.user = &rig;
    ck_assert_ptr_null(hpsm_chart_create(&rig.desc, &error));
    LOGGED("unknown-state at 1/-1, unknown-state at -1/0, bad-transition at -1/2");
    ck_assert_int_eq(error.state_index, 1);
}
END_TEST

START_TEST(a_long_name_is_cut_between_characters_and_stays_text) {
    static char name[1000];
    for (size_t offset = 0; offset < 3; offset++) {
        snprintf(name, sizeof name, "%%s%%n%.*s", (int)offset, "xx");
        for (size_t at = strlen(name); at + 4 < sizeof name; at += 3)
            memcpy(name + at, "\xe7\x8a\xb6", 4);
        WITH((state(PAUSED)->name = name, state(PAUSED)->parent = UNKNOWN), HPSM_E_UNKNOWN_STATE,
             "%s%n");
        ck_assert_ptr_nonnull(memchr(error.message, 0, sizeof error.message));
        size_t high = 0;
        for (const char *byte = error.message; *byte; byte++)
            high += (unsigned char)*byte > 127;
        ck_assert_uint_eq(high % 3, 0);
    }
}
END_TEST

START_TEST(each_result_has_a_text_of_its_own) {
    for (int one = HPSM_E_IO; one <= HPSM_CANCELLED + 1; one++)
        for (int other = HPSM_E_IO; other < one; other++)
            ck_assert_str_ne(hpsm_result_text((hpsm_result)one),
                             hpsm_result_text((hpsm_result)other));
    ck_assert_str_eq(hpsm_result_text(HPSM_GUARDED), "a guard said no");
    ck_assert_ptr_nonnull(hpsm_result_text((hpsm_result)(HPSM_E_IO - 1)));
}
END_TEST

Suite *validation_suite(void) {
    return SUITE(
        "validation", the_chart_that_these_tests_break_is_sound,
        a_chart_needs_states_and_the_arrays_that_it_counts,
        counts_past_their_limits_are_refused_before_the_arrays_are_read, an_id_must_be_positive,
        ids_and_names_are_unique, a_name_may_not_be_another_s_default_name,
        a_parent_is_a_known_state_that_can_have_children, nothing_is_its_own_ancestor,
        a_family_is_a_named_event, an_initial_state_is_a_known_descendant,
        initial_states_lie_in_different_regions, history_must_lead_to_a_real_state,
        a_state_s_fields_must_make_sense, a_transition_names_known_states,
        a_transition_needs_a_source_and_something_that_triggers_it,
        a_transition_s_targets_fit_its_kind_of_move,
        only_a_change_has_several_targets_and_they_lie_in_different_regions,
        a_transition_s_duration_must_make_sense, a_chart_s_own_fields_must_make_sense,
        room_too_large_to_address_is_refused,
        on_error_hears_every_broken_rule_once_and_the_first_is_returned,
        a_long_name_is_cut_between_characters_and_stays_text, each_result_has_a_text_of_its_own);
}
