#include "format.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(double) == sizeof(uint64_t) && DBL_MANT_DIG == 53,
               "a recording holds frame times as IEEE 754 binary64");

uint32_t hpsm__journal_crc(uint32_t crc, const void *bytes, size_t size) {
    const unsigned char *byte = bytes;
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= byte[i];
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320u : 0);
    }
    return ~crc;
}

/* These words are part of the format, so they do not follow the tracer's. */
static const char *journal_op_word(hpsm_op op) {
    static const char *const words[] = {
        [HPSM_CHANGE] = "change",  [HPSM_PUSH] = "push",     [HPSM_POP] = "pop",
        [HPSM_RESET] = "reset",    [HPSM_POP_TO] = "pop to", [HPSM_START] = "start",
        [HPSM_RESTORE] = "restore"};
    return (size_t)op < HPSM_COUNT(words) ? words[op] : NULL;
}

/* Stops are left out: a replay that is quit early stops its machines wherever they are. */
bool hpsm__journal_move_text(const hpsm_move *move, char text[JOURNAL_MAX_MOVE + 1]) {
    const char *op = move && move->machine ? journal_op_word(move->op) : NULL;
    if (!op)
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
