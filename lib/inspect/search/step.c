/* One step of the search, which is an ordinary call to the model's machine. */
#include "search.h"

#include <math.h>
#include <string.h>

enum { STEP_COMPARISONS_PER_WORK = 64 };

bool hpsm__minds_time(const hpsm__search *search) {
    for (size_t i = 0; i < search->lessons->delayed_count; i++)
        if (hpsm__only_time_sends(&search->inputs, search->lessons->delayed[i]))
            return true;
    return hpsm__has_timers(&search->model.timers);
}

static void step_note_covered(hpsm__search *search, size_t place) {
    hpsm__origin *origin = &search->origin;
    if (search->model.held[place].covered)
        return;
    search->model.held[place].covered = true;
    origin->covered = hpsm__arena_grow(search->arena, origin->covered, origin->covered_count + 1,
                                       sizeof *origin->covered);
    if (!search->arena->failed)
        origin->covered[origin->covered_count++] = place;
}

static void step_note_held_states(hpsm__search *search) {
    hpsm__model *model = &search->model;
    /* By depth. What a pushed activation covers is the one before it at its own depth. */
    size_t last_place[HPSM_MAX_DEPTH + 1];
    hpsm_activation activation;
    model->stamp++;
    search->origin.covered_count = 0;
    for (size_t i = 0; hpsm_machine_activation(search->origin.machine, i, &activation); i++) {
        size_t place = hpsm__place(search->outline, activation.state);
        if (model->held[place].stamp != model->stamp)
            model->held[place] = (hpsm__held_state){.stamp = model->stamp};
        model->held[place].active |= !activation.suspended;
        if (activation.suspended && !model->held[place].suspended)
            model->held[place].suspended = activation.token;
        if (activation.pushed)
            step_note_covered(search, last_place[activation.depth]);
        last_place[activation.depth] = place;
    }
}

static void step_reset_timers(hpsm__search *search) {
    hpsm__timers *timers = &search->model.timers;
    size_t count = search->origin.timer_count;
    timers->count = 0;
    timers->stamp++;
    if (count == 0)
        return;
    timers->all = hpsm__arena_grow(search->arena, timers->all, count, sizeof *timers->all);
    if (search->arena->failed)
        return;
    memcpy(timers->all, search->origin.timers, count * sizeof *timers->all);
    timers->count = count;
}

void hpsm__set_origin(hpsm__search *search, const hpsm__graph *graph, uint32_t node,
                      const hpsm_machine *machine) {
    const hpsm__vertex *vertex = &graph->vertices[node];
    hpsm__origin *origin = &search->origin;
    hpsm_machine_copy(origin->machine, machine);
    origin->states = vertex->states;
    origin->mid_update = vertex->facts & HPSM__MID_UPDATE;
    origin->timer_count = 0;
    origin->answers.count = 0;
    step_note_held_states(search);
    if (node != 0 && search->minds_time) {
        hpsm__read_key(search, graph->keys + vertex->key_end);
        origin->may_be_interrupted = hpsm__may_cut_wait_short(&search->inputs, origin->machine);
    }
    step_reset_timers(search);
    if (origin->timer_count > 0 && search->desc->run_hooks) {
        /* So that it shows when a hook restarts a clock. */
        search->model.phase = HPSM__MUTED;
        hpsm_machine_update(origin->machine, 1e-9);
        search->model.phase = HPSM__RUNNING;
    }
}

static bool step_choose_by_time(hpsm__search *search, const char *name, uint64_t number) {
    hpsm__choice choice = {
        .kind = HPSM__TIME_DECIDES, .index = -1, .name = name, .occasion = number};
    return hpsm__choose(&search->model.choices, choice);
}

static bool step_has_timeout(const hpsm__timers *timers) {
    for (const hpsm__timer *timer = timers->all; timer < timers->all + timers->count; timer++)
        if (hpsm__is_running(timer) && timers->rules[timer->transition].is_timeout)
            return true;
    return false;
}

