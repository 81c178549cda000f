/* Gives the chart a transition for each event of a <transition>. */
#include "loader.h"

#include <math.h>

static void read_timing(struct loader *loader, const struct element *element,
                        hpsm_transition_desc *transition) {
    transition->after = hpsm__scxml_seconds(loader, element, KEY_AFTER);
    struct transition_program *program = transition->user;
    program->duration =
        hpsm__scxml_bind_attribute(loader, element, KEY_AFTER_FN, HPSM_SCXML_DURATION)->duration;
    program->stand_in = element_get(element, KEY_AFTER) ? transition->after : INFINITY;
    if (element_get(element, KEY_AFTER_FN)) {
        transition->after = 0;
        transition->after_fn = hpsm__scxml_run_duration;
        transition->after_name = element_get(element, KEY_AFTER_FN);
    }
    transition->once = hpsm__scxml_flag(loader, element, KEY_ONCE);
    transition->polled = hpsm__scxml_flag(loader, element, KEY_POLLED);
}

static bool read_move(struct loader *loader, const struct element *element,
                      hpsm_transition_desc *transition) {
    bool any_state = hpsm__scxml_flag(loader, element, KEY_ANY_STATE);
    bool internal = hpsm__scxml_choice(loader, element, KEY_TYPE, "internal external") == 1;
    transition->from = any_state ? HPSM_ANY_STATE : element->parent->state;
    static const hpsm_op ops[] = {0,          HPSM_CHANGE, HPSM_PUSH,  HPSM_POP,
                                  HPSM_RESET, HPSM_POP_TO, HPSM_SWITCH};
    transition->op =
        ops[hpsm__scxml_choice(loader, element, KEY_OP, "change push pop reset pop-to switch")];
    bool known =
        hpsm__scxml_targets(loader, element, KEY_TARGET, &transition->to, &transition->also_to);
    transition->internal =
        internal && transition->to && transition->op <= HPSM_CHANGE && !any_state;
    return known;
}

static void read_program(struct loader *loader, const struct element *element,
                         hpsm_transition_desc *transition) {
    struct transition_program *program = HPSM__TAKE(loader->kept, struct transition_program, 1);
    if (!program)
        return;
    *program = (struct transition_program){.file = loader->file, .line = element->line};
    program->cond = hpsm__scxml_cond(loader, element);
    struct command **end = hpsm__scxml_add_discards(loader, element, &program->action);
    end = hpsm__scxml_content(loader, element, end);
    hpsm__scxml_add_hook(loader, element, KEY_ACTION, end);
    transition->user = program;
    transition->guard = program->cond ? hpsm__scxml_run_guard : NULL;
    transition->guard_name = element_get(element, KEY_COND);
    transition->action = program->action ? hpsm__scxml_run_action : NULL;
}

static bool is_past_limits(const struct loader *loader) {
    return loader->transition_count > HPSM_MAX_TRANSITIONS ||
           loader->transition_bytes > MAX_TRANSITION_BYTES;
}

static void add_transition(struct loader *loader, const hpsm_transition_desc *transition,
                           size_t bytes) {
    if (is_past_limits(loader))
        return;
    loader->transitions = hpsm__arena_grow(&loader->scratch, loader->transitions,
                                           loader->transition_count + 1, sizeof *transition);
    if (loader->scratch.failed)
        return;
    loader->transitions[loader->transition_count++] = *transition;
    loader->transition_bytes += bytes;
    if (loader->transition_bytes > MAX_TRANSITION_BYTES)
        hpsm__scxml_error(loader, HPSM_E_LIMIT,
                          ((const struct transition_program *)transition->user)->line,
                          "conds and targets, counted once for each event, come to more than "
                          "%d MiB, which is the limit: match a family of events by its prefix",
                          MAX_TRANSITION_BYTES >> 20);
}

void hpsm__scxml_add_transition(struct loader *loader, const struct element *element) {
    hpsm_transition_desc transition = {.on = HPSM_NO_EVENT};
    bool known = read_move(loader, element, &transition);
    read_program(loader, element, &transition);
    if (!transition.user)
        return;
    read_timing(loader, element, &transition);
    ((struct transition_program *)transition.user)->unrun = element_unrun(element);
    /* The core would complain of what a refused attribute has left unset. */
    bool faulty = element->faulty || (element_get(element, KEY_OP) && !transition.op);
    if (!known || (faulty && loader->purpose != TO_SHOW))
        return;
    size_t bytes = hpsm__span(transition.guard_name).size +
                   hpsm__span(transition.also_to ? element_get(element, KEY_TARGET) : NULL).size;
    struct span events = hpsm__span(element_get(element, KEY_EVENT));
    if (events.size == 0)
        add_transition(loader, &transition, bytes);
    for (struct span word; hpsm__span_next_word(&events, &word);) {
        transition.on = hpsm__scxml_descriptor(loader, element->line, ROLE_TAKEN, word);
        add_transition(loader, &transition, bytes);
    }
}
