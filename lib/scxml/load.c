/* The public interface. */
#include "../base/files.h"
#include "loader.h"
#include "showing.h"
#include "watch.h"

/* Reads to the end, or to just past the limit. A pipe does not tell its size, so this grows. */
static struct span read_all(struct loader *loader, FILE *stream) {
    struct span bytes = {"", 0};
    for (size_t room = 16384;; room *= 2) {
        room = room < HPSM_SCXML_MAX_BYTES ? room : HPSM_SCXML_MAX_BYTES + 1;
        char *larger = HPSM__TAKE(&loader->scratch, char, room);
        if (!larger)
            return bytes;
        memcpy(larger, bytes.text, bytes.size);
        bytes.text = larger;
        bytes.size += fread(larger + bytes.size, 1, room - bytes.size, stream);
        if (bytes.size < room || bytes.size > HPSM_SCXML_MAX_BYTES)
            return bytes;
    }
}

static bool read_file(struct loader *loader, const char *path, struct span *bytes) {
    FILE *stream = fopen(path, "rb");
    if (stream)
        *bytes = read_all(loader, stream);
    bool read = stream && !ferror(stream);
    if (!read)
        hpsm__scxml_error(loader, HPSM_E_IO, 0, "cannot read the file: %s", strerror(errno));
    if (stream)
        fclose(stream);
    return read && !out_of_memory(loader);
}

static void make_file(struct loader *loader, struct span bytes) {
    if (bytes.size > HPSM_SCXML_MAX_BYTES) {
        hpsm__scxml_error(loader, HPSM_E_LIMIT, 0,
                          "the file is larger than %d MiB, which is the limit: split the chart",
                          HPSM_SCXML_MAX_BYTES >> 20);
        return;
    }
    loader->file = HPSM__TAKE(loader->kept, hpsm_scxml, 1);
    if (loader->file && hpsm__scxml_index_bindings(loader) && hpsm__scxml_parse(loader, bytes))
        hpsm__scxml_make_chart(loader);
}

static void run_loader(struct loader *loader, const char *path, struct span bytes) {
    const hpsm_allocator *allocator = &loader->desc.allocator;
    if (!path && !bytes.text)
        hpsm__scxml_error(loader, HPSM_E_ARGUMENT, 0, "the path or buffer is NULL");
    else if (!path && loader->desc.watch)
        hpsm__scxml_error(loader, HPSM_E_ARGUMENT, 0,
                          "a buffer cannot be watched: use hpsm_scxml_load_file");
    else if (hpsm__is_half_allocator(allocator))
        hpsm__scxml_error(loader, HPSM_E_ARGUMENT, 0, HPSM__HALF_ALLOCATOR);
    else if (!path || read_file(loader, path, &bytes))
        make_file(loader, bytes);
    if (out_of_memory(loader))
        hpsm__scxml_error(loader, HPSM_E_MEMORY, 0, "out of memory");
}

static hpsm_scxml *load(enum purpose purpose, const char *path, struct span bytes,
                        const hpsm_scxml_desc *desc, const hpsm_scxml *previous,
                        hpsm_error *error) {
    struct loader loader = {.purpose = purpose, .previous = previous};
    hpsm__clear_error(&loader.first_error);
    if (desc)
        loader.desc = *desc;
    if (purpose == TO_RUN && loader.desc.on_element)
        loader.purpose = TO_HAND_OVER;
    if (!loader.desc.name)
        loader.desc.name = path ? path : "scxml";
    hpsm__arena kept = {.allocator = loader.desc.allocator};
    loader.kept = &kept;
    loader.scratch = kept;
    run_loader(&loader, path, bytes);
    hpsm__arena_release(loader.scratch);
    if (error)
        *error = loader.first_error;
    if (!loader.file || loader.first_error.code != HPSM_OK) {
        hpsm_chart_destroy(loader.file ? loader.file->chart : NULL);
        hpsm__arena_release(kept);
        return NULL;
    }
    loader.file->arena = kept;
    loader.file->desc =
        (hpsm_scxml_desc){.unbound_guard = loader.desc.unbound_guard,
                          .on_log = loader.desc.on_log,
                          .on_drop = loader.desc.on_drop,
                          .on_element = purpose == TO_SHOW ? NULL : loader.desc.on_element,
                          .user = loader.desc.user};
    return loader.file;
}

hpsm_scxml *hpsm__scxml_load_version(const char *path, const hpsm_scxml_desc *desc,
                                     const hpsm_scxml *previous, hpsm_error *error) {
    return load(TO_RUN, path, hpsm__span(NULL), desc, previous, error);
}

hpsm_scxml *hpsm_scxml_load_file(const char *path, const hpsm_scxml_desc *desc, hpsm_error *error) {
    if (path && desc && desc->watch)
        return hpsm__scxml_watch(path, desc, error);
    return hpsm__scxml_load_version(path, desc, NULL, error);
}

hpsm_scxml *hpsm_scxml_load_buffer(const void *bytes, size_t size, const hpsm_scxml_desc *desc,
                                   hpsm_error *error) {
    return load(TO_RUN, NULL, (struct span){bytes, size}, desc, NULL, error);
}

hpsm_scxml *hpsm__scxml_show_file(const char *path, const hpsm_scxml_desc *desc,
                                  hpsm_error *error) {
    return load(TO_SHOW, path, hpsm__span(NULL), desc, NULL, error);
}

hpsm_scxml *hpsm__scxml_show_buffer(const void *bytes, size_t size, const hpsm_scxml_desc *desc,
                                    hpsm_error *error) {
    return load(TO_SHOW, NULL, (struct span){bytes, size}, desc, NULL, error);
}

void hpsm_scxml_destroy(hpsm_scxml *file) {
    if (!file)
        return;
    while (file->newest) {
        hpsm_scxml *version = file->newest;
        file->newest = version->older;
        hpsm_scxml_destroy(version);
    }
    hpsm_chart_destroy(file->chart);
    hpsm__arena_release(file->arena);
}

const hpsm_chart *hpsm_scxml_chart(const hpsm_scxml *file) {
    return file ? newest_version(file)->chart : NULL;
}

hpsm_id hpsm_scxml_event(const hpsm_scxml *file, const char *name) {
    if (!file || !name)
        return 0;
    file = newest_version(file);
    hpsm_id event = hpsm__scxml_names_find(&file->events, hpsm__span(name));
    if (!event)
        event = hpsm__scxml_names_find_prefix(&file->events, hpsm__span(name));
    if (!event)
        event = hpsm__scxml_names_find(&file->events, hpsm__span(OTHER_EVENT));
    return chart_event_id(file, event);
}

const hpsm_scxml_name *hpsm_scxml_unbound(const hpsm_scxml *file, size_t index) {
    file = newest_version(file);
    return file && index < file->unbound_count ? &file->unbound[index] : NULL;
}

uint32_t hpsm_scxml_state_line(const hpsm_scxml *file, hpsm_id state) {
    if (!file)
        return 0;
    file = newest_version(file);
    if (state == HPSM_ROOT)
        return file->root_line;
    int32_t index = hpsm_chart_state_index(file->chart, state);
    const hpsm_state_desc *desc = index >= 0 ? hpsm_chart_state(file->chart, (size_t)index) : NULL;
    return desc ? ((const struct state_program *)desc->user)->line : 0;
}

uint32_t hpsm_scxml_transition_line(const hpsm_scxml *file, size_t index) {
    const hpsm_transition_desc *transition = hpsm_chart_transition(hpsm_scxml_chart(file), index);
    return transition ? ((const struct transition_program *)transition->user)->line : 0;
}
