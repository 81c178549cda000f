/* What makes a configuration legal, checked from the chart's description alone. */
#include "world.h"

typedef struct survey {
    const world *in;
    hpsm_activation list[MAX_STAYS + 1]; /* Ends in one of depth 0. */
    uint32_t pushes;
    uint64_t active_states;
} survey;

static const hpsm_state_desc *desc_of(const survey *now, hpsm_id id) {
    REQUIRE(now->in, id >= 1 && id <= (hpsm_id)now->in->plan.desc.state_count);
    return &now->in->plan.states[id - 1];
}

/* A bit for each child that can be active. The root is 0. */
static uint64_t children_of(const survey *now, hpsm_id parent) {
    uint64_t children = 0;
    for (size_t i = 0; i < now->in->plan.desc.state_count; i++) {
        const hpsm_state_desc *desc = &now->in->plan.states[i];
        if (desc->parent == parent && desc->kind != HPSM_HISTORY && desc->kind != HPSM_DEEP_HISTORY)
            children |= UINT64_C(1) << desc->id;
    }
    return children;
}

static void check_stacking(const survey *now, const hpsm_activation *parent,
                           const hpsm_activation *below, const hpsm_activation *above) {
    if (!below) {
        REQUIRE(now->in, above->pushed == 0);
    } else if (parent->state && desc_of(now, parent->state)->kind == HPSM_PARALLEL) {
        REQUIRE(now->in, above->pushed == 0 && below->state < above->state);
        REQUIRE(now->in, below->suspended == parent->suspended);
    } else {
        REQUIRE(now->in, above->pushed > below->pushed && above->pushed <= now->pushes);
        REQUIRE(now->in, below->suspended == above->pushed);
    }
}

/* Checks what `parent` holds, which begins at `next`, and returns what follows it. */
static const hpsm_activation *check_children(survey *now, const hpsm_activation *parent,
                                             const hpsm_activation *next) {
    uint64_t allowed = children_of(now, parent->state);
    uint64_t held = 0;
    const hpsm_activation *top = NULL;
    while (next->depth == parent->depth + 1) {
        const hpsm_state_desc *desc = desc_of(now, next->state);
        uint64_t bit = UINT64_C(1) << next->state;
        REQUIRE(now->in, (allowed & bit) && (!(held & bit) || desc->repeats));
        REQUIRE(now->in, parent->state || desc->kind != HPSM_FINAL);
        REQUIRE(now->in, next->time >= 0);
        check_stacking(now, parent, top, next);
        held |= bit;
        now->active_states |= next->suspended ? 0 : bit;
        top = next;
        next = check_children(now, top, top + 1);
    }
    REQUIRE(now->in, !allowed || (top && top->suspended == parent->suspended));
    if (parent->state && desc_of(now, parent->state)->kind == HPSM_PARALLEL)
        REQUIRE(now->in, held == allowed);
    return next;
}

static void check_against_hooks(const actor *subject, const survey *now, int count) {
    REQUIRE(now->in, count == subject->stay_count);
    for (const stay *told = subject->stays; told < subject->stays + count; told++) {
        const hpsm_activation *found = now->list;
        while (found->depth && found->token != told->token)
            found++;
        REQUIRE(now->in, found->depth && found->state == told->state && found->data == told->data);
        REQUIRE(now->in, told->suspended == (found->suspended != 0));
    }
}

void check_machine(const actor *subject) {
    static survey now;
    now.in = subject->world;
    now.pushes = 0;
    now.active_states = 0;
    int count = 0;
    while (count < MAX_STAYS &&
           hpsm_machine_activation(subject->machine, (size_t)count, &now.list[count]))
        now.pushes += now.list[count++].pushed != 0;
    now.list[count].depth = 0;
    REQUIRE(now.in, hpsm_machine_is_in(subject->machine, HPSM_ROOT) == (count > 0));
    if (count > 0)
        REQUIRE(now.in, check_children(&now, &(hpsm_activation){0}, now.list) == now.list + count);
    for (hpsm_id id = 1; id <= (hpsm_id)now.in->plan.desc.state_count; id++)
        REQUIRE(now.in, hpsm_machine_is_in(subject->machine, id) == (now.active_states >> id & 1));
    check_against_hooks(subject, &now, count);
}
