#include "flow.h"

#include <check.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void add_text(char text[TEXT_SIZE], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *end = strchr(text, '\0');
    vsnprintf(end, (size_t)(text + TEXT_SIZE - end), format, arguments);
    va_end(arguments);
}

static void on_fixed_update(hpsm_call *call) {
    add_text(((struct flow *)hpsm_owner(call))->log, "f%g ", hpsm_dt(call));
}

static void on_update(hpsm_call *call) {
    add_text(((struct flow *)hpsm_owner(call))->log, "u%g ", hpsm_dt(call));
}

static void on_draw(const hpsm_call *call, void *context) {
    struct flow *flow = hpsm_owner(call);
    add_text(flow->log, "d ");
    flow->drawn_with = context;
}

void flow_open_chart(struct flow *flow, const hpsm_chart_desc *desc) {
    hpsm_error error;
    *flow = (struct flow){.chart = hpsm_chart_create(desc, &error)};
    ck_assert_msg(flow->chart, "%s", error.message);
    flow->machine = hpsm_machine_create(flow->chart, flow);
    ck_assert_int_eq(hpsm_machine_start(flow->machine, NULL), HPSM_OK);
}

void flow_open(struct flow *flow) {
    const hpsm_state_desc states[] = {
        {.id = MENU,
         .name = "menu",
         .on_fixed_update = on_fixed_update,
         .on_update = on_update,
         .on_draw = on_draw},
        {.id = GAME, .name = "game"},
        {.id = PLAYING, .name = "playing", .parent = GAME},
        {.id = PAUSED, .name = "paused", .parent = GAME, .defer = HPSM_IDS(STOP)},
    };
    static const hpsm_transition_desc transitions[] = {
        {.from = MENU, .on = START, .to = PLAYING},
        {.from = PLAYING, .on = PAUSE, .to = PAUSED, .op = HPSM_PUSH},
        {.from = PLAYING, .on = BLUR, .to = PAUSED, .op = HPSM_PUSH},
        {.from = PLAYING, .after = 30, .to = MENU},
        {.from = PAUSED, .on = BACK, .op = HPSM_POP},
        {.from = GAME, .on = QUIT, .to = MENU},
    };
    static const hpsm_event_desc events[] = {
        {.id = START, .name = "start"},
        {.id = PAUSE, .name = "pause"},
        {.id = BACK, .name = "back"},
        {.id = STOP, .name = "stop"},
    };
    flow_open_chart(flow, &(hpsm_chart_desc){.name = "flow",
                                             HPSM_STATES(states),
                                             HPSM_TRANSITIONS(transitions),
                                             HPSM_EVENTS(events)});
}

void flow_close(struct flow *flow) {
    hpsm_machine_destroy(flow->machine);
    hpsm_chart_destroy(flow->chart);
}

const char *flow_state(const struct flow *flow) {
    return hpsm_state_name(flow->chart, hpsm_machine_state(flow->machine));
}
