#include "../common.h"

static hpsm_chart *dialog_chart(void) {
    return CHART(.name = "ui", STATES({.id = A}, {.id = B, .defer = HPSM_IDS(DONE)}),
                 TRANSITIONS({.from = A, .on = GO, .to = B, .guard = no, .guard_name = "ready"},
                             {.from = A, .on = GO, .to = B, .op = HPSM_PUSH},
                             {.from = B, .on = BACK, .op = HPSM_POP, .after = 2}));
}

static hpsm_machine *traced(const hpsm_chart *chart, hpsm_tracer *tracer) {
    hpsm_machine *machine = started(chart);
    tracer->output = page();
    ck_assert_int_eq(hpsm_tracer_attach(tracer, machine), HPSM_OK);
    return machine;
}

START_TEST(text_tells_each_event_transition_hook_and_move) {
    hpsm_tracer tracer = {0};
    hpsm_machine *machine = traced(dialog_chart(), &tracer);
    hpsm_machine_update(machine, 1.25);
    hpsm_machine_send(machine, GO, HPSM_PAYLOAD(int, &(int){1}));
    ck_assert_str_eq(
        written(),
        "   1.250 ui: event go with int\n"
        "   1.250 ui:   try transition 0 (a: go [ready], change to b): guard ready said no\n"
        "   1.250 ui:   try transition 1 (a: go, push b): enabled\n"
        "   1.250 ui:   pause a\n"
        "   1.250 ui:   fire transition 1\n"
        "   1.250 ui:   enter b\n"
        "   1.250 ui: a -> b (push on go with int)\n");
    hpsm_machine_send(machine, DONE, NULL);
    ck_assert_str_eq(written(), "   1.250 ui: event done\n   1.250 ui:   keep done for b\n");
}
END_TEST

START_TEST(json_is_one_object_a_line) {
    hpsm_tracer tracer = {.json = true, .name = "w1", .detail = HPSM_DETAIL_MOVES};
    hpsm_machine *machine = traced(dialog_chart(), &tracer);
    hpsm_machine_send(machine, GO, NULL);
    ck_assert_str_eq(written(), "{\"time\":0,\"machine\":\"w1\",\"kind\":\"move\",\"op\":\"push\","
                                "\"from\":\"a\",\"to\":\"b\",\"event\":\"go\",\"transition\":1}\n");
    hpsm_machine_update(machine, 0.5);
    tracer.detail = HPSM_DETAIL_STEPS;
    hpsm_machine_send(machine, BACK, NULL);
    const char *lines = written();
    ck_assert_has(lines, "{\"time\":0.5,\"machine\":\"w1\",\"kind\":\"try\",\"state\":\"b\","
                         "\"event\":\"back\",\"transition\":2,\"result\":5,\"message\":\"");
    ck_assert_has(lines, "\",\"seconds\":1.5}\n");
    hpsm_machine_push(machine, B, NULL);
    ck_assert_has(written(), "\"kind\":\"refusal\",\"state\":\"b\",\"result\":-10,");
}
END_TEST

START_TEST(no_name_breaks_a_line_or_a_json_string) {
    hpsm_tracer tracer = {.detail = HPSM_DETAIL_MOVES};
    hpsm_machine *machine =
        traced(CHART(STATES({.id = A}, {.id = B, .name = "\"\\\n\x1b[2J\xff\xc0\x80暂"})), &tracer);
    hpsm_machine_change(machine, B, NULL);
    ck_assert_str_eq(written(), "   0.000 chart: a -> \"\\␊␛[2J���暂 (change)\n");
    tracer.json = true;
    hpsm_machine_change(machine, A, NULL);
    ck_assert_has(written(), "\"from\":\"\\\"\\\\\\u000a\\u001b[2J���暂\"");
}
END_TEST

static const char *owner_as_name(const void *owner) {
    return owner;
}

