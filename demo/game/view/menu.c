#include "view/menu.h"

#include "events.h"
#include "view/text.h"

#define GAP 8.0f

static bool is_usable(const struct menu *menu, int index) {
    return menu->items[index].label && !menu->items[index].disabled;
}

/* Drawing and the mouse both go by this, so they cannot disagree. */
static struct rect button(const struct menu *menu, int index) {
    struct rect rect = menu->first;
    if (menu->across)
        rect.x += (rect.w + GAP) * (float)index;
    else
        rect.y += (rect.h + GAP) * (float)index;
    return rect;
}

static void step(struct menu *menu, int way) {
    for (int tries = 0; tries < MOST_ITEMS; tries++) {
        menu->selected = (menu->selected + MOST_ITEMS + way) % MOST_ITEMS;
        if (is_usable(menu, menu->selected))
            return;
    }
}

static bool select_at(struct menu *menu, const struct point *at) {
    for (int i = 0; at && i < MOST_ITEMS; i++) {
        struct rect rect = button(menu, i);
        if (is_usable(menu, i) && at->x >= rect.x && at->x < rect.x + rect.w && at->y >= rect.y &&
            at->y < rect.y + rect.h) {
            menu->selected = i;
            return true;
        }
    }
    return false;
}

hpsm_id menu_input(struct menu *menu, hpsm_id event, const hpsm_payload *payload) {
    bool sideways = event == EVENT_LEFT || event == EVENT_RIGHT;
    bool chosen = event == EVENT_CONFIRM || (sideways && menu->items[menu->selected].value);
    if (event == EVENT_UP || event == EVENT_DOWN || (sideways && menu->across))
        step(menu, event == EVENT_UP || event == EVENT_LEFT ? -1 : 1);
    else if (event == EVENT_POINT || event == EVENT_CLICK)
        chosen = select_at(menu, HPSM_READ(struct point, payload)) && event == EVENT_CLICK;
    return chosen && is_usable(menu, menu->selected) ? menu->items[menu->selected].event : 0;
}

static void draw_item(struct canvas *canvas, const struct item *item, struct rect rect,
                      bool selected) {
    color ink = selected ? NIGHT : faded(CREAM, item->disabled ? 0.3f : 1);
    float y = rect.y + rect.h / 2;
    draw_rounded(canvas, rect, 10, selected ? GOLD : faded(NIGHT, item->disabled ? 0.3f : 0.6f));
    if (!item->value) {
        draw_text(canvas, rect.x + rect.w / 2, y, STYLE(16, ink, ALIGN_CENTER), "%s", item->label);
        return;
    }
    draw_text(canvas, rect.x + 18, y, STYLE(16, ink, ALIGN_LEFT), "%s", item->label);
    draw_text(canvas, rect.x + rect.w - 18, y, STYLE(16, selected ? ink : GOLD, ALIGN_RIGHT), "%s",
              item->value);
}

void draw_menu(struct canvas *canvas, const struct menu *menu) {
    for (int i = 0; i < MOST_ITEMS && menu->items[i].label; i++)
        draw_item(canvas, &menu->items[i], button(menu, i), i == menu->selected);
}
