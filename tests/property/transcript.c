/* Prints what many seeded worlds do, so that two builds of the core can be compared.
 *
 * With no argument it prints a seed and a hash for each world, and with a seed that world in full.
 */
#include "world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORLDS = 1000, STEPS = 100 };

/* Most worlds are plain enough for the engine's shortcut to be taken. */
static world *world_for(uint64_t seed) {
    unsigned script = REQUESTS | MEDDLING | OBSERVERS | LEAN | FEW_HOOKS;
    const unsigned optional[] = {
        script, script | STACKS | GUARDS, script | HISTORY | FINALS | DEFERRAL | PAYLOADS,
        script | TIMERS | EVENTLESS | POLLING, script | ANY_CHART | PAYLOADS};
    unsigned features = seed % 2 ? TICKS : TICKS | SCREENS | STACKS | FEW_HOOKS;
    return make_world(seed, features, optional[seed % HPSM_COUNT(optional)]);
}

/* FNV-1a. */
static uint64_t hash_on(uint64_t hash, const char *text) {
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash;
}

static void run_world(uint64_t seed, bool in_full) {
    world *running = world_for(seed);
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    if (in_full)
        print_chart(&running->plan);
    for (int i = 0; i < STEPS; i++) {
        begin_step(running);
        act(running->actors);
        record_machine(running->actors);
        record(running, "  latest refusal %d",
               (int)hpsm_machine_error(running->actors->machine, NULL));
        hash = hash_on(hash, running->transcript);
        if (in_full)
            printf("step %d\n%s", running->step, running->transcript);
    }
    end_world(running);
    printf("%" PRIu64 " %016" PRIx64 "\n", seed, hash);
}

int main(int argc, char **argv) {
    if (argc > 1)
        run_world(strtoull(argv[1], NULL, 10), true);
    else
        for (uint64_t seed = 1; seed <= WORLDS; seed++)
            run_world(seed, false);
    return EXIT_SUCCESS;
}
