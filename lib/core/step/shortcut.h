/* What route.c, which lays the shortcut out, shares with shortcut.c, which runs it. */
#ifndef HPSM_CORE_SHORTCUT_H
#define HPSM_CORE_SHORTCUT_H

#include "run.h"

#if defined(HPSM_NO_SHORTCUT) || defined(__OPTIMIZE_SIZE__)
#define SHORTCUT_IS_BUILT false
#else
#define SHORTCUT_IS_BUILT true
#endif

take_fn hpsm__take_action, hpsm__take_change, hpsm__take_change_and_action;
take_fn hpsm__take_push, hpsm__take_pop;

#endif
