/* Turns the search's steps into a script for a real machine, and tries it on one. */
#include "search.h"

#include <math.h>
#include <string.h>

enum {
    PATH_MOST_LISTED_UPDATES = 1000, /* A wait that `max_dt` splits into more is listed whole. */
    PATH_MOST_UPDATES = 100000,      /* That are made for one wait. */
    PATH_MOST_TRIES = 50             /* Of other ways to one trap. */
};

typedef struct path_builder {
    hpsm__search *search;
    hpsm__model *real;
    hpsm_step *steps;
    size_t length;
    bool in_update; /* The last steps are one update, which has lasted `seconds` so far. */
    double seconds;
    bool met_step_limit;
    bool needs_luck;      /* Time had a say in a step. */
    bool cannot_replay;   /* It has a move in mid-step, or waits beside a time that is not known. */
    bool has_long_wait;   /* One of its steps is more than one update can bring. */
    const char *stranger; /* The name for an event that the chart does not know. */
} path_builder;

static void path_add(path_builder *path, hpsm_step step) {
    path->steps = hpsm__arena_grow(path->search->arena, path->steps, path->length + 1, sizeof step);
    if (!path->search->arena->failed)
        path->steps[path->length++] = step;
}

static void path_restart_machine(hpsm__model *real) {
    hpsm_machine_init(real->machine, hpsm_machine_size(real->chart), real->chart, real->desc->owner,
                      NULL);
    hpsm__choices_begin(&real->choices);
    real->run = (hpsm__run){0};
}

static hpsm__choice path_guard_of(const hpsm_step *step) {
    return (hpsm__choice){.kind = HPSM__GUARD_HOLDS,
                          .index = step->index,
                          .name = step->name,
                          .answer = step->answer};
}

static hpsm_result path_update(hpsm__model *real, double seconds) {
    double most = hpsm_chart_describe(real->chart)->max_dt;
    for (size_t i = 1; most > 0 && seconds > most && i < PATH_MOST_UPDATES; i++) {
        hpsm_machine_update(real->machine, most);
        seconds -= most;
    }
    return hpsm_machine_update(real->machine, seconds);
}

static hpsm_result path_take(hpsm__model *real, const hpsm_step *step) {
    switch (step->kind) {
    case HPSM_STEP_START:
        return hpsm_machine_start_in(real->machine, real->desc->start, real->payload);
    case HPSM_STEP_EVENT:
        return hpsm_machine_send(real->machine, step->id, real->payload);
    case HPSM_STEP_WAIT:
        return path_update(real, step->seconds);
    case HPSM_STEP_MOVE:
        return hpsm__ask_declared(real, (size_t)step->index);
    default:
        hpsm__set_guard(&real->choices, path_guard_of(step));
        return HPSM_OK;
    }
}

static void path_add_and_take(path_builder *path, hpsm_step step) {
    path_add(path, step);
    path_take(path->real, &step);
}

/* The seconds until a timed transition is due, or a delayed event if that is -1; 0 for never. */
static double path_time_left(const path_builder *path, int32_t transition, hpsm_id event) {
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(path->real->machine, i, &wait); i++)
        if (wait.transition == transition && wait.event == event && !wait.frozen && !wait.kept &&
            isfinite(wait.seconds))
            return wait.seconds;
    return 0;
}

static bool path_runs_made_up_timer(const path_builder *path) {
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(path->real->machine, i, &wait); i++)
        if (wait.transition >= 0 && !wait.frozen &&
            hpsm_chart_transition(path->search->outline->chart, (size_t)wait.transition)->after_fn)
            return !path->search->desc->run_hooks;
    return false;
}

/* Lets time pass within an update that has not ended yet. */
static void path_pass(path_builder *path, double seconds) {
    path->cannot_replay |= seconds > 0 && path_runs_made_up_timer(path);
    path->in_update = true;
    path->seconds += seconds;
    path->real->phase = HPSM__NOT_POLLING;
    path_update(path->real, seconds);
    path->real->phase = HPSM__RUNNING;
}

