/* A connection's description: its defaults, its checks, and changing its times. */
#include "internal.h"

#include <math.h>

static double connection_or(double value, double fallback) {
    return value == 0 ? fallback : value;
}

double hpsm__connection_stage_timeout(const hpsm_connection_stage *stage) {
    return stage->timeout <= MAX_SECONDS ? stage->timeout : 0;
}

double hpsm__connection_stage_timeouts(const hpsm_connection_desc *desc) {
    double sum = 0;
    for (size_t i = 0; i < desc->stage_count; i++)
        sum += desc->stages[i].timeout;
    return sum;
}

/* The answers to a keepalive's pings mostly end a silence before this heartbeat is due. It is still
 * needed by a client that sends all the time, and so never has a keepalive ping to be answered. */
static double connection_default_heartbeat(double keepalive, double silence_timeout) {
    if (isfinite(keepalive))
        return 2 * silence_timeout / 3;
    return isfinite(silence_timeout) ? silence_timeout / 3 : 15;
}

static void connection_fill_silence(struct connection_times *times,
                                    const hpsm_connection_desc *desc) {
    double limit = desc->silence_timeout > 0 ? desc->silence_timeout : 3 * times->keepalive;
    double heartbeat = connection_default_heartbeat(times->keepalive, limit);
    times->heartbeat = connection_or(desc->heartbeat, desc->ping ? heartbeat : (double)INFINITY);
    bool by_keepalive =
        isfinite(times->keepalive) && !(desc->heartbeat > 0 && isfinite(desc->heartbeat));
    times->silence_timeout = connection_or(
        desc->silence_timeout, 3 * (by_keepalive ? times->keepalive : times->heartbeat));
}

struct connection_times hpsm__connection_times(const hpsm_connection_desc *desc,
                                               double stage_timeouts) {
    struct connection_times times = {
        .first_delay = connection_or(desc->first_delay, 1),
        .multiplier = connection_or(desc->multiplier, 1.6),
        .max_delay =
            connection_or(desc->max_delay, desc->first_delay > 120 ? desc->first_delay : 120),
        .jitter = desc->no_jitter ? 0 : connection_or(desc->jitter, 0.2),
        .connect_timeout = connection_or(desc->connect_timeout, 20 + stage_timeouts),
        .close_timeout = connection_or(desc->close_timeout, 5),
        .keepalive = connection_or(desc->keepalive, (double)INFINITY),
        .min_uptime = desc->min_uptime};
    connection_fill_silence(&times, desc);
    return times;
}

/* Here and below, each test is written so that NaN fails it. */
static const char *connection_backoff_fault(const struct connection_times *times) {
    if (!(times->first_delay > 0 && isfinite(times->first_delay)))
        return "first_delay must be positive and finite";
    if (!(times->multiplier >= 1 && isfinite(times->multiplier)))
        return "multiplier must be finite, and 1 or more";
    if (!(times->max_delay >= times->first_delay && isfinite(times->max_delay)))
        return "max_delay must be finite, and no less than first_delay";
    if (!(times->jitter >= 0 && times->jitter <= 1))
        return "jitter must be from 0 to 1";
    if (!(times->min_uptime >= 0))
        return "min_uptime must be positive";
    return NULL;
}

static const char *connection_times_fault(const hpsm_connection_desc *desc,
                                          const struct connection_times *times) {
    const char *fault = connection_backoff_fault(times);
    if (fault)
        return fault;
    if (!(times->connect_timeout > 0))
        return "connect_timeout must be positive";
    if (!(times->close_timeout > 0))
        return "close_timeout must be positive";
    if (desc->close_timeout != 0 && !desc->goodbye)
        return "close_timeout needs a goodbye callback";
    if (!(times->keepalive >= CONNECTION_INSTANT))
        return "keepalive must be 0.001 or more";
    if (desc->keepalive != 0 && !desc->ping)
        return "keepalive needs a ping callback";
    if (!(times->heartbeat > 0))
        return "heartbeat must be positive";
    if (!(times->silence_timeout > 0))
        return "silence_timeout must be positive";
    if (isfinite(times->heartbeat) && !desc->ping)
        return "heartbeat needs a ping callback; if the peer sends the beats, set only "
               "silence_timeout";
    if (isfinite(times->heartbeat) && times->silence_timeout <= times->heartbeat)
        return "silence_timeout must be more than heartbeat, or an idle link is lost before its "
               "first ping";
    return NULL;
}

static const char *connection_stages_fault(const hpsm_connection_desc *desc) {
    if (!desc->stages != !desc->stage_count)
        return "stages and stage_count must be set together";
    for (size_t i = 0; i < desc->stage_count; i++) {
        if (!desc->stages[i].name || !desc->stages[i].name[0])
            return "each stage needs a name";
        if (!(desc->stages[i].timeout >= 0))
            return "a stage's timeout must be positive";
    }
    return NULL;
}

