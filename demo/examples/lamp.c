/* A blinking lamp, whose timeouts can be tuned while it runs: edit lamp.scxml, and save.
 *
 *     cc lamp.c $(pkg-config --cflags --libs hpsm-scxml) -o lamp && ./lamp lamp.scxml
 */
#define _DEFAULT_SOURCE

#include <hpsm/scxml.h>

#include <stdio.h>
#include <time.h>

#define FRAME_SECONDS 0.02

static void show(const hpsm_move *move, void *user) {
    (void)user;
    if (move->to)
        printf("%s%s, for %.2f s more\n", move->op == HPSM_RELOAD ? "reloaded: " : "",
               hpsm_state_name(hpsm_machine_chart(move->machine), move->to),
               hpsm_machine_next_deadline(move->machine));
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: lamp lamp.scxml\n", stderr);
        return 2;
    }
    hpsm_error error;
    hpsm_scxml *file = hpsm_scxml_load_file(argv[1], &(hpsm_scxml_desc){.watch = true}, &error);
    hpsm_machine *lamp = hpsm_machine_create(hpsm_scxml_chart(file), NULL);
    if (!lamp) {
        fprintf(stderr, "%s\n", file ? "out of memory" : error.message);
        hpsm_scxml_destroy(file);
        return 1;
    }
    hpsm_observer observer = {.on_state_changed = show};
    hpsm_machine_subscribe(lamp, &observer);
    hpsm_machine_start(lamp, NULL);

    /* Until Ctrl-C, or until an edit leads it to a final state. */
    while (hpsm_machine_is_in(lamp, HPSM_ROOT)) {
        if (hpsm_scxml_poll(file, lamp, &error) != HPSM_OK)
            puts(error.message);
        hpsm_machine_update(lamp, FRAME_SECONDS);
        fflush(stdout);
        nanosleep(&(struct timespec){.tv_nsec = (long)(FRAME_SECONDS * 1e9)}, NULL);
    }
    hpsm_machine_destroy(lamp);
    hpsm_scxml_destroy(file);
    return 0;
}
