/* Which activations survive a reload, and what must be entered around them. */
#include "../chart/payload.h"
#include "../machine/timers.h"
#include "../snapshot/match.h"
#include "../snapshot/saved_timer.h"
#include "reload.h"

struct drafter {
    struct reload *r;
    slot_index *seen; /* For each new state: a live slot, from 1, among the children at hand. */
    uint16_t *ranks;  /* For each order of a live push: what it becomes in the draft. */
};

/* The children of a live activation, and the state that they will be children of. */
struct family {
    struct slot *first, *end;
    const struct state *parent;
    bool active; /* The parent will be. */
};

static void draft_children(const struct drafter *d, const struct family *family);

static bool has_same_data(const hpsm_type *old, const hpsm_type *new) {
    if (old->size == 0 || new->size == 0)
        return old->size == new->size;
    return old->size == new->size &&
           old->align == new->align &&hpsm__same_type_name(old->name, new->name);
}

/* The state in which a live activation can carry on, or NULL. */
static const struct state *successor(const struct reload *r, const struct slot *slot,
                                     const struct state *parent) {
    const hpsm_state_desc *old = state_at(r->live, slot)->desc;
    const struct state *state = namesake(r, state_at(r->live, slot));
    if (!state || state->parent != parent || state->desc->kind != old->kind)
        return NULL;
    return has_same_data(&old->data, &state->desc->data) ? state : NULL;
}

/* Survivors */

static struct wire_reader list_timers(struct reload *r, const struct slot *old) {
    const struct state *state = state_at(r->live, old);
    struct wire_writer measure = {0};
    for (uint32_t i = 0; i < state->timer_count; i++)
        hpsm__put_timer(&measure, r->live, old, timed_of(state)[i]);
    struct wire_writer out = {HPSM__TAKE(&r->arena, unsigned char, measure.size), measure.size, 0};
    if (!out.bytes)
        return (struct wire_reader){0};
    for (uint32_t i = 0; i < state->timer_count; i++)
        hpsm__put_timer(&out, r->live, old, timed_of(state)[i]);
    return (struct wire_reader){out.bytes, out.bytes + out.size, false};
}

/* Timers are paired as a snapshot's are, but one in doubt counts as new: an author who is tuning a
 * chart is better served by a timer that fires again than by a refusal. Their periods come later,
 * as an `after_fn` must see the real machine. */
static void draft_timers(struct reload *r, const struct slot *old, const struct slot *slot) {
    const struct state *state = state_at(r->draft, slot);
    struct wire_reader list = list_timers(r, old);
    if (r->arena.failed)
        return;
    struct timer *timers = timers_of(r->draft, slot, state);
    struct loader l = {
        .call = r->draft_call, .chart = r->draft->chart, .version = SNAPSHOT_VERSION};
    hpsm__match_timers(&l, state, list, slot->clock, timers);
    for (uint32_t i = 0; i < state->timer_count; i++) {
        uint64_t record = timers[i].since;
        timers[i] = (struct timer){.period = NEVER};
        if (record == 0)
            continue;
        struct wire_reader in = {list.at + record - 1, list.end, false};
        struct saved_timer saved = hpsm__get_timer(&in, SNAPSHOT_VERSION);
        timers[i].since = slot->clock - saved.passed;
        timers[i].spent = saved.spent && timed_of(state)[i]->desc.once;
    }
}

static void pin(const struct reload *r, const struct slot *old, struct slot *slot) {
    const void *data = data_of(r->live, old);
    slot->flags |= SLOT_PINNED | (old->flags & SLOT_SUSPENDED);
    place_of(r->draft, slot)->token_state = token_state(r->live, old);
    place_of(r->draft, slot)->data = data ? offset_in(r->live, data) : 0;
}

/* It stays suspended if it was, until its resume hook has run. */
static void draft_survivor(const struct drafter *d, struct slot *old, const struct family *family,
                           bool pushed, bool covered) {
    struct reload *r = d->r;
    const struct state *state = namesake(r, state_at(r->live, old));
    HPSM_ASSERT(state);
    if (pushed && state->desc->repeats && stacks_of(r->draft)->free_copies == 0) {
        r->result = hpsm__fail(r->error, HPSM_E_STACK_FULL,
                               "the new chart has no room for each " NAMED
                               " that is pushed: raise limits.repeats",
                               state->desc->name);
        return;
    }
    struct slot *slot = end_of_slots(r->draft);
    *slot = *old;
    slot->state = state->index;
    slot->flags = 0;
    add_slot(r->draft, slot, pushed ? place_of(r->live, old)->order : 0);
    open_block(r->draft, slot, state);
    pin(r, old, slot);
    if (covered)
        cover(r->draft, slot);
    if (state->timer_count > 0)
        draft_timers(r, old, slot);
    bool active = family->active && !covered;
    if (active && is_leaf(state) && !r->to)
        r->to = state->index;
    draft_children(d, &(struct family){old + 1, hpsm__subtree_end(r->live, old), state, active});
}

