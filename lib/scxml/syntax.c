/* Finds the cause behind expat's "invalid token", which it says of many different mistakes. */
#include "loader.h"

#include <string.h>

static bool ends_with(struct span text, const char *end) {
    return hpsm__span_chop(&text, end);
}

static bool ends_in_comment(struct span text) {
    for (; text.size > 0 && !ends_with(text, "-->"); text.size--)
        if (ends_with(text, "<!--"))
            return true;
    return false;
}

/* Whether the text ends in an & or <, and then perhaps a name. */
static bool ends_after_markup(struct span text) {
    while (text.size > 0 && !strchr("&<>'\" \t\r\n=", text.text[text.size - 1]))
        text.size--;
    return ends_with(text, "&") || ends_with(text, "<");
}

const char *hpsm__scxml_advise_on_token(struct span text, size_t at) {
    struct span before = {text.text, at < text.size ? at : text.size};
    unsigned char byte = at < text.size ? (unsigned char)text.text[at] : ' ';
    if (ends_with(before, "--") && ends_in_comment(before))
        return ": a comment cannot hold --, except in the --> that ends it";
    if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r')
        return ": XML cannot hold this control character";
    if (byte == '>' && ends_with(before, "]]"))
        return ": outside CDATA, write ]]> as ]]&gt;";
    if (byte == '<' || ends_after_markup(before))
        return ": inside a value or text, write & as &amp; and < as &lt;";
    return ": write each attribute as name=\"value\", with a space before it";
}
