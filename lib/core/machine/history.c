/* What history states remember: a list of targets, empty until the parent has exited. */
#include "activation.h"

#include <string.h>

node_index *hpsm__record(const hpsm_machine *m, const struct node *history) {
    return (node_index *)PART(m, records) + history->record;
}

/* Only the bottom of each stack counts. The slot after a state's is its bottom child, or its first
 * region, which as a target enters every region by default. */
void hpsm__remember(const hpsm_machine *m, struct slot *slot, const struct node *history,
                    node_index *record) {
    if (history->desc->kind == HPSM_HISTORY) {
        *record++ = slot[1].state;
    } else {
        for (const struct slot *end = subtree_end(m, slot++); slot < end;) {
            if (slot->flags & SLOT_PUSHED)
                slot = subtree_end(m, slot);
            else if (node_is_leaf(node_at(m, slot++)))
                *record++ = slot[-1].state;
        }
    }
    *record = 0;
}

/* In the order of exit, so that of two activations of one state the last to exit is remembered. */
void hpsm__record_history(hpsm_machine *m, struct slot *first, struct slot *end) {
    while (end > first)
        for (const struct node *h = node_at(m, --end)->histories; h; h = h->histories)
            hpsm__remember(m, end, h, hpsm__record(m, h));
}

void hpsm__forget_history(hpsm_machine *m) {
    memset(PART(m, records), 0, chart_of(m)->layout.record_count * sizeof(node_index));
}
