/* One search. docs/architecture.md explains the method.
 *
 *   step.c      takes one step on the model
 *   key.c       says what tells the configuration that it ends in from others
 *   explore.c   walks through all of them, and edges.c links them in a graph
 *   goals.c     works out which may reach a goal, and which will
 *   path.c      finds a way to one of them that real time allows
 *   findings.c  decides what can be claimed, and report.c says it
 */
#ifndef HPSM_INSPECT_SEARCH_H
#define HPSM_INSPECT_SEARCH_H

#include "graph.h"
#include "model.h"

enum {
    /* A unit of work is a step, a transition fired, or a few bytes made or stored. So the limit on
     * work bounds memory as well as time. */
    HPSM__BYTES_STORED_PER_WORK = 4,
    HPSM__MOST_DEFERRED = 3,  /* Events of several kinds deferred at once that are followed. */
    HPSM__MOST_RUNS = 1 << 20 /* Ways that one step can go. */
};

typedef enum hpsm__bound {
    HPSM__NO_BOUND,
    HPSM__BOUND_MOVES_IN_LOOP,
    HPSM__BOUND_DEFERRED, /* Unlike these two, those below end the walk. */
    HPSM__BOUND_CONFIGURATIONS,
    HPSM__BOUND_WORK,
    HPSM__BOUND_CHOICES,
    HPSM__BOUND_RUNS
} hpsm__bound;

static inline bool hpsm__ends_walk(hpsm__bound bound) {
    return bound > HPSM__BOUND_DEFERRED;
}

/* How much of what is known about the timers a key keeps. */
typedef enum hpsm__sharpness {
    HPSM__BLURRED,       /* Only which are due, so that few nodes cover all that could happen. */
    HPSM__CHAINED,       /* Also by when each is due, on the clock of a state around it. */
    HPSM__EXACT,         /* How far each has run, as if the user never dawdled. */
    HPSM__WHOLLY_BLURRED /* Not even that a cooldown which was waited for is over. */
} hpsm__sharpness;

/* The fact that a node has been expanded at this sharpness. */
static inline uint32_t hpsm__refined_fact(hpsm__sharpness sharpness) {
    if (sharpness == HPSM__BLURRED)
        return HPSM__EXPANDED;
    return sharpness == HPSM__CHAINED ? HPSM__EXPANDED_CHAINED : HPSM__EXPANDED_EXACTLY;
}

/* A breadth-first walk. The first one is blurred until it has been through every node. */
typedef struct hpsm__walk {
    hpsm__graph graph;
    hpsm__sharpness sharpness;
    uint32_t next;         /* The vertex to expand next. */
    size_t configurations; /* Its nodes at rest. */
    uint64_t work_limit;
    hpsm__bound bound;
    hpsm__step widest; /* The last run of the step that had most, or of one that met a bound. */
    bool has_loop;
    hpsm__step loop; /* The first step that ran into the step limit with no guard to end it. */
    int32_t loop_transition; /* One that keeps firing in it, or -1 if only hooks keep it going. */
} hpsm__walk;

/* The node that the steps now being tried start from. */
typedef struct hpsm__origin {
    hpsm_machine *machine;
    uint64_t states;
    hpsm__timer *timers;
    size_t timer_count;
    size_t *covered; /* The places of the states that have another over them in their stack. */
    size_t covered_count;
    bool mid_update;
    hpsm__choices answers; /* That guards have given in that update. */
    bool may_be_interrupted;
} hpsm__origin;

/* What every configuration should be able to do. */
typedef struct hpsm__goal {
    unsigned flag; /* That of the edges that do it; or 0 to free a covered state, */
    size_t place;  /* which is this one. */
} hpsm__goal;

typedef struct hpsm__vertex_list {
    uint32_t *items;
    size_t count;
} hpsm__vertex_list;

typedef struct hpsm__search {
    const hpsm__outline *outline;
    const hpsm_search_desc *desc;
    hpsm__lessons *lessons;
    hpsm__arena *arena;
    hpsm__inputs inputs;
    hpsm__model model; /* Its machine is where each step runs. */
    hpsm__model real;  /* With real timers. It is built for the first path. */
    bool minds_time;   /* Waiting can do what no event from outside does. */

    hpsm__walk walk;
    hpsm__walk witness; /* An exact one, begun when a path of the first does not hold. */
    uint64_t work, steps, next_progress;
    uint64_t work_when_taught; /* When the first lesson of this attempt was learnt, or 0. */

    hpsm_machine *unstarted;
    hpsm__origin origin;
    hpsm_result result; /* Of the latest run. */
    bool mid_update;    /* It ended in the middle of an update. */
    unsigned char *key;
    size_t key_room;
    uint32_t *trail;
    uint32_t forks[HPSM__MOST_CHOICES]; /* Where each choice of the latest run was made, or 0. */
    size_t fork_count;
    hpsm_machine **spares; /* Machines that no node holds any more. */
    size_t spare_count;
    size_t held_bytes;

    hpsm__goal goal;
    hpsm__vertex_list in_question, unsure, reached, waiting, doubted;
    bool *blamed; /* By transition: its timer is in the way of the next finding. */
    bool delays_blamed;
} hpsm__search;

