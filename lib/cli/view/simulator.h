/* Runs a chart's file on the real engine. It writes a trace of what happens, and the page reads
 * that like any other trace. Each start from the beginning is a new machine there. */
#ifndef HPSM_CLI_VIEW_SIMULATOR_H
#define HPSM_CLI_VIEW_SIMULATOR_H

#include "../session.h"
#include "chart_file.h"
#include "stream.h"

struct simulator {
    struct chart_file file;
    hpsm_scxml *loaded; /* The last version that loaded, or NULL. */
    struct session session;
    size_t machine_count;
    unsigned loads;    /* That have worked. */
    unsigned revision; /* Rises whenever simulator_describe() may have news. */

    hpsm_trace_log log;
    struct memo said, shown; /* The session's `err` and `out`. */
    cJSON *lines;            /* The last few that it said. */
    char *restarted;         /* Why the last save could not carry on, or NULL. */
};

/* A chart that does not load is no failure: it starts once it is mended. A name in the options that
 * the chart lacks is, and is reported. Close the simulator either way. */
enum status simulator_open(struct simulator *simulator, const struct options *options, FILE *trace);
void simulator_close(struct simulator *simulator);

/* Takes in a save of the file, and the end of the search. */
void simulator_follow(struct simulator *simulator);

/* These three need a chart that has loaded. The first takes the lines that `hpsm run` does. */
void simulator_obey(struct simulator *simulator, char *script, size_t size);
void simulator_restart(struct simulator *simulator);
/* Takes a new machine along a finding's path. False if there is no such path. */
bool simulator_play(struct simulator *simulator, size_t finding);

/* See `Simulation` in page/types.js. */
cJSON *simulator_describe(const struct simulator *simulator);

#endif
