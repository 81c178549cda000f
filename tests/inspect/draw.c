/* Prints the diagram of a kit's chart, the demo's flow or a sample: draw NAME [mermaid]. */
#include <hpsm/connection.h>
#include <hpsm/inspect.h>
#include <hpsm/window.h>

#include <string.h>

#ifdef WITH_FLOW
#include "../../demo/game/flow.h"
#endif

enum { MENU = 1, GAME, LEVEL, PLAYING, PAUSED, MUSIC, CALM, TENSE, LAST_TUNE, OPTIONS, GAME_OVER };
enum { START = 1, PAUSE, BACK, SETTINGS, SPOTTED, COIN, DIED };

static bool always(const hpsm_call *call) {
    return call != NULL;
}

static hpsm_chart *game_chart(void) {
    static const hpsm_state_desc states[] = {
        {.id = MENU, .name = "menu"},
        {.id = GAME, .name = "game", .kind = HPSM_PARALLEL},
        {.id = LEVEL, .name = "level", .parent = GAME},
        {.id = PLAYING, .name = "playing", .parent = LEVEL},
        {.id = PAUSED, .name = "paused", .parent = LEVEL},
        {.id = MUSIC, .name = "music", .parent = GAME},
        {.id = CALM, .name = "calm", .parent = MUSIC},
        {.id = TENSE, .name = "tense", .parent = MUSIC},
        {.id = LAST_TUNE, .name = "last_tune", .parent = MUSIC, .kind = HPSM_HISTORY},
        {.id = OPTIONS, .name = "options"},
        {.id = GAME_OVER, .name = "game_over", .kind = HPSM_FINAL},
    };
    static const hpsm_transition_desc transitions[] = {
        {.from = MENU, .on = START, .to = LAST_TUNE},
        {.from = MENU, .on = SETTINGS, .to = OPTIONS, .op = HPSM_PUSH},
        {.from = OPTIONS, .on = BACK, .op = HPSM_POP},
        {.from = PLAYING, .on = PAUSE, .to = PAUSED, .op = HPSM_PUSH},
        {.from = PLAYING, .on = COIN},
        {.from = PAUSED, .on = BACK, .op = HPSM_POP},
        {.from = CALM, .on = SPOTTED, .to = TENSE},
        {.from = TENSE, .after = 5, .to = CALM, .guard = always, .guard_name = "hidden"},
        {.from = GAME, .on = BACK, .to = MENU},
        {.from = HPSM_ANY_STATE, .on = DIED, .to = GAME_OVER},
    };
    static const hpsm_event_desc events[] = {
        {.id = START, .name = "start"},     {.id = PAUSE, .name = "pause"},
        {.id = BACK, .name = "back"},       {.id = SETTINGS, .name = "settings"},
        {.id = SPOTTED, .name = "spotted"}, {.id = COIN, .name = "coin"},
        {.id = DIED, .name = "died"},
    };
    return hpsm_chart_create(&(hpsm_chart_desc){.name = "arcade",
                                                HPSM_STATES(states),
                                                HPSM_TRANSITIONS(transitions),
                                                HPSM_EVENTS(events)},
                             NULL);
}

static hpsm_result draw_chart(const hpsm_chart *chart, hpsm_notation notation) {
    hpsm_diagram_desc desc = {.chart = chart, .notation = notation};
    return hpsm_diagram(&desc, hpsm_to_file(stdout));
}

static hpsm_result draw_paused_game(hpsm_notation notation) {
    hpsm_chart *chart = game_chart();
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_machine_start(machine, NULL);
    hpsm_machine_send(machine, START, NULL);
    hpsm_machine_send(machine, PAUSE, NULL);
    hpsm_result result = hpsm_machine_diagram(machine, notation, hpsm_to_file(stdout));
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return result;
}

