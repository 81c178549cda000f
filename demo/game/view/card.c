#include "view/card.h"

#include "view/text.h"

#define FADE_SECONDS 0.15

struct rect begin_card(struct canvas *canvas, float top, float width, float height, double age,
                       const char *title) {
    struct rect card = {SCREEN_MIDDLE - width / 2, top, width, height};
    canvas->opacity = canvas->frozen ? 1 : unit((float)(age / FADE_SECONDS));
    draw_rect(canvas, WHOLE_SCREEN, faded(NIGHT, 0.55f));
    draw_rounded(canvas, (struct rect){card.x - 2, card.y - 2, card.w + 4, card.h + 4}, 18, DUSK);
    draw_rounded(canvas, card, 16, SLATE);
    draw_text(canvas, SCREEN_MIDDLE, top + 40, STYLE(28, CREAM, ALIGN_CENTER), "%s", title);
    return card;
}

void end_card(struct canvas *canvas) {
    canvas->opacity = 1;
}
