/* Buffered text for an output, in which users' names are escaped and nothing depends on locale. */
#ifndef HPSM_INSPECT_WRITER_H
#define HPSM_INSPECT_WRITER_H

#include <hpsm/inspect.h>

typedef enum hpsm__syntax {
    HPSM__PLAIN,
    HPSM__JSON_STRING,
    HPSM__DOT_STRING,
    HPSM__DOT_HTML,
    HPSM__MERMAID_LABEL
} hpsm__syntax;

/* Set `output` and `syntax`. After the first error it writes nothing more. */
typedef struct hpsm__writer {
    hpsm_output output;
    hpsm__syntax syntax;
    const char *wrap; /* If set, it replaces a space wherever a user's text has grown long. */
    bool roomy;       /* Its text may be longer than the first release's was. */
    hpsm_result result;
    size_t used;
    char buffer[256];
} hpsm__writer;

/* A number as text. As a temporary, it lasts to the end of the statement. */
typedef struct hpsm__numeral {
    char text[32];
} hpsm__numeral;

hpsm__numeral hpsm__count(uint64_t count);

/* Rounded to `most` decimals, at most nine, and with zeros dropped down to `least`. */
hpsm__numeral hpsm__decimal(double value, size_t least, size_t most);

#define HPSM__COUNT(count) (hpsm__count((uint64_t)(count)).text)
#define HPSM__SECONDS(seconds) (hpsm__decimal((seconds), 0, 6).text)

/* Writes the library's own text as it is. */
void hpsm__print(hpsm__writer *writer, const char *text);

/* Writes `form`, with each $ replaced by the next string, escaped. */
void hpsm__fill(hpsm__writer *writer, const char *form, const char *const strings[], size_t count);

#define HPSM__FILL(writer, form, ...)                                                              \
    hpsm__fill((writer), (form), (const char *const[]){__VA_ARGS__},                               \
               HPSM_COUNT(((const char *const[]){__VA_ARGS__})))

/* Writes `text`, escaped, and cut with "..." if it would take more than `most` bytes. */
void hpsm__fill_within(hpsm__writer *writer, const char *text, size_t most);

/* Hands over what is buffered, and gives the first error. */
hpsm_result hpsm__flush(hpsm__writer *writer);

#endif
