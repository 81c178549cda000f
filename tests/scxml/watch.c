/* Following a file as it is saved, and keeping ids. */
#define _DEFAULT_SOURCE

#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAMP(after)                                                                                \
    CHART("<state id='on'><onexit><log label='left'/></onexit>"                                    \
          "<transition hpsm:after='" after "' target='off'/></state><state id='off'/>")

static char path[64];
static hpsm_error error;

static void remove_file(void) {
    remove(path);
}

static void write_file(const char *name, const char *text) {
    FILE *stream = fopen(name, "w");
    ck_assert(stream && fputs(text, stream) >= 0 && fclose(stream) == 0);
}

static void save(const char *text) {
    write_file(path, text);
}

static void note_log(const hpsm_call *call, const char *label, const char *expr, void *user) {
    (void)call, (void)expr, (void)user;
    note(label);
}

static void name_file(void) {
    heard[0] = '\0';
    remove_file();
    snprintf(path, sizeof path, "watched-%ld.scxml", (long)getpid());
    atexit(remove_file);
}

static hpsm_scxml *watch(const char *text, hpsm_scxml_desc desc) {
    name_file();
    save(text);
    desc.watch = true;
    desc.on_log = note_log;
    hpsm_scxml *file = hpsm_scxml_load_file(path, &desc, &error);
    ck_assert_msg(file, "%s", error.message);
    return file;
}

static void poll_well(hpsm_scxml *file, hpsm_machine *machine) {
    ck_assert_msg(hpsm_scxml_poll(file, machine, &error) == HPSM_OK, "%s", error.message);
}

static void poll_fails_once(hpsm_scxml *file, hpsm_machine *machine, hpsm_result code,
                            const char *part) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    ck_assert_int_eq(hpsm_scxml_poll(file, machine, &error), code);
    ck_assert_msg(strstr(error.message, path) && strstr(error.message, part), "%s", error.message);
    poll_well(file, machine);
    ck_assert_ptr_eq(hpsm_machine_chart(machine), chart);
}

static void end(hpsm_scxml *file, hpsm_machine *machine) {
    hpsm_machine_destroy(machine);
    hpsm_scxml_destroy(file);
    remove_file();
}

START_TEST(each_save_is_seen_though_it_keeps_the_size_and_falls_in_the_same_second) {
    hpsm_scxml *file = watch(LAMP("9s"), (hpsm_scxml_desc){0});
    hpsm_machine *lamp = start(file, NULL);
    hpsm_machine_update(lamp, 2);
    const hpsm_chart *first = hpsm_scxml_chart(file);
    save(LAMP("9s"));
    poll_well(file, lamp);
    ck_assert_ptr_eq(hpsm_machine_chart(lamp), first);

    save(LAMP("5s"));
    poll_well(file, lamp);
    ck_assert_double_eq(hpsm_machine_next_deadline(lamp), 3);
    ck_assert_ptr_eq(hpsm_machine_chart(lamp), hpsm_scxml_chart(file));
    ck_assert_str_eq(heard, "");
    save(LAMP("1s"));
    poll_well(file, lamp);
    ck_assert_str_eq(state_of(lamp), "off");
    ck_assert_str_eq(heard, "left ");
    end(file, lamp);
}
END_TEST

START_TEST(a_file_that_is_half_written_broken_or_gone_is_reported_once) {
    hpsm_scxml *file = watch(LAMP("9s"), (hpsm_scxml_desc){0});
    hpsm_machine *lamp = start(file, NULL);
    save("");
    poll_fails_once(file, lamp, HPSM_E_FORMAT, "empty");
    save(ROOT ">\n<state id='on'>\n<transi");
    poll_fails_once(file, lamp, HPSM_E_FORMAT, ":3:");
    save(CHART("\n<state id='on'><transition event='e' target='of'/></state>"));
    poll_fails_once(file, lamp, HPSM_E_UNKNOWN_STATE, ":2:");
    remove_file();
    poll_fails_once(file, lamp, HPSM_E_IO, "cannot read");
    ck_assert_double_eq(hpsm_machine_next_deadline(lamp), 9);

    /* As editors do that save beside the file and rename. */
    char beside[80];
    snprintf(beside, sizeof beside, "%s~", path);
    write_file(beside, LAMP("4s"));
    ck_assert_int_eq(rename(beside, path), 0);
    poll_well(file, lamp);
    ck_assert_double_eq(hpsm_machine_next_deadline(lamp), 4);
    end(file, lamp);
}
END_TEST

