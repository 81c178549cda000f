/* A step, from the call that asks for it to the last observer. It reads from top to bottom:
 *
 *   1. Taking a request   from outside the machine
 *   2. Selecting          the transitions that an event enables, each with the plan of its move
 *   3. Executing          all exits and pauses, all actions, all enters and resumes
 *   4. Notifying          the observers
 *   5. Settling           taking more steps, until the machine is at rest
 *
 * There is one way through. The compiler makes a few copies of it: see `enum may` in call.h.
 */
#include "step.h"

#include "../../base/move_names.h"
#include "../machine/history.h"
#include "../machine/lift.h"
#include "candidate.h"
#include "observer.h"
#include "waiting.h"

/* The moves of a step: the call's one, or in regions the machine's `moves`. */
struct selection {
    struct move *moves;
    unsigned count;
    unsigned checks; /* In regions: of all their plans together. */
    bool parks;      /* Slots may follow the scope of a move. */
};

static HOT void select_in_regions(hpsm_call *call, hpsm_machine *m, hpsm_id event,
                                  struct selection *chosen, unsigned may);
static HOT void execute_all(hpsm_call *call, hpsm_machine *m, const struct selection *chosen,
                            unsigned may);
static void execute_any(hpsm_call *call, const struct selection *chosen);
static hpsm_result select_or_defer(hpsm_call *call, struct selection *chosen);
static HOT void execute_one(hpsm_call *call, hpsm_machine *m, struct slot *end,
                            const struct state *last, const struct plan *plan, unsigned op,
                            unsigned may);
static void execute(hpsm_call *call, const struct selection *chosen);
static HOT void notify_observers(hpsm_call *call, const struct plan *plan, const struct move *move,
                                 unsigned may);

/* 1. Taking a request. Each `perform` makes one step of the call's request. */

/* The checks that are over once a transition has been selected. */
enum { SELECTS_ONLY = CHECK_POLLED | CHECK_GUARD | CHECK_PAYLOAD | CHECK_SOURCE };

/* For a `last` state that is plain. */
static HOT const struct transition *first_candidate(const hpsm_machine *m, const struct state *last,
                                                    hpsm_id event) {
    return next_candidate(m->chart, last, NULL, event, NULL, PLAIN);
}

/* Why no transition was enabled: the reason of the first that was tried. */
static HOT hpsm_result why_not(hpsm_call *call) {
    if (call->refusal.transition)
        return call->refusal.code;
    call->refusal.culprit = NULL;
    return HPSM_UNHANDLED;
}

static OUT_OF_LINE hpsm_result perform_any(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    struct selection chosen = {&call->move, 1, 0, last_state(m)->region != NULL};
    if (call->request.op == HPSM_STOP) {
        hpsm__halt(call);
        return HPSM_OK;
    }
    bool is_move = call->request.op;
    hpsm_result result = is_move ? hpsm__plan_request(call) : select_or_defer(call, &chosen);
    if (result == HPSM_OK) {
        /* Closing a covered state leaves slots after it, just as a move in a region does. */
        bool covered = is_move && !is_active(call->move.inside);
        chosen.parks |= covered;
        execute(call, &chosen);
        if (covered && call_payload(call)) /* Nothing resumed to read the result. */
            hpsm__drop(call, &call->request, call_payload(call), HPSM_UNHANDLED);
    } else if (result == HPSM_DEFERRED) {
        if (!hpsm__can_wait(call, false, call_payload(call)))
            return HPSM_E_QUEUE_FULL;
        hpsm__add_deferred(m, &call->request, call_payload(call));
    }
    return result;
}

/* For a move with no token, while no regions are active. */
static HOT hpsm_result perform_move(hpsm_call *call, hpsm_machine *m, unsigned op, unsigned may) {
    const struct state *last = last_state(m);
    struct slot *end = end_of_slots(m);
    hpsm_result result = plan_request(call, m, end - 1, op);
    if (!RARELY(result != HPSM_OK))
        execute_one(call, m, end, last, &call->move.plan, op, may | CHECK_EXTRAS);
    return result;
}

/* For an event with no token, while the `last` state is plain. `first` is its first candidate. */
static HOT hpsm_result perform_event(hpsm_call *call, hpsm_machine *m, const struct state *last,
                                     const struct transition *first, unsigned may) {
    const struct plan *plan = (may & CHECK_GUARD) ? NULL : &first->plan;
    if (may & CHECK_GUARD) {
        call->refusal.transition = NULL;
        if (((may & MAY_MISS) && !first) ||
            (plan = find_enabled(call, m, NULL, first, &call->move, NULL, may)) == NULL)
            return why_not(call);
    } else if (may & CHECK_SOURCE) {
        call->move.source = machine_part(m, first->source_slot);
    }
    unsigned checks = plan->checks & may;
    if (may & MAY_STACK)
        execute_one(call, m, end_of_slots(m), last, plan, plan->op, may);
    else if (!(may & CHECK_GUARD))
        execute_one(call, m, end_of_slots(m), last, plan, may & CHECK_NO_MOVE ? 0 : HPSM_CHANGE,
                    may);
    else if (!(checks & ~(unsigned)SELECTS_ONLY))
        execute_one(call, m, end_of_slots(m), last, plan, HPSM_CHANGE, PLAIN);
    else
        hpsm__execute_plan(call, plan);
    return HPSM_OK;
}

/* For an event with no token, in regions that are otherwise plain. */
static HOT hpsm_result perform_in_regions(hpsm_call *call, hpsm_machine *m, hpsm_id event) {
    struct selection chosen = {.parks = true};
    call->refusal.transition = NULL;
    select_in_regions(call, m, event, &chosen, MAY_CHECK | MAY_DETOUR);
    if (chosen.count == 0)
        return why_not(call);
    if (RARELY(chosen.checks & ~(unsigned)SELECTS_ONLY))
        execute_any(call, &(struct selection){chosen.moves, chosen.count, chosen.checks, true});
    else
        execute_all(call, m, &chosen, MAY_DETOUR);
    return HPSM_OK;
}

