/* Finding a font on the system. */
#ifndef HOST_FONT_H
#define HOST_FONT_H

#include "store/folder.h"

/* Asks fontconfig for a bold sans-serif font with Latin letters. */
bool font_find(char path[LONGEST_PATH], struct problem *problem);

#endif
