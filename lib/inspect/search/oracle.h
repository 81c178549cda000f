/* Answers guards for the search. A step is run again for each way its guards can answer. */
#ifndef HPSM_INSPECT_ORACLE_H
#define HPSM_INSPECT_ORACLE_H

#include <hpsm/hpsm.h>

enum { HPSM__MOST_GUESSES = 512 };

typedef struct hpsm__guess {
    const char *name;   /* With no transition, this is what is asked. */
    int32_t transition; /* The transition whose guard or cooldown is asked about, or -1. */
    bool cooldown;
    bool answer;
    uint32_t epoch;
} hpsm__guess;

typedef struct hpsm__oracle {
    hpsm__guess guesses[HPSM__MOST_GUESSES]; /* Those of this run, in the order asked. */
    size_t count;
    size_t planned; /* How many of them have their answers laid down by the run before. */
    uint32_t epoch; /* Rises when unseen code runs, after which a guard may answer otherwise. */
    bool steady;    /* The guesses are settings instead, which only hpsm__oracle_set() changes. */
    bool overflowed;
} hpsm__oracle;

bool hpsm__oracle_ask(hpsm__oracle *oracle, hpsm__guess question);

/* Prepares a step's first run, in which every answer is false. */
void hpsm__oracle_begin(hpsm__oracle *oracle);

/* Prepares its next run. False when every way has been tried. */
bool hpsm__oracle_next(hpsm__oracle *oracle);

/* Sets an answer of a steady oracle, and says whether that changed it. */
bool hpsm__oracle_set(hpsm__oracle *oracle, hpsm__guess setting);

#endif
