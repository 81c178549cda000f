/* hpsm draw */
#include "draw.h"

#include "../load.h"
#include "content.h"

hpsm_result draw_file(const hpsm_scxml *file, hpsm_diagram_desc desc, hpsm_output output) {
    struct notes notes = describe_content(file);
    desc.chart = hpsm_scxml_chart(file);
    desc.notes = notes.list;
    desc.note_count = notes.count;
    hpsm_result result = hpsm_diagram(&desc, output);
    free_notes(notes);
    return result;
}

static enum status draw_as_asked(const hpsm_scxml *file, const struct options *options) {
    const char *path = options->charts[0];
    hpsm_diagram_desc desc = {
        .notation = options->notation, .classes = true, .levels = options->levels};
    if (!find_named_state(file, path, "--subtree", options->subtree, &desc.subtree))
        return STATUS_USAGE;
    hpsm_result result = draw_file(file, desc, hpsm_to_file(stdout));
    if (result != HPSM_OK && result != HPSM_E_IO)
        say(stderr, path, 0, "error", "cannot draw: %s", hpsm_result_text(result));
    return result == HPSM_OK ? STATUS_OK : STATUS_FAILED;
}

enum status draw_command(const struct options *options) {
    hpsm_scxml *file = load_chart_to_show(options->charts[0], (hpsm_scxml_desc){0});
    if (!file)
        return STATUS_FAILED;
    enum status status = draw_as_asked(file, options);
    hpsm_scxml_destroy(file);
    return status;
}
