#include "validate.h"

#include "../../base/move_names.h"
#include "payload.h"

enum { MAX_DATA_ALIGN = 4096 };

/* A description's first id and its list of more, read as one list. */
static OUT_OF_LINE hpsm_id nth_id(hpsm_id first, const hpsm_id *more, size_t n) {
    if (n == 0)
        return first;
    return more ? more[n - 1] : 0;
}

/* Claims the path from a state of the current list up to the root. Returns an earlier state of the
 * list that cannot be active together with it, or NULL: paths may meet only in a parallel state. */
static const struct state *find_rival(struct compiler *c, const struct state *state) {
    const struct state *first = state->kind == STATE_HISTORY ? state->parent : state;
    for (const struct state *outer = first; outer; outer = outer->parent) {
        struct claim *claim = &c->claims[outer->index];
        if (claim->list == c->list_count) {
            bool apart = outer != first && !claim->whole && outer->kind == STATE_PARALLEL;
            return apart ? NULL : &c->chart->states[claim->by];
        }
        *claim = (struct claim){c->list_count, state->index, outer == first};
    }
    return NULL;
}

static void check_initial(struct compiler *c, const struct state *state) {
    const hpsm_state_desc *desc = state->desc;
    const struct state *within = state->kind == STATE_HISTORY ? state->parent : state;
    HPSM_ASSERT(within); /* The root is no history state. */
    hpsm_id id;
    c->list_count++;
    for (size_t n = 0; (id = nth_id(desc->initial, desc->also_initial, n)) != 0; n++) {
        const struct state *initial = hpsm__state(c->chart, id);
        const struct state *rival = NULL;
        if (!initial)
            hpsm__reject_state(c, desc, HPSM_E_UNKNOWN_STATE, "has an unknown initial state, %d",
                               (int)id);
        else if (initial == within || !holds(within, initial))
            hpsm__reject_state(c, desc, HPSM_E_BAD_STATE,
                               "has the initial state " NAMED ", which is not inside " NAMED,
                               initial->desc->name, within->desc->name);
        else if (within != state && initial->kind == STATE_HISTORY && initial->parent == within)
            hpsm__reject_state(c, desc, HPSM_E_BAD_STATE,
                               "cannot default to a history of the same parent");
        else if ((rival = find_rival(c, initial)) != NULL)
            hpsm__reject_state(c, desc, HPSM_E_BAD_STATE,
                               "starts in " NAMED " and " NAMED
                               ": they must be in different regions",
                               rival->desc->name, initial->desc->name);
    }
}

static OUT_OF_LINE bool has_behaviour(const hpsm_state_desc *desc) {
    return desc->on_enter || desc->on_update || desc->on_fixed_update || desc->on_draw ||
           desc->on_pause || desc->on_resume || desc->on_exit || desc->on_restore ||
           desc->on_covered_update || desc->payload.name || desc->data.name || desc->defer ||
           desc->overlay || desc->repeats;
}

static const char *fault_of_kind(const struct state *state) {
    const hpsm_state_desc *desc = state->desc;
    const struct state *parent = state->parent;
    if ((unsigned)desc->kind > HPSM_DEEP_HISTORY)
        return "has an unknown kind";
    if ((state->kind == STATE_FINAL || state->kind == STATE_HISTORY) &&
        state->end > state->index + 1)
        return "is final or history, so it cannot have children";
    if (state->kind == STATE_HISTORY && (parent->depth == 0 || is_leaf(parent)))
        return "is history, so it needs a parent with other children";
    if (state->kind == STATE_HISTORY)
        return has_behaviour(desc) ? "is history, so it takes only initial and on_initial" : NULL;
    if (desc->kind == HPSM_PARALLEL && desc->initial)
        return "is parallel, so it has no initial state";
    if (parent->kind == STATE_PARALLEL &&
        (state->kind == STATE_FINAL || desc->overlay || desc->repeats))
        return "is a region, so it cannot be final, an overlay or repeat";
    return NULL;
}

static bool is_unset(const hpsm_type *type) {
    return !type->name && !type->size && !type->align;
}

static const char *fault_of_fields(const hpsm_state_desc *desc) {
    const hpsm_type *data = &desc->data;
    if (!is_unset(data) && (!data->name || !data->size || !data->align ||
                            data->align > MAX_DATA_ALIGN || (data->align & (data->align - 1))))
        return "has an invalid data type: use HPSM_TYPE";
    if (desc->also_initial && !desc->initial)
        return "sets also_initial without initial";
    if (desc->done_event < 0)
        return "has a negative done_event";
    for (const hpsm_id *event = desc->defer; event && *event; event++)
        if (*event < 0 && *event != HPSM_ANY_EVENT)
            return "defers a negative event";
    return NULL;
}

