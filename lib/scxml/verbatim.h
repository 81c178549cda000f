/* Copies elements as the file has them, for a program or a diagram to read. */
#ifndef HPSM_SCXML_VERBATIM_H
#define HPSM_SCXML_VERBATIM_H

#include "loader.h"

struct xml_name {
    struct span space, local, prefix;
};

/* Takes apart a name as expat gives it. */
struct xml_name hpsm__scxml_split_name(const char *text);

/* XML cannot hold this character, so no namespace can. */
#define XML_NAME_SEPARATOR '\x01'

struct copy {
    hpsm_scxml_element element;
    struct copy *parent, *last_child;
    size_t text_start;
};

/* Set `loader`, and zero the rest. */
struct copier {
    struct loader *loader;
    struct copy *open; /* The innermost element whose children and text are being copied. */
    char *text;        /* The text so far of each open element, outermost first. */
    size_t text_size;
    struct names spaces;
    size_t bytes;
};

/* Copies a start tag, as the last child of the open element if there is one. Gives NULL after an
 * error. The name's `space` must be empty for SCXML's own. */
struct copy *hpsm__scxml_copy_tag(struct copier *copier, uint32_t line, struct xml_name name,
                                  const char **attributes);

/* What comes between these two calls goes into the copy. */
void hpsm__scxml_open_copy(struct copier *copier, struct copy *copy);
void hpsm__scxml_close_copy(struct copier *copier);

void hpsm__scxml_copy_text(struct copier *copier, struct span text);

#endif
