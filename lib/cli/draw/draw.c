/* hpsm draw */
#include "draw.h"

#include "../cli.h"

hpsm_result draw_file(const hpsm_scxml *file, hpsm_diagram_desc desc, hpsm_output output) {
    desc.chart = hpsm_scxml_chart(file);
    return hpsm_diagram(&desc, output);
}

enum status draw_command(const struct options *options) {
    hpsm_scxml *file = load_chart(options->charts[0], (hpsm_scxml_desc){0}, NULL);
    if (!file)
        return STATUS_FAILED;
    hpsm_result result =
        draw_file(file, (hpsm_diagram_desc){.notation = options->notation}, hpsm_to_file(stdout));
    if (result != HPSM_OK && result != HPSM_E_IO)
        say(stderr, options->charts[0], 0, "error", "cannot draw: %s", hpsm_result_text(result));
    hpsm_scxml_destroy(file);
    return result == HPSM_OK ? STATUS_OK : STATUS_FAILED;
}
