/* The inspector's panel: tabs, the report's lines, and a row of commands. */
#include "inspector.h"
#include "report.h"

#include <stdio.h>
#include <string.h>

/* Lengths at scale 1. */
enum { WIDTH = 356, MARGIN = 8, PADDING = 10, BAR = 28, CHIP = 18, ROW = 15, RADIUS = 6 };

/* Lengths in characters. */
enum { TAB_ROOM = 21, MAX_INDENT = 16, MIN_TEXT = 8 };

static const Uint32 backing = 0x10141CF0;
static const Uint32 rule = 0xFFFFFF1C;
static const Uint32 bright = 0xE8ECF4FF;
static const Uint32 faint = 0x8B95A9FF;
static const Uint32 accent = 0x7CC4FFFF;

static const struct look {
    Uint32 text, detail, mark, band;
} looks[] = {
    [LINE_HEADING] = {0x7CC4FFFF, 0, 0, 0},
    [LINE_ACTIVE] = {0x8DF0B4FF, 0x8DF0B4FF, 0x5FDD93FF, 0x5FDD931E},
    [LINE_SUSPENDED] = {0xFFD27AFF, 0xD9B56EFF, 0xFFC352FF, 0xFFC35216},
    [LINE_INACTIVE] = {0x8B95A9FF, 0, 0x3D4557FF, 0},
    [LINE_PLAIN] = {0xE8ECF4FF, 0x9CA6BAFF, 0, 0},
    [LINE_FAINT] = {0x8B95A9FF, 0x8B95A9FF, 0, 0},
    [LINE_REFUSAL] = {0xFF9E9EFF, 0x9CA6BAFF, 0, 0},
};

/* Lays the report out in rows, and draws those from `first` that fit in `area`. */
struct body {
    struct canvas *canvas;
    SDL_Rect area;
    int first;
    int rows; /* So far. */
};

static int text_width(const struct canvas *canvas, int characters) {
    return characters * canvas->font->glyph_width;
}

/* How much of the text goes in a row of `columns`: whole words, if one fits. */
static int wrap(const char *text, int columns) {
    int length = (int)strlen(text);
    if (length <= columns)
        return length;
    for (int end = columns; end > 0; end--)
        if (text[end] == ' ')
            return end;
    return columns;
}

static void draw_backing(struct canvas *canvas, const struct line *line, SDL_Rect row) {
    int bleed = scaled(canvas, 4);
    SDL_Rect band = {row.x - bleed, row.y, row.w + 2 * bleed, row.h};
    if (looks[line->kind].band)
        hpsm__sdl_canvas_fill(canvas, band, looks[line->kind].band);
    band.w = (int)(band.w * line->progress);
    hpsm__sdl_canvas_fill(canvas, band, line->kind == LINE_FAINT ? rule : 0x7CC4FF38);
}

/* Draws what only a line's first row has. Its text lies in `text`. */
static void draw_trimmings(struct canvas *canvas, const struct line *line, SDL_Rect row,
                           SDL_Rect text) {
    const struct look *look = &looks[line->kind];
    int dot = scaled(canvas, 6);
    if (look->mark) {
        SDL_Rect mark = {text.x - text_width(canvas, 2) + dot / 2, row.y + (row.h - dot + 1) / 2,
                         dot, dot};
        hpsm__sdl_canvas_rounded(canvas, mark, dot / 2, look->mark);
    }
    if (line->kind == LINE_HEADING) {
        int left = text.x + text.w + dot;
        SDL_Rect stroke = {left, row.y + row.h / 2, row.x + row.w - left, scaled(canvas, 1)};
        hpsm__sdl_canvas_fill(canvas, stroke, rule);
    }
    int length = (int)strlen(line->detail);
    row.x += row.w - text_width(canvas, length);
    hpsm__sdl_canvas_text(canvas, row, line->detail, length, look->detail);
}

/* Takes the next row, and returns whether it is in view. */
static bool next_row(struct body *body, SDL_Rect *row) {
    int height = scaled(body->canvas, ROW);
    int place = body->rows++ - body->first;
    bool in_view = place >= 0 && place < body->area.h / height;
    *row =
        (SDL_Rect){body->area.x, in_view ? body->area.y + place * height : 0, body->area.w, height};
    return in_view;
}

