/* Asking where a machine is. These also answer mid-step, when a state may be half entered. */
#include "timers.h"

void *hpsm_machine_owner(const hpsm_machine *machine) {
    return machine ? machine->owner : NULL;
}

const char *hpsm_machine_name(const hpsm_machine *machine) {
    if (!machine)
        return "(none)";
    const hpsm_chart_desc *desc = &machine->chart->desc;
    const char *own = desc->name_machine ? desc->name_machine(machine->owner) : NULL;
    return own ? own : desc->name;
}

const hpsm_chart *hpsm_machine_chart(const hpsm_machine *machine) {
    return machine ? machine->chart : NULL;
}

hpsm_id hpsm_machine_state(const hpsm_machine *machine) {
    if (!machine)
        return 0;
    if (!(machine->flags & MACHINE_BUSY) && machine->count > 0 && !last_state(machine)->region)
        return last_state(machine)->id;
    return hpsm__innermost_active(machine)->id;
}

static slot_index newest_of(const hpsm_machine *machine, hpsm_id id) {
    const struct state *state = machine ? hpsm__state(machine->chart, id) : NULL;
    return state ? hpsm__find_newest(machine, state, 0) : NO_SLOT;
}

bool hpsm_machine_is_in(const hpsm_machine *machine, hpsm_id state) {
    if (!machine)
        return false;
    if (state == HPSM_ROOT)
        return !(machine->flags & MACHINE_STOPPED);
    const struct slot *slot = hpsm__slot_at(machine, newest_of(machine, state));
    return slot && is_active(slot);
}

/* The rank of the push that covers the activation at `index`, or the nearest that holds it. */
static uint32_t suspending_rank(const hpsm_machine *m, size_t index) {
    const struct slot *above = NULL;
    unsigned depth = HPSM_MAX_DEPTH + 1;
    for (size_t i = index + 1; i-- > 0;) {
        const struct slot *slot = hpsm__slot_at(m, i);
        HPSM_ASSERT(slot);
        if (state_at(m, slot)->depth >= depth)
            continue;
        depth = state_at(m, slot)->depth;
        if (slot->flags & SLOT_COVERED) {
            above = hpsm__slot_at(m, hpsm__skip_subtree(m, i));
            break;
        }
    }
    /* Mid-step, the push may not have entered its target yet, or may just have lost it. */
    if (above && (above->flags & SLOT_PUSHED))
        return hpsm__push_rank(m, above);
    return 1U + stacks_of(m)->last_order - stacks_of(m)->gaps;
}

bool hpsm_machine_activation(const hpsm_machine *machine, size_t index,
                             hpsm_activation *activation) {
    const struct slot *slot = machine ? hpsm__slot_at(machine, index) : NULL;
    if (activation)
        *activation = (hpsm_activation){0};
    if (activation && slot) {
        activation->state = state_at(machine, slot)->id;
        activation->token = token_at(machine, slot);
        activation->time = to_seconds(slot->clock);
        activation->data = data_of(machine, slot);
        activation->depth = state_at(machine, slot)->depth;
        activation->pushed = hpsm__push_rank(machine, slot);
        activation->suspended = is_active(slot) ? 0 : suspending_rank(machine, index);
    }
    return slot != NULL;
}

bool hpsm_machine_find(const hpsm_machine *machine, hpsm_id state, hpsm_activation *activation) {
    return hpsm_machine_activation(machine, newest_of(machine, state), activation);
}

/* Each of these reads the wait at `*index`, or takes its own count off that. */
static bool read_timer(const hpsm_machine *m, size_t *index, hpsm_wait *wait) {
    const struct slot *slot;
    for (size_t i = 0; m->chart->has_timers && (slot = hpsm__slot_at(m, i)) != NULL; i++) {
        const struct state *state = state_at(m, slot);
        if (*index >= state->timer_count) {
            *index -= state->timer_count;
            continue;
        }
        const struct transition *transition = timed_of(state)[*index];
        *wait = (hpsm_wait){.transition = transition_number(transition),
                            .token = token_at(m, slot),
                            .seconds = hpsm__time_until(m, slot, transition),
                            .frozen = !is_active(slot)};
        return true;
    }
    return false;
}

static bool read_waiting(const hpsm_machine *m, bool deferred, size_t *index, hpsm_wait *wait) {
    struct queue *queue = deferred ? deferred_of(m) : delayed_of(m);
    if (!queue)
        return false;
    if (*index >= queue->count) {
        *index -= queue->count;
        return false;
    }
    const struct request *request = &entries_of(queue)[*index].request;
    *wait = (hpsm_wait){
        .transition = -1, .event = request->id, .token = request->token, .kept = deferred};
    if (!deferred) {
        wait->seconds = to_seconds(delay_left(delays_of(m), (uint32_t)*index));
        wait->key = delays_of(m)->each[*index].key;
    }
    return true;
}

bool hpsm_machine_wait(const hpsm_machine *machine, size_t index, hpsm_wait *wait) {
    return machine && wait &&
           (read_timer(machine, &index, wait) || read_waiting(machine, false, &index, wait) ||
            read_waiting(machine, true, &index, wait));
}
