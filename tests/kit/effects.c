#include "kit_tests.h"

#include <hpsm/effects.h>
#include <math.h>

enum { MENU = 1, GAME, PLAYING, PAUSED, LAST_TIME, OVER, ENDED };
enum { START = 1, PAUSE, BACK, QUIT, EXIT };

static const hpsm_state_desc states[] = {
    {.id = MENU, .name = "menu"},
    {.id = GAME, .name = "game"},
    {.id = PLAYING, .name = "playing", .parent = GAME},
    {.id = PAUSED, .name = "paused", .parent = GAME},
    {.id = LAST_TIME, .name = "last_time", .parent = GAME, .kind = HPSM_HISTORY},
    {.id = OVER, .name = "over"},
    {.id = ENDED, .name = "ended", .kind = HPSM_FINAL},
};
static const hpsm_transition_desc transitions[] = {
    {.from = MENU, .on = START, .to = GAME},
    {.from = MENU, .on = EXIT, .to = ENDED},
    {.from = PLAYING, .on = PAUSE, .to = PAUSED, .op = HPSM_PUSH},
    {.from = PLAYING, .after = 1, .to = OVER},
    {.from = PAUSED, .on = BACK, .op = HPSM_POP},
    {.from = GAME, .on = QUIT, .to = MENU},
    {.from = OVER, .after = 0.25, .to = MENU},
};

struct game {
    hpsm_chart *chart;
    hpsm_machine *machine;
    hpsm_effects *effects;
};

/* In its menu, with no effect running. */
static struct game open_game(const hpsm_effect_rule *rules, size_t count) {
    (void)notes(); /* Without fork, as on Windows, the last test may have left some. */
    struct game game = {
        .chart = hpsm_chart_create(
            &(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)}, NULL)};
    game.machine = hpsm_machine_create(game.chart, NULL);
    OK(hpsm_machine_start(game.machine, NULL));
    hpsm_error error;
    game.effects = hpsm_effects_create(
        game.machine, &(hpsm_effects_desc){.rules = rules, .rule_count = count}, &error);
    ck_assert_msg(game.effects && !error.code, "%s", error.message);
    return game;
}

static void close_game(const struct game *game) {
    hpsm_effects_destroy(game->effects);
    hpsm_machine_destroy(game->machine);
    hpsm_chart_destroy(game->chart);
}

/* Notes what a frame gives the machine, and the progress after it. */
static void frame(const struct game *game, double dt) {
    bool updates = hpsm_effects_advance(game->effects, &dt);
    if (updates)
        OK(hpsm_machine_update(game->machine, dt));
    const hpsm_effect *effect = hpsm_effects_current(game->effects);
    if (effect)
        note("%s %g at %g", updates ? "update" : "wait", dt, effect->progress);
    else
        note("%s %g", updates ? "update" : "wait", dt);
}

/* The moves of a round of the game to which one rule gives an effect. */
static const char *moves_matching(hpsm_effect_rule rule) {
    static const hpsm_id round[] = {START, PAUSE, BACK, PAUSE, QUIT};
    rule.kind = HPSM_EFFECT_FADE;
    struct game game = open_game(&rule, 1);
    for (size_t i = 0; i < HPSM_COUNT(round); i++) {
        hpsm_id from = hpsm_machine_state(game.machine);
        OK(hpsm_machine_send(game.machine, round[i], NULL));
        if (hpsm_effects_current(game.effects))
            note("%s>%s", hpsm_state_name(game.chart, from),
                 hpsm_state_name(game.chart, hpsm_machine_state(game.machine)));
        hpsm_effects_finish(game.effects);
    }
    close_game(&game);
    return notes();
}

#define EXPECT_MATCHES(moves, ...)                                                                 \
    ck_assert_str_eq(moves_matching((hpsm_effect_rule){__VA_ARGS__}), moves)