static HOT bool is_at_rest(const hpsm_call *call, unsigned may) {
    return !RARELY((call->flags & CALL_UNSETTLED) ||
                   ((may & CHECK_EXTRAS) && has_eventless(call->machine)));
}

/* As in SCXML, eventless transitions are tried after any event, even one that nothing took. */
static OUT_OF_LINE hpsm_result settle_after(hpsm_call *call, hpsm_result result) {
    /* After the step limit a payload is no longer the caller's, so `on_drop` must get this one. */
    const struct refusal refusal = call->refusal;
    struct payload_room room;
    hpsm_payload payload = {0};
    if (call_payload(call))
        payload =
            (hpsm_payload){call->payload.type, memcpy(&room, &call->room, call->payload.type.size)};
    if (hpsm__settle(call) == HPSM_OK)
        return result;
    if (result != HPSM_DEFERRED)
        hpsm__tell_on_drop(call, &refusal, payload.value ? &payload : NULL);
    return HPSM_E_STEP_LIMIT;
}

static APART hpsm_result submit_any(hpsm_machine *m, hpsm_id id, uint8_t op,
                                    const hpsm_payload *payload) {
    return hpsm__submit(
        m, &(struct request){.id = id, .kind = op ? REQUEST_MOVE : REQUEST_SENT, .op = op},
        payload);
}

/* Runs a machine that is at rest until it is at rest again. */
static HOT hpsm_result run_request(hpsm_machine *m, const struct request *request,
                                   const hpsm_payload *payload, const struct transition *first,
                                   const struct state *last, unsigned may) {
    hpsm_call call;
    struct request checked = *request;
    hpsm_result result;
    if (may != GENERAL && RARELY(check_request(m, &checked, payload) != HPSM_OK))
        return submit_any(m, request->id, request->op, payload);
    open_call(&call, m, may);
    if (may & MAY_STACK)
        call.request = checked;
    else /* It is an event with no token. */
        call.request.id = checked.id;
    if (may & CHECK_GUARD) /* It may be refused, and the report asks what it was. */
        call.request.op = checked.op;
    if (may == GENERAL && (result = hpsm__admit(&call, &call.request, payload)) != HPSM_OK)
        return close_call(&call, result);
    if (payload)
        hpsm__adopt_payload(&call, payload);
    if (may == GENERAL)
        result = perform_any(&call);
    else if (may & MAY_DETOUR)
        result = perform_in_regions(&call, m, request->id);
    else if (request->op)
        result = perform_move(&call, m, request->op, may);
    else
        result = perform_event(&call, m, last, first, may);
    if (result == HPSM_OK)
        return close_call(&call, is_at_rest(&call, may) ? HPSM_OK : hpsm__settle(&call));
    if (result != HPSM_DEFERRED)
        hpsm__report_outcome(&call, result, false);
    if (!request->op && !is_at_rest(&call, may))
        result = settle_after(&call, result);
    return close_call(&call, result);
}

OUT_OF_LINE hpsm_result hpsm__submit(hpsm_machine *m, struct request *request,
                                     const hpsm_payload *payload) {
    if (!m)
        return HPSM_E_ARGUMENT;
    if (m->flags & MACHINE_BUSY)
        return hpsm__enqueue(m->call, request, payload);
    return run_request(m, request, payload, NULL, NULL, GENERAL);
}

/* Copies of run_request(), among which the two calls below choose. Each makes only the tests, and
 * saves only the registers, that it needs. */
#define COPY(name, op_, payload_, first_, may)                                                     \
    static OUT_OF_LINE hpsm_result name(hpsm_machine *m, hpsm_id id, const hpsm_payload *payload,  \
                                        const struct transition *first,                            \
                                        const struct state *last) {                                \
        (void)payload, (void)first;                                                                \
        return run_request(m, &(struct request){.id = id, .op = op_}, payload_, first_, last,      \
                           may);                                                                   \
    }
enum { ONLY_ACTS = CHECK_NO_MOVE | CHECK_ACTION | CHECK_SOURCE };
COPY(send_to_change, 0, NULL, first, PLAIN)
COPY(send_to_act, 0, NULL, first, ONLY_ACTS)
COPY(send_checked, 0, NULL, first, MAY_CHECK)
COPY(send_with_payload, 0, payload, first, MAY_CHECK)
COPY(send_unhandled, 0, payload, NULL, MAY_CHECK | MAY_MISS)
COPY(send_stacked, 0, payload, first_candidate(m, last, id), MAY_CHECK | MAY_STACK | MAY_MISS)
COPY(send_to_regions, 0, payload, NULL, MAY_CHECK | MAY_DETOUR)
COPY(move_change, HPSM_CHANGE, payload, NULL, MAY_STACK | CHECK_EXTRAS)
COPY(move_push, HPSM_PUSH, payload, NULL, MAY_STACK | CHECK_EXTRAS)
COPY(move_pop, HPSM_POP, payload, NULL, MAY_STACK | CHECK_EXTRAS)

