/* Jobs that are measured whole, at two sizes, to see how their cost grows. growth.txt lists them.
 */
#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include "hpsm_driver.h"

struct growth {
    const char *name;
    void (*prepare)(size_t size);
    void (*run)(size_t size);   /* Only this is measured. */
    void (*check)(size_t size); /* Ends the process unless the job was really done. */
};

/* Each list ends with a NULL name. */
extern const struct growth post_growths[], region_growths[], timer_growths[], stack_growths[],
    observer_growths[];

const struct growth *find_growth(const char *name); /* NULL if there is none. */
void run_growth(const struct growth *growth, size_t size);

/* Gives each number below `size` once as i counts up to it, in an order that favours neither end
 * of a list. */
size_t shuffled(size_t i, size_t size);

/* One snapshot of the single machine. These end the process if they fail. */
void make_room_for_snapshot(void);
void run_save(size_t size);
void run_restore(size_t size);

/* Saves the single machine, and puts one that has not started in its place. */
void save_and_replace_single(void);

#endif
