/* The hooks and guards of a sample, which act out its scripts. */
#include "sample.h"
#include "world.h"

enum { FULL_COUNT = 2 };

const char *const condition_names[CONDITIONS] = {"rain", "wind"};

static uint8_t *counter_of(const hpsm_call *call, hpsm_id state) {
    if (state == hpsm_state(call))
        return hpsm_data(call);
    hpsm_activation activation;
    hpsm_machine_find(hpsm_machine_of(call), state, &activation);
    return activation.data;
}

static bool is_full(const uint8_t *counter) {
    return counter && *counter == FULL_COUNT;
}

static void count(uint8_t *counter) {
    if (counter)
        *counter = is_full(counter) ? 0 : (uint8_t)(*counter + 1);
}

static bool named_condition(const hpsm_call *call, int condition) {
    if (hpsm_in_search(call))
        return hpsm_search_guess(call, condition_names[condition]);
    return answer_of(hpsm_owner(call), condition);
}

static bool is_so(const hpsm_call *call, const question *asked) {
    switch (asked->kind) {
    case ASK_OWN_CONDITION:
        return answer_of(hpsm_owner(call), hpsm_transition(call));
    case ASK_NAMED_CONDITION:
        return named_condition(call, asked->subject) != asked->negated;
    case ASK_IS_IN:
        return hpsm_machine_is_in(hpsm_machine_of(call), asked->subject) != asked->negated;
    case ASK_COUNTER:
        return is_full(counter_of(call, asked->subject)) != asked->negated;
    default:
        return true;
    }
}

static void act(hpsm_call *call, const deed *what) {
    if (!is_so(call, &what->only_if))
        return;
    switch (what->kind) {
    case DO_RAISE:
        hpsm_raise(call, what->id, NULL);
        break;
    case DO_SEND:
        hpsm_send(call, what->id, NULL);
        break;
    case DO_POST:
    case DO_POST_OUTLIVING:
        hpsm_post(call, &(hpsm_message){.event = what->id,
                                        .delay = what->delay,
                                        .outlives = what->kind == DO_POST_OUTLIVING});
        break;
    case DO_CANCEL:
        hpsm_cancel(call, what->id);
        break;
    case DO_DISCARD:
        hpsm_discard(call, what->id);
        break;
    case DO_RESTART_CLOCK:
        hpsm_restart_clock(call);
        break;
    case DO_COUNT:
        count(counter_of(call, what->id));
        break;
    case DO_MOVE:
    case DO_DECLARED_MOVE:
        if (what->kind == DO_MOVE || asks_for(hpsm_owner(call), what->move))
            hpsm_ask(call, what->op, what->id, NULL);
        break;
    default:
        break;
    }
}

static const state_script *of_state(const hpsm_call *call) {
    return hpsm_user(call);
}

static const transition_script *of_transition(const hpsm_call *call) {
    return hpsm_user(call);
}

static void scripted_enter(hpsm_call *call) {
    act(call, &of_state(call)->enter);
}

static void scripted_exit(hpsm_call *call) {
    act(call, &of_state(call)->exit);
}

static void scripted_pause(hpsm_call *call) {
    act(call, &of_state(call)->pause);
}

static void scripted_resume(hpsm_call *call) {
    act(call, &of_state(call)->resume);
}

static void scripted_action(hpsm_call *call) {
    act(call, &of_transition(call)->action);
}

static bool scripted_guard(const hpsm_call *call) {
    return is_so(call, &of_transition(call)->guard);
}

double scripted_after(const hpsm_call *call) {
    return of_transition(call)->after;
}

static void script_declared_moves(sample *described) {
    for (size_t i = 0; i < described->search.move_count; i++) {
        const hpsm_hook_move *move = &described->moves[i];
        state_script *script = &described->state_scripts[move->from];
        script->enter =
            (deed){.kind = DO_DECLARED_MOVE, .id = move->to, .op = move->op, .move = (int)i};
        script->resume = script->enter;
    }
}

/* A hook that does nothing is left out, as the search minds every hook that it does not run. */
static hpsm_hook *if_needed(const deed *what, hpsm_hook *hook) {
    return what->kind == DO_NOTHING ? NULL : hook;
}

bool compile_sample(sample *described) {
    script_declared_moves(described);
    for (size_t i = 0; i < described->desc.state_count; i++) {
        hpsm_state_desc *state = &described->states[i];
        const state_script *script = state->user;
        state->on_enter = if_needed(&script->enter, scripted_enter);
        state->on_exit = if_needed(&script->exit, scripted_exit);
        state->on_pause = if_needed(&script->pause, scripted_pause);
        state->on_resume = if_needed(&script->resume, scripted_resume);
    }
    for (size_t i = 0; i < described->desc.transition_count; i++) {
        hpsm_transition_desc *transition = &described->transitions[i];
        const transition_script *script = transition->user;
        transition->action = if_needed(&script->action, scripted_action);
        transition->guard = script->guard.kind == ASK_NOTHING ? NULL : scripted_guard;
    }
    described->chart = hpsm_chart_create(&described->desc, NULL);
    return described->chart != NULL;
}
