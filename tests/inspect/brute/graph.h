/* The brute force: every configuration that real machines reach, with time on a grid. */
#ifndef TESTS_BRUTE_GRAPH_H
#define TESTS_BRUTE_GRAPH_H

#include "sample.h"
#include "world.h"

enum { MOST_ACTIVATIONS = 3 * MOST_STATES, UNKNOWN_EVENT = 99, NOWHERE = -1 };

/* What must stay possible from a configuration, a bit for each. Below these two, bit i says that
 * the suspended activation at index i resumes or exits. */
typedef uint64_t goals;
#define WAY_OUT ((goals)1 << MOST_ACTIVATIONS)
#define WAY_HOME (WAY_OUT << 1)
#define RELEASES (WAY_OUT - 1)

/* One call from outside. */
typedef struct input {
    hpsm_step_kind kind;
    hpsm_id event;
    int32_t move;
    double seconds;
} input;

/* A call that was made, and how it went. */
typedef struct hop {
    int from; /* The node that it was made in, or NOWHERE. */
    input input;
    world world;
    hpsm_result result;
} hop;

typedef struct node {
    hpsm_machine *machine; /* The key follows it in the same block. */
    const unsigned char *key;
    size_t key_size;
    int same_hash; /* The next node in its bucket, or NOWHERE. */
    hop first_hop; /* The last call of a shortest path to it. */
    goals wanted;
    goals possible;
} node;

typedef struct edge {
    int from, to;
    bool takes_time;
    goals met;
    uint8_t index_after[MOST_ACTIVATIONS]; /* For each activation that stays suspended. */
} edge;

/* How closely to look. */
typedef struct grid {
    double step;    /* Seconds. A power of two, so that sums are exact. */
    double longest; /* The longest update. */
    int most_nodes;
} grid;

typedef struct graph {
    const sample *sample;
    bool complete; /* It met no cap. */
    node *nodes;   /* The first is where it began. */
    int node_count;
    edge *edges;
    size_t edge_count;
    /* The first call that was seen to do each of these. */
    hop entered[MOST_STATES + 1];
    hop fired[MOST_TRANSITIONS];
    hop spun;          /* It ran into the step limit. */
    hop spun_unguided; /* The same, and left nothing to the world. */
} graph;

static inline bool happened(const hop *sighting) {
    return sighting->from != NOWHERE;
}

/* drive.c */

/* As realloc(), but it aborts when memory runs out. */
void *resized(void *memory, size_t size);
/* A copy of `original`, or for NULL a machine that has not started, with `extra` bytes after it.
 * Pass it to free(), which unlike hpsm_machine_destroy() runs no hook. */
hpsm_machine *clone_machine(const sample *of, const hpsm_machine *original, world *owner,
                            size_t extra);
/* Whether a declared move may be asked for while the machine is at rest. */
bool may_ask(const hpsm_machine *machine, const hpsm_hook_move *move);
hpsm_result drive(const sample *of, hpsm_machine *machine, input given);
/* Writes all that the machine's future depends on, and returns its size. */
enum { KEY_ROOM = 2048 };
size_t write_key(const hpsm_machine *machine, unsigned char key[KEY_ROOM]);

/* explore.c */

/* Begins at a copy of `first`, or for NULL before the start. It ends with spread_goals(). */
void explore(graph *found, const sample *of, const hpsm_machine *first, grid fineness);
void free_graph(graph *found);

/* goals.c */

bool is_home(const hpsm_search_desc *search, const hpsm_machine *machine);
/* Works out what is `possible` from each node, adding to what is there. */
void spread_goals(graph *found);
/* Whether some node is home only by letting time pass. */
bool needs_time(const graph *found);

static inline goals missed_goals(const node *at) {
    return at->wanted & ~at->possible;
}

#endif
