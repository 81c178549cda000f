/* What diagrams say. pictures.sh checks that Graphviz reads them so. */
#include "../common.h"

static const char *drawn(const hpsm_chart *chart, hpsm_notation notation) {
    ck_assert_int_eq(hpsm_chart_diagram(chart, notation, page()), HPSM_OK);
    return written();
}

static hpsm_chart *player_chart(void) {
    return CHART(STATES({.id = A, .kind = HPSM_PARALLEL}, {.id = B, .parent = A},
                        {.id = C, .parent = B, .defer = HPSM_IDS(DONE)}, {.id = D, .parent = B},
                        {.id = E, .parent = B, .kind = HPSM_DEEP_HISTORY, .initial = D},
                        {.id = F, .parent = A}, {.id = G, .kind = HPSM_FINAL}),
                 TRANSITIONS({.from = C, .on = GO, .to = D, .op = HPSM_PUSH},
                             {.from = D, .on = BACK, .op = HPSM_POP}, {.from = F, .on = SKIP},
                             {.from = A, .to = G, .after = 1.5, .guard = yes, .guard_name = "idle"},
                             {.from = A, .on = DONE, .to = G},
                             {.from = HPSM_ANY_STATE, .on = SKIP, .to = E}));
}

START_TEST(mermaid_shows_nesting_regions_history_and_each_kind_of_transition) {
    ck_assert_str_eq(drawn(player_chart(), HPSM_MERMAID),
                     "stateDiagram-v2\n"
                     "    state \"a\" as s0 {\n"
                     "        state \"b\" as s1 {\n"
                     "            state \"c<br>done / defer\" as s2\n"
                     "            state \"(previous)\" as p3\n"
                     "            state \"d\" as s3\n"
                     "            state \"(H#42;) e\" as s4\n"
                     "            [*] --> s2\n"
                     "        }\n"
                     "        --\n"
                     "        state \"f<br>skip / stay\" as s5\n"
                     "    }\n"
                     "    state \"g\" as s6\n"
                     "    s6 --> [*]\n"
                     "    state \"any state\" as s8\n"
                     "    [*] --> s0\n"
                     "    s4 --> s3 : by default\n"
                     "    s0 --> s6 : after 1.5 s #91;idle#93;<br>done\n"
                     "    s2 --> s3 : go / push\n"
                     "    s3 --> p3 : back / pop\n"
                     "    s8 --> s4 : skip / reset\n");
}
END_TEST

START_TEST(dot_is_the_default_and_tells_pushes_from_changes) {
    const char *dot = drawn(player_chart(), (hpsm_notation)0);
    ck_assert_has(dot, "digraph chart {\n");
    ck_assert_has(dot, "label=\"b\"; style=\"rounded,filled,dashed\"");
    ck_assert_has(dot, "arrowhead=normalnormal, label=\" go / push \"];\n");
    ck_assert_has(dot, "s0 -> s6 [ltail=cluster_0, label=\" after 1.5 s [idle]\\ndone \"];\n");
    ck_assert_has(dot, "s6 [label=\"g\", peripheries=2,");
    ck_assert_ptr_null(strstr(dot, "active"));
}
END_TEST

START_TEST(a_machine_has_its_active_and_suspended_states_marked) {
    hpsm_machine *machine = started(player_chart());
    hpsm_machine_send(machine, GO, NULL);
    ck_assert_int_eq(hpsm_machine_diagram(machine, HPSM_DOT, page()), HPSM_OK);
    const char *dot = written();
    ck_assert_has(dot, "label=\"c (suspended)\\ndone / defer\"");
    ck_assert_has(dot, "label=\"d (active)\"");
    ck_assert_has(dot, "label=\"g\"");
    ck_assert_int_eq(hpsm_machine_diagram(machine, HPSM_MERMAID, page()), HPSM_OK);
    ck_assert_has(written(), "    class s2 suspended\n"
                             "    class s3 active\n    class s5 active\n    classDef ");
}
END_TEST

START_TEST(any_name_stays_text) {
    hpsm_chart *chart = CHART(STATES({.id = A, .name = "\"]; <b>&lt;\\N\n暂停"},
                                     {.id = B, .name = "direction LR %%_x_ game_over"}));
    ck_assert_has(drawn(chart, HPSM_DOT), "[label=\"\\\"]; <b>&amp;lt;\\\\N␊暂停\",");
    const char *mermaid = drawn(chart, HPSM_MERMAID);
    ck_assert_has(mermaid, "state \"#34;#93;#59;#32;#60;b#62;#38;lt#59;#92;N␊暂停\" as s0\n");
    ck_assert_has(mermaid, "state \"direction#32;LR#32;#37;#37;#95;x#95;#32;game_over\" as s1\n");
}
END_TEST

