/* The page holds the answers that a server would give. See `Saved` in page/types.js. */
#include "saved.h"

#include "../replace.h"
#include "page.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Past these, a page keeps the machines with the most entries, and the newest entries of each. */
enum { MOST_MACHINES = 500, MOST_CHARTS = 100, TIMELINE_BYTES = 4 << 20 };

struct machine {
    size_t number, entry_count;
    cJSON *json;
};

struct saver {
    struct viewer *viewer;
    cJSON *outlines, *drawings; /* By the chart's number. */
    cJSON *machines;
    size_t bytes_left;
    size_t entry_count, entries_kept;
    bool has_failed;
};

static void add_chart_of(struct saver *saver, const cJSON *state) {
    size_t chart = (size_t)cJSON_GetNumberValue(cJSON_GetObjectItem(state, "chart"));
    char key[32];
    snprintf(key, sizeof key, "%zu", chart);
    if (saver->has_failed || cJSON_HasObjectItem(saver->outlines, key))
        return;
    cJSON_AddItemToObject(saver->outlines, key, viewer_outline(saver->viewer, chart));
    if (cJSON_GetArraySize(saver->drawings) == MOST_CHARTS)
        return;
    cJSON *drawing = viewer_drawing(saver->viewer, chart, true);
    const char *error = cJSON_GetStringValue(cJSON_GetObjectItem(drawing, "error"));
    if (error)
        say(stderr, saver->viewer->path, 0, "error", "%s", error);
    saver->has_failed = error != NULL;
    cJSON_AddItemToObject(saver->drawings, key, drawing);
}

/* An entry with the state that it left, as text, which is smaller than a tree and can be measured.
 * NULL if the trace's file has been cut since it was read. */
static char *print_moment(struct saver *saver, size_t machine, size_t entry) {
    struct trace *trace = saver->viewer->trace;
    cJSON *entries = trace_entries(trace, machine, entry, 1);
    cJSON *moment = cJSON_CreateObject();
    cJSON *state = trace_state(trace, machine, entry);
    bool is_whole = cJSON_AddItemToObject(moment, "state", state) &&
                    cJSON_AddItemToObject(moment, "entry", cJSON_DetachItemFromArray(entries, 0));
    if (is_whole)
        add_chart_of(saver, state);
    char *text = is_whole ? cJSON_PrintUnformatted(moment) : NULL;
    cJSON_Delete(moment);
    cJSON_Delete(entries);
    return text;
}

/* A machine with its entries from the newest back, until they have used its share of the bytes. */
static cJSON *describe_machine(struct saver *saver, size_t machine, size_t sharers) {
    struct trace *trace = saver->viewer->trace;
    cJSON *one = trace_machines(trace, machine, 1, "");
    cJSON *json = cJSON_DetachItemFromArray(one, 0);
    cJSON_Delete(one);
    cJSON *now = trace_state(trace, machine, TRACE_NOW);
    if (cJSON_AddItemToObject(json, "now", now))
        add_chart_of(saver, now);

    cJSON *moments = cJSON_AddArrayToObject(json, "newestFirst");
    size_t first = trace_entry_count(trace, machine);
    size_t bytes = 0;
    while (first > 0 && bytes <= saver->bytes_left / sharers && !saver->has_failed) {
        char *text = print_moment(saver, machine, first - 1);
        if (!text)
            break;
        cJSON_AddItemToArray(moments, cJSON_CreateRaw(text));
        bytes += strlen(text);
        cJSON_free(text);
        saver->entries_kept++;
        first--;
    }
    cJSON_AddNumberToObject(json, "first", (double)first);
    saver->bytes_left -= bytes < saver->bytes_left ? bytes : saver->bytes_left;
    return json;
}

