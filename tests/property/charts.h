/* Random valid charts, with no callbacks yet. */
#ifndef TESTS_PROPERTY_CHARTS_H
#define TESTS_PROPERTY_CHARTS_H

#include "dice.h"

#include <hpsm/hpsm.h>

enum feature {
    /* Of the chart. */
    REGIONS = 1 << 0,
    HISTORY = 1 << 1,
    FINALS = 1 << 2,
    DEFERRAL = 1 << 3,
    TIMERS = 1 << 4,
    EVENTLESS = 1 << 5,
    POLLING = 1 << 6,
    GUARDS = 1 << 7,
    STACKS = 1 << 8,
    REPEATS = 1 << 9,
    REQUIRED_PAYLOADS = 1 << 10,
    ANY_CHART = (1 << 11) - 1,
    LEAN = 1 << 11,
    TIGHT_QUEUES = 1 << 12, /* Whether a payload fits then depends on where the others lie. */
    SCREENS = 1 << 13,      /* Mostly leaves that push and pop each other, with few actions. */
    /* Of what is done to it. */
    PAYLOADS = 1 << 14,
    REQUESTS = 1 << 15, /* Hooks ask for things through their call. */
    TICKS = 1 << 16,    /* Update hooks take part. */
    MEDDLING = 1 << 17, /* Every callback calls into its own and other machines. */
    OBSERVERS = 1 << 18,
    RELOADS = 1 << 19
};

enum { MAX_STATES = 40, MAX_TRANSITIONS = 60, EVENTS = 6 };

typedef struct blueprint {
    hpsm_chart_desc desc;
    hpsm_state_desc states[MAX_STATES]; /* State i has the id i + 1. */
    hpsm_transition_desc transitions[MAX_TRANSITIONS];
    hpsm_event_desc events[EVENTS];
    hpsm_id lists[MAX_STATES + MAX_TRANSITIONS][3];
} blueprint;

/* A state that requires a payload requires one of the type `required`. */
void draw_chart(blueprint *plan, dice *from, unsigned features, hpsm_type required);
void print_chart(const blueprint *plan);

#endif
