/* Whole files in the folder where the game keeps things. With a NULL folder, there are no files
 * and writing does nothing. */
#ifndef STORE_FOLDER_H
#define STORE_FOLDER_H

#include "problem.h"

enum { LARGEST_FILE = 32 * 1024, LONGEST_PATH = 4096 };

struct file {
    char bytes[LARGEST_FILE];
    size_t size;
};

bool folder_path(char path[LONGEST_PATH], const char *folder, const char *name,
                 struct problem *problem);

/* A file that is not there reads as empty. */
bool folder_read(const char *folder, const char *name, struct file *file, struct problem *problem);

/* The old file stays whole until the new one is. On success the new one is on the disk. */
bool folder_write(const char *folder, const char *name, const struct file *file,
                  struct problem *problem);

void folder_remove(const char *folder, const char *name);

/* Renames a file that cannot be used, so that nothing overwrites it, and adds that to `problem`. */
void folder_set_aside(const char *folder, const char *name, struct problem *problem);

/* Makes a folder with its parents, unless it is there. */
bool folder_make(const char *folder, struct problem *problem);

/* Appends text, as far as it fits. */
void file_print(struct file *file, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

#endif