static const char *connection_fault(const hpsm_connection_desc *desc) {
    if (!desc->dial)
        return "it has no dial callback";
    const char *fault = connection_stages_fault(desc);
    if (fault)
        return fault;
    struct connection_times times =
        hpsm__connection_times(desc, hpsm__connection_stage_timeouts(desc));
    return connection_times_fault(desc, &times);
}

bool hpsm__connection_read_desc(hpsm_connection_desc *ours, const hpsm_connection_desc *theirs,
                                size_t size, hpsm_error *error) {
    if (!hpsm__kit_read(ours, sizeof *ours, theirs, size, "connection", error))
        return false;
    if (!ours->name)
        ours->name = "connection";
    if (ours->stage_count > HPSM_MAX_CONNECTION_STAGES)
        return hpsm__refuse_named(error, HPSM_E_LIMIT, ours->name, "it can have at most 8 stages");
    const char *fault = connection_fault(ours);
    return !fault || hpsm__refuse_named(error, HPSM_E_ARGUMENT, ours->name, fault);
}

static hpsm_connection_desc connection_with_times(hpsm_connection_desc desc,
                                                  const hpsm_connection_desc *times) {
    desc.first_delay = connection_or(times->first_delay, desc.first_delay);
    desc.multiplier = connection_or(times->multiplier, desc.multiplier);
    desc.max_delay = connection_or(times->max_delay, desc.max_delay);
    desc.jitter = connection_or(times->jitter, desc.jitter);
    desc.connect_timeout = connection_or(times->connect_timeout, desc.connect_timeout);
    desc.close_timeout = connection_or(times->close_timeout, desc.close_timeout);
    desc.heartbeat = connection_or(times->heartbeat, desc.heartbeat);
    desc.silence_timeout = connection_or(times->silence_timeout, desc.silence_timeout);
    desc.keepalive = connection_or(times->keepalive, desc.keepalive);
    desc.min_uptime = connection_or(times->min_uptime, desc.min_uptime);
    return desc;
}

static const char *connection_change_fault(const hpsm_connection_desc *was,
                                           const hpsm_connection_desc *now) {
    /* It may come from the peer. A description's own has never had a least value. */
    if (now->heartbeat != was->heartbeat && !(now->heartbeat >= CONNECTION_INSTANT))
        return "heartbeat must be 0.001 or more";
    /* The timers of these two are in states that a chart has only if it was made for them. */
    unsigned added = hpsm__connection_features(now) & ~hpsm__connection_features(was);
    if (added & CONNECTION_KEEPALIVE)
        return "keepalive can change only if it was set from the start, if only to INFINITY";
    if (added & CONNECTION_MIN_UPTIME)
        return "min_uptime can change only if it was set from the start";
    return NULL;
}

static hpsm_result connection_apply_times(hpsm_connection *connection,
                                          const struct connection_times *old) {
    const struct connection_times *times = &connection->times;
    /* A shorter limit must not condemn a link for a silence in which it was never pinged. */
    bool afresh =
        times->heartbeat != old->heartbeat || times->silence_timeout != old->silence_timeout;
    if (afresh && connection->status.state == HPSM_CONNECTION_CONNECTED)
        hpsm_connection_heard(connection, connection->status.token);
    /* Between attempts no timer has to change, and the next one reads the new times. Discarding
     * then does nothing, but is refused from a tracer, as sending would be. */
    if (!connection->status.token)
        return hpsm_machine_discard(connection->machine, CONNECTION_ON_RETIME);
    return hpsm_machine_send(connection->machine, CONNECTION_ON_RETIME, NULL);
}

hpsm_result hpsm_connection_retime_sized(hpsm_connection *connection,
                                         const hpsm_connection_desc *times, size_t size,
                                         hpsm_error *error) {
    hpsm_connection_desc asked;
    if (!connection || !times)
        return hpsm__set_error(error, HPSM_E_ARGUMENT, "retiming needs a connection and times");
    if (!hpsm__kit_read(&asked, sizeof asked, times, size, connection->desc.name, error))
        return HPSM_E_VERSION;
    const hpsm_connection_desc old_desc = connection->desc;
    const struct connection_times old = connection->times;
    const hpsm_connection_desc desc = connection_with_times(old_desc, &asked);
    const struct connection_times new = hpsm__connection_times(&desc, connection->stage_timeouts);
    const char *fault = connection_change_fault(&old_desc, &desc);
    if (!fault)
        fault = connection_times_fault(&desc, &new);
    if (fault) {
        hpsm__refuse_named(error, HPSM_E_ARGUMENT, desc.name, fault);
        return HPSM_E_ARGUMENT;
    }
    connection->desc = desc;
    connection->times = new;
    connection->retimed = true;
    hpsm_result result = connection_apply_times(connection, &old);
    if (hpsm__kit_was_refused(result)) {
        connection->desc = old_desc;
        connection->times = old;
    }
    if (result < 0)
        hpsm__refuse_named(error, result, desc.name, hpsm_result_text(result));
    return result;
}
