/* Reads attributes as flags, numbers, durations and words. */
#include "../base/duration.h"
#include "loader.h"

#include <string.h>

static void refuse(struct loader *loader, const struct element *element, enum key key,
                   const char *expected, const char *more) {
    hpsm__scxml_refuse(loader, element, KNOWN_ATTRIBUTE(element, key),
                       "<%s> has %s=\"%.100s\": write %s%s", hpsm__scxml_tag_name(element->tag),
                       hpsm__scxml_key_name(key), element_get(element, key), expected, more);
}

bool hpsm__scxml_flag(struct loader *loader, const struct element *element, enum key key) {
    struct span value = hpsm__span(element_get(element, key));
    if (hpsm__span_is_any_case(value, "true") || hpsm__span_is(value, "1"))
        return true;
    if (value.text && !hpsm__span_is_any_case(value, "false") && !hpsm__span_is(value, "0"))
        refuse(loader, element, key, "true or false", "");
    return false;
}

uint32_t hpsm__scxml_number(struct loader *loader, const struct element *element, enum key key) {
    enum { MOST = 1000000 };
    const char *digit = element_get(element, key);
    if (!digit)
        return 0;
    uint32_t number = 0;
    for (; *digit >= '0' && *digit <= '9' && number <= MOST; digit++)
        number = number * 10 + (uint32_t)(*digit - '0');
    if (!*digit && number > 0 && number <= MOST)
        return number;
    refuse(loader, element, key, "a whole number from 1 to 1000000", "");
    return 0;
}

double hpsm__scxml_seconds(struct loader *loader, const struct element *element, enum key key) {
    const char *value = element_get(element, key);
    if (!value)
        return 0;
    double seconds = 0;
    enum duration_form form = hpsm__read_duration(hpsm__span(value), &seconds);
    if (form == DURATION_BAD)
        refuse(loader, element, key, "a time such as 1.5s or 1500ms", ", of at most 30 years");
    if (form == DURATION_BARE)
        hpsm__scxml_warn(loader, element->line,
                         "%s=\"%.40s\" has no unit, so it is read as milliseconds: write %.40sms",
                         hpsm__scxml_key_name(key), value, value);
    return seconds;
}

int hpsm__scxml_choice(struct loader *loader, const struct element *element, enum key key,
                       const char *choices) {
    const char *value = element_get(element, key);
    if (!value)
        return 0;
    struct span rest = hpsm__span(choices);
    struct span word;
    for (int place = 1; hpsm__span_next_word(&rest, &word); place++)
        if (hpsm__span_is(word, value))
            return place;
    refuse(loader, element, key, "one of: ", choices);
    return 0;
}

const char *hpsm__scxml_word(struct loader *loader, const struct element *element, enum key key) {
    const char *value = element_get(element, key);
    if (hpsm__span_count_words(hpsm__span(value)) == 1)
        return value;
    if (value)
        refuse(loader, element, key, "one name, with no space in it", "");
    else if (!element->faulty)
        hpsm__scxml_refuse(loader, element, NULL, "<%s> lacks its %s attribute",
                           hpsm__scxml_tag_name(element->tag), hpsm__scxml_key_name(key));
    return NULL;
}

const char *hpsm__scxml_keep(struct loader *loader, const struct element *element, enum key key) {
    const char *value = element_get(element, key);
    return value ? arena_copy(loader->kept, hpsm__span(value)) : NULL;
}
