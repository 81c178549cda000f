/* Rules that hold for every chart and script.
 *
 * HPSM_STEPS sets how many steps each property runs, and HPSM_SEED the first world's seed. The long
 * run is:
 *
 *     HPSM_STEPS=10000000 CK_RUN_SUITE=callbacks CK_TIMEOUT_MULTIPLIER=0 tests/property/properties
 */
#include "suite.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_IN_A_WORLD = 100, QUICK_STEPS = 15000 };
enum { BUSY_SCRIPT = PAYLOADS | REQUESTS | TICKS };

static uint64_t setting(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

/* Gives the number of times that it put its rule to the test. */
typedef int property(world *one, world *twin);

static void check_property(property *step, bool twins, unsigned features, unsigned optional) {
    uint64_t first = setting("HPSM_SEED", 1);
    uint64_t worlds = setting("HPSM_STEPS", QUICK_STEPS) / STEPS_IN_A_WORLD;
    uint64_t trials = 0;
    for (uint64_t seed = first; seed < first + worlds; seed++) {
        world *one = make_world(seed, features, optional);
        world *twin = twins ? make_world(seed, features & ~(unsigned)LEAN, optional) : NULL;
        for (int i = 0; i < STEPS_IN_A_WORLD; i++) {
            begin_step(one);
            if (twin)
                begin_step(twin);
            trials += (uint64_t)step(one, twin);
        }
        end_world(one);
        if (twin)
            end_world(twin);
    }
    ck_assert_uint_ge(trials, worlds);
}

static void require_same_story(world *one, world *twin) {
    record_machine(one->actors);
    record_machine(twin->actors);
    if (strcmp(one->transcript, twin->transcript) == 0)
        return;
    record(one, "but its twin has:");
    for (const char *line = twin->transcript; *line; line = strchr(line, '\n') + 1)
        record(one, "%.*s", (int)strcspn(line, "\n"), line);
    fail_world(one, "twins tell the same story");
}

static int act_alike(world *one, world *twin) {
    act(one->actors);
    act(twin->actors);
    require_same_story(one, twin);
    return 0;
}

static int act_once(world *one, world *twin) {
    (void)twin;
    act(&one->actors[roll(&one->dice, one->actor_count)]);
    return one->actors->stay_count > 0;
}

START_TEST(configurations_are_legal_each_enter_has_one_exit_and_pause_and_resume_alternate) {
    check_property(act_once, false, 0, ANY_CHART | BUSY_SCRIPT | LEAN | TIGHT_QUEUES);
}
END_TEST

START_TEST(each_payload_is_delivered_or_reported_once_whatever_callbacks_call) {
    check_property(act_once, false, BUSY_SCRIPT | MEDDLING | OBSERVERS,
                   ANY_CHART | LEAN | TIGHT_QUEUES);
}
END_TEST

static int act_and_judge(world *one, world *twin) {
    if (one->step == 1)
        judge_moves(one->actors);
    int running = act_once(one, twin);
    REQUIRE(one, one->actors->foretold_count == 0);
    return running;
}

START_TEST(each_hook_of_a_move_reads_what_observers_then_hear) {
    check_property(act_and_judge, false, 0, ANY_CHART | BUSY_SCRIPT | OBSERVERS);
}
END_TEST

static int act_and_reload(world *one, world *twin) {
    act_once(one, twin);
    return one_in(&one->dice, 4) ? reload_edited(one) : 0;
}

START_TEST(after_any_reload_survivors_are_as_they_were_and_the_rest_have_exited) {
    check_property(act_and_reload, false, RELOADS,
                   ANY_CHART | BUSY_SCRIPT | LEAN | TIGHT_QUEUES | MEDDLING | OBSERVERS);
}
END_TEST

/* Goes back to a state that is on some stack, so that most of these switches lift one. */
static int switch_back(world *one, world *twin) {
    hpsm_machine *machine = one->actors->machine;
    hpsm_activation before;
    act_once(one, twin);
    if (!hpsm_machine_activation(machine, (size_t)roll(&one->dice, 6), &before))
        return 0;
    /* Nothing is to follow the switch. */
    one->fuel = 0;
    hpsm_machine_discard(machine, HPSM_ANY_EVENT);
    hpsm_activation after;
    hpsm_result result = returned(one->actors, hpsm_machine_switch(machine, before.state, NULL));
    check_machine(one->actors);
    REQUIRE(one, before.suspended || result == HPSM_E_ON_STACK);
    REQUIRE(one, result != HPSM_OK || hpsm_machine_is_in(machine, before.state));
    return result == HPSM_OK && hpsm_machine_find(machine, before.state, &after) &&
           after.token == before.token;
}

START_TEST(after_a_switch_its_target_is_active_and_the_stacks_are_legal) {
    check_property(switch_back, false, STACKS, REGIONS | HISTORY | REPEATS | GUARDS | BUSY_SCRIPT);
}
END_TEST

/* A move that only one twin is asked for must leave them alike if it is refused. */
static int try_a_move(world *one, world *twin) {
    dice before = one->dice;
    hpsm_id target = 0;
    hpsm_op op = any_move(one, &target);
    one->dice = before;
    hpsm_result result = hpsm_machine_move(one->actors->machine, op, target, NULL);
    bool refused = result < 0 && result != HPSM_E_STEP_LIMIT;
    if (!refused)
        REQUIRE(twin, hpsm_machine_move(twin->actors->machine, op, target, NULL) == result);
    act_alike(one, twin);
    return refused;
}

START_TEST(a_refused_move_changes_nothing) {
    check_property(try_a_move, true, STACKS, ANY_CHART | BUSY_SCRIPT);
}
END_TEST

static int probe_then_send(world *one, world *twin) {
    hpsm_id event = any_event(one);
    hpsm_result foretold = hpsm_machine_probe(one->actors->machine, event, NULL, NULL, NULL);
    hpsm_result result =
        returned(one->actors, hpsm_machine_send(one->actors->machine, event, NULL));
    REQUIRE(one, result == foretold || result == HPSM_E_STEP_LIMIT);
    returned(twin->actors, hpsm_machine_send(twin->actors->machine, any_event(twin), NULL));
    act_alike(one, twin);
    return result == HPSM_OK;
}

START_TEST(a_probe_foretells_the_result_and_changes_nothing) {
    check_property(probe_then_send, true, 0, ANY_CHART | BUSY_SCRIPT);
}
END_TEST

static bool an_active_state_has_a_transition(const world *in, hpsm_id event) {
    for (size_t i = 0; i < in->plan.desc.transition_count; i++) {
        const hpsm_transition_desc *transition = &in->plan.transitions[i];
        bool listens =
            transition->from == HPSM_ANY_STATE
                ? !hpsm_machine_find(in->actors->machine, transition->to, &(hpsm_activation){0})
                : hpsm_machine_is_in(in->actors->machine, transition->from);
        if (listens && hpsm_chart_matches(in->chart, transition->on, event))
            return true;
    }
    return false;
}

static int send_an_event(world *one, world *twin) {
    hpsm_id event = any_event(one);
    bool heard = an_active_state_has_a_transition(one, event);
    int fuel = one->fuel;
    one->fuel = 0;
    hpsm_result foretold = hpsm_machine_probe(one->actors->machine, event, NULL, NULL, NULL);
    one->fuel = fuel;
    hpsm_result result =
        returned(one->actors, hpsm_machine_send(one->actors->machine, event, NULL));
    /* The step limit hides what became of the event, so the probe is asked before it is sent. */
    REQUIRE(one, foretold == HPSM_E_NOT_RUNNING || heard == (foretold != HPSM_UNHANDLED));
    REQUIRE(one, result == HPSM_E_NOT_RUNNING || result == HPSM_E_STEP_LIMIT ||
                     heard == (result != HPSM_UNHANDLED));
    act_once(one, twin);
    return heard;
}

START_TEST(an_event_is_unhandled_only_if_no_active_state_has_a_transition_for_it) {
    check_property(send_an_event, false, 0, (ANY_CHART & ~DEFERRAL) | BUSY_SCRIPT);
}
END_TEST

static int update_then_probe(world *one, world *twin) {
    hpsm_machine *machine = one->actors->machine;
    hpsm_result result =
        returned(one->actors, hpsm_machine_update(machine, roll(&one->dice, 3) / 8.0));
    hpsm_result verdict = hpsm_machine_probe(machine, HPSM_NO_EVENT, NULL, NULL, NULL);
    REQUIRE(one, result == HPSM_E_STEP_LIMIT || verdict != HPSM_OK);
    act_once(one, twin);
    return verdict == HPSM_GUARDED;
}

START_TEST(an_update_leaves_no_eventless_or_timed_transition_enabled) {
    check_property(update_then_probe, false, EVENTLESS | TIMERS,
                   (ANY_CHART & ~POLLING) | BUSY_SCRIPT);
}
END_TEST

static void update_in_parts(world *in, bool split) {
    double first = roll_seconds(&in->dice, 16);
    double second = roll_seconds(&in->dice, 16);
    const double parts[] = {0, split ? first : first + second, split ? second : 0};
    for (size_t i = 0; i < HPSM_COUNT(parts); i++)
        in->met_step_limit |= hpsm_machine_update(in->actors->machine, parts[i]) != HPSM_OK;
}

/* The update of 0 lets the guards' new answers settle. A machine that has met the step limit is
 * not at rest, so it goes on wherever an update ends. */
static int split_an_update(world *one, world *twin) {
    update_in_parts(one, false);
    update_in_parts(twin, true);
    if (one->met_step_limit || twin->met_step_limit)
        return 0;
    bool moved = one->length > 0;
    act_alike(one, twin);
    return moved;
}

START_TEST(splitting_an_update_changes_no_timed_move) {
    check_property(split_an_update, true, TIMERS, (ANY_CHART & ~POLLING) | PAYLOADS | REQUESTS);
}
END_TEST

static void transfer(world *in, hpsm_machine *to, const hpsm_machine *from) {
    static unsigned char bytes[1 << 16];
    if (in->step % 4 == 0) {
        REQUIRE(in, hpsm_machine_copy(to, from) == HPSM_OK);
        return;
    }
    hpsm_error error;
    size_t size = hpsm_machine_save(from, bytes, sizeof bytes, &parcel_codec, &error);
    if (error.code != HPSM_OK ||
        hpsm_machine_restore(to, bytes, size, &parcel_codec, &error) != HPSM_OK)
        fail_world(in, error.message);
}

/* One twin moves into a new machine before it acts. Tokens do not move with it. */
static int move_house(world *one, world *twin) {
    actor *mover = twin->actors;
    hpsm_machine *house = hpsm_machine_create(twin->chart, mover);
    transfer(twin, house, mover->machine);
    twin->muted = true;
    hpsm_machine_destroy(mover->machine);
    twin->muted = false;
    mover->machine = house;
    mover->stale_token = one->actors->stale_token = 0;
    adopt_stays(mover);
    check_machine(mover);
    return act_alike(one, twin) + (mover->stay_count > 0);
}

static int sometimes_move_house(world *one, world *twin) {
    return ((uint64_t)one->step + one->seed) % 3 ? act_alike(one, twin) : move_house(one, twin);
}

START_TEST(a_restored_or_copied_machine_has_the_same_future) {
    check_property(sometimes_move_house, true, 0, ANY_CHART | BUSY_SCRIPT | LEAN);
}
END_TEST

static void follow_transitions(world *in) {
    hpsm_machine *machine = in->actors->machine;
    hpsm_machine_start(machine, NULL);
    returned(in->actors, hpsm_machine_send(machine, any_event(in), NULL));
    returned(in->actors, hpsm_machine_update(machine, roll_seconds(&in->dice, 4)));
    check_machine(in->actors);
}

static int follow_transitions_alike(world *one, world *twin) {
    follow_transitions(one);
    follow_transitions(twin);
    require_same_story(one, twin);
    return one->actors->stay_count > 0;
}

START_TEST(a_lean_machine_has_room_for_all_that_its_transitions_can_do) {
    check_property(follow_transitions_alike, true, LEAN | STACKS, ANY_CHART & ~REPEATS);
}
END_TEST

int main(void) {
    return RUN_SUITES(
        SUITE("callbacks", each_payload_is_delivered_or_reported_once_whatever_callbacks_call),
        SUITE("reloads", after_any_reload_survivors_are_as_they_were_and_the_rest_have_exited),
        SUITE("properties",
              configurations_are_legal_each_enter_has_one_exit_and_pause_and_resume_alternate,
              each_hook_of_a_move_reads_what_observers_then_hear,
              after_a_switch_its_target_is_active_and_the_stacks_are_legal,
              a_refused_move_changes_nothing, a_probe_foretells_the_result_and_changes_nothing,
              an_event_is_unhandled_only_if_no_active_state_has_a_transition_for_it,
              an_update_leaves_no_eventless_or_timed_transition_enabled,
              splitting_an_update_changes_no_timed_move,
              a_restored_or_copied_machine_has_the_same_future,
              a_lean_machine_has_room_for_all_that_its_transitions_can_do));
}
