/* A machine that the inspector watches, with its latest moves and refusals. */
#ifndef HPSM_SDL_WATCH_H
#define HPSM_SDL_WATCH_H

#include <hpsm/sdl.h>

enum { NAME_ROOM = 64, TEXT_ROOM = 384, NOTES_KEPT = 8 };

struct note {
    char text[TEXT_ROOM];
    double time; /* On the watch's clock. */
    unsigned long count;
};

/* The newest is first. */
struct notes {
    struct note at[NOTES_KEPT];
    size_t count;
};

struct watch {
    struct watch *next;
    hpsm_observer observer;
    char name[NAME_ROOM];
    double time; /* What the machine's updates have brought since the watch began. */
    struct notes moves, refusals;
};

/* NULL once the machine has been destroyed. */
static inline hpsm_machine *watched(const struct watch *watch) {
    return hpsm_observer_machine(&watch->observer);
}

/* Subscribes a zeroed watch to a machine. */
hpsm_result hpsm__sdl_watch_begin(struct watch *watch, hpsm_machine *machine, const char *name);

/* Adds to a string of TEXT_ROOM bytes, as far as there is room. */
void hpsm__sdl_append(char text[TEXT_ROOM], const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* Adds an event's name, or its number if it has none. */
void hpsm__sdl_append_event(char text[TEXT_ROOM], const hpsm_chart *chart, hpsm_id event);

#endif
