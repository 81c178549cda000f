#include "view/ticker.h"

#include "view/text.h"

#include <string.h>

static void tell(const hpsm_move *move, void *user) {
    struct feed *feed = user;
    struct ticker *ticker = feed->ticker;
    if (move->op == HPSM_STOP)
        return;
    const hpsm_chart *chart = hpsm_machine_chart(move->machine);
    const char *to = hpsm_state_name(chart, move->to);
    hpsm_id from = move->op == HPSM_RESTORE ? feed->state : move->from;
    feed->state = move->to;

    if (from)
        snprintf(ticker->line, sizeof ticker->line, "%s: %s -> %s", feed->name,
                 hpsm_state_name(chart, from), to);
    else
        snprintf(ticker->line, sizeof ticker->line, "%s starts in %s", feed->name, to);
    ticker->age = 0;
    if (ticker->log && from) {
        fprintf(ticker->log, "%s\n", ticker->line);
        fflush(ticker->log);
    }
}

void ticker_follow(struct ticker *ticker, hpsm_machine *machine, const char *name) {
    struct feed *feed = &ticker->feeds[ticker->feed_count++];
    *feed = (struct feed){{.on_state_changed = tell, .user = feed},
                          ticker,
                          machine,
                          name,
                          hpsm_machine_state(machine)};
    hpsm_machine_subscribe(machine, &feed->observer);
}

const hpsm_machine *ticker_machine(const struct ticker *ticker, const char *name) {
    for (size_t i = 0; i < ticker->feed_count; i++)
        if (strcmp(ticker->feeds[i].name, name) == 0)
            return ticker->feeds[i].machine;
    return NULL;
}

void draw_ticker(struct canvas *canvas, const struct ticker *ticker, struct point at) {
    draw_text(canvas, at.x, at.y, STYLE(12, mixed(GOLD, MIST, (float)ticker->age), ALIGN_LEFT),
              "%s", ticker->line);
}