hpsm_result hpsm_machine_send(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload) {
    if (RARELY(!is_ready(machine, MACHINE_STACKED))) {
        if (is_ready(machine, 0) && last_state(machine)->is_plain)
            return send_stacked(machine, event, payload, NULL, last_state(machine));
        return submit_any(machine, event, 0, payload);
    }
    const struct state *last = last_state(machine);
    if (RARELY(!last->is_plain)) {
        if (last->region && machine->chart->states->is_plain)
            return send_to_regions(machine, event, payload, NULL, last);
        return submit_any(machine, event, 0, payload);
    }
    const struct transition *first = first_candidate(machine, last, event);
    if (!first)
        return send_unhandled(machine, event, payload, first, last);
    if (payload)
        return send_with_payload(machine, event, payload, first, last);
    if (!first->plan.checks)
        return send_to_change(machine, event, payload, first, last);
    if (first->plan.checks == ONLY_ACTS)
        return send_to_act(machine, event, payload, first, last);
    return send_checked(machine, event, payload, first, last);
}

hpsm_result hpsm_machine_move(hpsm_machine *machine, hpsm_op op, hpsm_id target,
                              const hpsm_payload *payload) {
    if (is_ready(machine, 0) && !(machine->chart->has_regions && last_state(machine)->region)) {
        if (op == HPSM_PUSH)
            return move_push(machine, target, payload, NULL, NULL);
        if (op == HPSM_POP)
            return move_pop(machine, target, payload, NULL, NULL);
        if (op == HPSM_CHANGE)
            return move_change(machine, target, payload, NULL, NULL);
    }
    if (!hpsm__can_ask_for(op))
        return HPSM_E_ARGUMENT;
    return submit_any(machine, target, (uint8_t)op, payload);
}

/* 2. Selecting. candidate.h tries each transition. */

/* Plans in `move` the first enabled transition from `state` outward, if there is one. */
static HOT bool select_from(hpsm_call *call, hpsm_machine *m, const struct state *state,
                            struct slot *leaf, hpsm_id event, struct move *move, bool *asked,
                            unsigned may) {
    const struct transition *first = next_candidate(m->chart, state, NULL, event, asked, may);
    const struct plan *plan = first ? find_enabled(call, m, leaf, first, move, asked, may) : NULL;
    if (plan)
        move->plan = *plan;
    return plan != NULL;
}

static bool conflict(const struct plan *a, const struct plan *b) {
    return a->op && (holds(a->scope, b->scope) || holds(b->scope, a->scope));
}

static OUT_OF_LINE void overrule(hpsm_call *call, const struct plan *plan) {
    trace_verdict(call, plan->transition, HPSM_OVERRULED, NULL, GENERAL);
    call->claimed -= plan->takes_copy;
}

/* Adds `later` to the moves before it, and returns the last of them then. Of two that conflict the
 * earlier wins, unless the later's source lies within its own. */
static OUT_OF_LINE struct move *resolve_conflicts(hpsm_call *call, struct move *moves,
                                                  struct move *later) {
    for (const struct move *earlier = later; earlier-- > moves;) {
        if (conflict(&earlier->plan, &later->plan) &&
            !holds(earlier->plan.transition->source, later->plan.transition->source)) {
            overrule(call, &later->plan);
            return later - 1;
        }
    }
    struct move *left = moves;
    for (; moves <= later; moves++) {
        if (moves < later && conflict(&moves->plan, &later->plan))
            overrule(call, &moves->plan);
        else
            *left++ = *moves;
    }
    return left - 1;
}

static HOT void select_in_regions(hpsm_call *call, hpsm_machine *m, hpsm_id event,
                                  struct selection *chosen, unsigned may) {
    struct move *move = chosen->moves = PART(m, moves);
    unsigned scopes_end = 0; /* A scope from here on can conflict with none so far. */
    unsigned checks = 0;
    bool asked[HPSM_MAX_DEPTH + 1];
    asked[0] = false;
    call->claimed = 0;
    const struct state *states = m->chart->states;
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++) {
        const struct state *state = states + slot->state;
        if (!is_leaf(state)) {
            asked[state->depth] = false;
            continue;
        }
        HPSM_ASSERT(move < chosen->moves + m->chart->states->leaves);
        if (((may & MAY_STACK) && !is_active(slot)) ||
            !select_from(call, m, state, slot, event, move, asked, may))
            continue;
        checks |= move->plan.checks;
        const struct state *scope = move->plan.scope;
        if (scope && RARELY(scope->index < scopes_end)) {
            move = resolve_conflicts(call, chosen->moves, move);
            if (move->plan.scope == scope && scope->end > scopes_end)
                scopes_end = scope->end;
        } else if (scope) {
            scopes_end = scope->end;
        }
        move++;
    }
    chosen->count = (unsigned)(move - chosen->moves);
    chosen->checks = checks;
}

/* Picks the transitions that an event enables, in any machine. With none, it says why. */
static OUT_OF_LINE hpsm_result select_transitions(hpsm_call *call, hpsm_id event,
                                                  struct selection *chosen) {
    hpsm_machine *m = call->machine;
    struct slot *last = end_of_slots(m) - 1;
    const struct state *leaf = state_at(m, last);
    *chosen = (struct selection){&call->move, 0, 0, leaf->region != NULL};
    call->refusal.transition = NULL;
    /* Any-state transitions come first, and an enabled one is the whole step. */
    if (m->chart->has_any_state)
        chosen->count =
            select_from(call, m, m->chart->any, last, event, &call->move, NULL, GENERAL);
    if (chosen->count == 0 && !leaf->region) {
        chosen->count = select_from(call, m, leaf, last, event, &call->move, NULL, GENERAL);
    } else if (chosen->count == 0 && hpsm__is_handled(m->chart, event)) {
        /* That test spares each region's done event a look at every other region. */
        select_in_regions(call, m, event, chosen, GENERAL);
    }
    return chosen->count > 0 ? HPSM_OK : why_not(call);
}

/* The event waits for `holder`, or has gone stale if there is none. No transition is to blame. */
static OUT_OF_LINE hpsm_result hold_back(hpsm_call *call, const struct slot *holder) {
    call->refusal.transition = NULL;
    call->refusal.culprit = NULL;
    if (!holder)
        return HPSM_E_STALE;
    trace_state(call, HPSM_TRACE_KEEP, state_at(call->machine, holder), GENERAL);
    return HPSM_DEFERRED;
}

