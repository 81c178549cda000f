#define _DEFAULT_SOURCE

#include "host/trace_file.h"

#include "store/disk.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static hpsm_result write_text(void *user, const char *text, size_t size) {
    struct trace_file *file = user;
    hpsm_output output = hpsm_to_file(file->stream);
    bool emptied = !file->holds_old_text || ftruncate(fileno(file->stream), 0) == 0;
    file->holds_old_text = false;
    if (emptied && output.write(output.user, text, size) == HPSM_OK)
        return HPSM_OK;
    file->failure = errno;
    return HPSM_E_IO;
}

static bool is_apart_from(FILE *trace, const char *option, const char *path,
                          struct problem *problem) {
    return !path || !disk_is_same_file(trace, path) ||
           fail(problem, "--trace would overwrite %s, which --%s names", path, option);
}

bool trace_file_open(struct trace_file *file, const struct arguments *arguments,
                     struct problem *problem) {
    *file = (struct trace_file){.log.output = {write_text, file}, .path = arguments->trace};
    if (!file->path)
        return true;
    /* Or the game would end when a viewer at the other end of a pipe is closed. */
    disk_outlive_readers();
    file->stream = strcmp(file->path, "-") == 0 ? stdout : fopen(file->path, "ab");
    struct stat status;
    if (!file->stream || fstat(fileno(file->stream), &status) != 0)
        return fail(problem, "cannot write the trace %s: %s", file->path, strerror(errno));
    file->holds_old_text = file->stream != stdout && S_ISREG(status.st_mode);
    return is_apart_from(file->stream, "replay", arguments->replay, problem) &&
           is_apart_from(file->stream, "record", arguments->record, problem) &&
           is_apart_from(file->stream, "font", arguments->font, problem);
}

bool trace_file_close(struct trace_file *file, struct problem *problem) {
    hpsm_trace_log_close(&file->log);
    if (file->stream && file->stream != stdout && fclose(file->stream) != 0 && !file->failure)
        file->failure = errno;
    return !file->failure || file->failure == EPIPE ||
           fail(problem, "cannot write the trace %s: %s", file->path, strerror(file->failure));
}
