/* hpsm gen */
#include "gen.h"

#include "../disk.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* With the output's folder on the include path, a header of such a name would hide C's own. */
static const char system_headers[] = "stdbool stddef stdint stdio stdarg features";

void gen_error(struct generator *gen, uint32_t line, const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    say(stderr, gen->options->charts[0], line, "error", "%s", message);
    gen->failed = true;
}

const char *gen_text(struct generator *gen, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = HPSM__TAKE(&gen->arena, char, size);
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

const char *last_part(const char *path) {
    for (const char *slash; (slash = strpbrk(path, path_separators));)
        path = slash + 1;
    return path;
}

static bool refuse(const char *option, const char *value, const char *why) {
    say(stderr, "hpsm", 0, "error", "%s \"%.200s\" %s", option, value, why);
    return false;
}

static bool is_words(const char *base) {
    size_t size = strlen(base);
    for (size_t i = 1; i < size; i++)
        if (strchr("_-.", base[i]) && (i + 1 == size || strchr("_-.", base[i + 1])))
            return false;
    return strchr(LETTERS, base[0]) && strspn(base, LETTERS_AND_DIGITS "_-.") == size;
}

/* Why the output's last part cannot name the files and begin the identifiers, or NULL. */
static const char *fault_in_name(const struct generator *gen) {
    const char *extension = strrchr(gen->base, '.');
    if (!gen->base[0])
        return "ends in no name: give one, as in -o folder/door";
    if (extension && is_among(".c .h .scxml", hpsm__span(extension)))
        return "has an extension: leave it off, as .h and .c are added";
    if (!is_words(gen->base))
        return "cannot begin a C identifier: start with a letter from a to z, and go on with "
               "letters and digits, which single _, - or . may join";
    if (strlen(gen->base) > LONGEST_SPELLING)
        return "is too long to begin every identifier: shorten it";
    if (strcmp(gen->capitals, "HPSM") == 0 || strncmp(gen->capitals, "HPSM_", 5) == 0)
        return "would give names that belong to the library: choose another";
    if (is_among(system_headers, hpsm__span(gen->base)))
        return "would hide a header of the C library: choose another";
    return NULL;
}

static const char *fault_in_header(const struct generator *gen, const char *header) {
    bool is_plain = header[0] && !strpbrk(header, "\"'\\?*<>") && !strstr(header, "//");
    for (const char *at = header; *at; at++)
        is_plain = is_plain && (unsigned char)*at >= ' ';
    if (!is_plain)
        return "cannot stand in an #include: give the bare path, as in --types game/types.h";
    struct span name = hpsm__span(header);
    if (hpsm__span_skip(&name, gen->base) && hpsm__span_is(name, ".h"))
        return "is also the header that would be generated: give -o another name";
    return NULL;
}

static bool read_options(struct generator *gen) {
    const struct options *options = gen->options;
    if (!options->stem) {
        say(stderr, "hpsm", 0, "error", "name the output: -o door writes door.h and door.c");
        return false;
    }
    gen->base = last_part(options->stem);
    gen->prefix = spell(gen, gen->base);
    gen->capitals = spell_in_capitals(gen, gen->base);
    const char *fault = fault_in_name(gen);
    if (fault)
        return refuse("-o", options->stem, fault);
    for (size_t i = 0; i < options->type_header_count; i++) {
        fault = fault_in_header(gen, options->type_headers[i]);
        if (fault)
            return refuse("--types", options->type_headers[i], fault);
    }
    if (options->log && !can_name_log(gen, options->log))
        return refuse("--log", options->log,
                      "is not a free name for a C function: choose one such as chart_log");
    return true;
}

static enum status generate(struct generator *gen, const char *header_path,
                            const char *source_path) {
    name_everything(gen);
    if (gen->failed)
        return STATUS_FAILED;
    struct code header = {0};
    struct code source = {0};
    write_header(gen, &header);
    write_source(gen, &source);
    bool saved = !gen->failed && save_both(header_path, &header, source_path, &source);
    free(header.text);
    free(source.text);
    free(gen->functions.text);
    return saved ? STATUS_OK : STATUS_FAILED;
}

static enum status load_and_generate(struct generator *gen) {
    const struct options *options = gen->options;
    const char *header_path = gen_text(gen, "%s.h", options->stem);
    const char *source_path = gen_text(gen, "%s.c", options->stem);
    if (!may_replace(options, header_path) || !may_replace(options, source_path))
        return STATUS_USAGE;
    hpsm_scxml *file = load_chart(options->charts[0], (hpsm_scxml_desc){0}, NULL);
    if (!file)
        return STATUS_FAILED;
    gen->file = file;
    gen->chart = hpsm_scxml_chart(file);
    enum status status = generate(gen, header_path, source_path);
    hpsm_scxml_destroy(file);
    return status;
}

static void *allocate(void *user, size_t size) {
    (void)user;
    return resize(NULL, size, 1);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

enum status gen_command(const struct options *options) {
    struct generator gen = {.options = options, .arena.allocator = {allocate, release, NULL}};
    list_library(&gen);
    enum status status = read_options(&gen) ? load_and_generate(&gen) : STATUS_USAGE;
    hpsm__arena_release(gen.arena);
    return status;
}
