/* The effects kit: an observer that picks a rule for each move, and a clock for its effect. */
#include "../base/assertion.h"
#include "../base/move_names.h"
#include "../base/seconds.h"
#include "kit.h"

#include <hpsm/effects.h>

#define EFFECT_SECONDS 0.3

/* The part of an effect by which it may end early, so that 18 frames of 1/60 s end one of 0.3 s. */
#define EFFECT_TOLERANCE 1e-6

struct hpsm_effects {
    hpsm_observer observer;
    hpsm_allocator allocator;
    hpsm_effect effect; /* Its rule is NULL while none runs. */
    double elapsed;
    int advances;     /* Since the effect's move, counted up to 2. */
    bool owes_update; /* There has been no advance since the latest move. */
    size_t rule_count;
    hpsm_effect_rule rules[]; /* After them comes the index that finds hidden rules. */
};

static const hpsm_state_desc *described_state(const hpsm_chart *chart, hpsm_id state) {
    int32_t index = hpsm_chart_state_index(chart, state);
    return index < 0 ? NULL : hpsm_chart_state(chart, (size_t)index);
}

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

/* A rule for any move is not meant to fade the screen each time that a chart is saved. */
static bool op_matches(const hpsm_effect_rule *rule, hpsm_op op) {
    return rule->op ? rule->op == op : op != HPSM_RELOAD;
}

static bool rule_matches(const hpsm_effect_rule *rule, const hpsm_move *move) {
    return op_matches(rule, move->op) && (!rule->scope || rule->scope == move->scope) &&
           (!rule->from || move_crosses(move, move->from, rule->from)) &&
           (!rule->to || move_crosses(move, move->to, rule->to));
}

static const hpsm_effect_rule *rule_for(const hpsm_effects *effects, const hpsm_move *move) {
    for (size_t i = 0; i < effects->rule_count; i++)
        if (rule_matches(&effects->rules[i], move))
            return &effects->rules[i];
    return NULL;
}