static hpsm_result draw_part(hpsm_notation notation) {
    hpsm_chart *chart = game_chart();
    static const hpsm_diagram_note notes[] = {
        {.state = GAME, .text = "entry / load_level()"},
        {.state = MUSIC, .text = "not written yet", .warning = true},
    };
    hpsm_diagram_desc desc = {.chart = chart,
                              .notation = notation,
                              .subtree = GAME,
                              .levels = 1,
                              .notes = notes,
                              .note_count = HPSM_COUNT(notes)};
    hpsm_result result = hpsm_diagram(&desc, hpsm_to_file(stdout));
    hpsm_chart_destroy(chart);
    return result;
}

/* Each name is a state's, an event's and a guard's. The first states nest, and a transition joins
 * each state to the next. */
static hpsm_result draw_awkward_names(hpsm_notation notation) {
    static const char *const names[] = {"say \"hi\" }",
                                        "<b>bold</b> &amp;",
                                        "暂停",
                                        "back\\slash\\N",
                                        "[*] --> end;",
                                        "direction LR",
                                        "%% **a** _b_ #35;",
                                        "two\nlines \xff",
                                        "subgraph",
                                        ""};
    enum { COUNT = HPSM_COUNT(names) };
    hpsm_state_desc states[COUNT];
    hpsm_event_desc events[COUNT];
    hpsm_transition_desc transitions[COUNT];
    for (hpsm_id i = 0; i < COUNT; i++) {
        states[i] = (hpsm_state_desc){.id = i + 1, .name = names[i], .parent = i < 3 ? i : 0};
        events[i] = (hpsm_event_desc){.id = i + 1, .name = names[i]};
        transitions[i] = (hpsm_transition_desc){.from = i + 1,
                                                .on = i + 1,
                                                .to = (i + 1) % COUNT + 1,
                                                .guard = always,
                                                .guard_name = names[i]};
    }
    hpsm_chart *chart = hpsm_chart_create(&(hpsm_chart_desc){.name = names[0],
                                                             HPSM_STATES(states),
                                                             HPSM_TRANSITIONS(transitions),
                                                             HPSM_EVENTS(events)},
                                          NULL);
    hpsm_result result = draw_chart(chart, notation);
    hpsm_chart_destroy(chart);
    return result;
}

static hpsm_result draw_window(hpsm_notation notation) {
    hpsm_windows *windows = hpsm_windows_create(NULL, NULL);
    const hpsm_window_desc full = {.keep = true};
    const hpsm_machine *window = hpsm_window_machine(hpsm_windows_add(windows, &full, NULL));
    hpsm_result result = draw_chart(hpsm_machine_chart(window), notation);
    hpsm_windows_destroy(windows);
    return result;
}

static void ignore(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection;
    (void)attempt;
    (void)user;
}

static hpsm_result draw_connection(hpsm_notation notation) {
    hpsm_connection_desc desc = {.dial = ignore,
                                 .ping = ignore,
                                 .goodbye = ignore,
                                 .keepalive = 1,
                                 .min_uptime = 1,
                                 .goes_offline = true};
    hpsm_connection *connection = hpsm_connection_create(&desc, NULL);
    hpsm_result result =
        draw_chart(hpsm_machine_chart(hpsm_connection_machine(connection)), notation);
    hpsm_connection_destroy(connection);
    return result;
}

static hpsm_result draw_flow(hpsm_notation notation) {
    hpsm_chart *chart = NULL;
#ifdef WITH_FLOW
    chart = flow_chart_create(NULL);
#endif
    hpsm_result result = draw_chart(chart, notation);
    hpsm_chart_destroy(chart);
    return result;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        hpsm_result (*draw)(hpsm_notation notation);
    } charts[] = {{"paused", draw_paused_game},  {"part", draw_part},
                  {"names", draw_awkward_names}, {"flow", draw_flow},
                  {"window", draw_window},       {"connection", draw_connection}};
    for (size_t i = 0; argc > 1 && i < HPSM_COUNT(charts); i++)
        if (strcmp(argv[1], charts[i].name) == 0)
            return charts[i].draw(argc > 2 ? HPSM_MERMAID : HPSM_DOT) != HPSM_OK;
    return 2;
}
