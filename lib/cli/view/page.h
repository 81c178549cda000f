/* Puts the files in page/ together as one document. */
#ifndef HPSM_CLI_VIEW_PAGE_H
#define HPSM_CLI_VIEW_PAGE_H

#include <cJSON.h>

/* Gives the document for the caller to free, or NULL with errno set. With `saved` it shows that
 * data and may fetch nothing. Without, it asks the server that it came from. */
char *page_text(const cJSON *saved);

/* The files, which embed.sh makes part of the command. The scripts are joined in order. */
extern const unsigned char page_body[], page_style[], page_script[];

#endif
