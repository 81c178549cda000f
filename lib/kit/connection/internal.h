#ifndef HPSM_CONNECTION_INTERNAL_H
#define HPSM_CONNECTION_INTERNAL_H

#include <hpsm/connection.h>

#include "../kit.h"

/* The events besides the transport's reports. */
enum { CONNECTION_ON_OPEN = 100, CONNECTION_ON_CLOSE, CONNECTION_ON_RETRY };

struct hpsm_connection {
    hpsm_connection_desc desc; /* With its defaults filled in. */
    hpsm_chart *chart;
    hpsm_machine *machine;
    hpsm_connection_status status; /* All but `retry_in`. */
    uint64_t random;
    double backoff; /* The latest delay before jitter, or 0 after a reset. */
    double delay;   /* The same with jitter. */
    bool pinged;    /* In this update. */
    bool dying;     /* An attempt that ends now has not failed. */
};

/* Fills in the defaults of a description, and checks it. */
bool hpsm__connection_complete_desc(hpsm_connection_desc *desc, hpsm_error *error);

hpsm_chart *hpsm__connection_chart(const hpsm_connection_desc *desc, hpsm_error *error);

#endif
