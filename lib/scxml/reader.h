/* One pass of expat over a file. xml.c drives it, and tree.c takes its elements and text. */
#ifndef HPSM_SCXML_READER_H
#define HPSM_SCXML_READER_H

#include "verbatim.h"

/* Without this, expat.h does not declare its limits on entity expansion. */
#define XML_DTD 1
#include <expat.h>

#define SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define HPSM_NAMESPACE "urn:hpsm:1"
#define XINCLUDE_NAMESPACE "http://www.w3.org/2001/XInclude"

struct reader {
    struct loader *loader;
    XML_Parser parser;
    uint32_t skipped_lines;
    struct span home; /* The namespace of the root. */
    struct element *open;
    size_t depth;
    struct copier copier;
    size_t copied_depth;     /* The depth of the deepest element that the copier has open. */
    size_t skipping;         /* The levels that are open of an element that is not read into. */
    bool warn_of_hidden_tag; /* That element is foreign, and no warning has been given of it. */
    bool warned_of_text, warned_of_dtd, stopped;
};

static inline uint32_t line_of(const struct reader *reader) {
    return (uint32_t)XML_GetCurrentLineNumber(reader->parser) + reader->skipped_lines;
}

static inline void stop(struct reader *reader) {
    reader->stopped = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

/* expat's handlers, whose `user` is the reader. */
void XMLCALL hpsm__scxml_on_start(void *user, const XML_Char *text, const XML_Char **attributes);
void XMLCALL hpsm__scxml_on_end(void *user, const XML_Char *name);
void XMLCALL hpsm__scxml_on_text(void *user, const XML_Char *bytes, int size);

#endif
