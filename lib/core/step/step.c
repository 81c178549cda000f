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

#include "../machine/history.h"
#include "descent.h"
#include "observer.h"
#include "plan.h"
#include "waiting.h"

/* What selecting gives: one plan, whose move is the call's; or in regions, the machine's `moves`.
 */
struct selection {
    const struct plan *plan;
    unsigned count;
};

static HOT hpsm_result select_or_defer(hpsm_call *call, hpsm_machine *m, struct slot *last,
                                       struct selection *chosen, unsigned may);
static HOT void execute(hpsm_call *call, hpsm_machine *m, struct slot *end, const struct plan *plan,
                        unsigned op, unsigned may);
static void execute_in_regions(hpsm_call *call, struct move *moves, unsigned count);
static HOT void notify_observers(hpsm_call *call, const struct plan *plan, const struct move *move,
                                 unsigned may);

/* 1. Taking a request */

static HOT bool is_plain(const hpsm_call *call) {
    return HAS_PLAIN_COPY && !(call->flags & CALL_TRACED) &&
           !(call->machine->flags & MACHINE_STACKED);
}

static OUT_OF_LINE void execute_plan(hpsm_call *call, const struct plan *plan) {
    hpsm_machine *m = call->machine;
    if (is_plain(call) && plan->op == HPSM_CHANGE)
        execute(call, m, end_of_slots(m), plan, HPSM_CHANGE, PLAIN);
    else
        execute(call, m, end_of_slots(m), plan, plan->op, GENERAL);
}

static HOT void execute_selected(hpsm_call *call, struct selection chosen) {
    if (chosen.plan)
        execute_plan(call, chosen.plan);
    else
        execute_in_regions(call, PART(call->machine, moves), chosen.count);
}

static HOT hpsm_result perform_event(hpsm_call *call, hpsm_machine *m, struct slot *last,
                                     unsigned may) {
    struct selection chosen = {0};
    hpsm_result result = select_or_defer(call, m, last, &chosen, may);
    if (result == HPSM_OK) {
        if (may == PLAIN && chosen.plan->op == HPSM_CHANGE)
            execute(call, m, last + 1, chosen.plan, HPSM_CHANGE, PLAIN);
        else if (may == PLAIN && !chosen.plan->op)
            execute(call, m, last + 1, chosen.plan, 0, PLAIN);
        else
            execute_selected(call, chosen);
    } else if (may != PLAIN && result == HPSM_DEFERRED) {
        if (!hpsm__can_wait(call, false, call_payload(call)))
            return HPSM_E_QUEUE_FULL;
        hpsm__add_deferred(m, &call->request, call_payload(call));
    }
    return result;
}

static OUT_OF_LINE hpsm_result perform_any_event(hpsm_call *call) {
    return perform_event(call, call->machine, end_of_slots(call->machine) - 1, GENERAL);
}

static HOT hpsm_result perform_move_as(hpsm_call *call, hpsm_machine *m, struct slot *last,
                                       unsigned op, unsigned may) {
    hpsm_result result = plan_request(call, m, last, op, may);
    if (RARELY(result != HPSM_OK)) {
        call->refusal.transition = NULL;
        call->refusal.culprit = call->culprit;
        return result;
    }
    /* Closing a covered state leaves slots after it, just as a move in a region does. */
    bool covered = op == HPSM_POP && RARELY(!is_active(call->move.inside));
    if (covered || ((may & IN_REGIONS) && state_at(m, last)->region))
        execute_in_regions(call, &call->move, 1);
    else if (may & IN_REGIONS)
        execute_plan(call, &call->move.plan);
    else
        execute(call, m, last + 1, &call->move.plan, op, may);
    if (covered && call_payload(call)) /* Nothing resumed to read the result. */
        hpsm__drop(call, &call->request, call_payload(call), HPSM_UNHANDLED);
    return HPSM_OK;
}

static OUT_OF_LINE hpsm_result perform_any_move(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    if (call->request.op != HPSM_STOP)
        return perform_move_as(call, m, end_of_slots(m) - 1, call->request.op,
                               GENERAL | IN_REGIONS);
    hpsm__halt(call);
    return HPSM_OK;
}

/* Makes one step of the call's request, whose `op` this is. It reports no refusal. */
static HOT hpsm_result perform(hpsm_call *call, hpsm_machine *m, unsigned op, unsigned may) {
    struct slot *last = end_of_slots(m) - 1;
    if (!op && may == PLAIN && state_at(m, last)->is_plain)
        return perform_event(call, m, last, PLAIN);
    if (!op)
        return perform_any_event(call);
    if (HAS_PLAIN_COPY && !is_traced(call, may) && !RARELY(state_at(m, last)->region)) {
        if (op == HPSM_PUSH)
            return perform_move_as(call, m, last, HPSM_PUSH, MAY_STACK);
        if (op == HPSM_POP)
            return perform_move_as(call, m, last, HPSM_POP, MAY_STACK);
        if (op == HPSM_CHANGE && !(m->flags & MACHINE_STACKED))
            return perform_move_as(call, m, last, HPSM_CHANGE, PLAIN);
    }
    return perform_any_move(call);
}