static void path_end_update(path_builder *path) {
    double most = hpsm_chart_describe(path->search->outline->chart)->max_dt;
    bool is_too_long = most > 0 && path->seconds > most * PATH_MOST_LISTED_UPDATES;
    hpsm_step wait = {.kind = HPSM_STEP_WAIT, .index = -1, .seconds = most};
    while (most > 0 && path->seconds > most && !is_too_long) {
        path_add(path, wait);
        path->seconds -= most;
    }
    wait.seconds = path->seconds;
    path_add(path, wait);
    hpsm_machine_update(path->real->machine, 0);
    path->has_long_wait |= is_too_long;
    path->in_update = false;
    path->seconds = 0;
}

/* Waits for all that came due in the step. Real time may have let some of them go by already. */
static void path_wait(path_builder *path) {
    const hpsm__search *search = path->search;
    double longest = 0;
    for (size_t i = 0; i < search->model.timers.due_count; i++) {
        double left = path_time_left(path, search->model.timers.due[i], 0);
        if (left > longest)
            longest = left;
    }
    path_pass(path, longest);
}

static void path_meet_choices(path_builder *path, hpsm__input input) {
    const hpsm__choices *choices = &path->search->model.choices;
    for (const hpsm__choice *made = choices->made; made < choices->made + choices->count; made++) {
        if (hpsm__is_users_choice(made) || (made->kind == HPSM__TAKES_NO_TIME && !made->answer))
            continue;
        path->needs_luck = true;
        if (made->index < 0)
            continue;
        path->search->blamed[made->index] = true;
        double left =
            made->answer && input.kind != HPSM__BY_WAIT ? path_time_left(path, made->index, 0) : 0;
        if (left > 0)
            path_pass(path, left);
    }
    if (path->in_update && !path->search->origin.mid_update && input.kind != HPSM__BY_UPDATE)
        path_end_update(path);
    for (const hpsm__choice *made = choices->made; made < choices->made + choices->count; made++)
        if (made->kind == HPSM__GUARD_HOLDS && hpsm__set_guard(&path->real->choices, *made))
            path_add(path, (hpsm_step){.kind = HPSM_STEP_GUARD,
                                       .name = made->name,
                                       .index = made->index,
                                       .answer = made->answer});
}

static void path_send(path_builder *path, hpsm_id event) {
    const char *name = event == path->search->inputs.other
                           ? path->stranger
                           : hpsm__given_event_name(path->search->outline->chart, event);
    path_add_and_take(path,
                      (hpsm_step){.kind = HPSM_STEP_EVENT, .id = event, .name = name, .index = -1});
}

static void path_take_input(path_builder *path, hpsm__input input) {
    hpsm__search *search = path->search;
    switch (input.kind) {
    case HPSM__BY_START:
        path_add_and_take(path, (hpsm_step){.kind = HPSM_STEP_START, .index = -1});
        break;
    case HPSM__BY_EVENT:
    case HPSM__BY_IGNORED_EVENT:
        path_send(path, input.value);
        break;
    case HPSM__BY_MOVE:
        path_add_and_take(path, (hpsm_step){.kind = HPSM_STEP_MOVE, .index = input.value});
        break;
    case HPSM__BY_UPDATE:
        path->in_update = true;
        break;
    case HPSM__BY_WAIT:
        path_wait(path);
        break;
    case HPSM__BY_DELAYED_EVENT:
        path_pass(path, path_time_left(path, -1, search->lessons->delayed[input.value].event));
        break;
    }
}

/* No caller can ask for it, so the path will not replay. The real machine is only kept in step. */
static void path_add_mid_step_move(path_builder *path, int32_t index) {
    if (path->in_update)
        path_end_update(path);
    path_add_and_take(path, (hpsm_step){.kind = HPSM_STEP_MOVE, .index = index});
    path->cannot_replay = true;
}

