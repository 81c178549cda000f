/* Names of events that can match nothing. */
#include "fixture.h"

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

Suite *events_suite(void) {
    return SUITE("events", a_descriptor_that_matches_a_done_event_is_no_slip,
                 a_descriptor_that_only_resembles_a_done_event_is_a_slip);
}
