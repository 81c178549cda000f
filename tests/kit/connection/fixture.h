/* One connection, whose transport writes what it is asked to the journal. */
#ifndef TESTS_KIT_CONNECTION_FIXTURE_H
#define TESTS_KIT_CONNECTION_FIXTURE_H

#include <hpsm/connection.h>
#include <math.h>

#include "../kit_tests.h"

extern hpsm_connection *peer;
extern hpsm_token dialled; /* The token of the latest dial. */

#define STATUS hpsm_connection_status_of(peer)
#define EXPECT_STATE(name) ck_assert_int_eq(STATUS.state, HPSM_CONNECTION_##name)
#define EXPECT_DEADLINE(seconds)                                                                   \
    ck_assert_double_eq_tol(hpsm_connection_next_deadline(peer), (seconds), 1e-8)
#define OPEN(...) open_connection((hpsm_connection_desc){__VA_ARGS__})
/* The same, then completes the handshake and clears the journal. */
#define CONNECT(...) (OPEN(__VA_ARGS__), establish(), (void)notes())
#define RETIME(error, ...)                                                                         \
    hpsm_connection_retime(peer, &(hpsm_connection_desc){__VA_ARGS__}, (error))
#define STAGES(array) .stages = (array), .stage_count = HPSM_COUNT(array)

/* Checks the journal, in which destroying the connection comes last. */
#define FINISH(expected)                                                                           \
    do {                                                                                           \
        OK(hpsm_connection_destroy(peer));                                                         \
        EXPECT_NOTES(expected);                                                                    \
    } while (0)

hpsm_transport_fn dial, hang_up, ping, goodbye;
/* A `hang_up` that notes why it is called. */
hpsm_transport_fn hang_up_with_reason;

/* Clears the journal, then makes `peer` and opens it. `dial` and `hang_up` have defaults. */
void open_connection(hpsm_connection_desc desc);
void establish(void);
/* Posts an event for the latest dial to a mailbox, and drains that. */
void report_by_mailbox(hpsm_id event);
void pass(double seconds);
/* Fails the attempt, sleeps as a poll loop would until the next, and gives the delay. */
double fail_and_wait(void);
/* Notes each move of `peer` until it is destroyed. */
void observe_peer(void);
void expect_error(hpsm_connection_cause cause, int32_t code, const char *message);

#endif