/* Time has a say in a wait in some ways that no choice shows. */
static void path_note_luck(path_builder *path, hpsm__input input) {
    hpsm__search *search = path->search;
    bool in_update = input.kind == HPSM__BY_WAIT || search->origin.mid_update;
    if (in_update && search->lessons->delayed_count > 0)
        search->delays_blamed = path->needs_luck = true;
    if (input.kind == HPSM__BY_WAIT) {
        /* `max_dt` ends an update at some point. It then polls, and goes on with any loop. */
        bool minds_end = search->origin.mid_update || path->met_step_limit;
        path->needs_luck |= minds_end && hpsm_chart_describe(search->outline->chart)->max_dt > 0;
        for (size_t i = 0; path->needs_luck && i < search->model.timers.due_count; i++)
            search->blamed[search->model.timers.due[i]] = true;
    }
    path->met_step_limit |= search->result == HPSM_E_STEP_LIMIT;
}

static void path_on_step(hpsm__input input, void *user) {
    path_builder *path = user;
    hpsm__search *search = path->search;
    const hpsm__choices *choices = &search->model.choices;
    path_meet_choices(path, input);
    path_take_input(path, input);
    if (path->in_update && !search->mid_update)
        path_end_update(path);
    for (const hpsm__choice *made = choices->made; made < choices->made + choices->count; made++)
        if (made->kind == HPSM__MOVE_ASKED && made->answer)
            path_add_mid_step_move(path, made->index);
    path_note_luck(path, input);
}

static bool path_same_timer(const hpsm__timer *timer, double seconds) {
    if (timer->most == HPSM__NEVER || isinf(seconds))
        return timer->most == HPSM__NEVER && isinf(seconds);
    return seconds > 0 ? timer->most > 0 : timer->least == 0;
}

/* For machines that hold the same states. */
static bool path_same_activations(hpsm__search *search) {
    const hpsm_machine *real = search->real.machine;
    hpsm_activation mine;
    hpsm_activation theirs;
    hpsm_wait wait;
    size_t waits = 0;
    for (size_t i = 0; hpsm_machine_activation(search->model.machine, i, &mine) &&
                       hpsm_machine_activation(real, i, &theirs);
         i++) {
        size_t size = hpsm__state_desc(search->outline->chart, mine.state)->data.size;
        if (mine.data && memcmp(mine.data, theirs.data, size) != 0)
            return false;
        for (; hpsm_machine_wait(real, waits, &wait) && wait.transition >= 0 &&
               wait.token == theirs.token;
             waits++)
            if (!path_same_timer(hpsm__timer_of(&search->model.timers, mine.token, wait.transition),
                                 wait.seconds))
                return false;
    }
    return true;
}

static bool path_same_states(const hpsm_machine *a, const hpsm_machine *b) {
    hpsm_activation left;
    hpsm_activation right;
    size_t i = 0;
    for (; hpsm_machine_activation(a, i, &left); i++)
        if (!hpsm_machine_activation(b, i, &right) || left.state != right.state)
            return false;
    return !hpsm_machine_activation(b, i, &right);
}

static bool path_same_end(hpsm__search *search) {
    size_t size = hpsm_machine_key(search->model.machine, NULL, 0);
    unsigned char *keys = HPSM__TAKE(search->arena, unsigned char, 2 * size);
    return keys && hpsm_machine_key(search->model.machine, keys, size) == size &&
           hpsm_machine_key(search->real.machine, keys + size, size) == size &&
           memcmp(keys, keys + size, size) == 0 &&
           path_same_states(search->model.machine, search->real.machine) &&
           path_same_activations(search);
}

static bool path_replays(hpsm__search *search, const hpsm_finding *finding) {
    hpsm_result result = HPSM_OK;
    path_restart_machine(&search->real);
    for (size_t i = 0; i < finding->path_length; i++)
        result = path_take(&search->real, &finding->path[i]);
    if (hpsm__has_given_up(&search->real))
        return false;
    if (finding->kind == HPSM_FOUND_NEVER_RESTS)
        return result == HPSM_E_STEP_LIMIT;
    return path_same_end(search);
}

