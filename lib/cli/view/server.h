/* Serves the page to browsers on this computer. */
#ifndef HPSM_CLI_VIEW_SERVER_H
#define HPSM_CLI_VIEW_SERVER_H

#include "viewer.h"

/* Prints the address, and returns when the command is told to end. Reports a failure. */
enum status serve(struct viewer *viewer);

#endif
