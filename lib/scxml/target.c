/* Finds the states that a file refers to. */
#include "../base/spelling.h"
#include "loader.h"

#include <stdio.h>

/* Two names are near if no more than about half of the longer has to change. */
static bool is_near(size_t distance, struct span a, struct span b) {
    size_t longer = a.size > b.size ? a.size : b.size;
    return distance <= (longer + 1) / 2 && distance <= SPELLING_COMPARED / 2;
}

static const char *nearest_id(struct loader *loader, struct span id) {
    const struct names *ids = &loader->state_names;
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    if (loader->spelling_work > MAX_SPELLING_WORK)
        return NULL;
    for (hpsm_id i = 0; i < ids->count; i++) {
        size_t distance = hpsm__spelling_distance(id, ids->names[i]);
        loader->spelling_work += hpsm__spelling_work(id, ids->names[i]);
        if (distance < least && is_near(distance, id, ids->names[i])) {
            least = distance;
            nearest = ids->names[i].text;
        }
    }
    return nearest;
}

/* Whether a file can be shown though this attribute names no state. */
static bool may_lack_state(const struct loader *loader, enum key key) {
    return loader->purpose == TO_SHOW && (key == KEY_COND || loader->lacks_other_files);
}

hpsm_id hpsm__scxml_state(struct loader *loader, const struct element *element, enum key key,
                          struct span id) {
    hpsm_id state = hpsm__scxml_names_find(&loader->state_names, id);
    if (state)
        return state;
    const char *nearest = nearest_id(loader, id);
    char message[300];
    snprintf(message, sizeof message, "%s names \"%.*s\", which is not a state%s%.100s%s",
             key == KEY_COND ? "In()" : hpsm__scxml_key_name(key), SHOWN(id),
             nearest ? ": did you mean \"" : "", nearest ? nearest : "", nearest ? "\"?" : "");
    if (may_lack_state(loader, key))
        hpsm__scxml_refuse(loader, element,
                           &(struct raw_attribute){"", hpsm__span(hpsm__scxml_key_name(key)), id},
                           "%s", message);
    else
        hpsm__scxml_error(loader, HPSM_E_UNKNOWN_STATE, element->line, "%s", message);
    return 0;
}

bool hpsm__scxml_targets(struct loader *loader, const struct element *element, enum key key,
                         hpsm_id *first, const hpsm_id **rest) {
    struct span words = hpsm__span(element_get(element, key));
    size_t count = hpsm__span_count_words(words);
    if (count == 0)
        return true;
    /* An id with a space in it is refused, but its state can be shown. */
    hpsm_id whole = count > 1 ? hpsm__scxml_names_find(&loader->state_names, words) : 0;
    if (whole) {
        *first = whole;
        *rest = NULL;
        return true;
    }
    hpsm_id *ids = HPSM__TAKE(&loader->scratch, hpsm_id, count + 1);
    bool known = ids != NULL;
    struct span word;
    for (size_t i = 0; ids && hpsm__span_next_word(&words, &word); i++) {
        ids[i] = hpsm__scxml_state(loader, element, key, word);
        known = known && ids[i];
    }
    if (known) {
        *first = ids[0];
        *rest = count > 1 ? ids + 1 : NULL;
    }
    return known || may_lack_state(loader, key);
}