/* A mark on an edge says that a suspended state has resumed or exited, or that a timer has stopped
 * running. The list of that mark holds the nodes that cover the state, or the forks that wait for
 * the timer. One more list holds the nodes in the middle of an update. */
enum { HPSM__MID_UPDATE_LIST = 0 };

static inline uint32_t hpsm__state_mark(size_t place) {
    return (uint32_t)place + 1;
}

static inline uint32_t hpsm__timer_mark(const hpsm__search *search, int32_t transition) {
    return hpsm__state_mark(search->outline->root) + (uint32_t)transition;
}

/* step.c */

bool hpsm__minds_time(const hpsm__search *search);

/* `machine` is in the configuration of `node`. */
void hpsm__set_origin(hpsm__search *search, const hpsm__graph *graph, uint32_t node,
                      const hpsm_machine *machine);

/* Runs one step from the origin, with the choices that are planned. False if they cannot be. */
bool hpsm__run_step(hpsm__search *search, hpsm__input input);

/* Takes the steps from the start to the end of `last` again, which leaves the model there.
 * `on_step`, unless NULL, hears each while the model still holds its choices. */
void hpsm__retrace(hpsm__search *search, const hpsm__graph *graph, hpsm__step last,
                   void (*on_step)(hpsm__input input, void *user), void *user);

/* key.c */

/* Puts the key of the model's configuration in `search->key`, and gives its size. */
size_t hpsm__make_key(hpsm__search *search, hpsm__sharpness sharpness);

/* Gives the origin the timers and answers of the key that ends at `key_end`. */
void hpsm__read_key(hpsm__search *search, const unsigned char *key_end);

/* edges.c */

uint32_t hpsm__fork(hpsm__search *search, hpsm__graph *graph, uint32_t from, bool time_chooses);

/* The fork at which time decides how a wait ends. It is listed for each timer that it waits for. */
uint32_t hpsm__fork_of_wait(hpsm__search *search, hpsm__graph *graph, hpsm__step step);

/* Adds the latest run, which ended at `to`. `start` is the step's node, or the fork where its input
 * is one of time's options. */
void hpsm__link_run(hpsm__search *search, hpsm__graph *graph, hpsm__step step, uint32_t start,
                    uint32_t to);

bool hpsm__took_no_time(const hpsm__choices *choices);

/* explore.c */

bool hpsm__walk_init(hpsm__search *search, hpsm__walk *walk);

/* Fills the first walk's graph, as far as the bounds allow. */
void hpsm__explore(hpsm__search *search);

/* Makes a walk sharper from here on, with a little work to spend. */
void hpsm__sharpen(hpsm__search *search, hpsm__walk *walk, hpsm__sharpness sharpness);

/* Each is false if the walk cannot go on. */
bool hpsm__expand(hpsm__search *search, hpsm__walk *walk, uint32_t node);
bool hpsm__expand_next(hpsm__search *search, hpsm__walk *walk);

/* goals.c */

/* Gives #HPSM__OPEN to the vertices after which anything might be possible. */
void hpsm__find_open(hpsm__graph *graph);

/* Gives #HPSM__IN_QUESTION to the vertices that the goal concerns, and #HPSM__MAY_REACH to those
 * that could reach it if time were kind. */
void hpsm__set_goal(hpsm__search *search, hpsm__goal goal);

static inline bool hpsm__is_trap(const hpsm__vertex *vertex) {
    return hpsm__is_at_rest(vertex) && (vertex->facts & HPSM__IN_QUESTION) &&
           !(vertex->facts & (HPSM__MAY_REACH | HPSM__OPEN));
}

/* The first configuration that was not shown to reach the goal whatever time does, or 0. */
uint32_t hpsm__first_unsure(hpsm__search *search);

/* Blames the timers that such configurations wait for. */
void hpsm__blame_unsure(hpsm__search *search);

/* path.c. Each gives a finding its path, and leaves the model at the end of that. */

/* Returns whether real time is known to allow the path. If not, it blames the timers in the way. */
bool hpsm__find_path(hpsm__search *search, const hpsm__graph *graph, hpsm__step last,
                     hpsm_finding *finding);

/* The same for a trap of the goal, or failing that for another like it. */
bool hpsm__find_path_to_trap(hpsm__search *search, uint32_t trap, hpsm_finding *finding);

/* The same for a step that runs into the step limit. */
bool hpsm__find_path_to_loop(hpsm__search *search, hpsm_finding *finding);

/* findings.c */

/* Tells the findings. Returns the first error. */
hpsm_result hpsm__report(hpsm__search *search, hpsm_verdict *verdict);

#endif
