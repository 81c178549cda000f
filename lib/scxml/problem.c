#include "loader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A long path keeps its end, which says the most, and leaves room for the cause. */
static void keep_first_error(struct loader *loader, const hpsm_scxml_problem *problem) {
    enum { PATH_SHOWN = 120 };
    hpsm_error *error = &loader->first_error;
    if (error->code != HPSM_OK)
        return;
    size_t size = strlen(problem->file);
    size_t cut = size > PATH_SHOWN ? size - PATH_SHOWN : 0;
    char line[16] = "";
    if (problem->line)
        snprintf(line, sizeof line, ":%lu", (unsigned long)problem->line);
    hpsm__set_error(error, problem->code, "%s%s%s: %s", cut ? "..." : "", problem->file + cut, line,
                    problem->message);
}

static void report(struct loader *loader, hpsm_result code, uint32_t line, char *message) {
    /* What was skipped for lack of memory would look like the file's fault. */
    if (code != HPSM_E_MEMORY && out_of_memory(loader))
        return;
    hpsm__utf8_make_printable(message);
    hpsm_scxml_problem problem = {code, line, loader->desc.name, message};
    if (code < 0)
        keep_first_error(loader, &problem);
    if (loader->desc.on_problem)
        loader->desc.on_problem(&problem, loader->desc.user);
}

enum { MESSAGE_BYTES = 512 };

void hpsm__scxml_error(struct loader *loader, hpsm_result code, uint32_t line, const char *format,
                       ...) {
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(loader, code, line, message);
}

void hpsm__scxml_warn(struct loader *loader, uint32_t line, const char *format, ...) {
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(loader, HPSM_OK, line, message);
}

void hpsm__scxml_refuse_as(struct loader *loader, hpsm_result code, const struct element *element,
                           const struct raw_attribute *attribute, const char *format, ...) {
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (loader->purpose == TO_SHOW)
        hpsm__scxml_warn(loader, element->line, "hpsm would not run this: %s", message);
    else
        report(loader, code, element->line, message);
    hpsm__scxml_mark_unrun(loader, element, attribute);
}

void hpsm__scxml_mark_unrun(struct loader *loader, const struct element *element,
                            const struct raw_attribute *attribute) {
    struct unrun_list *list = element->unrun;
    struct unrun *unrun = list ? HPSM__TAKE(loader->kept, struct unrun, 1) : NULL;
    if (!unrun)
        return;
    unrun->element = element->copy;
    if (attribute) {
        unrun->attribute = hpsm__scxml_join(loader->kept, attribute->prefix, attribute->name, "");
        unrun->value = arena_copy(loader->kept, attribute->value);
    }
    *(list->last ? &list->last->next : &list->first) = unrun;
    list->last = unrun;
}
