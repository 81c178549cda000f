/* What the player can ask for, and what the screens tell the flow.
 * Recordings hold these numbers, so add new ones at the end. */
#ifndef EVENTS_H
#define EVENTS_H

enum event {
    /* The family that works a menu. Pointing and clicking carry a struct point. */
    EVENT_MENU_INPUT = 1,
    EVENT_UP,
    EVENT_DOWN,
    EVENT_LEFT,
    EVENT_RIGHT,
    EVENT_CONFIRM,
    EVENT_POINT,
    EVENT_CLICK,

    /* The family that shows or hides a window. */
    EVENT_TOGGLE_WINDOW,
    EVENT_TOGGLE_SCORES,
    EVENT_TOGGLE_HELP,

    /* The family that changes a setting. */
    EVENT_SET,
    EVENT_SET_LIVES,
    EVENT_SET_SHAKE,
    EVENT_SET_TICKER,
    EVENT_SET_FULLSCREEN,

    EVENT_JUMP,
    EVENT_PAUSE,
    EVENT_BACK,
    EVENT_INTERRUPT, /* The player can no longer play: focus or a controller is gone. */
    EVENT_EXIT,
    EVENT_TOGGLE_SERVER,
    EVENT_RECONNECT,
    EVENT_PLAY,
    EVENT_CONTINUE,
    EVENT_OPTIONS,
    EVENT_ASK_TO_QUIT,
    EVENT_ANSWER,
    EVENT_QUIT,
    EVENT_RUN_OVER, /* Carries a struct score. */
    EVENT_HIDE,
    EVENT_RELOAD
};

#endif
