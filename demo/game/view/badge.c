#include "view/badge.h"

#include "view/text.h"

static const color tints[] = {
    [HPSM_CONNECTION_DISCONNECTED] = MIST, [HPSM_CONNECTION_CONNECTING] = GOLD,
    [HPSM_CONNECTION_CONNECTED] = MINT,    [HPSM_CONNECTION_RECONNECTING] = EMBER,
    [HPSM_CONNECTION_GAVE_UP] = CORAL,
};

static float draw_news(struct canvas *canvas, const struct link *link,
                       const hpsm_connection_status *status, struct point at) {
    struct style style = STYLE(12, tints[status->state], ALIGN_RIGHT);
    switch (status->state) {
    case HPSM_CONNECTION_CONNECTED:
        return draw_text(canvas, at.x, at.y, style, "Online, best %d", link->server_best);
    case HPSM_CONNECTION_CONNECTING:
        return draw_text(canvas, at.x, at.y, style, "Connecting");
    case HPSM_CONNECTION_RECONNECTING:
        return draw_text(canvas, at.x, at.y, style, "%s; try %u in %.1f s", status->error.message,
                         (unsigned)status->attempt + 1, status->retry_in);
    default:
        return draw_text(canvas, at.x, at.y, style, "Offline. %s", status->error.message);
    }
}

void draw_badge(struct canvas *canvas, const struct link *link, struct point at) {
    hpsm_connection_status status = hpsm_connection_status_of(link->connection);
    bool stuck =
        status.state == HPSM_CONNECTION_RECONNECTING || status.state == HPSM_CONNECTION_GAVE_UP;
    at.x -= 20 + draw_text(canvas, at.x, at.y, STYLE(12, faded(MIST, 0.8f), ALIGN_RIGHT),
                           "%sN: %s server", stuck ? "R: try now    " : "",
                           link->server_wanted ? "stop" : "start");
    at.x -= 11 + draw_news(canvas, link, &status, at);
    draw_glow(canvas, at, 11, faded(tints[status.state], 0.6f));
    draw_disc(canvas, at, 3.5f, tints[status.state]);
}