START_TEST(a_very_long_name_or_label_is_shortened) {
    static char name[20000];
    memset(name, 'x', sizeof name - 1);
    hpsm_transition_desc transitions[20];
    for (size_t i = 0; i < HPSM_COUNT(transitions); i++)
        transitions[i] = (hpsm_transition_desc){.from = A, .on = 100 + (hpsm_id)i, .to = A};
    const char *dot =
        drawn(CHART(STATES({.id = A, .name = name}), HPSM_TRANSITIONS(transitions)), HPSM_DOT);
    ck_assert_has(dot, "xx...\"");
    ck_assert_has(dot, "\\n111\\nand 8 more \"");
    ck_assert_uint_lt(strlen(dot), 1000);
}
END_TEST

START_TEST(a_switch_has_an_arrow_of_its_own) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}),
                              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_SWITCH}));
    ck_assert_has(drawn(chart, HPSM_MERMAID), "s0 --> s1 : go / switch\n");
    ck_assert_has(drawn(chart, HPSM_DOT), "arrowhead=diamond, label=\" go / switch \"");
}
END_TEST

static double a_second(const hpsm_call *call) {
    (void)call;
    return 1;
}

START_TEST(a_computed_time_goes_by_its_name) {
    char name[] = "patience";
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .to = B, .after_fn = a_second, .after_name = name},
                          {.from = B, .to = A, .after_fn = a_second}));
    name[0] = '?'; /* The chart has its own copy. */
    ck_assert_has(drawn(chart, HPSM_MERMAID),
                  "s0 --> s1 : after patience\n    s1 --> s0 : after a computed time\n");
}
END_TEST

START_TEST(a_long_name_for_a_time_is_whole_only_in_a_full_diagram) {
    static const char *const names[][2] = {{"connect_timeout", "after connect_timeout\n"},
                                           {"connect_timeouts", "after connect_time...\n"},
                                           {"_fuse_length", "after #95;fuse_length\n"},
                                           {"_fuse_lengths", "after #95;fuse_len...\n"},
                                           {"a暂停暂停暂停", "after a暂停暂...\n"}};
    for (size_t i = 0; i < HPSM_COUNT(names); i++) {
        hpsm_chart *chart = CHART(
            STATES({.id = A}, {.id = B}),
            TRANSITIONS({.from = A, .to = B, .after_fn = a_second, .after_name = names[i][0]}));
        ck_assert_has(drawn(chart, HPSM_MERMAID), names[i][1]);
        ck_assert_int_eq(hpsm_diagram(&(hpsm_diagram_desc){.chart = chart}, page()), HPSM_OK);
        ck_assert_has(written(), names[i][0]);
    }
}
END_TEST

#define NOTES(...)                                                                                 \
    .notes = (const hpsm_diagram_note[]){__VA_ARGS__},                                             \
    .note_count = HPSM_COUNT(((const hpsm_diagram_note[]){__VA_ARGS__}))

static const char *drawn_as(hpsm_diagram_desc desc) {
    ck_assert_int_eq(hpsm_diagram(&desc, page()), HPSM_OK);
    return written();
}

#define MERMAID(...) drawn_as((hpsm_diagram_desc){.notation = HPSM_MERMAID, __VA_ARGS__})
#define DOT(...) drawn_as((hpsm_diagram_desc){.notation = HPSM_DOT, .classes = true, __VA_ARGS__})

/* a, then b (c (d, e), f), then g. */
static hpsm_chart *nested_chart(void) {
    return CHART(STATES({.id = A}, {.id = B}, {.id = C, .parent = B}, {.id = D, .parent = C},
                        {.id = E, .parent = C}, {.id = F, .parent = B}, {.id = G}),
                 TRANSITIONS({.from = A, .on = GO, .to = E}, {.from = D, .on = GO, .to = E},
                             {.from = E, .on = DONE, .to = G}, {.from = C, .on = SKIP, .to = F},
                             {.from = G, .on = BACK, .to = A}, {.from = B, .on = BACK, .to = D},
                             {.from = HPSM_ANY_STATE, .on = SKIP, .to = D}));
}

START_TEST(only_a_full_diagram_has_layout_hints_and_captions) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B, .parent = A}), TRANSITIONS({.from = A, .on = GO}));
    ck_assert_has(drawn(chart, HPSM_DOT), "    i0 -> s1 [arrowhead=vee];\n");
    ck_assert_has(drawn_as((hpsm_diagram_desc){.chart = chart, .notation = HPSM_DOT}),
                  "    i0 -> s1 [minlen=1, ");
    ck_assert_has(drawn(chart, HPSM_MERMAID), "state \"a<br>go / stay\" as s0 {\n");
    ck_assert_has(drawn_as((hpsm_diagram_desc){.chart = chart, .notation = HPSM_MERMAID}),
                  "state \"a<br>go / stay\" as c0\n");
}
END_TEST

