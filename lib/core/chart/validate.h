/* The rules that states and transitions must keep, once the states form a tree. */
#ifndef HPSM_CORE_VALIDATE_H
#define HPSM_CORE_VALIDATE_H

#include "compiler.h"

void hpsm__validate(struct compiler *c);

#endif
