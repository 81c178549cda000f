/* Room to sort a state's timers in.
 *
 * A state may have any number of them, restoring allocates nothing, and a snapshot that is refused
 * must change nothing. So the room is borrowed where bytes mean nothing: first the call's queue,
 * which is empty, and then some of each of that state's timers in the machine.
 */
#ifndef HPSM_CORE_WORKSHEET_H
#define HPSM_CORE_WORKSHEET_H

#include "../step/call.h"

/* The two numbers of a row: where a saved timer lies in its list, and which of the state's timed
 * transitions one is. */
enum column { COLUMN_SAVED, COLUMN_CHART };

struct worksheet {
    unsigned char *in_call;
    struct timer *timers;
    uint32_t rows_in_timer;
    uint32_t rows;
};

/* `loading` is the timers that are being loaded, of which each `since` is left alone. While a
 * snapshot is only checked it is NULL, and there may be fewer rows. */
struct worksheet hpsm__borrow_worksheet(hpsm_call *call, const struct state *state,
                                        struct timer *loading);
uint32_t hpsm__get_cell(const struct worksheet *sheet, enum column column, uint32_t row);
void hpsm__set_cell(const struct worksheet *sheet, enum column column, uint32_t row,
                    uint32_t number);

#endif
