/* What is refused, what is warned of, and what is said. */
#include "fixture.h"

#include <hpsm/inspect.h>

#include <string.h>

struct example {
    const char *text, *says;
};

static void assert_all_refused(const struct example *examples, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_refused(examples[i].text, examples[i].says);
}

START_TEST(what_needs_a_script_engine_is_refused_with_a_way_out) {
    static const struct example examples[] = {
        {CHART("<datamodel>\n<data id='x'/></datamodel><state><transition cond='x'/></state>"),
         "2: error: <data> needs a"},
        {CHART("<script>if (a) b();</script><state/>"), "write it in C"},
        {ON_ENTRY("<assign location='x' expr='1'/>"), "<assign> needs a"},
        {ON_ENTRY("<foreach array='a' item='i'><assign/></foreach>"), "loop in C"},
        {IN_STATE("<invoke src='b.scxml'><finalize/></invoke>"), "<invoke> starts a child session"},
        {CHART("<final><donedata/></final>"), "in hpsm carries none"},
        {ON_ENTRY("<send event='e'><param name='p'/></send>"), "<param> needs a"},
        {ON_ENTRY("<send event='e'><content>1</content></send>"), "<content> needs a"},
        {ON_ENTRY("<send eventexpr='e'/>"), "<send eventexpr> needs a"},
        {ON_ENTRY("<send event='e' delayexpr='d'/>"), "hpsm:after-fn"},
        {ON_ENTRY("<send event='e' targetexpr='t'/>"), "<send targetexpr>"},
        {ON_ENTRY("<send event='e' typeexpr='t'/>"), "<send typeexpr>"},
        {ON_ENTRY("<send event='e' idlocation='i'/>"), "<send idlocation>"},
        {ON_ENTRY("<send event='e' namelist='n'/>"), "<send namelist>"},
        {ON_ENTRY("<cancel sendidexpr='i'/>"), "<cancel sendidexpr>"},
        {ON_ENTRY("<send event='e' target='#_parent'/>"), "only send to its own machine"},
        {ON_ENTRY("<send event='e' type='basichttp'/>"), "only send to its own machine"},
    };
    assert_all_refused(examples, HPSM_COUNT(examples));
}
END_TEST

START_TEST(a_slip_names_what_was_likely_meant) {
    static const struct example examples[] = {
        {CHART("<state id='playing'/><state id='paused'><transition target='palying'/></state>"),
         "target names \"palying\", which is not a state: did you mean \"playing\"?"},
        {ROOT " initial='Menu'><state id='mend'/><state id='menu'/></scxml>", "mean \"menu\""},
        {ROOT " initial='play'><state id='a'/><state id='playing'/></scxml>", "mean \"playing\""},
        {IN_STATE("<transition event='e' cond='x || In(aa)'/>"), "In() names \"aa\""},
        {IN_STATE("<transtion/>"), "did you mean <transition>?"},
        {IN_STATE("<onEntry/>"), "did you mean <onentry>?"},
        {IN_STATE("<transition event='e' taget='a'/>"), "did you mean target?"},
        {IN_STATE("<transition event='e' op='pop'/>"), "did you mean hpsm:op?"},
        {IN_STATE("<transition hpsm:event='e'/>"), "did you mean event?"},
        {CHART("<state hpsm:repeat='true'/>"), "did you mean hpsm:repeats?"},
        {IN_STATE("<transition delay='1s' target='a'/>"), "give a transition hpsm:after"},
        {"<scxml><state hpsm:repeats='true'/></scxml>", "xmlns:hpsm=\"urn:hpsm:1\""},
        {"<scxml xmlns:h='urn:hpsm:2'><state h:repeats='true'/></scxml>", "reads urn:hpsm:1"},
        {"<scxml xmlns:hpsm='hpsm'><state hpsm:repeats='true'/></scxml>", "reads urn:hpsm:1"},
        {IN_STATE("<transition cond='a && b'/>"), "write & as &amp;"},
    };
    assert_all_refused(examples, HPSM_COUNT(examples));
}
END_TEST

START_TEST(a_target_that_is_like_no_state_gets_no_suggestion) {
    const char *text = CHART("<state id='a'><transition event='e' target='zzzzzz'/></state>");
    assert_refused(text, "target names \"zzzzzz\", which is not a state\n");
}
END_TEST

