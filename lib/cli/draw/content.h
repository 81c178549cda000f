/* Words a loaded file's content as the notes of a diagram. */
#ifndef HPSM_CLI_DRAW_CONTENT_H
#define HPSM_CLI_DRAW_CONTENT_H

#include <hpsm/diagram.h>
#include <hpsm/scxml.h>

struct notes {
    hpsm_diagram_note *list;
    char **texts; /* Those of the list, to be freed. */
    size_t count;
};

/* What hpsm would not run is a warning, and so is a last note on the chart that says so. */
struct notes describe_content(const hpsm_scxml *file);

void free_notes(struct notes notes);

#endif
