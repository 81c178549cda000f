/* The model: a copy of a chart that the search runs on the ordinary engine.
 *
 * Its hooks note what happens. Its guards ask `choices`, and stand in for the timers too, so no
 * real time has to pass. A model with `real_time` keeps the chart's own timers, to try a path with.
 */
#ifndef HPSM_INSPECT_MODEL_H
#define HPSM_INSPECT_MODEL_H

#include "../words.h"
#include "calls.h"
#include "lessons.h"
#include "timers.h"

enum {
    HPSM__MOST_MOVES_IN_A_STEP = 3, /* Declared ones, before the machine comes to rest. */
    HPSM__MOST_REAL_FIRINGS = 500000
};

/* What has happened in one run of a step. */
typedef struct hpsm__run {
    uint64_t states; /* Sums a hash of each activation's state, so it names the set of them. */
    bool moved;
    bool went_elsewhere; /* The stacks held other states, if only for a moment. */
    bool came_home;
    hpsm_payload payload; /* What the model's `payload` stands for in the move under way. */
    uint64_t firings;
    int32_t last_fired;
    size_t last_fired_at; /* The count of `happenings` then. */
    size_t freed_count;   /* In the model's `freed`. */

    /* Declared moves in the middle of the step. */
    size_t moves_asked;
    bool move_waits;
    size_t happenings; /* Hooks, actions and drops, of which each step of the engine has some. */
    size_t busy_until; /* How many choices had been made at the last of those. */

    size_t bystanders_acted; /* In the model's `acted`. */
} hpsm__run;

/* A state, as it is in the configuration that a step starts from. */
typedef struct hpsm__held_state {
    uint64_t stamp;       /* The rest holds, and the machine has it, if this is the model's. */
    hpsm_token suspended; /* Its lowest suspended activation, or 0. */
    bool covered;         /* One of its activations has another over it in its stack. */
    bool active;
} hpsm__held_state;

typedef enum hpsm__model_phase {
    HPSM__RUNNING,
    HPSM__STOPPING_CLOCKS, /* An update of no time is about to act as a deadline would. */
    HPSM__NOT_POLLING,     /* No polled transition is enabled. */
    HPSM__MUTED            /* No transition is enabled. */
} hpsm__model_phase;

typedef struct hpsm__model {
    hpsm__searcher searcher; /* First, so that a pointer to it is one to the model. */

    /* Set by the caller. */
    const hpsm__outline *outline;
    const hpsm_search_desc *desc;
    hpsm__lessons *lessons;
    hpsm__arena *arena;
    bool real_time;

    hpsm_chart *chart;
    hpsm_machine *machine;
    hpsm_observer observer;
    /* To send with all that comes from outside, or NULL. It suits every state that requires one,
     * so just the moves that can carry none are refused, such as a timeout's. */
    const hpsm_payload *payload;
    bool has_data; /* Its states have the chart's data blocks. */
    bool has_polled;
    bool has_computed_once; /* A `once` transition whose `after_fn` is run. */

    hpsm__choices choices;
    hpsm__choices earlier; /* What guards have said earlier in the update that is under way. */
    hpsm__choices trial;   /* For finding out whether a bystander's guard can hold. */
    bool in_trial;
    bool in_after_fn, after_fn_skipped;
    hpsm__timers timers;
    hpsm__model_phase phase;

    hpsm__held_state *held; /* By place. */
    uint64_t stamp;
    uint64_t turn;       /* Rises each time that declared moves have been offered. */
    uint64_t *last_turn; /* By place: when its code last ran, or would have. */
    hpsm__run run;
    size_t *freed;  /* The places whose `suspended` activation has resumed or exited in this run. */
    int32_t *acted; /* The bystanders whose actions have run in it. */

    /* What has happened in any run. */
    bool *entered;           /* By place. */
    bool *needed_payload;    /* By transition: it entered a state that requires one. */
    bool *fired;             /* By transition. */
    hpsm_id skipped_code_of; /* The first state with code that was not run, or 0. */
    hpsm_id lacked_payload;  /* The first state entered without the payload it requires, or 0. */
} hpsm__model;

/* A path may wait for days beside a timer that repeats in milliseconds. Past this, a model with
 * real time takes no more timed transitions and runs no more hooks. */
static inline bool hpsm__has_given_up(const hpsm__model *model) {
    return model->real_time && model->run.firings > HPSM__MOST_REAL_FIRINGS;
}

/* Builds the model's chart and a machine of it, all in the arena. */
hpsm_result hpsm__model_init(hpsm__model *model, hpsm_error *error);

/* Another machine, which is never destroyed: it goes with the arena. */
hpsm_machine *hpsm__model_machine(const hpsm__model *model);

/* hooks.c: what the model's chart has in place of the original's code. */
void hpsm__model_on_enter(hpsm_call *call);
void hpsm__model_on_exit(hpsm_call *call);
void hpsm__model_on_pause(hpsm_call *call);
void hpsm__model_on_resume(hpsm_call *call);
void hpsm__model_on_initial(hpsm_call *call);
void hpsm__model_action(hpsm_call *call);
bool hpsm__model_guard(const hpsm_call *call);
double hpsm__model_after(const hpsm_call *call);
bool hpsm__model_stops_clocks(const hpsm_call *call);
bool hpsm__model_guess(const hpsm_call *call, const char *name);
void hpsm__model_skipped(const hpsm_call *call);
void hpsm__model_on_drop(const hpsm_drop *drop, void *user);
void hpsm__model_on_move(const hpsm_move *move, void *user);
void hpsm__model_on_trace(const hpsm_trace *trace, void *user);

/* Asks for a declared move as its hook would. */
hpsm_result hpsm__ask_declared(const hpsm__model *model, size_t index);

#endif