/* Vacancies */

/* What filling a vacancy would enter. */
struct foresight {
    struct descent descent;
    const struct state *child, *first_leaf, *missing_payload;
};

static void foresee_state(struct descent *descent, const struct state *state) {
    struct foresight *sight = (struct foresight *)descent;
    if (!sight->child)
        sight->child = state;
    if (!sight->first_leaf && is_leaf(state))
        sight->first_leaf = state;
    if (!sight->missing_payload && state->desc->payload.name)
        sight->missing_payload = state;
}

static struct foresight foresee(const struct reload *r, const struct vacancy *vacancy) {
    /* As for a start, no hook is to run and no exit has to be foreseen. */
    static const struct plan start = {.op = HPSM_START};
    struct foresight sight = {
        {.call = r->draft_call, .visit = foresee_state, .foreseen = &start}, NULL, NULL, NULL};
    hpsm__descend_vacancy(&sight.descent, vacancy);
    HPSM_ASSERT(sight.child && sight.first_leaf);
    return sight;
}

/* A state that has only moved, or changed its kind or its data, is entered afresh: so this follows
 * the first children down from an activation that exits, for as long as the new chart has them. */
static state_index way_back(const struct reload *r, const struct slot *old,
                            const struct state *within) {
    state_index target = 0;
    for (;; old++) {
        const struct state *state = namesake(r, state_at(r->live, old));
        if (!state || !holds(within, state) || state->desc->kind >= HPSM_FINAL)
            return target;
        target = state->index;
        if (is_leaf(state_at(r->live, old)))
            return target;
    }
}

/* `old` is the activation that had the place, or NULL. */
static struct foresight aim_vacancy(const struct reload *r, struct vacancy *vacancy,
                                    const struct slot *old) {
    vacancy->targets[0] =
        old ? way_back(r, old, vacancy->region ? vacancy->region : vacancy->parent) : 0;
    struct foresight sight = foresee(r, vacancy);
    if (!sight.missing_payload)
        return sight;
    vacancy->targets[0] = 0;
    return foresee(r, vacancy);
}

static void add_vacancy(struct reload *r, const struct vacancy *vacancy,
                        const struct foresight *sight) {
    if (sight->missing_payload) {
        r->result = hpsm__fail(r->error, HPSM_E_PAYLOAD,
                               "the reload would enter " NAMED
                               ", which requires a payload: move elsewhere first, or start again",
                               sight->missing_payload->desc->name);
        return;
    }
    HPSM_ASSERT(r->vacancy_count < r->draft->chart->layout.slot_count);
    r->vacancies[r->vacancy_count++] = (struct planned_vacancy){*vacancy, r->draft->count};
    if (!vacancy->suspended && !r->to)
        r->to = sight->first_leaf->index;
}

/* Regions and stacks */

static void draft_regions(const struct drafter *d, const struct family *family) {
    struct reload *r = d->r;
    for (struct slot *old = family->first; old < family->end;
         old = hpsm__subtree_end(r->live, old)) {
        const struct state *state = namesake(r, state_at(r->live, old));
        r->exits[index_of(r->live, old)] = !successor(r, old, family->parent);
        if (state && state->parent == family->parent)
            d->seen[state->index] = index_of(r->live, old) + 1U;
    }
    const struct state *region = NULL;
    while (r->result == HPSM_OK && (region = hpsm__next_child(family->parent, region)) != NULL) {
        slot_index seen = d->seen[region->index];
        struct slot *old = seen ? &r->live->slots[seen - 1] : NULL;
        d->seen[region->index] = 0;
        if (old && !r->exits[seen - 1]) {
            draft_survivor(d, old, family, false, false);
            continue;
        }
        struct vacancy vacancy = {family->parent, region, .suspended = !family->active};
        struct foresight sight = aim_vacancy(r, &vacancy, old);
        add_vacancy(r, &vacancy, &sight);
    }
}

