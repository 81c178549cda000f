/* Many generated charts in one program. bundle() in helpers.sh writes the source that defines
 * `charts`, and hooks that call the three functions below. */
#ifndef HPSM_TESTS_GEN_CHARTS_H
#define HPSM_TESTS_GEN_CHARTS_H

#include <hpsm/scxml.h>

struct generated {
    const char *name; /* NULL after the last. */
    hpsm_chart *(*create)(hpsm_error *error);
    const hpsm_chart_desc *desc;
    const hpsm_scxml_binding *bindings;
    size_t binding_count;
};

extern const struct generated charts[];

/* The type that everything.scxml names. */
struct level {
    double score[3];
};

/* The program defines these. Each name is the file's. */
void hook_called(const hpsm_call *call, const char *name);
bool guard_asked(const hpsm_call *call, const char *name);
double duration_asked(const hpsm_call *call, const char *name);

#endif
