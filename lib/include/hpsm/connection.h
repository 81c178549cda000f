/** @file
 * The connection kit: keeps a link up, with backoff, timeouts and a heartbeat.
 *
 * The kit opens no socket. It tells your transport when to dial and hang up, and the transport
 * reports what happened with that attempt's token. A report about an attempt that is over returns
 * #HPSM_E_STALE and does nothing. Calls from a callback return #HPSM_QUEUED and run in their turn.
 */
#ifndef HPSM_CONNECTION_H
#define HPSM_CONNECTION_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

/** The states of a connection's machine. Each is named as here, in lower case: "gave_up". */
enum {
    HPSM_CONNECTION_DISCONNECTED = 1, /**< No link is wanted. */
    HPSM_CONNECTION_CONNECTING,       /**< It has dialled, and waits for the handshake to end. */
    HPSM_CONNECTION_CONNECTED,        /**< The link is up. */
    HPSM_CONNECTION_RECONNECTING,     /**< It waits to dial again. */
    HPSM_CONNECTION_GAVE_UP,          /**< An error was fatal, or the attempts ran out. */
    HPSM_CONNECTION_ATTEMPT           /**< The parent of connecting and connected. */
};

/** The reports as events, for a transport on another thread: post them with the attempt's token
 * to a mailbox of hpsm_connection_machine(). */
enum {
    HPSM_CONNECTION_ON_ESTABLISHED = 1, /**< As hpsm_connection_established(). */
    HPSM_CONNECTION_ON_HEARD,           /**< As hpsm_connection_heard(). */
    HPSM_CONNECTION_ON_LOST,            /**< As hpsm_connection_lost(). */
    HPSM_CONNECTION_ON_FATAL            /**< As hpsm_connection_fatal(). */
};

/** Why an attempt ended. */
typedef enum hpsm_connection_cause {
    HPSM_CAUSE_NONE,    /**< None has failed since the connection was opened. */
    HPSM_CAUSE_LOST,    /**< The transport said that it failed or was closed. */
    HPSM_CAUSE_FATAL,   /**< The transport said that trying again is useless. */
    HPSM_CAUSE_TIMEOUT, /**< It was not established within `connect_timeout`. */
    HPSM_CAUSE_SILENCE  /**< Nothing was heard for `silence_timeout`. */
} hpsm_connection_cause;

/** What went wrong. It is also the optional payload of the lost and fatal events. */
typedef struct hpsm_connection_error {
    int32_t code;      /**< The transport's own number, such as errno; or 0. */
    char message[124]; /**< The same in words. */
} hpsm_connection_error;

/** A link that is kept up. One thread drives it at a time. */
typedef struct hpsm_connection hpsm_connection;

/** Asks something of the transport, for the attempt that the token names. */
typedef void hpsm_transport_fn(hpsm_connection *connection, hpsm_token attempt, void *user);

/** A connection. Only `dial` is required. Times are in seconds, and a timeout may be INFINITY. */
typedef struct hpsm_connection_desc {
    const char *name;           /**< Its chart's name; by default "connection". */
    hpsm_transport_fn *dial;    /**< Starts to connect, without blocking. */
    hpsm_transport_fn *hang_up; /**< Frees the attempt, however it ended: once for each `dial`. */
    hpsm_transport_fn *ping;    /**< Sends something that the peer will answer. */
    void *user;                 /**< Passed to those three. */
    double first_delay;         /**< The wait after one failure; by default 1. */
    double multiplier;          /**< Each further failure scales it; 1 or more, by default 1.6. */
    double max_delay;           /**< Its cap; by default 120, or `first_delay` if that is more. */
    double jitter;              /**< Then it varies by this part, up to 1; by default 0.2. */
    bool no_jitter;             /**< It does not vary. */
    uint64_t seed;              /**< Of the jitter; by default the connection's address. */
    uint32_t max_attempts;      /**< Failed attempts in a row to give up at; by default no limit. */
    double connect_timeout;     /**< From `dial` until established; by default 20. */
    /** `ping` is called after each such silence. By default a third of `silence_timeout`, or 15. */
    double heartbeat;
    /** A link this long silent is lost: by default three heartbeats, or never with no `ping`. */
    double silence_timeout;
    hpsm_allocator allocator; /**< Used only while the connection is created and destroyed. */
} hpsm_connection_desc;

