#include "replay_format.h"

#include <float.h>
#include <hpsm/hpsm.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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

bool hpsm__journal_is_time(double dt) {
    return dt >= 0 && dt <= DBL_MAX;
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

static void *journal_malloc(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void journal_free(void *user, void *memory) {
    (void)user;
    free(memory);
}

hpsm_result hpsm__journal_options(const hpsm_recording_desc *desc, hpsm_recording_desc *options,
                                  hpsm_error *error) {
    *options = desc ? *desc : (hpsm_recording_desc){0};
    if (!options->allocator.allocate != !options->allocator.release)
        return hpsm__journal_report(error, HPSM_E_ARGUMENT,
                                    "the allocator needs both of its functions, or neither");
    if (options->program && strlen(options->program) > JOURNAL_MAX_PROGRAM)
        return hpsm__journal_report(
            error, HPSM_E_LIMIT, "the program's name is longer than %d bytes", JOURNAL_MAX_PROGRAM);
    if (!options->allocator.allocate)
        options->allocator = (hpsm_allocator){journal_malloc, journal_free, NULL};
    return hpsm__journal_report(error, HPSM_OK, "%s", "");
}

hpsm_result hpsm__journal_report(hpsm_error *error, hpsm_result code, const char *format, ...) {
    if (!error)
        return code;
    *error = (hpsm_error){.code = code, .state = -1, .transition = -1};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* Names come from someone else's file, and the message goes to a terminal. */
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            *c = '?';
    return code;
}
