/* Reading and checking one rule, and matching it with a move. */
#include "rules.h"

#include "../../base/move_names.h"
#include "../../base/seconds.h"

#define EFFECT_SECONDS 0.3

/* Whether a move passes through `wanted` between its scope and `innermost`. The scope and what
 * holds it are neither left nor entered, so a rule "to game" is not for moves within game. */
static bool move_crosses(const hpsm_move *move, hpsm_id innermost, hpsm_id wanted) {
    const hpsm_chart *chart = hpsm_machine_chart(move->machine);
    const hpsm_state_desc *state = described_state(chart, innermost);
    for (; state && state->id != move->scope; state = described_state(chart, state->parent))
        if (state->id == wanted)
            return true;
    return false;
}

bool hpsm__rule_matches(const hpsm_effect_rule *rule, const hpsm_move *move) {
    return op_matches(rule, move->op) && (!rule->scope || rule->scope == move->scope) &&
           (!rule->from || move_crosses(move, move->from, rule->from)) &&
           (!rule->to || move_crosses(move, move->to, rule->to));
}

static const char *rule_fault(const hpsm_effect_rule *rule) {
    if (!rule->kind == !rule->draw)
        return "it needs a `kind` or a `draw` function, and not both";
    if ((unsigned)rule->kind > HPSM_EFFECT_SLIDE_DOWN)
        return "its `kind` is not one of the HPSM_EFFECT_ names";
    if (rule->op && !hpsm__move_name(rule->op)[0])
        return "its `op` is no kind of move";
    if (rule->op == HPSM_STOP)
        return "a stopped machine has nothing to show: move to a last screen, and stop from there";
    if (rule->from && (rule->op == HPSM_START || rule->op == HPSM_RESTORE))
        return "a start or a restore comes from no state: leave out `from`";
    if (!hpsm__is_time(rule->seconds))
        return "its `seconds` must be finite and not negative";
    if (rule->color > 0xFFFFFF)
        return "its `color` is 0xRRGGBB, with no alpha";
    return NULL;
}

static bool check_rule_state(const hpsm_chart *chart, hpsm_id id, const char *name,
                             const char *field, hpsm_error *error) {
    if (!id)
        return true;
    if (id == HPSM_ROOT || id == HPSM_ANY_STATE) {
        hpsm__set_error(error, HPSM_E_UNKNOWN_STATE,
                        "%s: its `%s` cannot be %s: leave it out to match any state", name, field,
                        id == HPSM_ROOT ? "HPSM_ROOT" : "HPSM_ANY_STATE");
        return false;
    }
    const hpsm_state_desc *state = described_state(chart, id);
    if (!state) {
        hpsm__set_error(error, HPSM_E_UNKNOWN_STATE,
                        "%s: its `%s` is %ld, which is no state of the chart: name one, or leave "
                        "it out to match any",
                        name, field, (long)id);
        return false;
    }
    if (state->kind == HPSM_HISTORY || state->kind == HPSM_DEEP_HISTORY) {
        hpsm__set_error(error, HPSM_E_ARGUMENT,
                        "%s: its `%s` is a history state, which is never active: name its parent",
                        name, field);
        return false;
    }
    return true;
}

/* Why no move can match a rule's scope, whose states are all in the chart; or NULL. */
static const char *scope_fault(const hpsm_effect_rule *rule, const hpsm_chart *chart) {
    if (!rule->scope || rule->scope == HPSM_ROOT)
        return NULL;
    if (!described_state(chart, rule->scope)->initial) /* Just the compound states have one. */
        return "its `scope` has no stack: name the parent of the states that move";
    if (rule->op == HPSM_START || rule->op == HPSM_RESTORE)
        return "a start or a restore moves the root's stack: leave out `scope`";
    if ((rule->from && !lies_inside(chart, rule->from, rule->scope)) ||
        (rule->to && !lies_inside(chart, rule->to, rule->scope)))
        return "its `from` and `to` must lie inside its `scope`";
    return NULL;
}

bool hpsm__read_rule(hpsm_effect_rule *rule, const void *theirs, size_t their_size, size_t index,
                     const hpsm_chart *chart, hpsm_error *error) {
    char name[32];
    (void)snprintf(name, sizeof name, "effect rule %d", (int)index);
    if (!hpsm__kit_read(rule, sizeof *rule, theirs, their_size, name, error))
        return false;
    const char *fault = rule_fault(rule);
    if (fault)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, name, fault);
    if (rule->seconds == 0)
        rule->seconds = EFFECT_SECONDS;
    if (!check_rule_state(chart, rule->from, name, "from", error) ||
        !check_rule_state(chart, rule->to, name, "to", error) ||
        (rule->scope != HPSM_ROOT && !check_rule_state(chart, rule->scope, name, "scope", error)))
        return false;
    fault = scope_fault(rule, chart);
    return !fault || hpsm__refuse_named(error, HPSM_E_ARGUMENT, name, fault);
}
