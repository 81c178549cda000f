#define _DEFAULT_SOURCE

#include "watch.h"

#include "../base/crc.h"
#include "../base/error.h"
#include "../base/files.h"

#include <sys/stat.h>
#include <time.h>

#ifndef S_ISREG /* MSVC lacks it. */
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#endif

/* Two saves this close together can leave the same times on a file, as they do on FAT. */
enum { COARSEST_SECONDS = 2 };

/* What is known of the file on the disk. */
struct sighting {
    struct stat facts; /* Zero if there is no ordinary file. */
    time_t changed;    /* When the facts were first seen so. */
    bool settled;      /* Any later save is sure to change them. */
    uint32_t checksum;
};

struct watch {
    const char *path;
    hpsm_scxml_desc desc;
    struct sighting seen;
    bool told_refusal; /* That a machine cannot take the newest version. */
};

/* Reading a pipe would take its bytes, or wait for them. */
static struct stat facts_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? facts : (struct stat){0};
}

static bool are_same_facts(const struct stat *a, const struct stat *b) {
    return a->st_mode == b->st_mode && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtime == b->st_mtime && a->st_ctime == b->st_ctime;
}

/* 0 for a file that cannot be read, which the loader is left to report. */
static uint32_t checksum_of(const char *path, const struct stat *facts) {
    FILE *stream =
        facts->st_mode && facts->st_size <= HPSM_SCXML_MAX_BYTES ? fopen(path, "rb") : NULL;
    if (!stream)
        return 0;
    uint32_t checksum = 1;
    char bytes[4096];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, stream)) > 0;)
        checksum = hpsm__crc32(checksum, bytes, size);
    fclose(stream);
    return checksum;
}

/* Whether the file's bytes differ from when it was last looked at. */
static bool look_again(const char *path, struct sighting *seen) {
    const struct stat facts = facts_of(path);
    if (!are_same_facts(&facts, &seen->facts))
        *seen = (struct sighting){facts, time(NULL), false, seen->checksum};
    if (seen->settled)
        return false;
    seen->settled = difftime(time(NULL), seen->changed) > COARSEST_SECONDS;
    uint32_t before = seen->checksum;
    seen->checksum = checksum_of(path, &facts);
    return seen->checksum != before;
}

static hpsm_scxml *load_version(const char *path, const hpsm_scxml_desc *desc,
                                const hpsm_scxml *previous, hpsm_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0 || S_ISREG(facts.st_mode))
        return hpsm__scxml_load_version(path, desc, previous, error);
    hpsm__refuse_named(error, HPSM_E_IO, path, "only an ordinary file can be watched");
    return NULL;
}

/* A description need not outlive the call that it is given to, and later loads need it. */
static struct watch *copy_watch(hpsm__arena *arena, const char *path, const hpsm_scxml_desc *desc) {
    struct watch *watch = HPSM__TAKE(arena, struct watch, 1);
    hpsm_scxml_binding *bindings = HPSM__TAKE(arena, hpsm_scxml_binding, desc->binding_count);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < desc->binding_count; i++) {
        bindings[i] = desc->bindings[i];
        bindings[i].name = arena_copy(arena, hpsm__span(bindings[i].name));
    }
    *watch = (struct watch){.path = arena_copy(arena, hpsm__span(path)), .desc = *desc};
    watch->desc.name = desc->name ? arena_copy(arena, hpsm__span(desc->name)) : watch->path;
    watch->desc.bindings = bindings;
    watch->desc.ids_from = NULL;
    return arena->failed ? NULL : watch;
}

hpsm_scxml *hpsm__scxml_watch(const char *path, const hpsm_scxml_desc *desc, hpsm_error *error) {
    /* It looks first, so that a save during the load is not missed. */
    struct sighting seen = {0};
    look_again(path, &seen);
    hpsm_scxml *file = load_version(path, desc, NULL, error);
    if (!file)
        return NULL;
    file->watch = copy_watch(&file->arena, path, desc);
    if (!file->watch) {
        hpsm_scxml_destroy(file);
        hpsm__refuse_named(error, HPSM_E_MEMORY, path, "out of memory");
        return NULL;
    }
    file->watch->seen = seen;
    file->watch->desc.limits.machine_bytes = (uint32_t)hpsm_machine_size(file->chart);
    return file;
}

static hpsm_result load_newer(hpsm_scxml *file, hpsm_error *error) {
    struct watch *watch = file->watch;
    hpsm_scxml *newer = load_version(watch->path, &watch->desc, newest_version(file), error);
    if (!newer)
        return error->code;
    size_t needed = hpsm_machine_size(newer->chart);
    if (needed > hpsm_machine_size(file->chart)) {
        hpsm_scxml_destroy(newer);
        return hpsm__set_error(error, HPSM_E_BUFFER,
                               "%.100s: the chart now needs %lu bytes, and its machines have %lu: "
                               "start the program again",
                               watch->desc.name, (unsigned long)needed,
                               (unsigned long)hpsm_machine_size(file->chart));
    }
    newer->older = file->newest;
    file->newest = newer;
    watch->told_refusal = false;
    return HPSM_OK;
}

static hpsm_result catch_up(hpsm_scxml *file, hpsm_machine *machine, hpsm_error *error) {
    const hpsm_chart *chart = newest_version(file)->chart;
    hpsm_error why;
    if (!machine || hpsm_machine_chart(machine) == chart ||
        hpsm_machine_reload(machine, chart, &why) == HPSM_OK || file->watch->told_refusal)
        return HPSM_OK;
    file->watch->told_refusal = true;
    return hpsm__set_error(error, why.code, "%.100s: %.200s", file->watch->desc.name, why.message);
}

hpsm_result hpsm_scxml_poll(hpsm_scxml *file, hpsm_machine *machine, hpsm_error *error) {
    hpsm_error unread;
    error = error ? error : &unread;
    if (!file || !file->watch)
        return hpsm__set_error(error, HPSM_E_ARGUMENT,
                               "there is no file to poll: load one with `watch` set");
    hpsm__clear_error(error);
    if (look_again(file->watch->path, &file->watch->seen) && load_newer(file, error) != HPSM_OK)
        return error->code;
    return catch_up(file, machine, error);
}
