/* Finding room for the new chart's blocks, around the data that stays where it is.
 *
 *     +---------------------------+- - - - - +------------+- - -+------+- - +------+
 *     | header, slots and queues  |   free   | new blocks |     | data |    | data |
 *     +---------------------------+- - - - - +------------+- - -+------+- - +------+
 *                                 ^ layout.blocks
 */
#include "../snapshot/sort.h"
#include "reload.h"

struct extent {
    uint32_t start, end;
};

static bool is_higher(const void *items, uint32_t a, uint32_t b) {
    const struct extent *extents = items;
    return extents[a].start > extents[b].start;
}

static void swap_extents(void *items, uint32_t a, uint32_t b) {
    struct extent *extents = items;
    struct extent first = extents[a];
    extents[a] = extents[b];
    extents[b] = first;
}

static uint32_t list_pinned_data(const hpsm_machine *draft, struct extent *extents) {
    uint32_t count = 0;
    for (const struct slot *slot = draft->slots; slot < end_of_slots(draft); slot++) {
        uint32_t start = place_of(draft, slot)->data;
        if (start)
            extents[count++] =
                (struct extent){start, start + state_at(draft, slot)->desc->data.size};
    }
    hpsm__sort(&(struct sortable){extents, count, is_higher, swap_extents});
    return count;
}

/* The last place for blocks that end by `end`, or 0 if that is too low. */
static uint32_t start_below(const struct layout *layout, uint32_t end) {
    uint32_t start = end > blocks_span(layout) ? align_down(end - blocks_span(layout)) : 0;
    return start >= layout->blocks ? start : 0;
}

/* Whether the blocks can begin where they do now: all pinned data is then clear of them, or just
 * where its own block is. So tuning a chart, however often, takes no more room. */
static bool can_stay(const struct reload *r, uint32_t start) {
    const hpsm_machine *draft = r->draft;
    const struct layout *layout = &draft->chart->layout;
    if (layout->block_align != r->live->chart->layout.block_align || start < layout->blocks ||
        start + blocks_span(layout) > layout->size)
        return false;
    uint32_t aligned = offset_in(r->live, hpsm__blocks(r->live));
    for (const struct slot *slot = draft->slots; slot < end_of_slots(draft); slot++) {
        const struct state *state = state_at(draft, slot);
        uint32_t data = place_of(draft, slot)->data;
        ptrdiff_t home = block_base(draft, slot, state) + state->block - hpsm__blocks(draft);
        bool is_below = data >= layout->blocks && data + state->desc->data.size <= start;
        if (data && !is_below && data < start + blocks_span(layout) && data != aligned + home)
            return false;
    }
    return true;
}

/* Else the highest gap is taken, which leaves most room for the other parts to grow next time. */
void hpsm__place_blocks(struct reload *r) {
    const struct layout *layout = &r->draft->chart->layout;
    const uint32_t old_blocks = r->live->chart->layout.blocks;
    struct extent *pinned = HPSM__TAKE(&r->arena, struct extent, r->draft->count);
    if (!pinned || !layout->blocks)
        return;
    if (old_blocks && can_stay(r, old_blocks + stacks_of(r->live)->blocks_raised)) {
        r->blocks_raised = old_blocks + stacks_of(r->live)->blocks_raised - layout->blocks;
        return;
    }
    uint32_t count = list_pinned_data(r->draft, pinned);
    uint32_t start = start_below(layout, layout->size);
    for (uint32_t i = 0; i < count && start < pinned[i].end; i++)
        start = start_below(layout, pinned[i].start);
    if (start == 0 || (count > 0 && pinned[count - 1].start < layout->blocks))
        r->result = hpsm__fail(r->error, HPSM_E_BUFFER,
                               "the machine's %d bytes cannot hold the new chart beside the data "
                               "that is in use: raise limits.machine_bytes, and start again",
                               (int)layout->size);
    else
        r->blocks_raised = start - layout->blocks;
}
