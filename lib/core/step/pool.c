/* Machines in one array, updated in an order that the branch predictor can follow. */
#include "../../base/seconds.h"
#include "../machine/heap.h"

/* A batch stays in the cache from being grouped to being updated, and needs no memory but the
 * stack. States whose indexes agree in the low bits share a group. */
enum { BATCH = 256, GROUPS = 32 };

struct hpsm_pool {
    hpsm_allocator heap;
    size_t count, stride;
    bool busy; /* It is being updated or destroyed. */
    _Alignas(hpsm__max_align) unsigned char machines[];
};

static hpsm_machine *pooled(hpsm_pool *pool, size_t index) {
    return (void *)(pool->machines + index * pool->stride);
}

hpsm_pool *hpsm_pool_create(const hpsm_chart *chart, size_t count, void *owners,
                            size_t owner_size) {
    if (!chart || count > (SIZE_MAX / 2 - sizeof(hpsm_pool)) / chart->layout.size)
        return NULL;
    hpsm_allocator heap = hpsm__allocator(&chart->desc);
    hpsm_pool *pool = heap.allocate(heap.user, sizeof *pool + count * chart->layout.size);
    if (!pool)
        return NULL;
    *pool = (hpsm_pool){.heap = heap, .count = count, .stride = chart->layout.size};
    for (size_t i = 0; i < count; i++) {
        void *owner = owners ? (unsigned char *)owners + i * owner_size : NULL;
        if (!hpsm_machine_init(pooled(pool, i), pool->stride, chart, owner, NULL)) {
            heap.release(heap.user, pool);
            return NULL;
        }
        pooled(pool, i)->slots->flags = 0; /* A pool's idle machines are updated with the rest. */
    }
    return pool;
}

hpsm_result hpsm_pool_destroy(hpsm_pool *pool) {
    if (!pool)
        return HPSM_OK;
    if (pool->busy)
        return HPSM_E_BUSY;
    for (size_t i = 0; i < pool->count; i++)
        if (pooled(pool, i)->flags & MACHINE_BUSY)
            return HPSM_E_BUSY;
    pool->busy = true;
    for (size_t i = 0; i < pool->count; i++)
        pooled(pool, i)->flags |= MACHINE_RETIRED;
    /* Twice, because an exit hook may subscribe to a machine that has had its turn. */
    for (size_t i = 0; i < 2 * pool->count; i++)
        hpsm_machine_destroy(pooled(pool, i % pool->count));
    pool->heap.release(pool->heap.user, pool);
    return HPSM_OK;
}

hpsm_machine *hpsm_pool_machine(hpsm_pool *pool, size_t index) {
    return pool && index < pool->count ? pooled(pool, index) : NULL;
}

struct member {
    hpsm_machine *machine;
    const struct member *next; /* Of the same group. */
};

static size_t group_of(const hpsm_machine *m) {
    return m->slots[m->count - (m->count > 0)].state % GROUPS;
}

/* While it works, it fetches the machines that lie `ahead` bytes on, for the next batch. */
static hpsm_result update_batch(unsigned char *first, size_t stride, size_t count, size_t ahead,
                                double dt) {
    const struct member *groups[GROUPS] = {0};
    struct member members[BATCH];
    hpsm_result failure = HPSM_OK;
    unsigned char *at = first + count * stride;
    for (struct member *member = members; at != first; member++) {
        at -= stride;
        member->machine = (void *)at;
        const struct member **group = &groups[group_of(member->machine)];
        member->next = *group;
        *group = member;
    }
    for (size_t group = 0; group < GROUPS; group++) {
        for (const struct member *member = groups[group]; member; member = member->next) {
            PREFETCH((unsigned char *)member->machine + ahead);
            hpsm_result result = hpsm_machine_update(member->machine, dt);
            if (RARELY(result != HPSM_OK) && failure == HPSM_OK)
                failure = result;
        }
    }
    return failure;
}

hpsm_result hpsm_pool_update(hpsm_pool *pool, double dt) {
    if (!pool || !hpsm__is_time(dt))
        return HPSM_E_ARGUMENT;
    if (pool->busy)
        return HPSM_E_BUSY;
    pool->busy = true;
    hpsm_result failure = HPSM_OK;
    for (size_t done = 0; done < pool->count; done += BATCH) {
        size_t count = pool->count - done < BATCH ? pool->count - done : BATCH;
        size_t ahead = pool->count - done >= 2 * BATCH ? BATCH * pool->stride : 0;
        hpsm_result result =
            update_batch(pool->machines + done * pool->stride, pool->stride, count, ahead, dt);
        if (failure == HPSM_OK)
            failure = result;
    }
    pool->busy = false;
    return failure;
}
