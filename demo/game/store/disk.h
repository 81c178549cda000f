/* What the game does with files that Windows does in another way than POSIX. On a failure each
 * function leaves the cause in errno. */
#ifndef STORE_DISK_H
#define STORE_DISK_H

#include <stdbool.h>
#include <stdio.h>

/* The characters that can end the name of a folder in a path. */
extern const char path_separators[];

/* Whether a path leads to the ordinary file that a stream has open, by any name or link. */
bool disk_is_same_file(FILE *stream, const char *path);

/* Puts on the disk what fflush() has handed to the system. */
bool disk_flush(FILE *stream);

/* Renames a file, and in the same step replaces any that has the new name. */
bool disk_rename(const char *from, const char *to);

/* Makes the renames in a folder outlast a power cut. */
bool disk_flush_folder(const char *folder);

/* Its parent must be there, and it must not. */
bool disk_make_folder(const char *path);

/* Where the system wants temporary files. */
const char *disk_temporary_folder(void);

/* Makes a new folder, whose name it puts in place of the XXXXXX that `path` ends in. */
bool disk_make_unique_folder(char *path);

/* Makes a write to a pipe that has lost its reader fail, where it would end the game. */
void disk_outlive_readers(void);

#endif
