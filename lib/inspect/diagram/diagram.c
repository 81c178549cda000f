/* The public interface. */
#include "diagram.h"

static bool diagram_has_state(const hpsm_chart *chart, hpsm_id state) {
    return state == HPSM_ROOT || hpsm__state_desc(chart, state);
}

static bool diagram_note_is_sound(const hpsm_chart *chart, const hpsm_diagram_note *note) {
    if (!note->text)
        return false;
    if (note->state)
        return diagram_has_state(chart, note->state);
    return note->transition >= 0 && hpsm_chart_transition(chart, (size_t)note->transition);
}

static bool diagram_desc_is_sound(const hpsm_chart *chart, const hpsm_diagram_desc *desc) {
    if (!chart || (unsigned)desc->notation > HPSM_MERMAID)
        return false;
    if (desc->machine && hpsm_machine_chart(desc->machine) != chart)
        return false;
    if (desc->subtree && !diagram_has_state(chart, desc->subtree))
        return false;
    for (size_t i = 0; i < desc->note_count; i++)
        if (!desc->notes || !diagram_note_is_sound(chart, &desc->notes[i]))
            return false;
    return true;
}

static hpsm_result diagram_write(const hpsm_diagram_desc *desc, bool brief, hpsm_output output) {
    if (!desc || !output.write)
        return HPSM_E_ARGUMENT;
    const hpsm_chart *chart = desc->chart ? desc->chart : hpsm_machine_chart(desc->machine);
    if (!diagram_desc_is_sound(chart, desc))
        return HPSM_E_ARGUMENT;
    hpsm__diagram diagram = {.writer.output = output,
                             .has_classes = desc->classes,
                             .brief = brief,
                             .arena.allocator = hpsm_chart_describe(chart)->allocator};
    if (hpsm__outline_init(&diagram.outline, chart, &diagram.arena) &&
        hpsm__diagram_make_figures(&diagram, desc)) {
        if (desc->notation == HPSM_MERMAID)
            hpsm__write_mermaid(&diagram);
        else
            hpsm__write_dot(&diagram);
    }
    hpsm_result result = diagram.arena.failed ? HPSM_E_MEMORY : hpsm__flush(&diagram.writer);
    hpsm__arena_release(diagram.arena);
    return result;
}

hpsm_result hpsm_diagram(const hpsm_diagram_desc *desc, hpsm_output output) {
    return diagram_write(desc, false, output);
}

hpsm_result hpsm_chart_diagram(const hpsm_chart *chart, hpsm_notation notation,
                               hpsm_output output) {
    hpsm_diagram_desc desc = {.chart = chart, .notation = notation};
    return diagram_write(&desc, true, output);
}

hpsm_result hpsm_machine_diagram(const hpsm_machine *machine, hpsm_notation notation,
                                 hpsm_output output) {
    hpsm_diagram_desc desc = {.machine = machine, .notation = notation};
    return diagram_write(&desc, true, output);
}
