/* The breadth-first walk. Every step in it is an ordinary call to an ordinary machine. */
#include "search.h"

#include <string.h>

enum {
    /* Past this, a waiting node holds no machine and is reached again from the start. */
    EXPLORE_MOST_HELD_BYTES = 64 << 20,
    /* A unit of work is a step, a transition fired, or this many bytes of key made or stored. So
     * the budget bounds memory as well as time. */
    EXPLORE_BYTES_MADE_PER_UNIT = 32,
    EXPLORE_BYTES_STORED_PER_UNIT = 4,
    EXPLORE_WORK_PER_CONFIGURATION = 100,
    EXPLORE_LEAST_WORK = 1000000
};

static hpsm_result explore_apply(hpsm__search *search, hpsm__stimulus stimulus) {
    hpsm_machine *machine = search->shadow.machine;
    const hpsm_payload *payload = search->shadow.payload;
    switch (stimulus.kind) {
    case HPSM__BY_START:
        return hpsm_machine_start_in(machine, search->desc.start, payload);
    case HPSM__BY_EVENT:
    case HPSM__BY_NUDGE:
        return hpsm_machine_send(machine, stimulus.value, payload);
    case HPSM__BY_MOVE:
        return hpsm__ask_declared(machine, &search->desc.moves[stimulus.value], payload);
    default:
        return hpsm_machine_update(machine, 0);
    }
}

/* Runs one step from the origin, with the answers that the oracle has planned. */
static hpsm_result explore_run(hpsm__search *search, hpsm__stimulus stimulus) {
    hpsm__shadow *shadow = &search->shadow;
    hpsm_machine_copy(shadow->machine, search->origin);
    memcpy(shadow->spent, search->origin_spent, shadow->spent_size);
    shadow->shape = search->origin_shape;
    shadow->moved = false;
    shadow->switched = false;
    shadow->came_home = false;
    shadow->due = stimulus.kind == HPSM__BY_TIMEOUT ? stimulus.value : -1;
    shadow->tie = stimulus.kind == HPSM__BY_TIE
                      ? hpsm_chart_transition(search->outline.chart, (size_t)stimulus.value)
                      : NULL;
    shadow->polling = stimulus.kind == HPSM__BY_UPDATE;
    search->work++;
    return explore_apply(search, stimulus);
}

static void explore_set_origin(hpsm__search *search, const hpsm_machine *machine, uint32_t node) {
    const hpsm__graph_node *at = &search->graph.nodes[node];
    size_t size = search->shadow.spent_size;
    hpsm_machine_copy(search->origin, machine);
    search->origin_shape = at->shape;
    if (node == 0)
        memset(search->origin_spent, 0, size);
    else
        memcpy(search->origin_spent, search->graph.keys + at->key_end - size, size);
}

static void explore_repeat(hpsm__search *search, hpsm__way way) {
    explore_set_origin(search, way.from ? search->shadow.machine : search->unstarted, way.from);
    hpsm__oracle_begin(&search->shadow.oracle);
    explore_run(search, way.stimulus);
    for (uint32_t run = 0; run < way.run && hpsm__oracle_next(&search->shadow.oracle); run++)
        explore_run(search, way.stimulus);
}

void hpsm__retrace(hpsm__search *search, hpsm__way way,
                   void (*on_step)(hpsm__stimulus stimulus, void *user), void *user) {
    const hpsm__graph_node *nodes = search->graph.nodes;
    search->trail =
        hpsm__arena_grow(search->arena, search->trail, search->graph.count, sizeof(uint32_t));
    if (search->arena->failed)
        return;
    size_t length = 0;
    for (uint32_t node = way.from; node; node = nodes[node].way.from)
        search->trail[length++] = node;
    for (size_t left = length + 1; left > 0; left--) {
        hpsm__way step = left > 1 ? nodes[search->trail[left - 2]].way : way;
        explore_repeat(search, step);
        if (on_step)
            on_step(step.stimulus, user);
    }
}

/* Puts what tells this configuration from others in `search->key`, and gives its size. */
static size_t explore_key(hpsm__search *search) {
    const hpsm__shadow *shadow = &search->shadow;
    size_t size = hpsm_machine_key(shadow->machine, search->key, search->key_room);
    if (size + shadow->spent_size >= search->key_room) {
        search->key_room = 2 * (size + shadow->spent_size) + 1;
        search->key = HPSM__TAKE(search->arena, unsigned char, search->key_room);
        if (!search->key)
            return 0;
        hpsm_machine_key(shadow->machine, search->key, search->key_room);
    }
    memcpy(search->key + size, shadow->spent, shadow->spent_size);
    search->work += size / EXPLORE_BYTES_MADE_PER_UNIT;
    return size + shadow->spent_size;
}

/* The orders of a long mixed queue are too many to follow, and would crowd out all else. */
static bool explore_keeps_too_many(const hpsm_machine *machine) {
    size_t deferred = 0;
    hpsm_id last = 0;
    bool mixed = false;
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        if (!wait.kept)
            continue;
        mixed = mixed || (deferred > 0 && wait.event != last);
        last = wait.event;
        deferred++;
    }
    return mixed && deferred > HPSM__MOST_DEFERRED;
}

static hpsm_machine *explore_hold(hpsm__search *search) {
    hpsm_machine *machine = NULL;
    if (search->spare_count > 0) {
        machine = search->spares[--search->spare_count];
    } else if (search->held_bytes < EXPLORE_MOST_HELD_BYTES) {
        machine = hpsm__shadow_machine(&search->shadow, search->arena);
        search->held_bytes += hpsm_machine_size(search->shadow.chart);
    }
    if (machine)
        hpsm_machine_copy(machine, search->shadow.machine);
    return machine;
}

