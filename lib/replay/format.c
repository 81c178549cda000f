#include "format.h"

#include "../base/move_names.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(double) == sizeof(uint64_t) && DBL_MANT_DIG == 53,
               "a recording holds frame times as IEEE 754 binary64");

/* Stops are left out: a replay that is quit early stops its machines wherever they are. */
bool hpsm__journal_move_text(const hpsm_move *move, char text[JOURNAL_MAX_MOVE + 1]) {
    if (!move || !move->machine || move->op == HPSM_STOP)
        return false;
    const char *op = hpsm__move_name(move->op);
    if (!*op)
        return false;
    const hpsm_chart *chart = hpsm_machine_chart(move->machine);
    snprintf(text, JOURNAL_MAX_MOVE + 1, "%.300s: %.300s -> %.300s (%s)",
             hpsm_chart_describe(chart)->name, hpsm_state_name(chart, move->from),
             hpsm_state_name(chart, move->to), op);
    return true;
}

hpsm_result hpsm__journal_options(const hpsm_recording_desc *desc, hpsm_recording_desc *options,
                                  hpsm_error *error) {
    *options = desc ? *desc : (hpsm_recording_desc){0};
    if (hpsm__is_half_allocator(&options->allocator))
        return hpsm__set_error(error, HPSM_E_ARGUMENT, HPSM__HALF_ALLOCATOR);
    if (options->program && strlen(options->program) > JOURNAL_MAX_PROGRAM)
        return hpsm__set_error(error, HPSM_E_LIMIT, "the program's name is longer than %d bytes",
                               JOURNAL_MAX_PROGRAM);
    return hpsm__clear_error(error);
}