static HOT bool is_at_rest(const hpsm_call *call, hpsm_machine *m) {
    return !RARELY((call->flags & CALL_UNSETTLED) || may_fire(m, call->flags & CALL_TRACED));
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

static HOT hpsm_result run_request(hpsm_machine *m, struct request request,
                                   const hpsm_payload *payload, unsigned may) {
    hpsm_call call;
    open_call(&call, m, may);
    call.request = request;
    hpsm_result result = admit(&call, &call.request, payload, may);
    if (RARELY(result != HPSM_OK))
        return close_call(&call, result);
    if (payload)
        adopt_payload(&call, payload);
    result = perform(&call, m, request.op, may);
    if (result == HPSM_OK)
        return close_call(&call, is_at_rest(&call, m) ? HPSM_OK : hpsm__settle(&call));
    if (result != HPSM_DEFERRED)
        report_outcome(&call, result, false);
    if (!request.op && !is_at_rest(&call, m))
        result = settle_after(&call, result);
    return close_call(&call, result);
}

hpsm_result hpsm__submit(hpsm_machine *m, struct request request, const hpsm_payload *payload) {
    if (!m)
        return HPSM_E_ARGUMENT;
    if (m->flags & MACHINE_BUSY)
        return hpsm__enqueue(m->call, request, payload);
    return run_request(m, request, payload, GENERAL);
}

static HOT hpsm_result submit(hpsm_machine *m, struct request request, const hpsm_payload *payload,
                              unsigned may) {
    unsigned more = MACHINE_BUSY | MACHINE_STOPPED | MACHINE_TRACED;
    if (!(may & MAY_STACK))
        more |= MACHINE_STACKED;
    if (!HAS_PLAIN_COPY || RARELY(!m || (m->flags & more)))
        return hpsm__submit(m, request, payload);
    return run_request(m, request, payload, may);
}

hpsm_result hpsm_machine_send(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload) {
    return submit(machine, (struct request){.id = event, .kind = REQUEST_SENT}, payload, PLAIN);
}

hpsm_result hpsm_machine_move(hpsm_machine *machine, hpsm_op op, hpsm_id target,
                              const hpsm_payload *payload) {
    if (RARELY(op < HPSM_CHANGE || op > HPSM_POP_TO))
        return HPSM_E_ARGUMENT;
    return submit(machine, (struct request){.id = target, .op = (uint8_t)op}, payload, MAY_STACK);
}

/* 2. Selecting */

static HOT void trace_verdict(hpsm_call *call, const struct transition *transition,
                              hpsm_result verdict, uint64_t left, unsigned may) {
    if (is_traced(call, may))
        hpsm__trace_verdict(call, transition, verdict, left);
}

/* An any-state transition is passed over while its target is active or suspended. */
static OUT_OF_LINE bool is_redundant(hpsm_call *call, const struct transition *transition) {
    const struct state *target = &call->machine->chart->states[transition->plan.target];
    call->culprit = target->kind == STATE_HISTORY ? target->parent : target;
    if (!transition->plan.op || hpsm__find_newest(call->machine, call->culprit, 0) == NO_SLOT)
        return false;
    trace_verdict(call, transition, HPSM_E_ON_STACK, 0, GENERAL);
    return true;
}

static HOT bool guard_agrees(hpsm_call *call, const struct transition *transition,
                             struct slot *source) {
    begin_transition(call, transition, source);
    bool agrees = transition->desc.guard(call);
    end_transition(call);
    return agrees;
}

/* Gives a transition's plan if it is enabled: its timer, its guard and its move's rules all agree,
 * asked in that order. */
static HOT const struct plan *try_transition(hpsm_call *call, hpsm_machine *m,
                                             const struct transition *transition, struct slot *leaf,
                                             struct move *move, unsigned may) {
    const struct plan *plan = &transition->plan;
    unsigned checks = transition->checks;
    if (may & IN_REGIONS)
        move->inside = leaf;
    if ((may & MAY_STACK) && (m->flags & MACHINE_STACKED) && plan->op == HPSM_CHANGE &&
        (child_back_to(m, leaf, plan->scope)->flags & SLOT_PUSHED))
        checks |= CHECK_STACK;
    if (!checks && !is_traced(call, may))
        return plan;

    /* With no stack and no regions, a state's depth tells its slot. */
    struct slot *source = NULL;
    if (checks & CHECK_SOURCE)
        source = may == PLAIN ? &m->slots[transition->source->depth - 1]
                              : slot_back_to(leaf, transition->source);
    move->source = source;
    if (checks == (CHECK_SOURCE | CHECK_ACTION) && !is_traced(call, may))
        return plan;
    if (((checks & CHECK_POLLED) && !(call->flags & CALL_POLLING)) ||
        ((may & MAY_DETOUR) && (checks & CHECK_ANY_STATE) && is_redundant(call, transition)))
        return NULL;

    HPSM_ASSERT(source || !(checks & CHECK_TIMER));
    uint64_t left = 0;
    hpsm_result verdict = HPSM_OK;
    if ((checks & CHECK_TIMER) &&
        (left = timer_left(&timers_of(m, source)[transition->timer], source)) > 0) {
        verdict = HPSM_TOO_SOON;
    } else if ((checks & CHECK_GUARD) && !guard_agrees(call, transition, source)) {
        verdict = HPSM_GUARDED;
    } else if (checks & CHECK_STACK) {
        verdict = hpsm__plan_transition(call, move, transition, leaf);
        plan = &move->plan;
    } else if (checks & CHECK_PAYLOAD) {
        verdict = check_payload(call, plan, leaf);
    }
    trace_verdict(call, transition, verdict, left, may);
    if (verdict == HPSM_OK)
        return plan;
    if (!call->refusal.transition) {
        call->refusal.code = verdict;
        call->refusal.transition = transition;
        call->refusal.culprit = verdict < 0 ? call->culprit : NULL;
    }
    return NULL;
}

/* The transition of `source` that an event tries after `tried`, or first for NULL. */
static HOT const struct transition *next_candidate(const hpsm_call *call,
                                                   const struct state *source, hpsm_id event,
                                                   const struct transition *tried, unsigned may) {
    if ((may & MAY_DETOUR) && RARELY(source->has_patterns))
        return hpsm__next_matching(call->machine->chart, source, event, tried);
    return tried ? tried->next_alike : first_on(source, event);
}

/* Climbs from `state` until a transition is enabled or a state defers the event. In regions,
 * `asked` says by depth which of the leaf's ancestors an earlier leaf has climbed to. */
static HOT const struct plan *climb(hpsm_call *call, hpsm_machine *m, const struct state *state,
                                    hpsm_id event, struct slot *leaf, struct move *move,
                                    bool *asked, unsigned may) {
    for (;;) {
        const struct plan *plan;
        const struct transition *tried = NULL;
        while ((tried = next_candidate(call, state, event, tried, may)) != NULL)
            if ((plan = try_transition(call, m, tried, leaf, move, may)) != NULL)
                return plan;
        if ((may & MAY_DETOUR) && RARELY(state->desc->defer) &&
            hpsm__defers(m->chart, state, event))
            return NULL;
        state = state->handler;
        if (!state || (asked && asked[state->depth]))
            return NULL;
        if (asked)
            asked[state->depth] = true;
    }
}

static bool conflict(const struct plan *a, const struct plan *b) {
    return a->op && (holds(a->scope, b->scope) || holds(b->scope, a->scope));
}

/* Adds the move at `moves[count]` to those before it, and returns how many there are then. Of two
 * that conflict the earlier wins, unless the later's source lies within its own. */
static OUT_OF_LINE unsigned resolve_conflicts(hpsm_call *call, struct move *moves, unsigned count) {
    const struct plan *later = &moves[count].plan;
    for (const struct move *earlier = moves + count; earlier-- > moves;) {
        if (conflict(&earlier->plan, later) &&
            !holds(earlier->plan.transition->source, later->transition->source)) {
            trace_verdict(call, later->transition, HPSM_OVERRULED, 0, GENERAL);
            call->claimed -= later->takes_copy;
            return count;
        }
    }
    unsigned left = 0;
    for (unsigned i = 0; i <= count; i++) {
        if (i < count && conflict(&moves[i].plan, later)) {
            trace_verdict(call, moves[i].plan.transition, HPSM_OVERRULED, 0, GENERAL);
            call->claimed -= moves[i].plan.takes_copy;
        } else {
            moves[left++] = moves[i];
        }
    }
    return left;
}

static OUT_OF_LINE unsigned select_in_regions(hpsm_call *call, hpsm_id event, struct move *moves) {
    hpsm_machine *m = call->machine;
    if (!hpsm__is_handled(m->chart, event)) /* Such as each region's done event. */
        return 0;
    bool asked[HPSM_MAX_DEPTH + 1];
    asked[0] = false;
    call->claimed = 0;
    struct move *move = moves;
    unsigned scopes_end = 0; /* A scope from here on can conflict with none so far. */
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++) {
        const struct state *state = state_at(m, slot);
        asked[state->depth] = false;
        if (!is_leaf(state) || !is_active(slot))
            continue;
        HPSM_ASSERT(move < moves + m->chart->states->leaves);
        const struct plan *plan =
            climb(call, m, state, event, slot, move, asked, GENERAL | IN_REGIONS);
        if (!plan)
            continue;
        const struct state *scope = plan->scope;
        move->plan = *plan;
        call->claimed += plan->takes_copy;
        if (scope && RARELY(scope->index < scopes_end)) {
            move = moves + resolve_conflicts(call, moves, (unsigned)(move - moves)) - 1;
            scope = move->plan.scope;
        }
        if (scope && scope->end > scopes_end)
            scopes_end = scope->end;
        move++;
    }
    return (unsigned)(move - moves);
}

