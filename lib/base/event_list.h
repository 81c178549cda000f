/* How the loader shows an SCXML file's hpsm:events in its chart, where the command reads it.
 *
 * The entries are the chart's first events, in the order listed, and an event with the name below
 * follows them. An entry for a whole family is named "key.*", and one for every event "*". */
#ifndef HPSM_BASE_EVENT_LIST_H
#define HPSM_BASE_EVENT_LIST_H

/* A file's own names hold no space, so none can clash with it. */
#define END_OF_EVENT_LIST "(end of hpsm:events)"

#endif
