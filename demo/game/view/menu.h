/* A column or row of buttons, worked by keys, a controller or the mouse. */
#ifndef VIEW_MENU_H
#define VIEW_MENU_H

#include "view/canvas.h"

#include <hpsm/hpsm.h>

enum { MOST_ITEMS = 6 };

struct item {
    const char *label; /* NULL after the last item. */
    hpsm_id event;     /* What choosing it means. */
    const char *value; /* A setting's value, which left and right change too; or NULL. */
    bool disabled;
};

struct menu {
    struct item items[MOST_ITEMS];
    struct rect first; /* The first button. The others follow it. */
    bool across;
    int selected;
};

/* Takes an event of the family EVENT_MENU_INPUT. Returns the event of the item chosen, or 0. */
hpsm_id menu_input(struct menu *menu, hpsm_id event, const hpsm_payload *payload);

void draw_menu(struct canvas *canvas, const struct menu *menu);

#endif