/* Says what the call's event would do, and for HPSM_OK selects its moves. Changes nothing. */
static hpsm_result select_or_defer(hpsm_call *call, struct selection *chosen) {
    const hpsm_machine *m = call->machine;
    trace_state(call, HPSM_TRACE_EVENT, NULL, GENERAL);
    if (call->request.token) {
        const struct slot *slot = hpsm__find_token(m, call->request.token);
        if (!slot || !is_active(slot))
            return hold_back(call, slot);
    }
    hpsm_result result = select_transitions(call, call->request.id, chosen);
    if (result != HPSM_OK && m->chart->has_defers)
        for (const struct slot *slot = end_of_slots(m); slot > m->slots;)
            if (hpsm__defers(m->chart, state_at(m, --slot), call->request.id))
                return hold_back(call, slot);
    return result;
}

hpsm_result hpsm__select_only(hpsm_call *call) {
    struct selection chosen;
    if (call->request.id)
        return select_or_defer(call, &chosen);
    return select_transitions(call, HPSM_NO_EVENT, &chosen);
}

/* 3. Executing
 *
 * Whatever follows a move's scope is parked first, so a move always works on the last slots. These
 * functions pass along `end`, which is the machine's end_of_slots().
 */

/* Exits the top of a scope's stack, with all that it holds. `state` is the last. Returns the new
 * end. */
static HOT struct slot *exit_top(hpsm_call *call, hpsm_machine *m, struct slot *end,
                                 const struct state *state, const struct plan *plan, unsigned may) {
    if ((may & CHECK_EXTRAS) && RARELY(m->chart->has_history))
        hpsm__record_history(m, child_back_to(m, end - 1, plan->scope));
    for (;;) {
        HPSM_ASSERT(end == end_of_slots(m) && end > m->slots && state == state_at(m, end - 1));
        trace_state(call, HPSM_TRACE_EXIT, state, may);
        run_hook(call, --end, state->on_exit);
        m->count--;
        if ((may & MAY_STACK) && (end->flags & (SLOT_PUSHED | SLOT_COVERED | SLOT_HOLDS_COPY)))
            unstack(m, end);
        if (state->parent == plan->scope)
            return end;
        /* With no stacks and no regions, a slot follows its parent's. */
        state = may & (MAY_STACK | MAY_DETOUR) ? state_at(m, end - 1) : state->parent;
    }
}

/* All their history is recorded first, so that the hooks can be told where a history target leads.
 */
OUT_OF_LINE void hpsm__exit_down_to(hpsm_call *call, const struct slot *first) {
    hpsm_machine *m = call->machine;
    const struct plan plan = {.scope = state_at(m, first)->parent};
    if (m->chart->has_history)
        hpsm__record_history(m, first);
    while (end_of_slots(m) > first)
        exit_top(call, m, end_of_slots(m), last_state(m), &plan, GENERAL & ~CHECK_EXTRAS);
}

/* Suspends the top of a scope's stack, with all that is active in it. Returns its slot. */
static HOT struct slot *pause_top(hpsm_call *call, const hpsm_machine *m, struct slot *slot,
                                  const struct state *state, const struct state *scope,
                                  unsigned may) {
    for (slot--;; state = state_at(m, --slot)) {
        if (!RARELY(!is_active(slot))) {
            trace_state(call, HPSM_TRACE_PAUSE, state, may);
            run_hook(call, slot, state->desc->on_pause);
            slot->flags = (uint8_t)((slot->flags | SLOT_SUSPENDED) & ~SLOT_DUE);
        }
        if (state->parent == scope)
            return slot;
    }
}

/* Closes whatever covers a pop to's target or a state that holds it, outer stacks first. */
static OUT_OF_LINE void uncover_target(hpsm_call *call, const struct slot *target) {
    hpsm_machine *m = call->machine;
    size_t parked = hpsm__slot_count(m) - m->count;
    HPSM_ASSERT(target < end_of_slots(m));
    for (struct slot *slot = m->slots; slot <= target; slot++) {
        if (!(slot->flags & SLOT_COVERED))
            continue;
        struct slot *above = hpsm__subtree_end(m, slot);
        if (above <= target) {
            slot = above - 1;
            continue;
        }
        hpsm__move_gap(m, index_of(m, hpsm__subtree_end(m, hpsm__stack_top(m, above))));
        hpsm__exit_down_to(call, above);
        uncover(m, slot);
    }
    hpsm__move_gap(m, hpsm__slot_count(m) - parked);
}

/* Only the general copy closes a state that is suspended. */
static HOT bool closes_active(const struct slot *closing, unsigned may) {
    HPSM_ASSERT(may == GENERAL || is_active(closing));
    return may != GENERAL || is_active(closing);
}

/* The leaf that is active in the place of a pushed activation once that has closed. */
static HOT state_index leaf_beneath(const hpsm_machine *m, struct slot *closing, unsigned may) {
    if (!closes_active(closing, may))
        return hpsm__innermost_active(m)->index;
    if (FOR_SPEED && !RARELY(m->chart->has_regions))
        return closing[-1].state;
    return hpsm__top_leaf(m, slot_beneath(m, closing));
}

