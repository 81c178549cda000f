/* A step, from the call that asks for it to the last observer. It reads from top to bottom:
 *
 *   1. Taking a request   from outside, or from a queue
 *   2. Selecting          the transitions that an event enables, each with the plan of its move
 *   3. Executing          all exits and pauses, all actions, all enters and resumes
 *   4. Notifying          the observers
 *   5. Settling           taking more steps, until the machine is at rest
 *
 * There is one way through. A function that takes `in_regions` is given a constant, so that the
 * compiler makes one copy with the loops over regions and one without.
 */
#include "step.h"

#include "../machine/history.h"
#include "../machine/timers.h"
#include "descent.h"
#include "observer.h"
#include "plan.h"
#include "waiting.h"

/* The moves of a step: in the machine's `moves` if regions are active, and else in the call's. */
struct selection {
    unsigned count;
    bool in_regions;
};

static HOT hpsm_result select_or_defer(hpsm_call *call, hpsm_token token, struct selection *chosen);
static HOT void execute(hpsm_call *call, struct move *moves, unsigned count, bool in_regions);
static void execute_in_regions(hpsm_call *call, struct move *moves, unsigned count);
static HOT void notify_observers(hpsm_call *call, const struct move *move);
static HOT hpsm_result come_to_rest(hpsm_call *call);

/* 1. Taking a request */

static HOT void execute_selection(hpsm_call *call, struct selection chosen) {
    if (RARELY(chosen.in_regions))
        execute_in_regions(call, PART(call->machine, moves), chosen.count);
    else
        execute(call, &call->move, 1, false);
}

static OUT_OF_LINE hpsm_result defer(hpsm_call *call, const struct request *request) {
    if (!hpsm__can_defer(call))
        return HPSM_E_QUEUE_FULL;
    hpsm__add_deferred(call->machine, request, call_payload(call));
    return HPSM_DEFERRED;
}

static HOT hpsm_result perform_event(hpsm_call *call, const struct request *request) {
    struct selection chosen;
    call->event = request->id;
    hpsm_result result = select_or_defer(call, request->token, &chosen);
    if (result == HPSM_OK)
        execute_selection(call, chosen);
    return result == HPSM_DEFERRED ? defer(call, request) : result;
}

static HOT hpsm_result perform_move(hpsm_call *call, const struct request *request) {
    const hpsm_machine *m = call->machine;
    struct move *move = &call->move;
    if (RARELY(request->op == HPSM_STOP)) {
        hpsm__halt(call);
        return HPSM_OK;
    }
    call->culprit = NULL;
    hpsm_result result = hpsm__plan_request(call, &move->plan, request);
    if (RARELY(result != HPSM_OK)) {
        call->refusal.transition = NULL;
        call->refusal.culprit = call->culprit;
        return result;
    }
    /* Closing a covered state leaves slots after it, just as a move in a region does. */
    bool covered = !is_active(&m->slots[move->plan.top]);
    if (RARELY(covered || (m->chart->has_regions && last_state(m)->region)))
        execute_in_regions(call, move, 1);
    else
        execute(call, move, 1, false);
    if (RARELY(covered) && call_payload(call)) /* Nothing resumed to read the result. */
        hpsm__drop(call, request, call_payload(call), HPSM_UNHANDLED);
    return HPSM_OK;
}

