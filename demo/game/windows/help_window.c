#include "windows/help_window.h"

#include "view/enemy_view.h"
#include "view/props.h"
#include "view/text.h"

/* The action, its keys, and its control on a controller. */
static const char *const keys[][3] = {
    {"Run", "Arrows, A, D", "Stick"},           {"Jump; hold for height", "Space, Up, W", "A"},
    {"Pause, or go back", "Esc", "Start, B"},   {"Show or hide scores, help", "Tab, H", "Back, Y"},
    {"Stop the server, reconnect", "N, R", ""}, {"Inspect the machines", "F1", ""},
};

static const char *const captions[] = {"Collect", "Stomp", "Bounce", "Avoid"};

static struct point legend_foot(struct rect area, int index) {
    return (struct point){area.x + area.w * ((float)index + 0.5f) / 4, area.y + 76};
}

static void draw_legend(struct canvas *canvas, struct rect area) {
    struct point gem = legend_foot(area, 0);
    draw_gem(canvas, (struct point){gem.x, gem.y - 14});
    draw_enemy(canvas, &(struct enemy_view){.state = ENEMY_PATROL}, legend_foot(area, 1), 1, false);
    draw_spring(canvas, legend_foot(area, 2));
    draw_thorns(canvas, legend_foot(area, 3));
    for (int i = 0; i < (int)HPSM_COUNT(captions); i++)
        draw_text(canvas, legend_foot(area, i).x, gem.y + 17, STYLE(14, MIST, ALIGN_CENTER), "%s",
                  captions[i]);
}

static void draw_help(struct canvas *canvas, struct rect area, const void *content) {
    (void)content;
    draw_text(canvas, SCREEN_MIDDLE, area.y + 8, STYLE(16, CREAM, ALIGN_CENTER),
              "Reach the beacon before the sun sets.");
    draw_legend(canvas, area);
    for (size_t i = 0; i < HPSM_COUNT(keys); i++) {
        float y = area.y + 134 + 25 * (float)i;
        draw_text(canvas, area.x + 44, y, STYLE(14, CREAM, ALIGN_LEFT), "%s", keys[i][0]);
        draw_text(canvas, area.x + 290, y, STYLE(14, GOLD, ALIGN_LEFT), "%s", keys[i][1]);
        draw_text(canvas, area.x + 440, y, STYLE(14, MIST, ALIGN_LEFT), "%s", keys[i][2]);
    }
}

bool help_window_add(struct panel *panel, hpsm_windows *windows, double fade_time,
                     hpsm_error *error) {
    *panel = (struct panel){.title = "How to play", .draw_content = draw_help};
    return panel_add(panel, windows, (hpsm_window_desc){.name = "help"}, fade_time, error);
}
