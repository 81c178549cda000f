#define _DEFAULT_SOURCE

#include "viewer.h"

#include "../../base/move_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* XML begins with '<', perhaps after spaces or a byte order mark, and a trace with '{'. The name
 * decides for a file that is still empty. A pipe cannot be looked into, so it is a trace. */
static bool is_chart(const char *path) {
    struct stat facts;
    if (strcmp(path, "-") == 0 || stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    int first = EOF;
    FILE *stream = fopen(path, "rb");
    if (stream) {
        do
            first = getc(stream);
        while (first != EOF && (first <= ' ' || first > '~'));
        fclose(stream);
    }
    const char *ending = strrchr(path, '.');
    bool is_named_so = ending && (!strcasecmp(ending, ".scxml") || !strcasecmp(ending, ".xml"));
    return first == '<' || (first != '{' && is_named_so);
}

static enum status open_trace(struct viewer *viewer, const char *path) {
    hpsm_error error;
    viewer->trace = trace_open(path, &error);
    if (!viewer->trace)
        say(stderr, viewer->path, 0, "error", "%s", error.message);
    return viewer->trace ? STATUS_OK : STATUS_FAILED;
}

/* The simulator's trace loses its name once both ends are open, so that none is left behind. */
static enum status open_simulator(struct viewer *viewer) {
    char path[4096];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/hpsm-view-XXXXXX", folder && *folder ? folder : "/tmp");
    int descriptor = mkstemp(path);
    viewer->simulated = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!viewer->simulated) {
        say(stderr, path, 0, "error", "cannot make a temporary file: %s", strerror(errno));
        return STATUS_FAILED;
    }
    enum status status = open_trace(viewer, path);
    unlink(path);
    if (status != STATUS_OK)
        return status;
    viewer->simulator = resize(NULL, 1, sizeof *viewer->simulator);
    return simulator_open(viewer->simulator, viewer->options, viewer->simulated);
}

static const char *option_for_charts(const struct options *options) {
    if (options->guard_count > 0)
        return "--guard";
    if (options->initial)
        return "--initial";
    if (options->home)
        return "--home";
    if (options->may_finish)
        return "--may-finish";
    if (options->trust_hooks)
        return "--trust-hooks";
    return options->max_configurations ? "--max-configurations" : NULL;
}

enum status viewer_open(struct viewer *viewer, const struct options *options) {
    const char *path = options->charts[0];
    *viewer = (struct viewer){.options = options, .path = strcmp(path, "-") ? path : "<stdin>"};
    enum status status = is_chart(path) ? open_simulator(viewer) : open_trace(viewer, path);
    if (status != STATUS_OK)
        return status;
    if (!viewer->simulator && option_for_charts(options)) {
        say(stderr, viewer->path, 0, "error", "%s is for a chart, and this is read as a trace",
            option_for_charts(options));
        return STATUS_USAGE;
    }
    viewer_follow(viewer);
    return STATUS_OK;
}

void viewer_close(struct viewer *viewer) {
    drawings_clear(&viewer->drawings);
    if (viewer->simulator)
        simulator_close(viewer->simulator);
    free(viewer->simulator);
    if (viewer->simulated)
        fclose(viewer->simulated);
    if (viewer->trace)
        trace_close(viewer->trace);
}

/* Rises when a chart's number may have come to mean another drawing. */
static unsigned edition(const struct viewer *viewer) {
    return viewer->simulator ? viewer->simulator->loads : trace_status(viewer->trace).generation;
}

void viewer_catch_up(struct viewer *viewer) {
    while (trace_follow(viewer->trace))
        continue;
}

void viewer_follow(struct viewer *viewer) {
    if (viewer->simulator) {
        simulator_follow(viewer->simulator);
        viewer_catch_up(viewer);
    } else {
        viewer->is_behind = trace_follow(viewer->trace);
    }
    if (viewer->drawn_edition != edition(viewer))
        drawings_clear(&viewer->drawings);
    viewer->drawn_edition = edition(viewer);
}

void viewer_tell_problem(const struct viewer *viewer) {
    struct trace_status status = trace_status(viewer->trace);
    say(stderr, viewer->path, status.problem_line, status.machine_count ? "warning" : "error", "%s",
        status.problem);
}

