/* Sorting in place, with no memory and no recursion. qsort() promises neither. */
#ifndef HPSM_CORE_SORT_H
#define HPSM_CORE_SORT_H

#include <stdbool.h>
#include <stdint.h>

/* Its items are known only by their places, from 0. */
struct sortable {
    void *items;
    uint32_t count;
    bool (*is_before)(const void *items, uint32_t a, uint32_t b);
    void (*swap)(void *items, uint32_t a, uint32_t b);
};

/* Takes n log n steps at worst, and n if they are in order already. */
void hpsm__sort(const struct sortable *list);

#endif