/* Picks the transitions that an event enables. With none, it says why, and so does the call. */
static HOT hpsm_result select_transitions(hpsm_call *call, hpsm_machine *m, struct slot *last,
                                          hpsm_id event, struct selection *chosen, unsigned may) {
    const struct state *leaf = state_at(m, last);
    const struct plan *plan = NULL;
    call->refusal.transition = NULL;
    /* Any-state transitions come first, and an enabled one is the whole step. */
    if ((may & MAY_DETOUR) && m->chart->any->transitions)
        plan = climb(call, m, m->chart->any, event, last, &call->move, NULL, may);
    if ((may & MAY_DETOUR) && leaf->region) {
        struct move *moves = PART(m, moves);
        if (plan) {
            *moves = call->move;
            moves->plan = *plan;
        }
        chosen->count = plan ? 1 : select_in_regions(call, event, moves);
    } else {
        chosen->plan = plan ? plan : climb(call, m, leaf, event, last, &call->move, NULL, may);
    }
    if (chosen->plan || chosen->count > 0)
        return HPSM_OK;
    if (call->refusal.transition)
        return call->refusal.code;
    call->refusal.culprit = NULL;
    return HPSM_UNHANDLED;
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
static HOT hpsm_result select_or_defer(hpsm_call *call, hpsm_machine *m, struct slot *last,
                                       struct selection *chosen, unsigned may) {
    hpsm_id event = call->request.id;
    trace_state(call, HPSM_TRACE_EVENT, NULL, may);
    if ((may & MAY_DETOUR) && call->request.token) {
        const struct slot *slot = hpsm__find_token(m, call->request.token);
        if (!slot || !is_active(slot))
            return hold_back(call, slot);
    }
    hpsm_result result = select_transitions(call, m, last, event, chosen, may);
    if ((may & MAY_DETOUR) && result != HPSM_OK && m->chart->has_defers)
        for (const struct slot *slot = end_of_slots(m); slot > m->slots;)
            if (hpsm__defers(m->chart, state_at(m, --slot), event))
                return hold_back(call, slot);
    return result;
}

static OUT_OF_LINE hpsm_result select_any(hpsm_call *call, struct selection *chosen) {
    hpsm_machine *m = call->machine;
    *chosen = (struct selection){0};
    if (call->request.id)
        return select_or_defer(call, m, end_of_slots(m) - 1, chosen, GENERAL);
    return select_transitions(call, m, end_of_slots(m) - 1, HPSM_NO_EVENT, chosen, GENERAL);
}

hpsm_result hpsm__select_only(hpsm_call *call) {
    struct selection chosen;
    return select_any(call, &chosen);
}

/* 3. Executing
 *
 * Whatever follows a move's scope is parked first, so a move always works on the last slots. These
 * functions pass along `end`, which is the machine's end_of_slots().
 */

/* Exits the top of a scope's stack, with all that it holds. Returns the slot that it was in. */
static HOT struct slot *exit_top(hpsm_call *call, hpsm_machine *m, struct slot *end,
                                 const struct state *scope, unsigned may) {
    if (RARELY(m->chart->has_history))
        hpsm__record_history(m, child_back_to(m, end - 1, scope));
    const struct state *state;
    do {
        HPSM_ASSERT(end == end_of_slots(m) && end > m->slots);
        state = state_at(m, --end);
        trace_state(call, HPSM_TRACE_EXIT, state, may);
        run_hook(call, end, state->on_exit);
        m->count--;
        if ((may & MAY_STACK) && (end->flags & (SLOT_PUSHED | SLOT_COVERED)))
            unstack(m, end);
    } while (state->parent != scope);
    return end;
}

/* Exits one activation after another from a scope's stack, until the slots end at `first`. */
static OUT_OF_LINE void exit_down_to(hpsm_call *call, const struct slot *first) {
    hpsm_machine *m = call->machine;
    const struct state *scope = state_at(m, first)->parent;
    while (end_of_slots(m) > first)
        exit_top(call, m, end_of_slots(m), scope, GENERAL);
}

/* Suspends the top of a scope's stack, with all that is active in it. Returns its slot. */
static HOT struct slot *pause_top(hpsm_call *call, const hpsm_machine *m, struct slot *slot,
                                  const struct state *scope, unsigned may) {
    const struct state *state;
    do {
        state = state_at(m, --slot);
        if (RARELY(!is_active(slot)))
            continue;
        trace_state(call, HPSM_TRACE_PAUSE, state, may);
        run_hook(call, slot, state->desc->on_pause);
        slot->flags = (uint8_t)((slot->flags | SLOT_SUSPENDED) & ~SLOT_DUE);
    } while (state->parent != scope);
    return slot;
}

/* Closes whatever covers a pop to's target or a state that holds it, outer stacks first. */
static OUT_OF_LINE void uncover_target(hpsm_call *call, const struct state *state) {
    hpsm_machine *m = call->machine;
    struct gap gap = gap_of(m);
    slot_index parked = gap.stacks->parked;
    const struct slot *target = &m->slots[hpsm__find_newest(m, state, SLOT_SUSPENDED)];
    HPSM_ASSERT(target < gap.end);
    for (struct slot *slot = m->slots; slot <= target; slot++) {
        if (!(slot->flags & SLOT_COVERED))
            continue;
        struct slot *above = hpsm__subtree_end(m, slot);
        if (above <= target) {
            slot = above - 1;
            continue;
        }
        park(m, &gap, hpsm__subtree_end(m, hpsm__stack_top(m, above)));
        exit_down_to(call, gap.end = above);
        uncover(m, slot);
    }
    unpark(m, &gap, parked);
}

/* The exits or pauses of a move. Returns the new end. */
static HOT struct slot *leave(hpsm_call *call, hpsm_machine *m, struct slot *end,
                              const struct plan *plan, struct move *move, unsigned op,
                              unsigned may) {
    if (op == HPSM_CHANGE) {
        end = exit_top(call, m, end, plan->scope, may);
        /* What takes the place of a pushed state counts as pushed when that was. */
        if (may & MAY_STACK)
            move->order = RARELY(end->flags & SLOT_PUSHED) ? hpsm__reserve_order(m, end) : 0;
        return end;
    }
    if (op == HPSM_PUSH) {
        cover(m, pause_top(call, m, end, plan->scope, may));
        return end;
    }
    if (op == HPSM_POP) {
        end = exit_top(call, m, end, plan->scope, may);
        move->closed = is_active(end) ? end->state : 0;
        if (!(end->flags & SLOT_COVERED))
            uncover(m, child_back_to(m, end - 1, plan->scope));
        return end;
    }
    move->order = 0;
    move->closed = move->inside->state;
    if (op == HPSM_RESET)
        exit_down_to(call, hpsm__stack_bottom(m, move->inside));
    else
        uncover_target(call, &m->chart->states[plan->target]);
    return end_of_slots(m);
}

/* Where a transition's source is once every scope has been left, or NULL if it has exited. */
static OUT_OF_LINE struct slot *find_parked_source(hpsm_machine *m, const struct move *moves,
                                                   unsigned scopes, struct slot *source) {
    unsigned before = 0; /* How many scopes end before it. */
    for (unsigned after = scopes; source && before < after;) {
        unsigned middle = (before + after) / 2;
        if (&m->slots[moves[moves[middle].nth].end] <= source)
            before = middle + 1;
        else
            after = middle;
    }
    const struct move *next = &moves[before < scopes ? moves[before].nth : 0];
    if (!source || (before < scopes && source >= next->inside && next->plan.op != HPSM_PUSH))
        return NULL;
    const struct move *previous = &moves[before > 0 ? moves[before - 1].nth : 0];
    return before > 0 ? source + (previous->parked - previous->end) : source;
}

static HOT bool announce_action(hpsm_call *call, const struct transition *transition,
                                unsigned may) {
    if (is_traced(call, may))
        hpsm__trace_state(call, HPSM_TRACE_ACTION, transition->source, transition);
    return transition->checks & (CHECK_TIMER | CHECK_ACTION);
}

/* `source` is NULL if the move has exited it. */
static HOT void act(hpsm_call *call, const struct transition *transition, struct slot *source) {
    HPSM_ASSERT(!source || source->state == transition->source->index);
    if (RARELY(is_timed(transition)) && source)
        hpsm__timer_fired(call->machine, source, transition);
    if (transition->desc.action) {
        begin_transition(call, transition, source);
        transition->desc.action(call);
        end_transition(call);
    }
}

void hpsm__arm_timer(hpsm_call *call, struct slot *slot, const struct transition *transition) {
    double seconds = transition->desc.after;
    if (transition->desc.after_fn) {
        begin_transition(call, transition, slot);
        seconds = transition->desc.after_fn(call);
        end_transition(call);
    }
    uint64_t period = 0;
    if (seconds > 0)
        period = seconds <= MAX_SECONDS ? to_nanoseconds(seconds) : NEVER;
    timers_of(call->machine, slot)[transition->timer] = (struct timer){.period = period};
}

/* What follows a state's `on_enter`, if it has timers or is final. */
static OUT_OF_LINE void finish_entering(hpsm_call *call, struct slot *slot,
                                        const struct state *state) {
    const struct state *parent = state->parent;
    for (uint32_t i = 0; i < state->timer_count; i++)
        hpsm__arm_timer(call, slot, timed_of(state)[i]);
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
    add_slot(m, slot, state, order);
    trace_state(call, HPSM_TRACE_ENTER, state, may);
    run_hook(call, slot, state->on_enter);
    if (RARELY(state->is_final_or_timed))
        finish_entering(call, slot, state);
}

/* Only the first state that a move enters can be pushed. */
static void enter_visited(struct descent *descent, const struct state *state) {
    hpsm_machine *m = descent->call->machine;
    if (descent->order)
        stacks_of(m)->gaps--;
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
    if (RARELY(!state)) {
        enter_by_descent(call, plan, move, order);
        return end_of_slots(m);
    }
    move->to = state->index;
    if (state->parent == plan->scope) {
        enter_state(call, m, end, state, order, may);
        return end + 1;
    }
    /* States know only their parents, so the way down is noted going up. */
    const struct state *line[HPSM_MAX_DEPTH];
    const struct state **next = line;
    for (; state != plan->scope; state = state->parent)
        *next++ = state;
    for (; next > line; order = 0)
        enter_state(call, m, end++, *--next, order, may);
    return end;
}

static HOT void resume(hpsm_call *call, hpsm_machine *m, struct slot *end, const struct plan *plan,
                       struct move *move, unsigned may) {
    struct slot *slot = child_back_to(m, end - 1, plan->scope);
    move->to = slot + 1 == end ? slot->state : hpsm__top_leaf(m, slot);
    call->resuming = move;
    call->flags |= CALL_RESUMING;
    do {
        if (RARELY(slot->flags & SLOT_COVERED))
            slot = hpsm__stack_top(m, slot);
        const struct state *state = state_at(m, slot);
        slot->flags &= (uint8_t)~SLOT_SUSPENDED;
        trace_state(call, HPSM_TRACE_RESUME, state, may);
        run_hook(call, slot, state->desc->on_resume);
    } while (++slot < end);
    clear_call_flags(call, CALL_RESUMING);
}

/* The enters or resumes of a move. Returns the new end. */
static HOT struct slot *arrive(hpsm_call *call, hpsm_machine *m, struct slot *end,
                               const struct plan *plan, struct move *move, unsigned op,
                               unsigned may) {
    if (op == HPSM_POP || op == HPSM_POP_TO) {
        if (move->closed)
            resume(call, m, end, plan, move, may);
        else /* What closed was suspended, so nothing takes its place. */
            move->to = hpsm__innermost_active(m)->index;
        return end;
    }
    unsigned order = 0;
    if (op == HPSM_PUSH)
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

/* Carries out one plan, whose `op` this is. */
static HOT void execute(hpsm_call *call, hpsm_machine *m, struct slot *end, const struct plan *plan,
                        unsigned op, unsigned may) {
    const struct transition *transition = plan->transition;
    struct move *move = &call->move;
    if (op) {
        move->from = end[-1].state;
        end = leave(call, m, end, plan, move, op, may);
    }
    if (transition && announce_action(call, transition, may))
        act(call, transition, !op || move->source < end ? move->source : NULL);
    if (!op) {
        move->to = transition->source->index;
        return;
    }
    arrive(call, m, end, plan, move, op, may);
    after_moving(call, m, may);
    if (call->observers)
        notify_observers(call, plan, move, may);
}

/* Returns how many are moves. Their scopes do not overlap, and are in order already unless one
 * region moves another. */
static unsigned sort_by_scope(struct move *moves, unsigned count) {
    unsigned sorted = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!moves[i].plan.op)
            continue;
        unsigned n = sorted++;
        for (; n > 0 && moves[moves[n - 1].nth].inside > moves[i].inside; n--)
            moves[n].nth = moves[n - 1].nth;
        moves[n].nth = (uint16_t)i;
    }
    return sorted;
}

