/* Turning a description into a chart, which is one block of memory. */
#ifndef HPSM_CORE_COMPILE_H
#define HPSM_CORE_COMPILE_H

#include "compiler.h"

/* Reads a description and gives the bytes that its chart needs; 0 if it is refused. */
size_t hpsm__measure_chart(struct compiler *c, const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                           hpsm_error *error);
/* Compiles a measured description into zeroed memory; NULL if it is refused. */
hpsm_chart *hpsm__compile(struct compiler *c, void *memory);

#endif