static void explore_let_go(hpsm__search *search, hpsm_machine *machine) {
    search->spares = (hpsm_machine **)hpsm__arena_grow(
        search->arena, (void *)search->spares, search->spare_count + 1, sizeof(hpsm_machine *));
    if (!search->arena->failed)
        search->spares[search->spare_count++] = machine;
}

static uint32_t explore_add(hpsm__search *search, hpsm__way way, size_t key_size) {
    const hpsm_machine *machine = search->shadow.machine;
    hpsm_id home = search->desc.home;
    hpsm__graph_node node = {.way = way, .shape = search->shadow.shape};
    if (hpsm_machine_is_in(machine, HPSM_ROOT)) {
        node.machine = explore_hold(search);
        node.facts = home && hpsm_machine_is_in(machine, home) ? HPSM__NODE_HOME : 0;
    } else {
        node.facts = HPSM__NODE_STOPPED | HPSM__NODE_EXPANDED;
        if (search->desc.may_finish || hpsm_machine_final(machine) == home)
            node.facts |= HPSM__NODE_HOME;
    }
    search->work += key_size / EXPLORE_BYTES_STORED_PER_UNIT;
    return hpsm__graph_add(&search->graph, search->key, key_size, node);
}

/* Finds or adds the node that a step has ended in. 0 if a bound or a lack of memory forbids it. */
static uint32_t explore_arrive(hpsm__search *search, hpsm__way way, hpsm_result result) {
    size_t size = explore_key(search);
    if (!search->key)
        return 0;
    uint32_t node = hpsm__graph_find(&search->graph, search->key, size);
    if (node)
        return node;
    if (result == HPSM_DEFERRED && explore_keeps_too_many(search->shadow.machine)) {
        search->graph.nodes[way.from].facts |= HPSM__NODE_PRUNED;
        search->bound = HPSM__BOUND_DEFERRED;
        return 0;
    }
    if (search->graph.count > search->desc.max_configurations) {
        search->bound = HPSM__BOUND_CONFIGURATIONS;
        return 0;
    }
    return explore_add(search, way, size);
}

static void explore_note(hpsm__search *search, hpsm__way way, hpsm_result result) {
    const hpsm__shadow *shadow = &search->shadow;
    uint32_t *facts = &search->graph.nodes[way.from].facts;
    if (shadow->moved || shadow->switched)
        *facts |= HPSM__NODE_MOVES;
    if (shadow->shape != search->origin_shape || shadow->switched)
        *facts |= HPSM__NODE_LEAVES;
    if (shadow->came_home)
        *facts |= HPSM__NODE_HOME;
    if (result == HPSM_E_STEP_LIMIT && shadow->oracle.count == 0 && search->cycle_transition < 0) {
        search->cycle = way;
        search->cycle_transition = shadow->last_fired;
    }
}

static bool explore_may_go_on(hpsm__search *search) {
    uint64_t budget = EXPLORE_LEAST_WORK +
                      (uint64_t)search->desc.max_configurations * EXPLORE_WORK_PER_CONFIGURATION;
    if (search->desc.on_progress && search->work % 4096 == 0)
        search->desc.on_progress(search->graph.count - 1, search->desc.user);
    if (search->shadow.oracle.overflowed)
        search->bound = HPSM__BOUND_GUESSES;
    else if (search->work + search->shadow.firings > budget)
        search->bound = HPSM__BOUND_WORK;
    return search->bound <= HPSM__BOUND_DEFERRED && !search->arena->failed &&
           !(search->shadow.cramped && search->shadow.lean);
}

/* Tries a stimulus with every way that the guards can answer. */
static bool explore_stimulus(hpsm__search *search, uint32_t from, hpsm__stimulus stimulus) {
    hpsm__way way = {.from = from, .stimulus = stimulus};
    hpsm__oracle_begin(&search->shadow.oracle);
    do {
        hpsm_result result = explore_run(search, stimulus);
        explore_note(search, way, result);
        uint32_t to = explore_arrive(search, way, result);
        if (to)
            hpsm__graph_link(&search->graph, from, to);
        if (!explore_may_go_on(search))
            return false;
        way.run++;
    } while (hpsm__oracle_next(&search->shadow.oracle));
    return true;
}

static bool explore_node(hpsm__search *search, uint32_t node) {
    hpsm_machine *held = search->graph.nodes[node].machine;
    if (!held)
        hpsm__retrace(search, search->graph.nodes[node].way, NULL, NULL);
    explore_set_origin(search, held ? held : search->shadow.machine, node);
    if (held)
        explore_let_go(search, held);
    hpsm__stimuli_list(&search->stimuli, search->origin);
    for (size_t i = 0; i < search->stimuli.now.count; i++)
        if (!explore_stimulus(search, node, search->stimuli.now.items[i]))
            return false;
    return !search->arena->failed;
}

void hpsm__explore(hpsm__search *search) {
    search->cycle_transition = -1;
    explore_set_origin(search, search->unstarted, 0);
    if (!explore_stimulus(search, 0, (hpsm__stimulus){HPSM__BY_START, 0}))
        return;
    for (uint32_t node = 1; node < search->graph.count; node++) {
        if (!(search->graph.nodes[node].facts & HPSM__NODE_STOPPED) && !explore_node(search, node))
            return;
        search->graph.nodes[node].facts |= HPSM__NODE_EXPANDED;
    }
}
