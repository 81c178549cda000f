#define _DEFAULT_SOURCE

#include "chart_file.h"

#include "../../scxml/showing.h"
#include "../progress.h"
#include "../session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* A machine has this much room, so that the next version of its chart is likely to fit. */
enum { MACHINE_BYTES = 1 << 20 };

/* A save is often several writes, or a removal and a rename. This much stillness ends one. */
static const double SETTLING_SECONDS = 0.1;

static void add_problem(const hpsm_scxml_problem *problem, void *user) {
    struct chart_file *file = user;
    bool is_error = problem->code < 0;
    if (is_error)
        say(stderr, file->options->charts[0], problem->line, "error", "%s", problem->message);
    if (!list_problem(file->problems, is_error, problem->line, problem->message))
        file->unlisted++;
}

static char *read_bytes(struct chart_file *file, size_t *size) {
    FILE *stream = fopen(file->options->charts[0], "rb");
    char *bytes = stream ? read_stream(stream, HPSM_SCXML_MAX_BYTES, size) : NULL;
    if (!stream || ferror(stream)) {
        char message[256];
        snprintf(message, sizeof message, "cannot read the file: %s", strerror(errno));
        add_problem(&(hpsm_scxml_problem){.code = HPSM_E_IO, .message = message}, file);
        free(bytes);
        bytes = NULL;
    }
    if (stream)
        fclose(stream);
    return bytes;
}

static struct stat look_at(const struct chart_file *file) {
    struct stat facts;
    return stat(file->options->charts[0], &facts) == 0 ? facts : (struct stat){0};
}

hpsm_scxml *chart_file_load(struct chart_file *file) {
    file->seen = look_at(file);
    file->is_pending = false;
    cJSON_Delete(file->problems);
    file->problems = cJSON_CreateArray();
    file->unlisted = 0;

    hpsm_scxml_desc desc = session_callbacks();
    desc.on_problem = add_problem;
    desc.user = file;
    desc.limits.machine_bytes = MACHINE_BYTES;
    size_t size = 0;
    char *bytes = read_bytes(file, &size);
    hpsm_scxml *loaded = bytes ? hpsm__scxml_show_buffer(bytes, size, &desc, NULL) : NULL;
    if (loaded)
        findings_begin(&file->findings, (struct span){bytes, size}, file->options);
    free(bytes);
    file->is_broken = !loaded;
    return loaded;
}

/* Any write or rename sets the time of the last change, whatever it does to the other times. */
static bool is_same_version(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

bool chart_file_was_saved(struct chart_file *file) {
    struct stat facts = look_at(file);
    if (is_same_version(&facts, &file->seen))
        return file->is_pending && seconds_now() - file->seen_at >= SETTLING_SECONDS;
    file->seen = facts;
    file->seen_at = seconds_now();
    file->is_pending = true;
    return false;
}

void chart_file_close(struct chart_file *file) {
    findings_clear(&file->findings);
    cJSON_Delete(file->problems);
}
