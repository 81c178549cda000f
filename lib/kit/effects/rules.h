/* The rules of the effects kit: which are sound, and which moves each matches. */
#ifndef HPSM_KIT_EFFECTS_RULES_H
#define HPSM_KIT_EFFECTS_RULES_H

#include "../kit.h"

#include <hpsm/effects.h>

/* Copies the caller's rule number `index`, fills in its defaults, and checks it. */
bool hpsm__read_rule(hpsm_effect_rule *rule, const void *theirs, size_t their_size, size_t index,
                     const hpsm_chart *chart, hpsm_error *error);

bool hpsm__rule_matches(const hpsm_effect_rule *rule, const hpsm_move *move);

/* A hash table of the rules read so far. A place holds a rule's index plus 1, or 0. */
struct rule_index {
    const hpsm_effect_rule *rules;
    uint16_t *places;
    size_t size;
};

/* Adds one of the index's rules to it, or refuses the rule because an earlier one hides it. */
bool hpsm__add_rule_unless_hidden(const struct rule_index *index, size_t number,
                                  const hpsm_chart *chart, hpsm_error *error);

static inline const hpsm_state_desc *described_state(const hpsm_chart *chart, hpsm_id state) {
    int32_t index = hpsm_chart_state_index(chart, state);
    return index < 0 ? NULL : hpsm_chart_state(chart, (size_t)index);
}

static inline bool lies_inside(const hpsm_chart *chart, hpsm_id inner, hpsm_id outer) {
    const hpsm_state_desc *state = described_state(chart, inner);
    while (state && state->parent != outer)
        state = described_state(chart, state->parent);
    return state != NULL;
}

/* A rule for any move is not meant to fade the screen each time that a chart is saved. */
static inline bool op_matches(const hpsm_effect_rule *rule, hpsm_op op) {
    return rule->op ? rule->op == op : op != HPSM_RELOAD;
}

#endif