/* The exits or pauses of a move. Returns the new end. */
static HOT struct slot *leave(hpsm_call *call, hpsm_machine *m, struct slot *end,
                              const struct state *last, const struct plan *plan, struct move *move,
                              unsigned op, unsigned may) {
    if (op == HPSM_CHANGE) {
        end = exit_top(call, m, end, last, plan, may);
        /* What takes the place of a pushed state counts as pushed when that was. */
        if (may & MAY_STACK)
            move->order = RARELY(end->flags & SLOT_PUSHED) ? hpsm__reserve_order(m, end) : 0;
        return end;
    }
    if (covers(op)) {
        cover(m, pause_top(call, m, end, last, plan->scope, may));
        return end;
    }
    if (op == HPSM_POP) {
        move->to = leaf_beneath(m, move->inside, may);
        end = exit_top(call, m, end, last, plan, may);
        move->closed = closes_active(end, may) ? end->state : 0;
        if (may != GENERAL || !(end->flags & SLOT_COVERED))
            uncover(m, child_back_to(m, end - 1, plan->scope));
        return end;
    }
    move->closed = move->inside->state;
    if (op == HPSM_RESET) {
        move->order = 0;
        hpsm__exit_down_to(call, hpsm__stack_bottom(m, move->inside));
    } else {
        uncover_target(call, &m->slots[move->resumed]);
    }
    return end_of_slots(m);
}

/* `source` is NULL if the move has exited it. */
static HOT void act(hpsm_call *call, const struct plan *plan, struct slot *source, unsigned may) {
    const struct transition *transition = plan->transition;
    HPSM_ASSERT(transition && (!source || source->state == transition->source->index));
    if (RARELY(plan->checks & may & CHECK_TIMER) && source)
        hpsm__timer_fired(call->machine, source, transition);
    if (may == ONLY_ACTS || transition->desc.action) {
        begin_transition(call, transition, source);
        transition->desc.action(call);
        end_transition(call);
    }
}

static HOT void arm_timer(hpsm_call *call, struct slot *slot, const struct transition *transition) {
    double seconds = transition->desc.after;
    if (transition->desc.after_fn) {
        begin_transition(call, transition, slot);
        seconds = transition->desc.after_fn(call);
        end_transition(call);
    }
    uint64_t period = 0;
    if (seconds > 0)
        period = seconds <= MAX_SECONDS ? to_nanoseconds(seconds) : NEVER;
    *timer_of(call->machine, slot, transition) = (struct timer){.period = period};
}

void hpsm__arm_timer(hpsm_call *call, struct slot *slot, const struct transition *transition) {
    arm_timer(call, slot, transition);
}

static APART void enter_with_extras(hpsm_call *call, struct slot *slot, const struct state *state) {
    const struct state *parent = state->parent;
    open_block(call->machine, slot, state);
    trace_state(call, HPSM_TRACE_ENTER, state, GENERAL);
    run_hook(call, slot, state->on_enter);
    for (uint32_t i = 0; i < state->timer_count; i++)
        arm_timer(call, slot, timed_of(state)[i]);
    if (state->kind != STATE_FINAL)
        return;
    if (parent->depth == 0)
        call->flags |= CALL_FINISHED;
    hpsm__raise_done(call, parent);
    if (parent->region == parent && hpsm__are_regions_done(call->machine, parent))
        hpsm__raise_done(call, parent->parent);
}

static HOT void enter_state(hpsm_call *call, hpsm_machine *m, struct slot *slot,
                            const struct state *state, unsigned order, unsigned may) {
    add_slot(m, slot, order);
    if (!FOR_SPEED || ((may & CHECK_EXTRAS) && RARELY(state->has_extras)) || is_traced(call, may))
        enter_with_extras(call, slot, state);
    else
        run_hook(call, slot, state->on_enter);
}

/* Only the first state that a move enters can be pushed. */
static void enter_visited(struct descent *descent, const struct state *state) {
    hpsm_machine *m = descent->call->machine;
    if (descent->order)
        stacks_of(m)->gaps--;
    prepare_slot(m, end_of_slots(m), state);
    enter_state(descent->call, m, end_of_slots(m), state, descent->order, GENERAL);
    descent->order = 0;
}

static OUT_OF_LINE void enter_by_descent(hpsm_call *call, const struct plan *plan,
                                         struct move *move, unsigned order) {
    struct slot *first = end_of_slots(call->machine);
    if (order) /* An `on_initial` may run before a state has it. */
        stacks_of(call->machine)->gaps++;
    hpsm__descend_plan(&(struct descent){call, enter_visited, NULL, NULL, order}, plan);
    move->to = hpsm__top_leaf(call->machine, first);
}

/* Returns the new end. */
static HOT struct slot *enter(hpsm_call *call, hpsm_machine *m, struct slot *end,
                              const struct plan *plan, struct move *move, unsigned order,
                              unsigned may) {
    const struct state *state = plan->leaf;
    next_serial(m);
    if (!FOR_SPEED || ((may & CHECK_EXTRAS) && RARELY(!state))) {
        enter_by_descent(call, plan, move, order);
        return end_of_slots(m);
    }
    move->to = state->index;
    if (state->parent == plan->scope) {
        prepare_slot(m, end, state);
        enter_state(call, m, end, state, order, may);
        return end + 1;
    }
    /* States know only their parents, so their slots are prepared from the leaf up. */
    struct slot *const new_end = end + (size_t)state->depth - plan->scope->depth;
    struct slot *slot = new_end;
    do {
        prepare_slot(m, --slot, state);
        state = state->parent;
    } while (state != plan->scope);
    const struct state *const states = state_of(m, 0);
    do {
        enter_state(call, m, end, states + end->state, order, may);
        order = 0;
    } while (++end != new_end);
    return new_end;
}

