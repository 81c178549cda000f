/* Runs executable content. Everything here only reads the file, so machines can share it.
 *
 * A search for dead ends runs it too, and never reaches the program's own C code from here. */
#include "program.h"

#include <hpsm/inspect.h>

#include <stdio.h>

static bool holds(const hpsm_scxml *file, const hpsm_call *call, const struct cond *cond);

static bool any_operand_is(const hpsm_scxml *file, const hpsm_call *call, const struct cond *cond,
                           bool value) {
    for (const struct cond *operand = cond->operands; operand; operand = operand->next)
        if (holds(file, call, operand) == value)
            return true;
    return false;
}

static bool ask_guard(const hpsm_scxml *file, const hpsm_call *call, const struct cond *cond) {
    /* Either answer of an idle guard leads to the same place, so one is enough. */
    if (hpsm_in_search(call))
        return !cond->idle && hpsm_search_guess(call, cond->name.text);
    if (cond->guard)
        return cond->guard(call);
    return file->desc.unbound_guard &&
           file->desc.unbound_guard(call, cond->name.text, file->desc.user);
}

static bool evaluate(const hpsm_scxml *file, const hpsm_call *call, const struct cond *cond) {
    switch (cond->kind) {
    case COND_IN:
        return hpsm_machine_is_in(hpsm_machine_of(call), chart_state_id(file, cond->state));
    case COND_GUARD:
        return ask_guard(file, call, cond);
    case COND_ALL:
        return !any_operand_is(file, call, cond, false);
    case COND_ANY:
        return any_operand_is(file, call, cond, true);
    default:
        return cond->kind == COND_TRUE;
    }
}

static bool holds(const hpsm_scxml *file, const hpsm_call *call, const struct cond *cond) {
    return !cond || evaluate(file, call, cond) != cond->negated;
}

/* A file cannot look at a result, so a refusal is a drop like any other. */
static void report_refusal(const hpsm_scxml *file, const hpsm_call *call,
                           const struct command *command, hpsm_result result) {
    if (result >= 0 || !file->desc.on_drop || hpsm_in_search(call))
        return;
    hpsm_id event = chart_event_id(file, command->event);
    char message[400];
    snprintf(message, sizeof message, "the <%s> of %.100s on line %lu was lost: %s%s",
             command->kind == COMMAND_RAISE ? "raise" : "send", hpsm_event_name(file->chart, event),
             (unsigned long)command->line, hpsm_result_text(result),
             result == HPSM_E_QUEUE_FULL && command->delay > 0
                 ? "; cancel those no longer wanted, or raise hpsm:max-delayed"
                 : "");
    hpsm__utf8_make_printable(message);
    hpsm_drop drop = {
        .machine = hpsm_machine_of(call), .why = result, .event = event, .message = message};
    file->desc.on_drop(&drop, file->desc.user);
}

static hpsm_result send_event(const hpsm_scxml *file, hpsm_call *call,
                              const struct command *command) {
    hpsm_id event = chart_event_id(file, command->event);
    if (command->delay <= 0)
        return hpsm_send(call, event, NULL);
    hpsm_message message = {.event = event,
                            .delay = command->delay,
                            .key = chart_event_id(file, command->key),
                            .outlives = true};
    return hpsm_post(call, &message);
}

static const struct command *chosen_arm(const hpsm_scxml *file, const hpsm_call *call,
                                        const struct branch *branch) {
    while (branch && !holds(file, call, branch->cond))
        branch = branch->next;
    return branch ? branch->commands : NULL;
}

static void run(const hpsm_scxml *file, hpsm_call *call, const struct command *command) {
    for (; command; command = command->next) {
        switch (command->kind) {
        case COMMAND_RAISE:
            report_refusal(file, call, command,
                           hpsm_raise(call, chart_event_id(file, command->event), NULL));
            break;
        case COMMAND_SEND:
            report_refusal(file, call, command, send_event(file, call, command));
            break;
        case COMMAND_CANCEL:
            hpsm_cancel(call, chart_event_id(file, command->key));
            break;
        case COMMAND_DISCARD:
            hpsm_discard(call, chart_event_id(file, command->event));
            break;
        case COMMAND_LOG:
            if (file->desc.on_log && !hpsm_in_search(call))
                file->desc.on_log(call, command->label, command->expr, file->desc.user);
            break;
        case COMMAND_IF:
            run(file, call, chosen_arm(file, call, command->branches));
            break;
        case COMMAND_HOOK:
            if (hpsm_in_search(call))
                hpsm_search_skipped(call);
            else if (command->hook)
                command->hook(call);
            break;
        case COMMAND_ELEMENT:
            if (hpsm_in_search(call))
                hpsm_search_skipped(call);
            else if (file->desc.on_element)
                file->desc.on_element(call, command->element, file->desc.user);
            break;
        }
    }
}

void hpsm__scxml_run_enter(hpsm_call *call) {
    const struct state_program *state = hpsm_user(call);
    run(state->file, call, state->enter);
}

/* The root has no hook. But a start enters just one top-level state, and that before any other. */
void hpsm__scxml_run_start_and_enter(hpsm_call *call) {
    const struct state_program *state = hpsm_user(call);
    if (hpsm_move_of(call)->op == HPSM_START)
        run(state->file, call, state->file->start);
    run(state->file, call, state->enter);
}

void hpsm__scxml_run_exit(hpsm_call *call) {
    const struct state_program *state = hpsm_user(call);
    run(state->file, call, state->exit);
}

void hpsm__scxml_run_initial(hpsm_call *call) {
    const struct state_program *state = hpsm_user(call);
    run(state->file, call, state->initial);
}

void hpsm__scxml_run_pause(hpsm_call *call) {
    const struct state_program *state = hpsm_user(call);
    run(state->file, call, state->pause);
}

void hpsm__scxml_run_resume(hpsm_call *call) {
    const struct state_program *state = hpsm_user(call);
    run(state->file, call, state->resume);
}

void hpsm__scxml_run_action(hpsm_call *call) {
    const struct transition_program *transition = hpsm_user(call);
    run(transition->file, call, transition->action);
}

bool hpsm__scxml_run_guard(const hpsm_call *call) {
    const struct transition_program *transition = hpsm_user(call);
    return holds(transition->file, call, transition->cond);
}

double hpsm__scxml_run_duration(const hpsm_call *call) {
    const struct transition_program *transition = hpsm_user(call);
    if (hpsm_in_search(call)) {
        hpsm_search_skipped(call); /* The program computes this, so the search cannot know it. */
        return transition->stand_in;
    }
    return transition->duration ? transition->duration(call) : transition->stand_in;
}
