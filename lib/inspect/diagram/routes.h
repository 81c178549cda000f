/* The nodes and edges that make a diagram in Graphviz, each node with its rank.
 *
 * A state with children is a cluster. An edge cannot end at one, so it aims at a node inside and is
 * clipped at the border. Every edge runs from the top of the page down, whichever way its arrow
 * points, and is as long as its ranks are apart. That leaves Graphviz no choice of ranks.
 */
#ifndef HPSM_INSPECT_DIAGRAM_ROUTES_H
#define HPSM_INSPECT_DIAGRAM_ROUTES_H

#include "diagram.h"

/* A childless figure, or one of the three nodes of an arrow between clusters side by side. */
typedef struct hpsm__node {
    const hpsm__figure *figure;
    const struct hpsm__route *route;
    size_t rank;
    const struct hpsm__node *next_in_rank, *next_guest;
} hpsm__node;

/* An arrow's course. Graphviz lets a cluster cover the label of an edge that leaves it sideways. So
 * such an arrow has its label as a node in the `middle`, and an unseen node in each cluster. */
typedef struct hpsm__route {
    const hpsm__arrow *arrow;
    const hpsm__figure *upper, *lower; /* Its two ends. */
    const hpsm__node *start, *middle, *end;
} hpsm__route;

/* What is kept for each figure. */
typedef struct hpsm__site {
    hpsm__node own;
    const hpsm__node *guests;           /* The nodes of arrows that its cluster holds. */
    const hpsm__node *hanger, *hanging; /* The ends of an unseen edge that holds it in place. */
    bool hangs_straight;
    size_t side_arrows; /* How many from the cluster beside it have a route. */
} hpsm__site;

typedef struct hpsm__routes {
    hpsm__site *sites;        /* By figure. */
    hpsm__route *routes;      /* By arrow. */
    const hpsm__node **ranks; /* The first node of each, and then NULL. */
    bool turned; /* Ranks run from left to right. Text is wide, so it takes less room stacked. */
} hpsm__routes;

/* False if memory ran out. */
bool hpsm__diagram_routes(hpsm__diagram *diagram, hpsm__routes *routes);

#endif
