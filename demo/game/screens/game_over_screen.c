#include "app.h"
#include "events.h"
#include "screens/screens.h"
#include "store/scores.h"
#include "view/backdrop.h"
#include "view/card.h"
#include "view/text.h"

#define TOP 70.0f

struct verdict {
    struct menu menu; /* First, as in every screen that has one. */
    struct score score;
    int rank;
};

static const char *const titles[] = {[OUTCOME_UNDECIDED] = "Game over",
                                     [OUTCOME_WON] = "The beacon is lit!",
                                     [OUTCOME_NO_LIVES] = "Game over",
                                     [OUTCOME_NIGHTFALL] = "Night has fallen"};

static void publish(struct app *app, struct verdict *verdict) {
    struct problem problem;
    link_submit(&app->link, verdict->score.points);
    /* A hidden table would keep its old rows. */
    if (hpsm_window_status_of(app->windows.scores.window).state != HPSM_WINDOW_CLOSED)
        hpsm_window_close(app->windows.scores.window, NULL);
    if (verdict->score.points > 0 && app->folder &&
        !scores_record(app->folder, verdict->score, &verdict->rank, &problem)) {
        fail(&problem, "the score is not saved: %s", problem.text);
        app_notify(app, &problem);
    }
}

static void enter(hpsm_call *call) {
    struct verdict *verdict = hpsm_data(call);
    verdict->score = *HPSM_GET(struct score, call);
    verdict->menu = (struct menu){.items = {{.label = "Retry", .event = EVENT_PLAY},
                                            {.label = "High scores", .event = EVENT_TOGGLE_SCORES},
                                            {.label = "Quit to menu", .event = EVENT_BACK}},
                                  .first = {SCREEN_MIDDLE - 125, TOP + 222, 250, 38}};
    publish(hpsm_owner(call), verdict);
}

static void draw(const hpsm_call *call, void *canvas) {
    const struct verdict *verdict = hpsm_data(call);
    const struct score *score = &verdict->score;
    double time = hpsm_time(call);
    draw_backdrop(canvas, (float)time * 14, score->outcome == OUTCOME_WON ? 0.2f : 0.9f);
    draw_card(canvas, TOP, 460, 380, titles[score->outcome]);
    draw_text(canvas, SCREEN_MIDDLE, TOP + 104, STYLE(64, GOLD, ALIGN_CENTER), "%d",
              (int)((float)score->points * unit((float)time / 0.6f)));
    draw_text(canvas, SCREEN_MIDDLE, TOP + 160, STYLE(14, MIST, ALIGN_CENTER),
              "Gems %d of %d      Stomps %d      Time %d:%02d", score->gems, level_count(TILE_GEM),
              score->stomps, (int)score->seconds / 60, (int)score->seconds % 60);
    if (verdict->rank)
        draw_text(canvas, SCREEN_MIDDLE, TOP + 190, STYLE(16, MINT, ALIGN_CENTER),
                  "Number %d in the high scores", verdict->rank);
    draw_menu(canvas, &verdict->menu);
}

const hpsm_state_desc game_over_screen = {.id = SCREEN_GAME_OVER,
                                          .name = "game_over",
                                          .payload = HPSM_TYPE(struct score),
                                          .data = HPSM_TYPE(struct verdict),
                                          .on_enter = enter,
                                          .on_draw = draw};
