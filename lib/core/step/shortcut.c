/* The engine's one shortcut: running the hooks that route.c has laid out for a leaf.
 *
 * It serves a machine with no regions, no one listening and nothing waiting. If a hook asks for
 * anything, the engine takes over when the last hook has run. A build with HPSM_NO_SHORTCUT behaves
 * the same, and a property test holds it to that.
 */
#include "shortcut.h"

#include <string.h>

enum {
    ATTENDED = MACHINE_BUSY | MACHINE_OBSERVED | MACHINE_KEEPING | MACHINE_DELAYING,
    NOT_A_CHAIN = ATTENDED | MACHINE_STACKED
};

static bool is_free_of(const hpsm_machine *m, unsigned flags) {
    return SHORTCUT_IS_BUILT && m && !(m->flags & flags);
}

static void open_bare_call(hpsm_call *call, hpsm_machine *m, hpsm_id event, uint32_t flags) {
    call->machine = m;
    call->event = event;
    call->flags = flags;
    m->call = call;
    m->flags |= MACHINE_BUSY;
}

/* `op` is the move that has just been made, if any. */
static OUT_OF_LINE hpsm_result hand_over(hpsm_machine *m, hpsm_op op, const struct row *row) {
    hpsm_call *call = m->call;
    struct move move = {.row = row, .op = (uint8_t)op, .from = m->tip};
    move.to = node_at(m, end_of_slots(m) - 1);
    move.scope = op == HPSM_CHANGE ? row->anchor : m->tip->parent;
    call->flags = (call->flags | CALL_SLOT) & ~(uint32_t)(CALL_ROW | CALL_RESUMING);
    if (op)
        hpsm__finish_step(call, &move, 1);
    return close_call(call, hpsm__settle(call));
}

static hpsm_result close_bare_call(hpsm_machine *m) {
    set_machine_flag(m, MACHINE_BUSY, false);
    return HPSM_OK;
}

/* Ends a call that has made no move. */
static HOT hpsm_result end_bare_call(const hpsm_call *call) {
    return RARELY(call->flags & CALL_ASKED) ? hand_over(call->machine, 0, NULL)
                                            : close_bare_call(call->machine);
}

hpsm_result hpsm__take_action(hpsm_machine *m, hpsm_id event, const struct row *row) {
    hpsm_call call;
    open_bare_call(&call, m, event, CALL_ROW);
    call.row = row;
    row->desc.action(&call);
    return end_bare_call(&call);
}

static HOT hpsm_result take_change(hpsm_machine *m, hpsm_id event, const struct row *row,
                                   bool acts) {
    hpsm_call call;
    open_bare_call(&call, m, event, 0);
    /* The slot of the last state to exit becomes that of the first to be entered. */
    for (const struct node *state = m->tip;; m->count--) {
        state->exit(m->call);
        state = state->parent;
        if (state == row->anchor)
            break;
    }
    if (acts) {
        m->count--;
        call.row = row;
        call.flags |= CALL_ROW;
        row->desc.action(&call);
        end_row(&call);
        m->count++;
    }
    next_serial(m);
    uint64_t serial = m->stamp & (struct slot){.epoch = UINT8_MAX, .serial = UINT32_MAX}.stamp;
    struct slot *slot = machine_part(m, row->first_slot);
#pragma GCC unroll 6
    for (unsigned n = 0; n < ROUTE_ENTERS; n++, m->count++) {
        slot->stamp = serial | row->enters[n].stamp;
        slot++->clock = 0;
        row->enters[n].hook(m->call);
        if (n + 1 == ROUTE_ENTERS || n + 1 == row->enter_count)
            break;
    }
    if (RARELY(call.flags & CALL_ASKED))
        return hand_over(m, HPSM_CHANGE, row);
    m->tip = row->tip;
    return close_bare_call(m);
}

hpsm_result hpsm__take_change(hpsm_machine *m, hpsm_id event, const struct row *row) {
    return take_change(m, event, row, false);
}

hpsm_result hpsm__take_change_and_action(hpsm_machine *m, hpsm_id event, const struct row *row) {
    return take_change(m, event, row, true);
}

static bool can_push(const hpsm_machine *m, const struct node *target) {
    return target && target->stackable && target->parent == m->tip->parent && target != m->tip &&
           m->count > 0 && ((const uint16_t *)PART(m, covered))[target->index] == 0;
}

static bool can_pop(const hpsm_machine *m) {
    const struct slot *top = end_of_slots(m) - 1;
    return m->tip->stackable && (top->flags & SLOT_PUSHED) && node_at(m, top - 1)->stackable &&
           node_at(m, top - 1)->parent == m->tip->parent;
}

