/* hpsm view */
#include "saved.h"
#include "server.h"

#include <stdlib.h>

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

enum status view_command(const struct options *options) {
    if (options->output && options->port) {
        say(stderr, "hpsm", 0, "error", "--output starts no server, so leave out --port");
        return STATUS_USAGE;
    }
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate_or_end, .free_fn = free});
    struct viewer viewer;
    enum status status = viewer_open(&viewer, options);
    if (status == STATUS_OK)
        status = show(&viewer);
    viewer_close(&viewer);
    return status;
}
