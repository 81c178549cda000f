/* Everything that allocates. A program that brings its own buffers does not link heap.c. */
#ifndef HPSM_CORE_HEAP_H
#define HPSM_CORE_HEAP_H

#include "slots.h"

/* What lies in front of a machine that is MACHINE_OWNED. */
union heap_prefix {
    hpsm_allocator heap;
    hpsm__max_align align;
};

/* The description's allocator, or malloc and free. */
hpsm_allocator hpsm__allocator(const hpsm_chart_desc *desc);
/* Compiles a chart in memory from that allocator; NULL on an error. */
hpsm_chart *hpsm__allocate_chart(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                                 hpsm_error *error);

#endif
