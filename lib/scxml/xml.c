/* Runs expat over a file, reading no other, and reports XML that is bad. */
#include "reader.h"

static void XMLCALL on_entity(void *user, const XML_Char *name, int is_parameter,
                              const XML_Char *value, int size, const XML_Char *base,
                              const XML_Char *system_id, const XML_Char *public_id,
                              const XML_Char *notation) {
    struct reader *reader = user;
    (void)size, (void)base, (void)system_id, (void)public_id, (void)notation;
    if (value && !is_parameter)
        return;
    hpsm__scxml_refuse(reader->loader, &(struct element){.line = line_of(reader)}, NULL,
                       "the %s entity %.100s is refused, and never read: write its text in place",
                       value ? "parameter" : "external", name);
    reader->loader->lacks_other_files = true;
    if (reader->loader->purpose != TO_SHOW)
        stop(reader);
}

static void XMLCALL on_skipped_entity(void *user, const XML_Char *name, int is_parameter) {
    struct reader *reader = user;
    (void)is_parameter;
    reader->loader->lacks_other_files = true;
    hpsm__scxml_refuse(reader->loader, &(struct element){.line = line_of(reader)}, NULL,
                       "the entity %.100s is not declared in this file: write its text in place",
                       name);
}

static int XMLCALL on_external_dtd(void *user) {
    struct reader *reader = user;
    if (!reader->warned_of_dtd)
        hpsm__scxml_warn(reader->loader, line_of(reader),
                         "the external DTD is not read, so its entities and defaults are left out");
    reader->warned_of_dtd = true;
    return XML_STATUS_OK;
}

static const char *advice_for(const struct reader *reader, struct span text, enum XML_Error code) {
    switch (code) {
    case XML_ERROR_UNBOUND_PREFIX:
        return ": declare it on <scxml>, as in xmlns:hpsm=\"" HPSM_NAMESPACE "\"";
    case XML_ERROR_INVALID_TOKEN:
        return hpsm__scxml_advise_on_token(text, (size_t)XML_GetCurrentByteIndex(reader->parser));
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
        return ": the file seems to be cut short";
    default:
        return "";
    }
}

static void report_syntax(struct reader *reader, struct span text) {
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    if (code == XML_ERROR_NO_MEMORY)
        reader->loader->scratch.failed = true;
    hpsm__scxml_error(reader->loader,
                      code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH ? HPSM_E_LIMIT : HPSM_E_FORMAT,
                      line_of(reader), "bad XML at column %lu: %s%s",
                      (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1,
                      XML_ErrorString(code), advice_for(reader, text, code));
}

/* With no handler for external entities, expat opens nothing. */
static void set_up(struct reader *reader) {
    XML_Parser parser = reader->parser;
    XML_SetUserData(parser, reader);
    XML_SetReturnNSTriplet(parser, XML_TRUE);
    XML_SetElementHandler(parser, hpsm__scxml_on_start, hpsm__scxml_on_end);
    XML_SetCharacterDataHandler(parser, hpsm__scxml_on_text);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetSkippedEntityHandler(parser, on_skipped_entity);
    XML_SetNotStandaloneHandler(parser, on_external_dtd);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2);
}

bool hpsm__scxml_parse(struct loader *loader, struct span bytes) {
    struct reader reader = {.loader = loader, .copier = {.loader = loader}, .home = hpsm__span("")};
    if (!hpsm__scxml_decode(loader, &bytes, &reader.skipped_lines))
        return false;
    reader.parser = XML_ParserCreateNS("UTF-8", XML_NAME_SEPARATOR);
    if (!reader.parser) {
        loader->scratch.failed = true;
        return false;
    }
    set_up(&reader);
    bool whole = XML_Parse(reader.parser, bytes.text, (int)bytes.size, XML_TRUE) == XML_STATUS_OK;
    if (!whole && !reader.stopped)
        report_syntax(&reader, bytes);
    XML_ParserFree(reader.parser);
    return whole && !reader.stopped;
}
