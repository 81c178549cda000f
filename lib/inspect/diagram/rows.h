/* Puts the children of each figure in rows, for Graphviz.
 *
 * Graphviz gives each node a rank, from the top of the page down, and a cluster is only a frame
 * around some of them. Left to itself it slides clusters along each other, which leaves no room for
 * the arrows between them, and it sets unconnected ones in one long line. So every rank is chosen
 * here. Graphviz still orders each rank, spaces it, and routes the arrows.
 */
#ifndef HPSM_INSPECT_DIAGRAM_ROWS_H
#define HPSM_INSPECT_DIAGRAM_ROWS_H

#include "diagram.h"

/* An arrow between clusters that lie side by side has a rank for each end and one for its label. */
enum { HPSM__SIDE_ARROW_RANKS = 3 };

/* Where a figure goes. The two ends of an arrow share no rank, unless one is `beside` the other. */
typedef struct hpsm__spot {
    size_t rank, rank_count;
    /* A childless figure in its first rank, and one in its last. A childless figure is its own. */
    const hpsm__figure *top, *bottom;
    const hpsm__figure *above; /* A sibling to hang from, if no arrow holds it in its column. */
    bool in_middle;            /* Of a row that hangs from a start, which goes straight above it. */
    const hpsm__figure *beside; /* The sibling before it in its row, if arrows join the two. */
    size_t side_arrows;         /* The number of those arrows. */
} hpsm__spot;

/* A spot for each figure, by its index, or NULL if memory ran out. `too_wide` says that the rows
 * still make a strip, as those of a broad tree do. */
hpsm__spot *hpsm__diagram_rows(hpsm__diagram *diagram, bool *too_wide);

#endif
