/* Random calls on connections of every shape, from outside and from their own callbacks. */
#include "../random.h"
#include "fixture.h"

static struct {
    hpsm_token live;  /* The attempt that has been dialled and not hung up. */
    hpsm_token stale; /* The one before it. */
    bool said_goodbye, goes_offline, online, quiet;
    unsigned dials, hang_ups, pings;
    unsigned states_seen; /* A bit for each. */
} run;

static void report_at_random(void) {
    bool late = draw(8) == 0;
    hpsm_token token = late ? run.stale : run.live;
    hpsm_result result = HPSM_E_STALE;
    switch (draw(12)) {
    case 0:
        result = hpsm_connection_lost(peer, token, 1, "reset");
        break;
    case 1:
        result = hpsm_connection_retry_after(peer, token, draw(3));
        break;
    case 2:
        result = draw(3) ? result : hpsm_connection_fatal(peer, token, 2, "banned");
        break;
    case 3:
    case 4:
        result = hpsm_connection_next_stage(peer, token);
        break;
    case 5:
        result = hpsm_connection_sent(peer, token);
        break;
    case 6:
    case 7:
        result = hpsm_connection_heard(peer, token);
        break;
    default:
        result = hpsm_connection_established(peer, token);
        break;
    }
    REQUIRE(!late || result == HPSM_E_STALE);
}

static void ask_at_random(void) {
    switch (draw(12)) {
    case 0:
        hpsm_connection_close(peer);
        break;
    case 1:
        hpsm_connection_retry_now(peer);
        break;
    case 2:
    case 3:
        hpsm_connection_open(peer);
        break;
    case 4:
        if (!run.goes_offline)
            break;
        run.online = draw(4) != 0;
        REQUIRE(hpsm_connection_set_online(peer, run.online) >= 0);
        break;
    case 5:
        REQUIRE(RETIME(NULL, .silence_timeout = 1 + draw(9), .connect_timeout = 1 + draw(4)) >= 0);
        break;
    default:
        report_at_random();
        break;
    }
}

static void maybe_call_back(void) {
    while (!run.quiet && draw(4) == 0)
        ask_at_random();
}

static void checked_dial(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)user;
    REQUIRE(!run.live && attempt && attempt != run.stale);
    REQUIRE(hpsm_connection_status_of(connection).endpoint < 3);
    run.live = attempt;
    run.said_goodbye = false;
    run.dials++;
    maybe_call_back();
}

static void checked_hang_up(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)user;
    hpsm_connection_cause why = hpsm_connection_status_of(connection).ended_by;
    REQUIRE(attempt == run.live && why != HPSM_CAUSE_NONE);
    REQUIRE(!run.said_goodbye || why == HPSM_CAUSE_CLOSED);
    run.stale = attempt;
    run.live = 0;
    run.hang_ups++;
    maybe_call_back();
}

static void checked_ping(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)user;
    REQUIRE(attempt == run.live && !run.said_goodbye);
    REQUIRE(hpsm_connection_status_of(connection).state == HPSM_CONNECTION_CONNECTED);
    run.pings++;
    maybe_call_back();
}

static void checked_goodbye(hpsm_connection *connection, hpsm_token attempt, void *user) {
    (void)connection, (void)user;
    REQUIRE(attempt == run.live && !run.said_goodbye);
    run.said_goodbye = true;
    maybe_call_back();
}

static void check_at_rest(void) {
    hpsm_connection_status status = STATUS;
    hpsm_machine *machine = hpsm_connection_machine(peer);
    bool linked = hpsm_machine_is_in(machine, HPSM_CONNECTION_ATTEMPT);
    bool waiting = status.state == HPSM_CONNECTION_RECONNECTING;
    REQUIRE(hpsm_machine_is_in(machine, status.state));
    REQUIRE(status.token == run.live && linked == (run.live != 0));
    REQUIRE(run.online ? status.state != HPSM_CONNECTION_OFFLINE : !linked && !waiting);
    REQUIRE(waiting == (isfinite(status.retry_in) != 0));
    /* Whatever is under way ends by itself, and a poll loop never spins. */
    double deadline = hpsm_connection_next_deadline(peer);
    REQUIRE(deadline > 0 && (isfinite(deadline) != 0) == (linked || waiting));
    REQUIRE(hpsm_machine_mistake(machine, NULL) == HPSM_OK);
    run.states_seen |= 1U << (unsigned)status.state;
}

static void pass_at_random(void) {
    static const double steps[] = {0, 0.001, 0.25, 0.5, 1, 3600};
    unsigned pings = run.pings, dials = run.dials;
    run.quiet = draw(2);
    pass(steps[draw(HPSM_COUNT(steps))]);
    REQUIRE(run.pings - pings <= 1);
    REQUIRE(!run.quiet || run.dials - dials <= 1);
    run.quiet = false;
}

static hpsm_connection_desc random_desc(void) {
    static const hpsm_connection_stage stages[] = {{.name = "resolve", .timeout = 1},
                                                   {.name = "tls", .timeout = 0},
                                                   {.name = "sign in", .timeout = 2}};
    hpsm_connection_desc desc = {.dial = checked_dial,
                                 .hang_up = checked_hang_up,
                                 .ping = checked_ping,
                                 .seed = current_seed,
                                 .silence_timeout = 4};
    desc.max_attempts = draw(4);
    desc.endpoint_count = draw(4);
    desc.keepalive = draw(3);
    desc.min_uptime = draw(3);
    desc.goes_offline = run.goes_offline = draw(2);
    desc.goodbye = draw(2) ? checked_goodbye : NULL;
    desc.stage_count = draw(4);
    desc.stages = desc.stage_count ? stages : NULL;
    return desc;
}

START_TEST(each_dial_has_one_hang_up_and_the_status_agrees_with_the_machine) {
    for (uint32_t seed = 1; seed <= 400; seed++) {
        use_seed(seed);
        run.stale = 0;
        run.online = true;
        hpsm_connection_desc desc = random_desc();
        peer = hpsm_connection_create(&desc, NULL);
        REQUIRE(peer);
        for (int step = 0; step < 300; step++) {
            if (draw(3))
                ask_at_random();
            else
                pass_at_random();
            check_at_rest();
        }
        run.quiet = true;
        OK(hpsm_connection_destroy(peer));
        run.quiet = false;
        REQUIRE(!run.live && run.dials == run.hang_ups);
    }
    /* Every state that a status can give was reached. */
    for (unsigned state = HPSM_CONNECTION_DISCONNECTED; state <= HPSM_CONNECTION_CLOSING; state++)
        REQUIRE(state == HPSM_CONNECTION_ATTEMPT || (run.states_seen >> state & 1U));
    ck_assert_uint_gt(run.pings, 1000);
}
END_TEST

Suite *connection_property_suite(void) {
    return SUITE("connection property",
                 each_dial_has_one_hang_up_and_the_status_agrees_with_the_machine);
}
