/* The validator: everything that must hold of a machine between calls. */
#ifndef HPSM_CORE_INVARIANTS_H
#define HPSM_CORE_INVARIANTS_H

#include "slots.h"

#ifdef HPSM_ASSERTIONS
void hpsm__assert_valid(const hpsm_machine *m);
#else
#define hpsm__assert_valid(m) ((void)(m))
#endif

#endif