static HOT void resume(hpsm_call *call, hpsm_machine *m, struct slot *end, const struct plan *plan,
                       unsigned may) {
    struct slot *slot = child_back_to(m, end - 1, plan->scope);
    const struct state *state = state_at(m, slot);
    call->flags |= CALL_RESUMING;
    for (;; state = state_at(m, slot = hpsm__stack_top(m, slot))) {
        slot->flags &= (uint8_t) ~(SLOT_SUSPENDED | SLOT_DUE);
        trace_state(call, HPSM_TRACE_RESUME, state, may);
        run_hook(call, slot, state->desc->on_resume);
        if (++slot == end)
            break;
    }
    clear_call_flags(call, CALL_RESUMING);
}

/* Puts what a switch goes to on top of its stack. `chosen` is NULL in a step of one move. */
static OUT_OF_LINE void lift(hpsm_machine *m, const struct move *move,
                             const struct selection *chosen) {
    hpsm__lift(m, child_back_to(m, end_of_slots(m) - 1, move->plan.scope) - move->below);
    /* A change in a later region holds an order for the state that it is about to enter. */
    for (unsigned i = 0; chosen && i < chosen->count; i++) {
        struct move *other = &chosen->moves[i];
        if (other->plan.op == HPSM_CHANGE && other->order)
            other->order = *note_at(m, other->order);
    }
}

/* The enters or resumes of a move. Returns the new end. */
static HOT struct slot *arrive(hpsm_call *call, hpsm_machine *m, struct slot *end,
                               const struct plan *plan, struct move *move, unsigned op,
                               const struct selection *chosen, unsigned may) {
    if (op == HPSM_POP || op == HPSM_POP_TO || (op == HPSM_SWITCH && lifts(move))) {
        if (op == HPSM_SWITCH)
            lift(m, move, chosen);
        /* If what closed was suspended, nothing takes its place. */
        if (op == HPSM_SWITCH || move->closed)
            resume(call, m, end, plan, may);
        return end;
    }
    unsigned order = 0;
    if (covers(op))
        order = ++stacks_of(m)->last_order;
    else if ((may & MAY_STACK) && (order = move->order) != 0)
        stacks_of(m)->gaps--;
    return enter(call, m, end, plan, move, order, may);
}

/* What was true of the machine before a move may not be now. */
static HOT void after_moving(hpsm_call *call, hpsm_machine *m, unsigned may) {
    if ((may & MAY_STACK) && (m->flags & MACHINE_STACKED) && RARELY(stacks_of(m)->gaps))
        hpsm__renumber_pushes(m);
    if (RARELY(m->flags & (MACHINE_KNOWS_DEADLINE | MACHINE_WAITING))) {
        clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
        if (m->flags & MACHINE_WAITING)
            hpsm__review_waiting(call);
    }
}

/* Carries out a step of one move, whose `op` this is, when no slots follow its scope. */
static HOT void execute_one(hpsm_call *call, hpsm_machine *m, struct slot *end,
                            const struct state *last, const struct plan *plan, unsigned op,
                            unsigned may) {
    struct move *move = &call->move;
    call->plan = plan;
    if (op) {
        move->from = last->index;
        end = leave(call, m, end, last, plan, move, op, may);
    }
    if (may == ONLY_ACTS || (plan->checks & may & (CHECK_TIMER | CHECK_ACTION)))
        act(call, plan, !op || move->source < end ? move->source : NULL, may);
    if (!op)
        return;
    arrive(call, m, end, plan, move, op, NULL, may);
    after_moving(call, m, op == HPSM_PUSH ? PLAIN : may); /* A push leaves no gaps. */
    if (call->observers)
        notify_observers(call, plan, move, may);
}

/* Notes in `nth` the order of the moves' scopes, and returns how many there are. They do not
 * overlap, and are in order already unless one region pushes or resets in another. */
static unsigned sort_by_scope(struct move *moves, unsigned count) {
    unsigned sorted = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!moves[i].plan.op)
            continue;
        struct move *at = &moves[sorted++];
        for (; at > moves && moves[at[-1].nth].inside > moves[i].inside; at--)
            at->nth = at[-1].nth;
        at->nth = (uint16_t)i;
    }
    return sorted;
}

/* Where a transition's source is once every scope has been left, or NULL if it has exited. */
static OUT_OF_LINE struct slot *find_parked_source(const hpsm_machine *m, const struct move *moves,
                                                   unsigned scopes, struct slot *source) {
    const struct move *before = NULL; /* The last whose scope ends before it, */
    const struct move *after = NULL;  /* and the next. */
    for (unsigned low = 0; source && low < scopes;) {
        unsigned middle = (low + scopes) / 2;
        const struct move *move = &moves[moves[middle].nth];
        if (&m->slots[move->end] <= source) {
            before = move;
            low = middle + 1;
        } else {
            after = move;
            scopes = middle;
        }
    }
    if (after && source >= after->inside && !covers(after->plan.op))
        return NULL;
    return before ? source + (before->parked - &m->slots[before->end]) : source;
}

/* Finds the activation that a move leaves, and the leaf in it. Returns the last slot of it. */
static struct slot *find_top_of_move(const hpsm_machine *m, struct move *move) {
    move->inside = child_back_to(m, move->inside, move->plan.scope);
    move->from = hpsm__top_leaf(m, move->inside);
    return hpsm__subtree_end(m, move->inside) - 1;
}

/* Carries out any step: the same phases, each over all of its moves. When every move is a change,
 * they were chosen in the order of their scopes, so only the general copy sorts them. */