static void check_state(struct compiler *c, const struct state *state) {
    const hpsm_state_desc *desc = state->desc;
    const char *fault = state->parent ? fault_of_kind(state) : NULL;
    if (!fault)
        fault = fault_of_fields(desc);
    if (fault)
        hpsm__reject_state(c, desc, HPSM_E_BAD_STATE, "%s", fault);
    else
        check_initial(c, state);
    if (!is_unset(&desc->payload) && !can_carry(&desc->payload))
        hpsm__reject_state(c, desc, HPSM_E_PAYLOAD,
                           "requires a payload that is invalid or over %d bytes: pass a pointer",
                           HPSM_QUEUE_BYTES);
}

static const char *fault_of_trigger(const struct transition *transition) {
    const hpsm_transition_desc *desc = &transition->desc;
    if (transition->on == 0)
        return "has no event: set on, to HPSM_NO_EVENT if it needs none";
    if (transition->on < 0 && transition->on != HPSM_NO_EVENT && transition->on != HPSM_ANY_EVENT)
        return "has a negative event";
    if (desc->polled && transition->on != HPSM_NO_EVENT)
        return "is polled, so it cannot have an event";
    if (!(desc->after >= 0 && desc->after <= MAX_SECONDS))
        return "has an after that is not from 0 to 1e9 seconds";
    if (desc->after > 0 && desc->after_fn)
        return "has both after and after_fn";
    if (desc->once && !is_timed(transition))
        return "sets once without after";
    if (is_timed(transition) && desc->from < 0)
        return "has an after, but its source has no clock: put it on a state";
    return NULL;
}

static const char *fault_of_move(const struct transition *transition) {
    const hpsm_transition_desc *desc = &transition->desc;
    bool changes = desc->op == 0 || desc->op == HPSM_CHANGE;
    if (transition->source->kind == STATE_FINAL || transition->source->kind == STATE_HISTORY)
        return "leaves a final or history state: put it on the parent";
    if (desc->op && !hpsm__can_ask_for(desc->op))
        return "has an unknown op";
    if (desc->op == HPSM_POP && desc->to)
        return "pops, so it has no target: use pop to";
    if (!changes && desc->op != HPSM_POP && !desc->to)
        return "needs a target";
    if (desc->also_to && (!changes || !desc->to || desc->from == HPSM_ANY_STATE))
        return "has several targets, which only a change may have";
    if (desc->from == HPSM_ANY_STATE && !changes && desc->op != HPSM_RESET && desc->op != HPSM_PUSH)
        return "can only reset or push";
    return NULL;
}

static void check_targets(struct compiler *c, const struct transition *transition) {
    const hpsm_transition_desc *desc = &transition->desc;
    hpsm_id id;
    c->list_count++;
    for (size_t n = 0; (id = nth_id(desc->to, desc->also_to, n)) != 0; n++) {
        const struct state *target = hpsm__state(c->chart, id);
        const struct state *rival = NULL;
        if (!target)
            hpsm__reject_transition(c, transition, HPSM_E_UNKNOWN_STATE,
                                    "has an unknown target, %d", (int)id);
        else if (desc->op == HPSM_POP_TO && target->kind == STATE_HISTORY)
            hpsm__reject_transition(c, transition, HPSM_E_BAD_TRANSITION,
                                    "pops to a history state, which is never suspended");
        else if ((rival = find_rival(c, target)) != NULL)
            hpsm__reject_transition(c, transition, HPSM_E_BAD_TRANSITION,
                                    "goes to " NAMED " and " NAMED
                                    ": they must be in different regions",
                                    rival->desc->name, target->desc->name);
    }
}

static const struct state *find_source(const hpsm_chart *chart, hpsm_id from) {
    if (from == HPSM_ROOT)
        return chart->states;
    return from == HPSM_ANY_STATE ? chart->any : hpsm__state(chart, from);
}

static void check_transition(struct compiler *c, size_t number) {
    struct transition *transition = &c->chart->transitions[number];
    const hpsm_transition_desc *desc = &transition->desc;
    transition->number = (int32_t)number;
    transition->source = find_source(c->chart, desc->from);
    if (desc->after != 0 || desc->after_fn)
        transition->plan.checks = CHECK_TIMER;
    transition->on = !desc->on && (is_timed(transition) || desc->polled) ? HPSM_NO_EVENT : desc->on;
    if (!transition->source) {
        hpsm__reject_transition(c, transition, HPSM_E_UNKNOWN_STATE, "has an unknown source, %d",
                                (int)desc->from);
        return;
    }
    const char *fault = fault_of_trigger(transition);
    if (!fault)
        fault = fault_of_move(transition);
    if (fault)
        hpsm__reject_transition(c, transition, HPSM_E_BAD_TRANSITION, "%s", fault);
    check_targets(c, transition);
}

void hpsm__validate(struct compiler *c) {
    for (size_t i = 0; i <= c->desc.state_count; i++)
        check_state(c, &c->chart->states[i]);
    for (size_t i = 0; i < c->desc.transition_count; i++)
        check_transition(c, i);
}