static bool step_wait(hpsm__search *search, int32_t awaited) {
    hpsm__model *model = &search->model;
    bool has_end = awaited != HPSM__NEXT_TIMEOUT || step_has_timeout(&model->timers);
    bool may_be_interrupted = search->origin.may_be_interrupted && !search->origin.mid_update;
    if (!has_end || (may_be_interrupted && step_choose_by_time(search, "interrupted", 0))) {
        hpsm__pass_some_time(&model->timers, awaited);
    } else {
        /* Choosing among timers compares each with every other. */
        search->work += model->timers.count * model->timers.count / STEP_COMPARISONS_PER_WORK;
        if (!hpsm__pass_time(&model->timers, awaited))
            return false;
    }
    model->phase = HPSM__STOPPING_CLOCKS;
    search->result = hpsm_machine_update(model->machine, 0);
    return true;
}

static hpsm_result step_send_delayed(hpsm__search *search, hpsm__delayed_kind kind) {
    hpsm_message message = {.event = kind.event, .payload = search->model.payload};
    hpsm_activation activation;
    /* Any activation of the state may have posted it. */
    for (size_t i = 0; hpsm_machine_activation(search->model.machine, i, &activation); i++)
        if (activation.state == kind.holder &&
            (!message.token || step_choose_by_time(search, "posted it", i)))
            message.token = activation.token;
    return hpsm_machine_post(search->model.machine, &message);
}

static hpsm_result step_call(hpsm__search *search, hpsm__input input) {
    const hpsm__model *model = &search->model;
    switch (input.kind) {
    case HPSM__BY_START:
        return hpsm_machine_start_in(model->machine, search->desc->start, model->payload);
    case HPSM__BY_EVENT:
    case HPSM__BY_IGNORED_EVENT:
        return hpsm_machine_send(model->machine, input.value, model->payload);
    case HPSM__BY_MOVE:
        return hpsm__ask_declared(model, (size_t)input.value);
    case HPSM__BY_DELAYED_EVENT:
        return step_send_delayed(search, search->lessons->delayed[input.value]);
    default:
        return hpsm_machine_update(model->machine, 0);
    }
}

static hpsm_id step_state_of_token(const hpsm_machine *machine, hpsm_token token) {
    hpsm_activation activation;
    for (size_t i = 0; token && hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.token == token)
            return activation.state;
    return 0;
}

static void step_learn_delayed(hpsm__search *search, hpsm__delayed_kind kind) {
    hpsm__lessons *lessons = search->lessons;
    for (size_t i = 0; i < lessons->delayed_count; i++)
        if (lessons->delayed[i].event == kind.event && lessons->delayed[i].holder == kind.holder)
            return;
    lessons->delayed =
        hpsm__arena_grow(lessons->arena, lessons->delayed, lessons->delayed_count + 1, sizeof kind);
    if (lessons->arena->failed)
        return;
    lessons->delayed[lessons->delayed_count++] = kind;
    lessons->start_again |= search->minds_time || hpsm__only_time_sends(&search->inputs, kind);
}

/* The search keeps no delayed event waiting. It learns their kinds, and allows for any of them. */
static void step_take_delayed(hpsm__search *search) {
    hpsm_machine *machine = search->model.machine;
    if (!search->desc->run_hooks || isinf(hpsm_machine_next_deadline(machine)))
        return;
    hpsm_wait wait;
    size_t first = 0;
    while (hpsm_machine_wait(machine, first, &wait) && !wait.key)
        first++;
    for (size_t i = first; hpsm_machine_wait(machine, i, &wait) && wait.key; i++)
        step_learn_delayed(
            search, (hpsm__delayed_kind){wait.event, step_state_of_token(machine, wait.token)});
    while (hpsm_machine_wait(machine, first, &wait) && wait.key)
        hpsm_machine_cancel(machine, wait.key);
}

