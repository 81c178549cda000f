/* hpsm__max_align is C11's max_align_t, which MSVC has only in C++. There it is a double, and a C++
 * program aligns its buffers for that, so the library must ask for no more. */
#ifndef HPSM_BASE_ALIGNED_H
#define HPSM_BASE_ALIGNED_H

#include <stddef.h>

#ifdef _MSC_VER
typedef double hpsm__max_align;
#else
typedef max_align_t hpsm__max_align;
#endif

#endif
