/* A random chart, a few machines that run it, and a transcript of all they do.
 *
 * A world is a function of its seed and features, so two worlds made alike can be treated
 * differently and then compared. Its hooks check the invariants as they run.
 */
#ifndef TESTS_PROPERTY_WORLD_H
#define TESTS_PROPERTY_WORLD_H

#include "charts.h"

enum { ACTORS = 3, LISTENERS = 3, RELOADED_BYTES = 65536 };
enum { MAX_STAYS = 512, MAX_PARCELS = 4096, MAX_FORETOLD = 64 };

/* An activation as its hooks have told of it. */
typedef struct stay {
    hpsm_token token;
    hpsm_id state;
    bool suspended;
    const uint32_t *data;
    uint32_t mark; /* What its data block holds. */
} stay;

typedef struct actor {
    struct world *world;
    hpsm_machine *machine;
    hpsm_observer *listeners[LISTENERS];
    int subscribed_in; /* The step of its latest subscription. */
    stay stays[MAX_STAYS];
    int stay_count;
    hpsm_token stale_token;
    int calls; /* Calls to its machine that have not returned. */
    bool in_hook;
    hpsm_observer judge; /* While it is subscribed, hooks note the move that they are told of, */
    hpsm_move foretold[MAX_FORETOLD]; /* and it must hear just those. */
    int foretold_count;
} actor;

/* What has become of a payload. */
typedef struct parcel {
    bool accepted, refused, dropped;
    uint64_t seen_by_states, seen_by_transitions;
} parcel;

/* The payload itself. Its size varies, and each of its words is its parcel's number. */
typedef struct wrapping {
    hpsm_payload payload;
    uint32_t words[24];
} wrapping;

typedef struct world {
    uint64_t seed;
    unsigned features;
    dice dice;
    blueprint plan;
    hpsm_chart *chart;
    actor actors[ACTORS];
    int actor_count;
    parcel parcels[MAX_PARCELS];
    uint32_t parcel_count;
    uint32_t marks;
    uint64_t open_guards;
    int step;
    int fuel;   /* Requests that callbacks may still make in this step. */
    bool muted; /* Callbacks do nothing. */
    bool met_step_limit;
    size_t length;
    char transcript[1 << 16]; /* Of this step. */
} world;

/* world.c */

/* A world with `features`, and with those in `optional` that the seed picks. */
world *make_world(uint64_t seed, unsigned features, unsigned optional);
/* Destroys the machines and checks that nothing was left open. */
void end_world(world *ended);
/* Clears the transcript, and gives the callbacks fuel. */
void begin_step(world *stepping);
__attribute__((format(printf, 2, 3))) void record(world *recording, const char *format, ...);
/* Records the activations and the waits of a machine. */
void record_machine(const actor *subject);
/* Prints the seed, the chart and the transcript, and exits. */
_Noreturn void fail_world(const world *failed, const char *rule);

#define REQUIRE(in, condition) ((condition) ? (void)0 : fail_world((in), #condition))

/* hooks.c */

void attach_hooks(world *owner);
hpsm_observer *make_listener(actor *subject);
/* Subscribes the actor's `judge`. */
void judge_moves(actor *subject);
/* Takes the activations as they are, after a restore or a copy. */
void adopt_stays(actor *subject);

/* script.c */

hpsm_id any_event(world *in);
hpsm_op any_move(world *in, hpsm_id *target);
/* Makes one random call to an actor's machine, from outside or from any callback. */
void act(actor *subject);
/* Makes one random request through a hook's call. */
void ask(actor *subject, hpsm_call *call);
/* Records what a call returned. */
hpsm_result returned(actor *subject, hpsm_result result);

/* parcels.c */

extern const hpsm_codec parcel_codec;
hpsm_type parcel_type(uint32_t number);
/* A new payload, or NULL. */
const hpsm_payload *wrap(world *in, wrapping *room);
/* The payload's number, or 0 for none. */
uint32_t unwrap(const world *in, const hpsm_payload *payload);
void parcel_sent(world *in, const hpsm_payload *payload, hpsm_result result);
void parcel_seen(world *in, const hpsm_payload *payload, uint64_t by_state, uint64_t by_transition);
void parcel_dropped(world *in, const hpsm_payload *payload);
void check_parcels(const world *in);

/* reloads.c */

/* Edits the chart at random, and reloads the one actor's machine. Returns how many activations
 * survived. */
int reload_edited(world *in);

/* legality.c */

/* Checks a machine at rest against its chart and against what its hooks have told. */
void check_machine(const actor *subject);

#endif
