/* The engine's one shortcut: running the lists of hooks that route.c has laid out.
 *
 * It serves a machine that is one chain of active states, with no one listening and nothing
 * waiting. If a hook asks for anything, the engine takes over when the list ends. A build with
 * HPSM_NO_SHORTCUT behaves the same, and a property test holds it to that.
 */
#include "run.h"

#include <string.h>

#ifdef HPSM_NO_SHORTCUT
#define SHORTCUT_IS_BUILT false
#else
#define SHORTCUT_IS_BUILT true
#endif

static bool is_plain(const hpsm_machine *m) {
    return SHORTCUT_IS_BUILT && m &&
           !(m->flags & (MACHINE_BUSY | MACHINE_OBSERVED | MACHINE_STACKED | MACHINE_KEEPING |
                         MACHINE_DELAYING));
}

static void open_plain_call(hpsm_call *call, hpsm_machine *m, hpsm_id event, uint32_t flags) {
    call->machine = m;
    call->event = event;
    call->flags = flags;
    m->call = call;
    m->flags |= MACHINE_BUSY;
}

static hpsm_result close_plain_call(hpsm_machine *m) {
    m->call = NULL;
    set_machine_flag(m, MACHINE_BUSY, false);
    return HPSM_OK;
}

static OUT_OF_LINE hpsm_result hand_over(hpsm_call *call, const struct row *row) {
    call->flags |= CALL_SLOT;
    if (row) {
        const struct move move = {.row = row,
                                  .op = row->op,
                                  .scope = row->anchor,
                                  .from = call->machine->tip,
                                  .to = row->tip};
        hpsm__finish_step(call, &move, 1);
    }
    return close_call(call, hpsm__settle(call));
}

static void run_action(hpsm_call *call, const struct row *row) {
    if (row->desc.action) {
        call->row = row;
        call->flags |= CALL_ROW;
        row->desc.action(call);
        end_row(call);
    }
}

static OUT_OF_LINE hpsm_result take_action(hpsm_machine *m, const struct row *row) {
    hpsm_call call;
    open_plain_call(&call, m, row->on, 0);
    run_action(&call, row);
    if (RARELY(call.flags & CALL_ASKED))
        return hand_over(&call, NULL);
    return close_plain_call(m);
}

static OUT_OF_LINE hpsm_result take_change(hpsm_machine *m, const struct row *row) {
    hpsm_call call;
    open_plain_call(&call, m, row->on, 0);
    const struct node *state = m->tip;
    do {
        state->exit(&call);
        m->count--;
        state = state->parent;
    } while (state != row->anchor);
    run_action(&call, row);
    next_serial(m);
    uint64_t stamp = (struct slot){.epoch = m->epoch, .serial = m->serial}.stamp;
    const struct node *const *next = row->enters;
    do {
        state = *next++;
        m->slots[m->count++] = (struct slot){.stamp = stamp | state->stamp};
        state->enter(&call);
    } while (*next);
    if (RARELY(call.flags & CALL_ASKED))
        return hand_over(&call, row);
    m->tip = state;
    return close_plain_call(m);
}

static OUT_OF_LINE hpsm_result send_by_engine(hpsm_machine *m, hpsm_id event,
                                              const hpsm_payload *payload) {
    return hpsm__submit(m, &(struct request){.id = event, .kind = REQUEST_SENT}, payload);
}

hpsm_result hpsm_machine_send(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload) {
    if (is_plain(machine) && !payload) {
        const struct row *row = machine->tip->routes[(uint32_t)event & machine->tip->route_mask];
        if (row->on == event)
            return row->op ? take_change(machine, row) : take_action(machine, row);
    }
    return send_by_engine(machine, event, payload);
}

hpsm_result hpsm_machine_update(hpsm_machine *machine, double dt) {
    uint64_t bits;
    memcpy(&bits, &dt, sizeof bits);
    if (RARELY(!is_plain(machine) || bits >= machine->tip->dt_bound))
        return hpsm__update(machine, dt);
    hpsm_call call;
    open_plain_call(&call, machine, 0, CALL_DT);
    call.dt = dt;
    uint64_t span = to_nanoseconds(dt);
    for (struct slot *slot = end_of_slots(machine); slot-- > machine->slots;)
        slot->clock += span;
    machine->tip->update(&call);
    if (RARELY(call.flags & CALL_ASKED))
        return hand_over(&call, NULL);
    return close_plain_call(machine);
}
