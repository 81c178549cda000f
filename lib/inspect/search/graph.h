/* The configurations that a search has reached, and the steps between them.
 *
 * Nodes are numbered as they are found, breadth first, so parents give shortest paths. Node 0 is
 * the machine before it starts.
 */
#ifndef HPSM_INSPECT_GRAPH_H
#define HPSM_INSPECT_GRAPH_H

#include "stimuli.h"

/* Facts about a node. Spread backwards, each holds of a node that can reach one it held of. */
enum {
    HPSM__NODE_EXPANDED = 1, /* Every step from it was tried. */
    HPSM__NODE_PRUNED = 2,   /* A step that would only keep one more event was not followed. */
    HPSM__NODE_STOPPED = 4,
    HPSM__NODE_MOVES = 8,
    HPSM__NODE_LEAVES = 16, /* A step ends in other states. */
    HPSM__NODE_HOME = 32,
    HPSM__NODE_OPEN = 64 /* What may follow is not known. */
};

/* A step: from a node, a stimulus, and which run of it by the oracle's count. */
typedef struct hpsm__way {
    uint32_t from;
    uint32_t run;
    hpsm__stimulus stimulus;
} hpsm__way;

typedef struct hpsm__graph_node {
    hpsm__way way;
    uint64_t shape;
    hpsm_machine *machine; /* While it waits to be expanded, if there was room. */
    uint32_t key_end;      /* In `keys`. */
    uint32_t facts;
} hpsm__graph_node;

typedef struct hpsm__graph {
    hpsm__arena *arena;
    hpsm__graph_node *nodes;
    uint32_t count;
    unsigned char *keys; /* End to end. The bound on work keeps them countable in 32 bits. */
    struct hpsm__graph_bucket *buckets;
    uint32_t bucket_count;
    uint32_t *first_edge; /* By node: of those that lead to it; 0 for none. */
    struct hpsm__graph_edge *edges;
    uint32_t edge_count;
} hpsm__graph;

bool hpsm__graph_init(hpsm__graph *graph, hpsm__arena *arena);

/* The node with this key, or 0. */
uint32_t hpsm__graph_find(const hpsm__graph *graph, const unsigned char *key, size_t size);

/* Adds a node with a new key, and gives its number; 0 if memory runs out. */
uint32_t hpsm__graph_add(hpsm__graph *graph, const unsigned char *key, size_t size,
                         hpsm__graph_node node);

void hpsm__graph_link(hpsm__graph *graph, uint32_t from, uint32_t to);

void hpsm__graph_spread(hpsm__graph *graph, uint32_t fact);

#endif
