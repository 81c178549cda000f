#include "worksheet.h"

#include "../machine/timers.h"
#include "wire.h"

enum {
    SAVED_CELL_BYTES = 4,
    CHART_CELL_BYTES = 3,
    ROW_BYTES = SAVED_CELL_BYTES + CHART_CELL_BYTES,
    /* The queue's entries, their values, and the room for a payload. */
    QUEUE_END = offsetof(hpsm_call, room) + sizeof(struct payload_room),
    ROWS_IN_CALL = (QUEUE_END - offsetof(hpsm_call, entries)) / ROW_BYTES,
    /* Rows lie at the end of a timer. One that is in use has only its padding to spare. */
    ROWS_IN_FREE_TIMER = (sizeof(struct timer) - offsetof(struct timer, period)) / ROW_BYTES,
    ROWS_IN_USED_TIMER =
        (sizeof(struct timer) - offsetof(struct timer, spent) - sizeof(bool)) / ROW_BYTES
};

_Static_assert(HPSM_MAX_TRANSITIONS < 1L << 8 * CHART_CELL_BYTES, "a cell can hold any timer");

struct worksheet hpsm__borrow_worksheet(hpsm_call *call, const struct state *state,
                                        struct timer *loading) {
    const hpsm_machine *m = call->machine;
    HPSM_ASSERT(!(call->flags & CALL_QUEUE) || call->queue.count == 0);
    struct worksheet sheet = {.in_call = (unsigned char *)call + offsetof(hpsm_call, entries),
                              .timers = loading};
    if (!loading)
        sheet.timers = timers_of(m, &(struct slot){.state = state->index}, state);
    if (loading || m->count == 0)
        sheet.rows_in_timer = ROWS_IN_FREE_TIMER;
    else if (!m->chart->desc.limits.lean) /* In a lean one, another state's data may lie there. */
        sheet.rows_in_timer = ROWS_IN_USED_TIMER;
    sheet.rows = ROWS_IN_CALL + sheet.rows_in_timer * state->timer_count;
    return sheet;
}

static unsigned char *row_at(const struct worksheet *sheet, size_t row) {
    HPSM_ASSERT(row < sheet->rows);
    if (row < ROWS_IN_CALL)
        return sheet->in_call + row * ROW_BYTES;
    row -= ROWS_IN_CALL;
    unsigned char *end = (unsigned char *)(sheet->timers + row / sheet->rows_in_timer + 1);
    return end - (row % sheet->rows_in_timer + 1) * ROW_BYTES;
}

static struct wire_writer cell_at(const struct worksheet *sheet, enum column column, uint32_t row) {
    if (column == COLUMN_SAVED)
        return (struct wire_writer){row_at(sheet, row), SAVED_CELL_BYTES, 0};
    return (struct wire_writer){row_at(sheet, row) + SAVED_CELL_BYTES, CHART_CELL_BYTES, 0};
}

uint32_t hpsm__get_cell(const struct worksheet *sheet, enum column column, uint32_t row) {
    struct wire_writer cell = cell_at(sheet, column, row);
    struct wire_reader in = {cell.bytes, cell.bytes + cell.room, false};
    return (uint32_t)hpsm__get(&in, (unsigned)cell.room);
}

void hpsm__set_cell(const struct worksheet *sheet, enum column column, uint32_t row,
                    uint32_t number) {
    struct wire_writer cell = cell_at(sheet, column, row);
    hpsm__put(&cell, number, (unsigned)cell.room);
}