/** What there is to know about a connection. */
typedef struct hpsm_connection_status {
    hpsm_id state; /**< From #HPSM_CONNECTION_DISCONNECTED to #HPSM_CONNECTION_GAVE_UP. */
    /** How often it has dialled since it was opened, or was last established. */
    uint32_t attempt;
    hpsm_token token;            /**< Of the attempt under way, or 0. */
    double retry_in;             /**< Seconds to the next dial while reconnecting, or INFINITY. */
    hpsm_connection_cause cause; /**< Of the last failure: set before `hang_up`, and kept. */
    hpsm_connection_error error; /**< The last failure. */
    uint64_t reserved[4];        /**< For the library. */
} hpsm_connection_status;

/** @cond */
HPSM_API hpsm_connection *hpsm_connection_create_sized(const hpsm_connection_desc *desc,
                                                       size_t size, hpsm_error *error);
/** @endcond */

/** Makes a connection that is disconnected. Returns NULL on failure. */
static inline hpsm_connection *hpsm_connection_create(const hpsm_connection_desc *desc,
                                                      hpsm_error *error) {
    return hpsm_connection_create_sized(desc, sizeof *desc, error);
}

/** Hangs up and frees the connection. NULL is allowed. #HPSM_E_BUSY from its own callback. */
HPSM_API hpsm_result hpsm_connection_destroy(hpsm_connection *connection);

/** Dials, and keeps the link up from now on. #HPSM_UNHANDLED if it is doing so already. */
HPSM_API hpsm_result hpsm_connection_open(hpsm_connection *connection);

/** Hangs up, and makes no further attempt. #HPSM_UNHANDLED if it is disconnected already. */
HPSM_API hpsm_result hpsm_connection_close(hpsm_connection *connection);

/** Skips the wait while reconnecting, or opens again after giving up. Else #HPSM_UNHANDLED. */
HPSM_API hpsm_result hpsm_connection_retry_now(hpsm_connection *connection);

/** Lets `dt` seconds of real time pass. However long that is, it starts or ends one attempt and
 * pings once at most. Refuses a negative or non-finite `dt`. #HPSM_E_BUSY from a callback. */
HPSM_API hpsm_result hpsm_connection_update(hpsm_connection *connection, double dt);

/** Seconds until the next update has work, or INFINITY: how long a poll loop may sleep. */
HPSM_API double hpsm_connection_next_deadline(const hpsm_connection *connection);

/** Reports that the handshake is complete, which resets the backoff. Wait for the peer's first
 * good answer: a server that accepts and drops at once must not count. */
HPSM_API hpsm_result hpsm_connection_established(hpsm_connection *connection, hpsm_token attempt);

/** Reports that something arrived, so the link is not silent. #HPSM_UNHANDLED until established. */
HPSM_API hpsm_result hpsm_connection_heard(hpsm_connection *connection, hpsm_token attempt);

/** Reports that the attempt failed or the link closed. `message` is copied, and may be NULL. */
HPSM_API hpsm_result hpsm_connection_lost(hpsm_connection *connection, hpsm_token attempt,
                                          int32_t code, const char *message);

/** As hpsm_connection_lost(), for an error that no retry can cure: the connection gives up. */
HPSM_API hpsm_result hpsm_connection_fatal(hpsm_connection *connection, hpsm_token attempt,
                                           int32_t code, const char *message);

/** A connection's status. NULL reads as disconnected. */
HPSM_API hpsm_connection_status hpsm_connection_status_of(const hpsm_connection *connection);

/** A connection's machine, to observe, inspect or give to a mailbox. Leave its time to
 * hpsm_connection_update(). */
HPSM_API hpsm_machine *hpsm_connection_machine(hpsm_connection *connection);

HPSM_END_DECLS

#endif
