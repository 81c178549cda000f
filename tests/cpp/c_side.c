#include "c_side.h"

void c_send_each(hpsm_machine *machine, hpsm_id event) {
    const char *text = "text";
    hpsm_machine_send(machine, event, HPSM_PAYLOAD(struct tagged, &(struct tagged){1}));
    hpsm_machine_send(machine, event, HPSM_PAYLOAD(untagged, &(untagged){2}));
    hpsm_machine_send(machine, event, HPSM_PAYLOAD(enum colour, &(enum colour){RED}));
    hpsm_machine_send(machine, event, HPSM_PAYLOAD(bool, &(bool){true}));
    hpsm_machine_send(machine, event, HPSM_PAYLOAD(unsigned long, &(unsigned long){5}));
    hpsm_machine_send(machine, event, HPSM_PAYLOAD(const char *, &text));
}

const char *c_recognise(const hpsm_payload *payload) {
    if (HPSM_READ(struct tagged, payload))
        return "tagged";
    if (HPSM_READ(untagged, payload))
        return "untagged";
    if (HPSM_READ(enum colour, payload))
        return "colour";
    if (HPSM_READ(bool, payload))
        return "bool";
    if (HPSM_READ(unsigned long, payload))
        return "unsigned";
    return HPSM_READ(const char *, payload) ? "string" : "none";
}