static hpsm_result push_sibling(hpsm_machine *m, hpsm_id event, const struct row *row,
                                const struct node *target) {
    hpsm_call call;
    open_bare_call(&call, m, event, 0);
    struct slot *top = end_of_slots(m) - 1;
    if (m->tip->desc->on_pause)
        m->tip->desc->on_pause(&call);
    top->flags |= SLOT_SUSPENDED;
    set_covered(m, top, true);
    next_serial(m);
    add_slot(m, top + 1, target, next_order(m));
    if (target->desc->on_enter)
        target->desc->on_enter(&call);
    if (RARELY(call.flags & CALL_ASKED))
        return hand_over(m, HPSM_PUSH, row);
    m->tip = target;
    return close_bare_call(m);
}

static hpsm_result pop_to_sibling(hpsm_machine *m, hpsm_id event, const struct row *row) {
    hpsm_call call;
    open_bare_call(&call, m, event, 0);
    struct slot *top = end_of_slots(m) - 1;
    const struct node *beneath = node_at(m, top - 1);
    m->tip->exit(&call);
    remove_slot(m, top, m->tip);
    set_covered(m, top - 1, false);
    top[-1].flags &= (uint8_t)~SLOT_SUSPENDED;
    begin_resume(&call, m->tip, HPSM_POP);
    if (beneath->desc->on_resume)
        beneath->desc->on_resume(&call);
    if (RARELY(call.flags & CALL_ASKED))
        return hand_over(m, HPSM_POP, row);
    m->tip = beneath;
    return close_bare_call(m);
}

static OUT_OF_LINE hpsm_result send_by_engine(hpsm_machine *m, hpsm_id event,
                                              const hpsm_payload *payload) {
    return hpsm__submit(m, &(struct request){.id = event, .kind = REQUEST_SENT}, payload);
}

hpsm_result hpsm__take_push(hpsm_machine *m, hpsm_id event, const struct row *row) {
    return can_push(m, row->tip) ? push_sibling(m, event, row, row->tip)
                                 : send_by_engine(m, event, NULL);
}

hpsm_result hpsm__take_pop(hpsm_machine *m, hpsm_id event, const struct row *row) {
    return can_pop(m) ? pop_to_sibling(m, event, row) : send_by_engine(m, event, NULL);
}

static const struct row *route_for(const hpsm_machine *m, hpsm_id event) {
    return m->tip->routes[(uint32_t)event & m->tip->route_mask];
}

/* Over a stack, only pushes and pops keep their routes. */
static OUT_OF_LINE hpsm_result send_otherwise(hpsm_machine *m, hpsm_id event,
                                              const hpsm_payload *payload) {
    const struct row *row = !payload && is_free_of(m, ATTENDED) ? route_for(m, event) : NULL;
    if (row && row->on == event && row->op > HPSM_CHANGE)
        return row->take(m, event, row);
    return send_by_engine(m, event, payload);
}

hpsm_result hpsm_machine_send(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload) {
    if (RARELY(payload || !is_free_of(machine, NOT_A_CHAIN)))
        return send_otherwise(machine, event, payload);
    const struct row *row = route_for(machine, event);
    if (RARELY(row->on != event))
        return send_by_engine(machine, event, NULL);
    return row->take(machine, event, row);
}

static OUT_OF_LINE hpsm_result move_by_engine(hpsm_machine *m, hpsm_op op, hpsm_id target,
                                              const hpsm_payload *payload) {
    if (op < HPSM_CHANGE || op > HPSM_POP_TO)
        return HPSM_E_ARGUMENT;
    return hpsm__submit(m, &(struct request){.id = target, .op = (uint8_t)op}, payload);
}

hpsm_result hpsm_machine_move(hpsm_machine *machine, hpsm_op op, hpsm_id target,
                              const hpsm_payload *payload) {
    if (!payload && is_free_of(machine, ATTENDED)) {
        if (op == HPSM_POP && target == 0 && can_pop(machine))
            return pop_to_sibling(machine, 0, NULL);
        const struct node *state = op == HPSM_PUSH ? find_node(chart_of(machine), target) : NULL;
        if (can_push(machine, state))
            return push_sibling(machine, 0, NULL, state);
    }
    return move_by_engine(machine, op, target, payload);
}

hpsm_result hpsm_machine_update(hpsm_machine *machine, double dt) {
    uint64_t bits;
    memcpy(&bits, &dt, sizeof bits);
    if (RARELY(!is_free_of(machine, NOT_A_CHAIN) || bits >= machine->tip->dt_bound))
        return hpsm__update(machine, dt);
    const struct node *leaf = machine->tip;
    hpsm_call call;
    open_bare_call(&call, machine, 0, CALL_DT);
    call.dt = dt;
    uint64_t span = to_nanoseconds(dt);
    size_t offset = leaf->slot_bytes;
    do {
        struct slot *end = machine_part(machine, offsetof(hpsm_machine, slots) + offset);
        end[-1].clock += span;
    } while (offset -= sizeof(struct slot));
    leaf->update(&call);
    return end_bare_call(&call);
}
