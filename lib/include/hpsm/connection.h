/** @file
 * The connection kit: keeps a link up, with backoff, timeouts and a heartbeat.
 *
 * The kit opens no socket. It calls your transport (the code that owns the socket) to dial and to
 * hang up. An attempt lasts from one `dial` to its `hang_up`, and the transport passes the
 * attempt's token with each report of what happened. A report about an attempt that is over, or
 * about another connection's attempt, returns #HPSM_E_STALE and does nothing. Calls from a callback
 * return #HPSM_QUEUED and run later, in order.
 */
#ifndef HPSM_CONNECTION_H
#define HPSM_CONNECTION_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

#define HPSM_MAX_CONNECTION_STAGES 8 /**< The most `stages` that connecting can have. */

/** The states of a connection's machine. Each is named as here, in lower case: "gave_up". */
enum {
    HPSM_CONNECTION_DISCONNECTED = 1, /**< No link is wanted. */
    HPSM_CONNECTION_CONNECTING,       /**< It has dialled, and waits for the handshake to end. */
    HPSM_CONNECTION_CONNECTED,        /**< The link is up. */
    HPSM_CONNECTION_RECONNECTING,     /**< It waits to dial again. */
    HPSM_CONNECTION_GAVE_UP,          /**< An error was fatal, or the attempts ran out. */
    HPSM_CONNECTION_ATTEMPT,          /**< The parent of connecting, connected and closing. */
    HPSM_CONNECTION_OFFLINE,          /**< A link is wanted, but the network is down. */
    HPSM_CONNECTION_CLOSING,          /**< `goodbye` was called, and `hang_up` is still to come. */
    /** The first of the `stages`. The others have the ids that follow. Each has its own name. */
    HPSM_CONNECTION_STAGE = 32
};

/** The transport's reports, as events. A transport on another thread posts these, with the
 * attempt's token, to a mailbox of hpsm_connection_machine(). */
enum {
    HPSM_CONNECTION_ON_ESTABLISHED = 1, /**< As hpsm_connection_established(). */
    HPSM_CONNECTION_ON_HEARD,           /**< As hpsm_connection_heard(). */
    /** As hpsm_connection_lost(). With a `double` as payload, as hpsm_connection_retry_after(). */
    HPSM_CONNECTION_ON_LOST,
    HPSM_CONNECTION_ON_FATAL,     /**< As hpsm_connection_fatal(). */
    HPSM_CONNECTION_ON_SENT,      /**< As hpsm_connection_sent(). */
    HPSM_CONNECTION_ON_NEXT_STAGE /**< As hpsm_connection_next_stage(). */
};

/** Why an attempt ended. Closing and going offline are not failures. */
typedef enum hpsm_connection_cause {
    HPSM_CAUSE_NONE,  /**< No attempt has failed since the connection was opened. */
    HPSM_CAUSE_LOST,  /**< The transport reported that the link failed or closed. */
    HPSM_CAUSE_FATAL, /**< The transport reported that trying again is useless. */
    /** Connecting took longer than `connect_timeout`, or a stage's `timeout`. */
    HPSM_CAUSE_TIMEOUT,
    HPSM_CAUSE_SILENCE,     /**< Nothing arrived for `silence_timeout`. */
    HPSM_CAUSE_RETRY_AFTER, /**< The peer asked for a retry later. */
    HPSM_CAUSE_CLOSED,      /**< The program closed or destroyed the connection. */
    HPSM_CAUSE_OFFLINE      /**< The program reported that the network is down. */
} hpsm_connection_cause;

/** What went wrong. It is also the optional payload of the lost and fatal events. */
typedef struct hpsm_connection_error {
    int32_t code;      /**< The transport's own number, such as errno; or 0. */
    char message[124]; /**< The error in words. */
} hpsm_connection_error;

/** A link that is kept up. Only one thread at a time may use it. */
typedef struct hpsm_connection hpsm_connection;

