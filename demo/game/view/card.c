#include "view/card.h"

#include "view/text.h"

struct rect draw_card(struct canvas *canvas, float top, float width, float height,
                      const char *title) {
    struct rect card = {SCREEN_MIDDLE - width / 2, top, width, height};
    draw_rect(canvas, WHOLE_SCREEN, faded(NIGHT, 0.55f));
    draw_rounded(canvas, (struct rect){card.x - 2, card.y - 2, card.w + 4, card.h + 4}, 18, DUSK);
    draw_rounded(canvas, card, 16, SLATE);
    draw_text(canvas, SCREEN_MIDDLE, top + 40, STYLE(28, CREAM, ALIGN_CENTER), "%s", title);
    return card;
}
