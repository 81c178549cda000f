/* What the files of this game share: the ids, and one description for each screen. */
#ifndef SCREENS_H
#define SCREENS_H

#include <hpsm/hpsm.h>

enum { MENU = 1, LEVEL };
enum { START = 1, TIME_UP };

extern const hpsm_state_desc menu_screen;
extern const hpsm_state_desc level_screen;

#endif
