/* One seed's charts and machines, and a transcript of all that a program can see of them.
 *
 * A trial uses only the public interface of the first release. It prints nothing that the library
 * is free to choose, such as addresses or the values of tokens and keys. No expression rolls the
 * dice twice in an order that C leaves open, so a seed means the same to every compiler.
 */
#ifndef TESTS_DIFFER_TRIAL_H
#define TESTS_DIFFER_TRIAL_H

#include "../property/charts.h"
#include "marks.h"

enum { SPARE_EVENTS = 100, NAME_BYTES = 16, LARGEST_PAYLOAD = 1040 };
enum {
    VARIANT_STATES = MAX_STATES + 12,
    VARIANT_EVENTS = EVENTS + SPARE_EVENTS,
    VARIANT_TRANSITIONS = MAX_TRANSITIONS + SPARE_EVENTS + 12
};
enum { PLAYERS = 4, OBSERVERS_EACH = 4, MAX_SIGHTS = 2048, SNAPSHOT_BYTES = 1 << 15 };

/* A blueprint with ids, names, limits and callbacks of its own. */
typedef struct variant {
    hpsm_chart_desc desc;
    hpsm_state_desc states[VARIANT_STATES];
    hpsm_transition_desc transitions[VARIANT_TRANSITIONS];
    hpsm_event_desc events[VARIANT_EVENTS];
    hpsm_id defers[VARIANT_STATES][3];
    hpsm_id also_initial[VARIANT_STATES][2];
    hpsm_id also_to[VARIANT_TRANSITIONS][2];
    char state_names[VARIANT_STATES][NAME_BYTES];
    char event_names[VARIANT_EVENTS][NAME_BYTES];
    hpsm_id event_ids[VARIANT_EVENTS]; /* Of every event, named or not. */
    hpsm_chart *chart;
} variant;

/* Values in the order in which they were first seen. */
typedef struct sights {
    uint64_t values[MAX_SIGHTS];
    int count;
} sights;

typedef struct parcel {
    hpsm_payload payload;
    _Alignas(max_align_t) unsigned char bytes[LARGEST_PAYLOAD];
} parcel;

typedef struct listener {
    hpsm_observer observer;
    struct player *player;
    int muted_in; /* The step in which a callback subscribed it, whose traces it may miss. */
} listener;

/* The owner of a machine. */
typedef struct player {
    struct trial *trial;
    int number;
    const variant *variant;
    hpsm_machine *machine;
    bool pooled;
    int callbacks;          /* Those of its machine that are running: it is at rest if none is. */
    hpsm_id outside_event;  /* What the running call sent to the machine at rest, or 0. */
    uint32_t outside_print; /* The fingerprint of that event's payload. */
    parcel *lent;           /* The running call's payload, which a hook may overwrite. */
    listener listeners[OBSERVERS_EACH];
    sights tokens;
} player;

/* What kind of program a trial is. A rarity of n means one time in n, and 0 means never. */
typedef struct habits {
    unsigned features; /* Those of the chart, from enum feature. */
    bool crowded;      /* Payloads are large for their queues, and hooks ask in bursts. */
    bool observes, traces;
    int hook_rarity, payload_rarity, query_rarity, mistake_rarity;
    int fuel; /* The most calls that callbacks make in an ordinary step. */
} habits;

typedef struct trial {
    dice dice;
    habits habits;
    variant original, edited;
    player players[PLAYERS]; /* The last has the edited chart, if there is more than one. */
    int player_count;
    hpsm_pool *pool;
    bool pool_is_dying;
    bool open_guards[VARIANT_TRANSITIONS];
    int step;
    int depth;     /* Calls into the library that have not returned. */
    int fuel;      /* Calls that callbacks may still make in this step. */
    int callbacks; /* How many have run. */
    sights keys;
    const variant *saved_with;
    bool has_doubtful_timers; /* Of the machine that was saved. */
    size_t snapshot_size;
    unsigned char snapshot[SNAPSHOT_BYTES];
} trial;

static inline bool happens(trial *in, int rarity) {
    return rarity > 0 && one_in(&in->dice, rarity);
}

/* variants.c */

/* Describes the original chart, and the edited one that a later version of a program might have. */
void draw_variants(trial *in);
/* Whether the edits leave room to mistake one timer of this machine's states for another. */
bool has_doubtful_timers(const player *subject);
void print_variant(const variant *shown);

/* callbacks.c */

void attach_to_state(trial *in, hpsm_state_desc *state);
void attach_to_transition(trial *in, hpsm_transition_desc *transition);
void on_drop(const hpsm_drop *drop, void *user);
hpsm_move_fn on_move;
hpsm_trace_fn on_trace, on_probe_trace;

/* script.c */

double any_seconds(trial *in);
/* Makes one random call to a player's machine, from outside or from any callback. `heard` is a
 * payload that it may pass on, or NULL. */
void act(player *subject, const hpsm_payload *heard);
/* Makes one random request through a hook's call. */
void ask(player *subject, hpsm_call *call);
/* Whether the deferred or the delayed events leave an entry for one with this payload. */
bool may_wait(const player *subject, const hpsm_payload *payload, bool deferred);
/* Whether it is a state's done event. For 0, whether any state has one. */
bool is_done_event(const variant *chart, hpsm_id event);

/* payloads.c */

hpsm_type required_type(void);
hpsm_type any_data_type(trial *in);
/* A new payload, or NULL. */
const hpsm_payload *any_payload(trial *in, parcel *room);
/* A hash of the payload's value, or 0 for none. */
uint32_t fingerprint(const hpsm_payload *payload);
/* Adds a payload to the line, or a state's data block. */
void put_payload(const hpsm_payload *payload);
void put_data(const player *subject, hpsm_id state, const void *data);
void scribble_on_data(const player *subject, hpsm_id state, void *data);
hpsm_codec codec_for(player *subject);
/* Exits if a machine at rest holds more events or payloads than its limits allow. */
void check_room(const player *subject);

/* record.c */

/* These three write a line. Their formats know only %d, %u, %s and %g, which loses no digit. */
__attribute__((format(printf, 2, 3))) void begin_line(const trial *in, const char *format, ...);
__attribute__((format(printf, 1, 2))) void put(const char *format, ...);
void end_line(void);
__attribute__((format(printf, 2, 3))) void record(const trial *in, const char *format, ...);

uint64_t hash_bytes(const void *bytes, size_t size);
/* Numbers values from 1 by first sight. 0 stays 0. */
int sight_number(sights *seen, uint64_t value);
void record_error(const trial *in, const hpsm_error *error);
void record_bytes(const trial *in, const unsigned char *bytes, size_t size);
/* These two record the answer to every query. */
void record_chart(const trial *in, const hpsm_chart *chart);
void record_machine(player *subject);

#endif