START_TEST(a_rule_matches_by_from_to_kind_and_scope) {
    EXPECT_MATCHES("menu>playing, playing>paused, paused>playing, playing>paused, paused>menu", 0);
    EXPECT_MATCHES("paused>playing, paused>menu", .from = PAUSED);
    EXPECT_MATCHES("menu>playing, paused>playing", .to = PLAYING);
    EXPECT_MATCHES("paused>playing", .op = HPSM_POP);
    EXPECT_MATCHES("menu>playing, paused>menu", .scope = HPSM_ROOT);
    EXPECT_MATCHES("playing>paused, paused>playing, playing>paused", .scope = GAME);
    EXPECT_MATCHES("paused>menu", .from = PAUSED, .op = HPSM_CHANGE);
    EXPECT_MATCHES("", .from = MENU, .to = PAUSED);
}
END_TEST

START_TEST(a_parent_matches_only_the_moves_that_enter_or_leave_it) {
    EXPECT_MATCHES("menu>playing", .to = GAME);
    EXPECT_MATCHES("paused>menu", .from = GAME);
}
END_TEST

START_TEST(a_switch_has_rules_like_any_other_move) {
    const hpsm_effect_rule rule = {.to = GAME, .op = HPSM_SWITCH, .kind = HPSM_EFFECT_SLIDE_LEFT};
    struct game game = open_game(&rule, 1);
    OK(hpsm_machine_move(game.machine, HPSM_SWITCH, GAME, NULL));
    OK(hpsm_machine_move(game.machine, HPSM_SWITCH, MENU, NULL));
    OK(hpsm_machine_move(game.machine, HPSM_SWITCH, GAME, NULL));
    ck_assert_uint_eq(hpsm_effects_current(game.effects)->number, 2);
    close_game(&game);
}
END_TEST

START_TEST(the_first_rule_wins_and_a_move_with_no_effect_lets_the_running_one_play_on) {
    const hpsm_effect_rule rules[] = {{.to = PAUSED, .kind = HPSM_EFFECT_NONE},
                                      {.to = GAME, .kind = HPSM_EFFECT_SLIDE_UP, .seconds = 1},
                                      {.scope = HPSM_ROOT, .kind = HPSM_EFFECT_FADE},
                                      {.op = HPSM_PUSH, .kind = HPSM_EFFECT_CROSS_FADE}};
    struct game game = open_game(rules, HPSM_COUNT(rules));
    hpsm_machine_send(game.machine, START, NULL);
    frame(&game, 0);
    frame(&game, 0.25);
    frame(&game, 0.25);
    hpsm_machine_send(game.machine, PAUSE, NULL);
    hpsm_machine_send(game.machine, BACK, NULL);
    const hpsm_effect *effect = hpsm_effects_current(game.effects);
    ck_assert(effect->rule->kind == HPSM_EFFECT_SLIDE_UP);
    ck_assert(effect->number == 1 && effect->progress == 0.5);

    hpsm_machine_send(game.machine, QUIT, NULL);
    effect = hpsm_effects_current(game.effects);
    ck_assert(effect->rule->kind == HPSM_EFFECT_FADE && effect->rule->seconds == 0.3);
    ck_assert(effect->number == 2 && effect->progress == 0);
    close_game(&game);
}
END_TEST

START_TEST(time_waits_for_an_effect_and_each_new_screen_has_one_update_of_no_time) {
    struct game game =
        open_game(&(hpsm_effect_rule){.to = GAME, .kind = HPSM_EFFECT_FADE, .seconds = 1}, 1);
    frame(&game, 0.25);
    hpsm_machine_send(game.machine, START, NULL);
    frame(&game, 5); /* The level was loaded in this one. */
    frame(&game, 0.25);
    hpsm_machine_send(game.machine, PAUSE, NULL);
    frame(&game, 0.25);
    frame(&game, 0.25);
    frame(&game, 0.375);
    frame(&game, 0.25);
    EXPECT_NOTES("update 0.25, update 0 at 0, wait 0 at 0.25, update 0 at 0.5, wait 0 at 0.75, "
                 "update 0.125, update 0.25");
    close_game(&game);
}
END_TEST

START_TEST(eighteen_frames_of_a_sixtieth_end_an_effect_of_three_tenths) {
    struct game game = open_game(&(hpsm_effect_rule){.kind = HPSM_EFFECT_FADE}, 1);
    hpsm_machine_send(game.machine, START, NULL);
    frame(&game, 0);
    int frames = 0;
    for (; hpsm_effects_current(game.effects); frames++)
        frame(&game, 0.01666666);
    ck_assert_int_eq(frames, 18);
    close_game(&game);
}
END_TEST

