/* Random charts of timers, as drafts that can be edited. A timer, a state and an event each keep
 * their number through every edit, so a test knows which is which where a snapshot cannot. */
#ifndef TESTS_PROPERTY_DRAFTS_H
#define TESTS_PROPERTY_DRAFTS_H

#include "dice.h"

#include <hpsm/hpsm.h>

/* `world` has two regions, the sources of all timers. Each has three leaves, and the first of those
 * stays active, as every timer's target is a leaf that leads straight back to it. */
enum { WORLD, MENU, FIRST_SOURCE, SOURCES = 2, LEAVES = 3 };
enum { FIRST_LEAF = FIRST_SOURCE + SOURCES, DRAFT_STATES = FIRST_LEAF + SOURCES * LEAVES };
/* Events for cooldowns, then one that is sent with a delay, then its keys. */
enum { TRIGGERS = 2, ALARM = TRIGGERS, FIRST_KEY, KEYS = 2, DRAFT_EVENTS = FIRST_KEY + KEYS };
enum { MOST_TIMERS = 12, NONE = -1, ASKED = 0, DRAFT_NAME_BYTES = 16 };

typedef struct timer_draft {
    int number;
    int source, event, target; /* The last two may be NONE. */
    int eighths;               /* Its `after`, or ASKED for an `after_fn`. */
    bool once, resets;
    int guard; /* 0 for none. The others differ in name. */
} timer_draft;

typedef struct draft {
    timer_draft timers[MOST_TIMERS];
    int timer_count, numbers_used;
    bool state_renamed[DRAFT_STATES], event_renamed[DRAFT_EVENTS];
    int shift; /* Turns the ids of states and events, and the order of the regions. */
} draft;

typedef enum edit {
    REORDER,
    ADD,
    REMOVE,
    RETIME,
    TOGGLE_ONCE,
    CHANGE_GUARD,
    RETARGET,
    RENAME_STATE,
    RENAME_EVENT,
    EDITS
} edit;

draft draw_draft(dice *from);
void edit_draft(draft *chart, edit kind, dice *from);
/* NULL if it has none with that number. */
const timer_draft *timer_numbered(const draft *chart, int number);
void print_draft(const draft *chart);

hpsm_id state_id(const draft *chart, int state);
hpsm_id event_id(const draft *chart, int event);
const char *state_name(const draft *chart, int state, char name[DRAFT_NAME_BYTES]);
const char *event_name(const draft *chart, int event, char name[DRAFT_NAME_BYTES]);

/* Timer i becomes transition i, whose `user` is its draft. */
typedef struct draft_hooks {
    hpsm_hook *on_timer, *on_alarm;
    hpsm_guard *guard;
    hpsm_duration *after_fn;
} draft_hooks;

hpsm_chart *compile_draft(draft *chart, const draft_hooks *hooks);

#endif
