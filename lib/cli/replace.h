/* Writing a file whole or not at all. On a failure each function leaves the cause in errno. */
#ifndef HPSM_CLI_REPLACE_H
#define HPSM_CLI_REPLACE_H

#include "../base/span.h"

/* A file's next contents, complete and on the disk beside it. */
struct draft {
    char *path;      /* Of the file, behind any links. */
    char *temporary; /* NULL once the draft has taken the file's place. */
};

/* For an ordinary file, or one that does not exist yet. Close the draft even if this fails. */
bool draft_write(struct draft *draft, const char *path, struct span bytes);

/* Puts the draft in the file's place. */
bool draft_commit(struct draft *draft);

/* Frees a draft, which may be all zero, and removes it unless it was committed. */
void draft_close(struct draft *draft);

/* All three in turn, and flushes the folder too. A pipe or a device is just written to. */
bool replace_file(const char *path, struct span bytes);

#endif
