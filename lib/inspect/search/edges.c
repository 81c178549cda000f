/* Turns the runs of a step into the graph's forks and edges. */
#include "search.h"

uint32_t hpsm__fork(hpsm__search *search, hpsm__graph *graph, uint32_t from, bool time_chooses) {
    uint32_t facts = HPSM__FORK | HPSM__EXPANDED | (time_chooses ? HPSM__TIME_CHOOSES : 0U);
    uint32_t fork = hpsm__graph_add_vertex(graph, (hpsm__vertex){.facts = facts});
    hpsm__graph_link(graph, from, fork, 0);
    search->work += sizeof(hpsm__vertex) / HPSM__BYTES_STORED_PER_WORK;
    return fork;
}

uint32_t hpsm__fork_of_wait(hpsm__search *search, hpsm__graph *graph, hpsm__step step) {
    uint32_t fork = hpsm__fork(search, graph, step.from, true);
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
static uint32_t edges_follow_choices(hpsm__search *search, hpsm__graph *graph, uint32_t at) {
    const hpsm__choices *choices = &search->model.choices;
    for (size_t i = 0; i < choices->count && !search->arena->failed; i++) {
        bool time_chooses = !hpsm__is_users_choice(&choices->made[i]);
        if (choices->made[i].kind == HPSM__TAKES_NO_TIME ||
            time_chooses == ((graph->vertices[at].facts & HPSM__TIME_CHOOSES) != 0))
            continue;
        if (i >= search->fork_count) {
            search->forks[i] = hpsm__fork(search, graph, at, time_chooses);
            search->fork_count = i + 1;
        }
        at = search->forks[i];
    }
    return at;
}

bool hpsm__took_no_time(const hpsm__choices *choices) {
    for (size_t i = 0; i < choices->count; i++)
        if (choices->made[i].kind == HPSM__TAKES_NO_TIME && choices->made[i].answer)
            return true;
    return false;
}

static void edges_mark(hpsm__search *search, hpsm__graph *graph, hpsm__input input) {
    hpsm__model *model = &search->model;
    uint32_t before = graph->mark_count;
    for (size_t i = 0; i < model->run.freed_count; i++)
        hpsm__graph_mark(graph, hpsm__state_mark(model->freed[i]));
    bool in_update = input.kind == HPSM__BY_WAIT || search->origin.mid_update;
    for (size_t i = 0; in_update && i < search->origin.timer_count; i++) {
        const hpsm__timer *was = &search->origin.timers[i];
        const hpsm__timer *is = hpsm__timer_of(&model->timers, was->token, was->transition);
        if (hpsm__is_running(was) && (!is || !is->unbroken || !hpsm__is_running(is)))
            hpsm__graph_mark(graph, hpsm__timer_mark(search, was->transition));
    }
    search->work += graph->mark_count - before;
}

void hpsm__link_run(hpsm__search *search, hpsm__graph *graph, hpsm__step step, uint32_t start,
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
    if (is_long_update || hpsm__took_no_time(&search->model.choices))
        flags |= HPSM__ONLY_POSSIBLE;
    else
        from = edges_follow_choices(search, graph, start);
    edges_mark(search, graph, step.input);
    hpsm__graph_link(graph, from, to, flags);
}
