/* The effects kit: an observer that picks a rule for each move, and a clock for its effect. */
#include "rules.h"

#include "../../base/assertion.h"
#include "../../base/seconds.h"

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

static const hpsm_effect_rule *rule_for(const hpsm_effects *effects, const hpsm_move *move) {
    for (size_t i = 0; i < effects->rule_count; i++)
        if (hpsm__rule_matches(&effects->rules[i], move))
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
        if (!hpsm__read_rule(&effects->rules[i], theirs, rule_size, i, chart, error) ||
            !hpsm__add_rule_unless_hidden(&index, i, chart, error)) {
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
