/* What chart.c and parts.c share. */
#ifndef HPSM_CONNECTION_CHART_H
#define HPSM_CONNECTION_CHART_H

#include "hooks.h"

/* The fields of a transition that waits for one of the connection's times, or for a guard. */
#define CONNECTION_AFTER(time) .after_fn = hpsm__connection_##time, .after_name = #time
#define CONNECTION_IF(test) .guard = hpsm__connection_##test, .guard_name = #test

enum {
    CONNECTION_PLAIN_STATES = 6,
    CONNECTION_PLAIN_TRANSITIONS = 18,
    CONNECTION_PLAIN_EVENTS = 8
};

hpsm_chart_desc hpsm__connection_plain_chart(const hpsm_connection_desc *desc);

size_t hpsm__connection_size_with_parts(const hpsm_connection_desc *desc);
hpsm_chart *hpsm__connection_init_with_parts(void *buffer, size_t size,
                                             const hpsm_connection_desc *desc, hpsm_error *error);

#endif
