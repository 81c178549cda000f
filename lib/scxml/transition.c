/* Turns a <transition> into rows, one for each of its events. */
#include "loader.h"

#include <math.h>

static void read_timing(struct loader *loader, const struct element *element,
                        hpsm_transition_desc *row) {
    row->after = hpsm__scxml_seconds(loader, element, KEY_AFTER);
    struct row_program *program = row->user;
    program->duration =
        hpsm__scxml_bind_attribute(loader, element, KEY_AFTER_FN, HPSM_SCXML_DURATION)->duration;
    program->stand_in = element_get(element, KEY_AFTER) ? row->after : INFINITY;
    if (element_get(element, KEY_AFTER_FN)) {
        row->after = 0;
        row->after_fn = hpsm__scxml_run_duration;
    }
    row->once = hpsm__scxml_flag(loader, element, KEY_ONCE);
    row->polled = hpsm__scxml_flag(loader, element, KEY_POLLED);
}

static bool read_move(struct loader *loader, const struct element *element,
                      hpsm_transition_desc *row) {
    bool any_state = hpsm__scxml_flag(loader, element, KEY_ANY_STATE);
    bool internal = hpsm__scxml_choice(loader, element, KEY_TYPE, "internal external") == 1;
    row->from = any_state ? HPSM_ANY_STATE : element->parent->state;
    row->op = (hpsm_op)hpsm__scxml_choice(loader, element, KEY_OP, "change push pop reset pop-to");
    bool known = hpsm__scxml_targets(loader, element, KEY_TARGET, &row->to, &row->also_to);
    row->internal = internal && row->to && row->op <= HPSM_CHANGE && !any_state;
    return known && (row->op || !element_get(element, KEY_OP));
}

static void read_program(struct loader *loader, const struct element *element,
                         hpsm_transition_desc *row) {
    struct row_program *program = ARENA_NEW(loader->kept, struct row_program, 1);
    if (!program)
        return;
    *program = (struct row_program){.file = loader->file, .line = element->line};
    program->cond = hpsm__scxml_cond(loader, element);
    struct command **end = hpsm__scxml_content(loader, element, &program->action);
    hpsm__scxml_add_hook(loader, element, KEY_ACTION, end);
    row->user = program;
    row->guard = program->cond ? hpsm__scxml_run_guard : NULL;
    row->guard_name = element_get(element, KEY_COND);
    row->action = program->action ? hpsm__scxml_run_action : NULL;
}

static bool is_past_limits(const struct loader *loader) {
    return loader->row_count > HPSM_MAX_TRANSITIONS || loader->row_bytes > MAX_ROW_BYTES;
}

static void add_row(struct loader *loader, const hpsm_transition_desc *row, size_t bytes) {
    if (is_past_limits(loader))
        return;
    hpsm_transition_desc *rows =
        hpsm__scxml_arena_grow(&loader->scratch, loader->rows, loader->row_count, sizeof *rows);
    if (!rows)
        return;
    loader->rows = rows;
    rows[loader->row_count++] = *row;
    loader->row_bytes += bytes;
    if (loader->row_bytes > MAX_ROW_BYTES)
        hpsm__scxml_error(loader, HPSM_E_LIMIT, ((const struct row_program *)row->user)->line,
                          "conds and targets, counted once for each event, come to more than "
                          "%d MiB, which is the limit: match a family of events by its prefix",
                          MAX_ROW_BYTES >> 20);
}

void hpsm__scxml_add_transition(struct loader *loader, const struct element *element) {
    hpsm_transition_desc row = {.on = HPSM_NO_EVENT};
    bool sound = read_move(loader, element, &row);
    read_program(loader, element, &row);
    if (!row.user)
        return;
    read_timing(loader, element, &row);
    if (!sound || element->faulty)
        return;
    size_t bytes = hpsm__span(row.guard_name).size +
                   hpsm__span(row.also_to ? element_get(element, KEY_TARGET) : NULL).size;
    struct span events = hpsm__span(element_get(element, KEY_EVENT));
    if (events.size == 0)
        add_row(loader, &row, bytes);
    for (struct span word; hpsm__span_next_word(&events, &word);) {
        row.on = hpsm__scxml_descriptor(loader, element->line, word);
        add_row(loader, &row, bytes);
    }
}
