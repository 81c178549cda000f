#include "findings.h"

#include "../../scxml/showing.h"
#include "../script.h"
#include "stream.h"

#include <stdlib.h>

enum { MOST_WARNINGS = 200 };

struct search {
    struct span bytes;
    const struct options *options;
    const hpsm_scxml *file;
    cJSON *result, *list;
    size_t unlisted;
};

cJSON *list_problem(cJSON *list, bool is_error, uint32_t line, const char *message) {
    if (cJSON_GetArraySize(list) >= (is_error ? 2 * MOST_WARNINGS : MOST_WARNINGS))
        return NULL;
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(list, item);
    cJSON_AddStringToObject(item, "level", is_error ? "error" : "warning");
    cJSON_AddNumberToObject(item, "line", line);
    cJSON_AddStringToObject(item, "message", message);
    return item;
}

/* A whole script for a machine that has not started. */
static void add_script(cJSON *item, const hpsm_finding *finding) {
    struct memo script;
    memo_open(&script);
    if (script_length(finding) < finding->path_length)
        fputs("start again\n", script.stream);
    script_write_path(script.stream, finding, "\n");
    cJSON_AddStringToObject(item, "script", memo_close(&script));
    free(script.text);
    if (!finding->replays)
        cJSON_AddStringToObject(item, "caveat", "This may not replay: " MAY_NOT_REPLAY ".");
}

static void add_finding(const hpsm_finding *finding, void *user) {
    struct search *search = user;
    if (finding->kind == HPSM_FOUND_SUMMARY) {
        cJSON_AddStringToObject(search->result, "summary", finding->message);
        return;
    }
    cJSON *item = list_problem(search->list, finding->kind == HPSM_FOUND_NO_WAY_HOME,
                               finding_line(search->file, finding), finding->message);
    if (!item)
        search->unlisted++;
    else if (finding->path_length > 0)
        add_script(item, finding);
}

static bool find_state(const hpsm_chart *chart, const char *option, const char *name,
                       hpsm_id *state) {
    *state = hpsm_state_id(chart, name);
    if (name && !*state)
        fprintf(stderr, "%s names \"%s\", which is not a state", option, name);
    return !name || *state;
}

static bool search_file(struct search *search) {
    const struct options *options = search->options;
    const hpsm_chart *chart = hpsm_scxml_chart(search->file);
    hpsm_search_desc desc = {.may_finish = options->may_finish,
                             .trust_hooks = options->trust_hooks,
                             .run_hooks = true,
                             .max_configurations = options->max_configurations,
                             .on_finding = add_finding,
                             .user = search};
    if (!find_state(chart, "--home", options->home, &desc.home) ||
        !find_state(chart, "--initial", options->initial, &desc.start))
        return false;
    hpsm_error error;
    if (hpsm_search(chart, &desc, &error) != HPSM_SEARCH_FAILED)
        return true;
    fputs(error.message, stderr);
    return false;
}

/* The search has a load of its own, free of the simulator's callbacks and spare room. The process
 * ends next, so nothing is freed. */
static int search_and_print(void *user) {
    struct search *search = user;
    hpsm_error error;
    search->file = hpsm__scxml_show_buffer(search->bytes.text, search->bytes.size,
                                           &(hpsm_scxml_desc){.quiet = true}, &error);
    if (!search->file) {
        fputs(error.message, stderr);
        return EXIT_FAILURE;
    }
    search->result = cJSON_CreateObject();
    search->list = cJSON_AddArrayToObject(search->result, "list");
    if (!search_file(search))
        return EXIT_FAILURE;
    cJSON_AddNumberToObject(search->result, "unlisted", (double)search->unlisted);
    fputs(cJSON_PrintUnformatted(search->result), stdout);
    return EXIT_SUCCESS;
}

void findings_begin(struct findings *findings, struct span bytes, const struct options *options) {
    findings_clear(findings);
    job_start(&findings->job, search_and_print,
              &(struct search){.bytes = bytes, .options = options});
}

static cJSON *failure(enum job_state state, const char *errors) {
    char summary[512];
    if (state == JOB_TOO_SLOW)
        snprintf(summary, sizeof summary,
                 "the search did not finish in %d s: lower --max-configurations, or run hpsm check",
                 JOB_SECONDS);
    else
        snprintf(summary, sizeof summary, "the search failed: %.400s",
                 *errors ? errors : "it was killed, perhaps for want of memory");
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "summary", summary);
    cJSON_AddArrayToObject(result, "list");
    cJSON_AddNumberToObject(result, "unlisted", 0);
    return result;
}

bool findings_collect(struct findings *findings, bool wait) {
    char *text = NULL;
    if (!findings->job.child)
        return false;
    enum job_state state = job_collect(&findings->job, wait, &text);
    if (state == JOB_RUNNING)
        return false;
    findings->result = state == JOB_DONE ? cJSON_Parse(text) : failure(state, text);
    free(text);
    return true;
}

cJSON *findings_at(const struct findings *findings, size_t index) {
    const cJSON *list = cJSON_GetObjectItem(findings->result, "list");
    return index < (size_t)cJSON_GetArraySize(list) ? cJSON_GetArrayItem(list, (int)index) : NULL;
}

void findings_clear(struct findings *findings) {
    job_cancel(&findings->job);
    cJSON_Delete(findings->result);
    findings->result = NULL;
}
