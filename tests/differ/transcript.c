/* Prints all that a program sees of the library, for each seed from FIRST to LAST.
 *
 * With one seed it prints the charts too, and loses no line if it crashes.
 */
#define _DEFAULT_SOURCE

#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEPS = 80, MOST_CALLBACKS = 3000, SECONDS_FOR_A_SEED = 30 };

static int pick(trial *in, int first, int second, int third, int fourth) {
    const int choices[] = {first, second, third, fourth};
    return choices[roll(&in->dice, 4)];
}

/* An engine skips what a chart does not use, so some charts must use very little. */
static void pick_habits(trial *in) {
    habits *picked = &in->habits;
    int share = pick(in, 1, 3, 5, 7);
    for (unsigned feature = 1; feature <= ANY_CHART; feature <<= 1)
        if (roll(&in->dice, 8) < share)
            picked->features |= feature;
    if (one_in(&in->dice, 3))
        picked->features |= LEAN;
    if (one_in(&in->dice, 5))
        picked->features |= SCREENS | STACKS;
    picked->crowded = one_in(&in->dice, 5);
    picked->observes = one_in(&in->dice, 2);
    picked->traces = one_in(&in->dice, 2);
    picked->hook_rarity = pick(in, 1, 1, 2, 8);
    picked->payload_rarity = picked->crowded ? pick(in, 0, 1, 1, 2) : pick(in, 0, 2, 3, 8);
    picked->query_rarity = pick(in, 0, 2, 8, 30);
    picked->mistake_rarity = pick(in, 0, 0, 30, 100);
    picked->fuel = pick(in, 0, 2, 5, 9);
    for (int i = 0; i < VARIANT_TRANSITIONS; i++)
        in->open_guards[i] = one_in(&in->dice, 3);
}

static void compile(trial *in, variant *chart, const char *name, bool shown) {
    if (shown) {
        record(in, "# The %s chart", name);
        print_variant(chart);
    }
    hpsm_error error;
    chart->chart = hpsm_chart_create(&chart->desc, &error);
    if (!chart->chart) {
        record_error(in, &error);
        exit(EXIT_FAILURE);
    }
    record(in, MARK_CHART_SIZE "%u", (unsigned)hpsm_chart_size(&chart->desc));
    record(in, MARK_MACHINE_SIZE "%u", (unsigned)hpsm_machine_size(chart->chart));
    record_chart(in, chart->chart);
}

static void make_players(trial *in) {
    in->player_count = pick(in, 1, 2, 3, PLAYERS);
    int originals = in->player_count > 1 ? in->player_count - 1 : 1;
    if (one_in(&in->dice, 4))
        in->pool =
            hpsm_pool_create(in->original.chart, (size_t)originals, in->players, sizeof(player));
    for (int i = 0; i < in->player_count; i++) {
        player *each = &in->players[i];
        each->trial = in;
        each->number = i;
        each->variant = i < originals ? &in->original : &in->edited;
        each->pooled = in->pool && i < originals;
        each->machine = each->pooled ? hpsm_pool_machine(in->pool, (size_t)i)
                                     : hpsm_machine_create(each->variant->chart, each);
    }
}

static void take_step(trial *in) {
    record(in, "step %d", ++in->step);
    in->fuel = roll(&in->dice, in->habits.fuel + 1);
    if (in->habits.crowded && one_in(&in->dice, 60))
        in->fuel = 130; /* Enough to fill the call's queue. */
    bool *guard = &in->open_guards[roll(&in->dice, (int)in->original.desc.transition_count)];
    *guard = one_in(&in->dice, 3);
    player *subject = &in->players[one_in(&in->dice, 2) ? 0 : roll(&in->dice, in->player_count)];
    act(subject, NULL);
    /* A query may bring the machine's own records up to date, so some programs seldom ask. */
    if (in->habits.query_rarity > 0 || one_in(&in->dice, 8))
        record_machine(subject);
    for (int i = 0; in->habits.crowded && i < in->player_count; i++)
        check_room(&in->players[i]);
}

static void destroy_pool(trial *in) {
    record(in, "destroy the pool");
    in->fuel = in->habits.fuel;
    in->pool_is_dying = true;
    in->depth++;
    hpsm_result result = hpsm_pool_destroy(in->pool);
    in->depth--;
    record(in, MARK_RETURN "%d", (int)result);
}

static void destroy_players(trial *in) {
    in->step++;
    for (int i = 0; i < in->player_count; i++)
        record_machine(&in->players[i]);
    if (in->pool)
        destroy_pool(in);
    in->fuel = 0; /* Callbacks must not reach the machines that are gone. */
    for (player *each = in->players; each < in->players + in->player_count; each++) {
        if (!each->pooled)
            record(in, "destroyed: %d", (int)hpsm_machine_destroy(each->machine));
        for (int i = 0; i < OBSERVERS_EACH; i++)
            if (hpsm_observer_machine(&each->listeners[i].observer))
                record(in, "observer %d of machine %d is still subscribed", i, each->number);
    }
}

static void run_trial(unsigned seed, bool shown) {
    trial *in = calloc(1, sizeof *in);
    if (!in)
        exit(EXIT_FAILURE);
    in->dice.state = seed;
    record(in, MARK_SEED "%u", seed);
    pick_habits(in);
    draw_variants(in);
    compile(in, &in->original, "original", shown);
    compile(in, &in->edited, "edited", shown);
    make_players(in);
    while (in->step < STEPS && in->callbacks < MOST_CALLBACKS)
        take_step(in);
    destroy_players(in);
    hpsm_chart_destroy(in->original.chart);
    hpsm_chart_destroy(in->edited.chart);
    record(in, MARK_END);
    free(in);
}

int main(int argc, char **argv) {
    static char buffer[1 << 16];
    if (argc != 3) {
        fputs("usage: transcript FIRST LAST\n", stderr);
        return 2;
    }
    unsigned long first = strtoul(argv[1], NULL, 10);
    unsigned long last = strtoul(argv[2], NULL, 10);
    setvbuf(stdout, buffer, first == last ? _IOLBF : _IOFBF, sizeof buffer);
    for (unsigned long seed = first; seed <= last; seed++) {
        alarm(SECONDS_FOR_A_SEED);
        run_trial((unsigned)seed, first == last);
        alarm(0);
        fflush(stdout); /* So that a crash is laid to the right seed. */
    }
    return EXIT_SUCCESS;
}