/* Notes where a move's scope lies, and parks what follows it. */
static HOT void reach_scope(hpsm_machine *m, struct gap *gap, struct move *move) {
    struct slot *top = child_back_to(m, move->inside, move->plan.scope);
    bool alone = is_leaf(state_at(m, top));
    move->inside = top;
    move->from = alone ? top->state : hpsm__top_leaf(m, top);
    park(m, gap, alone ? top + 1 : hpsm__subtree_end(m, top));
    move->end = m->count;
    move->parked = gap->stacks->parked;
}

/* The same phases as execute(), each over several plans that do not conflict. */
static HOT void execute_all(hpsm_call *call, struct move *moves, unsigned count, unsigned may) {
    hpsm_machine *m = call->machine;
    struct gap gap = gap_of(m);
    const struct move *last = moves + sort_by_scope(moves, count);
    for (const struct move *nth = last; nth > moves;) {
        struct move *move = &moves[(--nth)->nth];
        unsigned op = may & MAY_STACK ? move->plan.op : HPSM_CHANGE;
        reach_scope(m, &gap, move);
        gap.end = leave(call, m, gap.end, &move->plan, move, op, may);
    }
    for (struct move *move = moves; move < moves + count; move++) {
        const struct transition *transition = move->plan.transition;
        if (transition && announce_action(call, transition, may))
            act(call, transition,
                find_parked_source(m, moves, (unsigned)(last - moves), move->source));
    }
    for (const struct move *nth = moves; nth < last; nth++) {
        struct move *move = &moves[nth->nth];
        unsigned op = may & MAY_STACK ? move->plan.op : HPSM_CHANGE;
        unpark(m, &gap, move->parked);
        gap.end = arrive(call, m, gap.end, &move->plan, move, op, may);
    }
    unpark(m, &gap, m->chart->layout.slot_count);
    if (last > moves)
        after_moving(call, m, may);
    for (const struct move *move = moves; move < moves + count && call->observers; move++)
        if (move->plan.op)
            notify_observers(call, &move->plan, move, GENERAL);
}