START_TEST(a_machine_goes_by_the_name_that_its_chart_gives_it) {
    hpsm_chart *chart =
        CHART(.name = "guard", .name_machine = owner_as_name, STATES({.id = A}, {.id = B}));
    hpsm_machine *machine = hpsm_machine_create(chart, "left guard");
    hpsm_tracer tracer = {.output = page(), .detail = HPSM_DETAIL_MOVES};
    hpsm_machine_start(machine, NULL);
    ck_assert_int_eq(hpsm_tracer_attach(&tracer, machine), HPSM_OK);
    hpsm_machine_change(machine, B, NULL);
    ck_assert_str_eq(written(), "   0.000 left guard: a -> b (change)\n");
    hpsm_machine_destroy(machine);
    ck_assert_str_eq(hpsm_machine_name(started(chart)), "guard");
    ck_assert_str_eq(hpsm_machine_name(NULL), "(none)");
}
END_TEST

START_TEST(an_event_with_no_name_is_told_by_its_id) {
    hpsm_tracer tracer = {0};
    hpsm_machine_send(traced(dialog_chart(), &tracer), 77, NULL);
    const char *lines = written();
    ck_assert_has(lines, "ui: event 77\n");
    ck_assert_has(lines, "ui: refused: event 77: ");
}
END_TEST

static hpsm_chart *waiting_chart(void) {
    return CHART(STATES({.id = A, .on_update = idle}, {.id = B}),
                 TRANSITIONS({.from = A, .to = B, .polled = true, .guard = no}));
}

START_TEST(a_transition_that_keeps_saying_no_is_told_once_after_each_move) {
    hpsm_tracer tracer = {0};
    hpsm_machine *machine = traced(waiting_chart(), &tracer);
    for (int move = 0; move < 2; move++) {
        hpsm_machine_update(machine, 0);
        ck_assert_str_eq(written(), "   0.000 chart:   try transition 0 (a: on update [guard], "
                                    "change to b): a guard said no\n");
        hpsm_machine_update(machine, 0);
        ck_assert_str_eq(written(), "");
        hpsm_machine_change(machine, A, NULL);
        written();
    }
}
END_TEST

START_TEST(the_most_detail_tells_every_update) {
    hpsm_tracer tracer = {.detail = HPSM_DETAIL_FRAMES};
    hpsm_machine *machine = traced(waiting_chart(), &tracer);
    hpsm_machine_update(machine, 0.25);
    written();
    hpsm_machine_update(machine, 0.25);
    ck_assert_str_eq(
        written(),
        "   0.250 chart: update +0.25 s\n"
        "   0.500 chart: time +0.25 s\n"
        "   0.500 chart:   try transition 0 (a: on update [guard], change to b): a guard said no\n"
        "   0.500 chart:   tick a\n");
}
END_TEST

static const char *after_updates(const hpsm_chart *chart, hpsm_tracer tracer, double dt) {
    tracer.detail = HPSM_DETAIL_WARNINGS;
    hpsm_machine *machine = traced(chart, &tracer);
    for (int i = 0; i < 30; i++)
        hpsm_machine_update(machine, dt);
    return written();
}

static hpsm_chart *restless_chart(void) {
    return CHART(STATES({.id = A}, {.id = B}), TRANSITIONS({.from = A, .to = B, .polled = true},
                                                           {.from = B, .to = A, .polled = true}));
}

START_TEST(flicker_is_warned_of_once) {
    ck_assert_str_eq(after_updates(restless_chart(), (hpsm_tracer){0}, 0.02),
                     "   0.120 chart: warning: flicker between b and a, 6 moves in 0.1 s: leave a "
                     "gap between their guards, or give one an after\n");
    ck_assert_str_eq(
        after_updates(restless_chart(),
                      (hpsm_tracer){.json = true, .flicker_moves = 3, .flicker_seconds = 2}, 1),
        "{\"time\":3,\"machine\":\"chart\",\"kind\":\"flicker\",\"from\":\"a\",\"to\":\"b\","
        "\"moves\":3,\"seconds\":2}\n");
}
END_TEST

