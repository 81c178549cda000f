/* Turns the search's steps into a script, by taking them on a machine with real timers. */
#include "search.h"

#include <math.h>
#include <string.h>

/* A wait that `max_dt` would split into more updates than this is left whole. */
enum { PATH_MOST_UPDATES = 1000 };

typedef struct path_builder {
    hpsm__search *search;
    hpsm_machine *machine; /* The timed shadow's. */
    hpsm_step *steps;
    size_t length;
    bool faithful;        /* No duration had to be made up. */
    hpsm_result result;   /* Of the latest step. */
    const char *stranger; /* The name for an event that the chart does not know. */
} path_builder;

static void path_add(path_builder *path, hpsm_step step) {
    path->steps = hpsm__arena_grow(path->search->arena, path->steps, path->length + 1, sizeof step);
    if (!path->search->arena->failed)
        path->steps[path->length++] = step;
}

static void path_update(path_builder *path, double seconds) {
    path_add(path, (hpsm_step){.kind = HPSM_STEP_WAIT, .index = -1, .seconds = seconds});
    path->result = hpsm_machine_update(path->machine, seconds);
}

static void path_wait(path_builder *path, double seconds) {
    double most = hpsm_chart_describe(path->search->outline.chart)->max_dt;
    memset(path->search->timed.fired, 0, path->search->outline.transition_count * sizeof(bool));
    while (most > 0 && seconds > most && seconds < most * PATH_MOST_UPDATES) {
        path_update(path, most);
        seconds -= most;
    }
    path_update(path, seconds);
}

/* The seconds until a timed transition is due. False if it has no running timer. */
static bool path_time_left(path_builder *path, int32_t index, double *seconds) {
    const hpsm_transition_desc *transition =
        hpsm_chart_transition(path->search->outline.chart, (size_t)index);
    if (transition->after_fn && !path->search->desc.run_hooks)
        path->faithful = false;
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(path->machine, i, &wait); i++) {
        if (wait.transition == index && !wait.frozen && isfinite(wait.seconds)) {
            *seconds = wait.seconds;
            return true;
        }
    }
    *seconds = transition->after;
    return false;
}

static void path_time_out(path_builder *path, int32_t transition) {
    double seconds = 0;
    bool running = path_time_left(path, transition, &seconds);
    /* Two timers that fall due together are two steps to the search, and one wait here. */
    if (running || !path->search->timed.fired[transition])
        path_wait(path, seconds);
}

static void path_meet_guesses(path_builder *path) {
    const hpsm__oracle *oracle = &path->search->shadow.oracle;
    for (size_t i = 0; i < oracle->count; i++) {
        hpsm__guess guess = oracle->guesses[i];
        double seconds = 0;
        if (guess.cooldown && guess.answer && path_time_left(path, guess.transition, &seconds) &&
            seconds > 0)
            path_wait(path, seconds);
    }
    for (size_t i = 0; i < oracle->count; i++) {
        hpsm__guess guess = oracle->guesses[i];
        if (!guess.cooldown && hpsm__oracle_set(&path->search->timed.oracle, guess))
            path_add(path, (hpsm_step){.kind = HPSM_STEP_GUARD,
                                       .name = guess.name,
                                       .index = guess.transition,
                                       .answer = guess.answer});
    }
}

static void path_send(path_builder *path, hpsm_id event) {
    const char *name = event == path->search->stimuli.other
                           ? path->stranger
                           : hpsm__given_event_name(path->search->outline.chart, event);
    path_add(path, (hpsm_step){.kind = HPSM_STEP_EVENT, .id = event, .name = name, .index = -1});
    path->result = hpsm_machine_send(path->machine, event, path->search->timed.payload);
}

static void path_on_step(hpsm__stimulus stimulus, void *user) {
    path_builder *path = user;
    const hpsm_payload *payload = path->search->timed.payload;
    path_meet_guesses(path);
    switch (stimulus.kind) {
    case HPSM__BY_START:
        path_add(path, (hpsm_step){.kind = HPSM_STEP_START, .index = -1});
        path->result = hpsm_machine_start_in(path->machine, path->search->desc.start, payload);
        break;
    case HPSM__BY_EVENT:
    case HPSM__BY_NUDGE:
        path_send(path, stimulus.value);
        break;
    case HPSM__BY_UPDATE:
        path_wait(path, 0);
        break;
    case HPSM__BY_TIMEOUT:
    case HPSM__BY_TIE:
        path_time_out(path, stimulus.value);
        break;
    case HPSM__BY_MOVE:
        path_add(path, (hpsm_step){.kind = HPSM_STEP_MOVE, .index = stimulus.value});
        path->result =
            hpsm__ask_declared(path->machine, &path->search->desc.moves[stimulus.value], payload);
        break;
    }
}

static bool path_same_stacks(const hpsm_machine *a, const hpsm_machine *b) {
    hpsm_activation left;
    hpsm_activation right;
    size_t i = 0;
    for (; hpsm_machine_activation(a, i, &left); i++)
        if (!hpsm_machine_activation(b, i, &right) || left.state != right.state ||
            left.suspended != right.suspended)
            return false;
    return !hpsm_machine_activation(b, i, &right) && hpsm_machine_final(a) == hpsm_machine_final(b);
}

static const char *path_unused_name(hpsm__search *search) {
    enum { ROOM = 64 };
    char *name = HPSM__TAKE(search->arena, char, ROOM);
    hpsm_text text = {.data = name, .size = ROOM};
    for (size_t n = 1; name && (n == 1 || hpsm_event_id(search->outline.chart, name)); n++) {
        hpsm__writer writer = {.output = hpsm_to_text(&text)};
        text.length = 0;
        HPSM__FILL(&writer, n == 1 ? "other" : "other$", HPSM__COUNT(n));
        hpsm__flush(&writer);
    }
    return name;
}

bool hpsm__find_path(hpsm__search *search, hpsm__way way, hpsm_finding *finding) {
    hpsm__shadow *timed = &search->timed;
    hpsm_error error;
    if (!timed->chart && hpsm__shadow_init(timed, search->arena, &error) != HPSM_OK)
        return false;
    path_builder path = {.search = search, .faithful = true, .stranger = path_unused_name(search)};
    path.machine = hpsm_machine_init(timed->machine, hpsm_machine_size(timed->chart), timed->chart,
                                     search->desc.owner, NULL);
    hpsm__oracle_begin(&timed->oracle);
    hpsm__retrace(search, way, path_on_step, &path);
    finding->path = path.steps;
    finding->path_length = path.length;
    finding->replays =
        path.faithful && (finding->kind == HPSM_FOUND_NEVER_RESTS
                              ? path.result == HPSM_E_STEP_LIMIT
                              : path_same_stacks(path.machine, search->shadow.machine));
    return !search->arena->failed;
}
