/* A small random chart, with what its hooks do and what to search it for. */
#ifndef TESTS_BRUTE_SAMPLE_H
#define TESTS_BRUTE_SAMPLE_H

#include <hpsm/inspect.h>

enum { MOST_STATES = 12, MOST_TRANSITIONS = 32, MOST_EVENTS = 6, MOST_MOVES = 3, CONDITIONS = 2 };

typedef enum flavour {
    NO_HOOKS,       /* Each guard is a condition of its own. */
    DECLARED_MOVES, /* The same, with hooks that may ask for the search's `moves`. */
    RUN_HOOKS,      /* Hooks and guards that the search runs. */
    FLAVOURS
} flavour;

/* What a guard, or a hook before it acts, asks. */
typedef struct question {
    enum {
        ASK_NOTHING,
        ASK_OWN_CONDITION,   /* The condition with the number of the guard's transition. */
        ASK_NAMED_CONDITION, /* condition_names[subject]. */
        ASK_IS_IN,           /* Whether the state `subject` is active. */
        ASK_COUNTER          /* Whether the counter of the state `subject` is full. */
    } kind;
    int subject;
    bool negated;
} question;

/* What a hook does. */
typedef struct deed {
    enum {
        DO_NOTHING,
        DO_RAISE,
        DO_SEND,
        DO_POST,
        DO_POST_OUTLIVING,
        DO_CANCEL,
        DO_DISCARD,
        DO_RESTART_CLOCK,
        DO_COUNT,
        DO_MOVE,
        DO_DECLARED_MOVE /* Only if the world so chooses. */
    } kind;
    hpsm_id id; /* The event, the move's target, or the state whose counter it is. */
    hpsm_op op;
    int move; /* The index of the declared move. */
    double delay;
    question only_if;
} deed;

/* The `user` of a state. */
typedef struct state_script {
    deed enter, exit, pause, resume;
    hpsm_id defer[2];
} state_script;

/* The `user` of a transition. */
typedef struct transition_script {
    question guard;
    deed action;
    double after; /* What its `after_fn` gives. */
} transition_script;

/* It points into itself, so it must stay in place. */
typedef struct sample {
    flavour flavour;
    bool wants_pruning;
    hpsm_chart_desc desc;
    hpsm_search_desc search;
    hpsm_chart *chart;
    hpsm_state_desc states[MOST_STATES];
    hpsm_transition_desc transitions[MOST_TRANSITIONS];
    hpsm_event_desc events[MOST_EVENTS];
    hpsm_hook_move moves[MOST_MOVES];
    state_script state_scripts[MOST_STATES + 1]; /* By id. */
    transition_script transition_scripts[MOST_TRANSITIONS];
} sample;

/* generate.c. The caller destroys the sample's chart. */
void generate_sample(sample *made, uint32_t seed);

/* prune.c. Takes out the states and transitions whose bits, by id and by index, are not set. */
void prune_sample(sample *whole, uint32_t entered, uint32_t fired);

/* hooks.c */
extern const char *const condition_names[CONDITIONS];
double scripted_after(const hpsm_call *call);
/* Gives the description the hooks that its scripts need, and compiles it. False if it is refused.
 */
bool compile_sample(sample *described);

#endif
