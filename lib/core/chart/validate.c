/* The rules that states and transitions must keep, once the states form a tree. */
#include "compile.h"

enum { MAX_DATA_ALIGN = 4096 };

/* A description's first id and its list of more, read as one list. */
static hpsm_id nth_id(hpsm_id first, const hpsm_id *more, size_t n) {
    if (n == 0)
        return first;
    return more ? more[n - 1] : 0;
}

/* Claims the path from a state of the current list up to the root. Returns an earlier state of the
 * list that cannot be active together with it, or NULL: paths may meet only in a parallel state. */
static const struct node *find_rival(struct compiler *c, const struct node *state) {
    const struct node *first = state->kind == NODE_HISTORY ? state->parent : state;
    for (const struct node *node = first; node; node = node->parent) {
        struct claim *claim = &c->claims[node->index];
        if (claim->list == c->list_count) {
            bool apart = node != first && !claim->whole && node->kind == NODE_PARALLEL;
            return apart ? NULL : &state->nodes[claim->by];
        }
        *claim = (struct claim){c->list_count, state->index, node == first};
    }
    return NULL;
}

static void check_initial(struct compiler *c, const struct node *node) {
    const hpsm_state_desc *state = node->desc;
    const struct node *within = node->kind == NODE_HISTORY ? node->parent : node;
    hpsm_id id;
    c->list_count++;
    for (size_t n = 0; (id = nth_id(state->initial, state->also_initial, n)) != 0; n++) {
        const struct node *initial = hpsm__node(c->chart, id);
        const struct node *rival = NULL;
        if (!initial)
            hpsm__reject_state(c, state, HPSM_E_UNKNOWN_STATE, "has an unknown initial state, %d",
                               (int)id);
        else if (initial == within || !node_holds(within, initial))
            hpsm__reject_state(c, state, HPSM_E_BAD_STATE,
                               "has the initial state " NAMED ", which is not inside " NAMED,
                               initial->desc->name, within->desc->name);
        else if (within != node && initial->kind == NODE_HISTORY && initial->parent == within)
            hpsm__reject_state(c, state, HPSM_E_BAD_STATE,
                               "cannot default to a history of the same parent");
        else if ((rival = find_rival(c, initial)) != NULL)
            hpsm__reject_state(c, state, HPSM_E_BAD_STATE,
                               "starts in " NAMED " and " NAMED
                               ": they must be in different regions",
                               rival->desc->name, initial->desc->name);
    }
}

static bool has_behaviour(const hpsm_state_desc *state) {
    return state->on_enter || state->on_update || state->on_fixed_update || state->on_draw ||
           state->on_pause || state->on_resume || state->on_exit || state->on_restore ||
           state->payload.name || state->data.name || state->defer || state->overlay ||
           state->repeats;
}

static const char *fault_of_kind(const struct node *node) {
    const hpsm_state_desc *state = node->desc;
    const struct node *parent = node->parent;
    if ((unsigned)state->kind > HPSM_DEEP_HISTORY)
        return "has an unknown kind";
    if ((node->kind == NODE_FINAL || node->kind == NODE_HISTORY) && node->end > node->index + 1)
        return "is final or history, so it cannot have children";
    if (node->kind == NODE_HISTORY && (parent->depth == 0 || node_is_leaf(parent)))
        return "is history, so it needs a parent with other children";
    if (node->kind == NODE_HISTORY)
        return has_behaviour(state) ? "is history, so it takes only initial and on_initial" : NULL;
    if (state->kind == HPSM_PARALLEL && state->initial)
        return "is parallel, so it has no initial state";
    if (parent->kind == NODE_PARALLEL &&
        (node->kind == NODE_FINAL || state->overlay || state->repeats))
        return "is a region, so it cannot be final, an overlay or repeat";
    return NULL;
}

static bool is_unset(const hpsm_type *type) {
    return !type->name && !type->size && !type->align;
}

static const char *fault_of_fields(const hpsm_state_desc *state) {
    const hpsm_type *data = &state->data;
    if (!is_unset(data) && (!data->name || !data->size || !data->align ||
                            data->align > MAX_DATA_ALIGN || (data->align & (data->align - 1))))
        return "has an invalid data type: use HPSM_TYPE";
    if (state->also_initial && !state->initial)
        return "sets also_initial without initial";
    if (state->done_event < 0)
        return "has a negative done_event";
    for (const hpsm_id *event = state->defer; event && *event; event++)
        if (*event < 0 && *event != HPSM_ANY_EVENT)
            return "defers a negative event";
    return NULL;
}

