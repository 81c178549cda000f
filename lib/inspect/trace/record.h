/* One trace record, or one warning of flicker, as a line of text or of JSON. */
#ifndef HPSM_INSPECT_RECORD_H
#define HPSM_INSPECT_RECORD_H

#include "../words.h"
#include "flicker.h"

/* Where a record goes, and what it starts with. */
typedef struct hpsm__stamp {
    hpsm_output output;
    bool json;
    double time;
    const hpsm_machine *machine;
    const char *name;  /* NULL for the machine's own. */
    uint64_t id, step; /* Only in a log, which numbers its machines and their steps from 1. */
} hpsm__stamp;

/* Fields of a record's own go between these two. */
hpsm__writer hpsm__begin_record(const hpsm__stamp *stamp, const char *kind);
void hpsm__end_record(hpsm__writer *writer);

/* Each writes a field of JSON after a comma, unless the value is NULL, 0 or false. */
void hpsm__text_field(hpsm__writer *writer, const char *field, const char *text);
void hpsm__number_field(hpsm__writer *writer, const char *field, int64_t number);
void hpsm__flag_field(hpsm__writer *writer, const char *field, bool flag);

void hpsm__write_record(const hpsm__stamp *stamp, const hpsm_trace *trace);

void hpsm__write_flicker(const hpsm__stamp *stamp, const hpsm__flicker *flicker);

#endif
