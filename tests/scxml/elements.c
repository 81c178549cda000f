/* What a program that sets `on_element` is handed, and when. */
#include "fixture.h"

#include <hpsm/inspect.h>

#include <stdio.h>
#include <string.h>

#define GAME " xmlns:game='urn:game'"

static const hpsm_scxml_element *last;

/* Notes an element as NAME, or as NAME:ID if it has an id or a sendid. */
static void note_element(hpsm_call *call, const hpsm_scxml_element *element, void *user) {
    (void)call, (void)user;
    const char *id = hpsm_scxml_attribute(element, "id");
    if (!id)
        id = hpsm_scxml_attribute(element, "sendid");
    char text[100];
    snprintf(text, sizeof text, "%s%s%s", element->name, id ? ":" : "", id ? id : "");
    note(text);
    last = element;
}

static bool note_guard(const hpsm_call *call, const char *name, void *user) {
    (void)call, (void)user;
    char text[100];
    snprintf(text, sizeof text, "[%s]", name);
    note(text);
    return true;
}

static hpsm_scxml *load_handing(const char *text) {
    return load_bytes(text, strlen(text),
                      (hpsm_scxml_desc){.on_element = note_element, .unbound_guard = note_guard});
}

static void offer(const hpsm_scxml *file, hpsm_machine *machine, const char *event) {
    hpsm_machine_send(machine, hpsm_scxml_event(file, event), NULL);
}

static void finish(hpsm_scxml *file, hpsm_machine *machine) {
    hpsm_machine_destroy(machine);
    hpsm_scxml_destroy(file);
}

/* The file loads in silence, and this is heard by the time that it has started and taken `e`. */
static void assert_heard(const char *text, const char *expected) {
    hpsm_scxml *file = load_handing(text);
    hpsm_machine *machine = start(file, NULL);
    offer(file, machine, "e");
    ck_assert_str_eq(problems, "");
    ck_assert_str_eq(heard, expected);
    finish(file, machine);
}

START_TEST(each_comes_in_its_place_among_the_loaders_own_content) {
    assert_heard(ROOT GAME
                 "><state id='a'><onentry><log label='1'/><game:in/><log label='2'/>"
                 "</onentry><onexit><script/></onexit>"
                 "<transition event='e' target='b'><if cond='false'><game:no/><else/>"
                 "<assign/></if></transition></state>"
                 "<state id='b'><initial><transition target='c'><game:first/></transition>"
                 "</initial><state id='c'/></state></scxml>",
                 "1 in 2 script assign first ");
}
END_TEST

START_TEST(an_element_has_its_attributes_text_children_namespace_and_line) {
    hpsm_scxml *file = load_handing(
        ROOT GAME "><state><onentry>\n<game:say who=' Zo\xC3\xAB ' game:loud='' >a &lt; b\n"
                  "<param name='p'><deep>x</deep></param><![CDATA[<c>]]>\n<game:pause/></game:say>"
                  "</onentry></state></scxml>");
    hpsm_machine *machine = start(file, NULL);
    ck_assert_str_eq(heard, "say ");
    ck_assert_str_eq(last->xmlns, "urn:game");
    ck_assert_uint_eq(last->line, 2);
    ck_assert_str_eq(last->text, "a < b\n<c>\n");
    ck_assert_str_eq(last->attributes[0], "who");
    ck_assert_str_eq(last->attributes[1], " Zo\xC3\xAB ");
    ck_assert_ptr_null(last->attributes[4]);
    ck_assert_str_eq(hpsm_scxml_attribute(last, "game:loud"), "");
    ck_assert_ptr_null(hpsm_scxml_attribute(last, "loud"));
    ck_assert_ptr_null(hpsm_scxml_attribute(last, NULL));
    ck_assert_ptr_null(hpsm_scxml_attribute(NULL, "who"));
    ck_assert_ptr_null(last->next);
    const hpsm_scxml_element *param = last->children;
    ck_assert_str_eq(param->xmlns, "");
    ck_assert_str_eq(param->text, "");
    ck_assert_uint_eq(param->line, 3);
    ck_assert_str_eq(param->children->text, "x");
    ck_assert_str_eq(param->next->name, "pause");
    ck_assert_ptr_null(param->next->next);
    finish(file, machine);
}
END_TEST

START_TEST(layout_data_is_not_handed_over) {
    assert_heard(ROOT GAME " xmlns:q='http://www.qt.io/2015/02/scxml-ext'><state><game:skin/>"
                           "<transition event='e'><q:editorinfo/><game:edit/></transition>"
                           "</state></scxml>",
                 "edit ");
}
END_TEST

#define WITH_DATA(binding)                                                                         \
    ROOT " binding='" binding "'><script/><datamodel><data id='x'/></datamodel>"                   \
         "<state id='a'><onentry><log label='a'/></onentry><transition event='e' target='b'/>"     \
         "</state><state id='b'><onentry><log label='b'/></onentry>"                               \
         "<datamodel><data id='y'/></datamodel><transition event='e' target='a'/></state></scxml>"

