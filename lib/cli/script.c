#include "script.h"

#include "../base/duration.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINE_BYTES = 1 << 20 };

static bool read_byte(struct script *script) {
    int byte = getc(script->stream);
    if (byte == EOF)
        return false;
    script->bytes = grow(script->bytes, script->size, 1);
    script->bytes[script->size++] = (char)byte;
    return true;
}

/* Adds one byte, or one unit of UTF-16, to the line and gives its value. */
static int read_unit(struct script *script) {
    if (!read_byte(script))
        return EOF;
    if (script->line == 1 && script->size == 2 && script->encoding == ENCODING_UTF8)
        script->encoding = hpsm__encoding_sniff((struct span){script->bytes, 2});
    size_t unit_size = hpsm__encoding_unit_size(script->encoding);
    if (script->size % unit_size && !read_byte(script))
        return EOF;
    struct span line = {script->bytes, script->size};
    return (int)hpsm__encoding_unit(script->encoding, line, line.size - unit_size);
}

/* A line ends in LF, CR or both. False at the end of input. */
static bool read_line(struct script *script) {
    script->line++;
    script->size = 0;
    for (int unit; (unit = read_unit(script)) != EOF && script->size <= MAX_LINE_BYTES;) {
        bool second_half = unit == '\n' && script->after_return;
        script->after_return = unit == '\r';
        if (second_half)
            script->size = 0;
        else if (unit == '\n' || unit == '\r')
            break;
    }
    return script->size > 0;
}

/* Each line is decoded alone, because the next may not have been typed yet. */
static struct span decode_line(struct script *script) {
    struct span bytes = {script->bytes, script->size};
    enum encoding encoding = hpsm__encoding_guess(script->encoding, bytes);
    script->text = resize(script->text, hpsm__encoding_decode(encoding, bytes, NULL) + 1, 1);
    struct span line = {script->text, hpsm__encoding_decode(encoding, bytes, script->text)};
    line = hpsm__span_trim(hpsm__encoding_strip_marks(line));
    script->text[(size_t)(line.text - script->text) + line.size] = '\0';
    return line;
}

static struct order parse_wait(struct span amount) {
    struct order order = {.kind = ORDER_WAIT};
    if (hpsm__read_duration(amount, &order.seconds) != DURATION_BAD)
        return order;
    return (struct order){ORDER_BAD,
                          "after + write milliseconds, as in +250 or +16.5, "
                          "of at most 30 years",
                          0};
}

/* An event's name is one word, so no keyword, which comes with a second, can hide one. */
static struct order parse_words(struct span line) {
    struct span rest = line;
    struct span first;
    hpsm__span_next_word(&rest, &first);
    rest = hpsm__span_trim(rest);
    if (rest.size == 0)
        return (struct order){ORDER_EVENT, line.text, 0};
    if (hpsm__span_is(first, "set"))
        return (struct order){ORDER_SET, rest.text, 0};
    if (hpsm__span_is(first, "unset"))
        return (struct order){ORDER_UNSET, rest.text, 0};
    if (hpsm__span_is(first, "start") && hpsm__span_is(rest, "again"))
        return (struct order){ORDER_RESTART, NULL, 0};
    return (struct order){ORDER_EVENT, hpsm__span_is(first, "send") ? rest.text : line.text, 0};
}

static struct order parse(struct span line) {
    if (strlen(line.text) < line.size)
        return (struct order){ORDER_BAD, "the line holds a NUL byte, so this is not text", 0};
    if (hpsm__span_skip(&line, "+"))
        return parse_wait(line);
    if (hpsm__span_skip(&line, "?"))
        return (struct order){ORDER_EXPLAIN, hpsm__span_trim(line).text, 0};
    return parse_words(line);
}

struct order script_next(struct script *script) {
    while (read_line(script)) {
        if (script->size > MAX_LINE_BYTES)
            return (struct order){ORDER_BAD, "the line is longer than 1 MiB, the limit", 0};
        struct span line = decode_line(script);
        if (line.size > 0 && line.text[0] != '#')
            return parse(line);
    }
    if (ferror(script->stream))
        return (struct order){ORDER_BAD, "the input cannot be read", 0};
    return (struct order){ORDER_END, NULL, 0};
}

void script_free(struct script *script) {
    free(script->bytes);
    free(script->text);
}

/* Exact to the nanosecond, as the machine's clock is. */
void script_write_wait(FILE *stream, double seconds) {
    char text[64];
    int size = snprintf(text, sizeof text, "%.6f", seconds * 1000);
    struct span digits = {text, size > 0 && size < (int)sizeof text ? (size_t)size : 0};
    while (hpsm__span_chop(&digits, "0"))
        continue;
    hpsm__span_chop(&digits, ".");
    fprintf(stream, "+%.*s", (int)digits.size, digits.text);
}

static void write_step(FILE *stream, const hpsm_step *step) {
    switch (step->kind) {
    case HPSM_STEP_START:
        fputs("start again", stream);
        break;
    case HPSM_STEP_GUARD:
        print_name(stream, step->answer ? "set " : "unset ", step->name, "");
        break;
    case HPSM_STEP_WAIT:
        script_write_wait(stream, step->seconds);
        break;
    default:
        print_name(stream, strchr("+?#", step->name[0]) ? "send " : "", step->name, "");
    }
}

/* `hpsm run` has started already, which will do unless guards must be set first. */
size_t script_length(const hpsm_finding *finding) {
    bool starts = finding->path_length > 0 && finding->path[0].kind == HPSM_STEP_START;
    return finding->path_length - starts;
}

void script_write_path(FILE *stream, const hpsm_finding *finding, const char *between) {
    size_t first = finding->path_length - script_length(finding);
    for (size_t i = first; i < finding->path_length; i++) {
        fputs(i > first ? between : "", stream);
        write_step(stream, &finding->path[i]);
    }
}

uint32_t finding_line(const hpsm_scxml *file, const hpsm_finding *finding) {
    if (finding->transition >= 0)
        return hpsm_scxml_transition_line(file, (size_t)finding->transition);
    return hpsm_scxml_state_line(file, finding->state ? finding->state : HPSM_ROOT);
}
