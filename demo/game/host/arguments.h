/* The command line. */
#ifndef HOST_ARGUMENTS_H
#define HOST_ARGUMENTS_H

#include "problem.h"

/* Paths that were not given are NULL. */
struct arguments {
    const char *tour;
    const char *font;
    const char *record;
    const char *replay;
    const char *trace;
    bool log;
    bool help;
    bool version;
};

extern const char usage[];

bool arguments_parse(struct arguments *arguments, int argc, char **argv, struct problem *problem);

#endif
