/* What a search can only learn by running a chart's hooks. A lesson changes what should have been
 * tried, so the search then starts again, and keeps what it has learnt. */
#ifndef HPSM_INSPECT_LESSONS_H
#define HPSM_INSPECT_LESSONS_H

#include "../../base/arena.h"

#include <hpsm/hpsm.h>

typedef struct hpsm__delayed_kind {
    hpsm_id event;
    hpsm_id holder; /* The state whose token it carries, or 0. */
} hpsm__delayed_kind;

typedef struct hpsm__lessons {
    hpsm__arena *arena; /* It outlives each attempt. */
    bool lean;        /* Lean machines are quicker to copy, and serve until a hook finds no room. */
    bool *bystanders; /* By transition. One is struck off once its action may have mattered. */
    hpsm__delayed_kind *delayed; /* That hooks post. Any of them may be waiting at any time. */
    size_t delayed_count;
    bool nears_step_limit; /* Steps that declared moves join together might meet it. */
    bool start_again;
} hpsm__lessons;

#endif
