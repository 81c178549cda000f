/* The high-score table and its file. */
#ifndef STORE_SCORES_H
#define STORE_SCORES_H

#include "rules/world.h"
#include "store/folder.h"

#define SCORES_FILE "scores.txt"

enum { MOST_SCORES = 8 };

/* Best first. */
struct scores {
    struct score rows[MOST_SCORES];
    int count;
};

/* Returns its rank from 1, or 0 if it is too low for the table. */
int scores_add(struct scores *scores, struct score score);

bool scores_parse(struct scores *scores, const void *bytes, size_t size, struct problem *problem);
void scores_print(const struct scores *scores, struct file *file);

/* Reads and parses the file, leaving its bytes in `file`. Any thread may call this. */
bool scores_load(const char *folder, struct scores *scores, struct file *file,
                 struct problem *problem);

/* Adds a score to the file and gives its rank. A damaged file is left as it is. */
bool scores_record(const char *folder, struct score score, int *rank, struct problem *problem);

#endif
