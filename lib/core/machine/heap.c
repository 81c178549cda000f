#include "heap.h"

#include "../chart/compile.h"

#include <stdlib.h>

static void *system_allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void system_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

hpsm_allocator hpsm__allocator(const hpsm_chart_desc *desc) {
    if (desc->allocator.allocate)
        return desc->allocator;
    return (hpsm_allocator){system_allocate, system_release, NULL};
}

hpsm_chart *hpsm__allocate_chart(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                                 hpsm_error *error) {
    struct compiler c;
    size_t size = hpsm__measure_chart(&c, desc, sizes, error);
    if (size == 0)
        return NULL;
    hpsm_allocator heap = hpsm__allocator(&c.desc);
    void *memory = heap.allocate(heap.user, size);
    if (!memory) {
        hpsm__reject(&c, HPSM_E_MEMORY, "out of memory: the chart takes %d bytes", (int)size);
        return NULL;
    }
    hpsm_chart *chart = hpsm__compile(&c, memset(memory, 0, size));
    if (chart)
        chart->heap = heap;
    else
        heap.release(heap.user, memory);
    return chart;
}

hpsm_machine *hpsm_machine_create(const hpsm_chart *chart, void *owner) {
    if (!chart)
        return NULL;
    hpsm_allocator heap = hpsm__allocator(&chart->desc);
    union heap_prefix *prefix = heap.allocate(heap.user, sizeof *prefix + chart->layout.size);
    if (!prefix)
        return NULL;
    hpsm_machine *machine = hpsm_machine_init(prefix + 1, chart->layout.size, chart, owner, NULL);
    if (!machine) {
        heap.release(heap.user, prefix);
        return NULL;
    }
    prefix->heap = heap;
    machine->flags |= MACHINE_OWNED;
    return machine;
}
