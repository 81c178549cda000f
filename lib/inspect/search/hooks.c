/* The model's hooks and guards, and the calls that a chart's own code makes to a search. */
#include "model.h"

enum { HOOKS_MOST_TRIALS = 1024 /* Of one bystander's guard. */ };

static hpsm__model *hooks_model(const hpsm_call *call) {
    return (hpsm__model *)hpsm__searcher_of(call);
}

static const hpsm_transition_desc *hooks_transition(const hpsm__model *model,
                                                    const hpsm_call *call) {
    return hpsm_chart_transition(model->outline->chart, (size_t)hpsm_transition(call));
}

static void hooks_skip_code(hpsm__model *model, hpsm_id state) {
    if (!model->real_time)
        model->choices.skips++;
    if (!model->skipped_code_of)
        model->skipped_code_of = state;
}

static bool hooks_guess(hpsm__model *model, int32_t transition, const char *name) {
    hpsm__choice guard = {.kind = HPSM__GUARD_HOLDS,
                          .index = transition,
                          .name = name,
                          .occasion = model->run.states};
    hpsm__choices *choices = model->in_trial ? &model->trial : &model->choices;
    const hpsm__choice *known = hpsm__recall(&model->choices, &guard);
    if (!known && model->earlier.skips == model->choices.skips)
        known = hpsm__recall(&model->earlier, &guard);
    if (!known && model->in_trial)
        known = hpsm__recall(choices, &guard);
    if (known || model->real_time)
        return known && known->answer;
    return hpsm__choose(choices, guard);
}

bool hpsm__model_guess(const hpsm_call *call, const char *name) {
    return hooks_guess(hooks_model(call), -1, name);
}

void hpsm__model_skipped(const hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    if (model->in_after_fn)
        model->after_fn_skipped = true;
    else
        hooks_skip_code(model, hpsm_state(call));
}

/* Something was asked for after bystanders had acted. There is no telling which of them asked. */
static void hooks_strike_off_bystanders(hpsm__model *model) {
    for (size_t i = 0; i < model->run.bystanders_acted; i++) {
        model->lessons->bystanders[model->acted[i]] = false;
        model->lessons->start_again = true;
    }
    model->run.bystanders_acted = 0;
}

void hpsm__model_on_trace(const hpsm_trace *trace, void *user) {
    if (trace->kind == HPSM_TRACE_EVENT || trace->kind == HPSM_TRACE_REFUSAL ||
        (trace->kind == HPSM_TRACE_MOVE && trace->transition < 0))
        hooks_strike_off_bystanders(user);
}

static void hooks_change_timers(hpsm__model *model, const hpsm_call *call, size_t place,
                                hpsm__timer_change change) {
    if (!model->real_time && hpsm__has_timers(&model->timers))
        hpsm__change_timers(&model->timers, place, hpsm_token_of(call), change);
}

static void hooks_note_happening(hpsm__model *model) {
    model->run.happenings++;
    model->run.busy_until = model->choices.count;
}

/* A `once` that took no time fires before its clock has run. Only the engine's own timer, which the
 * model keeps for an `after_fn`, then shows a restart. */
static bool hooks_spent_timer_runs(hpsm__model *model, const hpsm_call *call) {
    hpsm_wait wait;
    for (size_t i = 0; model->has_computed_once && hpsm_machine_wait(model->machine, i, &wait);
         i++) {
        const hpsm__timer *timer = hpsm__timer_of(&model->timers, wait.token, wait.transition);
        if (timer && timer->spent && wait.token == hpsm_token_of(call) && wait.seconds == 0)
            return true;
    }
    return false;
}

/* Runs one of the chart's own hooks, or notes that it was skipped. */
static void hooks_run(hpsm__model *model, hpsm_hook *hook, hpsm_call *call) {
    hooks_note_happening(model);
    if (!hook || hpsm__has_given_up(model))
        return;
    if (!model->desc->run_hooks) {
        hooks_skip_code(model, hpsm_state(call));
        return;
    }
    /* The search lets each clock run a nanosecond, so that a restart shows. */
    bool had_run = hpsm_time(call) > 0;
    hook(call);
    if (hpsm_time(call) == 0 && (had_run || hooks_spent_timer_runs(model, call))) {
        hooks_change_timers(model, call, hpsm__place(model->outline, hpsm_state(call)),
                            HPSM__TIMERS_RESTART);
        hooks_strike_off_bystanders(model);
    }
}

static uint64_t hooks_hash(size_t place) {
    uint64_t hash = (place + 1) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ (hash >> 31)) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ (hash >> 29);
}

