/* A program's side of a loaded file: its C code, and its look-ups. */
#include "fixture.h"
#include "overhear.h"

#include <hpsm/inspect.h>
#include <math.h>
#include <string.h>

static void note_state(hpsm_call *call) {
    note(hpsm_state_name(hpsm_machine_chart(hpsm_machine_of(call)), hpsm_state(call)));
}

static void note_drawing(const hpsm_call *call, void *context) {
    (void)call;
    note(context);
}

static bool owner_says(const hpsm_call *call) {
    note("asked");
    return *(const bool *)hpsm_owner(call);
}

static double two_seconds(const hpsm_call *call) {
    (void)call;
    return 2;
}

static void keep_score(hpsm_call *call) {
    *(int *)hpsm_data(call) = *HPSM_GET(int, call);
}

static hpsm_scxml *load_bound(const char *text, const hpsm_scxml_binding *bindings, size_t count) {
    return load_bytes(text, strlen(text),
                      (hpsm_scxml_desc){.bindings = bindings, .binding_count = count});
}

static hpsm_result send(const hpsm_scxml *file, hpsm_machine *machine, const char *name) {
    return hpsm_machine_send(machine, hpsm_scxml_event(file, name), NULL);
}

static void finish(hpsm_scxml *file, hpsm_machine *machine) {
    hpsm_machine_destroy(machine);
    hpsm_scxml_destroy(file);
}

START_TEST(a_bound_hook_runs_after_the_files_own_content) {
    const hpsm_scxml_binding bindings[] = {{.name = "tell", .hook = note_state}};
    hpsm_scxml *file = load_bound(
        CHART("<state id='a' hpsm:on-enter='tell' hpsm:on-exit='tell'>"
              "<onentry><log label='in'/></onentry><onexit><log expr='out'/></onexit>"
              "<transition event='go' target='b' hpsm:action='tell'><log label='go'/></transition>"
              "</state><state id='b'><initial><transition target='c' hpsm:action='tell'/></initial>"
              "<state id='c'/></state>"),
        bindings, 1);
    hpsm_machine *machine = start(file, NULL);
    send(file, machine, "go");
    ck_assert_str_eq(heard, "in a out a go a b ");
    finish(file, machine);
}
END_TEST

START_TEST(each_attribute_binds_its_own_hook) {
    const hpsm_scxml_binding bindings[] = {{.name = "tell", .hook = note_state},
                                           {.name = "paint", .draw = note_drawing}};
    hpsm_scxml *file =
        load_bound(CHART("<state id='paused' hpsm:on-pause='tell' hpsm:on-draw='paint'/>"
                         "<state id='resumed' hpsm:on-resume='tell' hpsm:overlay='true'/>"
                         "<state id='updated' hpsm:on-update='tell' hpsm:on-restore='tell'/>"
                         "<state id='fixed' hpsm:on-fixed-update='tell'/>"),
                   bindings, 2);
    hpsm_machine *machine = start(file, NULL);
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    char drawn[] = "drawn";
    hpsm_machine_push(machine, hpsm_state_id(chart, "resumed"), NULL);
    hpsm_machine_draw(machine, drawn);
    hpsm_machine_push(machine, hpsm_state_id(chart, "updated"), NULL);
    hpsm_machine_update(machine, 1);
    hpsm_machine_change(machine, hpsm_state_id(chart, "fixed"), NULL);
    hpsm_machine_fixed_update(machine, 1);
    hpsm_machine_pop(machine, NULL);
    ck_assert_str_eq(heard, "paused drawn updated fixed resumed ");
    ck_assert(hpsm_chart_state(chart, 2)->on_restore == note_state);
    finish(file, machine);
}
END_TEST

START_TEST(a_plain_file_gets_hooks_and_types_by_state) {
    const hpsm_scxml_binding bindings[] = {{.name = "over/on-enter", .hook = keep_score},
                                           {.name = "over/data", .type = HPSM_TYPE(int)},
                                           {.name = "score", .type = HPSM_TYPE(int)}};
    hpsm_scxml *file =
        load_bound(CHART("<state/><state id='over' hpsm:payload='score'/>"), bindings, 3);
    hpsm_machine *machine = start(file, NULL);
    hpsm_id over = hpsm_state_id(hpsm_scxml_chart(file), "over");
    int score = 42;
    hpsm_activation activation;
    ck_assert_int_eq(hpsm_machine_change(machine, over, NULL), HPSM_E_PAYLOAD);
    ck_assert_int_eq(hpsm_machine_change(machine, over, HPSM_PAYLOAD(int, &score)), HPSM_OK);
    ck_assert(hpsm_machine_find(machine, over, &activation));
    ck_assert_int_eq(*(int *)activation.data, 42);
    finish(file, machine);
}
END_TEST

