/* Lifting a suspended activation to the top of its stack, for a switch. No hook runs here. */
#ifndef HPSM_CORE_LIFT_H
#define HPSM_CORE_LIFT_H

#include "slots.h"

/* The stack must be the last slots, and its top must have been covered. Every push may get another
 * order, so until the notes are next used, note_at() gives the new order for an old one. */
void hpsm__lift(hpsm_machine *m, struct slot *lifted);

#endif
