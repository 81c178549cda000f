/* One search. docs/architecture.md explains the method.
 *
 *   step.c      takes one step on the model
 *   key.c       says what tells the configuration that it ends in from others
 *   explore.c   builds the graph of all of them
 *   goals.c     works out which may reach a goal, and which will
 *   path.c      finds a way to one of them that real time allows
 *   findings.c  decides what can be claimed, and report.c says it
 */
#ifndef HPSM_INSPECT_SEARCH_H
#define HPSM_INSPECT_SEARCH_H

#include "graph.h"
#include "model.h"

enum {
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

/* A breadth-first walk. The first one blurs the timers after each step, so that it covers all that
 * could happen in few nodes. An exact one keeps what is known, as if the user never dawdled. */
typedef struct hpsm__walk {
    hpsm__graph graph;
    bool exact;
    uint32_t next;         /* The vertex to expand next. */
    size_t configurations; /* Its nodes at rest. */
    uint64_t work_limit;
    hpsm__bound bound;
    hpsm__step widest; /* The last run of the step that had most, or of one that met a bound. */
    hpsm__step loop;   /* The first step that ran into the step limit with no guard to end it. */
    int32_t loop_transition; /* The last that fired in it, or -1 if there was no such step. */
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

/* A mark on an edge says that a covered state has resumed or exited, or that a timer has stopped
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

typedef enum hpsm__sharpness {
    HPSM__EXACT,
    HPSM__BLURRED, /* But a cooldown that was waited for is known to be over. */
    HPSM__WHOLLY_BLURRED
} hpsm__sharpness;

/* Puts the key of the model's configuration in `search->key`, and gives its size. */
size_t hpsm__make_key(hpsm__search *search, hpsm__sharpness sharpness);

/* Gives the origin the timers of the key that ends at `key_end`. */
void hpsm__read_timers(hpsm__search *search, const unsigned char *key_end);

/* explore.c */

bool hpsm__walk_init(hpsm__search *search, hpsm__walk *walk);

/* Fills the first walk's graph, as far as the bounds allow. */
void hpsm__explore(hpsm__search *search);

/* Makes a walk exact from here on, with a little work to spend. */
void hpsm__sharpen(hpsm__search *search, hpsm__walk *walk);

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