/* Whether anything could still happen before the caller of this update gets its turn again. */
static bool step_update_goes_on(const hpsm__search *search, hpsm__input input) {
    const hpsm_machine *machine = search->model.machine;
    if ((input.kind != HPSM__BY_WAIT && input.kind != HPSM__BY_DELAYED_EVENT) ||
        search->result == HPSM_E_STEP_LIMIT || !hpsm_machine_is_in(machine, HPSM_ROOT))
        return false;
    return (search->model.has_polled && hpsm__has_polled(&search->inputs, machine)) ||
           hpsm__heeds_delayed(&search->inputs, machine);
}

/* A move asked for when nothing more would have happened is tried from the next node anyway. That
 * comes to the same unless the two together could meet the step limit. */
static void step_drop_late_moves(hpsm__model *model) {
    hpsm__choices *choices = &model->choices;
    if (model->desc->move_count == 0 || model->lessons->nears_step_limit)
        return;
    if ((model->run.happenings + 1) * (HPSM__MOST_MOVES_IN_A_STEP + 1) >=
        hpsm_chart_describe(model->chart)->limits.steps)
        model->lessons->start_again = model->lessons->nears_step_limit = true;
    for (size_t i = model->run.busy_until; i < choices->count; i++)
        if (choices->made[i].kind == HPSM__MOVE_ASKED)
            choices->made[i].moot = true;
}

static void step_recall_answers(hpsm__search *search) {
    hpsm__choices *earlier = &search->model.earlier;
    hpsm__choices_begin(earlier);
    earlier->skips = search->model.choices.skips;
    for (; earlier->count < search->origin.answers.count; earlier->count++) {
        earlier->made[earlier->count] = search->origin.answers.made[earlier->count];
        earlier->made[earlier->count].skips = earlier->skips;
    }
}

bool hpsm__run_step(hpsm__search *search, hpsm__input input) {
    hpsm__model *model = &search->model;
    hpsm_machine_copy(model->machine, search->origin.machine);
    step_reset_timers(search);
    step_recall_answers(search);
    model->run = (hpsm__run){.states = search->origin.states};
    search->work++;
    search->steps++;
    search->result = HPSM_OK;
    if (input.kind != HPSM__BY_WAIT)
        search->result = step_call(search, input);
    else if (!step_wait(search, input.value))
        return false;
    search->work += model->run.firings;
    search->mid_update = step_update_goes_on(search, input);
    if (search->mid_update)
        hpsm__keep_answers(&model->earlier, &model->choices);
    else
        step_drop_late_moves(model);
    model->choices.overflowed |= model->earlier.overflowed;
    step_take_delayed(search);
    return !search->arena->failed;
}

static void step_repeat(hpsm__search *search, const hpsm__graph *graph, hpsm__step step) {
    hpsm__set_origin(search, graph, step.from,
                     step.from ? search->model.machine : search->unstarted);
    hpsm__choices_begin(&search->model.choices);
    hpsm__run_step(search, step.input);
    for (uint32_t run = 0; run < step.run && hpsm__choices_next(&search->model.choices); run++)
        hpsm__run_step(search, step.input);
}

void hpsm__retrace(hpsm__search *search, const hpsm__graph *graph, hpsm__step last,
                   void (*on_step)(hpsm__input input, void *user), void *user) {
    search->trail = hpsm__arena_grow(search->arena, search->trail, graph->count, sizeof(uint32_t));
    if (search->arena->failed)
        return;
    size_t length = 0;
    for (uint32_t node = last.from; node; node = graph->vertices[node].step.from)
        search->trail[length++] = node;
    for (size_t left = length + 1; left > 0 && !search->arena->failed; left--) {
        hpsm__step step = left > 1 ? graph->vertices[search->trail[left - 2]].step : last;
        step_repeat(search, graph, step);
        if (on_step && !search->arena->failed)
            on_step(step.input, user);
    }
}
