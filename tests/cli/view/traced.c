/* A program that writes a trace to standard output. It has a door and a lamp, and for each
 * character of its input it does one thing:
 *   o  sends the door "open"    c  sends it "close"    l  flips the lamp
 *   L  flips the lamp 10,000 times    +  lets a second pass    m  adds 100 more lamps
 * An argument replaces the names of the door, of its first state and of its first event. */
#include <hpsm/inspect.h>

enum { SHUT = 1, AJAR, OFF = 1, ON };
enum { OPEN = 1, CLOSE, FLIP = 1 };

static hpsm_chart *door_chart(const char *name) {
    const hpsm_state_desc states[] = {{.id = SHUT, .name = name ? name : "shut"},
                                      {.id = AJAR, .name = "ajar"}};
    const hpsm_event_desc events[] = {{.id = OPEN, .name = name ? name : "open"},
                                      {.id = CLOSE, .name = "close"}};
    const hpsm_transition_desc transitions[] = {{.from = SHUT, .on = OPEN, .to = AJAR},
                                                {.from = AJAR, .on = CLOSE, .to = SHUT},
                                                {.from = AJAR, .after = 5, .to = SHUT}};
    return hpsm_chart_create(&(hpsm_chart_desc){.name = name ? name : "door",
                                                HPSM_STATES(states),
                                                HPSM_EVENTS(events),
                                                HPSM_TRANSITIONS(transitions)},
                             NULL);
}

static hpsm_chart *lamp_chart(void) {
    const hpsm_state_desc states[] = {{.id = OFF, .name = "off"}, {.id = ON, .name = "on"}};
    const hpsm_event_desc events[] = {{.id = FLIP, .name = "flip"}};
    const hpsm_transition_desc transitions[] = {{.from = OFF, .on = FLIP, .to = ON},
                                                {.from = ON, .on = FLIP, .to = OFF}};
    return hpsm_chart_create(&(hpsm_chart_desc){.name = "lamp",
                                                HPSM_STATES(states),
                                                HPSM_EVENTS(events),
                                                HPSM_TRANSITIONS(transitions)},
                             NULL);
}

static hpsm_machine *start(hpsm_trace_log *log, const hpsm_chart *chart) {
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_trace_log_add(log, machine, NULL);
    hpsm_machine_start(machine, NULL);
    return machine;
}

static void obey(int order, hpsm_trace_log *log, hpsm_machine *door, hpsm_machine *lamp) {
    if (order == 'o' || order == 'c')
        hpsm_machine_send(door, order == 'o' ? OPEN : CLOSE, NULL);
    if (order == '+')
        hpsm_machine_update(door, 1);
    if (order == 'l')
        hpsm_machine_send(lamp, FLIP, NULL);
    for (int i = 0; order == 'L' && i < 10000; i++)
        hpsm_machine_send(lamp, FLIP, NULL);
    for (int i = 0; order == 'm' && i < 100; i++)
        hpsm_machine_destroy(start(log, hpsm_machine_chart(lamp)));
    hpsm_trace_log_flush(log);
}

int main(int argc, char **argv) {
    hpsm_chart *charts[] = {door_chart(argc > 1 ? argv[1] : NULL), lamp_chart()};
    hpsm_trace_log log = {.output = hpsm_to_file(stdout)};
    hpsm_machine *door = start(&log, charts[0]);
    hpsm_machine *lamp = start(&log, charts[1]);
    for (int order = ' '; order != EOF; order = getchar())
        obey(order, &log, door, lamp);
    hpsm_result result = hpsm_trace_log_close(&log);
    hpsm_machine_destroy(door);
    hpsm_machine_destroy(lamp);
    hpsm_chart_destroy(charts[0]);
    hpsm_chart_destroy(charts[1]);
    return result != HPSM_OK;
}
