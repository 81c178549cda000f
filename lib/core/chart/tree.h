/* Indexing the described events and states, and putting the states in document order. */
#ifndef HPSM_CORE_TREE_H
#define HPSM_CORE_TREE_H

#include "compiler.h"

void hpsm__index_events(struct compiler *c);
/* Leaves `chart->any` unset if the states do not form a tree. */
void hpsm__build_tree(struct compiler *c);

#endif