START_TEST(a_folded_state_stands_for_all_that_it_holds) {
    ck_assert_str_eq(MERMAID(.chart = nested_chart(), .levels = 1),
                     "stateDiagram-v2\n"
                     "    state \"a\" as s0\n"
                     "    state \"b<br>holds 4 states<br>back (to d)\" as s1\n"
                     "    state \"g\" as s6\n"
                     "    state \"any state\" as s8\n"
                     "    [*] --> s0\n"
                     "    s0 --> s1 : go (to e)\n"
                     "    s1 --> s6 : done (from e)\n"
                     "    s6 --> s0 : back\n"
                     "    s8 --> s1 : skip / reset (to d)\n");
    ck_assert_has(
        DOT(.chart = nested_chart(), .levels = 1),
        "id=\"state-1\", class=\"state leaf folded transition-5 transition-3 transition-1\"");
}
END_TEST

START_TEST(enough_levels_and_the_root_as_subtree_are_the_whole_chart) {
    static char whole[8000];
    const hpsm_chart *chart = nested_chart();
    snprintf(whole, sizeof whole, "%s", DOT(.chart = chart));
    ck_assert_str_eq(DOT(.chart = chart, .levels = 3), whole);
    ck_assert_str_eq(DOT(.chart = chart, .levels = SIZE_MAX, .subtree = HPSM_ROOT), whole);
    ck_assert_str_ne(DOT(.chart = chart, .levels = 2), whole);
}
END_TEST

START_TEST(a_subtree_shows_where_its_arrows_come_from_and_go) {
    ck_assert_str_eq(MERMAID(.chart = nested_chart(), .subtree = C),
                     "stateDiagram-v2\n"
                     "    state \"c\" as s2 {\n"
                     "        state \"d\" as s3\n"
                     "        state \"e\" as s4\n"
                     "        [*] --> s3\n"
                     "    }\n"
                     "    state \"a\" as s0\n"
                     "    state \"g\" as s6\n"
                     "    state \"f\" as s5\n"
                     "    state \"b\" as s1\n"
                     "    state \"any state\" as s8\n"
                     "    s0 --> s4 : go\n"
                     "    s1 --> s3 : back\n"
                     "    s2 --> s5 : skip\n"
                     "    s3 --> s4 : go\n"
                     "    s4 --> s6 : done\n"
                     "    s8 --> s3 : skip / reset\n"
                     "    class s0 outside\n    class s1 outside\n    class s5 outside\n"
                     "    class s6 outside\n    class s8 outside\n"
                     "    classDef outside fill:none,stroke-dasharray:2\n");
}
END_TEST

START_TEST(levels_count_from_the_subtree) {
    const char *text = MERMAID(.chart = nested_chart(), .subtree = B, .levels = 1);
    ck_assert_has(text, "        state \"c<br>holds 2 states\" as s2\n");
    ck_assert_has(text, "    s1 --> s2 : back (to d)\n");
    ck_assert_ptr_null(strstr(text, "s6 --> s0"));
}
END_TEST

START_TEST(a_hidden_pop_has_an_arrow_only_if_it_closes_what_is_shown) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}, {.id = C, .parent = B}, {.id = D, .parent = B}),
              TRANSITIONS({.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                          {.from = C, .on = GO, .to = D, .op = HPSM_PUSH},
                          {.from = D, .on = BACK, .op = HPSM_POP},
                          {.from = C, .on = DONE, .op = HPSM_POP}));
    ck_assert_has(MERMAID(.chart = chart, .levels = 1), "s1 --> p1 : done / pop (from c)\n");
}
END_TEST

START_TEST(notes_follow_what_they_are_on_in_their_order) {
    hpsm_chart *chart = CHART(STATES({.id = A}, {.id = B}),
                              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = B, .on = SKIP}));
    ck_assert_str_eq(
        MERMAID(.chart = chart,
                NOTES({.state = B, .text = "one"}, {.transition = 0, .text = "two"},
                      {.state = B, .text = "three", .warning = true},
                      {.transition = 1, .text = "four"}, {.state = HPSM_ROOT, .text = "five"})),
        "stateDiagram-v2\n"
        "    state \"chart<br>five\" as c2\n"
        "    state \"a\" as s0\n"
        "    state \"b<br>one<br>⚠ three<br>skip / stay<br>four\" as s1\n"
        "    [*] --> s0\n"
        "    s0 --> s1 : go<br>two\n");
}
END_TEST

