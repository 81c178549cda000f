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
    unsigned checks; /* Of all their plans together. */
};

/* In place of an `op`, when a copy of the code must take each plan's own. */
enum { ANY_OP = UINT8_MAX };

static HOT hpsm_result select_or_defer(hpsm_call *call, hpsm_machine *m, struct slot *last,
                                       struct selection *chosen, unsigned may);
static hpsm_result select_any(hpsm_call *call, struct selection *chosen);
static HOT void execute(hpsm_call *call, hpsm_machine *m, struct slot *end, struct selection chosen,
                        unsigned op, unsigned may);
static HOT void notify_observers(hpsm_call *call, const struct plan *plan, const struct move *move,
                                 unsigned may);

/* 1. Taking a request */

static HOT bool is_plain(const hpsm_call *call) {
    return HAS_PLAIN_COPY && !(call->flags & CALL_TRACED) &&
           !(call->machine->flags & MACHINE_STACKED);
}

static OUT_OF_LINE void execute_any(hpsm_call *call, const struct selection *chosen) {
    hpsm_machine *m = call->machine;
    struct slot *end = end_of_slots(m);
    if (!HAS_PLAIN_COPY)
        execute(call, m, end, *chosen, ANY_OP, GENERAL | (chosen->count ? IN_REGIONS : 0));
    else if (chosen->count && is_plain(call) && !(chosen->checks & CHECK_STACK))
        execute(call, m, end, *chosen, HPSM_CHANGE, IN_REGIONS);
    else if (chosen->count)
        execute(call, m, end, *chosen, ANY_OP, GENERAL | IN_REGIONS);
    else if (is_plain(call) && chosen->plan->op == HPSM_CHANGE)
        execute(call, m, end, *chosen, HPSM_CHANGE, PLAIN);
    else
        execute(call, m, end, *chosen, ANY_OP, GENERAL);
}

static OUT_OF_LINE hpsm_result perform_any_event(hpsm_call *call) {
    struct selection chosen;
    hpsm_result result = select_any(call, &chosen);
    if (result == HPSM_OK)
        execute_any(call, &chosen);
    if (result != HPSM_DEFERRED)
        return result;
    if (!hpsm__can_wait(call, false, call_payload(call)))
        return HPSM_E_QUEUE_FULL;
    hpsm__add_deferred(call->machine, &call->request, call_payload(call));
    return HPSM_DEFERRED;
}

