/* The inspector's state, which its commands change and its panel draws. */
#ifndef HPSM_SDL_INSPECTOR_H
#define HPSM_SDL_INSPECTOR_H

#include "canvas.h"
#include "watch.h"

enum { MAX_LABELS = 256, LABEL_ROOM = 48, MAX_BUTTONS = 24 };

struct label {
    SDL_Point at;
    char ascii[LABEL_ROOM];
};

/* A place to click: a machine's tab, or else a command. */
struct button {
    SDL_Rect rect;
    struct watch *watch;
    hpsm_sdl_command command;
};

/* Where the last draw put things, in output pixels, so that the mouse hits what is seen. */
struct layout {
    SDL_Rect panel;
    struct button buttons[MAX_BUTTONS];
    size_t button_count;
    int page; /* The rows in view. */
};

struct hpsm_sdl_inspector {
    SDL_Renderer *renderer;
    hpsm_sdl_inspector_desc desc;
    struct watch *watches, *chosen;
    bool shown, labels_off, frozen, step_due;
    int scroll; /* The rows above the view. */
    SDL_FPoint pointer;
    Uint32 clicks; /* The mouse buttons that went down on the panel. */
    struct layout layout;
    struct font font;
    size_t label_count;
    struct label labels[MAX_LABELS];
};

/* Shows a watch, or none, from its top. */
void hpsm__sdl_inspector_choose(hpsm_sdl_inspector *inspector, struct watch *watch);

/* Draws the panel, and sets the layout. */
void hpsm__sdl_draw_panel(hpsm_sdl_inspector *inspector, struct canvas *canvas);

void hpsm__sdl_draw_labels(const hpsm_sdl_inspector *inspector, struct canvas *canvas);

#endif
