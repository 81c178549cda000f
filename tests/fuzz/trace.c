/* Any bytes as a trace, which arrive in two parts. All that the reader lists can be asked for. */
#define _DEFAULT_SOURCE

#include "../../lib/cli/view/trace/trace.h"
#include "fuzz.h"

#include <hpsm/diagram.h>
#include <unistd.h>

enum { MOST_ASKED = 20 };

static hpsm_result discard(void *user, const char *text, size_t size) {
    (void)user, (void)text, (void)size;
    return HPSM_OK;
}

static void require_printable(cJSON *result) {
    char *text = cJSON_PrintUnformatted(result);
    require(text);
    cJSON_free(text);
    cJSON_Delete(result);
}

static void ask_about_machine(struct trace *trace, size_t machine) {
    size_t count = trace_entry_count(trace, machine);
    size_t first = count > MOST_ASKED ? count - MOST_ASKED : 0;
    cJSON *entries = trace_entries(trace, machine, first, MOST_ASKED);
    require(count > 0 && (size_t)cJSON_GetArraySize(entries) == count - first);
    require_printable(entries);
    for (size_t entry = first; entry < count; entry++)
        require_printable(trace_state(trace, machine, entry));
    require_printable(trace_state(trace, machine, TRACE_NOW));
}

static void ask_about_all(struct trace *trace) {
    struct trace_status status = trace_status(trace);
    require(status.problem || status.machine_count > 0);
    require_printable(trace_machines(trace, 0, MOST_ASKED, ""));
    for (size_t machine = 0; machine < status.machine_count && machine < MOST_ASKED; machine++)
        ask_about_machine(trace, machine);
    const hpsm_chart *chart;
    for (size_t i = 0; i < MOST_ASKED && (chart = trace_chart(trace, i)) != NULL; i++)
        require(hpsm_chart_diagram(chart, HPSM_DOT, (hpsm_output){.write = discard}) == HPSM_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = tmpfile();
    require(file && dup2(fileno(file), STDIN_FILENO) == STDIN_FILENO);
    struct trace *trace = trace_open("-", NULL);
    require(trace);
    const size_t half = size / 2;
    require(fwrite(data, 1, half, file) == half && fflush(file) == 0);
    trace_follow(trace);
    cJSON_Delete(trace_state(trace, 0, TRACE_NOW));
    require(fwrite(data + half, 1, size - half, file) == size - half && fflush(file) == 0);
    trace_read_all(trace);
    ask_about_all(trace);
    trace_close(trace);
    fclose(file);
    return 0;
}
