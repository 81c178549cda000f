#include "duration.h"

/* Not strtod, whose decimal point depends on the program's locale. */
static bool read_decimal(struct span *text, double *digits, double *scale) {
    bool point = false;
    bool any = false;
    for (; text->size > 0; text->text++, text->size--) {
        char c = text->text[0];
        if (c == '.' && !point) {
            point = true;
            continue;
        }
        if (c < '0' || c > '9')
            break;
        any = true;
        if (*scale < 1e18) {
            *digits = *digits * 10 + (c - '0');
            *scale *= point ? 10 : 1;
        }
    }
    return any;
}

enum duration_form hpsm__read_duration(struct span text, double *seconds) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"", 1}, {"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"h", 3.6e6}, {"d", 8.64e7}};
    const double thirty_years = 30 * 365.25 * 86400;
    double digits = 0;
    double scale = 1;
    text = hpsm__span_trim(text);
    if (!read_decimal(&text, &digits, &scale))
        return DURATION_BAD;
    text = hpsm__span_trim(text);
    for (size_t i = 0; i < sizeof units / sizeof units[0]; i++) {
        double value = digits * units[i].milliseconds / (scale * 1000);
        if (hpsm__span_is_any_case(text, units[i].name) && value <= thirty_years) {
            *seconds = value;
            return text.size > 0 ? DURATION_WITH_UNIT : DURATION_BARE;
        }
    }
    return DURATION_BAD;
}