/* Marks the survivors' states as seen, and returns the highest survivor, or NULL. */
static const struct slot *sift_stack(const struct drafter *d, const struct family *family) {
    struct reload *r = d->r;
    const struct slot *top = NULL;
    for (struct slot *old = family->first; old < family->end;
         old = hpsm__subtree_end(r->live, old)) {
        const struct state *state = successor(r, old, family->parent);
        bool survives = state && (old == family->first || family->parent->has_stack) &&
                        (!d->seen[state->index] || state->desc->repeats);
        r->exits[index_of(r->live, old)] = !survives;
        if (survives) {
            d->seen[state->index] = index_of(r->live, old) + 1U;
            top = old;
        }
    }
    return top;
}

/* What was pushed needs something to go back to. It does without only if the parent's initial child
 * cannot lie beneath it, and then becomes the bottom itself. Returns whether there is a vacancy. */
static bool replace_bottom(const struct drafter *d, const struct family *family, bool covered) {
    struct vacancy vacancy = {family->parent, .suspended = covered || !family->active,
                              .covered = covered};
    struct foresight sight =
        aim_vacancy(d->r, &vacancy, family->first < family->end ? family->first : NULL);
    if (covered &&
        (sight.missing_payload || d->seen[sight.child->index] || sight.child->kind == STATE_FINAL))
        return false;
    add_vacancy(d->r, &vacancy, &sight);
    return true;
}

static void draft_stack(const struct drafter *d, const struct family *family) {
    struct reload *r = d->r;
    const struct slot *top = sift_stack(d, family);
    bool has_bottom = top && !r->exits[index_of(r->live, family->first)];
    bool pushed = !has_bottom && !is_leaf(family->parent) && replace_bottom(d, family, top != NULL);
    for (struct slot *old = family->first; top && old <= top && r->result == HPSM_OK;
         old = hpsm__subtree_end(r->live, old)) {
        if (r->exits[index_of(r->live, old)])
            continue;
        d->seen[namesake(r, state_at(r->live, old))->index] = 0;
        draft_survivor(d, old, family, pushed, old != top);
        pushed = true;
    }
}

/* Recurses once for each level of the chart. */
static void draft_children(const struct drafter *d, const struct family *family) {
    struct reload *r = d->r;
    if (family->parent->kind != STATE_PARALLEL) {
        draft_stack(d, family);
        return;
    }
    size_t drafted = r->draft->count - 1U;
    draft_regions(d, family);
    if (hpsm__is_done(r->draft, drafted) &&
        !hpsm__is_done(r->live, index_of(r->live, family->first - 1)))
        r->finished[r->finished_count++] = family->parent->index;
}

/* The pushes that are left keep their order, and count from 1 again. */
static void renumber_pushes(const struct drafter *d) {
    hpsm_machine *draft = d->r->draft;
    for (const struct slot *slot = draft->slots; slot < end_of_slots(draft); slot++)
        if (slot->flags & SLOT_PUSHED)
            d->ranks[place_of(draft, slot)->order] = 1;
    for (size_t order = 1; order <= stacks_of(d->r->live)->last_order; order++)
        d->ranks[order] = stacks_of(draft)->last_order += d->ranks[order];
    for (const struct slot *slot = draft->slots; slot < end_of_slots(draft); slot++)
        if (slot->flags & SLOT_PUSHED)
            place_of(draft, slot)->order = d->ranks[place_of(draft, slot)->order];
}

static void draft_stopped(const struct reload *r) {
    const struct state *final = namesake(r, final_state(r->live));
    r->draft->slots->flags = r->live->slots->flags & SLOT_NEVER_USED;
    if (final && final->kind == STATE_FINAL && final->depth == 1)
        r->draft->slots->state = final->index;
}

void hpsm__draft_activations(struct reload *r) {
    const hpsm_chart *chart = r->draft->chart;
    if (r->live->count == 0) {
        draft_stopped(r);
        return;
    }
    struct drafter d = {r, HPSM__TAKE(&r->arena, slot_index, chart->states->end),
                        HPSM__TAKE(&r->arena, uint16_t, r->live->count)};
    r->exits = HPSM__TAKE(&r->arena, bool, r->live->count);
    r->vacancies = HPSM__TAKE(&r->arena, struct planned_vacancy, chart->layout.slot_count);
    r->finished = HPSM__TAKE(&r->arena, state_index, r->live->count);
    if (r->arena.failed)
        return;
    draft_children(&d,
                   &(struct family){r->live->slots, end_of_slots(r->live), chart->states, true});
    renumber_pushes(&d);
}