static void choose_effect(const hpsm_move *move, void *user) {
    hpsm_effects *effects = user;
    if (move->op == HPSM_STOP) {
        hpsm_effects_finish(effects);
        return;
    }
    effects->owes_update = true;
    const hpsm_effect_rule *rule = rule_for(effects, move);
    if (!rule || rule->kind == HPSM_EFFECT_NONE)
        return;
    effects->effect = (hpsm_effect){.rule = rule, .number = effects->effect.number + 1};
    effects->elapsed = 0;
    effects->advances = 0;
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

static bool lies_inside(const hpsm_chart *chart, hpsm_id inner, hpsm_id outer) {
    const hpsm_state_desc *state = described_state(chart, inner);
    while (state && state->parent != outer)
        state = described_state(chart, state->parent);
    return state != NULL;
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

static bool read_rule(hpsm_effect_rule *rule, const void *theirs, size_t their_size, size_t index,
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

/* Hidden rules. A rule is hidden if an earlier one matches every move that it does. */

/* How far above a rule's state to look for a hider's, so that creating a kit takes linear time. */
enum { MOST_LEVELS = 8 };

/* What an earlier rule's `from`, or its `to`, may be if it is to hide a rule. The first is 0. */
struct wider_states {
    hpsm_id ids[1 + MOST_LEVELS];
    size_t count;
    bool reaches_top; /* The last is a top-level state. */
};

/* A hash table of the rules read so far. A place holds a rule's index plus 1, or 0. */
struct rule_index {
    const hpsm_effect_rule *rules;
    uint16_t *places;
    size_t size;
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

static bool add_unless_hidden(const struct rule_index *index, size_t number,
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

/* The kit */

static bool check_effects_desc(const hpsm_machine *machine, const hpsm_effects_desc *desc,
                               hpsm_error *error) {
    if (!machine)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, "effects", "the machine is NULL");
    if (desc->rule_count && !desc->rules)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, "effects", "the rules are NULL");
    if (desc->rules && !desc->rule_count)
        return hpsm__refuse_named(error, HPSM_E_ARGUMENT, "effects",
                                  "`rule_count` is 0: set it with HPSM_EFFECT_RULES");
    if (desc->rule_count > HPSM_MAX_EFFECT_RULES)
        return hpsm__refuse_named(error, HPSM_E_LIMIT, "effects",
                                  "there are more rules than HPSM_MAX_EFFECT_RULES");
    return true;
}

hpsm_effects *hpsm_effects_create_sized(hpsm_machine *machine, const hpsm_effects_desc *desc,
                                        size_t size, size_t rule_size, hpsm_error *error) {
    hpsm_effects_desc ours;
    if (!hpsm__kit_read(&ours, sizeof ours, desc, size, "effects", error) ||
        !check_effects_desc(machine, &ours, error))
        return NULL;
    size_t places = 2 * ours.rule_count; /* A hash table is quick while half of it is empty. */
    size_t bytes = sizeof(hpsm_effects) + ours.rule_count * sizeof(hpsm_effect_rule) +
                   places * sizeof(uint16_t);
    hpsm_effects *effects = hpsm__allocate_object(&ours.allocator, bytes, "effects", error);
    if (!effects)
        return NULL;
    effects->allocator = ours.allocator;
    effects->rule_count = ours.rule_count;
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    const struct rule_index index = {effects->rules, (uint16_t *)(effects->rules + ours.rule_count),
                                     places};
    for (size_t i = 0; i < ours.rule_count; i++) {
        const char *theirs = (const char *)ours.rules + i * rule_size;
        if (!read_rule(&effects->rules[i], theirs, rule_size, i, chart, error) ||
            !add_unless_hidden(&index, i, chart, error)) {
            hpsm_effects_destroy(effects);
            return NULL;
        }
    }
    effects->observer = (hpsm_observer){.on_state_changed = choose_effect, .user = effects};
    hpsm_result subscribed = hpsm_machine_subscribe(machine, &effects->observer);
    HPSM_ASSERT(subscribed == HPSM_OK);
    return effects;
}

void hpsm_effects_destroy(hpsm_effects *effects) {
    if (!effects)
        return;
    hpsm_machine *machine = hpsm_observer_machine(&effects->observer);
    if (machine)
        hpsm_machine_unsubscribe(machine, &effects->observer);
    hpsm__release(&effects->allocator, effects);
}

/* Lets time pass for the running effect, and returns what is left once that has ended. */
static double play_effect(hpsm_effects *effects, double dt) {
    double seconds = effects->effect.rule->seconds;
    HPSM_ASSERT(seconds > 0 && effects->elapsed < seconds);
    /* Loading may have taken the time of the move's frame, or of the new screen's first. */
    if (effects->advances < 2) {
        double most = effects->advances++ == 0 ? 0 : seconds / 4;
        dt = dt < most ? dt : most;
    }
    effects->elapsed += dt;
    effects->effect.progress = effects->elapsed / seconds;
    if (effects->effect.progress < 1 - EFFECT_TOLERANCE)
        return 0;
    hpsm_effects_finish(effects);
    return effects->elapsed > seconds ? effects->elapsed - seconds : 0;
}

bool hpsm_effects_advance(hpsm_effects *effects, double *dt) {
    if (!hpsm_effects_current(effects) || !dt || !hpsm__is_time(*dt))
        return true;
    bool time_runs = effects->effect.rule->time_runs;
    bool owes_update = effects->owes_update;
    effects->owes_update = false;
    double left_over = play_effect(effects, *dt);
    if (time_runs)
        return true;
    *dt = left_over;
    return owes_update || !hpsm_effects_current(effects);
}

const hpsm_effect *hpsm_effects_current(const hpsm_effects *effects) {
    return effects && effects->effect.rule ? &effects->effect : NULL;
}

bool hpsm_effects_blocking(const hpsm_effects *effects) {
    const hpsm_effect *effect = hpsm_effects_current(effects);
    return effect && !effect->rule->presses_pass;
}

void hpsm_effects_finish(hpsm_effects *effects) {
    if (effects)
        effects->effect.rule = NULL;
}