static HOT hpsm_result perform_plain_event(hpsm_call *call, hpsm_machine *m, struct slot *last) {
    struct selection chosen = {0};
    hpsm_result result = select_or_defer(call, m, last, &chosen, PLAIN);
    if (result != HPSM_OK)
        return result;
    if (chosen.plan->op == HPSM_CHANGE)
        execute(call, m, last + 1, chosen, HPSM_CHANGE, PLAIN);
    else if (!chosen.plan->op)
        execute(call, m, last + 1, chosen, 0, PLAIN);
    else
        execute_any(call, &(struct selection){.plan = chosen.plan});
    return HPSM_OK;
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
    bool parks = covered || ((may & IN_REGIONS) && state_at(m, last)->region);
    if (parks || (may & IN_REGIONS))
        execute_any(call, &(struct selection){&call->move.plan, parks, CHECK_STACK});
    else
        execute(call, m, last + 1, (struct selection){.plan = &call->move.plan}, op, may);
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
        return perform_plain_event(call, m, last);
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
    unsigned checks = plan->checks;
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
    HPSM_ASSERT(source || !(checks & CHECK_TIMER));
    uint64_t left = 0;
    if (checks & (CHECK_POLLED | CHECK_ANY_STATE | CHECK_TIMER)) {
        if (((checks & CHECK_POLLED) && !(call->flags & CALL_POLLING)) ||
            ((may & MAY_DETOUR) && (checks & CHECK_ANY_STATE) && is_redundant(call, transition)))
            return NULL;
        if (checks & CHECK_TIMER)
            left = timer_left(&timers_of(m, source)[transition->timer], source);
    }

    hpsm_result verdict = HPSM_OK;
    if (left > 0) {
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

static HOT void select_in_regions(hpsm_call *call, hpsm_machine *m, hpsm_id event,
                                  struct selection *chosen, unsigned may) {
    struct move *moves = PART(m, moves);
    struct move *move = moves;
    unsigned scopes_end = 0; /* A scope from here on can conflict with none so far. */
    bool asked[HPSM_MAX_DEPTH + 1];
    asked[0] = false;
    call->claimed = 0;
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++) {
        const struct state *state = state_at(m, slot);
        asked[state->depth] = false;
        if (!is_leaf(state) || ((may & MAY_STACK) && !is_active(slot)))
            continue;
        HPSM_ASSERT(move < moves + m->chart->states->leaves);
        const struct plan *plan = climb(call, m, state, event, slot, move, asked, may);
        if (!plan)
            continue;
        move->plan = *plan;
        chosen->checks |= plan->checks;
        if (plan->scope && RARELY(plan->scope->index < scopes_end))
            move = moves + resolve_conflicts(call, moves, (unsigned)(move - moves)) - 1;
        if (move->plan.scope && move->plan.scope->end > scopes_end)
            scopes_end = move->plan.scope->end;
        move++;
    }
    chosen->count = (unsigned)(move - moves);
}

/* Picks the transitions that an event enables. With none, it says why, and so does the call. */
static HOT hpsm_result select_transitions(hpsm_call *call, hpsm_machine *m, struct slot *last,
                                          hpsm_id event, struct selection *chosen, unsigned may) {
    const struct state *leaf = state_at(m, last);
    bool in_regions = (may & MAY_DETOUR) && leaf->region;
    call->refusal.transition = NULL;
    /* Any-state transitions come first, and an enabled one is the whole step. */
    if ((may & MAY_DETOUR) && m->chart->has_any_state &&
        (chosen->plan = climb(call, m, m->chart->any, event, last, &call->move, NULL, may))) {
        call->move.plan = *chosen->plan;
        chosen->count = in_regions;
        chosen->checks = chosen->plan->checks;
    } else if (!in_regions) {
        chosen->plan = climb(call, m, leaf, event, last, &call->move, NULL, may);
    } else if (hpsm__is_handled(m->chart, event)) { /* Each region's done event mostly is not. */
        if (is_plain(call))
            select_in_regions(call, m, event, chosen, MAY_DETOUR | IN_REGIONS);
        else
            select_in_regions(call, m, event, chosen, GENERAL | IN_REGIONS);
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
                                 const struct plan *plan, unsigned may) {
    if (RARELY(m->chart->has_history))
        hpsm__record_history(m, child_back_to(m, end - 1, plan->scope));
    const struct state *state;
    do {
        HPSM_ASSERT(end == end_of_slots(m) && end > m->slots);
        state = state_at(m, --end);
        trace_state(call, HPSM_TRACE_EXIT, state, may);
        run_hook(call, end, state->on_exit);
        m->count--;
        if ((may & MAY_STACK) && (end->flags & (SLOT_PUSHED | SLOT_COVERED)))
            unstack(m, end);
    } while (state->parent != plan->scope);
    return end;
}

/* Exits one activation after another from a scope's stack, until the slots end at `first`. */
static OUT_OF_LINE void exit_down_to(hpsm_call *call, const struct slot *first) {
    hpsm_machine *m = call->machine;
    const struct plan plan = {.scope = state_at(m, first)->parent};
    while (end_of_slots(m) > first)
        exit_top(call, m, end_of_slots(m), &plan, GENERAL);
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
    size_t parked = hpsm__slot_count(m) - m->count;
    const struct slot *target = &m->slots[hpsm__find_newest(m, state, SLOT_SUSPENDED)];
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
        exit_down_to(call, above);
        uncover(m, slot);
    }
    hpsm__move_gap(m, hpsm__slot_count(m) - parked);
}

/* The exits or pauses of a move. Returns the new end. */
static HOT struct slot *leave(hpsm_call *call, hpsm_machine *m, struct slot *end,
                              const struct plan *plan, struct move *move, unsigned op,
                              unsigned may) {
    if (op == HPSM_CHANGE) {
        end = exit_top(call, m, end, plan, may);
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
        end = exit_top(call, m, end, plan, may);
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

static OUT_OF_LINE void enter_with_extras(hpsm_call *call, struct slot *slot,
                                          const struct state *state) {
    const struct state *parent = state->parent;
    hpsm__open_block(call->machine, slot, state);
    trace_state(call, HPSM_TRACE_ENTER, state, GENERAL);
    run_hook(call, slot, state->on_enter);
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
    if (RARELY(state->has_extras) || is_traced(call, may))
        enter_with_extras(call, slot, state);
    else
        run_hook(call, slot, state->on_enter);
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

/* Notes in `nth` the order of the moves' scopes, and returns how many there are. They do not
 * overlap, and are in order already unless one region pushes or resets in another. */
static HOT unsigned sort_by_scope(struct move *moves, unsigned count, unsigned may) {
    struct move *end = moves;
    for (unsigned i = 0; i < count; i++) {
        if (!moves[i].plan.op)
            continue;
        struct move *at = end++;
        for (; (may & MAY_STACK) && at > moves && moves[at[-1].nth].inside > moves[i].inside; at--)
            at->nth = at[-1].nth;
        at->nth = (uint16_t)i;
    }
    return (unsigned)(end - moves);
}

/* Parks what follows a move's scope, and notes where it lay. Returns the new end. */
static HOT struct slot *park_beyond(hpsm_machine *m, struct stacks *stacks, struct slot *end,
                                    struct move *move) {
    struct slot *last = move->inside;
    move->from = last->state;
    if (state_at(m, last)->parent != move->plan.scope || !is_leaf(state_at(m, last))) {
        move->inside = child_back_to(m, last, move->plan.scope);
        move->from = hpsm__top_leaf(m, move->inside);
        last = hpsm__subtree_end(m, move->inside) - 1;
    }
    while (end - 1 != last)
        end = park(m, stacks, end);
    move->end = m->count;
    move->parked = stacks->parked;
    return end;
}

/* Carries out plans that do not conflict, as one step. Each that is a move is an `op`. */
static HOT void execute(hpsm_call *call, hpsm_machine *m, struct slot *end, struct selection chosen,
                        unsigned op, unsigned may) {
    bool in_regions = may & IN_REGIONS;
    struct move *moves = in_regions && !chosen.plan ? PART(m, moves) : &call->move;
    struct stacks *stacks = in_regions ? stacks_of(m) : NULL;
    unsigned count = in_regions ? chosen.count : 1;
    unsigned scopes = op == ANY_OP && !in_regions ? chosen.plan->op != 0 : op != 0;
    if (in_regions)
        scopes = sort_by_scope(moves, count, may);

    for (const struct move *nth = moves + scopes; nth > moves;) {
        struct move *move = in_regions ? &moves[(--nth)->nth] : (nth = moves, moves);
        const struct plan *plan = in_regions ? &move->plan : chosen.plan;
        if (in_regions)
            end = park_beyond(m, stacks, end, move);
        else
            move->from = end[-1].state;
        end = leave(call, m, end, plan, move, op == ANY_OP ? plan->op : op, may);
    }

    bool acts = (in_regions ? chosen.checks : chosen.plan->checks) & (CHECK_TIMER | CHECK_ACTION);
    for (struct move *move = moves; (acts || is_traced(call, may)) && move < moves + count;
         move++) {
        const struct plan *plan = in_regions ? &move->plan : chosen.plan;
        if (is_traced(call, may) && plan->transition)
            hpsm__trace_state(call, HPSM_TRACE_ACTION, plan->transition->source, plan->transition);
        if (in_regions && (plan->checks & (CHECK_TIMER | CHECK_ACTION)))
            act(call, plan->transition, find_parked_source(m, moves, scopes, move->source));
        else if (!in_regions && acts)
            act(call, plan->transition, !op || move->source < end ? move->source : NULL);
    }

    for (const struct move *nth = moves; nth < moves + scopes; nth++) {
        struct move *move = in_regions ? &moves[nth->nth] : moves;
        const struct plan *plan = in_regions ? &move->plan : chosen.plan;
        while (in_regions && stacks->parked != move->parked)
            end = unpark(m, stacks, end);
        end = arrive(call, m, end, plan, move, op == ANY_OP ? plan->op : op, may);
    }
    while (in_regions && stacks->parked != m->chart->layout.slot_count)
        end = unpark(m, stacks, end);
    if (scopes > 0)
        after_moving(call, m, may);

    for (const struct move *move = moves; scopes > 0 && call->observers && move < moves + count;
         move++)
        if (!in_regions || move->plan.op)
            notify_observers(call, in_regions ? &move->plan : chosen.plan, move, may);
    if (may != PLAIN) { /* Settling notes where each step led. */
        const struct plan *plan = in_regions ? &moves[count - 1].plan : chosen.plan;
        call->move.to = plan->op ? moves[count - 1].to : plan->transition->source->index;
    }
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
        execute_any(call, &chosen);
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
            execute_any(call, &chosen);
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