static HOT void execute_all(hpsm_call *call, hpsm_machine *m, const struct selection *chosen,
                            unsigned may) {
    struct move *moves = chosen->moves;
    bool any = may == GENERAL;
    struct stacks *stacks = machine_part(m, m->chart->layout.stacks); /* Unused if it has none. */
    struct slot *end = end_of_slots(m);
    struct slot *const far_end = &m->slots[m->chart->layout.slot_count];
    struct slot *parked = far_end;
    unsigned scopes = any ? sort_by_scope(moves, chosen->count) : chosen->count;
    for (struct move *nth = moves + scopes; nth != moves;) {
        struct move *move = any ? &moves[(--nth)->nth] : --nth;
        struct slot *last = move->inside;
        const struct state *state = state_at(m, last);
        move->from = last->state;
        if (any || RARELY(state->parent != move->plan.scope)) {
            last = find_top_of_move(m, move);
            state = state_at(m, last);
        }
        move->parked = parked = park(m, stacks, end, parked, last + 1);
        if (any)
            move->end = m->count;
        call->plan = &move->plan;
        end = leave(call, m, last + 1, state, &move->plan, move, any ? move->plan.op : HPSM_CHANGE,
                    may);
    }
    for (const struct move *move = moves; any && move < moves + chosen->count; move++) {
        const struct transition *transition = move->plan.transition;
        if (transition && is_traced(call, may))
            hpsm__trace_state(call, HPSM_TRACE_ACTION, transition->source, transition);
        call->plan = &move->plan;
        if (move->plan.checks & (CHECK_TIMER | CHECK_ACTION))
            act(call, &move->plan, find_parked_source(m, moves, scopes, move->source), may);
    }
    for (struct move *nth = moves; nth < moves + scopes; nth++) {
        struct move *move = any ? &moves[nth->nth] : nth;
        end = unpark(m, stacks, end, parked, move->parked);
        parked = move->parked;
        call->plan = &move->plan;
        end =
            arrive(call, m, end, &move->plan, move, any ? move->plan.op : HPSM_CHANGE, chosen, may);
    }
    if (parked != far_end)
        hpsm__move_gap(m, hpsm__slot_count(m));
    if (scopes > 0)
        after_moving(call, m, may);
    for (const struct move *move = moves; call->observers && move < moves + chosen->count; move++)
        if (move->plan.op)
            notify_observers(call, &move->plan, move, may);
}

/* Settling notes where each step led. */
static HOT void note_end(hpsm_call *call, const struct plan *plan, const struct move *move) {
    call->move.to = plan->op ? move->to : plan->transition->source->index;
}

static OUT_OF_LINE void execute_any(hpsm_call *call, const struct selection *chosen) {
    execute_all(call, call->machine, chosen, GENERAL);
    const struct move *last = &chosen->moves[chosen->count - 1];
    note_end(call, &last->plan, last);
}

OUT_OF_LINE void hpsm__execute_plan(hpsm_call *call, const struct plan *plan) {
    hpsm_machine *m = call->machine;
    if (!FOR_SPEED) /* Nothing calls it then, but it would keep the phases from being merged. */
        return;
    if (plan->op == HPSM_CHANGE && !(m->flags & MACHINE_STACKED))
        execute_one(call, m, end_of_slots(m), last_state(m), plan, HPSM_CHANGE, MAY_CHECK);
    else
        execute_one(call, m, end_of_slots(m), last_state(m), plan, plan->op, MAY_CHECK | MAY_STACK);
    note_end(call, plan, &call->move);
}

static void execute(hpsm_call *call, const struct selection *chosen) {
    if (FOR_SPEED && !chosen->parks && !(call->flags & CALL_TRACED))
        hpsm__execute_plan(call, &call->move.plan);
    else
        execute_any(call, chosen);
}

void hpsm__begin_run(hpsm_call *call) {
    call->plan = &call->move.plan;
    next_serial(call->machine);
    enter_by_descent(call, &call->move.plan, &call->move, 0);
    hpsm__notify_observers(call);
}

void hpsm__fill_vacancy(hpsm_call *call, const struct vacancy *vacancy) {
    hpsm_machine *m = call->machine;
    next_serial(m);
    hpsm__descend_vacancy(&(struct descent){call, enter_visited, NULL, NULL, 0}, vacancy);
    if (!vacancy->suspended)
        return;
    struct slot *top = pause_top(call, m, end_of_slots(m), last_state(m), vacancy->parent, GENERAL);
    if (vacancy->covered)
        cover(m, top);
}

void hpsm__halt(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    const struct state *root = m->chart->states;
    const struct state *last = hpsm__innermost_active(m);
    call->move = (struct move){.plan = {.scope = root, .op = HPSM_STOP}, .from = last->index};
    call->plan = &call->move.plan;
    call->final = call->flags & CALL_FINISHED ? last : root;
    call->flags = (call->flags | CALL_STOPPING) & ~(uint32_t)CALL_FINISHED;
    m->flags |= MACHINE_STOPPED;
    forget_cause(call);
    hpsm__exit_down_to(call, m->slots);
    m->slots->state = call->final->index;
    clear_call_flags(call, CALL_STOPPING);
    hpsm__drop_everything(call);
    after_moving(call, m, GENERAL);
    hpsm__notify_observers(call);
}

/* 4. Notifying */

static HOT void notify_observers(hpsm_call *call, const struct plan *plan, const struct move *move,
                                 unsigned may) {
    const hpsm_move told = public_move(call, plan, move->from, move->to);
    if (is_traced(call, may))
        hpsm__trace_step(call, &(hpsm_trace){.kind = HPSM_TRACE_MOVE,
                                             .state = told.to,
                                             .transition = told.transition,
                                             .move = &told});
    /* An observer may change the list, which observer.c then allows for in these two fields. */
    call->flags |= CALL_NOTIFYING;
    call->late_observer = NULL;
    for (hpsm_observer *at = call->observers; at && at != call->late_observer;
         at = call->next_observer) {
        call->next_observer = observer_after(at);
        if (at->on_state_changed)
            at->on_state_changed(&told, at->user);
    }
    clear_call_flags(call, CALL_NOTIFYING);
}

void hpsm__notify_observers(hpsm_call *call) {
    notify_observers(call, &call->move.plan, &call->move, GENERAL);
}

