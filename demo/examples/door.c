/* A chart kept in an SCXML file, with its guard and hook bound by name. */
#include <hpsm/scxml.h>
#include <stdio.h>

static bool has_key(const hpsm_call *call) {
    return *(const bool *)hpsm_owner(call);
}

static void creak(hpsm_call *call) {
    (void)call;
    puts("  creak");
}

static const hpsm_scxml_binding bindings[] = {
    {.name = "has_key", .guard = has_key},
    {.name = "creak", .hook = creak},
};

static void report(const hpsm_machine *door, const char *what) {
    printf("%s: %s\n", what, hpsm_state_name(hpsm_machine_chart(door), hpsm_machine_state(door)));
}

static void try_event(const hpsm_scxml *file, hpsm_machine *door, const char *name) {
    if (hpsm_machine_send(door, hpsm_scxml_event(file, name), NULL) == HPSM_GUARDED)
        puts("  no key");
    report(door, name);
}

int main(int argc, char **argv) {
    hpsm_error error;
    const char *path = argc > 1 ? argv[1] : "door.scxml";
    hpsm_scxml *file =
        hpsm_scxml_load_file(path, &(hpsm_scxml_desc){HPSM_BINDINGS(bindings)}, &error);
    if (!file) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const hpsm_scxml_name *unbound;
    for (size_t i = 0; (unbound = hpsm_scxml_unbound(file, i)); i++)
        fprintf(stderr, "%s:%u: %s is not bound\n", path, (unsigned)unbound->line, unbound->name);

    bool key = false;
    hpsm_machine *door = hpsm_machine_create(hpsm_scxml_chart(file), &key);
    hpsm_machine_start(door, NULL);
    try_event(file, door, "unlock");
    key = true;
    try_event(file, door, "unlock");
    try_event(file, door, "push");
    hpsm_machine_update(door, 3);
    report(door, "3 s later");

    hpsm_machine_destroy(door);
    hpsm_scxml_destroy(file);
    return 0;
}