START_TEST(ids_stay_though_names_are_added_removed_and_put_back) {
    const char *first = CHART("<state id='menu'><transition event='back' target='title'/>"
                              "<transition event='key.up' target='title'/></state>"
                              "<state id='title'/>");
    hpsm_scxml *file = watch(first, (hpsm_scxml_desc){0});
    hpsm_machine *machine = start(file, NULL);
    hpsm_id back = hpsm_scxml_event(file, "back");
    hpsm_id up = hpsm_scxml_event(file, "key.up");
    hpsm_id title = hpsm_state_id(hpsm_scxml_chart(file), "title");

    save(CHART("<state id='crash'/><state id='menu'><transition event='abort' target='crash'/>"
               "<transition event='key'><log label='key'/></transition></state>"));
    poll_well(file, machine);
    ck_assert_int_eq(hpsm_machine_send(machine, back, NULL), HPSM_UNHANDLED);
    ck_assert_int_eq(hpsm_machine_send(machine, up, NULL), HPSM_OK);
    ck_assert_str_eq(heard, "key ");
    ck_assert_int_eq(hpsm_machine_change(machine, title, NULL), HPSM_E_UNKNOWN_STATE);

    save(first);
    poll_well(file, machine);
    ck_assert_int_eq(hpsm_machine_send(machine, back, NULL), HPSM_OK);
    ck_assert_int_eq(hpsm_machine_state(machine), title);
    end(file, machine);
}
END_TEST

static hpsm_chart *own_ids(hpsm_id largest) {
    const hpsm_state_desc states[] = {{.id = 70, .name = "a"}, {.id = largest, .name = "left"}};
    const hpsm_event_desc events[] = {{.id = 900, .name = "go"}, {.id = 3, .name = "late"}};
    return hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_EVENTS(events)}, NULL);
}

START_TEST(all_that_a_file_does_goes_by_the_ids_that_it_is_given) {
    const char *text = ROOT
        " initial='l1 r2'>"
        "<state id='a' hpsm:defer='later'><onentry><send event='late' delay='1s'/>"
        "<send id='x' event='never' delay='1s'/><cancel sendid='x'/><raise "
        "event='later'/></onentry>"
        "<transition event='late' hpsm:discard='later' target='l2 r1'/></state>"
        "<parallel id='p'><state id='left'><state id='l1'>"
        "<transition event='go other' cond='In(r2)' target='a'/></state><final id='l2'/></state>"
        "<state id='right'><state id='r1'><transition event='done.state.left' target='r2'/></state>"
        "<state id='r2'/></state></parallel>"
        "<transition event='never later'><log label='wrong'/></transition></scxml>";
    hpsm_chart *ids = own_ids(5);
    hpsm_scxml *file = load_bytes(text, strlen(text), (hpsm_scxml_desc){.ids_from = ids});
    hpsm_chart_destroy(ids);
    hpsm_machine *machine = start(file, NULL);
    ck_assert(hpsm_machine_is_in(machine, 5));
    ck_assert_int_eq(hpsm_scxml_event(file, "go.on"), 900);
    ck_assert_int_eq(hpsm_machine_send(machine, 900, NULL), HPSM_OK);
    ck_assert_int_eq(hpsm_machine_state(machine), 70);
    hpsm_machine_update(machine, 1);
    ck_assert(hpsm_machine_is_in(machine, hpsm_state_id(hpsm_scxml_chart(file), "r2")));
    ck_assert_str_eq(state_of(machine), "l2");
    ck_assert_str_eq(heard, "");
    end(file, machine);

    ids = own_ids(INT32_MAX);
    ck_assert_ptr_null(load_bytes(text, strlen(text), (hpsm_scxml_desc){.ids_from = ids}));
    ck_assert_ptr_nonnull(strstr(problems, "no id is left"));
    hpsm_chart_destroy(ids);
}
END_TEST