static OUT_OF_LINE void execute_in_regions(hpsm_call *call, struct move *moves, unsigned count) {
    const struct move *last = &moves[count - 1];
    bool plain = is_plain(call);
    for (const struct move *move = moves; move <= last; move++)
        plain &= move->plan.op <= HPSM_CHANGE;
    if (plain)
        execute_all(call, moves, count, PLAIN);
    else
        execute_all(call, moves, count, GENERAL);
    /* Settling notes where each step led. */
    call->move.to = last->plan.op ? last->to : last->plan.transition->source->index;
}

void hpsm__begin_run(hpsm_call *call) {
    enter(call, call->machine, call->machine->slots, &call->move.plan, &call->move, 0, GENERAL);
    hpsm__notify_observers(call);
}

void hpsm__enter_default(hpsm_call *call, const struct slot *parent, const struct state *region) {
    static const state_index no_targets[] = {0};
    hpsm_machine *m = call->machine;
    struct descent descent = {call, enter_visited, NULL, NULL, 0};
    next_serial(m);
    if (region)
        enter_visited(&descent, region);
    hpsm__descend(&descent, region ? region : state_at(m, parent), no_targets);
    if (!is_active(parent))
        pause_top(call, m, end_of_slots(m), state_at(m, parent), GENERAL);
}