static void check_state(struct compiler *c, const struct node *node) {
    const hpsm_state_desc *state = node->desc;
    const char *fault = node->parent ? fault_of_kind(node) : NULL;
    if (!fault)
        fault = fault_of_fields(state);
    if (fault)
        hpsm__reject_state(c, state, HPSM_E_BAD_STATE, "%s", fault);
    else
        check_initial(c, node);
    if (!is_unset(&state->payload) && !hpsm__can_carry(&state->payload))
        hpsm__reject_state(c, state, HPSM_E_PAYLOAD,
                           "requires a payload that is invalid or over %d bytes: pass a pointer",
                           HPSM_QUEUE_BYTES);
}

static const char *fault_of_trigger(const struct row *row) {
    const hpsm_transition_desc *desc = &row->desc;
    if (row->on == 0)
        return "has no event: set on, to HPSM_NO_EVENT if it needs none";
    if (row->on < 0 && row->on != HPSM_NO_EVENT && row->on != HPSM_ANY_EVENT)
        return "has a negative event";
    if (desc->polled && row->on != HPSM_NO_EVENT)
        return "is polled, so it cannot have an event";
    if (!(desc->after >= 0 && desc->after <= MAX_SECONDS))
        return "has an after that is not from 0 to 1e9 seconds";
    if (desc->after > 0 && desc->after_fn)
        return "has both after and after_fn";
    if (desc->once && !row->timed)
        return "sets once without after";
    if (row->timed && desc->from < 0)
        return "has an after, but its source has no clock: put it on a state";
    return NULL;
}

static const char *fault_of_move(const struct row *row) {
    const hpsm_transition_desc *desc = &row->desc;
    bool changes = desc->op == 0 || desc->op == HPSM_CHANGE;
    if (row->source->kind == NODE_FINAL || row->source->kind == NODE_HISTORY)
        return "leaves a final or history state: put it on the parent";
    if ((unsigned)desc->op > HPSM_POP_TO)
        return "has an unknown op";
    if (desc->op == HPSM_POP && desc->to)
        return "pops, so it has no target: use pop to";
    if (!changes && desc->op != HPSM_POP && !desc->to)
        return "needs a target";
    if (desc->also_to && (!changes || !desc->to || desc->from == HPSM_ANY_STATE))
        return "has several targets, which only a change may have";
    if (desc->from == HPSM_ANY_STATE && (desc->op == HPSM_POP || desc->op == HPSM_POP_TO))
        return "can only reset or push";
    return NULL;
}

static void check_targets(struct compiler *c, const struct row *row) {
    const hpsm_transition_desc *desc = &row->desc;
    hpsm_id id;
    c->list_count++;
    for (size_t n = 0; (id = nth_id(desc->to, desc->also_to, n)) != 0; n++) {
        const struct node *target = hpsm__node(c->chart, id);
        const struct node *rival = NULL;
        if (!target)
            hpsm__reject_row(c, row, HPSM_E_UNKNOWN_STATE, "has an unknown target, %d", (int)id);
        else if (desc->op == HPSM_POP_TO && target->kind == NODE_HISTORY)
            hpsm__reject_row(c, row, HPSM_E_BAD_TRANSITION,
                             "pops to a history state, which is never suspended");
        else if ((rival = find_rival(c, target)) != NULL)
            hpsm__reject_row(c, row, HPSM_E_BAD_TRANSITION,
                             "goes to " NAMED " and " NAMED ": they must be in different regions",
                             rival->desc->name, target->desc->name);
    }
}

static const struct node *find_source(const hpsm_chart *chart, hpsm_id from) {
    if (from == HPSM_ROOT)
        return chart->nodes;
    return from == HPSM_ANY_STATE ? chart->any : hpsm__node(chart, from);
}

static void check_row(struct compiler *c, struct row *row) {
    const hpsm_transition_desc *desc = &row->desc;
    row->source = find_source(c->chart, desc->from);
    row->timed = desc->after != 0 || desc->after_fn;
    row->on = !desc->on && (row->timed || desc->polled) ? HPSM_NO_EVENT : desc->on;
    if (!row->source) {
        hpsm__reject_row(c, row, HPSM_E_UNKNOWN_STATE, "has an unknown source, %d",
                         (int)desc->from);
        return;
    }
    const char *fault = fault_of_trigger(row);
    if (!fault)
        fault = fault_of_move(row);
    if (fault)
        hpsm__reject_row(c, row, HPSM_E_BAD_TRANSITION, "%s", fault);
    check_targets(c, row);
}

void hpsm__validate(struct compiler *c) {
    for (size_t i = 0; i <= c->desc.state_count; i++)
        check_state(c, &c->chart->nodes[i]);
    for (size_t i = 0; i < c->desc.transition_count; i++)
        check_row(c, &c->chart->rows[i]);
}