static void note_entry(hpsm_call *call) {
    (void)call;
    note("entered");
}

static bool say_no(const hpsm_call *call, const char *name, void *user) {
    (void)call, (void)name, (void)user;
    return false;
}

START_TEST(a_misspelt_name_of_code_or_of_a_type_does_not_reach_the_machine) {
    const hpsm_scxml_binding bindings[] = {{.name = "level", .type = HPSM_TYPE(int)},
                                           {.name = "unload", .hook = note_entry}};
#define LEVEL(data, hook, more)                                                                    \
    CHART("\n<state id='a' hpsm:data='" data "' hpsm:on-exit='" hook "'>" more "</state>")
    hpsm_scxml *file = watch(LEVEL("level", "unload", "<transition event='e' cond='later'/>"),
                             (hpsm_scxml_desc){HPSM_BINDINGS(bindings)});
    hpsm_machine *machine = start(file, NULL);
    save(LEVEL("levl", "unload", ""));
    poll_fails_once(file, machine, HPSM_E_MISMATCH,
                    ":2: the running program has no type named \"levl");
    save(LEVEL("level", "unlod", ""));
    poll_fails_once(file, machine, HPSM_E_MISMATCH, "no hook named \"unlod");
    save(LEVEL("level", "unload", "<transition event='e' cond='latr'/>"));
    poll_fails_once(file, machine, HPSM_E_MISMATCH, "no guard named \"latr");

    save(LEVEL("level", "unload", ""));
    poll_well(file, machine);
    save(LEVEL("level", "unload", "<transition event='f' cond='later'/>"));
    poll_well(file, machine);
    ck_assert_str_eq(hpsm_scxml_unbound(file, 0)->name, "later");
    ck_assert_str_eq(heard, "");
    end(file, machine);
}
END_TEST

START_TEST(later_versions_get_the_bindings_and_tell_their_own_lines) {
    char name[] = "hook";
    hpsm_scxml_binding bindings[] = {{.name = name, .hook = note_entry}};
    hpsm_scxml *file =
        watch(LAMP("9s"), (hpsm_scxml_desc){HPSM_BINDINGS(bindings), .unbound_guard = say_no});
    hpsm_machine *machine = start(file, NULL);
    name[0] = '\0';
    bindings[0].hook = NULL;
    save(CHART("\n<state id='new' hpsm:on-enter='hook'>\n<transition cond='missing' event='e'/>"
               "</state>"));
    poll_well(file, machine);
    ck_assert_str_eq(heard, "left entered ");
    ck_assert_uint_eq(hpsm_scxml_state_line(file, hpsm_machine_state(machine)), 2);
    ck_assert_uint_eq(hpsm_scxml_transition_line(file, 0), 3);
    ck_assert_str_eq(hpsm_scxml_unbound(file, 0)->name, "missing");
    end(file, machine);
}
END_TEST

START_TEST(a_machine_that_was_not_polled_runs_on_and_catches_up_later) {
    hpsm_scxml *file = watch(LAMP("9s"), (hpsm_scxml_desc){0});
    hpsm_machine *late = start(file, NULL);
    save(LAMP("8s"));
    poll_well(file, NULL);
    save(LAMP("7s"));
    poll_well(file, NULL);
    hpsm_machine_update(late, 1);
    ck_assert_double_eq(hpsm_machine_next_deadline(late), 8);
    poll_well(file, late);
    ck_assert_double_eq(hpsm_machine_next_deadline(late), 6);
    end(file, late);
}
END_TEST

