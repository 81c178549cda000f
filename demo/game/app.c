#include "app.h"

#include "events.h"
#include "flow.h"

#include <hpsm/reflect.h>

#define STEPS_A_SECOND 120
#define NOTICE_SECONDS 10
#define WINDOW_FADE_SECONDS 0.15

void app_expose(const struct app *app, hpsm_machine *machine, const char *name) {
    hpsm_sdl_inspector_watch(app->inspector, machine, name);
    if (app->trace)
        hpsm_trace_log_add(app->trace, machine, name);
}

static void watch(struct app *app, const struct app_desc *desc, hpsm_machine *machine,
                  const char *name) {
    hpsm_observer *listener = &app->listeners[app->ticker.feed_count];
    *listener = (hpsm_observer){.on_state_changed = desc->on_move, .user = desc->user};
    if (desc->on_move)
        hpsm_machine_subscribe(machine, listener);
    ticker_follow(&app->ticker, machine, name);
    app_expose(app, machine, name);
}

static bool make_machines(struct app *app, const struct app_desc *desc, struct problem *problem) {
    hpsm_error error;
    double fade_time = desc->nothing_waits ? 0 : WINDOW_FADE_SECONDS;
    app->chart = flow_chart_create(&error);
    if (!app->chart || !actor_charts_create(&app->actor_charts, &error) ||
        !game_windows_open(&app->windows, desc->folder, !desc->replayed, fade_time, &error) ||
        !link_open(&app->link, !desc->replayed, desc->seed, &error))
        return fail(problem, "%s", error.message);
    app->flow = hpsm_machine_create(app->chart, app);
    if (!app->flow)
        return fail(problem, "out of memory");
    app->effects = flow_effects_create(app->flow, desc->nothing_waits, &error);
    return app->effects || fail(problem, "%s", error.message);
}

bool app_open(struct app *app, const struct app_desc *desc, struct problem *problem) {
    app->folder = desc->folder;
    app->trace = desc->trace;
    app->inspector = desc->inspector;
    app->ticker.log = desc->log;
    app->clock.fixed_dt = 1.0 / STEPS_A_SECOND;
    app->settings = DEFAULT_SETTINGS;
    if (!make_machines(app, desc, problem))
        return false;

    watch(app, desc, app->flow, "flow");
    watch(app, desc, hpsm_window_machine(app->windows.scores.window), "scores");
    watch(app, desc, hpsm_window_machine(app->windows.help.window), "help");
    watch(app, desc, hpsm_connection_machine(app->link.connection), "connection");
    hpsm_machine_start(app->flow, NULL);
    hpsm_connection_open(app->link.connection);
    return true;
}

void app_close(struct app *app) {
    hpsm_effects_destroy(app->effects);
    hpsm_machine_destroy(app->flow);
    game_windows_close(&app->windows);
    link_close(&app->link);
    actor_charts_destroy(&app->actor_charts);
    hpsm_chart_destroy(app->chart);
}

/* The same keys work the menus and the level, so most inputs mean nothing to any one screen. Those
 * are not sent, which leaves the inspector's refusals for what has really gone wrong. */
static bool send_to_flow(struct app *app, hpsm_id event, const hpsm_payload *payload) {
    if (hpsm_machine_probe(app->flow, event, payload, NULL, NULL) == HPSM_UNHANDLED)
        return false;
    bool taken = hpsm_machine_send(app->flow, event, payload) == HPSM_OK;
    app_save_or_restore(app);
    return taken;
}

static bool route(struct app *app, hpsm_id event, const hpsm_payload *payload) {
    switch (event) {
    case EVENT_TOGGLE_SERVER:
        link_toggle_server(&app->link);
        return true;
    case EVENT_RECONNECT:
        return link_reconnect(&app->link);
    case EVENT_EXIT:
        /* Pausing saves a run under way. */
        send_to_flow(app, EVENT_INTERRUPT, NULL);
        return send_to_flow(app, EVENT_EXIT, NULL);
    default:
        return hpsm_windows_focus(app->windows.manager).id
                   ? game_windows_input(&app->windows, event, payload)
                   : send_to_flow(app, event, payload);
    }
}

static bool point(struct app *app, const struct input *input) {
    const uint8_t *bytes = input->data;
    if (input->size != 4)
        return false;
    struct point at = {(float)(bytes[0] | bytes[1] << 8), (float)(bytes[2] | bytes[3] << 8)};
    return route(app, input->event, HPSM_PAYLOAD(struct point, &at));
}

bool app_take(struct app *app, const struct input *input) {
    switch (input->source) {
    case SOURCE_PRESS:
        return route(app, input->event, NULL);
    case SOURCE_POINTER:
        return point(app, input);
    case SOURCE_HELD:
        app->held = input->size == 1 ? *(const uint8_t *)input->data : 0;
        return true;
    case SOURCE_SETTINGS:
        app_load_settings(app, input);
        return true;
    case SOURCE_SAVED_GAME:
        app_load_saved_game(app, input);
        return true;
    case SOURCE_SCORES:
    case SOURCE_NO_SCORES:
        score_loader_deliver(&app->windows.loader, input);
        return true;
    case SOURCE_LINE:
    case SOURCE_LINK_LOST:
        link_hear(&app->link, input);
        return true;
    case SOURCE_SKIP_EFFECT:
        hpsm_effects_finish(app->effects);
        return true;
    }
    return false;
}

/* After a stall or an effect the game goes on from where it was, but the connection knows how long
 * it took. */
void app_advance(struct app *app, double real_dt) {
    double dt = real_dt;
    bool flow_is_due = hpsm_effects_advance(app->effects, &dt);
    hpsm_sdl_frame frame;
    hpsm_sdl_clock_advance(&app->clock, dt, &frame);
    app->ticker.age += real_dt;
    app->notice_seconds -= frame.dt;
    hpsm_connection_update(app->link.connection, real_dt);
    hpsm_windows_update(app->windows.manager, frame.dt);
    if (flow_is_due)
        hpsm_sdl_update(app->flow, &frame);
}

bool app_is_running(const struct app *app) {
    return hpsm_machine_state(app->flow) != 0;
}

void app_notify(struct app *app, const struct problem *problem) {
    report(problem);
    app->notice = *problem;
    app->notice_seconds = NOTICE_SECONDS;
}