/** A function of your transport. The kit calls it for the attempt that the token names. */
typedef void hpsm_transport_fn(hpsm_connection *connection, hpsm_token attempt, void *user);

/** A part of connecting, such as looking up a name or signing in. */
typedef struct hpsm_connection_stage {
    const char *name; /**< The name of its state, which no other state may have. Required. */
    double timeout;   /**< Seconds that it may take; by default only `connect_timeout` limits it. */
    void *reserved[4]; /**< For the library. */
} hpsm_connection_stage;

/** Describes a connection. Only `dial` is required. Times are in seconds, and a timeout may be
 * INFINITY. */
typedef struct hpsm_connection_desc {
    const char *name;        /**< For traces and messages; by default "connection". */
    hpsm_transport_fn *dial; /**< Starts to connect, without blocking. */
    /** Frees the attempt, however it ended. Called once for each `dial`. */
    hpsm_transport_fn *hang_up;
    hpsm_transport_fn *ping; /**< Sends something that the peer will answer. */
    void *user;              /**< Passed to each callback. */
    double first_delay;      /**< The wait after the first failure; by default 1. */
    /** Each further failure multiplies the wait by this; 1 or more, by default 1.6. */
    double multiplier;
    /** The longest wait, before jitter; by default 120, or `first_delay` if that is more. */
    double max_delay;
    /** Each wait varies at random by this fraction, which is at most 1; by default 0.2. */
    double jitter;
    bool no_jitter; /**< The waits do not vary. */
    uint64_t seed;  /**< Seeds the jitter; by default the connection's address. */
    /** The kit gives up after this many failed attempts in a row; by default no limit. */
    uint32_t max_attempts;
    /** The longest time from `dial` until the link is established; by default 20 plus the stages'
     * timeouts. */
    double connect_timeout;
    /** `ping` is called each time that nothing has arrived for this long. By default this is a
     * third of `silence_timeout`, or else 15. With a `keepalive`, the default is two thirds of
     * `silence_timeout`. */
    double heartbeat;
    /** The link counts as lost when nothing has arrived for this long. By default this is three
     * heartbeats, or three keepalives if only `keepalive` is set, or never if there is no
     * `ping`. */
    double silence_timeout;
    /** Used while connections are created and destroyed, and to draw or search their chart. */
    hpsm_allocator allocator;
    /** `ping` is called this often, whatever arrives. hpsm_connection_sent() starts the interval
     * again. If only the peer knows the interval, set INFINITY, and call hpsm_connection_retime()
     * later. */
    double keepalive;
    /** A link that is lost sooner than this counts as a failed attempt, so the delay grows. */
    double min_uptime;
    /** How many servers there are to dial in turn: see the status's `endpoint`. The kit waits, and
     * the wait grows, only after a whole round of servers has failed. */
    uint32_t endpoint_count;
    /** The connection has an offline state, so that you can call hpsm_connection_set_online(). */
    bool goes_offline;
    const hpsm_connection_stage *stages; /**< The parts of connecting, in order. Copied. */
    size_t stage_count;                  /**< At most #HPSM_MAX_CONNECTION_STAGES. */
    /** Starts to end an established link politely, on hpsm_connection_close(). `hang_up` follows
     * when the transport reports the link lost, or after `close_timeout`. */
    hpsm_transport_fn *goodbye;
    double close_timeout; /**< The longest time from `goodbye` to `hang_up`; by default 5. */
    /** Another connection whose chart this connection shares, which saves most of its memory. The
     * two need the same `stages`. If either sets `keepalive`, `min_uptime`, `goes_offline` or
     * `goodbye`, both must set that field. Each may be driven by its own thread. Either may be
     * destroyed first, unless the chart is in your own buffer: see hpsm_connection_destroy(). */
    hpsm_connection *share;
} hpsm_connection_desc;

