/* Reading a snapshot's delayed and deferred events. */
#ifndef HPSM_CORE_LOAD_EVENTS_H
#define HPSM_CORE_LOAD_EVENTS_H

#include "load.h"

void hpsm__load_queue(struct loader *l, struct wire_reader in, bool delayed);

#endif