START_TEST(a_bad_value_is_quoted) {
    static const struct example examples[] = {
        {ON_ENTRY("<send event='e' delay='1,5s'/>"), "delay=\"1,5s\": write a time"},
        {ON_ENTRY("<send event='e' delay='-1s'/>"), "delay=\"-1s\""},
        {ON_ENTRY("<send event='e' delay='40000d'/>"), "at most 30 years"},
        {ON_ENTRY("<raise event='a b'/>"), "event=\"a b\": write one name"},
        {CHART("<state id='main&#10;menu'/>"), "id=\"main menu\""},
        {IN_STATE("<transition event='e' type='in&#127;'/>"), "type=\"in?\""},
        {CHART("<state hpsm:overlay='yes'/>"), "write true or false"},
        {IN_STATE("<transition event='e' hpsm:op='pop_to' target='a'/>"), "reset pop-to"},
        {IN_STATE("<transition event='e' type='local'/>"), "internal external"},
        {IN_STATE("<history type='full'/><state/>"), "shallow deep"},
        {ROOT " hpsm:max-delayed='4294967297'><state/></scxml>", "a whole number"},
    };
    assert_all_refused(examples, HPSM_COUNT(examples));
}
END_TEST

START_TEST(a_bad_structure_is_refused) {
    static const struct example examples[] = {
        {" \n", "the file is empty"},
        {"<svg/>", "not an SCXML file"},
        {ROOT ">\n<state>", "cut short"},
        {CHART(""), "1: error: "},
        {CHART("<state id='a'/>\n<final id='a'/>"), "2: error: the id \"a\" is used twice, first"},
        {IN_STATE("<raise event='e'/>"), "put it in <onentry>"},
        {CHART("<final><transition/></final>"), "cannot stand inside <final>"},
        {IN_STATE("<banana/>"), "not an SCXML element"},
        {IN_STATE("<hpsm:push/>"), "no elements"},
        {ON_ENTRY("<raise/>"), "<raise> lacks its event"},
        {ON_ENTRY("<if/>"), "<if> lacks its cond"},
        {ON_ENTRY("<if cond='x'><else/><elseif cond='y'/></if>"), "must be last"},
        {ON_ENTRY("<if cond='x'><else cond='y'/></if>"), "<else> has no attribute cond"},
        {ON_ENTRY("<send event='e' target='#_internal' delay='1s'/>"), "cannot have a delay"},
        {IN_STATE("<initial/><state/>"), "needs a <transition>"},
        {IN_STATE("<history><transition cond='x' target='b'/></history><state id='b'/>"),
         "cannot have cond"},
        {CHART("<state initial='b'><initial><transition target='b'/></initial><state id='b'/>"
               "</state>"),
         "keep one"},
        {CHART("<initial><transition target='a'><log/></transition></initial><state id='a'/>"),
         "cannot run anything"},
    };
    assert_all_refused(examples, HPSM_COUNT(examples));
}
END_TEST

START_TEST(an_error_of_the_core_gets_its_line_once) {
    assert_refused(IN_STATE("\n\n<transition event='x y z' hpsm:op='push'/>"), "3: error: ");
    assert_refused(CHART("<state id='a'/>\n<state initial='a'><state/></state>"), "2: error: ");
}
END_TEST

START_TEST(no_other_file_is_read) {
    static const struct example examples[] = {
        {"<!DOCTYPE scxml [<!ENTITY more SYSTEM 'more.xml'>]>" CHART("&more;"), "external entity"},
        {"<!DOCTYPE scxml [<!ENTITY % more SYSTEM 'more.dtd'>%more;]>" CHART(""), "never read"},
        {CHART("<state src='more.scxml'/>"), "no other file"},
        {IN_STATE("<include xmlns='http://www.w3.org/2001/XInclude' href='more.xml'/>"),
         "no other file"},
    };
    assert_all_refused(examples, HPSM_COUNT(examples));
    assert_loaded("<!DOCTYPE scxml SYSTEM 'scxml.dtd'>" IN_STATE(""), "DTD is not read");
}
END_TEST

START_TEST(what_may_not_do_as_meant_is_a_warning) {
    static const struct example examples[] = {
        {ON_ENTRY("<send event='e' delay='3'/>"), "no unit, so it is read as milliseconds"},
        {ON_ENTRY("<cancel sendid='x'/>"), "no <send> has id=\"x\""},
        {ON_ENTRY("<my:beep xmlns:my='urn:my'/>"), "<beep> of the namespace urn:my is skipped"},
        {IN_STATE("<my:group xmlns:my='urn:my'><state/><state/></my:group>"), "<state> is skipped"},
        {IN_STATE("<transition event='e' cond='x > 1'/>"), "whole text is the name of a guard"},
        {IN_STATE("<transition event='x, y'/>"), "separate events with spaces"},
        {IN_STATE("<transition event='key*'/>"), "wildcard only"},
        {IN_STATE("<transition event='done.state.b'/>"), "done event of no state"},
        {IN_STATE("stray &amp;\ntext"), "the text \"stray\" inside <state>"},
        {CHART("<state x='10'/>"), "no attribute x"},
        {CHART("<parallel initial='r'><state id='r'/></parallel>"), "enters all its regions"},
        {"<scxml xmlns='https://www.w3.org/2005/07/scxml'><state/></scxml>", "is read as http:"},
    };
    for (size_t i = 0; i < HPSM_COUNT(examples); i++)
        assert_loaded(examples[i].text, examples[i].says);
}
END_TEST