START_TEST(presses_and_time_can_each_be_let_through) {
    for (int flags = 0; flags < 4; flags++) {
        hpsm_effect_rule rule = {.kind = HPSM_EFFECT_FADE,
                                 .seconds = 1,
                                 .presses_pass = flags & 1,
                                 .time_runs = flags & 2};
        struct game game = open_game(&rule, 1);
        ck_assert(!hpsm_effects_blocking(game.effects));
        hpsm_machine_send(game.machine, START, NULL);
        ck_assert(hpsm_effects_blocking(game.effects) == !rule.presses_pass);
        frame(&game, 0.25);
        frame(&game, 0.25);
        EXPECT_NOTES(rule.time_runs ? "update 0.25 at 0, update 0.25 at 0.25"
                                    : "update 0 at 0, wait 0 at 0.25");
        hpsm_effects_finish(game.effects);
        ck_assert(!hpsm_effects_blocking(game.effects));
        close_game(&game);
    }
}
END_TEST

START_TEST(a_start_and_a_restore_have_effects_and_a_stop_ends_one) {
    struct game game = open_game(&(hpsm_effect_rule){.kind = HPSM_EFFECT_FADE}, 1);
    unsigned char saved[512];
    size_t size = hpsm_machine_save(game.machine, saved, sizeof saved, NULL, NULL);
    hpsm_machine_send(game.machine, EXIT, NULL);
    ck_assert_ptr_null(hpsm_effects_current(game.effects));
    hpsm_machine_start(game.machine, NULL);
    uint64_t start = hpsm_effects_current(game.effects)->number;
    OK(hpsm_machine_restore(game.machine, saved, size, NULL, NULL));
    ck_assert_uint_eq(hpsm_effects_current(game.effects)->number, start + 1);

    hpsm_machine_destroy(game.machine);
    game.machine = NULL;
    ck_assert_ptr_null(hpsm_effects_current(game.effects));
    close_game(&game);
}
END_TEST

static void hash_move(const hpsm_move *move, void *user) {
    uint64_t *hash = user;
    *hash = *hash * 1000003 + (uint64_t)(move->from * 256 + move->to * 16) + move->op;
}

/* One machine is played with effects, and what reaches it is also given to one with none. */
START_TEST(the_same_events_and_updates_give_the_same_moves_with_effects_on_or_off) {
    const hpsm_effect_rule rules[] = {
        {.op = HPSM_PUSH, .kind = HPSM_EFFECT_SLIDE_LEFT, .presses_pass = true},
        {.op = HPSM_POP, .kind = HPSM_EFFECT_CROSS_FADE, .time_runs = true},
        {.kind = HPSM_EFFECT_FADE}};
    struct game game = open_game(rules, HPSM_COUNT(rules));
    hpsm_machine *plain = hpsm_machine_create(game.chart, NULL);
    hpsm_machine_start(plain, NULL);
    uint64_t hashes[2] = {0};
    hpsm_observer observers[] = {{.on_state_changed = hash_move, .user = &hashes[0]},
                                 {.on_state_changed = hash_move, .user = &hashes[1]}};
    hpsm_machine_subscribe(game.machine, &observers[0]);
    hpsm_machine_subscribe(plain, &observers[1]);
    uint64_t effects_seen = 0;
    uint32_t random = 1;
    for (int step = 0; step < 5000; step++) {
        random = random * 1664525 + 1013904223;
        hpsm_id event = (hpsm_id)(random >> 28);
        double dt = (random >> 20 & 0xFF) / 1000.0;
        if (event >= START && event <= QUIT)
            EXPECT(hpsm_machine_send(plain, event, NULL),
                   hpsm_machine_send(game.machine, event, NULL));
        else if (hpsm_effects_advance(game.effects, &dt))
            EXPECT(hpsm_machine_update(plain, dt), hpsm_machine_update(game.machine, dt));
        ck_assert_uint_eq(hashes[0], hashes[1]);
        ck_assert(hpsm_machine_next_deadline(plain) == hpsm_machine_next_deadline(game.machine));
        if (hpsm_effects_current(game.effects))
            effects_seen = hpsm_effects_current(game.effects)->number;
    }
    ck_assert_uint_gt(effects_seen, 100);
    hpsm_machine_destroy(plain);
    close_game(&game);
}
END_TEST

