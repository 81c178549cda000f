/* Loads a chart for the commands that show it and do not have to run all of it. */
#ifndef HPSM_CLI_LOAD_H
#define HPSM_CLI_LOAD_H

#include "cli.h"

/* As load_chart(), but what hpsm would not run is only a warning. See ../scxml/showing.h. */
hpsm_scxml *load_chart_to_show(const char *path, hpsm_scxml_desc desc);

#endif