/* The search's payload stands for any one type: the first that the move's states require. */
static void hooks_check_payload(hpsm__model *model, const hpsm_call *call,
                                const hpsm_state_desc *state) {
    const hpsm_payload *given = hpsm_payload_of(call);
    if (hpsm_payload_as(given, model->payload->type)) {
        if (!model->run.payload.type.name)
            model->run.payload = (hpsm_payload){state->payload, given->value};
        given = &model->run.payload;
        if (hpsm_move_of(call)->transition >= 0)
            model->needed_payload[hpsm_move_of(call)->transition] = true;
    }
    if (!model->lacked_payload && !hpsm_payload_as(given, state->payload))
        model->lacked_payload = state->id;
}

void hpsm__model_on_enter(hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    size_t place = hpsm__place(model->outline, hpsm_state(call));
    const hpsm_state_desc *state = hpsm_chart_state(model->outline->chart, place);
    model->entered[place] = true;
    model->last_turn[place] = model->turn;
    model->run.states += hooks_hash(place);
    model->run.moved = true;
    model->run.went_elsewhere |=
        model->held[place].stamp != model->stamp || !model->held[place].active;
    model->run.came_home |= state->id == model->desc->home;
    if (!model->skipped_code_of &&
        (state->on_update || state->on_fixed_update || state->on_covered_update))
        model->skipped_code_of = state->id;
    if (state->payload.name)
        hooks_check_payload(model, call, state);
    hooks_run(model, state->on_enter, call);
    hooks_change_timers(model, call, place, HPSM__TIMERS_START);
}

static void hooks_note_freed(hpsm__model *model, const hpsm_call *call, size_t place) {
    const hpsm__held_state *held = &model->held[place];
    if (held->stamp != model->stamp || held->suspended != hpsm_token_of(call))
        return;
    size_t count = model->run.freed_count;
    model->freed = hpsm__arena_grow(model->arena, model->freed, count + 1, sizeof *model->freed);
    if (!model->arena->failed)
        model->freed[model->run.freed_count++] = place;
}

void hpsm__model_on_exit(hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    size_t place = hpsm__place(model->outline, hpsm_state(call));
    model->run.states -= hooks_hash(place);
    model->run.moved = true;
    hooks_note_freed(model, call, place);
    hooks_run(model, hpsm_chart_state(model->outline->chart, place)->on_exit, call);
    hooks_change_timers(model, call, place, HPSM__TIMERS_END);
}

void hpsm__model_on_pause(hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    size_t place = hpsm__place(model->outline, hpsm_state(call));
    model->run.moved = model->run.went_elsewhere = true;
    hooks_run(model, hpsm_chart_state(model->outline->chart, place)->on_pause, call);
    hooks_change_timers(model, call, place, HPSM__TIMERS_FREEZE);
}

void hpsm__model_on_resume(hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    size_t place = hpsm__place(model->outline, hpsm_state(call));
    model->run.went_elsewhere = true;
    model->run.came_home |= hpsm_state(call) == model->desc->home;
    model->last_turn[place] = model->turn;
    hooks_note_freed(model, call, place);
    hooks_change_timers(model, call, place, HPSM__TIMERS_THAW);
    hooks_run(model, hpsm_chart_state(model->outline->chart, place)->on_resume, call);
}

void hpsm__model_on_initial(hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    hooks_run(model, hpsm__state_desc(model->outline->chart, hpsm_state(call))->on_initial, call);
}

/* 0 if the machine has too few activations of the state. */
static hpsm_token hooks_nth_token(const hpsm_machine *machine, hpsm_id state, uint32_t nth) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.state == state && --nth == 0)
            return activation.token;
    return 0;
}

hpsm_result hpsm__ask_declared(const hpsm__model *model, size_t index) {
    const hpsm_hook_move *move = &model->desc->moves[index];
    hpsm_machine *machine = model->machine;
    if (move->nth)
        return hpsm_machine_pop_to_token(machine, hooks_nth_token(machine, move->to, move->nth),
                                         model->payload);
    hpsm_activation asker;
    if (move->op == HPSM_POP && move->from > 0 && hpsm_machine_find(machine, move->from, &asker))
        return hpsm_machine_close(machine, asker.token, NULL);
    return hpsm_machine_move(machine, move->op ? move->op : HPSM_CHANGE, move->to, model->payload);
}

/* Whether the code that makes a declared move has just had its turn. An observer, which is declared
 * as the root, has one after every move. */
static bool hooks_may_ask(const hpsm__model *model, hpsm_id from, bool after_move) {
    if (from <= 0)
        return after_move && hpsm_machine_is_in(model->machine, from);
    return model->last_turn[hpsm__place(model->outline, from)] == model->turn &&
           hpsm_machine_is_in(model->machine, from);
}

