/* What lies over the screens, and takes no part in their effects: windows, the status bar and
 * notices. */
#include "app.h"
#include "view/badge.h"
#include "view/text.h"

#define BAR_HEIGHT 28.0f

static void draw_status_bar(struct canvas *canvas, const struct app *app) {
    float y = SCREEN_HEIGHT - BAR_HEIGHT / 2;
    draw_rect(canvas, (struct rect){0, SCREEN_HEIGHT - BAR_HEIGHT, SCREEN_WIDTH, BAR_HEIGHT},
              NIGHT);
    if (app->settings.ticker)
        draw_ticker(canvas, &app->ticker, (struct point){14, y});
    draw_badge(canvas, &app->link, (struct point){SCREEN_WIDTH - 14, y});
}

static void draw_notice(struct canvas *canvas, const struct app *app) {
    struct rect box = {0, SCREEN_HEIGHT - BAR_HEIGHT - 52, SCREEN_WIDTH, 52};
    canvas->opacity = unit((float)app->notice_seconds);
    draw_rect(canvas, box, mixed(CORAL, NIGHT, 0.5f));
    draw_text(canvas, 14, box.y + box.h / 2, (struct style){12, CREAM, ALIGN_LEFT, box.w - 28},
              "%s", app->notice.text);
    canvas->opacity = 1;
}

void draw_over_screens(struct canvas *canvas, const struct app *app) {
    draw_game_windows(canvas, &app->windows);
    draw_status_bar(canvas, app);
    if (app->notice_seconds > 0)
        draw_notice(canvas, app);
}
