/* hpsm view --output: one page that holds all that it shows. */
#ifndef HPSM_CLI_VIEW_SAVED_H
#define HPSM_CLI_VIEW_SAVED_H

#include "viewer.h"

/* Writes the page whole or not at all. Reports a failure, and whatever it has left out. */
enum status save_page(struct viewer *viewer);

#endif
