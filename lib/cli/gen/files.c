/* Puts together the text of NAME.h and of NAME.c. */
#include "gen.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *field, *result, *parameters;
} signatures[] = {
    [HPSM_SCXML_HOOK] = {"hook", "void", "hpsm_call *call"},
    [HPSM_SCXML_GUARD] = {"guard", "bool", "const hpsm_call *call"},
    [HPSM_SCXML_DRAW] = {"draw", "void", "const hpsm_call *call, void *context"},
    [HPSM_SCXML_DURATION] = {"duration", "double", "const hpsm_call *call"},
};

/* The chart's folder is left out, so that the output does not depend on where it was made. */
static void write_banner(const struct generator *gen, struct code *code) {
    put(code, GENERATED_MARK " from ");
    put_remark(code, last_part(gen->options->charts[0]));
    put(code, ". Edit that file, not this one. */\n/* clang-format off */\n");
}

/* Ends a line, with the file's own spelling unless the identifier shows it. */
static void end_declaration(struct code *code, const struct symbol *symbol) {
    bool is_evident = symbol->kind ? strcmp(symbol->name, symbol->identifier) == 0
                                   : is_identifier(hpsm__span(symbol->name)) && !symbol->has_rival;
    if (!is_evident) {
        put(code, " /* ");
        put_remark(code, symbol->name);
        put(code, " */");
    }
    put(code, "\n");
}

static void write_enumerator(struct code *code, const struct symbol *symbols, size_t index) {
    put(code, "    %s = %lu,", symbols[index].identifier, (unsigned long)index + 1);
    end_declaration(code, &symbols[index]);
}

static void write_states(const struct generator *gen, struct code *code) {
    put(code, "\n/* The states. */\nenum {\n");
    for (size_t i = 0; i < hpsm_chart_describe(gen->chart)->state_count; i++)
        write_enumerator(code, gen->states, i);
    put(code, "};\n");
}

static void write_events(const struct generator *gen, struct code *code, bool are_private,
                         const char *heading) {
    bool has_begun = false;
    for (size_t i = 0; i < hpsm_chart_describe(gen->chart)->event_count; i++) {
        if (gen->events[i].is_private != are_private)
            continue;
        if (!has_begun)
            put(code, "\n/* %s */\nenum {\n", heading);
        has_begun = true;
        write_enumerator(code, gen->events, i);
    }
    if (has_begun)
        put(code, "};\n");
}

static void write_prototypes(const struct generator *gen, struct code *code) {
    const char *heading = "\n/* The program defines these. */\n";
    for (hpsm_id i = 0; i < gen->binding_names.count; i++) {
        const struct symbol *function = &gen->bindings[i];
        if (function->kind == HPSM_SCXML_TYPE)
            continue;
        put(code, "%s%s %s(%s);", heading, signatures[function->kind].result, function->identifier,
            signatures[function->kind].parameters);
        end_declaration(code, function);
        heading = "";
    }
    if (gen->options->log)
        put(code,
            "%svoid %s(const hpsm_call *call, const char *label," GAP "const char *expr," GAP
            "void *user);\n",
            heading, gen->options->log);
}

/* The function is inline, so that a program which does not call it links no malloc or stdio. */
static void write_chart_makers(const struct generator *gen, struct code *code) {
    put(code,
        "\n/* The description: for hpsm_chart_init(), or to copy and give an allocator or on_drop. "
        "*/\n"
        "extern const hpsm_chart_desc %s_chart_desc;\n"
        "\n/* Makes the chart, or returns NULL with the error. hpsm_chart_destroy() frees it. */\n"
        "static inline hpsm_chart *%s_chart_create(hpsm_error *error) {\n"
        "    return hpsm_chart_create(&%s_chart_desc, error);\n"
        "}\n",
        gen->prefix, gen->prefix, gen->prefix);
}

/* C has no empty array, so a chart that names nothing gets one entry that loading ignores. */
static void write_bindings(const struct generator *gen, struct code *code) {
    put(code,
        "\n/* The entries of an hpsm_scxml_binding array, for loading the chart's file. */\n");
    put(code, "#define %s_BINDINGS", gen->capitals);
    for (hpsm_id i = 0; i < gen->binding_names.count; i++) {
        const struct symbol *binding = &gen->bindings[i];
        put(code, "%s \\\n    {.name = ", i > 0 ? "," : "");
        put_string(code, binding->name);
        if (binding->kind == HPSM_SCXML_TYPE)
            put(code, ", .type = HPSM_TYPE(%s)}", binding->name);
        else
            put(code, ", .%s = %s}", signatures[binding->kind].field, binding->identifier);
    }
    put(code, "%s\n", gen->binding_names.count == 0 ? " {.name = \"\"}" : "");
}

void write_header(struct generator *gen, struct code *code) {
    write_banner(gen, code);
    put(code, "#ifndef HPSM_GENERATED_%s_H\n", gen->capitals);
    put(code, "#define HPSM_GENERATED_%s_H\n", gen->capitals);
    put(code, "\n#include <hpsm/hpsm.h>\n");
    put(code, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    write_states(gen, code);
    write_events(gen, code, false, "The events. The last is for any that the file does not name.");
    write_prototypes(gen, code);
    write_chart_makers(gen, code);
    write_bindings(gen, code);
    put(code, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
    lay_out(code);
}

/* They come after the functions, so that no name of theirs is hidden by a parameter's. */
static void write_type_headers(const struct options *options, struct code *code) {
    if (options->type_header_count > 0)
        put(code, "\n/* For the types of the states' data and payloads. */\n");
    for (size_t i = 0; i < options->type_header_count; i++)
        put(code, "#include \"%s\"\n", options->type_headers[i]);
}

void write_source(struct generator *gen, struct code *code) {
    /* Only the tables tell which functions are needed, though those must come first. */
    struct code tables = {0};
    write_tables(gen, &tables);
    write_banner(gen, code);
    put(code, "#include \"%s.h\"\n", gen->base);
    if (gen->uses_search)
        put(code, "\n#include <hpsm/inspect.h>\n");
    write_events(gen, code, true, "Keys that cancel a <send>, and other events that no one sends.");
    write_helpers(gen, code);
    put_span(code, (struct span){gen->functions.text, gen->functions.size});
    write_type_headers(gen->options, code);
    put_span(code, (struct span){tables.text, tables.size});
    lay_out(code);
    free(tables.text);
}
