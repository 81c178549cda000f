/* A user's program that needs libhpsm-scxml, and through it expat. */
#include <hpsm/scxml.h>

static const char door[] = "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>"
                           "<state id='shut'/></scxml>";

int main(void) {
    hpsm_scxml *file = hpsm_scxml_load_buffer(door, sizeof door - 1, NULL, NULL);
    bool loaded = hpsm_state_id(hpsm_scxml_chart(file), "shut") != 0;
    hpsm_scxml_destroy(file);
    return loaded ? 0 : 1;
}
