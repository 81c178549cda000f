/* The breadth-first walk, which takes every step from every configuration. */
#include "search.h"

enum {
    /* Past this, a waiting node holds no machine and is reached again from the start. */
    EXPLORE_MOST_HELD_BYTES = 64 << 20,
    /* A unit of work is a step, a transition fired, or a few bytes made or stored. So the limit on
     * work bounds memory as well as time. */
    EXPLORE_BYTES_STORED_PER_WORK = 4,
    EXPLORE_WORK_PER_CONFIGURATION = 100,
    EXPLORE_LEAST_WORK = 1000000,
    EXPLORE_WORK_OF_AN_EXACT_WALK = 2000000,
    EXPLORE_WORK_PER_PROGRESS = 20000
};

bool hpsm__walk_init(hpsm__search *search, hpsm__walk *walk) {
    *walk =
        (hpsm__walk){.loop_transition = -1,
                     .work_limit = EXPLORE_LEAST_WORK + (uint64_t)EXPLORE_WORK_PER_CONFIGURATION *
                                                            search->desc->max_configurations};
    return hpsm__graph_init(&walk->graph, search->arena,
                            hpsm__timer_mark(search, (int32_t)search->outline->transition_count));
}

void hpsm__sharpen(hpsm__search *search, hpsm__walk *walk) {
    walk->exact = true;
    walk->work_limit = search->work + EXPLORE_WORK_OF_AN_EXACT_WALK;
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
    search->work += key_size / EXPLORE_BYTES_STORED_PER_WORK;
    uint32_t node = hpsm__graph_add_node(graph, search->key, key_size, vertex);
    if (!node)
        return 0;
    walk->configurations += !walk->exact && !search->mid_update;
    if (search->mid_update)
        hpsm__graph_list(graph, HPSM__MID_UPDATE_LIST, node);
    if (!walk->exact)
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
    size_t size = hpsm__make_key(search, walk->exact ? HPSM__EXACT : HPSM__BLURRED);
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
    if (!walk->exact && !search->mid_update &&
        walk->configurations == search->desc->max_configurations) {
        walk->bound = HPSM__BOUND_CONFIGURATIONS;
        return 0;
    }
    return explore_add(search, walk, step, size);
}

static uint32_t explore_fork(hpsm__search *search, hpsm__graph *graph, uint32_t from,
                             bool time_chooses) {
    uint32_t facts = HPSM__FORK | HPSM__EXPANDED | (time_chooses ? HPSM__TIME_CHOOSES : 0U);
    uint32_t fork = hpsm__graph_add_vertex(graph, (hpsm__vertex){.facts = facts});
    hpsm__graph_link(graph, from, fork, 0);
    search->work += sizeof(hpsm__vertex) / EXPLORE_BYTES_STORED_PER_WORK;
    return fork;
}

/* The fork at which time decides how a wait ends. It is listed for each timer that it waits for. */
static uint32_t explore_fork_of_wait(hpsm__search *search, hpsm__graph *graph, hpsm__step step) {
    uint32_t fork = explore_fork(search, graph, step.from, true);
    for (size_t i = 0; i < search->origin.timer_count; i++) {
        const hpsm__timer *timer = &search->origin.timers[i];
        bool is_timeout = search->model.timers.rules[timer->transition].is_timeout;
        if (hpsm__is_running(timer) &&
            step.input.value == (is_timeout ? HPSM__NEXT_TIMEOUT : timer->transition))
            hpsm__graph_list(graph, hpsm__timer_mark(search, timer->transition), fork);
    }
    return fork;
}

/* Follows the latest run's choices from `at`, with a fork wherever the turn passes between the user
 * and time, and gives the last. Runs share the forks of the choices that they have in common. */
static uint32_t explore_follow_choices(hpsm__search *search, hpsm__graph *graph, uint32_t at) {
    const hpsm__choices *choices = &search->model.choices;
    for (size_t i = 0; i < choices->count && !search->arena->failed; i++) {
        bool time_chooses = !hpsm__is_users_choice(&choices->made[i]);
        if (choices->made[i].kind == HPSM__TAKES_NO_TIME ||
            time_chooses == ((graph->vertices[at].facts & HPSM__TIME_CHOOSES) != 0))
            continue;
        if (i >= search->fork_count) {
            search->forks[i] = explore_fork(search, graph, at, time_chooses);
            search->fork_count = i + 1;
        }
        at = search->forks[i];
    }
    return at;
}