/* Makes one step of a request, with the call's payload. It reports no refusal. */
static HOT hpsm_result perform(hpsm_call *call, const struct request *request) {
    return request->op ? perform_move(call, request) : perform_event(call, request);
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

static HOT bool is_at_rest(const hpsm_call *call) {
    return !(call->flags & CALL_UNSETTLED) && !has_eventless(call->machine);
}

static HOT hpsm_result run_request(hpsm_call *call, const struct request *request,
                                   const hpsm_payload *payload) {
    hpsm_result result = fault_of_request(call->machine, request, payload);
    if (RARELY(result != HPSM_OK))
        return hpsm__refuse(call, request, payload, result);
    if (payload)
        adopt_payload(call, payload);
    result = perform(call, request);
    if (result == HPSM_OK)
        return come_to_rest(call);
    if (result != HPSM_DEFERRED)
        report_outcome(call, request, result, false);
    return request->op || is_at_rest(call) ? result : settle_after(call, result);
}

static HOT hpsm_result submit(hpsm_machine *m, const struct request *request,
                              const hpsm_payload *payload) {
    if (RARELY(!m))
        return HPSM_E_ARGUMENT;
    if (RARELY(m->flags & MACHINE_BUSY))
        return hpsm__enqueue(m->call, request, payload);
    hpsm_call call;
    open_call(&call, m);
    return close_call(&call, run_request(&call, request, payload));
}

hpsm_result hpsm_machine_send(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload) {
    return submit(machine, &(const struct request){.id = event, .kind = REQUEST_SENT}, payload);
}

hpsm_result hpsm_machine_move(hpsm_machine *machine, hpsm_op op, hpsm_id target,
                              const hpsm_payload *payload) {
    if (op < HPSM_CHANGE || op > HPSM_POP_TO)
        return HPSM_E_ARGUMENT;
    return submit(machine, &(const struct request){.id = target, .op = (uint8_t)op}, payload);
}

hpsm_result hpsm__submit(hpsm_machine *m, const struct request *request,
                         const hpsm_payload *payload) {
    return submit(m, request, payload);
}

hpsm_result hpsm_machine_close(hpsm_machine *machine, hpsm_token token,
                               const hpsm_payload *result) {
    if (machine && !token)
        return HPSM_E_STALE;
    return hpsm__submit(machine, &(struct request){.token = token, .op = HPSM_POP}, result);
}

/* 2. Selecting */

struct selector {
    hpsm_call *call;
    hpsm_id event;
    bool polling;
    bool displaced;   /* Something is pushed or regions are active, so slots must be looked for. */
    bool careful;     /* That, or tracers listen: no transition is taken just as it was planned. */
    unsigned claimed; /* Copies that the moves chosen so far will take. */
};

static HOT struct selector make_selector(hpsm_call *call, hpsm_id event, bool polling,
                                         bool in_regions) {
    bool displaced = in_regions || (call->machine->flags & MACHINE_STACKED);
    bool careful = displaced || (call->flags & CALL_TRACED);
    return (struct selector){call, event, polling, displaced, careful, 0};
}

static void trace_verdict(hpsm_call *call, const struct transition *transition, hpsm_result verdict,
                          uint64_t left) {
    if (RARELY(call->flags & CALL_TRACED))
        hpsm__trace_verdict(call, transition, verdict, left);
}

/* An any-state transition is passed over while its target is active or suspended. */
static OUT_OF_LINE bool is_redundant(hpsm_call *call, const struct transition *transition) {
    const struct state *target = &call->machine->chart->states[transition->plan.target];
    call->culprit = target->kind == STATE_HISTORY ? target->parent : target;
    if (!transition->plan.op || hpsm__find_newest(call->machine, call->culprit, 0) == NO_SLOT)
        return false;
    trace_verdict(call, transition, HPSM_E_ON_STACK, 0);
    return true;
}

static HOT bool guard_agrees(hpsm_call *call, const struct transition *transition,
                             struct slot *source) {
    begin_transition(call, transition, source);
    bool agrees = transition->desc.guard(call);
    end_transition(call);
    return agrees;
}

/* Whether the move would be allowed. A change off the bottom of its stack needs no more plan. */
static HOT hpsm_result check_move(const struct selector *s, const struct transition *transition,
                                  struct slot *leaf, struct plan *plan) {
    hpsm_call *call = s->call;
    if (transition->checks & CHECK_STACK)
        return hpsm__plan_transition(call, plan, leaf, s->claimed);
    if (s->displaced && plan->op) {
        struct slot *top = child_back_to(call->machine, leaf, plan->scope);
        plan->top = index_of(call->machine, top);
        if (top->flags & SLOT_PUSHED)
            return hpsm__plan_transition(call, plan, top, s->claimed);
    }
    return transition->checks & CHECK_PAYLOAD ? hpsm__check_payload(call, plan) : HPSM_OK;
}

/* Asks the timer, the guard and the move, in that order. */
static HOT bool is_enabled(const struct selector *s, const struct transition *transition,
                           struct slot *leaf, struct plan *plan) {
    hpsm_call *call = s->call;
    hpsm_machine *m = call->machine;
    unsigned checks = transition->checks;
    *plan = transition->plan;
    if (!(checks | s->careful))
        return true;
    if (((checks & CHECK_POLLED) && !s->polling) ||
        ((checks & CHECK_ANY_STATE) && is_redundant(call, transition)))
        return false;

    /* Finding the source takes time under a deep stack, so only a transition that needs it does. */
    struct slot *source = NULL;
    if (transition->needs_source) {
        source = slot_back_to(leaf, transition->source);
        plan->source = index_of(m, source);
    }
    HPSM_ASSERT(source || !(checks & CHECK_TIMER));
    uint64_t left = 0;
    if (checks & CHECK_TIMER)
        left = timer_left(&timers_of(m, source)[transition->timer], source);

    hpsm_result verdict = HPSM_TOO_SOON;
    call->culprit = NULL;
    if (left == 0 && (checks & CHECK_GUARD) && !guard_agrees(call, transition, source))
        verdict = HPSM_GUARDED;
    else if (left == 0)
        verdict = check_move(s, transition, leaf, plan);
    trace_verdict(call, transition, verdict, left);
    if (verdict != HPSM_OK && !call->refusal.transition) {
        call->refusal.code = verdict;
        call->refusal.transition = transition;
        call->refusal.culprit = call->culprit;
    }
    return verdict == HPSM_OK;
}

/* The transition of `source` that the event tries after `tried`, or first for NULL. */
static HOT const struct transition *next_candidate(const struct selector *s,
                                                   const struct state *source,
                                                   const struct transition *tried) {
    if (RARELY(source->has_patterns))
        return hpsm__next_matching(s->call->machine->chart, source, s->event, tried);
    return tried ? tried->next_alike : *bucket_link(source, s->event);
}

static HOT bool find_enabled(const struct selector *s, const struct state *source,
                             struct slot *leaf, struct plan *plan) {
    for (const struct transition *tried = NULL; (tried = next_candidate(s, source, tried));)
        if (is_enabled(s, tried, leaf, plan))
            return true;
    return false;
}

/* Climbs from a leaf until a transition is enabled or a state defers the event. In regions, `asked`
 * says by depth which of the leaf's ancestors an earlier leaf has climbed to. */
static HOT bool climb(const struct selector *s, struct slot *leaf, struct plan *plan, bool *asked) {
    const hpsm_machine *m = s->call->machine;
    for (const struct state *state = state_at(m, leaf); state; state = state->handler) {
        if (asked) {
            if (asked[state->depth])
                return false;
            asked[state->depth] = true;
        }
        if (find_enabled(s, state, leaf, plan))
            return true;
        if (RARELY(state->desc->defer) && hpsm__defers(m->chart, state, s->event))
            return false;
    }
    return false;
}

static OUT_OF_LINE bool try_any_state(hpsm_call *call, hpsm_id event, bool polling,
                                      struct plan *plan) {
    const struct selector s = make_selector(call, event, polling, false);
    return find_enabled(&s, call->machine->chart->any, end_of_slots(call->machine) - 1, plan);
}

/* Any-state transitions come first, and an enabled one is the whole step. */
static HOT bool find_any_state(const struct selector *s, struct plan *plan) {
    const hpsm_chart *chart = s->call->machine->chart;
    return RARELY(chart->has_any_state) && next_candidate(s, chart->any, NULL) &&
           try_any_state(s->call, s->event, s->polling, plan);
}

static bool conflict(const struct plan *a, const struct plan *b) {
    return a->op && (holds(a->scope, b->scope) || holds(b->scope, a->scope));
}

/* Adds the move at `moves[count]` to those before it, and returns how many there are then. Of two
 * that conflict the earlier wins, unless the later's source lies within its own. */
static OUT_OF_LINE unsigned resolve_conflicts(hpsm_call *call, struct move *moves, unsigned count,
                                              unsigned *claimed) {
    const struct plan later = moves[count].plan;
    for (unsigned i = count; i-- > 0;) {
        const struct plan *earlier = &moves[i].plan;
        if (conflict(earlier, &later) &&
            !holds(earlier->transition->source, later.transition->source)) {
            trace_verdict(call, later.transition, HPSM_OVERRULED, 0);
            return count;
        }
    }
    unsigned left = 0;
    *claimed = 0;
    for (unsigned i = 0; i <= count; i++) {
        if (i < count && conflict(&moves[i].plan, &later)) {
            trace_verdict(call, moves[i].plan.transition, HPSM_OVERRULED, 0);
        } else {
            *claimed += moves[i].plan.takes_copy;
            moves[left++] = moves[i];
        }
    }
    return left;
}

static OUT_OF_LINE unsigned select_in_regions(hpsm_call *call, hpsm_id event, bool polling) {
    hpsm_machine *m = call->machine;
    struct selector s = make_selector(call, event, polling, true);
    struct move *moves = PART(m, moves);
    if (find_any_state(&s, &moves->plan))
        return 1;
    if (!hpsm__is_handled(m->chart, event)) /* Such as each region's done event. */
        return 0;
    bool asked[HPSM_MAX_DEPTH + 1];
    asked[0] = false;
    unsigned count = 0;
    unsigned scopes_end = 0; /* A scope from here on can conflict with none so far. */
    for (struct slot *slot = m->slots, *end = end_of_slots(m); slot < end; slot++) {
        const struct state *state = state_at(m, slot);
        asked[state->depth] = false;
        if (!is_leaf(state) || !is_active(slot))
            continue;
        struct plan *plan = &moves[count].plan;
        HPSM_ASSERT(count < m->chart->states->leaves);
        if (!climb(&s, slot, plan, asked))
            continue;
        const struct state *scope = plan->scope;
        if (RARELY(scope && scope->index < scopes_end)) {
            unsigned claimed = s.claimed;
            count = resolve_conflicts(call, moves, count, &claimed);
            s.claimed = claimed;
        } else {
            s.claimed += plan->takes_copy;
            count++;
        }
        if (scope && scope->end > scopes_end && moves[count - 1].plan.scope == scope)
            scopes_end = scope->end;
    }
    return count;
}

/* Picks the transitions that an event enables. With none, it says why, and so does the call. */
static HOT hpsm_result select_transitions(hpsm_call *call, hpsm_id event, bool polling,
                                          struct selection *chosen) {
    hpsm_machine *m = call->machine;
    struct slot *last = end_of_slots(m) - 1;
    call->refusal.transition = NULL;
    chosen->in_regions = state_at(m, last)->region != NULL;
    if (RARELY(chosen->in_regions)) {
        chosen->count = select_in_regions(call, event, polling);
    } else {
        const struct selector s = make_selector(call, event, polling, false);
        struct plan *plan = &call->move.plan;
        chosen->count = find_any_state(&s, plan) || climb(&s, last, plan, NULL);
    }
    if (chosen->count > 0)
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
    trace_state(call, HPSM_TRACE_KEEP, state_at(call->machine, holder));
    return HPSM_DEFERRED;
}

/* Says what the call's event would do, and for HPSM_OK selects its moves. Changes nothing. */
static HOT hpsm_result select_or_defer(hpsm_call *call, hpsm_token token,
                                       struct selection *chosen) {
    const hpsm_machine *m = call->machine;
    hpsm_id event = call->event;
    *chosen = (struct selection){0};
    trace_state(call, HPSM_TRACE_EVENT, NULL);
    if (token) {
        const struct slot *slot = hpsm__find_token(m, token);
        if (!slot || !is_active(slot))
            return hold_back(call, slot);
    }
    hpsm_result result = select_transitions(call, event, false, chosen);
    if (result != HPSM_OK && m->chart->has_defers)
        for (const struct slot *slot = end_of_slots(m); slot-- > m->slots;)
            if (hpsm__defers(m->chart, state_at(m, slot), event))
                return hold_back(call, slot);
    return result;
}

hpsm_result hpsm_machine_probe(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload,
                               hpsm_trace_fn *on_trace, void *user) {
    if (!machine || (event <= 0 && event != HPSM_NO_EVENT))
        return HPSM_E_ARGUMENT;
    if (machine->flags & MACHINE_BUSY)
        return HPSM_E_BUSY;
    if (!(machine->flags & MACHINE_RUNNING))
        return HPSM_E_NOT_RUNNING;
    if (is_bad_payload(payload))
        return HPSM_E_PAYLOAD;
    const hpsm_observer listener = {.on_trace = on_trace, .user = user};
    struct selection chosen;
    hpsm_call call;
    open_call(&call, machine);
    call.flags = on_trace ? CALL_READ_ONLY | CALL_TRACED | CALL_PROBING : CALL_READ_ONLY;
    call.probe = &listener;
    if (event == HPSM_NO_EVENT)
        return close_call(&call, select_transitions(&call, event, true, &chosen));
    call.event = event;
    if (payload)
        adopt_payload(&call, payload);
    hpsm_result result = select_or_defer(&call, 0, &chosen);
    if (result == HPSM_DEFERRED && !hpsm__can_defer(&call))
        result = HPSM_E_QUEUE_FULL;
    return close_call(&call, result);
}

/* 3. Executing. Whatever follows a move's scope is parked first, so each works on the last slots.
 */

/* Exits the slots from the last down to `first`. */
static HOT void exit_slots(hpsm_call *call, const struct slot *first) {
    hpsm_machine *m = call->machine;
    if (RARELY(m->chart->has_history))
        hpsm__record_history(m, first);
    struct slot *slot = end_of_slots(m);
    HPSM_ASSERT(slot > first);
    do {
        const struct state *state = state_at(m, --slot);
        trace_state(call, HPSM_TRACE_EXIT, state);
        run_hook(call, slot, state->desc->on_exit);
        remove_slot(m, slot);
    } while (slot > first);
}

/* Suspends those of them that are active. */
static HOT void pause_slots(hpsm_call *call, const struct slot *first) {
    hpsm_machine *m = call->machine;
    for (struct slot *slot = end_of_slots(m); slot > first;) {
        if (!is_active(--slot))
            continue;
        const struct state *state = state_at(m, slot);
        trace_state(call, HPSM_TRACE_PAUSE, state);
        run_hook(call, slot, state->desc->on_pause);
        slot->flags = (uint8_t)((slot->flags | SLOT_SUSPENDED) & ~SLOT_DUE);
    }
}

/* Closes whatever covers a pop to's target or a state that holds it, outer stacks first. */
static OUT_OF_LINE void uncover_target(hpsm_call *call, const struct plan *plan) {
    hpsm_machine *m = call->machine;
    slot_index newest = hpsm__find_newest(m, &m->chart->states[plan->target], SLOT_SUSPENDED);
    HPSM_ASSERT(newest < m->count);
    const struct slot *target = &m->slots[newest];
    size_t parked = stacks_of(m)->parked;
    for (struct slot *slot = m->slots; slot <= target; slot++) {
        if (!(slot->flags & SLOT_COVERED))
            continue;
        struct slot *above = hpsm__subtree_end(m, slot);
        if (above <= target) {
            slot = above - 1;
            continue;
        }
        const struct slot *end = hpsm__subtree_end(m, hpsm__stack_top(m, above));
        park(m, hpsm__slot_count(m) - index_of(m, end));
        exit_slots(call, above);
        uncover(m, slot);
    }
    park(m, parked);
}

static HOT void leave(hpsm_call *call, struct move *move, bool in_regions) {
    hpsm_machine *m = call->machine;
    struct slot *top = &m->slots[move->plan.top];
    if (in_regions) {
        bool alone = is_leaf(state_at(m, top));
        move->from = alone ? top->state : hpsm__top_leaf(m, top);
        move->end = index_of(m, alone ? top + 1 : hpsm__subtree_end(m, top));
        move->parked = (uint16_t)(stacks_of(m)->parked + m->count - move->end);
        park(m, move->parked);
    } else {
        move->from = end_of_slots(m)[-1].state;
    }

    if (move->plan.op == HPSM_CHANGE) {
        /* What takes the place of a pushed state counts as pushed when that was. */
        move->order = RARELY(top->flags & SLOT_PUSHED) ? place_of(m, top)->order : 0;
        exit_slots(call, top);
        if (RARELY(move->order) && stacks_of(m)->last_order < move->order)
            stacks_of(m)->last_order = move->order;
    } else if (move->plan.op == HPSM_PUSH) {
        pause_slots(call, top);
        cover(m, top);
    } else if (move->plan.op == HPSM_POP) {
        bool was_top = !(top->flags & SLOT_COVERED);
        move->closed = is_active(top) ? top->state : 0;
        exit_slots(call, top);
        if (was_top)
            uncover(m, child_back_to(m, top - 1, move->plan.scope));
    } else if (move->plan.op == HPSM_RESET) {
        move->order = 0;
        exit_slots(call, hpsm__stack_bottom(m, top));
    } else {
        move->closed = top->state;
        uncover_target(call, &move->plan);
    }
}

/* Where a transition's source is once every scope has been left, or NULL if it has exited. */
static OUT_OF_LINE struct slot *find_parked_source(hpsm_machine *m, const struct move *moves,
                                                   unsigned scopes, slot_index source) {
    unsigned before = 0; /* How many scopes end before it. */
    for (unsigned after = scopes; before < after;) {
        unsigned middle = (before + after) / 2;
        if (moves[moves[middle].nth].end <= source)
            before = middle + 1;
        else
            after = middle;
    }
    const struct plan *next = before < scopes ? &moves[moves[before].nth].plan : NULL;
    if (source == NO_SLOT || (next && source >= next->top && next->op != HPSM_PUSH))
        return NULL;
    if (before == 0)
        return &m->slots[source];
    const struct move *previous = &moves[moves[before - 1].nth];
    return &m->slots[m->chart->layout.slot_count - previous->parked + source - previous->end];
}

/* `source` is NULL if the move has exited it. */
static HOT void act(hpsm_call *call, const struct transition *transition, struct slot *source) {
    hpsm_machine *m = call->machine;
    HPSM_ASSERT(!source || source->state == transition->source->index);
    if (RARELY(is_timed(transition)) && source) {
        struct timer *timer = &timers_of(m, source)[transition->timer];
        timer->since = source->clock;
        timer->spent = transition->desc.once;
        clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
    }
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
        hpsm__arm_timer(call, slot, state->timed[i]);
    if (state->kind != STATE_FINAL)
        return;
    if (parent->depth == 0) {
        call->flags |= CALL_FINISHED | CALL_UNSETTLED;
        return;
    }
    hpsm__raise_done(call, parent);
    if (parent->region == parent && hpsm__are_regions_done(call->machine, parent))
        hpsm__raise_done(call, parent->parent);
}

static HOT void enter_state(hpsm_call *call, struct slot *slot, const struct state *state,
                            unsigned order) {
    add_slot(call->machine, slot, state, order);
    trace_state(call, HPSM_TRACE_ENTER, state);
    run_hook(call, slot, state->desc->on_enter);
    if (RARELY(state->is_final_or_timed))
        finish_entering(call, slot, state);
}

/* Only the first state that a move enters can be pushed. */
static void enter_visited(struct descent *descent, const struct state *state) {
    enter_state(descent->call, end_of_slots(descent->call->machine), state, descent->order);
    descent->order = 0;
}

static HOT void enter(hpsm_call *call, struct move *move) {
    hpsm_machine *m = call->machine;
    const struct state *leaf = move->plan.leaf;
    struct slot *slot = end_of_slots(m);
    unsigned order = move->plan.op == HPSM_PUSH ? ++stacks_of(m)->last_order : move->order;
    next_serial(m);
    if (RARELY(!leaf)) {
        hpsm__descend_plan(&(struct descent){call, enter_visited, NULL, order}, &move->plan);
        move->to = hpsm__top_leaf(m, slot);
        return;
    }
    /* States know only their parents, so the way down is noted in the free slots going up. */
    const struct state *state = leaf;
    for (; state->parent != move->plan.scope; state = state->parent)
        slot[state->depth - move->plan.scope->depth - 1].state = state->index;
    move->to = leaf->index;
    enter_state(call, slot, state, order);
    while (state != leaf) {
        state = state_at(m, ++slot);
        enter_state(call, slot, state, 0);
    }
}

static HOT void resume(hpsm_call *call, struct move *move) {
    hpsm_machine *m = call->machine;
    const struct slot *end = end_of_slots(m);
    struct slot *top = child_back_to(m, end_of_slots(m) - 1, move->plan.scope);
    move->to = top + 1 == end ? top->state : hpsm__top_leaf(m, top);
    call->resuming = move;
    call->flags |= CALL_RESUMING;
    for (struct slot *slot = top; slot < end;) {
        if (RARELY(slot->flags & SLOT_COVERED)) {
            slot = hpsm__subtree_end(m, slot);
            continue;
        }
        const struct state *state = state_at(m, slot);
        slot->flags &= (uint8_t)~SLOT_SUSPENDED;
        trace_state(call, HPSM_TRACE_RESUME, state);
        run_hook(call, slot++, state->desc->on_resume);
    }
    clear_call_flags(call, CALL_RESUMING);
}

static state_index innermost_active(const hpsm_machine *m) {
    return (state_index)id_cell(&m->chart->state_ids, hpsm_machine_state(m))->value;
}

static HOT void arrive(hpsm_call *call, struct move *move, bool in_regions) {
    if (in_regions)
        park(call->machine, move->parked);
    if (move->plan.op != HPSM_POP && move->plan.op != HPSM_POP_TO)
        enter(call, move);
    else if (move->closed)
        resume(call, move);
    else /* What closed was suspended, so nothing takes its place. */
        move->to = innermost_active(call->machine);
}

/* Returns how many are moves. Their scopes do not overlap, and are in order already unless one
 * region moves another. */
static unsigned sort_by_scope(struct move *moves, unsigned count) {
    unsigned sorted = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!moves[i].plan.op)
            continue;
        unsigned n = sorted++;
        for (; n > 0 && moves[moves[n - 1].nth].plan.top > moves[i].plan.top; n--)
            moves[n].nth = moves[n - 1].nth;
        moves[n].nth = (uint16_t)i;
    }
    return sorted;
}