START_TEST(machines_share_a_file_and_keep_their_owners) {
    const hpsm_scxml_binding bindings[] = {{.name = "key == 1", .guard = owner_says}};
    hpsm_scxml *file =
        load_bound(CHART("<state id='a'><transition event='go' cond='key == 1' target='b'/></state>"
                         "<state id='b'/>"),
                   bindings, 1);
    bool keys[] = {false, true};
    hpsm_machine *without = start(file, &keys[0]);
    hpsm_machine *with = start(file, &keys[1]);
    ck_assert_str_eq(problems, "");
    ck_assert_int_eq(send(file, without, "go"), HPSM_GUARDED);
    ck_assert_int_eq(send(file, with, "go"), HPSM_OK);
    ck_assert_str_eq(state_of(without), "a");
    ck_assert_str_eq(state_of(with), "b");
    hpsm_machine_destroy(without);
    finish(file, with);
}
END_TEST

static bool note_guard(const hpsm_call *call, const char *name, void *user) {
    (void)call;
    note(name);
    return strcmp(name, user) == 0;
}

START_TEST(a_cond_asks_only_the_guards_that_it_needs) {
    static const char text[] =
        IN_STATE("<transition event='e' cond='no &amp;&amp; x || schlüssel.ok || y'/>");
    char yes[] = "schlüssel.ok";
    hpsm_scxml *file =
        load_bytes(text, strlen(text), (hpsm_scxml_desc){.unbound_guard = note_guard, .user = yes});
    hpsm_machine *machine = start(file, NULL);
    ck_assert_int_eq(send(file, machine, "e"), HPSM_OK);
    ck_assert_str_eq(heard, "no schlüssel.ok ");
    finish(file, machine);
}
END_TEST

static double first_deadline(const char *text, size_t binding_count) {
    const hpsm_scxml_binding bindings[] = {{.name = "wait", .duration = two_seconds}};
    hpsm_scxml *file = load_bound(text, bindings, binding_count);
    hpsm_machine *machine = start(file, NULL);
    double deadline = hpsm_machine_next_deadline(machine);
    finish(file, machine);
    return deadline;
}

START_TEST(an_unbound_duration_is_the_transition_s_after_or_never) {
    const char *both = IN_STATE("<transition hpsm:after-fn='wait' hpsm:after='5s' target='a'/>");
    const char *alone = IN_STATE("<transition hpsm:after-fn='wait' target='a'/>");
    ck_assert_double_eq_tol(first_deadline(both, 1), 2, 1e-5);
    ck_assert_double_eq_tol(first_deadline(both, 0), 5, 1e-5);
    ck_assert(isinf(first_deadline(alone, 0)));
}
END_TEST

START_TEST(unbound_names_are_listed_once_each) {
    const hpsm_scxml_binding bindings[] = {{.name = "bound", .hook = note_state}};
    hpsm_scxml *file = load_bound(
        CHART("<state id='a' hpsm:on-enter='x' hpsm:on-exit='bound' hpsm:on-update='x'>\n"
              "<transition event='e f' cond='x || In(a) &amp;&amp; x' hpsm:action='x'/></state>"),
        bindings, 1);
    const hpsm_scxml_name *hook = hpsm_scxml_unbound(file, 0);
    const hpsm_scxml_name *guard = hpsm_scxml_unbound(file, 1);
    ck_assert(hook->kind == HPSM_SCXML_HOOK && hook->line == 1 && strcmp(hook->name, "x") == 0);
    ck_assert(guard->kind == HPSM_SCXML_GUARD && guard->line == 2);
    ck_assert_ptr_null(hpsm_scxml_unbound(file, 2));
    hpsm_machine *machine = start(file, NULL);
    ck_assert_int_eq(hpsm_machine_update(machine, 1), HPSM_OK);
    ck_assert_int_eq(send(file, machine, "e"), HPSM_GUARDED);
    finish(file, machine);
}
END_TEST

START_TEST(a_binding_that_does_not_fit_is_reported) {
    const char *text = IN_STATE("<transition event='e' cond='x'/>");
    const hpsm_scxml_binding bindings[] = {
        {.name = "x", .hook = note_state}, {.name = "x", .guard = owner_says}, {0}};
    ck_assert_ptr_null(load_bound(text, bindings, 1));
    ck_assert_ptr_nonnull(strstr(problems, "its `guard` is not set"));
    ck_assert_ptr_null(load_bound(text, bindings, 2));
    ck_assert_str_eq(problems, "0: error: two bindings are named x\n");
    ck_assert_ptr_null(load_bound(text, bindings + 1, 2));
    ck_assert_str_eq(problems, "0: error: binding 1 has no name\n");
    hpsm_scxml_destroy(load_bound(IN_STATE(""), bindings, 1));
    ck_assert_str_eq(problems, "0: warning: nothing in the file uses the binding named x\n");
}
END_TEST

START_TEST(states_events_and_lines_are_found_by_name) {
    hpsm_scxml *file =
        load("\n" CHART("\n<state id='a'>\n<transition event='key key.up'/></state>"));
    const hpsm_chart *chart = hpsm_scxml_chart(file);
    ck_assert_str_eq(hpsm_event_name(chart, hpsm_scxml_event(file, "key.up.w")), "key.up");
    ck_assert_str_eq(hpsm_event_name(chart, hpsm_scxml_event(file, "key.upper")), "key");
    ck_assert_str_eq(hpsm_event_name(chart, hpsm_scxml_event(file, "keys")), "(other event)");
    ck_assert_uint_eq(hpsm_scxml_state_line(file, HPSM_ROOT), 2);
    ck_assert_uint_eq(hpsm_scxml_state_line(file, hpsm_state_id(chart, "a")), 3);
    ck_assert_uint_eq(hpsm_scxml_transition_line(file, 1), 4);
    hpsm_scxml_destroy(file);
}
END_TEST

