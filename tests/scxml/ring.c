#include "ring.h"

#include <stdio.h>
#include <stdlib.h>

enum { GROUP = 20, BYTES_A_STATE = 400 };

char *ring_chart(size_t states) {
    size_t room = (states + 1) * BYTES_A_STATE;
    char *text = malloc(room);
    if (!text)
        abort();
    size_t size = (size_t)snprintf(text, room, "<scxml>\n");
    for (size_t i = 0; i < states; i++) {
        if (i % GROUP == 0)
            size += (size_t)snprintf(text + size, room - size,
                                     "<state id='g%zu'><transition event='go' target='s0'/>\n", i);
        size += (size_t)snprintf(
            text + size, room - size,
            "<state id='s%zu'><onentry><send event='late' delay='1s' id='t%zu'/></onentry>"
            "<onexit><cancel sendid='t%zu'/></onexit>"
            "<transition event='go.e%zu' cond='!stuck%zu' target='s%zu'/></state>\n%s",
            i, i, i, i, i, (i + 1) % states,
            (i + 1) % GROUP == 0 || i + 1 == states ? "</state>\n" : "");
    }
    snprintf(text + size, room - size, "</scxml>\n");
    return text;
}
