/* Loads a file to be drawn or simulated, though hpsm might refuse to run it.
 *
 * The load fails only if the XML is bad or the structure is unsound, as when a target names no
 * state. Any other error becomes a warning, and the chart leaves that part out. Executable content
 * that is left out stays in its list as a COMMAND_ELEMENT, and all else is a `struct unrun`. */
#ifndef HPSM_SCXML_SHOWING_H
#define HPSM_SCXML_SHOWING_H

#include "program.h"

/* These are otherwise as hpsm_scxml_load_file() and hpsm_scxml_load_buffer(). */
hpsm_scxml *hpsm__scxml_show_file(const char *path, const hpsm_scxml_desc *desc, hpsm_error *error);
hpsm_scxml *hpsm__scxml_show_buffer(const void *bytes, size_t size, const hpsm_scxml_desc *desc,
                                    hpsm_error *error);

#endif
