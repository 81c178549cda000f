/* Which of the guards in a file's <if> elements a search asks about. */
#include "fixture.h"

#include <hpsm/inspect.h>

#include <stdio.h>
#include <string.h>

/* Far too many guards to try each way, so a search that asks about them gives no proof. */
enum { MANY = 300 };

/* The file's text, with `piece` MANY times over in place of its @. Each # in a piece is replaced
 * by that piece's number. */
static const char *multiplied(const char *frame, const char *piece) {
    static char text[MANY * 400];
    const char *place = strchr(frame, '@');
    char *end = text + sprintf(text, "%.*s", (int)(place - frame), frame);
    for (int i = 0; i < MANY; i++)
        for (const char *at = piece; *at; at++)
            end += *at == '#' ? sprintf(end, "%d", i) : sprintf(end, "%c", *at);
    sprintf(end, "%s", place + 1);
    return text;
}

static void note_way_to_trap(const hpsm_finding *finding, void *user) {
    (void)user;
    for (size_t i = 0; finding->kind == HPSM_FOUND_NO_WAY_HOME && i < finding->path_length; i++)
        if (finding->path[i].name && finding->path[i].kind != HPSM_STEP_START)
            note(finding->path[i].name);
}

/* Searches for the way back to `a`. */
static hpsm_verdict search_with(const char *text,
                                void (*on_finding)(const hpsm_finding *, void *)) {
    hpsm_scxml *file = load(text);
    ck_assert_msg(file, "%s", problems);
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    hpsm_search_desc desc = {.home = hpsm_state_id(chart, "a"),
                             .run_hooks = true,
                             .max_configurations = 100,
                             .on_finding = on_finding};
    hpsm_verdict verdict = hpsm_search(chart, &desc, NULL);
    hpsm_scxml_destroy(file);
    return verdict;
}

/* Notes the guards and events that lead away for good. */
static hpsm_verdict search(const char *text) {
    return search_with(text, note_way_to_trap);
}

#define THERE_AND_BACK(content)                                                                    \
    CHART("<state id='a'><transition event='go' target='b'>" content "</transition></state>"       \
          "<state id='b'><transition event='go.back' target='a'/></state>")

START_TEST(guards_that_change_no_move_are_not_asked) {
    static const char *const pieces[] = {
        "<if cond='g#'/>",
        "<if cond='g#'><log/></if>",
        "<if cond='!g# || (h# &amp;&amp; In(a))'><log/><elseif cond='i#'/><else/><log/></if>",
        "<if cond='!g#'><if cond='h#'><log/></if></if>",
        "<if cond='g#'><cancel sendid='timer'/></if>",
        "<if cond='g#'><raise event='gone'/><send event='sound.go' delay='1s' id='timer'/></if>",
        "<if cond='false'><raise event='go'/><elseif cond='g#'/><log/></if>",
    };
    for (size_t i = 0; i < HPSM_COUNT(pieces); i++)
        ck_assert_msg(search(multiplied(THERE_AND_BACK("@"), pieces[i])) == HPSM_PROVED, "%s",
                      pieces[i]);
}
END_TEST

START_TEST(that_holds_wherever_content_stands) {
    static const char *const places[] = {
        "<onentry>@</onentry>",
        "<onexit>@</onexit>",
        "<initial><transition target='c'>@</transition></initial><state id='c'/>",
        ("<initial><transition target='h'/></initial>"
         "<history id='h'><transition target='c'>@</transition></history><state id='c'/>"),
    };
    for (size_t i = 0; i < HPSM_COUNT(places); i++) {
        char frame[500];
        snprintf(frame, sizeof frame,
                 CHART("<state id='a'><transition event='go' target='b'/></state>"
                       "<state id='b'><transition event='go' target='a'/>%s</state>"),
                 places[i]);
        ck_assert_msg(search(multiplied(frame, "<if cond='g#'><log/></if>")) == HPSM_PROVED, "%s",
                      places[i]);
    }
}
END_TEST

