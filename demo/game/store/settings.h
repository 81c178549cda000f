/* What the options screen sets, and its file. */
#ifndef STORE_SETTINGS_H
#define STORE_SETTINGS_H

#include "store/folder.h"

#define SETTINGS_FILE "settings.txt"

struct settings {
    int lives;
    bool shake;
    bool ticker;
    bool fullscreen;
};

#define DEFAULT_SETTINGS ((struct settings){.lives = 3, .shake = true, .ticker = true})

/* What the file leaves out keeps its value. After a problem, everything does. */
bool settings_parse(struct settings *settings, const void *bytes, size_t size,
                    struct problem *problem);
void settings_print(const struct settings *settings, struct file *file);

#endif
