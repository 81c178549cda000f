#include "font.h"

#include "../base/utf8.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_GLYPH = ' ', LAST_GLYPH = '~', COLUMNS = 16, ROWS = 6 };
enum { CELL_WIDTH = 7, CELL_HEIGHT = 13, CURVE_SEGMENTS = 6 };

/* A glyph is strokes with spaces between. A stroke is points of two hexadecimal digits: x from 0
 * to 4, and y from 0 at the top of a capital, through 2 for small letters, to 8 at the baseline.
 * A point after ~ is not reached: it bends the line between its neighbours. */
static const char *const glyphs[LAST_GLYPH + 1] = {
    [' '] = "",
    ['!'] = "2025 28",
    ['"'] = "1012 3032",
    ['#'] = "1117 3137 0343 0545",
    ['$'] = "4121~0102~0424~4446~472707 2029",
    ['%'] = "0010110100 4107 3747483837",
    ['&'] = "4813~0020~4023~0406~0828~4844",
    ['\''] = "2022",
    ['('] = "30~111415~1839",
    [')'] = "10~313435~3819",
    ['*'] = "2226 0345 4305",
    ['+'] = "2327 0545",
    [','] = "27281a",
    ['-'] = "0545",
    ['.'] = "2728",
    ['/'] = "4009",
    ['0'] = "02~0020~404246~4828~080602 24",
    ['1'] = "022028 0848",
    ['2'] = "01~1020~4042~4325070848",
    ['3'] = "01~1020~4042~442414 24~4446~4828~1807",
    ['4'] = "383005064646",
    ['5'] = "40000323~434546~4828~1807",
    ['6'] = "30~000406~0828~484645~4323~0305",
    ['7'] = "00404118",
    ['8'] = "24~0402~0020~4042~4424~0406~0828~4846~4424",
    ['9'] = "18~484442~4020~000203~0525~4543",
    [':'] = "2223 2728",
    [';'] = "2223 27281a",
    ['<'] = "421548",
    ['='] = "0343 0646",
    ['>'] = "023508",
    ['?'] = "01~1020~4042~4334~2425 28",
    ['@'] = "4333~2325~26364642~4020~000207~092939",
    ['A'] = "082048 1636",
    ['B'] = "24040020~4042~4424~4446~48280804",
    ['C'] = "41~3020~000206~0828~3847",
    ['D'] = "0010~404345~48180800",
    ['E'] = "40000848 0434",
    ['F'] = "400008 0434",
    ['G'] = "41~3020~000206~0828~48464424",
    ['H'] = "0008 4048 0444",
    ['I'] = "0040 2028 0848",
    ['J'] = "204046~4828~0806",
    ['K'] = "0008 401448 0414",
    ['L'] = "000848",
    ['M'] = "0800244048",
    ['N'] = "08004840",
    ['O'] = "02~0020~404246~4828~080602",
    ['P'] = "080020~404243~452505",
    ['Q'] = "02~0020~404246~4828~080602 284a",
    ['R'] = "080020~404243~452505 2548",
    ['S'] = "41~3020~0002~0324~4546~4828~1807",
    ['T'] = "0040 2028",
    ['U'] = "0006~0828~484640",
    ['V'] = "002840",
    ['W'] = "0008244840",
    ['X'] = "0048 4008",
    ['Y'] = "002440 2428",
    ['Z'] = "00400848",
    ['['] = "30101939",
    ['\\'] = "0049",
    [']'] = "10303919",
    ['^'] = "032043",
    ['_'] = "0949",
    ['`'] = "1021",
    ['a'] = "1222~42444818~0807~052545",
    ['b'] = "0008 0222~424446~482808",
    ['c'] = "4222~020406~082848",
    ['d'] = "4048 4222~020406~082848",
    ['e'] = "054544~4222~020406~082848",
    ['f'] = "4030~101218 0343",
    ['g'] = "4248~4a2a1a 4222~020405~072747",
    ['h'] = "0008 0222~424448",
    ['i'] = "20 122228 0848",
    ['j'] = "30 123238~3a1a0a",
    ['k'] = "0008 421548 0515",
    ['l'] = "002026~283848",
    ['m'] = "080232~424348 2228",
    ['n'] = "080222~424448",
    ['o'] = "04~0222~424446~4828~080604",
    ['p'] = "020a 0222~424446~482808",
    ['q'] = "424a 4222~020406~082848",
    ['r'] = "1218 14~123242",
    ['s'] = "4222~0203~0425~4647~482808",
    ['t'] = "1016~183848 0242",
    ['u'] = "0206~08284842",
    ['v'] = "022842",
    ['w'] = "0218243842",
    ['x'] = "0248 4208",
    ['y'] = "0228 4228~1a0a",
    ['z'] = "02420848",
    ['{'] = "40~202223~2414~242527~2949",
    ['|'] = "202a",
    ['}'] = "00~202223~2434~242527~2909",
    ['~'] = "05~1325~3745",
};

struct pen {
    const struct font *font;
    SDL_Rect cell;
    float width;
    SDL_FPoint at;
};

static float clamp_to_unit(float value) {
    return SDL_max(0.0f, SDL_min(value, 1.0f));
}