void hpsm__halt(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    const struct state *root = m->chart->states;
    const struct state *last = hpsm__innermost_active(m);
    call->move = (struct move){.plan = {.scope = root, .op = HPSM_STOP}, .from = last->index};
    call->final = call->flags & CALL_FINISHED ? last : root;
    call->flags = (call->flags | CALL_STOPPING) & ~(uint32_t)CALL_FINISHED;
    m->flags |= MACHINE_STOPPED;
    forget_cause(call);
    exit_down_to(call, m->slots);
    m->slots->state = call->final->index;
    clear_call_flags(call, CALL_STOPPING);
    hpsm__drop_everything(call);
    after_moving(call, m, GENERAL);
    hpsm__notify_observers(call);
}

/* 4. Notifying */

static HOT void notify_observers(hpsm_call *call, const struct plan *plan, const struct move *move,
                                 unsigned may) {
    const hpsm_chart *chart = call->machine->chart;
    const hpsm_move told = {.machine = call->machine,
                            .op = (hpsm_op)plan->op,
                            .from = chart->states[move->from].id,
                            .to = chart->states[move->to].id,
                            .scope = plan->scope->desc->id,
                            .event = call->request.id,
                            .transition = transition_number(plan->transition),
                            .payload = call_payload(call)};
    if (is_traced(call, may))
        hpsm__trace_move(call, &told);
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
static HOT void perform_queued(hpsm_call *call, hpsm_machine *m, unsigned op) {
    hpsm_result result = perform(call, m, op, GENERAL);
    if (RARELY(result != HPSM_OK && result != HPSM_DEFERRED))
        report_outcome(call, result, true);
}

static HOT void adopt_entry(hpsm_call *call, struct queue *queue, uint32_t index) {
    call->request = entries_of(queue)[index].request;
    clear_call_flags(call, CALL_PAYLOAD);
    if (entries_of(queue)[index].type_name) {
        call->payload = hpsm__read_payload(queue, index, &call->room);
        call->flags |= CALL_PAYLOAD;
    }
}

void hpsm__perform_delayed(hpsm_call *call, uint32_t index) {
    adopt_entry(call, PART(call->machine, delayed), index);
    hpsm__unqueue(call->machine, PART(call->machine, delayed), index);
    perform_queued(call, call->machine, 0);
}

static HOT bool take_queued(hpsm_call *call, hpsm_machine *m, enum request_kind kind) {
    if (!(call->flags & CALL_QUEUE))
        return false;
    uint32_t index = 0;
    while (index < call->queue.count && call->entries[index].request.kind != kind)
        index++;
    const struct entry *entry = index < call->queue.count ? &call->entries[index] : NULL;
    if (kind != REQUEST_RAISED || !hpsm__take_done(call, entry)) {
        if (!entry)
            return false;
        adopt_entry(call, &call->queue, index);
        /* Mostly it is the only one, and then there is nothing to close up. */
        if (call->queue.count == 1 && call->done_taken == call->done_raised)
            clear_call_flags(call, CALL_QUEUE);
        else
            hpsm__unqueue(call->machine, &call->queue, index);
    }
    perform_queued(call, m, kind == REQUEST_MOVE ? call->request.op : 0);
    return true;
}

bool hpsm__try_eventless(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    struct slot *last = end_of_slots(m) - 1;
    struct selection chosen = {0};
    forget_cause(call);
    hpsm_result result;
    if (is_plain(call) && state_at(m, last)->is_plain_eventless)
        result = select_transitions(call, m, last, HPSM_NO_EVENT, &chosen, PLAIN);
    else
        result = select_any(call, &chosen);
    clear_call_flags(call, CALL_POLLING);
    if (result == HPSM_OK)
        execute_selected(call, chosen);
    return result == HPSM_OK;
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
        hpsm_result result = select_any(call, &chosen);
        if (result == HPSM_DEFERRED)
            continue;
        hpsm__unqueue(call->machine, deferred, i);
        if (result == HPSM_OK)
            execute_selected(call, chosen);
        else
            report_outcome(call, result, true);
        return true;
    }
    return false;
}

