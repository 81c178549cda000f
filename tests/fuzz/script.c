/* Gives any bytes to `hpsm run` as its script. */
#define _DEFAULT_SOURCE

#include "../../lib/cli/session.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* No timer repeats, so that a wait of years is quick. */
static const char chart[] =
    "<scxml xmlns:h='urn:hpsm:1'><parallel id='p'><state id='left'>"
    "<state id='a' h:repeats='true' h:defer='keep'>"
    "<transition event='push' target='a' h:op='push'/><transition event='pop' h:op='pop'/>"
    "<transition event='go.on' cond='key || In(d)' target='b'><log label='l'/></transition>"
    "</state><state id='b'><transition h:after='1s' target='a'/></state></state>"
    "<state id='right'><state id='c'><transition event='late' target='d'/>"
    "<transition event='arm'><send event='late' delay='2s' id='t'/></transition></state>"
    "<state id='d'><transition event='*' cond='x > 1' target='end'/></state></state>"
    "</parallel><final id='end'/></scxml>";

static void follow(struct session *session) {
    struct order order = {.kind = ORDER_RESTART};
    for (; order.kind != ORDER_END; order = script_next(&session->script)) {
        session_obey(session, order);
        show_prompt(session);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    char *copy = memcpy(resize(NULL, size, 1), data, size);
    hpsm_scxml_desc desc = session_callbacks();
    hpsm_scxml *file = hpsm_scxml_load_buffer(chart, sizeof chart, &desc, NULL);
    FILE *in = fmemopen(copy, size, "rb");
    FILE *out = fopen("/dev/null", "w");
    struct session session = {.file = file,
                              .path = "chart",
                              .script = {.stream = in},
                              .out = out,
                              .err = out,
                              .hooks = true,
                              .interactive = true};
    if (!file || !in || !out || !session_open(&session))
        abort();
    follow(&session);
    session_close(&session);
    hpsm_scxml_destroy(file);
    fclose(out);
    fclose(in);
    free(copy);
    return 0;
}