/** A connection's status. */
typedef struct hpsm_connection_status {
    hpsm_id state; /**< Its state; never #HPSM_CONNECTION_ATTEMPT or a stage. */
    /** The number of dials since the connection was opened, or since a link was last established
     * and lasted for `min_uptime`. */
    uint32_t attempt;
    hpsm_token token; /**< The token of the current attempt, or 0. */
    double retry_in;  /**< Seconds to the next dial while reconnecting, or INFINITY. */
    /** The cause of the last failure. It is set before `hang_up`, and stays set afterwards. */
    hpsm_connection_cause cause;
    hpsm_connection_error error; /**< The last failure. */
    uint32_t endpoint;           /**< Which server the latest attempt is to dial, from 0. */
    uint32_t stage; /**< Which of the `stages` the latest attempt has reached, from 0. */
    /** Why the latest attempt ended, whether or not it failed. It is set before `hang_up`, and
     * lasts until the next dial. */
    hpsm_connection_cause ended_by;
    uint32_t reserved[5]; /**< For the library. */
} hpsm_connection_status;

/** @cond */
HPSM_API hpsm_connection *hpsm_connection_create_sized(const hpsm_connection_desc *desc,
                                                       size_t size, hpsm_error *error);
HPSM_API size_t hpsm_connection_size_sized(const hpsm_connection_desc *desc, size_t size);
HPSM_API hpsm_connection *hpsm_connection_init_sized(void *buffer, size_t buffer_size,
                                                     const hpsm_connection_desc *desc, size_t size,
                                                     hpsm_error *error);
HPSM_API hpsm_result hpsm_connection_retime_sized(hpsm_connection *connection,
                                                  const hpsm_connection_desc *times, size_t size,
                                                  hpsm_error *error);
/** @endcond */

/** Makes a connection that is disconnected. Returns NULL on failure. */
static inline hpsm_connection *hpsm_connection_create(const hpsm_connection_desc *desc,
                                                      hpsm_error *error) {
    return hpsm_connection_create_sized(desc, sizeof *desc, error);
}

/** The bytes that hpsm_connection_init() needs, or 0 if a field has an invalid value. */
static inline size_t hpsm_connection_size(const hpsm_connection_desc *desc) {
    return hpsm_connection_size_sized(desc, sizeof *desc);
}

/** As hpsm_connection_create(), in a buffer aligned for `max_align_t`. It allocates nothing. The
 * buffer is yours again after hpsm_connection_destroy(). */
static inline hpsm_connection *hpsm_connection_init(void *buffer, size_t size,
                                                    const hpsm_connection_desc *desc,
                                                    hpsm_error *error) {
    return hpsm_connection_init_sized(buffer, size, desc, sizeof *desc, error);
}

/** Hangs up, with no `goodbye`, and frees the connection. NULL is allowed. Returns #HPSM_E_BUSY
 * from the connection's own callback, and while other connections `share` a chart that is in this
 * connection's buffer. */
HPSM_API hpsm_result hpsm_connection_destroy(hpsm_connection *connection);

/** Dials, and keeps the link up from now on. Returns #HPSM_UNHANDLED if the connection is doing so
 * already. While it is closing, returns #HPSM_DEFERRED, and dials once the goodbye is over. */
HPSM_API hpsm_result hpsm_connection_open(hpsm_connection *connection);

/** Hangs up, after the `goodbye` if there is one, and makes no further attempt. #HPSM_UNHANDLED if
 * it is disconnected already. */
HPSM_API hpsm_result hpsm_connection_close(hpsm_connection *connection);

/** Skips the wait while reconnecting, or opens again after giving up. Returns #HPSM_UNHANDLED in
 * any other state. */
HPSM_API hpsm_result hpsm_connection_retry_now(hpsm_connection *connection);

/** Reports whether the network is up. You may call it in any state. Without a network, the
 * connection hangs up and stops dialling. When the network is back, an offline connection dials at
 * once, as if it had just been opened. Repeating the same report does nothing.
 *
 * Returns #HPSM_E_ARGUMENT unless the description set `goes_offline`.
 */