static HOT bool take_next_step(hpsm_call *call, hpsm_machine *m) {
    if (RARELY(call->flags & CALL_FINISHED))
        hpsm__halt(call);
    if (RARELY(m->flags & MACHINE_STOPPED))
        return false;
    return take_queued(call, m, REQUEST_MOVE) ||
           (may_fire(m, call->flags & CALL_TRACED) && hpsm__try_eventless(call)) ||
           take_queued(call, m, REQUEST_RAISED) ||
           ((m->flags & MACHINE_WAITING) && offer_deferred(call)) ||
           take_queued(call, m, REQUEST_SENT) ||
           ((call->flags & CALL_QUEUE) && call->queue.count > 0); /* A guard has queued it. */
}

/* Notes where a step led, and gives up after the last one that is allowed. */
static OUT_OF_LINE bool is_past_limit(hpsm_call *call, struct refusal *cycle, int64_t left) {
    state_index *trail = cycle->trail;
    while (trail < cycle->trail + TRAIL_STATES - 1 && *trail && *trail != call->move.to)
        trail++;
    if (!*trail)
        *trail = call->move.to;
    if (left > 0 || (call->machine->flags & MACHINE_STOPPED) || (call->flags & CALL_FINISHED))
        return false;
    cycle->code = HPSM_E_STEP_LIMIT;
    hpsm__drop_unsettled(call);
    hpsm__report_refusal(call, cycle, NULL, false);
    return true;
}

hpsm_result hpsm__settle(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    struct refusal cycle = {0};
    call->move.to = 0;
    for (int64_t left = m->chart->step_limit; take_next_step(call, m); left--)
        if (RARELY(left < TRAIL_STEPS) && is_past_limit(call, &cycle, left))
            return HPSM_E_STEP_LIMIT;
    forget_cause(call);
    clear_call_flags(call, CALL_UNSETTLED | CALL_QUEUE);
    return HPSM_OK;
}
