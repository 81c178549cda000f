/* Finding a font on the system. */
#ifndef HOST_FONT_H
#define HOST_FONT_H

#include "store/folder.h"

/* Picks the best font below some folders, whose list ends in NULL. SDL_ttf must be initialised. */
bool font_find_in(const char *const *folders, char path[LONGEST_PATH], struct problem *problem);

/* The same, in the usual folders of the system and the user. */
bool font_find(char path[LONGEST_PATH], struct problem *problem);

#endif
