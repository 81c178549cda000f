/* On random charts and scripts, what the reader says is what the real machines were. */
#define _DEFAULT_SOURCE

#include "../../../property/world.h"
#include "common.h"

#include <stdlib.h>

enum { WORLDS = 60, STEPS = 40 };

/* A move or a refusal, as a second observer saw it. */
struct sighting {
    struct sighting *next;
    char *state;
    char tries[1024]; /* For an event: each transition tried, with its result. */
};

struct witness {
    hpsm_observer observer;
    struct sighting *first, **end;
    char tries[1024];
};

static void note_try(char *tries, size_t room, int transition, int result) {
    size_t used = strlen(tries);
    snprintf(tries + used, room - used, "<%d:%d>", transition, result);
}

static void watch(const hpsm_trace *trace, void *user) {
    struct witness *witness = user;
    if (trace->kind == HPSM_TRACE_EVENT)
        witness->tries[0] = '\0';
    if (trace->kind == HPSM_TRACE_TRANSITION && trace->event > 0)
        note_try(witness->tries, sizeof witness->tries, trace->transition, trace->result);
    if (trace->kind != HPSM_TRACE_MOVE && trace->kind != HPSM_TRACE_REFUSAL)
        return;
    struct sighting *seen = calloc(1, sizeof *seen);
    ck_assert_ptr_nonnull(seen);
    seen->state = strdup(words_for_machine(trace->machine));
    bool had_tries = trace->transition >= 0 && trace->event > 0;
    if (had_tries && !strstr(witness->tries, ":6>")) /* The reader lists one overruled only once. */
        memcpy(seen->tries, witness->tries, sizeof seen->tries);
    *witness->end = seen;
    witness->end = &seen->next;
}

/* The log's own refusal, of a timeout that is due, is none that the engine reports. */
static bool was_reported(const cJSON *entry) {
    return field_is(entry, "kind", "move") ||
           (field_is(entry, "kind", "refusal") && !field_is(entry, "cause", "timeout"));
}

static void require_equal(const world *in, const char *real, const char *read) {
    if (strcmp(real, read) != 0)
        ck_abort_msg("seed %d: the machine had\n%.1500s\nbut the reader says\n%.1500s",
                     (int)in->seed, real, read);
}

static void check_tries(const world *in, const cJSON *entry, const struct sighting *seen) {
    char tries[sizeof seen->tries] = "";
    const cJSON *item;
    cJSON_ArrayForEach(item, array_field(entry, "tries")) {
        note_try(tries, sizeof tries, integer_field(item, "transition", -1),
                 integer_field(item, "result", 99));
    }
    if (seen->tries[0])
        require_equal(in, seen->tries, tries);
    char enabled[32] = "";
    note_try(enabled, sizeof enabled, integer_field(entry, "transition", -1), HPSM_OK);
    if (field_is(entry, "kind", "move") && field(entry, "transition"))
        REQUIRE(in, strstr(tries, enabled));
}

static int check_timeline(const world *in, struct trace *trace, size_t machine,
                          struct witness *witness) {
    int checked = 0;
    for (size_t i = 0; i < trace_entry_count(trace, machine); i++) {
        cJSON *window = trace_entries(trace, machine, i, 1);
        if (was_reported(window->child)) {
            struct sighting *seen = witness->first;
            REQUIRE(in, seen);
            require_equal(in, seen->state, state_of(trace, machine, i));
            check_tries(in, window->child, seen);
            witness->first = seen->next;
            free(seen->state);
            free(seen);
            checked++;
        }
        cJSON_Delete(window);
    }
    REQUIRE(in, !witness->first);
    return checked;
}

static void check_present(const world *in, struct rig *rig, size_t machine) {
    const hpsm_machine *real = in->actors[machine].machine;
    REQUIRE(in, hpsm_trace_log_flush(&rig->log) == HPSM_OK);
    char *expected = strdup(words_for_machine(real));
    require_equal(in, expected, state_of(rig->trace, machine, TRACE_NOW));
    free(expected);

    cJSON *state = trace_state(rig->trace, machine, TRACE_NOW);
    const hpsm_chart *chart = trace_chart(rig->trace, (size_t)integer_field(state, "chart", -1));
    cJSON_Delete(state);
    hpsm_chart_diagram(hpsm_machine_chart(real), HPSM_DOT, page());
    expected = strdup(written());
    REQUIRE(in, hpsm_chart_diagram(chart, HPSM_DOT, page()) == HPSM_OK);
    require_equal(in, expected, written());
    free(expected);
}

static int check_world(world *in) {
    struct rig rig = open_rig();
    struct witness witnesses[ACTORS];
    const size_t count = (size_t)in->actor_count;
    for (size_t i = 0; i < count; i++) {
        witnesses[i] = (struct witness){.observer = {.on_trace = watch, .user = &witnesses[i]},
                                        .end = &witnesses[i].first};
        hpsm_trace_log_add(&rig.log, in->actors[i].machine, NULL);
        hpsm_machine_subscribe(in->actors[i].machine, &witnesses[i].observer);
    }
    for (int step = 0; step < STEPS && !in->met_step_limit; step++) {
        size_t chosen = (size_t)roll(&in->dice, in->actor_count);
        begin_step(in);
        act(&in->actors[chosen]);
        if ((in->features & RELOADS) && one_in(&in->dice, 6))
            reload_edited(in);
        if (one_in(&in->dice, 6) && hpsm_observer_machine(&witnesses[chosen].observer))
            check_present(in, &rig, chosen);
    }
    int checked = 0;
    catch_up(rig.trace);
    for (size_t i = 0; i < count; i++) {
        hpsm_machine_unsubscribe(in->actors[i].machine, &witnesses[i].observer);
        checked += check_timeline(in, rig.trace, i, &witnesses[i]);
    }
    close_rig(&rig);
    end_world(in);
    return checked;
}

/* HPSM_WORLDS makes the run longer. */
static void check_worlds(unsigned features) {
    const char *setting = getenv("HPSM_WORLDS");
    uint64_t worlds = setting ? strtoull(setting, NULL, 10) : WORLDS;
    uint64_t checked = 0;
    for (uint64_t seed = 1; seed <= worlds; seed++)
        checked += (uint64_t)check_world(
            make_world(seed, features, ANY_CHART | PAYLOADS | REQUESTS | TICKS | LEAN));
    ck_assert_uint_ge(checked, worlds * 10);
}

START_TEST(each_entry_gives_the_state_and_the_tries_that_the_machine_had) {
    check_worlds(0);
}
END_TEST

START_TEST(so_it_does_while_machines_drive_each_other) {
    check_worlds(MEDDLING);
}
END_TEST

START_TEST(so_it_does_across_reloads) {
    check_worlds(RELOADS);
}
END_TEST

Suite *fidelity_suite(void) {
    return SUITE("fidelity", each_entry_gives_the_state_and_the_tries_that_the_machine_had,
                 so_it_does_while_machines_drive_each_other, so_it_does_across_reloads);
}
