/* Working out all that a valid chart fixes: defaults, plans, and where each event goes. */
#ifndef HPSM_CORE_LINK_H
#define HPSM_CORE_LINK_H

#include "compiler.h"

void hpsm__link(struct compiler *c);

#endif
