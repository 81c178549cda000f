#include "page.h"

#include "stream.h"

#include <stdbool.h>
#include <sys/random.h> /* macOS has getentropy here, and FreeBSD in the next. */
#include <unistd.h>

enum { NONCE_BYTES = 16 };

static bool make_nonce(char text[2 * NONCE_BYTES + 1]) {
    unsigned char bytes[NONCE_BYTES];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

/* With no '<' in it, no name can end the element. JSON has that character only inside strings. */
static void write_data(FILE *stream, const cJSON *data) {
    char *json = cJSON_PrintUnformatted(data);
    fputs("<script id=\"saved\" type=\"application/json\">", stream);
    for (const char *at = json; *at; at++) {
        if (*at == '<')
            fputs("\\u003c", stream);
        else
            putc(*at, stream);
    }
    fputs("</script>\n", stream);
    cJSON_free(json);
}

/* The policy is in the document, so that it holds for a saved page too. It lets only the style and
 * the script with this nonce apply. */
char *page_text(const cJSON *saved) {
    char nonce[2 * NONCE_BYTES + 1];
    if (!make_nonce(nonce))
        return NULL;
    struct memo page;
    fprintf(memo_open(&page),
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "script-src 'nonce-%s'; style-src 'nonce-%s'; connect-src %s; img-src data:; "
            "base-uri 'none'; form-action 'none'\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>hpsm view</title>\n<link rel=\"icon\" href=\"data:,\">\n"
            "<style nonce=\"%s\">\n%s</style>\n</head>\n<body>\n%s",
            nonce, nonce, saved ? "'none'" : "'self'", nonce, (const char *)page_style,
            (const char *)page_body);
    if (saved)
        write_data(page.stream, saved);
    fprintf(page.stream, "<script type=\"module\" nonce=\"%s\">\n%s</script>\n</body>\n</html>\n",
            nonce, (const char *)page_script);
    return memo_close(&page);
}
