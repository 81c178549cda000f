#include "internal.h"

#include <math.h>

static double connection_or(double value, double fallback) {
    return value == 0 ? fallback : value;
}

static void connection_fill_defaults(hpsm_connection_desc *desc) {
    if (!desc->name)
        desc->name = "connection";
    desc->first_delay = connection_or(desc->first_delay, 1);
    desc->multiplier = connection_or(desc->multiplier, 1.6);
    desc->max_delay =
        connection_or(desc->max_delay, desc->first_delay > 120 ? desc->first_delay : 120);
    desc->jitter = desc->no_jitter ? 0 : connection_or(desc->jitter, 0.2);
    desc->connect_timeout = connection_or(desc->connect_timeout, 20);

    double limit = desc->silence_timeout;
    double heartbeat = limit > 0 && isfinite(limit) ? limit / 3 : 15;
    desc->heartbeat = connection_or(desc->heartbeat, desc->ping ? heartbeat : (double)INFINITY);
    desc->silence_timeout = connection_or(limit, 3 * desc->heartbeat);
}

/* Each test is written so that NaN fails it. */
static const char *connection_fault(const hpsm_connection_desc *desc) {
    if (!desc->dial)
        return "it has no dial callback";
    if (!(desc->first_delay > 0 && isfinite(desc->first_delay)))
        return "first_delay must be positive and finite";
    if (!(desc->multiplier >= 1 && isfinite(desc->multiplier)))
        return "multiplier must be finite, and 1 or more";
    if (!(desc->max_delay >= desc->first_delay && isfinite(desc->max_delay)))
        return "max_delay must be finite, and no less than first_delay";
    if (!(desc->jitter >= 0 && desc->jitter <= 1))
        return "jitter must be from 0 to 1";
    if (!(desc->connect_timeout > 0))
        return "connect_timeout must be positive";
    if (!(desc->heartbeat > 0))
        return "heartbeat must be positive";
    if (!(desc->silence_timeout > 0))
        return "silence_timeout must be positive";
    if (isfinite(desc->heartbeat) && !desc->ping)
        return "heartbeat needs a ping callback; if the peer sends the beats, set only "
               "silence_timeout";
    if (isfinite(desc->heartbeat) && desc->silence_timeout <= desc->heartbeat)
        return "silence_timeout must be more than heartbeat, or an idle link is lost before its "
               "first ping";
    return NULL;
}

bool hpsm__connection_complete_desc(hpsm_connection_desc *desc, hpsm_error *error) {
    connection_fill_defaults(desc);
    const char *fault = connection_fault(desc);
    return !fault || hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc->name, fault);
}