/* Carries out plans that do not conflict, as one step. */
static HOT void execute(hpsm_call *call, struct move *moves, unsigned count, bool in_regions) {
    hpsm_machine *m = call->machine;
    unsigned scopes = in_regions ? sort_by_scope(moves, count) : moves->plan.op != 0;
    for (unsigned n = scopes; n-- > 0;)
        leave(call, in_regions ? &moves[moves[n].nth] : moves, in_regions);

    for (const struct move *move = moves; move < moves + count; move++) {
        const struct transition *transition = move->plan.transition;
        slot_index source = move->plan.source;
        if (transition && RARELY(call->flags & CALL_TRACED))
            hpsm__trace_state(call, HPSM_TRACE_ACTION, transition->source, transition);
        if (!transition || !transition->acts)
            continue;
        if (in_regions)
            act(call, transition, find_parked_source(m, moves, scopes, source));
        else
            act(call, transition, source < m->count ? &m->slots[source] : NULL);
    }
    if (scopes == 0)
        return;

    for (unsigned n = 0; n < scopes; n++)
        arrive(call, in_regions ? &moves[moves[n].nth] : moves, in_regions);
    if (in_regions)
        park(m, 0);
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
    if (RARELY(m->flags & (MACHINE_STACKED | MACHINE_WAITING))) {
        if ((m->flags & MACHINE_STACKED) && stacks_of(m)->last_order != stacks_of(m)->pushed)
            hpsm__renumber_pushes(m);
        if (m->flags & MACHINE_WAITING)
            hpsm__review_waiting(call);
    }

    for (const struct move *move = moves; move < moves + count && call->observers; move++)
        if (!in_regions || move->plan.op)
            notify_observers(call, move);
}

