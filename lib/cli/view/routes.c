#include "routes.h"

#include <string.h>

static cJSON *get_overview(struct viewer *viewer, const struct request *request) {
    (void)request;
    return viewer_overview(viewer);
}

static cJSON *get_simulation(struct viewer *viewer, const struct request *request) {
    (void)request;
    return viewer->simulator ? simulator_describe(viewer->simulator) : NULL;
}

static size_t window_size(const struct request *request) {
    return request->count < TRACE_LARGEST_WINDOW ? request->count : TRACE_LARGEST_WINDOW;
}

static cJSON *get_machines(struct viewer *viewer, const struct request *request) {
    return trace_machines(viewer->trace, request->first, window_size(request), request->name);
}

static cJSON *get_entries(struct viewer *viewer, const struct request *request) {
    return trace_entries(viewer->trace, request->machine, request->first, window_size(request));
}

static cJSON *get_state(struct viewer *viewer, const struct request *request) {
    size_t entry = request->entry == SIZE_MAX ? TRACE_NOW : request->entry;
    return trace_state(viewer->trace, request->machine, entry);
}

static cJSON *get_outline(struct viewer *viewer, const struct request *request) {
    return viewer_outline(viewer, request->chart);
}

static cJSON *get_drawing(struct viewer *viewer, const struct request *request) {
    return viewer_drawing(viewer, request->chart, false);
}

static bool is_simulating(const struct viewer *viewer) {
    return viewer->simulator && viewer->simulator->loaded;
}

static cJSON *after_change(struct viewer *viewer) {
    viewer_catch_up(viewer);
    return viewer_overview(viewer);
}

static cJSON *post_script(struct viewer *viewer, const struct request *request) {
    if (!is_simulating(viewer))
        return NULL;
    if (request->size > 0)
        simulator_obey(viewer->simulator, request->body, request->size);
    return after_change(viewer);
}

static cJSON *post_restart(struct viewer *viewer, const struct request *request) {
    (void)request;
    if (!is_simulating(viewer))
        return NULL;
    simulator_restart(viewer->simulator);
    return after_change(viewer);
}

static cJSON *post_play(struct viewer *viewer, const struct request *request) {
    if (!is_simulating(viewer) || !simulator_play(viewer->simulator, request->finding))
        return NULL;
    return after_change(viewer);
}

const struct route *find_route(const char *path) {
    static const struct route routes[] = {
        {"GET", "/overview", get_overview}, {"GET", "/simulation", get_simulation},
        {"GET", "/machines", get_machines}, {"GET", "/entries", get_entries},
        {"GET", "/state", get_state},       {"GET", "/outline", get_outline},
        {"GET", "/drawing", get_drawing},   {"POST", "/script", post_script},
        {"POST", "/restart", post_restart}, {"POST", "/play", post_play},
    };
    for (size_t i = 0; i < HPSM_COUNT(routes); i++)
        if (strcmp(path, routes[i].path) == 0)
            return &routes[i];
    return NULL;
}
