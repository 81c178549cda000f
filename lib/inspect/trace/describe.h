/* The two records with which a log describes itself: a chart, and the whole state of a machine.
 * Each has a digest, by which the log knows whether it has said the same already. */
#ifndef HPSM_INSPECT_DESCRIBE_H
#define HPSM_INSPECT_DESCRIBE_H

#include "record.h"

/* Equal for charts whose records would be, wherever they lie in memory. */
uint64_t hpsm__chart_digest(const hpsm_chart *chart);

void hpsm__write_chart(hpsm_output output, const hpsm_chart *chart, uint64_t number);

/* It stays the same while a reader could work the state out from the time alone. `now` is the
 * nanoseconds that the machine has been updated by. */
uint64_t hpsm__state_digest(const hpsm_machine *machine, uint64_t now);

void hpsm__write_state(const hpsm__stamp *stamp, uint64_t chart_number);

#endif
