#define _DEFAULT_SOURCE

#include "fixture.h"

#include <string.h>
#include <sys/socket.h>

static hpsm_connection_status status(void) {
    return hpsm_connection_status_of(live.app.link.connection);
}

static void open_online(void) {
    open_game();
    await("connection", HPSM_CONNECTION_CONNECTED);
    moves_of("connection");
}

static void wait_out_the_backoff(hpsm_id then) {
    app_advance(&live.app, status().retry_in);
    await("connection", then);
}

START_TEST(the_link_backs_off_while_the_server_is_away_and_then_sends_its_score) {
    open_online();
    tap(SDLK_n);
    await("connection", HPSM_CONNECTION_RECONNECTING);
    double first_wait = status().retry_in;
    link_submit(&live.app.link, 4200);
    for (int i = 0; i < 3; i++)
        wait_out_the_backoff(HPSM_CONNECTION_RECONNECTING);
    ck_assert_double_gt(status().retry_in, 2 * first_wait);

    tap(SDLK_n);
    wait_out_the_backoff(HPSM_CONNECTION_CONNECTED);
    while (live.app.link.server_best == 0)
        pass(0);
    ck_assert_int_eq(live.app.link.server_best, 4200);
    close_game();
}
END_TEST

START_TEST(a_key_skips_the_wait) {
    open_online();
    tap(SDLK_n);
    await("connection", HPSM_CONNECTION_RECONNECTING);
    tap(SDLK_n);
    tap(SDLK_r);
    await("connection", HPSM_CONNECTION_CONNECTED);
    ck_assert_str_eq(moves_of("connection"), "connected -> reconnecting\n"
                                             "reconnecting -> connecting\n"
                                             "connecting -> connected\n");
    close_game();
}
END_TEST

START_TEST(a_long_stall_is_clamped_for_the_game_but_not_for_the_connection) {
    open_online();
    tap(SDLK_RETURN);
    tap(SDLK_n);
    await("connection", HPSM_CONNECTION_RECONNECTING);
    ck_assert_double_gt(status().retry_in, 0.25);
    app_advance(&live.app, 5);
    ck_assert_float_eq_tol(world_in_play()->score.seconds, 0.25f, 0.01f);
    ck_assert_int_eq(status().state, HPSM_CONNECTION_CONNECTING);
    close_game();
}
END_TEST

static void say(const struct wire *wire, const char *text) {
    ck_assert_int_eq(send(wire->socket, text, strlen(text), MSG_NOSIGNAL), (ssize_t)strlen(text));
}

START_TEST(nonsense_is_retried_and_another_version_is_not) {
    open_online();
    say(&live.app.link.server.clients[0], "BEST of luck\n");
    await("connection", HPSM_CONNECTION_RECONNECTING);
    ck_assert_str_eq(status().error.message, "The server made no sense");
    close_game();

    open_online();
    say(&live.app.link.server.clients[0], "HELLO 2\n");
    await("connection", HPSM_CONNECTION_GAVE_UP);
    ck_assert_str_eq(status().error.message, "The server is another version");
    close_game();
}
END_TEST

static const char *hear(struct server *server, struct wire *client) {
    static char line[LONGEST_LINE];
    while (!wire_receive(client, line)) {
        if (client->error)
            return "(closed)";
        server_serve(server);
    }
    return line;
}

START_TEST(the_server_joins_split_lines_and_drops_a_client_that_breaks_the_protocol) {
    static const char *const insults[] = {"SCORE -1\n", "BEST 5\n", "\n",
                                          "SCORE 00000000000000000000000000000000001\n"};
    struct server server = {0};
    ck_assert(server_start(&server));
    for (size_t i = 0; i < HPSM_COUNT(insults); i++) {
        struct wire client;
        wire_dial(&client, server.port);
        ck_assert_str_eq(hear(&server, &client), "HELLO 1");
        say(&client, "PING 7\r\nSCO");
        ck_assert_str_eq(hear(&server, &client), "PONG 7");
        say(&client, "RE 30\nSCORE 20\n");
        ck_assert_str_eq(hear(&server, &client), "BEST 30");
        ck_assert_str_eq(hear(&server, &client), "BEST 30");
        say(&client, insults[i]);
        ck_assert_str_eq(hear(&server, &client), "(closed)");
        wire_close(&client);
    }
    server_close(&server);
}
END_TEST

Suite *network_suite(void) {
    return SUITE("network", the_link_backs_off_while_the_server_is_away_and_then_sends_its_score,
                 a_key_skips_the_wait,
                 a_long_stall_is_clamped_for_the_game_but_not_for_the_connection,
                 nonsense_is_retried_and_another_version_is_not,
                 the_server_joins_split_lines_and_drops_a_client_that_breaks_the_protocol);
}
