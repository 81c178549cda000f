/* Everything that reaches the game from outside is an input, so a list of inputs and frame times
 * replays a whole session. Recordings hold these numbers, so add new ones at the end. */
#ifndef INPUT_H
#define INPUT_H

#include <hpsm/base.h>

enum source {
    SOURCE_PRESS = 1,  /* `event` is an enum event. */
    SOURCE_HELD,       /* One byte of enum held bits. */
    SOURCE_POINTER,    /* `event` is EVENT_POINT or EVENT_CLICK; x and y in two bytes each. */
    SOURCE_SETTINGS,   /* The settings file. */
    SOURCE_SAVED_GAME, /* The saved game. */
    SOURCE_SCORES,     /* The high-score file, from the worker thread. */
    SOURCE_NO_SCORES,  /* Why the worker has none. */
    SOURCE_LINE,       /* A line from the score server. */
    SOURCE_LINK_LOST,  /* Why the socket failed. */
    SOURCE_SKIP_EFFECT /* The inspector has stopped time, so the effect would never end. */
};

enum held { HELD_LEFT = 1, HELD_RIGHT = 2, HELD_JUMP = 4 };

struct input {
    enum source source;
    hpsm_id event;
    const void *data;
    size_t size;
};

#endif
