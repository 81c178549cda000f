/* A machine that a script drives. The session is the machine's owner. */
#ifndef HPSM_CLI_SESSION_H
#define HPSM_CLI_SESSION_H

#include "script.h"

struct guard {
    const char *name;
    bool answer;
};

/* Set the first group, and zero the rest. */
struct session {
    const hpsm_scxml *file; /* Loaded with session_callbacks(). */
    const char *path;
    struct script script;
    FILE *out, *err;
    bool hooks, interactive;
    hpsm_id start; /* 0 for the initial state. */

    hpsm_machine *machine;
    hpsm_observer hook_printer;
    struct guard *guards; /* Sorted by name. */
    size_t guard_count;
    hpsm_id list_end; /* The id after those of hpsm:events, or 0 if the chart has no list. */
    bool closing;
    enum status status;
};

hpsm_scxml_desc session_callbacks(void);

/* Makes the machine, which has not started; false if memory runs out. */
bool session_open(struct session *session);
void session_close(struct session *session);

/* Reports a name that is no guard of the chart, and returns false. */
bool session_set_guard(struct session *session, const char *name, bool answer);

/* Carries out one order, and prints where the machine then is. */
void session_obey(struct session *session, struct order order);

/* listed.c. A name is unlisted if the chart has a list that lacks it. `likely` then gets the entry
 * that was likely meant, or NULL. */
hpsm_id end_of_event_list(const hpsm_scxml *file);
bool is_unlisted(const struct session *session, const char *name, const char **likely);

/* show.c */
void show_configuration(FILE *stream, const hpsm_machine *machine);
void show_help(const struct session *session);
void show_prompt(const struct session *session);

/* save.c. Each reports its failure. */
bool save_machine(const hpsm_machine *machine, const char *path);
bool restore_machine(hpsm_machine *machine, const char *path);

#endif
