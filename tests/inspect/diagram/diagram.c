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
    ck_assert_has(dot,
                  "subgraph cluster_1 {\n            label=\"b\"; style=\"rounded,filled,dashed\"");
    ck_assert_has(dot, "arrowhead=normalnormal, label=\" go / push \",");
    ck_assert_has(dot, "s0 -> s6 [ltail=cluster_0, label=\" after 1.5 s [idle]\\ndone \",");
    ck_assert_has(dot, "s6 [label=\"g\", peripheries=2,");
    ck_assert_ptr_null(strstr(dot, "active"));
}
END_TEST

START_TEST(a_machine_has_its_active_and_suspended_states_marked) {
    hpsm_machine *machine = started(player_chart());
    hpsm_machine_send(machine, GO, NULL);
    ck_assert_int_eq(hpsm_machine_diagram(machine, HPSM_DOT, page()), HPSM_OK);
    const char *dot = written();
    ck_assert_has(dot, "label=\"c (suspended)\\n");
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
    /* The list of classes is not shown, and names every transition. */
    size_t classes = strcspn(strstr(dot, "transition transition-0"), "\"");
    ck_assert_uint_lt(strlen(dot) - classes, 1000);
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

Suite *diagram_suite(void) {
    return SUITE("diagram", mermaid_shows_nesting_regions_history_and_each_kind_of_transition,
                 dot_is_the_default_and_tells_pushes_from_changes,
                 a_machine_has_its_active_and_suspended_states_marked, any_name_stays_text,
                 a_very_long_name_or_label_is_shortened, a_switch_has_an_arrow_of_its_own,
                 a_computed_time_goes_by_its_name);
}
