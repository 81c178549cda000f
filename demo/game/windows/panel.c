#include "windows/panel.h"

#include "events.h"
#include "view/card.h"
#include "view/text.h"

#define TOP 44.0f
#define WIDTH 620.0f
#define HEIGHT 430.0f

static void offer_buttons(const hpsm_move *move, void *user) {
    (void)move;
    struct panel *panel = user;
    struct item retry = {.label = "Try again", .event = EVENT_RELOAD};
    struct item hide = {.label = "Hide", .event = EVENT_HIDE};
    panel->buttons.items[1] = *hpsm_window_status_of(panel->window).error ? retry : hide;
}

bool panel_add(struct panel *panel, hpsm_windows *windows, hpsm_window_desc desc, double fade_time,
               hpsm_error *error) {
    desc.modal = true;
    desc.open_time = fade_time;
    desc.close_time = fade_time;
    desc.user = panel;
    panel->window = hpsm_windows_add(windows, &desc, error);
    panel->buttons = (struct menu){.items = {{.label = "Close", .event = EVENT_BACK}},
                                   .first = {SCREEN_MIDDLE - 154, TOP + HEIGHT - 60, 150, 38},
                                   .across = true};
    panel->observer = (hpsm_observer){.on_state_changed = offer_buttons, .user = panel};
    hpsm_machine_subscribe(hpsm_window_machine(panel->window), &panel->observer);
    return panel->window.id != 0;
}

void panel_toggle(struct panel *panel) {
    hpsm_window_status status = hpsm_window_status_of(panel->window);
    if (status.visible && !status.leaving) {
        hpsm_window_hide(panel->window);
        return;
    }
    panel->buttons.selected = 0;
    if (status.state == HPSM_WINDOW_CLOSED || status.state == HPSM_WINDOW_CLOSING)
        hpsm_window_open(panel->window, NULL);
    else
        hpsm_window_show(panel->window);
}

void panel_input(struct panel *panel, hpsm_id event, const hpsm_payload *payload) {
    hpsm_id choice = menu_input(&panel->buttons, event, payload);
    if (choice == EVENT_BACK)
        hpsm_window_close(panel->window, NULL);
    else if (choice == EVENT_HIDE)
        hpsm_window_hide(panel->window);
    else if (choice == EVENT_RELOAD)
        hpsm_window_retry(panel->window);
}

static void draw_progress(struct canvas *canvas, struct rect area, float progress) {
    struct rect bar = {SCREEN_MIDDLE - 160, area.y + area.h / 2, 320, 12};
    draw_text(canvas, SCREEN_MIDDLE, bar.y - 26, STYLE(16, MIST, ALIGN_CENTER), "Loading");
    draw_rounded(canvas, bar, 6, NIGHT);
    bar.w *= progress;
    draw_rounded(canvas, bar, 6, MINT);
}

static void draw_failure(struct canvas *canvas, struct rect area, const char *why) {
    draw_text(canvas, area.x, area.y + 50, STYLE(20, CORAL, ALIGN_LEFT), "This did not load");
    draw_text(canvas, area.x, area.y + 130, (struct style){16, CREAM, ALIGN_LEFT, area.w}, "%s",
              why);
    draw_text(canvas, area.x, area.y + 210, STYLE(14, MIST, ALIGN_LEFT),
              "The file is kept as it is. Mend it or move it away, then try again.");
}

void draw_panel(struct canvas *canvas, const struct panel *panel) {
    hpsm_window_status status = hpsm_window_status_of(panel->window);
    canvas->opacity = canvas->frozen ? (float)!status.leaving : (float)status.openness;
    struct rect card = draw_card(canvas, TOP, WIDTH, HEIGHT, panel->title);
    struct rect area = {card.x + 36, card.y + 76, card.w - 72, card.h - 150};
    if (status.loaded)
        panel->draw_content(canvas, area, status.content);
    else if (*status.error)
        draw_failure(canvas, area, status.error);
    else
        draw_progress(canvas, area, (float)status.progress);
    draw_menu(canvas, &panel->buttons);
    canvas->opacity = 1;
}
