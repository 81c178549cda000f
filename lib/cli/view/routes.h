/* What the server answers at each address. */
#ifndef HPSM_CLI_VIEW_ROUTES_H
#define HPSM_CLI_VIEW_ROUTES_H

#include "viewer.h"

struct request {
    /* The numbers in the query. One that is missing, or is no number, is SIZE_MAX. */
    size_t machine, chart, entry, finding, first, count;
    const char *name; /* From the query too; empty if it is missing. */
    char *body;
    size_t size;
};

struct route {
    const char *method, *path;
    /* NULL if there is nothing of that number. Only a POST changes anything. */
    cJSON *(*answer)(struct viewer *viewer, const struct request *request);
};

/* NULL if no route has this path. */
const struct route *find_route(const char *path);

#endif