static void take_line(const struct line *line, void *user) {
    struct body *body = user;
    struct canvas *canvas = body->canvas;
    char ascii[2 * TEXT_ROOM];
    hpsm__sdl_font_spell(line->text, ascii, sizeof ascii);
    int indent = looks[line->kind].mark ? 2 + SDL_min(2 * line->depth, MAX_INDENT) : 0;
    int columns = body->area.w / text_width(canvas, 1) - indent;
    const char *rest = ascii;
    do {
        bool first = rest == ascii;
        int hang = first ? 0 : 2;
        /* The detail's room is rounded up, so that rows do not jump as its digits change. */
        int detail = first && line->detail[0] ? SDL_max((int)strlen(line->detail) + 1, 11) : 0;
        int length = wrap(rest, SDL_max(MIN_TEXT, columns - hang - detail));
        SDL_Rect row;
        if (next_row(body, &row)) {
            SDL_Rect text = {row.x + text_width(canvas, indent + hang), row.y,
                             text_width(canvas, length), row.h};
            draw_backing(canvas, line, row);
            hpsm__sdl_canvas_text(canvas, text, rest, length, looks[line->kind].text);
            if (first)
                draw_trimmings(canvas, line, row, text);
        }
        rest += length + (rest[length] == ' ');
    } while (*rest);
}

/* Returns the number of rows. An area of no height only counts them. */
static int run_body(const hpsm_sdl_inspector *inspector, struct canvas *canvas, SDL_Rect area) {
    static const struct line nothing = {.kind = LINE_FAINT,
                                        .text = "No machine: see hpsm_sdl_inspector_watch()."};
    struct body body = {.canvas = canvas, .area = area, .first = inspector->scroll};
    if (inspector->chosen)
        hpsm__sdl_report_machine(inspector->chosen, &(struct line_sink){take_line, &body});
    else
        take_line(&nothing, &body);
    return body.rows;
}

static void draw_scroll_bar(const hpsm_sdl_inspector *inspector, struct canvas *canvas,
                            SDL_Rect area, int rows) {
    int page = inspector->layout.page;
    if (rows <= page || page == 0)
        return;
    SDL_Rect thumb = {.x = area.x + area.w + scaled(canvas, 5), .w = scaled(canvas, 3)};
    thumb.h = SDL_max(area.h * page / rows, scaled(canvas, ROW));
    thumb.y = area.y + (int)((Sint64)(area.h - thumb.h) * inspector->scroll / (rows - page));
    hpsm__sdl_canvas_rounded(canvas, thumb, thumb.w / 2, 0xFFFFFF58);
}

static int chip_width(const struct canvas *canvas, const char *ascii) {
    return text_width(canvas, (int)strlen(ascii)) + scaled(canvas, 12);
}

/* Draws a button at the left of `*bar`, and takes its room from that. False if it does not fit. */
static bool add_chip(struct layout *layout, struct canvas *canvas, SDL_Rect *bar, const char *ascii,
                     bool lit, struct button button) {
    button.rect = (SDL_Rect){bar->x, bar->y, chip_width(canvas, ascii), bar->h};
    if (button.rect.w > bar->w || layout->button_count == MAX_BUTTONS)
        return false;
    layout->buttons[layout->button_count++] = button;
    hpsm__sdl_canvas_rounded(canvas, button.rect, scaled(canvas, 4), lit ? accent : rule);
    SDL_Rect text = {bar->x + scaled(canvas, 6), bar->y, bar->w, bar->h};
    hpsm__sdl_canvas_text(canvas, text, ascii, (int)strlen(ascii), lit ? backing : bright);
    bar->x += button.rect.w + scaled(canvas, 4);
    bar->w -= button.rect.w + scaled(canvas, 4);
    return true;
}

/* The first tab of the page of tabs that has the chosen one. */
static struct watch *first_tab(const hpsm_sdl_inspector *inspector, const struct canvas *canvas,
                               int room) {
    struct watch *first = inspector->watches;
    int used = 0;
    for (struct watch *watch = first; watch; watch = watch->next) {
        char name[TAB_ROOM];
        hpsm__sdl_font_spell(watch->name, name, sizeof name);
        if (used + chip_width(canvas, name) > room) {
            first = watch;
            used = 0;
        }
        if (watch == inspector->chosen)
            break;
        used += chip_width(canvas, name) + scaled(canvas, 4);
    }
    return first;
}