static void draw_nothing(const hpsm_effect *effect, void *context) {
    (void)effect, (void)context;
}

START_TEST(a_bad_rule_is_named_with_its_fault) {
    const hpsm_effect_kind fade = HPSM_EFFECT_FADE;
    const struct {
        hpsm_effect_rule rule;
        hpsm_result code;
        const char *words;
    } cases[] = {
        {{.to = GAME}, HPSM_E_ARGUMENT, "needs a `kind` or a `draw`"},
        {{.kind = fade, .draw = draw_nothing}, HPSM_E_ARGUMENT, "not both"},
        {{.kind = (hpsm_effect_kind)99}, HPSM_E_ARGUMENT, "`kind` is not one of"},
        {{.kind = fade, .op = (hpsm_op)99}, HPSM_E_ARGUMENT, "no kind of move"},
        {{.kind = fade, .op = HPSM_STOP}, HPSM_E_ARGUMENT, "nothing to show"},
        {{.kind = fade, .op = HPSM_START, .from = MENU}, HPSM_E_ARGUMENT, "leave out `from`"},
        {{.kind = fade, .seconds = -1}, HPSM_E_ARGUMENT, "`seconds`"},
        {{.kind = fade, .seconds = NAN}, HPSM_E_ARGUMENT, "`seconds`"},
        {{.kind = fade, .color = 0xFFFFFFFF}, HPSM_E_ARGUMENT, "no alpha"},
        {{.kind = fade, .from = HPSM_ANY_STATE},
         HPSM_E_UNKNOWN_STATE,
         "`from` cannot be HPSM_ANY_STATE"},
        {{.kind = fade, .from = HPSM_ROOT}, HPSM_E_UNKNOWN_STATE, "`from` cannot be HPSM_ROOT"},
        {{.kind = fade, .scope = MENU}, HPSM_E_ARGUMENT, "`scope` has no stack"},
        {{.kind = fade, .scope = GAME, .op = HPSM_START}, HPSM_E_ARGUMENT, "leave out `scope`"},
        {{.kind = fade, .scope = GAME, .to = GAME}, HPSM_E_ARGUMENT, "inside its `scope`"},
        {{.kind = fade, .scope = GAME, .from = MENU}, HPSM_E_ARGUMENT, "inside its `scope`"},
        {{.kind = fade, .to = 99}, HPSM_E_UNKNOWN_STATE, "`to` is 99"},
        {{.kind = fade, .to = LAST_TIME}, HPSM_E_ARGUMENT, "history"},
        {{.kind = fade, .scope = 99}, HPSM_E_UNKNOWN_STATE, "`scope` is 99"},
    };
    struct game game = open_game(NULL, 0);
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        const hpsm_effect_rule rules[] = {{.draw = draw_nothing}, cases[i].rule};
        hpsm_error error;
        ck_assert_ptr_null(hpsm_effects_create(
            game.machine, &(hpsm_effects_desc){HPSM_EFFECT_RULES(rules)}, &error));
        EXPECT_ERROR(error, cases[i].code, "effect rule 1: ");
        EXPECT_ERROR(error, cases[i].code, cases[i].words);
    }
    close_game(&game);
}
END_TEST

/* The error for these rules, or "". Each is given a kind. */
static const char *fault_of(hpsm_machine *machine, hpsm_effect_rule *rules, size_t count) {
    static hpsm_error error;
    for (size_t i = 0; i < count; i++)
        rules[i].kind = HPSM_EFFECT_FADE;
    hpsm_effects *effects = hpsm_effects_create(
        machine, &(hpsm_effects_desc){.rules = rules, .rule_count = count}, &error);
    EXPECT(effects ? HPSM_OK : HPSM_E_ARGUMENT, error.code);
    hpsm_effects_destroy(effects);
    return error.message;
}

