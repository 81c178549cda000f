/* Serial wrap-around, on a core whose serials are narrowed to 8 bits. */
#include "rig.h"

enum { LAPS = 3 * 256 + 5 };

static void churn(void) {
    SEND(NEXT, "exit a1, enter a1");
}

static void start_churning(const char *shape) {
    states(shape);
    TRANSITION(A1, NEXT, A1);
    TRANSITION(HPSM_ROOT, GO, 0, ACTION("go"));
}

START_TEST(a_live_token_stays_valid_and_unique_when_serials_wrap) {
    start_churning("a(a1)");
    start();
    hpsm_token outer = newest(A).token;
    for (int i = 0; i < LAPS; i++) {
        hpsm_token before = newest(A1).token;
        churn();
        ck_assert(newest(A1).token != 0 && newest(A1).token != outer);
        EXPECT(POST(GO, .token = newest(A1).token), HPSM_OK, "go");
        EXPECT(POST(GO, .token = outer), HPSM_OK, "go");
        EXPECT(POST(GO, .token = before), HPSM_E_STALE, "");
    }
}
END_TEST

START_TEST(the_order_of_pushes_holds_when_serials_wrap) {
    start_churning("p[left(l1 l2) a(a1) right(r1 r2)]");
    start();
    for (int i = 0; i < LAPS; i++) {
        GIVEN(move(HPSM_PUSH, R2));
        for (int j = 0; j < (i % 100 ? 1 : i); j++)
            churn();
        GIVEN(move(HPSM_PUSH, L2));
        ck_assert(newest(R2).pushed == 1 && newest(L2).pushed == 2);
        MOVE(HPSM_POP, 0, "exit l2, resume l1");
        MOVE(HPSM_POP, 0, "exit r2, resume r1");
    }
}
END_TEST

START_TEST(an_update_tells_old_activations_from_new_when_serials_wrap) {
    start_churning("p[a(a1) b(b1)]");
    WHEN("update a", .send = NEXT);
    rig.log_updates = true;
    start();
    for (int i = 0; i < LAPS; i++)
        UPDATE(1, "update p, update a, exit a1, enter a1, update b, update b1");
}
END_TEST

START_TEST(a_waiting_event_s_stale_token_does_not_come_back_to_life) {
    start_churning("a(a1)");
    start();
    for (int laps = 250; laps < 260; laps++) {
        RETURNS(POST(GO, .token = newest(A1).token, .delay = 1), HPSM_QUEUED);
        for (int i = 0; i < laps; i++)
            RETURNS(send_event(NEXT), HPSM_OK);
        RETURNS(update(1), HPSM_OK);
        MENTIONS(rig.log, "drop go (stale)");
        clear_log();
    }
}
END_TEST

int main(void) {
    return RUN_SUITES(SUITE("serials", a_live_token_stays_valid_and_unique_when_serials_wrap,
                            the_order_of_pushes_holds_when_serials_wrap,
                            an_update_tells_old_activations_from_new_when_serials_wrap,
                            a_waiting_event_s_stale_token_does_not_come_back_to_life));
}
