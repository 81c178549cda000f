/* What the command does with files that Windows does in another way than POSIX. On a failure each
 * function leaves the cause in errno. */
#ifndef HPSM_CLI_DISK_H
#define HPSM_CLI_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The characters that can end the name of a folder in a path. */
extern const char path_separators[];

enum file_kind { FILE_ABSENT, FILE_ORDINARY, FILE_SPECIAL };

/* A file is known by its device and number, whatever name or link leads to it. */
struct identity {
    enum file_kind kind;
    uint64_t device, number;
};

/* A NULL path is absent. */
struct identity identify_path(const char *path);
struct identity identify_stream(FILE *stream);

/* The path of an existing file, behind any links, for the caller to free; NULL on a failure. */
char *follow_links(const char *path);

/* Makes a write past a limit on the size of files fail, where it would end the command. */
void outlive_size_limit(void);

/* Puts on the disk what fflush() has handed to the system. */
bool flush_to_disk(FILE *stream);

/* Renames a file, and in the same step replaces any that has the new name. */
bool rename_over(const char *from, const char *to);

/* Makes the renames in a folder outlast a power cut. */
bool flush_folder(const char *path);

#endif
