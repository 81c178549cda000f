/* hpsm draw */
#include "../cli.h"

enum status draw_command(const struct options *options) {
    hpsm_scxml *file = load_chart(options->charts[0], (hpsm_scxml_desc){0}, NULL);
    if (!file)
        return STATUS_FAILED;
    hpsm_result result =
        hpsm_chart_diagram(hpsm_scxml_chart(file), options->notation, hpsm_to_file(stdout));
    if (result != HPSM_OK && result != HPSM_E_IO)
        say(stderr, options->charts[0], 0, "error", "cannot draw: %s", hpsm_result_text(result));
    hpsm_scxml_destroy(file);
    return result == HPSM_OK ? STATUS_OK : STATUS_FAILED;
}
