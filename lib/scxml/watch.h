/* Watching a file. The program holds its first version, which knows the later ones. */
#ifndef HPSM_SCXML_WATCH_H
#define HPSM_SCXML_WATCH_H

#include "program.h"

/* Loads the first version. */
hpsm_scxml *hpsm__scxml_watch(const char *path, const hpsm_scxml_desc *desc, hpsm_error *error);

/* load.c. Loads one version, which takes its ids from `previous` unless that is NULL. */
hpsm_scxml *hpsm__scxml_load_version(const char *path, const hpsm_scxml_desc *desc,
                                     const hpsm_scxml *previous, hpsm_error *error);

#endif
