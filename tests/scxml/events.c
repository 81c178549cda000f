/* Names of events that can match nothing. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FINISHING(id) "<state id='" id "'><final/></state>"

START_TEST(a_descriptor_that_matches_a_done_event_is_no_slip) {
    static const char *const texts[] = {
        IN_STATE("<transition event='done.state.act.*'/>" FINISHING("act.one")),
        IN_STATE("<transition event='done.state.act'/>" FINISHING("act.one.end")),
        IN_STATE("<transition event='done.state.act.one. done.state.act'/>" FINISHING("act.one.x")),
        IN_STATE("<transition event='done.state.* done.*'/>" FINISHING("act")),
        IN_STATE("<transition event='done.state.x,y'/>" FINISHING("x,y")),
        IN_STATE("<transition event='done.state.act'/><parallel id='act.one'><state/></parallel>"),
        CHART("<state hpsm:defer='done.state.act.*' hpsm:discard='done.state.act'/>" FINISHING(
            "act.one")),
    };
    for (size_t i = 0; i < HPSM_COUNT(texts); i++)
        assert_loaded(texts[i], NULL);
}
END_TEST

START_TEST(a_descriptor_that_only_resembles_a_done_event_is_a_slip) {
    static const char *const texts[] = {
        IN_STATE("<transition event='done.state.ac.*'/>" FINISHING("act.one")),
        IN_STATE("<transition event='done.state.act.one'/>" FINISHING("act")),
        IN_STATE("<transition event='done.state.act.*'/>" FINISHING("actor")),
        IN_STATE("<transition event='done.state.act.*'/><state id='act.never_done'/>"),
        CHART("<state hpsm:defer='done.state.act.two'/>" FINISHING("act.one")),
    };
    for (size_t i = 0; i < HPSM_COUNT(texts); i++)
        assert_loaded(texts[i], "is the done event of no state");
}
END_TEST

#define LISTING(events, body)                                                                      \
    ROOT " hpsm:events='" events "'><state id='a'>" body "</state></scxml>"
#define ON(events) "<transition event='" events "'/>"
#define RAISING(event) "<onentry><raise event='" event "'/></onentry>"

START_TEST(a_name_that_can_match_is_no_slip) {
    static const char *const texts[] = {
        LISTING("play back", ON("back play")),
        LISTING("key.up.w", ON("key key.* key. key.up key.up.* *")),
        LISTING("pad.key.*", ON("pad pad.key pad.key.up.w") RAISING("pad.key.down")),
        LISTING("key.", ON("key.up")),
        LISTING("*", ON("anything") RAISING("more")),
        LISTING("play", ON("load") RAISING("load.done")),
        LISTING("play",
                ON("late") "<onexit><if cond='g'><send event='late' delay='1s'/></if></onexit>"),
        LISTING("play",
                ON("done done.state done.state.act done.state.act.one") FINISHING("act.one")),
        LISTING("play done.state.remote", ON("done.state.remote")),
        LISTING("play", ON("*") RAISING("anything")),
        LISTING("play noise", RAISING("noise")),
        LISTING("play play unused", ON("play")),
        LISTING(" ", ON("bakc") RAISING("paly")),
        IN_STATE(ON("bakc") RAISING("paly")),
    };
    for (size_t i = 0; i < HPSM_COUNT(texts); i++)
        assert_loaded(texts[i], NULL);
}
END_TEST

START_TEST(a_name_that_cannot_match_gets_the_nearest_that_can) {
    static const char *const cases[][2] = {
        {LISTING("play back", "\n" ON("play bakc")),
         "2: warning: \"bakc\" matches nothing that is in hpsm:events or that the chart raises: "
         "did you mean \"back\"?"},
        {LISTING("play back", "\n\n" RAISING("paly")),
         "3: warning: \"paly\" is not in hpsm:events, and no transition takes it: "
         "did you mean \"play\"?"},
        {LISTING("play back", "<onexit><send event='Back' delay='1s'/></onexit>"), "\"back\"?"},
        {LISTING("play back", "<state hpsm:defer='play bak'/>"), "\"back\"?"},
        {LISTING("play back", "<state hpsm:discard='bak'/>"), "\"back\"?"},
        {LISTING("play back", "<transition event='play' hpsm:discard='bak'/>"), "\"back\"?"},
        {LISTING("key.up key.down", ON("key.dwon")), "\"key.down\"?"},
        {LISTING("key.up key.down", ON("kye.*")), "\"key\"?"},
        {LISTING("key.up", RAISING("key")), "\"key.up\"?"},
        {LISTING("key.*", ON("kye.up")), "\"key.*\"?"},
        {LISTING("key.*", ON("keys")), "\"key.*\"?"},
        {LISTING("play", ON("unloade uploaded unloaded") RAISING("uploaded") RAISING("unloaded")),
         "\"unloaded\"?"},
        {LISTING("resumes resume", ON("resum")), "\"resume\"?"},
        {LISTING("play", ON("loaded lodaed") RAISING("loaded")), "\"loaded\"?"},
        {LISTING("play", ON("loaded") RAISING("loaded") RAISING("lodaed")), "\"loaded\"?"},
        {LISTING("play", ON("done.state.atc") FINISHING("act")), "\"done.state.act\"?"},
        {LISTING("play", ON("done.state.a")), "add it to the list"},
        {LISTING("key", ON("key.escape")), "add it to the list"},
        {LISTING("play back", ON("quit")), "add it to the list"},
        {LISTING("play, back", ON("back")), "separate events with spaces"},
        {LISTING("play back", ON("play, back")), "separate events with spaces"},
        {LISTING("key*", ""), "wildcard only"},
    };
    for (size_t i = 0; i < HPSM_COUNT(cases); i++)
        assert_loaded(cases[i][0], cases[i][1]);
}
END_TEST

START_TEST(a_listed_event_has_an_id_and_keeps_its_family) {
    hpsm_scxml *file = load(ROOT " hpsm:events='unused key.up'>"
                                 "<state><transition event='key' target='b'/></state>"
                                 "<state id='b'/></scxml>");
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    hpsm_machine *machine = start(file, NULL);
    ck_assert_str_eq(hpsm_event_name(chart, hpsm_scxml_event(file, "unused")), "unused");
    ck_assert_int_eq(hpsm_machine_send(machine, hpsm_event_id(chart, "unused"), NULL),
                     HPSM_UNHANDLED);
    hpsm_machine_send(machine, hpsm_event_id(chart, "key.up"), NULL);
    ck_assert_str_eq(state_of(machine), "b");
    hpsm_machine_destroy(machine);
    hpsm_scxml_destroy(file);
}
END_TEST

START_TEST(an_attribute_that_version_1_0_ignored_is_still_only_a_warning) {
    assert_loaded(ROOT " events='play'><state/></scxml>", "ignored: did you mean hpsm:events?");
    assert_loaded(CHART("<state discard='play'/>"), "ignored: did you mean hpsm:discard?");
    assert_loaded(CHART("<state on-covered-update='f'/>"), "ignored: did you mean hpsm:on-cov");
    assert_refused(ROOT " hpsm:event='play'><state/></scxml>", "did you mean hpsm:events?");
}
END_TEST

struct tally {
    size_t warnings, suggestions;
};

static void count_problem(const hpsm_scxml_problem *problem, void *user) {
    struct tally *tally = user;
    tally->warnings++;
    tally->suggestions += strstr(problem->message, "did you mean") != NULL;
}

/* Finding a name for every one of them would take quadratic time. */
START_TEST(very_many_slips_are_all_reported_but_only_the_first_get_a_name) {
    enum { SLIPS = 20000 };
    char *text = malloc((size_t)SLIPS * 100);
    char *end = text + sprintf(text, ROOT " hpsm:events='");
    for (int i = 0; i < SLIPS; i++)
        end += sprintf(end, "back%d ", i);
    end += sprintf(end, "'>");
    for (int i = 0; i < SLIPS; i++)
        end += sprintf(end, "<state><transition event='bakc%d'/></state>", i);
    end += sprintf(end, "</scxml>");
    struct tally tally = {0};
    hpsm_scxml_desc desc = {.on_problem = count_problem, .user = &tally};
    hpsm_scxml_destroy(hpsm_scxml_load_buffer(text, (size_t)(end - text), &desc, NULL));
    ck_assert_uint_eq(tally.warnings, SLIPS);
    ck_assert_uint_gt(tally.suggestions, 10);
    ck_assert_uint_lt(tally.suggestions, 100);
    free(text);
}
END_TEST

Suite *events_suite(void) {
    return SUITE("events", a_descriptor_that_matches_a_done_event_is_no_slip,
                 a_descriptor_that_only_resembles_a_done_event_is_a_slip,
                 a_name_that_can_match_is_no_slip,
                 a_name_that_cannot_match_gets_the_nearest_that_can,
                 a_listed_event_has_an_id_and_keeps_its_family,
                 an_attribute_that_version_1_0_ignored_is_still_only_a_warning,
                 very_many_slips_are_all_reported_but_only_the_first_get_a_name);
}