HPSM_API hpsm_result hpsm_connection_set_online(hpsm_connection *connection, bool online);

/** Changes a connection's times. It reads only the delays, `multiplier`, `jitter`, the timeouts,
 * `heartbeat`, `keepalive` and `min_uptime` from `times`, and changes those that are set. Defaults
 * that depend on a changed time are worked out again.
 *
 * The change applies to later attempts too. It takes effect at once, except on a wait for the next
 * dial that has already begun. The time that has passed so far still counts, but silence is counted
 * afresh if its limits change.
 *
 * On failure nothing changes. You can change `keepalive` or `min_uptime` only if it was set when
 * the connection was created.
 */
static inline hpsm_result hpsm_connection_retime(hpsm_connection *connection,
                                                 const hpsm_connection_desc *times,
                                                 hpsm_error *error) {
    return hpsm_connection_retime_sized(connection, times, sizeof *times, error);
}

/** Lets `dt` seconds of real time pass. However long `dt` is, the call starts or ends at most one
 * attempt, and pings at most once. Refuses a negative or non-finite `dt`. #HPSM_E_BUSY from a
 * callback. */
HPSM_API hpsm_result hpsm_connection_update(hpsm_connection *connection, double dt);

/** Seconds until the next update has work, or INFINITY: how long a poll loop may sleep. */
HPSM_API double hpsm_connection_next_deadline(const hpsm_connection *connection);

/** Reports that one of the `stages` is done. Returns #HPSM_UNHANDLED in the last stage, which ends
 * when the link is established. */
HPSM_API hpsm_result hpsm_connection_next_stage(hpsm_connection *connection, hpsm_token attempt);

/** Reports that the handshake is complete, in any stage. That resets the backoff, now or after
 * `min_uptime`. Wait for the peer's first good answer: a server that accepts and drops at once must
 * not count. */
HPSM_API hpsm_result hpsm_connection_established(hpsm_connection *connection, hpsm_token attempt);

/** Reports that something arrived, so the link is not silent. #HPSM_UNHANDLED unless connected. */
HPSM_API hpsm_result hpsm_connection_heard(hpsm_connection *connection, hpsm_token attempt);

/** Reports that something was sent, which puts off the next `keepalive` ping. #HPSM_UNHANDLED
 * unless it is connected and has a `keepalive`. */
HPSM_API hpsm_result hpsm_connection_sent(hpsm_connection *connection, hpsm_token attempt);

/** Reports that the attempt failed or the link closed. `message` is copied, and may be NULL. While
 * the connection is closing, this ends the goodbye, and does not count as a failure. */
HPSM_API hpsm_result hpsm_connection_lost(hpsm_connection *connection, hpsm_token attempt,
                                          int32_t code, const char *message);

/** As hpsm_connection_lost(), for a peer that names a time to retry. The next dial is exactly
 * `seconds` from now; 0 means the usual delay. Refuses a negative or non-finite time. */
HPSM_API hpsm_result hpsm_connection_retry_after(hpsm_connection *connection, hpsm_token attempt,
                                                 double seconds);

/** As hpsm_connection_lost(), for an error that no retry can cure: the connection gives up. */
HPSM_API hpsm_result hpsm_connection_fatal(hpsm_connection *connection, hpsm_token attempt,
                                           int32_t code, const char *message);

/** A connection's status. NULL reads as disconnected. */
HPSM_API hpsm_connection_status hpsm_connection_status_of(const hpsm_connection *connection);

/** A connection's machine, to observe, inspect or give to a mailbox. Update it only through
 * hpsm_connection_update(). It cannot be restored or copied into. */
HPSM_API hpsm_machine *hpsm_connection_machine(hpsm_connection *connection);

HPSM_END_DECLS

#endif