START_TEST(slow_turns_and_longer_cycles_are_no_flicker) {
    ck_assert_str_eq(after_updates(restless_chart(), (hpsm_tracer){0}, 0.5), "");
    hpsm_chart *ring = CHART(STATES({.id = A}, {.id = B}, {.id = C}),
                             TRANSITIONS({.from = A, .to = B, .polled = true},
                                         {.from = B, .to = C, .polled = true},
                                         {.from = C, .to = A, .polled = true}));
    ck_assert_str_eq(after_updates(ring, (hpsm_tracer){0}, 0.02), "");
}
END_TEST

START_TEST(moves_in_another_region_do_not_hide_flicker) {
    hpsm_chart *chart = CHART(
        STATES({.id = H, .kind = HPSM_PARALLEL}, {.id = F, .parent = H}, {.id = A, .parent = F},
               {.id = B, .parent = F}, {.id = G, .parent = H}, {.id = C, .parent = G}),
        TRANSITIONS({.from = A, .to = B, .polled = true}, {.from = B, .to = A, .polled = true},
                    {.from = C, .to = C, .polled = true}));
    const char *lines = after_updates(chart, (hpsm_tracer){0}, 0.02);
    ck_assert_has(lines, "flicker between b and a");
    ck_assert_ptr_null(strstr(lines, "between c"));
}
END_TEST

START_TEST(tracers_share_a_ring_and_fall_silent_when_detached) {
    char data[64];
    hpsm_ring ring = {.data = data, .size = sizeof data};
    hpsm_tracer tracers[2] = {{.name = "one"}, {.name = "two"}};
    hpsm_machine *machines[2];
    for (size_t i = 0; i < 2; i++) {
        tracers[i].detail = HPSM_DETAIL_MOVES;
        tracers[i].output = hpsm_to_ring(&ring);
        machines[i] = machine_of(restless_chart());
        hpsm_tracer_attach(&tracers[i], machines[i]);
        hpsm_machine_start(machines[i], NULL);
    }
    hpsm_machine_update(machines[0], 1);
    hpsm_machine_update(machines[1], 2);
    ck_assert_int_eq(hpsm_tracer_detach(&tracers[1]), HPSM_OK);
    hpsm_machine_update(machines[1], 3);
    hpsm_ring_dump(&ring, page());
    ck_assert_str_eq(written(), "   1.000 one: a -> b (change)\n   2.000 two: a -> b (change)\n");
}
END_TEST

START_TEST(a_switch_a_covered_update_and_a_discard_are_told) {
    hpsm_tracer tracer = {.detail = HPSM_DETAIL_FRAMES};
    hpsm_machine *machine =
        traced(CHART(STATES({.id = A, .on_covered_update = idle, .defer = HPSM_IDS(DONE)},
                            {.id = B, .overlay = true}, {.id = C}),
                     TRANSITIONS({.from = A, .on = GO, .to = C, .op = HPSM_SWITCH})),
               &tracer);
    hpsm_machine_send(machine, GO, NULL);
    ck_assert_has(written(), "try transition 0 (a: go, switch to c): enabled\n");
    hpsm_machine_switch(machine, A, NULL);
    ck_assert_str_eq(written(), "   0.000 chart:   pause c\n"
                                "   0.000 chart:   resume a\n"
                                "   0.000 chart: c -> a (switch)\n");
    hpsm_machine_push(machine, B, NULL);
    hpsm_machine_send(machine, DONE, NULL);
    hpsm_machine_update(machine, 0);
    ck_assert_has(written(), "tick a\n");
    hpsm_machine_discard(machine, DONE);
    ck_assert_has(written(), "event done: it was cancelled\n");
}
END_TEST

Suite *tracer_suite(void) {
    return SUITE(
        "tracer", text_tells_each_event_transition_hook_and_move, json_is_one_object_a_line,
        no_name_breaks_a_line_or_a_json_string, an_event_with_no_name_is_told_by_its_id,
        a_transition_that_keeps_saying_no_is_told_once_after_each_move,
        the_most_detail_tells_every_update, flicker_is_warned_of_once,
        slow_turns_and_longer_cycles_are_no_flicker, moves_in_another_region_do_not_hide_flicker,
        tracers_share_a_ring_and_fall_silent_when_detached,
        a_switch_a_covered_update_and_a_discard_are_told,
        a_machine_goes_by_the_name_that_its_chart_gives_it);
}