START_TEST(transitions_with_the_same_notes_share_them) {
    hpsm_chart *chart =
        CHART(STATES({.id = A}, {.id = B}),
              TRANSITIONS({.from = A, .on = GO, .to = B}, {.from = A, .on = SKIP, .to = B},
                          {.from = A, .on = DONE, .to = B}));
    ck_assert_has(MERMAID(.chart = chart,
                          NOTES({.transition = 0, .text = "x"}, {.transition = 1, .text = "x"},
                                {.transition = 2, .text = "y"})),
                  "s0 --> s1 : go,<br>skip<br>x<br>done<br>y\n");
}
END_TEST

START_TEST(a_warning_shows_though_its_line_is_hidden) {
    const hpsm_chart *chart = nested_chart();
    ck_assert_has(
        MERMAID(.chart = chart, .levels = 1, NOTES({.state = E, .text = "", .warning = true})),
        "b<br>⚠ holds 4 states");
    ck_assert_has(
        DOT(.chart = chart, .levels = 1, NOTES({.transition = 1, .text = "", .warning = true})),
        "folded warning");
    hpsm_diagram_note notes[14];
    for (size_t i = 0; i < HPSM_COUNT(notes); i++)
        notes[i] = (hpsm_diagram_note){.state = A, .text = "x", .warning = i == 12};
    ck_assert_has(MERMAID(.chart = chart, .notes = notes, .note_count = HPSM_COUNT(notes)),
                  "x<br>⚠ and 2 more\" as s0\n");
}
END_TEST

START_TEST(a_page_can_find_each_state_and_transition) {
    const hpsm_chart *chart = player_chart();
    ck_assert_ptr_null(strstr(drawn(chart, HPSM_DOT), "class="));
    const char *dot = DOT(.chart = chart);
    ck_assert_has(dot, "id=\"state-0\"; class=\"state compound parallel\"");
    ck_assert_has(dot, "id=\"state-4\", class=\"state leaf history\"");
    ck_assert_has(dot, "id=\"state-5\", class=\"state leaf region transition-2\"");
    ck_assert_has(dot, "id=\"state-6\", class=\"state leaf final\"");
    ck_assert_has(dot, "class=\"transition pop transition-1\"");
    ck_assert_has(dot, "class=\"transition change transition-3 transition-4\"");
}
END_TEST

START_TEST(a_description_that_does_not_suit_the_chart_is_refused) {
    const hpsm_chart *chart = nested_chart();
    const hpsm_diagram_desc descs[] = {
        {.levels = 1},
        {.chart = chart, .subtree = H},
        {.chart = chart, .subtree = HPSM_ANY_STATE},
        {.chart = chart, .machine = machine_of(player_chart())},
        {.chart = chart, .note_count = 1},
        {.chart = chart, NOTES({.state = A})},
        {.chart = chart, NOTES({.state = H, .text = "x"})},
        {.chart = chart, NOTES({.transition = 7, .text = "x"})},
        {.chart = chart, NOTES({.transition = -1, .text = "x"})},
    };
    for (size_t i = 0; i < HPSM_COUNT(descs); i++)
        ck_assert_int_eq(hpsm_diagram(&descs[i], page()), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_diagram(NULL, page()), HPSM_E_ARGUMENT);
    ck_assert_str_eq(written(), "");
}
END_TEST

Suite *diagram_suite(void) {
    return SUITE(
        "diagram", mermaid_shows_nesting_regions_history_and_each_kind_of_transition,
        dot_is_the_default_and_tells_pushes_from_changes,
        a_machine_has_its_active_and_suspended_states_marked, any_name_stays_text,
        a_very_long_name_or_label_is_shortened, a_switch_has_an_arrow_of_its_own,
        a_computed_time_goes_by_its_name, a_long_name_for_a_time_is_whole_only_in_a_full_diagram,
        only_a_full_diagram_has_layout_hints_and_captions,
        a_folded_state_stands_for_all_that_it_holds,
        enough_levels_and_the_root_as_subtree_are_the_whole_chart,
        a_subtree_shows_where_its_arrows_come_from_and_go, levels_count_from_the_subtree,
        a_hidden_pop_has_an_arrow_only_if_it_closes_what_is_shown,
        notes_follow_what_they_are_on_in_their_order, transitions_with_the_same_notes_share_them,
        a_warning_shows_though_its_line_is_hidden, a_page_can_find_each_state_and_transition,
        a_description_that_does_not_suit_the_chart_is_refused);
}
