#include "world.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void record(world *recording, const char *format, ...) {
    enum { LONGEST_LINE = 512 };
    if (recording->length + LONGEST_LINE >= sizeof recording->transcript)
        return;
    char *line = recording->transcript + recording->length;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, LONGEST_LINE - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    memcpy(line + length, "\n", 2);
    recording->length += length + 1;
}

void record_machine(const actor *subject) {
    hpsm_activation found;
    for (size_t i = 0; hpsm_machine_activation(subject->machine, i, &found); i++)
        record(subject->world, "  state %d: depth %u pushed %u suspended %u time %g data %u",
               (int)found.state, (unsigned)found.depth, (unsigned)found.pushed,
               (unsigned)found.suspended, found.time,
               found.data ? (unsigned)*(const uint32_t *)found.data : 0);
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(subject->machine, i, &wait); i++)
        record(subject->world, "  wait: transition %d event %d left %g deferred %d frozen %d",
               (int)wait.transition, (int)wait.event, wait.seconds, wait.kept, wait.frozen);
    record(subject->world, "  final %d, next deadline %g",
           (int)hpsm_machine_final(subject->machine), hpsm_machine_next_deadline(subject->machine));
}

void fail_world(const world *failed, const char *rule) {
    print_chart(&failed->plan);
    for (const char *line = failed->transcript; *line; line = strchr(line, '\n') + 1)
        printf("# %.*s\n", (int)strcspn(line, "\n"), line);
    printf("# seed %" PRIu64 ", features %#x, step %d breaks: %s\n", failed->seed, failed->features,
           failed->step, rule);
    exit(EXIT_FAILURE);
}

world *make_world(uint64_t seed, unsigned features, unsigned optional) {
    world *made = calloc(1, sizeof *made);
    if (!made)
        exit(EXIT_FAILURE);
    made->seed = made->dice.state = seed;
    for (unsigned feature = 1; feature <= optional; feature <<= 1)
        features |= one_in(&made->dice, 3) ? 0 : optional & feature;
    made->features = features;
    draw_chart(&made->plan, &made->dice, features, parcel_type(1));
    attach_hooks(made);
    made->plan.desc.limits.machine_bytes = features & RELOADS ? RELOADED_BYTES : 0;
    hpsm_error error;
    made->chart = hpsm_chart_create(&made->plan.desc, &error);
    if (!made->chart)
        fail_world(made, error.message);
    made->actor_count =
        (features & MEDDLING) && !(features & RELOADS) ? 1 + roll(&made->dice, ACTORS) : 1;
    for (actor *each = made->actors; each < made->actors + made->actor_count; each++) {
        each->world = made;
        each->machine = hpsm_machine_create(made->chart, each);
    }
    return made;
}

/* Now and then there is fuel enough to fill a queue. */
void begin_step(world *stepping) {
    stepping->step++;
    stepping->length = 0;
    stepping->transcript[0] = '\0';
    stepping->fuel = one_in(&stepping->dice, 100) ? 100 : roll(&stepping->dice, 6);
    if (one_in(&stepping->dice, 2))
        stepping->open_guards ^=
            UINT64_C(1) << roll(&stepping->dice, (int)stepping->plan.desc.transition_count);
}

void end_world(world *ended) {
    ended->fuel = 0;
    for (actor *each = ended->actors; each < ended->actors + ended->actor_count; each++) {
        REQUIRE(ended, hpsm_machine_destroy(each->machine) == HPSM_OK);
        REQUIRE(ended, each->stay_count == 0);
        for (int i = 0; i < LISTENERS; i++)
            free(each->listeners[i]);
    }
    check_parcels(ended);
    hpsm_chart_destroy(ended->chart);
    free(ended);
}
