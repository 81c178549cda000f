/* Two costs are spared here: a malloc and a free for each value, and parsing the activations of
 * each state, which are most of the trace of a large chart. */
#include "glance.h"

#include "../../cli.h"

#include <stdlib.h>
#include <string.h>

/* cJSON's hooks take no user pointer. */
static max_align_t glance_memory[16384];
static size_t glance_used;

static void *glance_allocate(size_t size) {
    size_t count = size / sizeof *glance_memory + 1;
    if (count > HPSM_COUNT(glance_memory) - glance_used)
        return NULL;
    glance_used += count;
    return &glance_memory[glance_used - count];
}

static void glance_release(void *memory) {
    (void)memory;
}

static void *allocate_or_end(size_t size) {
    return resize(NULL, size, 1);
}

/* These step over the little of JSON that a log uses in a list of activations: lists of objects,
 * whose values are plain numbers or such lists. Each gives the place after what it stepped over, or
 * NULL at anything else. The line is then parsed whole, so only cJSON ever calls a line damaged.
 * The text ends in '}', which stops each of them, so only stepping over that looks for the end. */

static const char *skip_digits(const char *at) {
    const char *start = at;
    while (*at >= '0' && *at <= '9')
        at++;
    return at > start && at - start <= 20 ? at : NULL;
}

static const char *skip_number(const char *at) {
    at = skip_digits(at);
    return at && *at == '.' ? skip_digits(at + 1) : at;
}

static const char *skip_key(const char *at) {
    if (*at++ != '"')
        return NULL;
    while (*at >= 'a' && *at <= 'z')
        at++;
    return at[0] == '"' && at[1] == ':' ? at + 2 : NULL;
}

static const char *skip_list(const char *at, const char *end, int levels);

static const char *skip_object(const char *at, const char *end, int levels) {
    if (*at != '{')
        return NULL;
    do {
        at = skip_key(at + 1);
        if (at)
            at = *at == '[' ? skip_list(at, end, levels - 1) : skip_number(at);
    } while (at && *at == ',');
    return at && *at == '}' && at + 1 < end ? at + 1 : NULL;
}

static const char *skip_list(const char *at, const char *end, int levels) {
    if (levels == 0)
        return NULL;
    do
        at = skip_object(at + 1, end, levels);
    while (at && *at == ',');
    return at && *at == ']' ? at + 1 : NULL;
}

/* The '[' of the activations, or NULL. A machine's name, which comes before it, may have one too.
 */
static const char *find_activations(struct span text) {
    static const char key[] = "\"activations\":";
    const size_t key_size = sizeof key - 1;
    for (size_t at = key_size; at < text.size; at++) {
        const char *list = memchr(text.text + at, '[', text.size - at);
        if (!list || memcmp(list - key_size, key, key_size) == 0)
            return list;
        at = (size_t)(list - text.text);
    }
    return NULL;
}

/* The line with [0] for its list of activations; or else as it was. */
static struct span without_activations(struct span text) {
    static const char stand_in[] = {'[', '0', ']'};
    static char shortened[4096];
    const char *list = find_activations(text);
    const char *end = text.text + text.size;
    if (!list || end[-1] != '}')
        return text;
    const char *rest = skip_list(list, end, 2); /* The activations, and the timers of each. */
    if (!rest)
        return text;
    const size_t before = (size_t)(list - text.text);
    const size_t after = (size_t)(end - rest);
    const size_t size = before + sizeof stand_in + after;
    if (size > sizeof shortened)
        return text;
    memcpy(shortened, text.text, before);
    memcpy(shortened + before, stand_in, sizeof stand_in);
    memcpy(shortened + size - after, rest, after);
    return (struct span){shortened, size};
}

const cJSON *line_glance(struct line line) {
    line.text = without_activations(line.text);
    glance_used = 0;
    cJSON_InitHooks(&(cJSON_Hooks){glance_allocate, glance_release});
    const cJSON *object = line_parse(line);
    cJSON_InitHooks(&(cJSON_Hooks){allocate_or_end, free});
    return object;
}
