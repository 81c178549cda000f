#include "windows/scores_window.h"

#include "store/scores.h"
#include "view/text.h"

#include <stdlib.h>

#define TIMEOUT_SECONDS 10
#define ROW_HEIGHT 31.0f

static const struct {
    const char *heading;
    float right;
} columns[] = {{"", 30}, {"POINTS", 140}, {"GEMS", 230}, {"STOMPS", 325}, {"TIME", 405}, {"", 532}};

static const char *const outcomes[] = {
    [OUTCOME_WON] = "Beacon lit", [OUTCOME_NO_LIVES] = "Fell", [OUTCOME_NIGHTFALL] = "Too late"};

static void load(hpsm_load ticket, const hpsm_payload *payload, void *user) {
    const struct panel *panel = user;
    (void)payload;
    score_loader_start(panel->owner, ticket);
}

static void release(void *scores, void *user) {
    (void)user;
    free(scores);
}

static void draw_row(struct canvas *canvas, struct rect area, int index, const struct score *row) {
    float y = area.y + 38 + ROW_HEIGHT * (float)index;
    int numbers[] = {index + 1, row->points, row->gems, row->stomps};
    struct style style = STYLE(16, index == 0 ? GOLD : CREAM, ALIGN_RIGHT);
    if (index % 2 == 0)
        draw_rounded(canvas, (struct rect){area.x, y - 15, area.w, 30}, 8, faded(NIGHT, 0.5f));
    for (size_t i = 0; i < HPSM_COUNT(numbers); i++)
        draw_text(canvas, area.x + columns[i].right, y, style, "%d", numbers[i]);
    draw_text(canvas, area.x + columns[4].right, y, style, "%d:%02d", (int)row->seconds / 60,
              (int)row->seconds % 60);
    draw_text(canvas, area.x + columns[5].right, y,
              STYLE(14, row->outcome == OUTCOME_WON ? MINT : MIST, ALIGN_RIGHT), "%s",
              outcomes[row->outcome]);
}

static void draw_table(struct canvas *canvas, struct rect area, const void *content) {
    const struct scores *scores = content;
    if (scores->count == 0) {
        draw_text(canvas, SCREEN_MIDDLE, area.y + area.h / 2, STYLE(16, MIST, ALIGN_CENTER),
                  "No scores yet. The first place is yours to take.");
        return;
    }
    for (size_t i = 0; i < HPSM_COUNT(columns); i++)
        draw_text(canvas, area.x + columns[i].right, area.y + 6, STYLE(12, MIST, ALIGN_RIGHT), "%s",
                  columns[i].heading);
    for (int i = 0; i < scores->count; i++)
        draw_row(canvas, area, i, &scores->rows[i]);
}

bool scores_window_add(struct panel *panel, hpsm_windows *windows, struct score_loader *loader,
                       double fade_time, hpsm_error *error) {
    hpsm_window_desc desc = {
        .name = "scores", .timeout = TIMEOUT_SECONDS, .load = load, .release = release};
    *panel = (struct panel){.title = "High scores", .draw_content = draw_table, .owner = loader};
    return panel_add(panel, windows, desc, fade_time, error);
}
