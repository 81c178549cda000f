/* Pictures of a loaded file. */
#ifndef HPSM_CLI_DRAW_H
#define HPSM_CLI_DRAW_H

#include <hpsm/diagram.h>
#include <hpsm/scxml.h>

/* As hpsm_diagram(), with the file's chart, and its content as the notes. */
hpsm_result draw_file(const hpsm_scxml *file, hpsm_diagram_desc desc, hpsm_output output);

#endif