/* `b` is left at once, so only the content can have sent what leads from there to the trap. */
#define TRAP_ON(event, content)                                                                    \
    CHART("<state id='a'><transition event='go' target='b'>" content                               \
          "<raise event='leave'/></transition></state>"                                            \
          "<state id='b'><transition event='leave' target='a'/>"                                   \
          "<transition event='" event "' target='trap'/></state><state id='trap'/>")

START_TEST(guards_that_decide_whether_an_event_is_heard_are_asked) {
    static const char *const cases[][2] = {
        {TRAP_ON("x", "<if cond='g'><raise event='x'/></if>"), "g go "},
        {TRAP_ON("x", "<if cond='g'><log/><raise event='x.y'/><log/></if>"), "g go "},
        {TRAP_ON("*", "<if cond='g'><raise event='x'/></if>"), "g go "},
        {TRAP_ON("x", "<if cond='g'><send event='x' target='#_internal'/></if>"), "g go "},
        {TRAP_ON("x", "<if cond='!g'><log/><else/><raise event='x'/></if>"), "g go "},
        {TRAP_ON("x", "<if cond='f'/><if cond='g'><raise event='x'/><elseif cond='h'/></if>"),
         "g go "},
        {TRAP_ON("x", "<if cond='g'><if cond='h'><raise event='x'/></if></if>"), "g h go "},
        {TRAP_ON("x", "<if cond='g'><log/></if><if cond='g'><raise event='x'/></if>"), "g go "},
    };
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        ck_assert_int_eq(search(cases[i][0]), HPSM_FAULTY);
        ck_assert_str_eq(heard, cases[i][1]);
    }
}
END_TEST

static void note_if_replays(const hpsm_finding *finding, void *user) {
    (void)user;
    if (finding->kind == HPSM_FOUND_NO_WAY_HOME)
        note(finding->replays ? "replays" : "doubtful");
}

/* `go` needs `g`. Unless it is cancelled, `boom` then leads back a second before the trap opens. */
#define FUSE(cond, content, way_to_trap)                                                           \
    CHART("<state id='a'><transition event='go' cond='g' target='b'/></state>"                     \
          "<state id='b'><onentry><send event='boom' delay='1s' id='fuse'/>" content               \
          "<if cond='" cond "'><cancel sendid='fuse'/></if></onentry>"                             \
          "<transition event='boom' target='a'/><transition " way_to_trap " target='trap'/>"       \
          "</state><state id='trap'><state id='c'/><final id='d'/></state>")
#define SEND_DONE "<send event='done.state.trap' delay='2s'/>"

START_TEST(a_path_that_waits_is_tried_with_the_cancels_that_its_guards_make) {
    static const char *const cases[][2] = {
        {FUSE("g", "", "hpsm:after='2s'"), "replays "},
        {FUSE("!g", "", "hpsm:after='2s'"), "doubtful "},
        {FUSE("g", SEND_DONE, "event='done.state.trap'"), "replays "},
        {FUSE("!g", SEND_DONE, "event='done.state.trap'"), "doubtful "},
    };
    for (size_t i = 0; i < HPSM_COUNT(cases); i++) {
        search_with(cases[i][0], note_if_replays);
        ck_assert_str_eq(heard, cases[i][1]);
    }
}
END_TEST

static bool agree(const hpsm_call *call, const char *name, void *user) {
    (void)call, (void)user;
    note(name);
    return true;
}

START_TEST(a_real_machine_asks_every_guard) {
    static const char text[] = ON_ENTRY("<if cond='g'><log label='yes'/></if>");
    hpsm_scxml *file = load_bytes(text, sizeof text, (hpsm_scxml_desc){.unbound_guard = agree});
    hpsm_machine_destroy(start(file, NULL));
    ck_assert_str_eq(heard, "g yes ");
    hpsm_scxml_destroy(file);
}
END_TEST

Suite *search_suite(void) {
    return SUITE("search", guards_that_change_no_move_are_not_asked,
                 that_holds_wherever_content_stands,
                 guards_that_decide_whether_an_event_is_heard_are_asked,
                 a_path_that_waits_is_tried_with_the_cancels_that_its_guards_make,
                 a_real_machine_asks_every_guard);
}