START_TEST(a_send_that_finds_no_room_is_a_drop) {
    static const char text[] =
        ROOT " hpsm:max-delayed='1'><state><onentry><send event='first' delay='1s'/>\n"
             "<send event='second' delay='1s'/></onentry></state></scxml>";
    hpsm_scxml *file = load(text);
    hpsm_machine *machine = start(file, NULL);
    ck_assert_ptr_nonnull(strstr(heard, "the <send> of second on line 2 was lost"));
    finish(file, machine);
    file = load_bytes(text, strlen(text), (hpsm_scxml_desc){.limits = {.delayed = 2}});
    machine = start(file, NULL);
    ck_assert_str_eq(heard, "");
    finish(file, machine);
}
END_TEST

static double must_not_run(const hpsm_call *call) {
    (void)call;
    note("timed");
    return 1;
}

START_TEST(a_search_runs_none_of_the_programs_code) {
    const hpsm_scxml_binding bindings[] = {{.name = "tell", .hook = note_state},
                                           {.name = "key", .guard = owner_says},
                                           {.name = "wait", .duration = must_not_run}};
    hpsm_scxml *file = load_bound(
        CHART("<state id='a' hpsm:on-enter='tell' hpsm:on-pause='tell' hpsm:on-resume='tell'>"
              "<transition event='e' cond='key' target='b' hpsm:op='push'><log label='x'/>"
              "</transition></state>"
              "<state id='b'><transition hpsm:after-fn='wait' hpsm:op='pop'/></state>"),
        bindings, 3);
    hpsm_search_desc desc = {.run_hooks = true};
    ck_assert_int_eq(hpsm_search(hpsm_scxml_chart(file), &desc, NULL), HPSM_UNPROVED);
    desc.trust_hooks = true;
    ck_assert_int_eq(hpsm_search(hpsm_scxml_chart(file), &desc, NULL), HPSM_PROVED);
    ck_assert_str_eq(heard, "");
    hpsm_scxml_destroy(file);
}
END_TEST

START_TEST(a_covered_update_can_be_named_or_implied) {
    const hpsm_scxml_binding bindings[] = {{.name = "tell", .hook = note_state},
                                           {.name = "b/on-covered-update", .hook = note_state}};
    hpsm_scxml *file =
        load_bound(CHART("<state id='a' hpsm:on-covered-update='tell'><state id='b'/>"
                         "<transition event='go' target='c' hpsm:op='push'/></state>"
                         "<state id='c' hpsm:overlay='true'/>"),
                   bindings, 2);
    hpsm_machine *machine = start(file, NULL);
    hpsm_machine_update(machine, 1);
    send(file, machine, "go");
    hpsm_machine_update(machine, 1);
    ck_assert_str_eq(heard, "a b ");
    finish(file, machine);
}
END_TEST

static void ignore_problem(const hpsm_scxml_problem *problem, void *user) {
    (void)problem, (void)user;
}

static const char *said_of_an_early_update(const hpsm_scxml_desc *desc) {
    static const char text[] = CHART("<state id='a'/>");
    hpsm_scxml *file = hpsm_scxml_load_buffer(text, sizeof text - 1, desc, NULL);
    hpsm_machine *machine = hpsm_machine_create(hpsm_scxml_chart(file), NULL);
    begin_overhearing();
    ck_assert_int_eq(hpsm_machine_update(machine, 1), HPSM_OK);
    finish(file, machine);
    return overheard();
}

START_TEST(a_file_s_chart_says_its_mistakes_unless_it_is_quiet_or_has_a_callback) {
    ck_assert_ptr_nonnull(strstr(said_of_an_early_update(NULL), "never started"));
    ck_assert_str_eq(said_of_an_early_update(&(hpsm_scxml_desc){.quiet = true}), "");
    ck_assert_str_eq(said_of_an_early_update(&(hpsm_scxml_desc){.on_problem = ignore_problem}), "");
}
END_TEST

Suite *bindings_suite(void) {
    return SUITE("bindings", a_bound_hook_runs_after_the_files_own_content,
                 each_attribute_binds_its_own_hook, a_plain_file_gets_hooks_and_types_by_state,
                 machines_share_a_file_and_keep_their_owners,
                 a_cond_asks_only_the_guards_that_it_needs,
                 an_unbound_duration_is_the_transition_s_after_or_never,
                 unbound_names_are_listed_once_each, a_binding_that_does_not_fit_is_reported,
                 states_events_and_lines_are_found_by_name, a_send_that_finds_no_room_is_a_drop,
                 a_search_runs_none_of_the_programs_code, a_covered_update_can_be_named_or_implied,
                 a_file_s_chart_says_its_mistakes_unless_it_is_quiet_or_has_a_callback);
}
