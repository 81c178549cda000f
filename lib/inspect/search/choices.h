/* What a step leaves open, such as a guard's answer. The search runs the step again for each way
 * in which its choices can go. */
#ifndef HPSM_INSPECT_CHOICES_H
#define HPSM_INSPECT_CHOICES_H

#include <hpsm/hpsm.h>

enum { HPSM__MOST_CHOICES = 512 };

/* A way out may count on the first two going as the user wants, and never on the last two. */
typedef enum hpsm__choice_kind {
    HPSM__GUARD_HOLDS,  /* `index` is its transition, or -1 for a condition known by `name`. */
    HPSM__MOVE_ASKED,   /* The declared move at `index` is asked for in the middle of a step. */
    HPSM__TIME_DECIDES, /* `index` is the timed transition that may be due, or -1 for an event. */
    HPSM__TAKES_NO_TIME /* The computed time of the transition at `index` is 0. */
} hpsm__choice_kind;

typedef struct hpsm__choice {
    hpsm__choice_kind kind;
    int32_t index;
    const char *name;
    uint64_t
        occasion;   /* Tells rounds of a loop from other asks: mostly a hash of the states held. */
    uint64_t skips; /* The value of `skips` then. */
    bool answer;
    bool moot; /* The other answer need not be tried. */
} hpsm__choice;

typedef struct hpsm__choices {
    hpsm__choice made[HPSM__MOST_CHOICES]; /* In this run of the step, in order. */
    size_t count;
    size_t planned; /* How many of those had their answers laid down by the run before. */
    uint64_t skips; /* Rises whenever code is skipped, after which a guard may have turned. */
    bool overflowed;
} hpsm__choices;

/* Prepares a step's first run, in which every answer is false. */
void hpsm__choices_begin(hpsm__choices *choices);

/* Prepares its next run. False when every way has been tried. */
bool hpsm__choices_next(hpsm__choices *choices);

/* Makes a new choice, unless the step has come round to this one too often, or a loop would
 * have no end of ways to go. The answer then stays as it was, but a computed time stops being 0. */
bool hpsm__choose(hpsm__choices *choices, hpsm__choice choice);

/* Brings `kept` up to date with a later run: it then holds just the answers that guards must keep
 * to, sorted. */
void hpsm__keep_answers(hpsm__choices *kept, const hpsm__choices *made);

/* The answer that a guard has given and must keep to, or NULL if it is free. */
const hpsm__choice *hpsm__recall(const hpsm__choices *choices, const hpsm__choice *guard);

/* Fixes a guard's answer for hpsm__recall(), and says whether that changed it from false or from
 * what it was. */
bool hpsm__set_guard(hpsm__choices *choices, hpsm__choice guard);

static inline bool hpsm__is_users_choice(const hpsm__choice *choice) {
    return choice->kind == HPSM__GUARD_HOLDS || choice->kind == HPSM__MOVE_ASKED;
}

#endif
