/** @file
 * Many machines of one chart, in one array.
 *
 * A pool's machines are ordinary ones: start one to put it to use, and stop it to give it back.
 * For the smallest machines, make the chart's limits `lean`.
 */
#ifndef HPSM_POOL_H
#define HPSM_POOL_H

#include <hpsm/result.h>

HPSM_BEGIN_DECLS

/** An array of machines. */
typedef struct hpsm_pool hpsm_pool;

/** Makes `count` machines that have not started, with the chart's allocator; NULL on failure.
 * The owner of machine i is element i of `owners`, whose elements are `owner_size` bytes each.
 * With a size of 0 they all share one owner. */
HPSM_API hpsm_pool *hpsm_pool_create(const hpsm_chart *chart, size_t count, void *owners,
                                     size_t owner_size);

/** Destroys every machine and frees the pool. Returns #HPSM_E_BUSY while any of the machines is in
 * a step. The exit hooks that this runs cannot bring a machine back: starting, restoring or copying
 * into a machine of the pool returns #HPSM_E_BUSY. Any observers that those hooks subscribe are
 * unsubscribed too. */
HPSM_API hpsm_result hpsm_pool_destroy(hpsm_pool *pool);

/** The machine at `index`, or NULL past the last. */
HPSM_API hpsm_machine *hpsm_pool_machine(hpsm_pool *pool, size_t index);

/** Calls hpsm_machine_update() once for each machine, grouped by state to help the CPU predict
 * branches. The order depends only on the machines' states. An error does not stop the other
 * updates, and the first error is returned. From a hook that this call is running, it does nothing
 * and returns #HPSM_E_BUSY. */
HPSM_API hpsm_result hpsm_pool_update(hpsm_pool *pool, double dt);

HPSM_END_DECLS

#endif
