/* The breadth-first walk, which takes every step from every configuration. */
#include "search.h"

enum {
    /* Past this, a waiting node holds no machine and is reached again from the start. */
    EXPLORE_MOST_HELD_BYTES = 64 << 20,
    EXPLORE_WORK_PER_CONFIGURATION = 100,
    EXPLORE_LEAST_WORK = 1000000,
    EXPLORE_WORK_OF_A_CLOSER_LOOK = 2000000,
    EXPLORE_WORK_PER_PROGRESS = 20000
};

bool hpsm__walk_init(hpsm__search *search, hpsm__walk *walk) {
    *walk =
        (hpsm__walk){.work_limit = EXPLORE_LEAST_WORK + (uint64_t)EXPLORE_WORK_PER_CONFIGURATION *
                                                            search->desc->max_configurations};
    return hpsm__graph_init(&walk->graph, search->arena,
                            hpsm__timer_mark(search, (int32_t)search->outline->transition_count));
}

void hpsm__sharpen(hpsm__search *search, hpsm__walk *walk, hpsm__sharpness sharpness) {
    if (walk->sharpness == HPSM__BLURRED)
        walk->work_limit = search->work + EXPLORE_WORK_OF_A_CLOSER_LOOK;
    walk->sharpness = sharpness;
}

/* The orders of a long mixed queue are too many to follow, and would crowd out all else. */
static bool explore_defers_too_many(const hpsm_machine *machine) {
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
        machine = hpsm__model_machine(&search->model);
        search->held_bytes += hpsm_machine_size(search->model.chart);
    }
    if (machine)
        hpsm_machine_copy(machine, search->model.machine);
    return machine;
}

static void explore_let_go(hpsm__search *search, hpsm_machine *machine) {
    search->spares = (hpsm_machine **)hpsm__arena_grow(
        search->arena, (void *)search->spares, search->spare_count + 1, sizeof(hpsm_machine *));
    if (!search->arena->failed)
        search->spares[search->spare_count++] = machine;
}

static uint32_t explore_facts(const hpsm__search *search) {
    const hpsm_machine *machine = search->model.machine;
    hpsm_id home = search->desc->home;
    if (!hpsm_machine_is_in(machine, HPSM_ROOT)) {
        bool at_home = search->desc->may_finish || hpsm_machine_final(machine) == home;
        return HPSM__STOPPED | HPSM__EXPANDED | (at_home ? HPSM__AT_HOME : 0);
    }
    return (home && hpsm_machine_is_in(machine, home) ? HPSM__AT_HOME : 0U) |
           (search->mid_update ? HPSM__MID_UPDATE : 0U);
}

static uint32_t explore_add(hpsm__search *search, hpsm__walk *walk, hpsm__step step,
                            size_t key_size) {
    hpsm__graph *graph = &walk->graph;
    hpsm__vertex vertex = {
        .facts = explore_facts(search), .step = step, .states = search->model.run.states};
    if (!(vertex.facts & HPSM__STOPPED))
        vertex.machine = explore_hold(search);
    search->work += key_size / HPSM__BYTES_STORED_PER_WORK;
    uint32_t node = hpsm__graph_add_node(graph, search->key, key_size, vertex);
    if (!node)
        return 0;
    walk->configurations += walk->sharpness == HPSM__BLURRED && !search->mid_update;
    if (search->mid_update)
        hpsm__graph_list(graph, HPSM__MID_UPDATE_LIST, node);
    if (walk->sharpness == HPSM__BLURRED)
        return node;
    key_size = hpsm__make_key(search, HPSM__WHOLLY_BLURRED);
    if (search->arena->failed)
        return 0;
    graph->vertices[node].blurred = hpsm__graph_find(&search->walk.graph, search->key, key_size);
    /* Whatever works however far the timers have run, works here too. */
    if (walk == &search->walk && graph->vertices[node].blurred)
        hpsm__graph_link(graph, node, graph->vertices[node].blurred, 0);
    return node;
}

/* Finds or adds the node that a step has ended in. 0 if a bound or a lack of memory forbids it. */
static uint32_t explore_arrive(hpsm__search *search, hpsm__walk *walk, hpsm__step step) {
    size_t size = hpsm__make_key(search, walk->sharpness);
    if (search->arena->failed)
        return 0;
    uint32_t node = hpsm__graph_find(&walk->graph, search->key, size);
    if (node)
        return node;
    if (search->result == HPSM_DEFERRED && explore_defers_too_many(search->model.machine)) {
        walk->graph.vertices[step.from].facts |= HPSM__PRUNED;
        walk->bound = HPSM__BOUND_DEFERRED;
        return 0;
    }
    if (walk->sharpness == HPSM__BLURRED && !search->mid_update &&
        walk->configurations == search->desc->max_configurations) {
        walk->bound = HPSM__BOUND_CONFIGURATIONS;
        return 0;
    }
    return explore_add(search, walk, step, size);
}

/* For a run that met the step limit. */
static void explore_note_loop(const hpsm__search *search, hpsm__walk *walk, hpsm__step step) {
    const hpsm__choices *choices = &search->model.choices;
    bool is_fault = !walk->has_loop;
    for (const hpsm__choice *made = choices->made; made < choices->made + choices->count; made++) {
        is_fault &=
            made->kind == HPSM__TIME_DECIDES || (made->kind != HPSM__GUARD_HOLDS && !made->answer);
        /* Where the limit stops a loop depends on the round in which a move is asked for, and only
         * the first few are tried. */
        if (made->kind == HPSM__MOVE_ASKED) {
            walk->graph.vertices[step.from].facts |= HPSM__OPEN;
            if (walk->bound == HPSM__NO_BOUND)
                walk->bound = HPSM__BOUND_MOVES_IN_LOOP;
        }
    }
    if (is_fault) {
        const hpsm__run *run = &search->model.run;
        walk->has_loop = true;
        walk->loop = step;
        walk->loop_transition = run->last_fired_at > run->happenings / 2 ? run->last_fired : -1;
    }
}

