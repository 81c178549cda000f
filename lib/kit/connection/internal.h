#ifndef HPSM_CONNECTION_INTERNAL_H
#define HPSM_CONNECTION_INTERNAL_H

#include <hpsm/connection.h>

#include "../../base/seconds.h"
#include "../kit.h"

/* The events besides the transport's reports. */
enum {
    CONNECTION_ON_OPEN = 100,
    CONNECTION_ON_CLOSE,
    CONNECTION_ON_RETRY,
    CONNECTION_ON_RETIME,
    CONNECTION_ON_OFFLINE,
    CONNECTION_ON_ONLINE
};

/* The shortest wait. With none, a dial that fails at once would never come to rest; and an update
 * runs each repeat of a timer, so a tiny one would make it spin. */
#define CONNECTION_INSTANT 0.001

/* The parts of the chart that a description opts in to. */
enum {
    CONNECTION_KEEPALIVE = 1,
    CONNECTION_MIN_UPTIME = 2,
    CONNECTION_GOODBYE = 4,
    CONNECTION_OFFLINE = 8
};

static inline unsigned hpsm__connection_features(const hpsm_connection_desc *desc) {
    return (desc->keepalive != 0 ? CONNECTION_KEEPALIVE : 0U) |
           (desc->min_uptime != 0 ? CONNECTION_MIN_UPTIME : 0U) |
           (desc->goodbye ? CONNECTION_GOODBYE : 0U) |
           (desc->goes_offline ? CONNECTION_OFFLINE : 0U);
}

/* A description's times with their defaults filled in. What never comes is INFINITY. */
struct connection_times {
    double first_delay, multiplier, max_delay, jitter;
    double connect_timeout, close_timeout;
    double heartbeat, silence_timeout, keepalive, min_uptime;
};

struct connection_backoff {
    uint64_t random;
    double grown;           /* The latest delay before jitter, or 0 after a reset. */
    double delay;           /* The wait for the next dial. */
    uint32_t next_endpoint; /* For that dial. */
    uint32_t untried;       /* The endpoints that this round has yet to dial. */
};

struct hpsm_connection {
    /* As it was given and then retimed, so that defaults can be worked out again. Its name is a
     * copy, and its stages are in the chart. */
    hpsm_connection_desc desc;
    struct connection_times times;
    struct connection_chart *chart;
    hpsm_machine *machine;
    hpsm_connection_status status; /* All but `retry_in`. */
    struct connection_backoff backoff;
    double stage_timeouts; /* Their sum. */
    bool network_down;     /* What the program last said, which it may do in any state. */
    bool pinged, retimed;  /* In this update. */
    bool sent_is_queued;   /* A callback has reported something sent. */
    bool dying;            /* An attempt that ends now has not failed. */
    bool on_heap;
};

/* desc.c */

/* Reads a caller's description, and checks it. */
bool hpsm__connection_read_desc(hpsm_connection_desc *ours, const hpsm_connection_desc *theirs,
                                size_t size, hpsm_error *error);
/* 0 for a stage with no limit of its own. */
double hpsm__connection_stage_timeout(const hpsm_connection_stage *stage);
double hpsm__connection_stage_timeouts(const hpsm_connection_desc *desc);
struct connection_times hpsm__connection_times(const hpsm_connection_desc *desc,
                                               double stage_timeouts);

/* backoff.c */

/* The next failure waits `first_delay`, whatever endpoints are left. */
void hpsm__connection_reset_backoff(hpsm_connection *connection);
/* Gives the endpoint to dial now. */
uint32_t hpsm__connection_take_endpoint(hpsm_connection *connection);
/* Sets the wait that follows a failure. A delay that the peer has named, unless 0, is the wait. */
void hpsm__connection_back_off(hpsm_connection *connection, double named);

/* chart.c and parts.c */

size_t hpsm__connection_chart_size(const hpsm_connection_desc *desc);
hpsm_chart *hpsm__connection_chart_init(void *buffer, size_t size, const hpsm_connection_desc *desc,
                                        hpsm_error *error);
/* Whether a chart's stages are just those of a description. */
bool hpsm__connection_chart_has_stages(const hpsm_chart *chart, const hpsm_connection_desc *desc);

#endif
