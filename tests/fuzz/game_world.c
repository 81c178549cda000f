/* The world inside a saved game: whatever loads can be played on, and saved again. */
#include "store/saved_world.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct actor_charts charts;
    struct world world;
    if ((!charts.player && !actor_charts_create(&charts, NULL)) || !world_open(&world, &charts))
        abort();
    if (world_load(&world, data, size)) {
        for (int step = 0; step < 20; step++)
            world_step(&world, (struct controls){.steer = size % 2 ? -1 : 1}, 1.0f / 30);
        world_save(&world, NULL, 0);
    }
    world_close(&world);
    return 0;
}