static OUT_OF_LINE void execute_in_regions(hpsm_call *call, struct move *moves, unsigned count) {
    execute(call, moves, count, true);
    if (moves != &call->move)
        call->move = moves[count - 1]; /* For hpsm__settle(), which notes where each step led. */
}

void hpsm__begin_run(hpsm_call *call) {
    enter(call, &call->move);
    clear_machine_flags(call->machine, MACHINE_KNOWS_DEADLINE);
    hpsm__notify_observers(call, &call->move);
}

void hpsm__enter_default(hpsm_call *call, const struct slot *parent, const struct state *region) {
    static const state_index no_targets[] = {0};
    struct descent descent = {call, enter_visited, NULL, 0};
    const struct slot *first = end_of_slots(call->machine);
    next_serial(call->machine);
    if (region)
        enter_visited(&descent, region);
    hpsm__descend(&descent, region ? region : state_at(call->machine, parent), no_targets);
    if (!is_active(parent))
        pause_slots(call, first);
}

void hpsm__halt(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    const struct state *root = m->chart->states;
    struct move *stop = &call->move;
    *stop = (struct move){.plan = {.scope = root, .op = HPSM_STOP}, .from = innermost_active(m)};
    call->final = call->flags & CALL_FINISHED ? &root[stop->from] : root;
    call->flags = (call->flags | CALL_STOPPING) & ~(uint32_t)CALL_FINISHED;
    clear_machine_flags(m, MACHINE_RUNNING);
    forget_cause(call);
    exit_slots(call, m->slots);
    m->slots->state = call->final->index;
    clear_call_flags(call, CALL_STOPPING);
    if (m->flags & MACHINE_STACKED)
        hpsm__renumber_pushes(m);
    hpsm__drop_everything(call);
    hpsm__notify_observers(call, stop);
}