START_TEST(all_data_and_then_scripts_come_first_at_each_start) {
    hpsm_scxml *file = load_handing(WITH_DATA("early"));
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    hpsm_machine *machine = start(file, NULL);
    offer(file, machine, "e");
    hpsm_machine_reset(machine, hpsm_state_id(chart, "a"), NULL);
    ck_assert_str_eq(heard, "data:x data:y script a b a ");
    heard[0] = '\0';
    hpsm_machine_stop(machine);
    hpsm_machine_start_in(machine, hpsm_state_id(chart, "b"), NULL);
    ck_assert_str_eq(heard, "data:x data:y script b ");
    ck_assert_str_eq(problems, "");
    finish(file, machine);
}
END_TEST

START_TEST(data_comes_once_however_many_states_a_start_enters) {
    assert_heard(CHART("<datamodel><data id='x'/></datamodel>"
                       "<state><transition target='p'/></state>"
                       "<parallel id='p'><state/><state><state/></state></parallel>"),
                 "data:x ");
}
END_TEST

START_TEST(late_data_comes_before_its_states_entry_with_a_warning) {
    hpsm_scxml *file = load_handing(WITH_DATA("late"));
    hpsm_machine *machine = start(file, NULL);
    for (int i = 0; i < 3; i++)
        offer(file, machine, "e");
    ck_assert_str_eq(heard, "data:x script a data:y b a data:y b ");
    ck_assert_ptr_nonnull(strstr(problems, "at every entry"));
    finish(file, machine);
}
END_TEST

#define AND_ON_E(content)                                                                          \
    IN_STATE("<transition event='e'>" content "</transition>"                                      \
             "<transition event='own'><log label='own'/></transition>")

START_TEST(a_send_is_handed_over_only_if_the_loader_cannot_make_it) {
    static const char *const handed[] = {
        AND_ON_E("<send event='own' target='#_parent' targettype='x'/>"),
        AND_ON_E("<send event='own' type='http' delay='soon'/>"),
        AND_ON_E("<send target='far'>text</send>"),
        AND_ON_E("<send eventexpr='x'/>"),
        AND_ON_E("<send event='own' delayexpr='x'/>"),
        AND_ON_E("<send event='own' targetexpr='x' typeexpr='y'/>"),
        AND_ON_E("<send event='own' idlocation='x'/>"),
        AND_ON_E("<send event='own' namelist='x'/>"),
        AND_ON_E("<send event='own'><param name='p'/></send>"),
        AND_ON_E("<send><content>text</content></send>"),
    };
    for (size_t i = 0; i < HPSM_COUNT(handed); i++)
        assert_heard(handed[i], "send ");
    assert_heard(AND_ON_E("<send event='own' type='scxml' target='' namelist=' '/>"), "own ");
    assert_heard(AND_ON_E("<send event='own' target=' #_internal'/>"), "own ");
}
END_TEST

START_TEST(a_cancel_goes_to_whoever_has_the_send) {
    hpsm_scxml *file = load_handing(
        AND_ON_E("<send id='out' event='x' target='far' delay='1s'/><send id='in' event='own' "
                 "delay='1s'/><send id='both' event='x' target='far'/><send id='both' event='own' "
                 "delay='1s'/><cancel sendid='in'/><cancel sendid='out'/><cancel sendid='both'/>"));
    hpsm_machine *machine = start(file, NULL);
    offer(file, machine, "e");
    hpsm_machine_update(machine, 2);
    ck_assert_str_eq(heard, "send:out send:both cancel:out cancel:both ");
    ck_assert_str_eq(problems, "");
    finish(file, machine);
}
END_TEST

START_TEST(a_computed_cancel_takes_with_it_each_send_that_it_could_mean) {
    assert_heard(AND_ON_E("<send id='t' event='own' delay='1s'/><send event='own'/>"
                          "<cancel sendidexpr='x'/>"),
                 "send:t cancel own ");
}
END_TEST

static void post_later(hpsm_call *call, const hpsm_scxml_element *element, void *user) {
    (void)user;
    const hpsm_chart *chart = hpsm_machine_chart(hpsm_machine_of(call));
    hpsm_id event = hpsm_event_id(chart, hpsm_scxml_attribute(element, "event"));
    ck_assert_int_ge(hpsm_post(call, &(hpsm_message){.event = event, .delay = 1}), HPSM_OK);
}

START_TEST(the_program_has_room_to_delay_a_send_to_its_own_machine) {
    const char *text = ROOT " hpsm:events='unused'><state><onentry>"
                            "<send event='time.up' delayexpr='x'/></onentry>"
                            "<transition event='time' target='b'/></state><state id='b'/></scxml>";
    hpsm_scxml *file = load_bytes(text, strlen(text), (hpsm_scxml_desc){.on_element = post_later});
    hpsm_machine *machine = start(file, NULL);
    hpsm_machine_update(machine, 1);
    ck_assert_str_eq(state_of(machine), "b");
    ck_assert_str_eq(problems, "");
    finish(file, machine);
}
END_TEST

