#include "growth.h"

#include <hpsm/snapshot.h>

#include <string.h>

const struct growth *find_growth(const char *name) {
    static const struct growth *const lists[] = {post_growths, region_growths, timer_growths,
                                                 stack_growths, observer_growths};
    for (size_t i = 0; i < HPSM_COUNT(lists); i++)
        for (const struct growth *growth = lists[i]; growth->name; growth++)
            if (strcmp(growth->name, name) == 0)
                return growth;
    return NULL;
}

/* .dev/lib/measure.sh has callgrind count only inside the function of this name. */
static __attribute__((noinline)) void measured_job(const struct growth *growth, size_t size) {
    growth->run(size);
}

void run_growth(const struct growth *growth, size_t size) {
    growth->prepare(size);
    measured_job(growth, size);
    growth->check(size);
}

size_t shuffled(size_t i, size_t size) {
    const uint64_t prime = 2654435761u;
    return (size_t)(i * prime % size);
}

static void *snapshot;
static size_t snapshot_size;

void make_room_for_snapshot(void) {
    hpsm_error error;
    snapshot_size = hpsm_machine_save(single, NULL, 0, NULL, &error);
    require(snapshot_size > 0, error.message);
    snapshot = allocate(snapshot_size, 1);
}

static void save_single(void) {
    hpsm_error error;
    size_t size = hpsm_machine_save(single, snapshot, snapshot_size, NULL, &error);
    require(size > 0, error.message);
    require(size == snapshot_size, "the snapshot is not of the size that was foretold");
}

void run_save(size_t size) {
    (void)size;
    save_single();
}

void run_restore(size_t size) {
    (void)size;
    hpsm_error error;
    hpsm_result result = hpsm_machine_restore(single, snapshot, snapshot_size, NULL, &error);
    require(result == HPSM_OK, error.message);
}

void save_and_replace_single(void) {
    make_room_for_snapshot();
    save_single();
    const hpsm_chart *chart = hpsm_machine_chart(single);
    hpsm_machine_destroy(single);
    single = hpsm_machine_create(chart, NULL);
}
