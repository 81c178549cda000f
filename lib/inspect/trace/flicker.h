/* Watching one machine's moves for flicker. */
#ifndef HPSM_INSPECT_FLICKER_H
#define HPSM_INSPECT_FLICKER_H

#include <hpsm/observer.h>

/* A run of quick moves back and forth on one stack. */
typedef struct hpsm__flicker {
    double began, latest; /* The times of its first and last moves. */
    hpsm_id scope;
    hpsm_id from, to; /* Of its last move. */
    uint32_t moves;
} hpsm__flicker;

/* It starts zeroed, and keeps a run for each of the stacks that moved last. */
typedef struct hpsm__flicker_watch {
    hpsm__flicker runs[8];
} hpsm__flicker_watch;

/* Gives the run that this move has just made `enough` moves long, with each stay shorter than
 * `brief`, or else NULL. For either limit, 0 means the default. */
const hpsm__flicker *hpsm__watch_move(hpsm__flicker_watch *watch, const hpsm_move *move,
                                      double time, uint32_t enough, double brief);

#endif
