#include "fixture.h"

#include <hpsm/mailbox.h>

hpsm_connection *peer;
hpsm_token dialled;

void dial(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)user;
    dialled = attempt;
    note("dial %u", (unsigned)hpsm_connection_status_of(connection).attempt);
}

void hang_up(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)user;
    note(attempt == dialled ? "hang up" : "hang up the wrong attempt");
}

void ping(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)user;
    note(attempt == dialled ? "ping" : "ping the wrong attempt");
}

void goodbye(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)user;
    note(attempt == dialled ? "goodbye" : "goodbye to the wrong attempt");
}

void hang_up_with_reason(hpsm_connection *connection, hpsm_token attempt, void *user) {
    static const char *const reasons[] = {
        [HPSM_CAUSE_NONE] = "none",       [HPSM_CAUSE_LOST] = "lost",
        [HPSM_CAUSE_FATAL] = "fatal",     [HPSM_CAUSE_TIMEOUT] = "timeout",
        [HPSM_CAUSE_SILENCE] = "silence", [HPSM_CAUSE_RETRY_AFTER] = "retry after",
        [HPSM_CAUSE_CLOSED] = "closed",   [HPSM_CAUSE_OFFLINE] = "offline"};
    (void)attempt, (void)user;
    note("hang up: %s", reasons[hpsm_connection_status_of(connection).ended_by]);
}

void open_connection(hpsm_connection_desc desc) {
    notes();
    desc.dial = desc.dial ? desc.dial : dial;
    desc.hang_up = desc.hang_up ? desc.hang_up : hang_up;
    hpsm_error error;
    peer = hpsm_connection_create(&desc, &error);
    ck_assert_msg(peer, "%s", error.message);
    OK(hpsm_connection_open(peer));
}

void establish(void) {
    OK(hpsm_connection_established(peer, dialled));
}

void report_by_mailbox(hpsm_id event) {
    hpsm_mailbox *mailbox = hpsm_mailbox_create(hpsm_connection_machine(peer), NULL, NULL);
    EXPECT(HPSM_QUEUED,
           hpsm_mailbox_post(mailbox, &(hpsm_message){.event = event, .token = dialled}));
    OK(hpsm_mailbox_drain(mailbox));
    OK(hpsm_mailbox_destroy(mailbox));
}

void pass(double seconds) {
    OK(hpsm_connection_update(peer, seconds));
}

double fail_and_wait(void) {
    OK(hpsm_connection_lost(peer, dialled, 0, NULL));
    double delay = hpsm_connection_next_deadline(peer);
    ck_assert_double_eq(STATUS.retry_in, delay);
    pass(delay);
    EXPECT_STATE(CONNECTING);
    return delay;
}

static void note_unless_stopping(const hpsm_move *move, void *user) {
    if (move->to)
        note_move(move, user);
}

void observe_peer(void) {
    static hpsm_observer observer;
    observer = (hpsm_observer){.on_state_changed = note_unless_stopping};
    OK(hpsm_machine_subscribe(hpsm_connection_machine(peer), &observer));
}

void expect_error(hpsm_connection_cause cause, int32_t code, const char *message) {
    hpsm_connection_status status = STATUS;
    ck_assert_int_eq(status.cause, cause);
    ck_assert_int_eq(status.error.code, code);
    ck_assert_str_eq(status.error.message, message);
}
