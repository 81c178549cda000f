#include "sort.h"

static bool is_in_order(const struct sortable *list) {
    for (uint32_t i = 1; i < list->count; i++)
        if (list->is_before(list->items, i, i - 1))
            return false;
    return true;
}

/* The first `count` items are a heap with the last in order on top, but for the one at `place`. */
static void sift_down(const struct sortable *list, uint32_t place, uint32_t count) {
    while (place < count / 2) {
        uint32_t child = 2 * place + 1;
        if (child + 1 < count && list->is_before(list->items, child, child + 1))
            child++;
        if (!list->is_before(list->items, place, child))
            return;
        list->swap(list->items, place, child);
        place = child;
    }
}

void hpsm__sort(const struct sortable *list) {
    if (is_in_order(list))
        return;
    for (uint32_t place = list->count / 2; place-- > 0;)
        sift_down(list, place, list->count);
    for (uint32_t count = list->count; count-- > 1;) {
        list->swap(list->items, 0, count);
        sift_down(list, 0, count);
    }
}