START_TEST(a_rule_that_an_earlier_one_hides_is_refused) {
    const struct {
        hpsm_effect_rule earlier, later;
        bool is_hidden;
    } cases[] = {
        {{0}, {.to = GAME}, true},
        {{.to = GAME}, {0}, false},
        {{.to = GAME}, {.to = GAME}, true},
        {{.to = GAME}, {.from = GAME}, false},
        {{.op = HPSM_PUSH}, {.op = HPSM_PUSH, .to = PAUSED}, true},
        {{.op = HPSM_PUSH}, {.to = PAUSED}, false},
        {{0}, {.op = HPSM_RELOAD}, false},
        {{.op = HPSM_RELOAD, .scope = GAME}, {.op = HPSM_RELOAD, .scope = GAME}, true},
        {{.scope = GAME}, {.scope = GAME, .from = PAUSED}, true},
        {{.scope = GAME}, {.from = PAUSED}, false},
        {{.scope = HPSM_ROOT}, {.to = MENU}, true},
        {{.scope = HPSM_ROOT}, {.op = HPSM_START}, true},
        {{.scope = HPSM_ROOT}, {.to = PLAYING}, false},
        {{.to = GAME}, {.to = PLAYING}, false},
        {{.to = GAME}, {.to = PLAYING, .from = PAUSED}, false},
        {{.to = GAME}, {.to = PLAYING, .scope = GAME}, false},
        {{.to = GAME}, {.to = PLAYING, .from = MENU}, true},
        {{.from = GAME}, {.from = PAUSED, .scope = HPSM_ROOT}, true},
    };
    const char *hidden = "effect rule 2: it can never be used, as rule 1 comes first and matches "
                         "every move that it does: swap them, or remove one";
    struct game game = open_game(NULL, 0);
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        hpsm_effect_rule rules[] = {{.from = OVER}, cases[i].earlier, cases[i].later};
        const char *fault = fault_of(game.machine, rules, HPSM_COUNT(rules));
        ck_assert_msg(strcmp(fault, cases[i].is_hidden ? hidden : "") == 0, "case %zu: %s", i,
                      fault);
    }
    close_game(&game);
}
END_TEST

START_TEST(a_hidden_rule_is_found_among_the_most_rules_that_a_kit_can_have) {
    enum { STATE_COUNT = 64, LAST = HPSM_MAX_EFFECT_RULES - 1 };
    static hpsm_state_desc flat[STATE_COUNT];
    static hpsm_effect_rule rules[HPSM_MAX_EFFECT_RULES];
    for (int i = 0; i < STATE_COUNT; i++)
        flat[i].id = i + 1;
    for (int i = 0; i <= LAST; i++)
        rules[i] = (hpsm_effect_rule){.from = i / STATE_COUNT + 1, .to = i % STATE_COUNT + 1};
    struct game game = {.chart = hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(flat)}, NULL)};
    game.machine = hpsm_machine_create(game.chart, NULL);
    ck_assert_str_eq(fault_of(game.machine, rules, HPSM_COUNT(rules)), "");
    rules[LAST] = rules[1234];
    ck_assert_ptr_nonnull(strstr(fault_of(game.machine, rules, HPSM_COUNT(rules)),
                                 "rule 4095: it can never be used, as rule 1234 "));
    close_game(&game);
}
END_TEST

START_TEST(bad_arguments_to_the_effects_are_refused_or_change_nothing) {
    const hpsm_effect_rule rule = {.kind = HPSM_EFFECT_FADE};
    const hpsm_effects_desc descs[] = {{.rule_count = 1},
                                       {.rules = &rule},
                                       {.rules = &rule, .rule_count = HPSM_MAX_EFFECT_RULES + 1}};
    const char *const words[] = {"rules are NULL", "HPSM_EFFECT_RULES", "HPSM_MAX_EFFECT_RULES"};
    struct game game = open_game(&rule, 1);
    hpsm_error error;
    ck_assert_ptr_null(hpsm_effects_create(NULL, NULL, &error));
    EXPECT_ERROR(error, HPSM_E_ARGUMENT, "machine is NULL");
    for (size_t i = 0; i < HPSM_COUNT(descs); i++) {
        ck_assert_ptr_null(hpsm_effects_create(game.machine, &descs[i], &error));
        EXPECT_ERROR(error, i == 2 ? HPSM_E_LIMIT : HPSM_E_ARGUMENT, words[i]);
    }

    hpsm_machine_send(game.machine, START, NULL);
    frame(&game, 0);
    double dt = -1;
    ck_assert(hpsm_effects_advance(game.effects, &dt) && dt == -1);
    ck_assert(hpsm_effects_advance(game.effects, NULL));
    ck_assert(hpsm_effects_current(game.effects)->progress == 0);
    dt = 1;
    ck_assert(hpsm_effects_advance(NULL, &dt) && dt == 1);
    ck_assert(!hpsm_effects_current(NULL) && !hpsm_effects_blocking(NULL));
    hpsm_effects_finish(NULL);
    hpsm_effects_destroy(NULL);
    close_game(&game);
}
END_TEST