cJSON *viewer_overview(const struct viewer *viewer) {
    struct trace_status status = trace_status(viewer->trace);
    const char *slash = strrchr(viewer->path, '/');
    char run[64];
    snprintf(run, sizeof run, "%ld.%u", (long)getpid(), status.generation);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "title", slash ? slash + 1 : viewer->path);
    cJSON_AddStringToObject(json, "run", run);
    cJSON_AddNumberToObject(json, "edition", edition(viewer));
    cJSON_AddNumberToObject(json, "lines", (double)status.lines);
    cJSON_AddNumberToObject(json, "machines", (double)status.machine_count);
    cJSON_AddBoolToObject(json, "ended", status.closed || status.drained);
    if (viewer->simulator)
        cJSON_AddNumberToObject(json, "revision", viewer->simulator->revision);
    if (status.problem) {
        cJSON *problem = cJSON_AddObjectToObject(json, "problem");
        cJSON_AddNumberToObject(problem, "line", (double)status.problem_line);
        cJSON_AddStringToObject(problem, "message", status.problem);
    }
    return json;
}

static cJSON *outline_transition(const hpsm_chart *chart, const hpsm_transition_desc *transition) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "from", hpsm_state_name(chart, transition->from));
    if (transition->op)
        cJSON_AddStringToObject(json, "op", hpsm__move_name(transition->op));
    if (transition->to)
        cJSON_AddStringToObject(json, "to", hpsm_state_name(chart, transition->to));
    if (transition->on != HPSM_NO_EVENT)
        cJSON_AddStringToObject(json, "event", hpsm_event_name(chart, transition->on));
    if (transition->guard_name)
        cJSON_AddStringToObject(json, "guard", transition->guard_name);
    if (transition->after > 0)
        cJSON_AddNumberToObject(json, "after", transition->after);
    return json;
}

cJSON *viewer_outline(struct viewer *viewer, size_t chart_number) {
    const hpsm_chart *chart = trace_chart(viewer->trace, chart_number);
    if (!chart)
        return NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON *states = cJSON_AddArrayToObject(json, "states");
    const hpsm_state_desc *state;
    for (size_t i = 0; (state = hpsm_chart_state(chart, i)); i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToArray(states, item);
        cJSON_AddNumberToObject(item, "id", state->id);
        cJSON_AddStringToObject(item, "name", state->name);
    }
    cJSON *transitions = cJSON_AddArrayToObject(json, "transitions");
    const hpsm_transition_desc *transition;
    for (size_t i = 0; (transition = hpsm_chart_transition(chart, i)); i++)
        cJSON_AddItemToArray(transitions, outline_transition(chart, transition));
    return json;
}

/* The simulator's file if this is its chart, and not an earlier version; or else NULL. */
static const hpsm_scxml *file_of_chart(struct viewer *viewer, size_t chart) {
    if (!viewer->simulator || !viewer->simulator->loaded)
        return NULL;
    cJSON *now = trace_state(viewer->trace, viewer->simulator->machine_count - 1, TRACE_NOW);
    bool is_latest = cJSON_GetNumberValue(cJSON_GetObjectItem(now, "chart")) == (double)chart;
    cJSON_Delete(now);
    return is_latest ? viewer->simulator->loaded : NULL;
}

/* A trace may hold many charts. Those that lack the state named by --subtree are drawn whole. */
static struct drawing *begin_drawing(struct viewer *viewer, size_t chart_number) {
    const hpsm_scxml *file = file_of_chart(viewer, chart_number);
    const hpsm_chart *chart =
        file ? hpsm_scxml_chart(file) : trace_chart(viewer->trace, chart_number);
    if (!chart)
        return NULL;
    hpsm_diagram_desc desc = {.chart = chart,
                              .subtree = hpsm_state_id(chart, viewer->options->subtree),
                              .levels = viewer->options->levels};
    return drawings_begin(&viewer->drawings, chart_number, file, desc);
}

cJSON *viewer_drawing(struct viewer *viewer, size_t chart, bool wait) {
    struct drawing *drawing = drawings_find(&viewer->drawings, chart);
    if (!drawing)
        drawing = begin_drawing(viewer, chart);
    return drawing ? cJSON_Duplicate(drawing_result(drawing, wait), true) : NULL;
}