/* 5. Settling */

/* How many of the last steps before the limit are watched, to name the cycle. */
enum { TRAIL_STEPS = 64 };

/* No caller is left to tell what becomes of it. */
static HOT void perform_queued(hpsm_call *call, hpsm_machine *m) {
    bool plain = FOR_SPEED && call->request.op == HPSM_CHANGE &&
                 !has_stack_or_tracer(call, m, GENERAL) && !m->chart->has_regions;
    hpsm_result result = plain ? perform_move(call, m, HPSM_CHANGE, PLAIN) : perform_any(call);
    if (RARELY(result != HPSM_OK && result != HPSM_DEFERRED))
        hpsm__report_outcome(call, result, true);
}

static void adopt_entry(hpsm_call *call, struct queue *queue, uint32_t index) {
    call->request = entries_of(queue)[index].request;
    if (call->request.op)
        call->asker = entries_of(queue)[index].asker;
    clear_call_flags(call, CALL_PAYLOAD);
    if (entries_of(queue)[index].type_name) {
        call->payload = hpsm__read_payload(queue, index, &call->room);
        call->flags |= CALL_PAYLOAD;
    }
}

void hpsm__perform_delayed(hpsm_call *call, uint32_t index) {
    adopt_entry(call, PART(call->machine, delayed), index);
    hpsm__unqueue(call->machine, PART(call->machine, delayed), index);
    perform_queued(call, call->machine);
}

static OUT_OF_LINE bool take_queued(hpsm_call *call, enum request_kind kind) {
    uint32_t index = 0;
    while (index < call->queue.count && call->entries[index].request.kind != kind)
        index++;
    const struct entry *entry = index < call->queue.count ? &call->entries[index] : NULL;
    if (kind != REQUEST_RAISED || !hpsm__take_done(call, entry)) {
        if (!entry)
            return false;
        adopt_entry(call, &call->queue, index);
        hpsm__unqueue(call->machine, &call->queue, index);
    }
    perform_queued(call, call->machine);
    return true;
}

OUT_OF_LINE bool hpsm__try_any_eventless(hpsm_call *call) {
    struct selection chosen;
    if (select_transitions(call, HPSM_NO_EVENT, &chosen) != HPSM_OK)
        return false;
    execute(call, &chosen);
    return true;
}

/* Offers the released events until one is taken or dropped. One deferred again keeps its place. */
static OUT_OF_LINE bool offer_deferred(hpsm_call *call) {
    struct queue *deferred = deferred_of(call->machine);
    for (uint32_t i = 0; deferred && i < deferred->count; i++) {
        if (!entries_of(deferred)[i].released)
            continue;
        entries_of(deferred)[i].released = false;
        adopt_entry(call, deferred, i);
        struct selection chosen;
        hpsm_result result = select_or_defer(call, &chosen);
        if (result == HPSM_DEFERRED)
            continue;
        hpsm__unqueue(call->machine, deferred, i);
        if (result == HPSM_OK)
            execute(call, &chosen);
        else
            hpsm__report_outcome(call, result, true);
        return true;
    }
    return false;
}

static HOT bool take_eventless(hpsm_call *call, hpsm_machine *m) {
    if (!may_fire(call, m))
        return false;
    forget_cause(call);
    return try_eventless(call, m, last_state(m), GENERAL);
}

static HOT bool has_queue(const hpsm_call *call) {
    return RARELY(call->flags & CALL_QUEUE);
}

/* In the order that docs/rules.md gives. */
static HOT bool take_next_step(hpsm_call *call, hpsm_machine *m) {
    if (RARELY(call->flags & CALL_FINISHED))
        hpsm__halt(call);
    if (FOR_SPEED && (call->flags & CALL_LONE_MOVE)) {
        call->request = (struct request){.target = call->lone_target, .op = call->lone_op};
        clear_call_flags(call, CALL_LONE_MOVE | CALL_PAYLOAD);
        perform_queued(call, m);
        return true;
    }
    return (has_queue(call) && take_queued(call, REQUEST_MOVE)) || take_eventless(call, m) ||
           (has_queue(call) && take_queued(call, REQUEST_RAISED)) ||
           (RARELY(m->flags & MACHINE_WAITING) && offer_deferred(call)) ||
           (has_queue(call) && take_queued(call, REQUEST_SENT)) ||
           /* A guard that said no may have asked for something since: go round again. */
           (RARELY(call->flags & (CALL_QUEUE | CALL_LONE_MOVE)) &&
            (!has_queue(call) || call->queue.count > 0));
}

/* Notes where a step led, and gives up after the last one that is allowed. */
static APART bool gives_up(hpsm_call *call, int64_t left) {
    if (left == TRAIL_STEPS - 1 || left == call->machine->chart->step_limit)
        memset(call->trail, 0, sizeof call->trail);
    state_index *trail = call->trail;
    while (trail < call->trail + TRAIL_STATES - 1 && *trail && *trail != call->move.to)
        trail++;
    if (!*trail)
        *trail = call->move.to;
    if (left > 0 || (call->machine->flags & MACHINE_STOPPED) || (call->flags & CALL_FINISHED))
        return false;
    hpsm__drop_unsettled(call);
    hpsm__report_cycle(call);
    return true;
}

hpsm_result hpsm__settle(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    call->move.to = 0;
    clear_call_flags(call, CALL_POLLING | CALL_NO_MOVE);
    for (int64_t left = m->chart->step_limit; take_next_step(call, m); left--)
        if (RARELY(left < TRAIL_STEPS) && gives_up(call, left))
            return HPSM_E_STEP_LIMIT;
    forget_cause(call);
    clear_call_flags(call, CALL_UNSETTLED | CALL_QUEUE);
    return HPSM_OK;
}
