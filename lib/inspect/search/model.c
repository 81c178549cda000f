#include "model.h"

static const char model_byte = 0;
static const hpsm_payload model_payload = {{"any payload", 1, 1}, &model_byte};

static hpsm_state_desc model_state(hpsm__model *model, const hpsm_state_desc *state) {
    hpsm_state_desc copy = {.id = state->id,
                            .name = state->name,
                            .parent = state->parent,
                            .kind = state->kind,
                            .initial = state->initial,
                            .also_initial = state->also_initial,
                            .overlay = state->overlay,
                            .repeats = state->repeats,
                            .defer = state->defer,
                            .done_event = state->done_event,
                            .on_initial = state->on_initial ? hpsm__model_on_initial : NULL,
                            .user = state->user};
    if (state->payload.name)
        model->payload = &model_payload;
    /* Hooks that run send their own types, so then the engine cannot be asked to require one. */
    if (model->desc->run_hooks)
        copy.data = state->data;
    else if (state->payload.name)
        copy.payload = model_payload.type;
    model->has_data |= copy.data.name != NULL;
    if (!hpsm__kind_is_history(state->kind)) {
        copy.on_enter = hpsm__model_on_enter;
        copy.on_exit = hpsm__model_on_exit;
        copy.on_pause = hpsm__model_on_pause;
        copy.on_resume = hpsm__model_on_resume;
    }
    return copy;
}

static hpsm_transition_desc model_transition(hpsm__model *model,
                                             const hpsm_transition_desc *transition) {
    hpsm_transition_desc copy = *transition;
    model->has_polled |= transition->polled;
    copy.action = hpsm__model_action;
    if (transition->guard || transition->on == HPSM_NO_EVENT ||
        hpsm__transition_is_timed(transition))
        copy.guard = hpsm__model_guard;
    copy.after_fn = transition->after_fn && model->desc->run_hooks ? hpsm__model_after : NULL;
    if (!model->real_time) {
        copy.after = 0;
        copy.once &= copy.after_fn != NULL;
        model->has_computed_once |= copy.once;
    } else if (transition->after_fn && !copy.after_fn) {
        copy.after = 1; /* Made up: a path that waits beside it does not count as replayed. */
    }
    return copy;
}

static bool model_describe(hpsm__model *model, hpsm_chart_desc *desc) {
    const hpsm_chart *chart = model->outline->chart;
    *desc = *hpsm_chart_describe(chart);
    hpsm_state_desc *states = HPSM__TAKE(model->arena, hpsm_state_desc, desc->state_count);
    hpsm_transition_desc *transitions =
        HPSM__TAKE(model->arena, hpsm_transition_desc, desc->transition_count + 1);
    hpsm_event_desc *events = HPSM__TAKE(model->arena, hpsm_event_desc, desc->event_count);
    if (model->arena->failed)
        return false;
    for (size_t i = 0; i < desc->state_count; i++)
        states[i] = model_state(model, hpsm_chart_state(chart, i));
    for (size_t i = 0; i < desc->transition_count; i++)
        transitions[i] = model_transition(model, hpsm_chart_transition(chart, i));
    for (size_t i = 0; i < desc->event_count; i++)
        events[i] = *hpsm_chart_event(chart, i);
    /* At a deadline the machine comes to rest without polling. An update of no time does just the
     * same if this transition, which does nothing, is the only one that it finds enabled. */
    bool has_deadlines = hpsm__has_timers(&model->timers) || model->lessons->delayed_count > 0;
    if (!model->real_time && has_deadlines)
        transitions[desc->transition_count++] = (hpsm_transition_desc){
            .from = HPSM_ANY_STATE, .polled = true, .guard = hpsm__model_stops_clocks};
    desc->states = states;
    desc->transitions = transitions;
    desc->events = events;
    model->searcher = (hpsm__searcher){hpsm__model_on_drop, hpsm__model_guess, hpsm__model_skipped};
    desc->on_drop = hpsm__searcher_on_drop;
    desc->on_error = NULL;
    desc->user = &model->searcher;
    desc->no_restore = false; /* The search copies its own machines, which track nothing. */
    desc->limits.machine_bytes = 0;
    desc->limits.lean |= model->lessons->lean && !model->real_time;
    if (!model->desc
             ->run_hooks) /* Nothing can post one, and a smaller machine is quicker to copy. */
        desc->limits.delayed = 1;
    return true;
}

/* Tracing is slow, and needed only to see whether a bystander's action asks for something. */
static bool model_watches_bystanders(hpsm__model *model) {
    bool watches = false;
    for (size_t i = 0; model->desc->run_hooks && i < model->outline->transition_count; i++) {
        if (!hpsm_chart_transition(model->outline->chart, i)->action)
            continue;
        model->lessons->bystanders[i] &= !model->has_data;
        watches |= model->lessons->bystanders[i];
    }
    return watches;
}

static void model_observe(hpsm__model *model) {
    model->observer.user = model;
    if (model->desc->move_count > 0)
        model->observer.on_state_changed = hpsm__model_on_move;
    if (model_watches_bystanders(model))
        model->observer.on_trace = hpsm__model_on_trace;
    if (model->observer.on_state_changed || model->observer.on_trace)
        hpsm_machine_subscribe(model->machine, &model->observer);
}

hpsm_machine *hpsm__model_machine(const hpsm__model *model) {
    size_t size = hpsm_machine_size(model->chart);
    void *buffer = hpsm__arena_take(model->arena, size, 1);
    return hpsm_machine_init(buffer, size, model->chart, model->desc->owner, NULL);
}

hpsm_result hpsm__model_init(hpsm__model *model, hpsm_error *error) {
    const hpsm__outline *outline = model->outline;
    hpsm__arena *arena = model->arena;
    model->entered = HPSM__TAKE(arena, bool, outline->root);
    model->held = HPSM__TAKE(arena, hpsm__held_state, outline->root);
    model->last_turn = HPSM__TAKE(arena, uint64_t, outline->root);
    model->turn = 1;
    model->needed_payload = HPSM__TAKE(arena, bool, outline->transition_count);
    model->fired = HPSM__TAKE(arena, bool, outline->transition_count);
    model->timers = (hpsm__timers){.outline = outline, .arena = arena, .choices = &model->choices};
    hpsm_chart_desc desc;
    if (!hpsm__timers_init(&model->timers) || !model_describe(model, &desc))
        return HPSM_E_MEMORY;
    size_t size = hpsm_chart_size(&desc);
    void *buffer = hpsm__arena_take(arena, size, 1);
    if (!buffer)
        return HPSM_E_MEMORY;
    model->chart = hpsm_chart_init(buffer, size, &desc, error);
    if (!model->chart)
        return error->code;
    model->machine = hpsm__model_machine(model);
    if (!model->machine)
        return HPSM_E_MEMORY;
    if (!model->real_time)
        model_observe(model);
    return HPSM_OK;
}