static const char *path_unused_name(hpsm__search *search) {
    enum { ROOM = 64 };
    char *name = HPSM__TAKE(search->arena, char, ROOM);
    hpsm_text text = {.data = name, .size = ROOM};
    for (size_t n = 1; name && (n == 1 || hpsm_event_id(search->outline->chart, name)); n++) {
        hpsm__writer writer = {.output = hpsm_to_text(&text)};
        text.length = 0;
        HPSM__FILL(&writer, n == 1 ? "other" : "other$", HPSM__COUNT(n));
        hpsm__flush(&writer);
    }
    return name;
}

bool hpsm__find_path(hpsm__search *search, const hpsm__graph *graph, hpsm__step last,
                     hpsm_finding *finding) {
    hpsm_error error;
    if (!search->real.machine && hpsm__model_init(&search->real, &error) != HPSM_OK) {
        search->arena->failed = true;
        return false;
    }
    path_builder path = {
        .search = search, .real = &search->real, .stranger = path_unused_name(search)};
    memset(search->blamed, 0, search->outline->transition_count * sizeof *search->blamed);
    search->delays_blamed = false;
    path_restart_machine(path.real);
    hpsm__retrace(search, graph, last, path_on_step, &path);
    if (path.in_update)
        path_end_update(&path);
    if (search->arena->failed)
        return false;
    finding->path = path.steps;
    finding->path_length = path.length;
    search->work += 2 * path.real->run.firings;
    bool gets_there =
        !path.cannot_replay && !hpsm__has_given_up(path.real) && path_replays(search, finding);
    finding->replays = gets_there && !path.has_long_wait;
    return gets_there || !path.needs_luck;
}

static bool path_walk_further(hpsm__search *search) {
    if (search->witness.sharpness != HPSM__EXACT) {
        if (!hpsm__walk_init(search, &search->witness))
            return false;
        hpsm__sharpen(search, &search->witness, HPSM__EXACT);
    }
    return hpsm__expand_next(search, &search->witness);
}

/* Dead ends are told one for each set of states, so only the same one will do. */
static bool path_is_like_trap(const hpsm__search *search, uint32_t node, uint32_t trap) {
    const hpsm__vertex *vertices = search->walk.graph.vertices;
    return hpsm__is_trap(&vertices[node]) && (search->goal.flag != HPSM__GOES_ELSEWHERE ||
                                              vertices[node].states == vertices[trap].states);
}

bool hpsm__find_path_to_trap(hpsm__search *search, uint32_t trap, hpsm_finding *finding) {
    const hpsm__graph *first = &search->walk.graph;
    const hpsm__graph *exact = &search->witness.graph;
    if (hpsm__find_path(search, first, first->vertices[trap].step, finding))
        return true;
    size_t tries = 0;
    for (uint32_t node = 1; tries < PATH_MOST_TRIES && !search->arena->failed; node++) {
        while (node >= exact->count && path_walk_further(search))
            continue;
        if (node >= exact->count)
            break;
        if (!path_is_like_trap(search, exact->vertices[node].blurred, trap))
            continue;
        if (hpsm__find_path(search, exact, exact->vertices[node].step, finding))
            return true;
        tries = search->work > search->witness.work_limit ? PATH_MOST_TRIES : tries + 1;
    }
    return hpsm__find_path(search, first, first->vertices[trap].step, finding);
}

bool hpsm__find_path_to_loop(hpsm__search *search, hpsm_finding *finding) {
    const hpsm__walk *first = &search->walk;
    const hpsm__walk *exact = &search->witness;
    finding->transition = first->loop_transition;
    if (hpsm__find_path(search, &first->graph, first->loop, finding))
        return true;
    while (!exact->has_loop && path_walk_further(search))
        continue;
    if (exact->has_loop && hpsm__find_path(search, &exact->graph, exact->loop, finding)) {
        finding->transition = exact->loop_transition;
        return true;
    }
    return hpsm__find_path(search, &first->graph, first->loop, finding);
}
