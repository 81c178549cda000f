/* A reload from start to end: draft, exit by the old chart, change over, resume and enter by the
 * new one. */
#include "reload.h"

#include "../machine/history.h"
#include "../step/observer.h"
#include "../step/step.h"
#include "../step/waiting.h"

static void begin_move(hpsm_call *call, state_index from, state_index to) {
    const struct plan plan = {.scope = call->machine->chart->states, .op = HPSM_RELOAD};
    call->move = (struct move){.plan = plan, .from = from, .to = to};
    call->plan = &call->move.plan;
}

/* Going backward, so that the survivors which are passed can be parked and stay so. */
static void exit_the_gone(const struct reload *r, hpsm_call *call) {
    hpsm_machine *m = r->live;
    for (size_t i = m->count; i-- > 0;) {
        if (!r->exits[i])
            continue;
        hpsm__move_gap(m, index_of(m, hpsm__subtree_end(m, &m->slots[i])));
        hpsm__exit_down_to(call, &m->slots[i]);
    }
    hpsm__move_gap(m, hpsm__slot_count(m));
}

/* Makes the live machine what the draft is, without touching its header or its pinned data. */
static void change_over(const struct reload *r) {
    const unsigned own = MACHINE_STOPPED | MACHINE_BUSY | MACHINE_TRACED | MACHINE_OWNED;
    const struct layout *layout = &r->draft->chart->layout;
    hpsm_machine *m = r->live;
    m->chart = r->draft->chart;
    m->count = r->draft->count;
    m->flags = (uint8_t)((m->flags & own) | (r->draft->flags & ~own));
    memcpy(m->slots, r->draft->slots,
           (layout->blocks ? layout->blocks : layout->size) - offsetof(hpsm_machine, slots));
    stacks_of(m)->blocks_raised = r->blocks_raised;
    for (size_t i = 0; i < m->count; i++) {
        const struct state *state = state_at(m, &m->slots[i]);
        if (state->timer_count > 0)
            memcpy(timers_of(m, &m->slots[i], state),
                   timers_of(r->draft, &r->draft->slots[i], state),
                   state->timer_count * sizeof(struct timer));
    }
}

static void resume_the_uncovered(hpsm_call *call) {
    hpsm_machine *m = call->machine;
    for (struct slot *slot = m->slots; slot < end_of_slots(m); slot++) {
        slot = hpsm__stack_top(m, slot);
        if (is_active(slot))
            continue;
        slot->flags &= (uint8_t)~SLOT_SUSPENDED;
        trace_state(call, HPSM_TRACE_RESUME, state_at(m, slot), GENERAL);
        run_hook(call, slot, state_at(m, slot)->desc->on_resume);
    }
}

/* They were planned with no history, which the exits had yet to record. So they are filled with
 * none, and what was checked is what is entered. */
static void fill_vacancies(const struct reload *r, hpsm_call *call) {
    hpsm_machine *m = r->live;
    hpsm__forget_history(m);
    for (size_t i = 0; i < r->vacancy_count; i++) {
        size_t entered = hpsm__slot_count(m) - r->draft->count;
        hpsm__move_gap(m, r->vacancies[i].index + entered);
        hpsm__fill_vacancy(call, &r->vacancies[i].vacancy);
    }
    hpsm__move_gap(m, hpsm__slot_count(m));
    if (m->chart->has_history)
        memcpy(PART(m, records), PART(r->draft, records),
               m->chart->layout.record_count * sizeof(state_index));
}

static hpsm_result run_reload(const struct reload *r, hpsm_call *call) {
    hpsm_machine *m = r->live;
    const struct state *old_leaf = hpsm__innermost_active(m);
    const struct state *from = namesake(r, old_leaf);
    begin_move(call, old_leaf->index, 0);
    exit_the_gone(r, call);
    hpsm__draft_history(r);
    hpsm__draft_requests(r, call);

    change_over(r);
    begin_move(call, from ? from->index : 0, r->to);
    hpsm_retime(call);
    resume_the_uncovered(call);
    fill_vacancies(r, call);
    for (size_t i = 0; i < r->finished_count; i++)
        hpsm__raise_done(call, state_of(m, r->finished[i]));
    HPSM_ASSERT(r->to == hpsm__innermost_active(m)->index);
    clear_machine_flags(m, MACHINE_KNOWS_DEADLINE);
    hpsm__review_waiting(call);
    hpsm__notify_observers(call);
    return hpsm__settle(call);
}

static hpsm_result check_sizes(const hpsm_chart *old, const hpsm_chart *chart, hpsm_error *error) {
    if (!old->desc.limits.machine_bytes)
        return hpsm__fail(error, HPSM_E_MISMATCH,
                          "the machine's chart does not allow a reload: set its "
                          "limits.machine_bytes, well above the %d that it needs, and start again",
                          (int)old->layout.size);
    if (!chart->desc.limits.machine_bytes)
        return hpsm__fail(error, HPSM_E_MISMATCH,
                          "the new chart does not allow a reload: set its limits.machine_bytes to "
                          "%d, as the machine's chart does",
                          (int)old->desc.limits.machine_bytes);
    if (chart->layout.size != old->layout.size)
        return hpsm__fail(error, HPSM_E_BUFFER,
                          "the machine has %d bytes, and one of the new chart has %d: give both "
                          "charts one limits.machine_bytes that is large enough, and start again",
                          (int)old->layout.size, (int)chart->layout.size);
    return HPSM_OK;
}

static void make_draft(struct reload *r, const hpsm_chart *chart) {
    void *memory = HPSM__TAKE(&r->arena, unsigned char, chart->layout.size);
    r->draft_call = HPSM__TAKE(&r->arena, hpsm_call, 1);
    if (!r->arena.failed) {
        r->draft = hpsm_machine_init(memory, chart->layout.size, chart, NULL, NULL);
        r->draft_call->machine = r->draft;
        hpsm__draft_activations(r);
    }
    if (!r->arena.failed && r->result == HPSM_OK)
        hpsm__place_blocks(r);
    if (r->arena.failed) {
        r->result = HPSM_E_MEMORY;
        hpsm__fail(r->error, r->result, "out of memory");
    }
}

hpsm_result hpsm_machine_reload(hpsm_machine *machine, const hpsm_chart *chart, hpsm_error *error) {
    if (!machine || !chart)
        return hpsm__fail(error, HPSM_E_ARGUMENT, "there is no machine or no chart");
    if (machine->flags & MACHINE_BUSY)
        return hpsm__fail(error, HPSM_E_BUSY, "only a machine at rest can be reloaded");
    if (machine->flags & MACHINE_RETIRED)
        return hpsm__fail(error, HPSM_E_BUSY, "the machine's pool is being destroyed");
    hpsm_result result = check_sizes(machine->chart, chart, error);
    if (result != HPSM_OK)
        return result;
    struct reload r = {.live = machine, .arena.allocator = chart->desc.allocator, .error = error};
    hpsm__succeed(error);
    make_draft(&r, chart);
    result = r.result;
    if (result == HPSM_OK) {
        hpsm_call call;
        open_call(&call, machine, GENERAL);
        result = close_call(&call, run_reload(&r, &call));
    }
    if (result == HPSM_E_STEP_LIMIT)
        hpsm__fail(error, result, "the machine is reloaded, but %s", hpsm_result_text(result));
    hpsm__arena_release(r.arena);
    return result;
}