START_TEST(rules_of_a_later_version_are_read_unless_they_set_a_new_field) {
    struct later {
        hpsm_effect_rule rule;
        uint64_t added;
    } rules[2];
    memset(rules, 0, sizeof rules);
    rules[0].rule.to = PAUSED;
    rules[0].rule.kind = HPSM_EFFECT_FADE;
    rules[1].rule.kind = HPSM_EFFECT_SLIDE_DOWN;
    const hpsm_effects_desc desc = {.rules = &rules[0].rule, .rule_count = 2};
    struct game game = open_game(NULL, 0);
    hpsm_effects_destroy(game.effects);
    game.effects = hpsm_effects_create_sized(game.machine, &desc, sizeof desc, sizeof *rules, NULL);
    hpsm_machine_send(game.machine, START, NULL);
    ck_assert_int_eq(hpsm_effects_current(game.effects)->rule->kind, HPSM_EFFECT_SLIDE_DOWN);
    rules[1].added = 1;
    hpsm_error error;
    ck_assert(!hpsm_effects_create_sized(game.machine, &desc, sizeof desc, sizeof *rules, &error));
    EXPECT_ERROR(error, HPSM_E_VERSION, "effect rule 1");
    close_game(&game);
}
END_TEST

static bool use_effects(hpsm_allocator allocator, hpsm_error *error) {
    struct game game = open_game(NULL, 0);
    hpsm_effects *effects =
        hpsm_effects_create(game.machine, &(hpsm_effects_desc){.allocator = allocator}, error);
    bool made = effects != NULL;
    hpsm_effects_destroy(effects);
    close_game(&game);
    return made;
}

START_TEST(effects_survive_a_failed_allocation) {
    fail_each_allocation(use_effects);
}
END_TEST

START_TEST(a_slow_first_frame_of_the_new_screen_does_not_use_up_the_effect) {
    const hpsm_effect_rule rule = {.kind = HPSM_EFFECT_FADE, .seconds = 1};
    struct game game = open_game(&rule, 1);
    OK(hpsm_machine_send(game.machine, START, NULL));
    frame(&game, 9);
    frame(&game, 9);
    frame(&game, 0.5);
    ck_assert_str_eq(notes(), "update 0 at 0, wait 0 at 0.25, wait 0 at 0.75");
    close_game(&game);
}
END_TEST

Suite *effects_suite(void) {
    return SUITE("effects", a_rule_matches_by_from_to_kind_and_scope,
                 a_parent_matches_only_the_moves_that_enter_or_leave_it,
                 a_switch_has_rules_like_any_other_move,
                 the_first_rule_wins_and_a_move_with_no_effect_lets_the_running_one_play_on,
                 time_waits_for_an_effect_and_each_new_screen_has_one_update_of_no_time,
                 eighteen_frames_of_a_sixtieth_end_an_effect_of_three_tenths,
                 presses_and_time_can_each_be_let_through,
                 a_start_and_a_restore_have_effects_and_a_stop_ends_one,
                 the_same_events_and_updates_give_the_same_moves_with_effects_on_or_off,
                 a_bad_rule_is_named_with_its_fault, a_rule_that_an_earlier_one_hides_is_refused,
                 a_hidden_rule_is_found_among_the_most_rules_that_a_kit_can_have,
                 bad_arguments_to_the_effects_are_refused_or_change_nothing,
                 rules_of_a_later_version_are_read_unless_they_set_a_new_field,
                 effects_survive_a_failed_allocation,
                 a_slow_first_frame_of_the_new_screen_does_not_use_up_the_effect);
}