START_TEST(what_editors_write_loads_in_silence) {
    static const char *const texts[] = {
        "<scxml><state id='a'/></scxml>",
        "<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' xmlns:x='urn:hpsm:1' initial='b'>"
        "<s:state x:repeats='1'/><state s:id='b'/></s:scxml>",
        CHART("<datamodel/><!-- a comment --><?editor zoom?><state xml:lang='en'/>"),
        CHART("<state id=' a ' initial=''><transition event=' e\n f ' cond='' target='a\xC2\xA0'/>"
              "</state>"),
        IN_STATE("<transition xmlns:qt='urn:qt' qt:x='1' event='e'>"
                 "<qt:editorinfo>text<state/></qt:editorinfo></transition>"),
        CHART("<state/><state id='_state1'/><state/>"),
        CHART("<initial><transition target='b'/></initial><transition event='e' target='b'/>"
              "<state/><state id='b'/>"),
        "<!DOCTYPE scxml [<!ENTITY wait '2s'>]>" ON_ENTRY("<send event='e' delay='&wait;'/>"),
    };
    for (size_t i = 0; i < HPSM_COUNT(texts); i++)
        assert_loaded(texts[i], NULL);
}
END_TEST

START_TEST(a_custom_action_gets_a_warning_whatever_its_name) {
    static const char *const texts[] = {
        ON_ENTRY("<g:checkpoint xmlns:g='urn:game'/>"),
        ON_ENTRY("<g:addCredit xmlns:g='urn:game'/>"),
        ON_ENTRY("<g:layout xmlns:g='urn:game'/>"),
        ON_ENTRY("<g:editorinfo xmlns:g='urn:game'/>"),
        ON_ENTRY("<g:jump xmlns:g='urn:metal-editor'/>"),
    };
    for (size_t i = 0; i < HPSM_COUNT(texts); i++)
        assert_loaded(texts[i], "is skipped: if it should do something");
    assert_loaded(ON_ENTRY("<x:any xmlns:x='http://www.qt.io/2015/02/scxml-ext'/>"), NULL);
    assert_loaded(ON_ENTRY("<x:any xmlns:x='http://phrogz.net/visual-scxml'/>"), NULL);
}
END_TEST

START_TEST(a_system_variable_in_a_cond_gets_a_warning_until_it_is_bound) {
    static const struct example examples[] = {
        {IN_STATE("<transition event='e' cond='_event.data'/>"), "_event.data is not evaluated"},
        {IN_STATE("<transition event='e' cond='g || !_event.data.ok'/>"), "_event.data.ok is not"},
        {ON_ENTRY("<if cond='_event'/>"), "_event is not evaluated"},
        {ON_ENTRY("<if cond='_sessionid'/>"), "_sessionid is not evaluated"},
        {ON_ENTRY("<if cond='_event.data == 1'/>"), "whole text is the name of a guard"},
        {ON_ENTRY("<if cond='_eventful || door.open'/>"), NULL},
    };
    for (size_t i = 0; i < HPSM_COUNT(examples); i++)
        assert_loaded(examples[i].text, examples[i].says);
    const hpsm_scxml_binding bindings[] = {{.name = "_event.data", .guard = hpsm_in_search}};
    const char *text = examples[0].text;
    hpsm_scxml_destroy(load_bytes(text, strlen(text), (hpsm_scxml_desc){HPSM_BINDINGS(bindings)}));
    ck_assert_str_eq(problems, "");
}
END_TEST

START_TEST(the_event_of_a_default_transition_is_ignored_with_a_warning) {
    static const char *const texts[] = {
        IN_STATE("<initial><transition event='T2' target='c'/></initial><state/><state id='c'/>"),
        CHART("<initial><transition event='T2' target='c'/></initial><state/><state id='c'/>"),
        CHART("<state initial='h'><history id='h'><transition event='T2' target='c'/></history>"
              "<state/><state id='c'/></state>"),
    };
    for (size_t i = 0; i < HPSM_COUNT(texts); i++) {
        assert_loaded(texts[i], "its event is ignored");
        hpsm_scxml *file = load(texts[i]);
        hpsm_machine *machine = start(file, NULL);
        ck_assert_str_eq(state_of(machine), "c");
        hpsm_machine_destroy(machine);
        hpsm_scxml_destroy(file);
    }
}
END_TEST

