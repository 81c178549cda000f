#include "windows/help_window.h"

#include "view/enemy_view.h"
#include "view/props.h"
#include "view/text.h"

static const char *const keys[][2] = {
    {"Arrows, A, D", "Run"},       {"Space, Up, W", "Jump; hold for height"},
    {"Esc", "Pause, or go back"},  {"Tab, H", "Scores, this help"},
    {"N", "Stop or start server"}, {"F1", "Inspect the machines"},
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
        draw_text(canvas, SCREEN_MIDDLE - 30, y, STYLE(14, GOLD, ALIGN_RIGHT), "%s", keys[i][0]);
        draw_text(canvas, SCREEN_MIDDLE - 10, y, STYLE(14, CREAM, ALIGN_LEFT), "%s", keys[i][1]);
    }
}

bool help_window_add(struct panel *panel, hpsm_windows *windows, hpsm_error *error) {
    *panel = (struct panel){.title = "How to play", .draw_content = draw_help};
    return panel_add(panel, windows, (hpsm_window_desc){.name = "help"}, error);
}