static bool explore_took_no_time(const hpsm__choices *choices) {
    for (size_t i = 0; i < choices->count; i++)
        if (choices->made[i].kind == HPSM__TAKES_NO_TIME && choices->made[i].answer)
            return true;
    return false;
}

static void explore_mark(hpsm__search *search, hpsm__graph *graph, hpsm__input input) {
    hpsm__model *model = &search->model;
    uint32_t before = graph->mark_count;
    for (size_t i = 0; i < model->run.freed_count; i++)
        hpsm__graph_mark(graph, hpsm__state_mark(model->freed[i]));
    bool in_update = input.kind == HPSM__BY_WAIT || search->origin.mid_update;
    for (size_t i = 0; in_update && i < search->origin.timer_count; i++) {
        const hpsm__timer *was = &search->origin.timers[i];
        const hpsm__timer *is = hpsm__timer_of(&model->timers, was->token, was->transition);
        if (hpsm__is_running(was) && (!is || !is->unbroken))
            hpsm__graph_mark(graph, hpsm__timer_mark(search, was->transition));
    }
    search->work += graph->mark_count - before;
}

/* `start` is the step's node, or the fork where its input is one of time's options. */
static void explore_link(hpsm__search *search, hpsm__graph *graph, hpsm__step step, uint32_t start,
                         uint32_t to) {
    const hpsm__run *run = &search->model.run;
    unsigned flags = run->came_home ? HPSM__COMES_HOME : 0;
    if (run->went_elsewhere || run->states != search->origin.states)
        flags |= HPSM__GOES_ELSEWHERE;
    if (run->moved)
        graph->vertices[step.from].facts |= HPSM__MOVES;
    /* The user can end each update at its first deadline. */
    bool is_long_update = search->origin.mid_update && step.input.kind == HPSM__BY_WAIT;
    uint32_t from = step.from;
    if (is_long_update || explore_took_no_time(&search->model.choices))
        flags |= HPSM__ONLY_POSSIBLE;
    else
        from = explore_follow_choices(search, graph, start);
    explore_mark(search, graph, step.input);
    hpsm__graph_link(graph, from, to, flags);
}

/* For a run that met the step limit. */
static void explore_note_loop(const hpsm__search *search, hpsm__walk *walk, hpsm__step step) {
    const hpsm__choices *choices = &search->model.choices;
    bool is_fault = walk->loop_transition < 0;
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
        walk->loop = step;
        walk->loop_transition = search->model.last_fired;
    }
}

/* After a lesson the walk goes on for as long again, as more of them are likely to be near. */
static bool explore_must_start_again(hpsm__search *search, const hpsm__walk *walk) {
    if (!search->lessons->start_again || walk->exact)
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
    return walk->bound <= HPSM__BOUND_DEFERRED && !search->arena->failed &&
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
        if (hpsm__run_step(search, step.input)) {
            if (search->result == HPSM_E_STEP_LIMIT) {
                *met_step_limit = true;
                explore_note_loop(search, walk, step);
            }
            uint32_t to = explore_arrive(search, walk, step);
            if (walk == &search->walk)
                explore_link(search, &walk->graph, step, start, to);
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
    uint32_t start = mid_update ? explore_fork(search, graph, node, true) : node;
    for (size_t i = 0; i < inputs->now.count && !search->arena->failed; i++) {
        hpsm__step step = {.from = node, .input = inputs->now.items[i]};
        /* With nothing polled an update has done the same, but for one step before the limit. */
        if (step.input.kind == HPSM__BY_IGNORED_EVENT && !inputs->polls && !met_step_limit)
            continue;
        bool waits = step.input.kind == HPSM__BY_WAIT && !mid_update;
        if (!explore_input(search, walk, step,
                           waits ? explore_fork_of_wait(search, graph, step) : start,
                           &met_step_limit))
            return false;
    }
    graph->vertices[node].facts |= HPSM__EXPANDED | (walk->exact ? HPSM__REFINED : 0U);
    return !search->arena->failed;
}

bool hpsm__expand_next(hpsm__search *search, hpsm__walk *walk) {
    const hpsm__graph *graph = &walk->graph;
    if (walk->bound > HPSM__BOUND_DEFERRED)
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
