/* Copying a real machine, calling it, and telling it from others. */
#include "graph.h"

#include <hpsm/reflect.h>

#include <stdlib.h>
#include <string.h>

void *resized(void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory)
        abort();
    return memory;
}

hpsm_machine *clone_machine(const sample *of, const hpsm_machine *original, world *owner,
                            size_t extra) {
    size_t size = hpsm_machine_size(of->chart);
    hpsm_machine *copy =
        hpsm_machine_init(resized(NULL, size + extra), size, of->chart, owner, NULL);
    if (!copy || (original && hpsm_machine_copy(copy, original) != HPSM_OK))
        abort();
    return copy;
}

bool may_ask(const hpsm_machine *machine, const hpsm_hook_move *move) {
    return hpsm_machine_is_in(machine, move->from ? move->from : HPSM_ROOT);
}

/* A state's pop closes what holds that state, which need not be what was pushed last. */
static hpsm_result make_move(hpsm_machine *machine, const hpsm_hook_move *move) {
    hpsm_activation asker;
    if (move->op == HPSM_POP && hpsm_machine_find(machine, move->from, &asker))
        return hpsm_machine_close(machine, asker.token, NULL);
    return hpsm_machine_move(machine, move->op, move->to, NULL);
}

static hpsm_result call(const sample *of, hpsm_machine *machine, input given) {
    switch (given.kind) {
    case HPSM_STEP_START:
        return hpsm_machine_start_in(machine, of->search.start, NULL);
    case HPSM_STEP_EVENT:
        return hpsm_machine_send(machine, given.event, NULL);
    case HPSM_STEP_MOVE:
        return make_move(machine, &of->moves[given.move]);
    default:
        return hpsm_machine_update(machine, given.seconds);
    }
}

static void let_hooks_ask(const hpsm_move *move, void *user) {
    (void)move;
    ((world *)user)->just_asked = false;
}

hpsm_result drive(const sample *of, hpsm_machine *machine, input given) {
    hpsm_observer observer = {.on_state_changed = let_hooks_ask,
                              .user = hpsm_machine_owner(machine)};
    hpsm_machine_subscribe(machine, &observer);
    hpsm_result result = call(of, machine, given);
    hpsm_machine_unsubscribe(machine, &observer);
    return result;
}

static size_t append(unsigned char *key, size_t size, const void *bytes, size_t count) {
    if (size + count > KEY_ROOM)
        abort();
    memcpy(key + size, bytes, count);
    return size + count;
}

/* Tokens differ between equal configurations, so one is told by the index of its activation. */
static uint8_t place_of(const hpsm_token *tokens, size_t count, hpsm_token token) {
    if (!token)
        return UINT8_MAX;
    uint8_t place = 0;
    while (place < count && tokens[place] != token)
        place++;
    return place;
}

/* No hook reads a clock, so only what is left of each wait counts. That is INFINITY for a spent
 * timer, and each `after_fn` always gives the same. */
size_t write_key(const hpsm_machine *machine, unsigned char key[KEY_ROOM]) {
    size_t size = hpsm_machine_key(machine, key, KEY_ROOM);
    hpsm_token tokens[MOST_ACTIVATIONS];
    size_t count = 0;
    for (hpsm_activation held; hpsm_machine_activation(machine, count, &held); count++) {
        tokens[count] = held.token;
        if (held.data)
            size = append(key, size, held.data, sizeof(uint8_t));
    }
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        uint8_t what[] = {(uint8_t)wait.event, wait.kept, place_of(tokens, count, wait.token)};
        size = append(key, size, what, sizeof what);
        size = append(key, size, &wait.seconds, sizeof wait.seconds);
    }
    return size;
}