static float distance_to_line(SDL_FPoint point, SDL_FPoint from, SDL_FPoint to) {
    SDL_FPoint line = {to.x - from.x, to.y - from.y};
    SDL_FPoint offset = {point.x - from.x, point.y - from.y};
    float squared = line.x * line.x + line.y * line.y;
    float along =
        squared > 0 ? clamp_to_unit((offset.x * line.x + offset.y * line.y) / squared) : 0;
    offset = (SDL_FPoint){offset.x - along * line.x, offset.y - along * line.y};
    return SDL_sqrtf(offset.x * offset.x + offset.y * offset.y);
}

static void line_to(struct pen *pen, SDL_FPoint to) {
    for (int y = 0; y < pen->cell.h; y++) {
        Uint32 *row = pen->font->pixels + (pen->cell.y + y) * pen->font->width + pen->cell.x;
        for (int x = 0; x < pen->cell.w; x++) {
            SDL_FPoint centre = {(float)x + 0.5f, (float)y + 0.5f};
            float ink = clamp_to_unit((pen->width + 1) / 2 - distance_to_line(centre, pen->at, to));
            Uint32 pixel = (Uint32)(ink * 255) << 24 | 0xFFFFFF;
            row[x] = SDL_max(row[x], pixel);
        }
    }
    pen->at = to;
}

static void curve_to(struct pen *pen, SDL_FPoint bend, SDL_FPoint to) {
    SDL_FPoint from = pen->at;
    for (int i = 1; i <= CURVE_SEGMENTS; i++) {
        float t = (float)i / CURVE_SEGMENTS;
        float u = 1 - t;
        line_to(pen, (SDL_FPoint){u * u * from.x + 2 * u * t * bend.x + t * t * to.x,
                                  u * u * from.y + 2 * u * t * bend.y + t * t * to.y});
    }
}

/* Points land where upright and level strokes fill whole pixels. */
static float coordinate(const struct pen *pen, char digit) {
    int unit = 1 + (digit >= 'a' ? digit - 'a' + 10 : digit - '0');
    return SDL_roundf((float)unit * pen->font->scale) + SDL_roundf(pen->width) / 2;
}

static SDL_FPoint point_at(const struct pen *pen, const char *digits) {
    return (SDL_FPoint){coordinate(pen, digits[0]), coordinate(pen, digits[1])};
}

/* Returns what follows the stroke. */
static const char *draw_stroke(struct pen *pen, const char *stroke) {
    pen->at = point_at(pen, stroke);
    while (*stroke && *stroke != ' ') {
        if (*stroke == '~')
            curve_to(pen, point_at(pen, stroke + 1), point_at(pen, stroke + 3));
        else
            line_to(pen, point_at(pen, stroke));
        stroke += *stroke == '~' ? 5 : 2;
    }
    return *stroke ? stroke + 1 : stroke;
}

hpsm_result hpsm__sdl_font_scale(struct font *font, float scale, const hpsm_allocator *allocator) {
    if (font->scale == scale)
        return HPSM_OK;
    struct font made = {.scale = scale,
                        .glyph_width = (int)SDL_roundf(CELL_WIDTH * scale),
                        .glyph_height = (int)SDL_roundf(CELL_HEIGHT * scale)};
    made.width = COLUMNS * made.glyph_width;
    made.height = ROWS * made.glyph_height;
    size_t size = (size_t)made.width * (size_t)made.height * sizeof *made.pixels;
    made.pixels = hpsm__allocate_object(allocator, size, "font", NULL);
    if (!made.pixels)
        return HPSM_E_MEMORY;
    for (int glyph = FIRST_GLYPH; glyph <= LAST_GLYPH; glyph++) {
        struct pen pen = {.font = &made,
                          .cell = hpsm__sdl_font_glyph(&made, (char)glyph),
                          .width = 0.2f + 0.85f * scale};
        for (const char *stroke = glyphs[glyph]; *stroke;)
            stroke = draw_stroke(&pen, stroke);
    }
    hpsm__release(allocator, font->pixels);
    *font = made;
    return HPSM_OK;
}

SDL_Rect hpsm__sdl_font_glyph(const struct font *font, char character) {
    int index = character - FIRST_GLYPH;
    return (SDL_Rect){index % COLUMNS * font->glyph_width, index / COLUMNS * font->glyph_height,
                      font->glyph_width, font->glyph_height};
}

/* Takes one character. A byte that begins no valid sequence stands for itself. */
static unsigned long take_character(const char **text) {
    uint32_t code;
    size_t size = hpsm__utf8_read(*text, HPSM__UTF8_MOST, &code);
    if (size == 0)
        return (unsigned char)*(*text)++;
    *text += size;
    return code;
}

size_t hpsm__sdl_font_spell(const char *text, char *ascii, size_t room) {
    size_t length = 0;
    while (*text) {
        unsigned long character = take_character(&text);
        char spelling[24] = {(char)character};
        if (character < FIRST_GLYPH || character > LAST_GLYPH)
            snprintf(spelling, sizeof spelling, "\\u%04lx", character);
        size_t size = strlen(spelling);
        if (length + size >= room)
            break;
        memcpy(ascii + length, spelling, size);
        length += size;
    }
    ascii[length] = '\0';
    return length;
}
