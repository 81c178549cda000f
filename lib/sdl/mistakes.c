#include "mistakes.h"

#include "../base/utf8.h"
#include "watch.h"

#include <stdio.h>

static bool add_if_new(struct mistakes *printed, hpsm_id event, hpsm_id state) {
    for (size_t i = 0; i < printed->count; i++)
        if (printed->at[i].event == event && printed->at[i].state == state)
            return false;
    if (printed->count == MOST_MISTAKES)
        return false;
    printed->at[printed->count].event = event;
    printed->at[printed->count++].state = state;
    return true;
}

/* An error counts states in the order described, and hpsm_chart_state() in document order. The
 * chart's copies are one array in the order described, so the lowest of them is the first. */
static const hpsm_state_desc *described_at(const hpsm_chart *chart, int32_t index) {
    const hpsm_state_desc *first = hpsm_chart_state(chart, 0);
    const hpsm_state_desc *state;
    for (size_t i = 1; (state = hpsm_chart_state(chart, i)) != NULL; i++)
        if (state < first)
            first = state;
    return first + index;
}

/* The state that required the payload. NULL for a machine that keeps no errors. */
static const hpsm_state_desc *refusing_state(const hpsm_machine *machine) {
    hpsm_error error;
    if (hpsm_machine_error(machine, &error) != HPSM_E_PAYLOAD || error.state_index < 0)
        return NULL;
    return described_at(hpsm_machine_chart(machine), error.state_index);
}

void hpsm__sdl_report_missing_payload(struct mistakes *printed, const hpsm_machine *machine,
                                      hpsm_id event) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    const hpsm_chart_desc *desc = hpsm_chart_describe(chart);
    if (desc->quiet || desc->on_drop || desc->on_error)
        return;
    const hpsm_state_desc *target = refusing_state(machine);
    hpsm_id state = target ? target->id : hpsm_machine_state(machine);
    if (!add_if_new(printed, event, state))
        return;
    char text[TEXT_ROOM] = "";
    hpsm__sdl_append(text, "\"%.60s\": the input map's \"", desc->name);
    hpsm__sdl_append_event(text, chart, event);
    hpsm__sdl_append(text, "\" has no payload, but %s\"%.60s\" requires one",
                     target ? "" : "its target from ", hpsm_state_name(chart, state));
    hpsm__utf8_make_printable(text);
    (void)fprintf(
        stderr, "hpsm: %s: leave out the transition's target, and ask for the move in its action\n",
        text);
}