START_TEST(a_refused_reload_is_reported_once_and_happens_when_it_can) {
    const hpsm_scxml_binding bindings[] = {{.name = "number", .type = HPSM_TYPE(int)}};
    hpsm_scxml *file = watch(LAMP("1s"), (hpsm_scxml_desc){HPSM_BINDINGS(bindings)});
    hpsm_machine *lamp = start(file, NULL);
    save(CHART("<state id='needy' hpsm:payload='number'/><state id='off'/>"));
    hpsm_machine *other = start(file, NULL);
    poll_fails_once(file, lamp, HPSM_E_PAYLOAD, "needy");
    poll_well(file, other);
    poll_well(file, lamp);
    hpsm_machine_destroy(other);
    hpsm_machine_update(lamp, 1);
    poll_well(file, lamp);
    ck_assert_ptr_eq(hpsm_machine_chart(lamp), hpsm_scxml_chart(file));

    save(ROOT " hpsm:max-delayed='100000'><state id='off'/></scxml>");
    poll_fails_once(file, lamp, HPSM_E_BUFFER, "start the program again");
    ck_assert_ptr_eq(hpsm_machine_chart(lamp), hpsm_scxml_chart(file));
    end(file, lamp);
}
END_TEST

START_TEST(only_an_ordinary_file_that_was_loaded_to_be_watched_can_be_polled) {
    const hpsm_scxml_desc desc = {.watch = true};
    const char *text = LAMP("1s");
    ck_assert_ptr_null(hpsm_scxml_load_buffer(text, strlen(text), &desc, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "cannot be watched"));
    ck_assert_ptr_null(hpsm_scxml_load_file(".", &desc, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "ordinary file"));
    ck_assert_ptr_null(hpsm_scxml_load_file("no/such.scxml", &desc, NULL));
    ck_assert_int_eq(hpsm_scxml_poll(NULL, NULL, NULL), HPSM_E_ARGUMENT);
    hpsm_scxml *file = load(text);
    ck_assert_int_eq(hpsm_scxml_poll(file, NULL, &error), HPSM_E_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(error.message, "`watch`"));
    hpsm_scxml_destroy(file);
}
END_TEST

START_TEST(memory_may_run_out_at_any_point_of_a_load_or_a_poll) {
    struct budget budget = {0};
    for (bool whole = false; !whole; budget = (struct budget){.failing = budget.failing + 1}) {
        name_file();
        save(LAMP("9s"));
        hpsm_scxml_desc desc = {.watch = true, .allocator = budgeted(&budget)};
        hpsm_scxml *file = hpsm_scxml_load_file(path, &desc, &error);
        hpsm_machine *lamp = hpsm_machine_create(hpsm_scxml_chart(file), NULL);
        hpsm_machine_start(lamp, NULL);
        save(LAMP("5s"));
        if (lamp && hpsm_scxml_poll(file, lamp, &error) == HPSM_OK)
            ck_assert_double_eq(hpsm_machine_next_deadline(lamp), 5);
        else if (lamp || !file)
            ck_assert_int_eq(error.code, HPSM_E_MEMORY);
        end(file, lamp);
        ck_assert_uint_eq(budget.held, 0);
        whole = budget.calls <= budget.failing;
    }
}
END_TEST

Suite *watch_suite(void) {
    return SUITE("watch", each_save_is_seen_though_it_keeps_the_size_and_falls_in_the_same_second,
                 a_file_that_is_half_written_broken_or_gone_is_reported_once,
                 ids_stay_though_names_are_added_removed_and_put_back,
                 all_that_a_file_does_goes_by_the_ids_that_it_is_given,
                 a_misspelt_name_of_code_or_of_a_type_does_not_reach_the_machine,
                 later_versions_get_the_bindings_and_tell_their_own_lines,
                 a_machine_that_was_not_polled_runs_on_and_catches_up_later,
                 a_refused_reload_is_reported_once_and_happens_when_it_can,
                 only_an_ordinary_file_that_was_loaded_to_be_watched_can_be_polled,
                 memory_may_run_out_at_any_point_of_a_load_or_a_poll);
}