/* After a lesson the walk goes on for as long again, as more of them are likely to be near. */
static bool explore_must_start_again(hpsm__search *search, const hpsm__walk *walk) {
    if (!search->lessons->start_again || walk->sharpness != HPSM__BLURRED)
        return false;
    if (!search->work_when_taught)
        search->work_when_taught = search->work;
    return search->work > 2 * search->work_when_taught + EXPLORE_WORK_PER_CONFIGURATION;
}

static bool explore_may_go_on(hpsm__search *search, hpsm__walk *walk, hpsm__step step) {
    if (search->desc->on_progress && search->work >= search->next_progress) {
        search->next_progress = search->work + EXPLORE_WORK_PER_PROGRESS;
        search->desc->on_progress(search->walk.configurations, search->desc->user);
    }
    if (step.run > walk->widest.run || search->model.choices.overflowed)
        walk->widest = step;
    if (search->model.choices.overflowed)
        walk->bound = HPSM__BOUND_CHOICES;
    else if (step.run == HPSM__MOST_RUNS)
        walk->bound = HPSM__BOUND_RUNS;
    else if (search->work > walk->work_limit)
        walk->bound = HPSM__BOUND_WORK;
    return !hpsm__ends_walk(walk->bound) && !search->arena->failed &&
           !search->lessons->arena->failed && !explore_must_start_again(search, walk);
}

/* Tries an input with every way that its choices can go. Notes whether any met the step limit. */
static bool explore_input(hpsm__search *search, hpsm__walk *walk, hpsm__step step, uint32_t start,
                          bool *met_step_limit) {
    hpsm__choices *choices = &search->model.choices;
    hpsm__choices_begin(choices);
    search->fork_count = 0;
    do {
        if (search->fork_count > choices->planned)
            search->fork_count = choices->planned;
        /* No path is known to be real that needs a computed time to be 0. */
        if (hpsm__run_step(search, step.input) &&
            (walk == &search->walk || !hpsm__took_no_time(choices))) {
            if (search->result == HPSM_E_STEP_LIMIT) {
                *met_step_limit = true;
                explore_note_loop(search, walk, step);
            }
            uint32_t to = explore_arrive(search, walk, step);
            if (walk == &search->walk)
                hpsm__link_run(search, &walk->graph, step, start, to);
        }
        if (!explore_may_go_on(search, walk, step))
            return false;
        step.run++;
    } while (hpsm__choices_next(choices));
    return true;
}

static void explore_go_to(hpsm__search *search, hpsm__graph *graph, uint32_t node) {
    hpsm_machine *held = graph->vertices[node].machine;
    if (!held)
        hpsm__retrace(search, graph, graph->vertices[node].step, NULL, NULL);
    hpsm__set_origin(search, graph, node, held ? held : search->model.machine);
    if (held)
        explore_let_go(search, held);
    graph->vertices[node].machine = NULL;
    for (size_t i = 0; i < search->origin.covered_count; i++)
        hpsm__graph_list(graph, hpsm__state_mark(search->origin.covered[i]), node);
}

bool hpsm__expand(hpsm__search *search, hpsm__walk *walk, uint32_t node) {
    hpsm__graph *graph = &walk->graph;
    bool met_step_limit = false;
    explore_go_to(search, graph, node);
    hpsm__inputs *inputs = &search->inputs;
    bool mid_update = search->origin.mid_update;
    hpsm__inputs_list(inputs, search->origin.machine, &search->model.timers, mid_update);
    uint32_t start = mid_update ? hpsm__fork(search, graph, node, true) : node;
    for (size_t i = 0; i < inputs->now.count && !search->arena->failed; i++) {
        hpsm__step step = {.from = node, .input = inputs->now.items[i]};
        /* With nothing polled an update has done the same, but for one step before the limit. */
        if (step.input.kind == HPSM__BY_IGNORED_EVENT && !inputs->polls && !met_step_limit)
            continue;
        bool waits = step.input.kind == HPSM__BY_WAIT && !mid_update;
        if (!explore_input(search, walk, step,
                           waits ? hpsm__fork_of_wait(search, graph, step) : start,
                           &met_step_limit))
            return false;
    }
    graph->vertices[node].facts |= HPSM__EXPANDED | hpsm__refined_fact(walk->sharpness);
    return !search->arena->failed;
}

bool hpsm__expand_next(hpsm__search *search, hpsm__walk *walk) {
    const hpsm__graph *graph = &walk->graph;
    if (hpsm__ends_walk(walk->bound))
        return false;
    if (walk->next == 0) {
        bool met_step_limit = false;
        walk->next = 1;
        hpsm__set_origin(search, graph, 0, search->unstarted);
        return explore_input(search, walk, (hpsm__step){.input.kind = HPSM__BY_START}, 0,
                             &met_step_limit);
    }
    while (walk->next < graph->count && (graph->vertices[walk->next].facts & HPSM__EXPANDED))
        walk->next++;
    return walk->next < graph->count && hpsm__expand(search, walk, walk->next);
}

void hpsm__explore(hpsm__search *search) {
    while (hpsm__expand_next(search, &search->walk))
        continue;
}
