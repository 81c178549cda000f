/* The configurations that a search has reached, and the steps between them.
 *
 * A vertex is a *node*, which is a configuration, or a *fork* in the middle of a step. At a node
 * the user chooses what happens. At a fork it is the user or time, so that a way out can be
 * required to work whatever time does.
 *
 * Vertices are numbered as they are found, breadth first, so each node's step leads back along a
 * shortest path. Vertex 0 is the machine before it starts, and an edge to it is a step whose end
 * was not followed.
 */
#ifndef HPSM_INSPECT_GRAPH_H
#define HPSM_INSPECT_GRAPH_H

#include "inputs.h"

/* Facts about a vertex. */
enum {
    HPSM__FORK = 1 << 0,
    HPSM__TIME_CHOOSES = 1 << 1,
    HPSM__MID_UPDATE = 1 << 2,
    HPSM__EXPANDED = 1 << 3, /* Every step from it was tried. */
    HPSM__EXPANDED_CHAINED = 1 << 4,
    HPSM__EXPANDED_EXACTLY = 1 << 5,
    HPSM__PRUNED = 1 << 6, /* A step that would only defer one more event was not followed. */
    HPSM__STOPPED = 1 << 7,
    HPSM__AT_HOME = 1 << 8,
    HPSM__MOVES = 1 << 9, /* A step from it makes a move. */
    HPSM__OPEN = 1 << 10, /* What may follow is not known. */
    HPSM__DEAD_END = 1 << 11,
    /* These are about the goal that is being judged. */
    HPSM__IN_QUESTION = 1 << 12,
    HPSM__MAY_REACH = 1 << 13,
    HPSM__WILL_REACH = 1 << 14,
    HPSM__CAN_WAIT = 1 << 15
};

/* Facts about an edge. */
enum {
    HPSM__GOES_ELSEWHERE = 1,
    HPSM__COMES_HOME = 2,
    HPSM__ONLY_POSSIBLE = 4 /* It could happen, but no way out may count on it or need fear it. */
};

/* A step: from a node, an input, and which run of it. */
typedef struct hpsm__step {
    uint32_t from;
    uint32_t run;
    hpsm__input input;
} hpsm__step;

typedef struct hpsm__vertex {
    uint32_t facts;
    uint32_t first_in, first_out; /* Edges; 0 for none. */
    uint32_t needs;               /* How many more of its edges must be seen to reach the goal. */
    /* Only of a node. */
    hpsm__step step;
    uint64_t states;
    hpsm_machine *machine; /* While it waits to be expanded, if there was room. */
    uint32_t key_end;      /* In `keys`. */
    uint32_t blurred;      /* For a sharper node, the same one blurred; or 0. */
} hpsm__vertex;

typedef struct hpsm__edge {
    uint32_t from, to;
    uint32_t next_in, next_out; /* The next with the same `to`, and the same `from`; or 0. */
    uint32_t marks;             /* Where its marks start. */
    unsigned flags;
} hpsm__edge;

typedef struct hpsm__listed {
    uint32_t vertex;
    uint32_t next; /* In the same list, or 0. */
} hpsm__listed;

/* The bound on work keeps all of these countable in 32 bits. */
typedef struct hpsm__graph {
    hpsm__arena *arena;
    hpsm__vertex *vertices;
    uint32_t count, node_count;
    unsigned char *keys; /* End to end. */
    uint32_t keys_size;
    struct hpsm__graph_bucket *buckets;
    uint32_t bucket_count;
    hpsm__edge *edges;
    uint32_t edge_count;
    uint32_t *marks; /* Those of each edge, with a 0 after them. See search.h for their meaning. */
    uint32_t mark_count, next_marks;
    uint32_t *first_listed; /* By mark: a list of the vertices that it concerns, newest first. */
    hpsm__listed *listed;
    uint32_t listed_count;
} hpsm__graph;

/* Every mark is less than `marks`. */
bool hpsm__graph_init(hpsm__graph *graph, hpsm__arena *arena, size_t marks);

/* The node with this key, or 0. */
uint32_t hpsm__graph_find(const hpsm__graph *graph, const unsigned char *key, size_t size);

/* Each gives the new vertex's number; 0 if memory runs out. */
uint32_t hpsm__graph_add_vertex(hpsm__graph *graph, hpsm__vertex vertex);
uint32_t hpsm__graph_add_node(hpsm__graph *graph, const unsigned char *key, size_t size,
                              hpsm__vertex node);

/* Gives a mark to the edge that is linked next. */
void hpsm__graph_mark(hpsm__graph *graph, uint32_t mark);
void hpsm__graph_link(hpsm__graph *graph, uint32_t from, uint32_t to, unsigned flags);
bool hpsm__edge_has(const hpsm__graph *graph, const hpsm__edge *edge, uint32_t mark);

void hpsm__graph_list(hpsm__graph *graph, uint32_t mark, uint32_t vertex);

/* Gives a fact to every vertex that can reach one that has it. */
void hpsm__graph_spread(hpsm__graph *graph, uint32_t fact);

static inline bool hpsm__is_at_rest(const hpsm__vertex *vertex) {
    return !(vertex->facts & (HPSM__FORK | HPSM__MID_UPDATE));
}

#endif