/* Draws "2/7" at the right of `*bar`, and takes its room from that. */
static void draw_count(const hpsm_sdl_inspector *inspector, struct canvas *canvas, SDL_Rect *bar) {
    int count = 0;
    int place = 0;
    for (const struct watch *watch = inspector->watches; watch; watch = watch->next) {
        count++;
        place = watch == inspector->chosen ? count : place;
    }
    char text[32];
    int digits = snprintf(NULL, 0, "%d", count);
    int length = snprintf(text, sizeof text, "%*d/%d", digits, place, count);
    bar->w -= text_width(canvas, length);
    hpsm__sdl_canvas_text(canvas, (SDL_Rect){bar->x + bar->w, bar->y, 0, bar->h}, text, length,
                          faint);
    bar->w -= scaled(canvas, 4);
}

static void draw_tabs(hpsm_sdl_inspector *inspector, struct canvas *canvas, SDL_Rect bar) {
    draw_count(inspector, canvas, &bar);
    for (struct watch *watch = first_tab(inspector, canvas, bar.w); watch; watch = watch->next) {
        char name[TAB_ROOM];
        hpsm__sdl_font_spell(watch->name, name, sizeof name);
        if (!add_chip(&inspector->layout, canvas, &bar, name, watch == inspector->chosen,
                      (struct button){.watch = watch}))
            return;
    }
}

static void draw_commands(hpsm_sdl_inspector *inspector, struct canvas *canvas, SDL_Rect bar) {
    const struct {
        const char *title;
        hpsm_sdl_command command;
        bool lit;
    } chips[] = {
        {"F2 next", HPSM_SDL_NEXT, false},
        {"F3 labels", HPSM_SDL_LABELS, !inspector->labels_off},
        {inspector->frozen ? "F4 frozen" : "F4 freeze", HPSM_SDL_FREEZE, inspector->frozen},
        {"F5 step", HPSM_SDL_STEP, false},
    };
    for (size_t i = 0; i < HPSM_COUNT(chips); i++)
        add_chip(&inspector->layout, canvas, &bar, chips[i].title, chips[i].lit,
                 (struct button){.command = chips[i].command});
}

/* Both bars are at the top, so that they hold still while the report grows and shrinks. */
void hpsm__sdl_draw_panel(hpsm_sdl_inspector *inspector, struct canvas *canvas) {
    int margin = scaled(canvas, MARGIN);
    int padding = scaled(canvas, PADDING);
    int row = scaled(canvas, ROW);
    SDL_Rect panel = {.y = margin, .w = SDL_min(scaled(canvas, WIDTH), canvas->width - 2 * margin)};
    panel.x = canvas->width - margin - panel.w;
    SDL_Rect commands = {panel.x + padding, panel.y + padding, panel.w - 2 * padding,
                         scaled(canvas, CHIP)};
    SDL_Rect tabs = {commands.x, commands.y + scaled(canvas, BAR), commands.w, commands.h};
    SDL_Rect area = {tabs.x, tabs.y + tabs.h + scaled(canvas, RADIUS), tabs.w, 0};

    int rows = run_body(inspector, canvas, area);
    int page = SDL_min(rows, SDL_max(0, canvas->height - margin - padding - area.y) / row);
    inspector->scroll = SDL_min(inspector->scroll, rows - page);
    area.h = page * row;
    panel.h = area.y + area.h + padding - panel.y;
    inspector->layout = (struct layout){.panel = panel, .page = page};

    hpsm__sdl_canvas_rounded(canvas, panel, scaled(canvas, RADIUS), backing);
    SDL_Rect divider = {panel.x, (commands.y + commands.h + tabs.y) / 2, panel.w,
                        scaled(canvas, 1)};
    hpsm__sdl_canvas_fill(canvas, divider, rule);
    draw_commands(inspector, canvas, commands);
    draw_tabs(inspector, canvas, tabs);
    run_body(inspector, canvas, area);
    draw_scroll_bar(inspector, canvas, area, rows);
}
