/* Pools of saved timers and timed transitions, and sorting them by what they have in common. */
#ifndef HPSM_CORE_TIMER_POOL_H
#define HPSM_CORE_TIMER_POOL_H

#include "load.h"
#include "saved_timer.h"
#include "worksheet.h"

/* The ways in which two can be alike. The names are those of the event and the target. */
enum likeness { BY_NAMES = 1 << 0, BY_AFTER = 1 << 1, BY_TRAITS = 1 << 2 };

/* Rows of the worksheet, in one column. */
struct span_of_rows {
    uint32_t first, count;
};

struct timer_pool {
    struct span_of_rows saved, chart;
};

/* A saved timer goes by where it lies in its list. This stands for none. */
#define NO_RECORD UINT32_MAX

/* The matching of one activation's timers. The first five are as for hpsm__match_timers(). */
struct matcher {
    struct loader *l;
    const struct state *state;
    struct wire_reader list;
    uint64_t clock;
    struct timer *timers;
    struct worksheet sheet;
    bool found_both;   /* See have_in_common(). */
    uint32_t doubtful; /* A saved timer whose transition is in doubt, where that matters. */

    /* Of the saved timers that no transition took: one that had fired, and one that names what the
     * chart lacks. */
    uint32_t lost_fired, lost_name;
    bool gained, gained_after_fn; /* Of the transitions that took no saved timer. */
};

static inline bool has_traits(const struct matcher *m) {
    return m->l->version > 1;
}

/* One that has not fired has counted from its source's entry, just as a new one would. */
static inline bool has_fired(const struct matcher *m, const struct saved_timer *saved) {
    return saved->spent || saved->passed < m->clock;
}

struct saved_timer hpsm__saved_at(const struct matcher *m, uint32_t offset);
/* Whether the transition may be the one that was saved, and the same in these ways. */
bool hpsm__is_unchanged(const struct matcher *m, const struct saved_timer *saved,
                        const struct transition *transition, unsigned by);

/* Makes one pool of them all. False if the worksheet has no room. */
bool hpsm__pool_all_timers(const struct matcher *m, struct timer_pool *all);
uint32_t hpsm__offset_in(const struct matcher *m, const struct timer_pool *pool, uint32_t nth);
struct saved_timer hpsm__saved_in(const struct matcher *m, const struct timer_pool *pool,
                                  uint32_t nth);
const struct transition *hpsm__transition_in(const struct matcher *m, const struct timer_pool *pool,
                                             uint32_t nth);

/* Those alike in these ways go in the order described. */
void hpsm__sort_timers(const struct matcher *m, const struct timer_pool *pool, unsigned by);

/* It gets a pool in the order described, and removes what it pairs. */
typedef void pool_job(struct matcher *m, struct timer_pool *pool);
/* Gives `job` each part of the pool that is alike in these ways. What that leaves stays. */
void hpsm__split_timers(struct matcher *m, struct timer_pool *pool, unsigned by, pool_job *job);

#endif
