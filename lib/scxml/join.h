/* Making strings in an arena. */
#ifndef HPSM_SCXML_JOIN_H
#define HPSM_SCXML_JOIN_H

#include "../base/arena.h"
#include "../base/span.h"

/* Gives the three texts joined as a string, or NULL. */
char *hpsm__scxml_join(hpsm__arena *arena, const char *before, struct span text, const char *after);

static inline char *arena_copy(hpsm__arena *arena, struct span text) {
    return hpsm__scxml_join(arena, "", text, "");
}

#endif
