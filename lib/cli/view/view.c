/* hpsm view */
#include "saved.h"
#include "server.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_or_end(size_t size) {
    return resize(NULL, size, 1);
}

static enum status show(struct viewer *viewer) {
    if (viewer->options->output)
        return save_page(viewer);
    struct trace_status status = trace_status(viewer->trace);
    if (!status.problem || status.machine_count > 0)
        return serve(viewer);
    viewer_tell_problem(viewer);
    return STATUS_FAILED;
}

/* The check that every command makes takes "-" for the name of a file. */
static bool would_overwrite_standard_input(const struct options *options) {
    struct options named = *options;
    named.charts = (char *[]){(char[]){"/dev/stdin"}};
    return strcmp(options->charts[0], "-") == 0 && would_overwrite_input(&named);
}

enum status view_command(const struct options *options) {
    if (options->output && options->port) {
        say(stderr, "hpsm", 0, "error", "--output starts no server, so leave out --port");
        return STATUS_USAGE;
    }
    if (would_overwrite_standard_input(options))
        return STATUS_USAGE;
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate_or_end, .free_fn = free});
    struct viewer viewer;
    enum status status = viewer_open(&viewer, options);
    if (status == STATUS_OK)
        status = show(&viewer);
    viewer_close(&viewer);
    return status;
}
