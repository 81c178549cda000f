/* Sets what hpsm_search() claims about a sample against what real machines do. */
#ifndef TESTS_BRUTE_COMPARE_H
#define TESTS_BRUTE_COMPARE_H

#include "traps.h"

enum { FINDING_KINDS = HPSM_FOUND_UNDECIDED + 1 };

/* Why a search neither proved a chart nor found a fault. */
typedef enum reason { CUT_SHORT, TIMING, UNCERTAIN_FINDING, OTHER_REASON, REASONS } reason;

/* The ways for a search to be wrong. */
typedef enum error_kind {
    FALSE_FINDING, /* A certain finding is not so. */
    FALSE_PATH,    /* Its path is said to replay, and does not end where the finding holds. */
    FALSE_PROOF,   /* A proved chart has such a fault. */
    FALSE_VERDICT, /* The search failed, or its verdict does not follow from its findings. */
    ERROR_KINDS
} error_kind;

/* Counts of charts, unless said otherwise. */
typedef struct tally {
    unsigned charts[FLAVOURS], proved[FLAVOURS], faulty[FLAVOURS];
    unsigned proved_with_time;           /* Some way home needs time to pass. */
    unsigned undecided[REASONS][TRUTHS]; /* By whether a machine can really get stuck. */
    unsigned too_large;
    unsigned findings[FINDING_KINDS]; /* Certain findings. */
    unsigned replayed;                /* Findings that their own path bore out. */
    unsigned unsettled;               /* Findings and proofs that a cap left unchecked. */
    unsigned errors[ERROR_KINDS][FINDING_KINDS];
    uint32_t first_seed[ERROR_KINDS][FINDING_KINDS];
    unsigned wrong; /* Charts with any error. */
} tally;

/* Checks one seed. Writes its chart, the evidence and the search's text to `report` if the two
 * disagree, or if `always`. */
void compare_seed(uint32_t seed, tally *counts, FILE *report, bool always);

/* print.c */
void print_sample(FILE *out, const sample *shown);
void print_error(FILE *out, error_kind error, hpsm_finding_kind about);
/* The calls that lead to a node, and then `last` unless it is NULL. */
void print_path(FILE *out, const graph *found, int end, const hop *last);
void print_tally(FILE *out, const tally *counts);

#endif