/* 4. Notifying */

static HOT void notify_observers(hpsm_call *call, const struct move *move) {
    const hpsm_chart *chart = call->machine->chart;
    const hpsm_move told = {.machine = call->machine,
                            .op = (hpsm_op)move->plan.op,
                            .from = chart->states[move->from].id,
                            .to = chart->states[move->to].id,
                            .scope = move->plan.scope->desc->id,
                            .event = call->event,
                            .transition = transition_number(chart, move->plan.transition),
                            .payload = call_payload(call)};
    if (RARELY(call->flags & CALL_TRACED))
        hpsm__trace(call, &(hpsm_trace){.kind = HPSM_TRACE_MOVE,
                                        .state = told.to,
                                        .event = told.event,
                                        .transition = told.transition,
                                        .payload = told.payload,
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

void hpsm__notify_observers(hpsm_call *call, const struct move *move) {
    notify_observers(call, move);
}

/* 5. Settling */

/* How many of the last steps before the limit are watched, to name the cycle. */
enum { TRAIL_STEPS = 64 };

static void note_where_step_led(hpsm_call *call) {
    const struct move *move = &call->move;
    if (move->plan.op)
        call->latest = move->to;
    else
        call->latest = move->plan.transition->source->index;
}

static HOT void perform_queued(hpsm_call *call, const struct request *request) {
    hpsm_result result = perform(call, request);
    if (result == HPSM_OK)
        note_where_step_led(call);
    else if (result != HPSM_DEFERRED)
        report_outcome(call, request, result, true);
}

/* Makes an entry's payload that of the step, and gives its request. */
static HOT struct request adopt_entry(hpsm_call *call, struct queue *queue, uint32_t index) {
    forget_cause(call);
    if (entries_of(queue)[index].type_name) {
        call->payload = hpsm__read_payload(queue, index, &call->room);
        call->flags |= CALL_PAYLOAD;
    }
    return entries_of(queue)[index].request;
}

void hpsm__perform_entry(hpsm_call *call, struct queue *queue, uint32_t index) {
    const struct request request = adopt_entry(call, queue, index);
    hpsm__unqueue(call->machine, queue, index);
    perform_queued(call, &request);
}

static HOT const struct entry *first_queued(const hpsm_call *call, enum request_kind kind) {
    for (uint32_t i = 0; i < call->queue.count; i++)
        if (call->entries[i].request.kind == kind)
            return &call->entries[i];
    return NULL;
}

static OUT_OF_LINE bool take_done(hpsm_call *call, const struct entry *next_raised) {
    struct request done;
    if (!hpsm__take_done(call, next_raised, &done))
        return false;
    forget_cause(call);
    perform_queued(call, &done);
    return true;
}

static HOT bool take_queued(hpsm_call *call, enum request_kind kind) {
    if (!(call->flags & CALL_QUEUE))
        return false;
    const struct entry *entry = first_queued(call, kind);
    if (kind == REQUEST_RAISED && call->done_raised > 0 && take_done(call, entry))
        return true;
    if (entry)
        hpsm__perform_entry(call, &call->queue, (uint32_t)(entry - call->entries));
    return entry != NULL;
}

bool hpsm__try_eventless(hpsm_call *call, bool polling) {
    struct selection chosen;
    forget_cause(call);
    if (select_transitions(call, HPSM_NO_EVENT, polling, &chosen) != HPSM_OK)
        return false;
    execute_selection(call, chosen);
    note_where_step_led(call);
    return true;
}

/* Offers the released events until one is taken or dropped. One deferred again keeps its place. */
static OUT_OF_LINE bool offer_deferred(hpsm_call *call) {
    struct queue *deferred = hpsm__deferred(call->machine);
    for (uint32_t i = 0; deferred && i < deferred->count; i++) {
        if (!entries_of(deferred)[i].released)
            continue;
        entries_of(deferred)[i].released = false;
        const struct request request = adopt_entry(call, deferred, i);
        struct selection chosen;
        call->event = request.id;
        hpsm_result result = select_or_defer(call, request.token, &chosen);
        if (result == HPSM_DEFERRED)
            continue;
        hpsm__unqueue(call->machine, deferred, i);
        if (result == HPSM_OK) {
            execute_selection(call, chosen);
            note_where_step_led(call);
        } else {
            report_outcome(call, &request, result, true);
        }
        return true;
    }
    return false;
}

static HOT bool take_next_step(hpsm_call *call) {
    const hpsm_machine *m = call->machine;
    if (RARELY(call->flags & CALL_FINISHED))
        hpsm__halt(call);
    if (RARELY(!(m->flags & MACHINE_RUNNING)))
        return false;
    return take_queued(call, REQUEST_MOVE) ||
           (has_eventless(m) && hpsm__try_eventless(call, false)) ||
           take_queued(call, REQUEST_RAISED) ||
           ((m->flags & MACHINE_WAITING) && offer_deferred(call)) ||
           take_queued(call, REQUEST_SENT) ||
           ((call->flags & CALL_QUEUE) && call->queue.count > 0); /* A guard has queued it. */
}

static void add_to_trail(state_index trail[TRAIL_STATES], state_index state) {
    for (int i = 0; i < TRAIL_STATES && trail[i] != state; i++) {
        if (trail[i] == 0) {
            trail[i] = state;
            return;
        }
    }
}

hpsm_result hpsm__settle(hpsm_call *call) {
    const hpsm_machine *m = call->machine;
    state_index trail[TRAIL_STATES] = {0};
    call->latest = 0;
    for (uint32_t left = m->chart->step_limit; take_next_step(call);) {
        if (RARELY(left < TRAIL_STEPS))
            add_to_trail(trail, call->latest);
        if (left > 0) {
            left--;
        } else if ((m->flags & MACHINE_RUNNING) && !(call->flags & CALL_FINISHED)) {
            struct refusal cycle = {.code = HPSM_E_STEP_LIMIT};
            memcpy(cycle.trail, trail, sizeof trail);
            hpsm__drop_unsettled(call);
            return hpsm__report_refusal(call, &cycle, NULL, false);
        }
    }
    forget_cause(call);
    clear_call_flags(call, CALL_UNSETTLED | CALL_QUEUE);
    return HPSM_OK;
}

static HOT hpsm_result come_to_rest(hpsm_call *call) {
    return is_at_rest(call) ? HPSM_OK : hpsm__settle(call);
}
