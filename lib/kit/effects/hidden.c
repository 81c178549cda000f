/* Finding a hidden rule, which is one whose every move an earlier rule matches. */
#include "rules.h"

#include "../../base/assertion.h"

/* How far above a rule's state to look for a hider's, so that creating a kit takes linear time. */
enum { MOST_LEVELS = 8 };

/* What an earlier rule's `from`, or its `to`, may be if it is to hide a rule. The first is 0. */
struct wider_states {
    hpsm_id ids[1 + MOST_LEVELS];
    size_t count;
    bool reaches_top; /* The last is a top-level state. */
};

static bool moves_whole_machine(const hpsm_effect_rule *rule) {
    return rule->op == HPSM_START || rule->op == HPSM_RESTORE || rule->op == HPSM_RELOAD;
}

/* Whether each move that a rule matches has its scope outside `state`, and so crosses it. */
static bool always_crosses(const hpsm_effect_rule *rule, const hpsm_chart *chart, hpsm_id state) {
    if (rule->scope == HPSM_ROOT || moves_whole_machine(rule))
        return true;
    if (rule->scope)
        return lies_inside(chart, state, rule->scope);
    return (rule->from && !lies_inside(chart, rule->from, state)) ||
           (rule->to && !lies_inside(chart, rule->to, state));
}

static struct wider_states widen(const hpsm_effect_rule *rule, const hpsm_chart *chart,
                                 hpsm_id from_or_to) {
    struct wider_states wider = {.count = 1};
    const hpsm_state_desc *state = described_state(chart, from_or_to);
    while (state && wider.count <= MOST_LEVELS && always_crosses(rule, chart, state->id)) {
        wider.ids[wider.count++] = state->id;
        state = described_state(chart, state->parent);
        wider.reaches_top = !state;
    }
    return wider;
}

/* The place of a rule with the states of `wanted` that matches its op, or else an empty place. */
static uint16_t *rule_place(const struct rule_index *index, const hpsm_effect_rule *wanted) {
    const uint32_t spread = 0x9E3779B1; /* 2^32 over the golden ratio. */
    uint32_t hash = (uint32_t)wanted->from * spread;
    hash = (hash ^ (hash >> 15) ^ (uint32_t)wanted->to) * spread;
    hash = (hash ^ (hash >> 15) ^ (uint32_t)wanted->scope) * spread;
    size_t at = (hash >> 8) % index->size;
    for (; index->places[at]; at = (at + 1) % index->size) {
        const hpsm_effect_rule *rule = &index->rules[index->places[at] - 1];
        if (rule->from == wanted->from && rule->to == wanted->to && rule->scope == wanted->scope &&
            op_matches(rule, wanted->op))
            break;
    }
    return &index->places[at];
}

/* The index of an earlier rule that hides this one, or -1. */
static int find_hiding_rule(const struct rule_index *index, const hpsm_effect_rule *rule,
                            const hpsm_chart *chart) {
    const struct wider_states from = widen(rule, chart, rule->from);
    const struct wider_states to = widen(rule, chart, rule->to);
    bool is_top_level = from.reaches_top || to.reaches_top || moves_whole_machine(rule);
    const hpsm_id scopes[] = {0, is_top_level && !rule->scope ? HPSM_ROOT : rule->scope};
    for (size_t f = 0; f < from.count; f++) {
        for (size_t t = 0; t < to.count; t++) {
            for (size_t s = 0; s < HPSM_COUNT(scopes); s++) {
                const hpsm_effect_rule wider = {
                    .from = from.ids[f], .to = to.ids[t], .op = rule->op, .scope = scopes[s]};
                int number = *rule_place(index, &wider);
                if (number)
                    return number - 1;
            }
        }
    }
    return -1;
}

bool hpsm__add_rule_unless_hidden(const struct rule_index *index, size_t number,
                                  const hpsm_chart *chart, hpsm_error *error) {
    const hpsm_effect_rule *rule = &index->rules[number];
    int hider = find_hiding_rule(index, rule, chart);
    if (hider >= 0) {
        hpsm__set_error(error, HPSM_E_ARGUMENT,
                        "effect rule %d: it can never be used, as rule %d comes first and matches "
                        "every move that it does: swap them, or remove one",
                        (int)number, hider);
        return false;
    }
    uint16_t *place = rule_place(index, rule);
    HPSM_ASSERT(*place == 0);
    *place = (uint16_t)(number + 1);
    return true;
}
