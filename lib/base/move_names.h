/* What messages, traces and diagrams call each kind of move. Recordings and JSON traces hold these
 * words, so none may change. */
#ifndef HPSM_BASE_MOVE_NAMES_H
#define HPSM_BASE_MOVE_NAMES_H

#include <hpsm/base.h>

/* Such as "pop to". Empty for a value that is no kind of move. */
static inline const char *hpsm__move_name(hpsm_op op) {
    static const char names[][8] = {
        [HPSM_CHANGE] = "change", [HPSM_PUSH] = "push",       [HPSM_POP] = "pop",
        [HPSM_RESET] = "reset",   [HPSM_POP_TO] = "pop to",   [HPSM_START] = "start",
        [HPSM_STOP] = "stop",     [HPSM_RESTORE] = "restore", [HPSM_SWITCH] = "switch",
        [HPSM_RELOAD] = "reload",
    };
    return names[(unsigned)op < HPSM_COUNT(names) ? op : 0];
}

/* Whether a program can ask for this kind of move, and not only be told of it. */
static inline bool hpsm__can_ask_for(hpsm_op op) {
    return (op >= HPSM_CHANGE && op <= HPSM_POP_TO) || op == HPSM_SWITCH;
}

#endif