#define DATA(attributes) "<datamodel><data " attributes "/></datamodel>"

START_TEST(data_is_skipped_only_if_nothing_reads_it) {
    assert_loaded(IN_STATE(DATA("id='note'")), "nothing reads \"note\"");
    assert_loaded(IN_STATE(DATA("id='n' expr='1'") "<transition event='n' cond='n2'/>"),
                  "nothing reads \"n\"");
    static const char *const read[] = {
        IN_STATE(DATA("id='n'") "<transition event='e' cond='!n.ok'/>"),
        IN_STATE(DATA("id='n'") "<onexit><log expr='1+n'/></onexit>"),
        IN_STATE(DATA("id='my-n'") "<onexit><if cond='$my-n'/></onexit>"),
        IN_STATE(DATA("id='n'") "<onexit><g:show xmlns:g='urn:g'><g:v>n</g:v></g:show></onexit>"),
        IN_STATE(DATA("id='n'") DATA("id='m' expr='n'")),
        IN_STATE(DATA("id='n'") "<onexit><send eventexpr='n'/></onexit>"),
        IN_STATE(DATA("name='n'")),
    };
    for (size_t i = 0; i < HPSM_COUNT(read); i++) {
        ck_assert_ptr_null(load(read[i]));
        ck_assert_ptr_nonnull(strstr(problems, "error: <data> needs a script engine"));
    }
    assert_refused(IN_STATE(DATA("id='n' src='n.json'")), "no other file");
}
END_TEST

START_TEST(bad_xml_is_given_its_true_cause) {
    static const struct example examples[] = {
        {IN_STATE("<!-- a -- b -->"), "a comment cannot hold --"},
        {IN_STATE("<!-- a --->"), "a comment cannot hold --"},
        {"<!------ a & b ------>" IN_STATE(""), "a comment cannot hold --"},
        {IN_STATE("<!-- a --><transition cond='n--<1'/>"), "< as &lt;"},
        {IN_STATE("<transition cond='a &b'/>"), "& as &amp;"},
        {ON_ENTRY("<log>a < b</log>"), "< as &lt;"},
        {IN_STATE("<transition event=e/>"), "as name=\"value\""},
        {IN_STATE("<transition event='e'target='a'/>"), "with a space before it"},
        {IN_STATE("<transition event='\x1B'/>"), "control character"},
        {IN_STATE("]]>"), "write ]]> as"},
    };
    for (size_t i = 0; i < HPSM_COUNT(examples); i++) {
        ck_assert_ptr_null(load(examples[i].text));
        ck_assert_msg(strstr(problems, examples[i].says), "%s gave %s", examples[i].text, problems);
    }
}
END_TEST

START_TEST(no_control_character_gets_into_a_message) {
    assert_refused(IN_STATE("<transition target='x&#x80;&#x9B;&#x9F;&#xA1;'/>"),
                   "\"x??????\xC2\xA1\"");
}
END_TEST

START_TEST(the_error_starts_with_file_and_line) {
    static const char text[] = "\r\n\n<?xml version='1.0'?>\r" IN_STATE("<script/>\n<assign/>");
    hpsm_error error;
    hpsm_scxml_desc desc = {.name = "door.scxml"};
    ck_assert_ptr_null(hpsm_scxml_load_buffer(text, sizeof text, &desc, &error));
    ck_assert_int_eq(error.code, HPSM_E_FORMAT);
    ck_assert_ptr_eq(strstr(error.message, "door.scxml:4: <script> "), error.message);
}
END_TEST

Suite *problems_suite(void) {
    return SUITE(
        "problems", what_needs_a_script_engine_is_refused_with_a_way_out,
        a_slip_names_what_was_likely_meant, a_target_that_is_like_no_state_gets_no_suggestion,
        a_bad_value_is_quoted, a_bad_structure_is_refused, an_error_of_the_core_gets_its_line_once,
        no_other_file_is_read, what_may_not_do_as_meant_is_a_warning,
        what_editors_write_loads_in_silence, a_custom_action_gets_a_warning_whatever_its_name,
        a_system_variable_in_a_cond_gets_a_warning_until_it_is_bound,
        the_event_of_a_default_transition_is_ignored_with_a_warning,
        data_is_skipped_only_if_nothing_reads_it, bad_xml_is_given_its_true_cause,
        no_control_character_gets_into_a_message, the_error_starts_with_file_and_line);
}