static int by_number(const void *left, const void *right) {
    const struct machine *a = left;
    const struct machine *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

static int by_entry_count(const void *left, const void *right) {
    const struct machine *a = left;
    const struct machine *b = right;
    if (a->entry_count != b->entry_count)
        return a->entry_count < b->entry_count ? -1 : 1;
    return by_number(left, right);
}

/* The short timelines go first, so that the long ones share what those have not used. */
static void add_machines(struct saver *saver, struct machine *shortest_first, size_t count) {
    for (size_t i = 0; i < count; i++)
        shortest_first[i].json = describe_machine(saver, shortest_first[i].number, count - i);
    qsort(shortest_first, count, sizeof *shortest_first, by_number);
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(saver->machines, shortest_first[i].json);
}

static void add_trace(struct saver *saver) {
    struct trace *trace = saver->viewer->trace;
    trace_read_all(trace);
    size_t count = trace_status(trace).machine_count;
    struct machine *machines = resize(NULL, count, sizeof *machines);
    for (size_t i = 0; i < count; i++) {
        machines[i] = (struct machine){i, trace_entry_count(trace, i), NULL};
        saver->entry_count += machines[i].entry_count;
    }
    qsort(machines, count, sizeof *machines, by_entry_count);
    size_t kept = count < MOST_MACHINES ? count : MOST_MACHINES;
    add_machines(saver, machines + count - kept, kept);
    free(machines);
}

/* Adds the simulator's machine as it stands, before the next one ends it. */
static void add_simulated_machine(struct saver *saver, size_t sharers) {
    size_t machine = saver->viewer->simulator->machine_count - 1;
    viewer_catch_up(saver->viewer);
    saver->entry_count += trace_entry_count(saver->viewer->trace, machine);
    cJSON_AddItemToArray(saver->machines, describe_machine(saver, machine, sharers));
}

/* With no engine behind the page, each path is played now, by a machine of its own. */
static void add_simulation(struct saver *saver, cJSON *saved) {
    struct simulator *simulator = saver->viewer->simulator;
    struct findings *findings = &simulator->file.findings;
    findings_collect(findings, true);
    size_t count = (size_t)cJSON_GetArraySize(cJSON_GetObjectItem(findings->result, "list"));
    add_simulated_machine(saver, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!simulator_play(simulator, i))
            continue;
        cJSON_AddNumberToObject(findings_at(findings, i), "machine",
                                cJSON_GetArraySize(saver->machines));
        add_simulated_machine(saver, count - i);
    }
    cJSON_AddItemToObject(saved, "simulation", simulator_describe(simulator));
}

static void tell_of_cuts(const struct saver *saver, cJSON *saved) {
    const char *path = saver->viewer->path;
    if (cJSON_GetArraySize(saver->outlines) > MOST_CHARTS)
        say(stderr, path, 0, "warning", "the page has diagrams of only %d charts", MOST_CHARTS);
    if (saver->entries_kept == saver->entry_count)
        return;
    char words[256];
    int size = snprintf(words, sizeof words,
                        "the trace is too large for one page, which holds the newest %zu of its "
                        "%zu entries",
                        saver->entries_kept, saver->entry_count);
    size_t machine_count = trace_status(saver->viewer->trace).machine_count;
    if (machine_count > MOST_MACHINES)
        snprintf(words + size, sizeof words - (size_t)size,
                 ", from the busiest %d of its %zu machines", MOST_MACHINES, machine_count);
    cJSON_AddStringToObject(saved, "cut", words);
    say(stderr, path, 0, "warning", "%s", words);
}

static bool gather(struct viewer *viewer, cJSON *saved) {
    struct saver saver = {.viewer = viewer,
                          .outlines = cJSON_AddObjectToObject(saved, "outlines"),
                          .drawings = cJSON_AddObjectToObject(saved, "drawings"),
                          .machines = cJSON_AddArrayToObject(saved, "machines"),
                          .bytes_left = TIMELINE_BYTES};
    if (viewer->simulator)
        add_simulation(&saver, saved);
    else
        add_trace(&saver);
    struct trace_status status = trace_status(viewer->trace);
    if (status.problem)
        viewer_tell_problem(viewer);
    if (saver.has_failed || status.machine_count == 0)
        return false;
    tell_of_cuts(&saver, saved);
    cJSON_AddItemToObject(saved, "overview", viewer_overview(viewer));
    return true;
}

static bool write_text(const char *path, const char *text) {
    if (strcmp(path, "-") == 0)
        return fputs(text, stdout) != EOF; /* The command checks the stream before it ends. */
    return replace_file(path, hpsm__span(text));
}

static bool write_page(const char *path, const cJSON *saved) {
    char *text = page_text(saved);
    bool written = text && write_text(path, text);
    if (!written)
        say(stderr, path, 0, "error", "cannot write the page: %s", strerror(errno));
    free(text);
    return written;
}

enum status save_page(struct viewer *viewer) {
    if (viewer->simulator && !viewer->simulator->loaded)
        return STATUS_FAILED;
    cJSON *saved = cJSON_CreateObject();
    bool written = gather(viewer, saved) && write_page(viewer->options->output, saved);
    cJSON_Delete(saved);
    return written ? STATUS_OK : STATUS_FAILED;
}