/* A state that a step only passes through can ask for its move too. */
static void hooks_offer_moves(hpsm__model *model, bool after_move) {
    hpsm__run *run = &model->run;
    for (size_t i = 0; i < model->desc->move_count; i++) {
        hpsm__choice asked = {
            .kind = HPSM__MOVE_ASKED, .index = (int32_t)i, .occasion = run->states};
        if (!run->move_waits && run->moves_asked < HPSM__MOST_MOVES_IN_A_STEP &&
            hooks_may_ask(model, model->desc->moves[i].from, after_move) &&
            hpsm__choose(&model->choices, asked)) {
            run->moves_asked++;
            run->move_waits = hpsm__ask_declared(model, i) == HPSM_QUEUED;
        }
    }
    model->turn++;
}

void hpsm__model_on_move(const hpsm_move *move, void *user) {
    hpsm__model *model = user;
    model->run.payload = (hpsm_payload){0};
    if (move->transition < 0)
        model->run.move_waits = false;
    hooks_offer_moves(model, true);
}

void hpsm__model_on_drop(const hpsm_drop *drop, void *user) {
    hpsm__model *model = user;
    hooks_note_happening(model);
    if (!drop->op)
        return;
    model->run.move_waits = false;
    if (drop->why == HPSM_E_STACK_FULL && model->lessons->lean && !model->real_time) {
        model->lessons->lean = false;
        model->lessons->start_again = true;
    }
}

static void hooks_note_bystander(hpsm__model *model, int32_t transition) {
    size_t count = model->run.bystanders_acted;
    model->acted = hpsm__arena_grow(model->arena, model->acted, count + 1, sizeof *model->acted);
    if (!model->arena->failed)
        model->acted[model->run.bystanders_acted++] = transition;
}

void hpsm__model_action(hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    int32_t index = hpsm_transition(call);
    const hpsm_transition_desc *transition = hooks_transition(model, call);
    model->fired[index] = true;
    model->run.payload = (hpsm_payload){0};
    model->run.last_fired = index;
    model->run.last_fired_at = model->run.happenings + 1;
    model->run.firings++;
    if (hpsm__transition_is_timed(transition)) {
        hpsm__timer *timer = hpsm__timer_of(&model->timers, hpsm_token_of(call), index);
        if (timer) /* Its source is still there. */
            hpsm__fire(&model->timers, timer);
    }
    if (transition->action && model->observer.on_trace && model->lessons->bystanders[index])
        hooks_note_bystander(model, index);
    hooks_run(model, transition->action, call);
    if (!transition->action || model->real_time)
        return;
    if (transition->from > 0)
        model->last_turn[hpsm__place(model->outline, transition->from)] = model->turn;
    if (!transition->op)
        hooks_offer_moves(model, false);
}

/* A bystander's guard makes no choice for the step: it says yes if it ever could. */
static bool hooks_could_hold(hpsm__model *model, hpsm_guard *guard, const hpsm_call *call) {
    if (!model->desc->run_hooks)
        return true;
    bool may_hold = true;
    model->in_trial = true;
    hpsm__choices_begin(&model->trial);
    for (size_t trials = 0; may_hold && trials < HOOKS_MOST_TRIALS && !guard(call); trials++)
        may_hold = hpsm__choices_next(&model->trial);
    model->in_trial = false;
    return may_hold;
}

bool hpsm__model_guard(const hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    int32_t index = hpsm_transition(call);
    const hpsm_transition_desc *transition = hooks_transition(model, call);
    if (model->phase == HPSM__NOT_POLLING ? transition->polled : model->phase != HPSM__RUNNING)
        return false;
    if (hpsm__has_given_up(model))
        return false;
    if (!model->real_time && hpsm__transition_is_timed(transition)) {
        hpsm__timer *timer = hpsm__timer_of(&model->timers, hpsm_token_of(call), index);
        if (!timer || !hpsm__is_due(&model->timers, timer, model->run.states))
            return false;
    }
    if (!transition->guard)
        return true;
    if (!model->real_time && model->lessons->bystanders[index])
        return hooks_could_hold(model, transition->guard, call);
    if (model->desc->run_hooks)
        return transition->guard(call);
    return hooks_guess(model, index, transition->guard_name);
}

bool hpsm__model_stops_clocks(const hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    if (model->phase != HPSM__STOPPING_CLOCKS)
        return false;
    model->phase = HPSM__RUNNING;
    return true;
}

/* Tells the engine that the timer is always due, which leaves it to the guard. */
double hpsm__model_after(const hpsm_call *call) {
    hpsm__model *model = hooks_model(call);
    model->in_after_fn = true;
    model->after_fn_skipped = false;
    double seconds = hooks_transition(model, call)->after_fn(call);
    model->in_after_fn = false;
    if (model->real_time)
        return seconds;
    hpsm__timer *timer = hpsm__timer_of(&model->timers, hpsm_token_of(call), hpsm_transition(call));
    if (timer && timer->armed)
        hooks_strike_off_bystanders(model);
    if (timer)
        hpsm__set_period(timer,
                         model->after_fn_skipped ? HPSM__UNKNOWN_TIME : hpsm__period_of(seconds));
    return 0;
}
