/* What a call leaves to chance: the answers of guards, and whether hooks ask for declared moves.
 *
 * A choice is made only when the machine asks for it. Repeating a call until next_world() is false
 * therefore tries every setting that matters to it, and no other. */
#ifndef TESTS_BRUTE_WORLD_H
#define TESTS_BRUTE_WORLD_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_CHOICES = 24, MOST_ASKS = 3 };

/* The owner of each real machine. Zeroed, it answers no to everything. */
typedef struct world {
    uint32_t settled; /* The conditions that have an answer in this call, a bit for each. */
    uint32_t answers;
    uint32_t choices; /* A bit for each choice, in the order made. */
    uint8_t made;
    bool overflowed; /* The call wanted more than MOST_CHOICES, so some settings are not tried. */
    bool just_asked; /* A hook of the move that is under way has asked for one. */
    uint8_t asked_count;
    uint8_t asked[MOST_CHOICES]; /* The declared moves that hooks asked for. */
    /* On a path, `asked` is filled beforehand with this many moves, and hooks may ask for no other.
     */
    bool on_path;
    uint8_t path_moves;
} world;

static inline bool choose(world *now) {
    if (now->made == MOST_CHOICES) {
        now->overflowed = true;
        return false;
    }
    return now->choices >> now->made++ & 1U;
}

/* A condition keeps its first answer until the call returns. */
static inline bool answer_of(world *now, int condition) {
    uint32_t bit = 1U << condition;
    if (!(now->settled & bit) && choose(now))
        now->answers |= bit;
    now->settled |= bit;
    return now->answers & bit;
}

/* The search assumes that the hooks of one move ask for at most one more, and those of one call for
 * at most three. */
static inline bool asks_for(world *now, int move) {
    if (now->just_asked || now->asked_count == MOST_ASKS)
        return false;
    if (now->on_path &&
        (now->asked_count == now->path_moves || now->asked[now->asked_count] != move))
        return false;
    if (!choose(now))
        return false;
    now->asked[now->asked_count++] = (uint8_t)move;
    now->just_asked = true;
    return true;
}

/* After a call, turns its last no into a yes and forgets what followed. False if all were yes. */
static inline bool next_world(world *now) {
    for (unsigned i = now->made; i-- > 0;) {
        uint32_t bit = 1U << i;
        if (!(now->choices & bit)) {
            *now = (world){.choices = (now->choices & (bit - 1)) | bit};
            return true;
        }
    }
    return false;
}

#endif
