#include "load_timers.h"

#include "../machine/timers.h"
#include "../step/step.h"

struct saved_timer {
    struct wire_reader event, target;
    uint64_t passed, period;
    bool spent;
};

static struct saved_timer read_saved_timer(struct wire_reader *in) {
    struct saved_timer saved;
    saved.event = hpsm__get_string(in);
    saved.target = hpsm__get_string(in);
    saved.passed = hpsm__get(in, 8);
    saved.period = hpsm__get(in, 8);
    saved.spent = hpsm__get(in, 1) != 0;
    return saved;
}

static struct wire_reader as_saved(const char *name) {
    const unsigned char *bytes = (const unsigned char *)name;
    return (struct wire_reader){bytes, bytes + strlen(name), false};
}

/* Just the two names that a transition's timer is saved with. */
static struct saved_timer names_of(const hpsm_chart *chart, const struct transition *transition,
                                   struct event_label *label) {
    return (struct saved_timer){.event = as_saved(hpsm__event_label(chart, transition->on, label)),
                                .target = as_saved(hpsm__target_label(chart, transition))};
}

static bool same_string(struct wire_reader a, struct wire_reader b) {
    return wire_left(&a) == wire_left(&b) && memcmp(a.at, b.at, wire_left(&a)) == 0;
}

static uint32_t hash_of(const struct saved_timer *timer) {
    return hpsm__name_key((const char *)timer->event.at, wire_left(&timer->event)) * 31 +
           hpsm__name_key((const char *)timer->target.at, wire_left(&timer->target));
}

/* Transitions have no names, so a timer is known by its event, its target and its turn among those
 * alike. A state may have any number, and restoring allocates nothing, so the activation's timers
 * first serve as a hash table of themselves. Timer i is numbered i + 1, and 0 is none:
 *
 *     `period`   the first unmatched timer in bucket i
 *     `since`    the next in its own bucket; once matched, where its record lies, and it is `spent`
 *
 * That leaves only each `since` set: to where the timer's record lies, from 1; or to 0.
 */
static void match_timers(struct loader *l, struct wire_reader in, const struct state *state,
                         struct timer *timers) {
    const unsigned char *start = in.at;
    struct event_label label;
    HPSM_ASSERT(state->timer_count > 0);
    for (uint32_t number = state->timer_count; number > 0; number--) {
        struct saved_timer names = names_of(l->chart, timed_of(state)[number - 1], &label);
        uint64_t *first = &timers[hash_of(&names) % state->timer_count].period;
        timers[number - 1].since = *first;
        *first = number;
    }
    while (wire_left(&in) > 0) {
        uint64_t offset = (uint64_t)(in.at - start);
        struct saved_timer saved = read_saved_timer(&in);
        uint64_t *link = &timers[hash_of(&saved) % state->timer_count].period;
        for (; *link; link = &timers[*link - 1].since) {
            struct timer *timer = &timers[*link - 1];
            struct saved_timer names = names_of(l->chart, timed_of(state)[*link - 1], &label);
            if (same_string(names.event, saved.event) && same_string(names.target, saved.target)) {
                *link = timer->since;
                timer->since = offset;
                timer->spent = true;
                break;
            }
        }
    }
    /* An `after_fn` may look at the timers before all are loaded, and must find no deadline. */
    for (struct timer *timer = timers; timer < timers + state->timer_count; timer++)
        *timer = (struct timer){.since = timer->spent ? timer->since + 1 : 0};
}

void hpsm__load_timers(struct loader *l, struct wire_reader in, struct slot *slot) {
    if (!slot) {
        while (hpsm__load_more(l, &in))
            read_saved_timer(&in);
        return;
    }
    const struct state *state = state_at(l->call->machine, slot);
    struct timer *timers = timers_of(l->call->machine, slot, state);
    match_timers(l, in, state, timers);
    /* A fixed `after` comes from the chart, and a new transition counts from its source's entry. */
    for (uint32_t i = 0; i < state->timer_count; i++) {
        const hpsm_transition_desc *desc = &timed_of(state)[i]->desc;
        if (timers[i].since == 0) {
            hpsm__arm_timer(l->call, slot, timed_of(state)[i]);
            continue;
        }
        struct wire_reader record = {in.at + timers[i].since - 1, in.end, false};
        struct saved_timer saved = read_saved_timer(&record);
        timers[i].since = slot->clock - saved.passed;
        timers[i].period = desc->after_fn ? saved.period : to_nanoseconds(desc->after);
        timers[i].spent = saved.spent && desc->once;
    }
}