START_TEST(a_cond_comes_by_its_names_or_else_whole_and_with_no_warning) {
    assert_heard(IN_STATE("<transition event='e'><if cond='not x'/><if cond='a and b'/>"
                          "<if cond=\"x > 1 &amp;&amp; In('a')\"/>"
                          "<if cond='In(a) &amp;&amp; _event.data &amp;&amp; !y'/></transition>"),
                 "[not x] [a and b] [x > 1 && In('a')] [_event.data] [y] ");
}
END_TEST

START_TEST(a_cond_that_nothing_answers_still_gets_its_warning) {
    const char *text = IN_STATE("<transition event='e' cond='x > 1'/>");
    hpsm_scxml_destroy(
        load_bytes(text, strlen(text), (hpsm_scxml_desc){.on_element = note_element}));
    ck_assert_ptr_nonnull(strstr(problems, "is not evaluated"));
}
END_TEST

START_TEST(what_no_callback_could_run_is_still_refused) {
    static const char *const examples[][2] = {
        {IN_STATE("<invoke/>"), "<invoke> starts a child session"},
        {ON_ENTRY("<foreach><raise event='e'/></foreach>"), "<foreach> repeats content"},
        {CHART("<final><donedata/></final>"), "in hpsm carries none"},
        {CHART("<state src='more.scxml'/>"), "no other file"},
        {IN_STATE("<script/>"), "<script> cannot stand inside <state>: put it in <onentry>"},
        {IN_STATE("<data id='x'/>"), "put it in <datamodel>"},
        {ON_ENTRY("<param/>"), "<param> cannot stand inside <onentry>"},
        {ON_ENTRY("<asign/>"), "did you mean <assign>?"},
        {ON_ENTRY("<raise eventexpr='x'/>"), "<raise eventexpr>"},
        {ROOT GAME "><initial><transition target='a'><game:go/></transition></initial>"
                   "<state id='a'/></scxml>",
         "cannot run anything"},
        {ON_ENTRY("<hpsm:push/>"), "no elements"},
    };
    for (size_t i = 0; i < HPSM_COUNT(examples); i++) {
        ck_assert_ptr_null(load_handing(examples[i][0]));
        ck_assert_msg(strstr(problems, examples[i][1]), "%s gave %s", examples[i][0], problems);
    }
}
END_TEST

static hpsm_verdict search(const char *text, bool trust_hooks) {
    hpsm_scxml *file = load_handing(text);
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    hpsm_search_desc desc = {
        .home = hpsm_state_id(chart, "a"), .run_hooks = true, .trust_hooks = trust_hooks};
    hpsm_verdict verdict = hpsm_search(chart, &desc, NULL);
    ck_assert_str_eq(heard, "");
    hpsm_scxml_destroy(file);
    return verdict;
}

#define THERE_AND_BACK(top, content)                                                               \
    CHART(top "<state id='a'><transition event='e' target='b'>" content "</transition></state>"    \
              "<state id='b'><transition event='e' target='a'/></state>")

START_TEST(a_search_calls_no_program_and_proves_nothing_that_ignores_one) {
    static const char *const texts[] = {
        THERE_AND_BACK("<script/>", ""),
        THERE_AND_BACK("<datamodel><data id='x'/></datamodel>", ""),
        THERE_AND_BACK("", "<if cond='x > 1'><assign/></if>"),
        THERE_AND_BACK("", "<send target='far'/>"),
    };
    ck_assert_int_eq(search(THERE_AND_BACK("", ""), false), HPSM_PROVED);
    for (size_t i = 0; i < HPSM_COUNT(texts); i++) {
        ck_assert_int_eq(search(texts[i], false), HPSM_UNPROVED);
        ck_assert_int_eq(search(texts[i], true), HPSM_PROVED);
    }
}
END_TEST

Suite *elements_suite(void) {
    return SUITE("elements", each_comes_in_its_place_among_the_loaders_own_content,
                 an_element_has_its_attributes_text_children_namespace_and_line,
                 layout_data_is_not_handed_over, all_data_and_then_scripts_come_first_at_each_start,
                 data_comes_once_however_many_states_a_start_enters,
                 late_data_comes_before_its_states_entry_with_a_warning,
                 a_send_is_handed_over_only_if_the_loader_cannot_make_it,
                 a_cancel_goes_to_whoever_has_the_send,
                 a_computed_cancel_takes_with_it_each_send_that_it_could_mean,
                 the_program_has_room_to_delay_a_send_to_its_own_machine,
                 a_cond_comes_by_its_names_or_else_whole_and_with_no_warning,
                 a_cond_that_nothing_answers_still_gets_its_warning,
                 what_no_callback_could_run_is_still_refused,
                 a_search_calls_no_program_and_proves_nothing_that_ignores_one);
}
