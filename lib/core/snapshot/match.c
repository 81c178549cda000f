/* Transitions have no names. So the saved timers and the timed transitions are sorted into pools
 * by what they have in common, and a pool is paired off only if it is plain how. What is left goes
 * into pools that have less in common. */
#include "match.h"

#include "timer_pool.h"

/* Pairing */

static bool has_both(const struct timer_pool *pool) {
    return pool->saved.count > 0 && pool->chart.count > 0;
}

static void look_for_both(struct matcher *m, struct timer_pool *pool) {
    m->found_both |= has_both(pool);
}

/* Whether some saved timer is like some transition in this way. */
static bool have_in_common(struct matcher *m, struct timer_pool *pool, unsigned by) {
    m->found_both = false;
    hpsm__split_timers(m, pool, by, look_for_both);
    return m->found_both;
}

/* How many transitions are the same in these ways as the saved timer in their place. */
static uint32_t count_unchanged(const struct matcher *m, const struct timer_pool *pool,
                                unsigned by) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pool->saved.count && i < pool->chart.count; i++) {
        struct saved_timer saved = hpsm__saved_in(m, pool, i);
        count += hpsm__is_unchanged(m, &saved, hpsm__transition_in(m, pool, i), by);
    }
    return count;
}

static bool is_pool_unchanged(const struct matcher *m, const struct timer_pool *pool, unsigned by) {
    return pool->saved.count == pool->chart.count &&
           count_unchanged(m, pool, by) == pool->chart.count;
}

/* Whether there is a saved timer for each transition, and the future is the same whichever. Until
 * the last try, one that is left over may yet go to any kind of transition. */
static bool is_any_pairing_right(const struct matcher *m, const struct timer_pool *pool,
                                 bool last_try) {
    if (pool->saved.count < pool->chart.count)
        return false;
    bool leaves_some = !last_try && pool->saved.count > pool->chart.count;
    bool all_once = !leaves_some;
    bool keeps_period = leaves_some;
    for (uint32_t i = 0; i < pool->chart.count; i++) {
        all_once &= hpsm__transition_in(m, pool, i)->desc.once;
        keeps_period |= hpsm__transition_in(m, pool, i)->desc.after_fn != NULL;
    }
    for (uint32_t i = 1; i < pool->saved.count; i++) {
        struct saved_timer a = hpsm__saved_in(m, pool, i - 1);
        struct saved_timer b = hpsm__saved_in(m, pool, i);
        if (all_once && a.spent && b.spent)
            continue;
        bool either_fired = has_fired(m, &a) || has_fired(m, &b);
        if (a.spent != b.spent || (either_fired && a.passed != b.passed) ||
            (keeps_period && a.period != b.period))
            return false;
    }
    return true;
}

static void pair_in_turn(const struct matcher *m, struct timer_pool *pool) {
    uint32_t count = pool->chart.count;
    for (uint32_t i = 0; m->timers && i < count; i++)
        m->timers[hpsm__transition_in(m, pool, i)->timer].since = hpsm__offset_in(m, pool, i) + 1;
    pool->saved.first += count;
    pool->saved.count -= count;
    pool->chart.count = 0;
}

static void pair_if_plain(struct matcher *m, struct timer_pool *pool) {
    if (is_pool_unchanged(m, pool, BY_AFTER | BY_TRAITS) || is_any_pairing_right(m, pool, false))
        pair_in_turn(m, pool);
}

/* In version 1, a timer that has not fired has unknown traits, so any transition may be its own. */
static void pair_by_traits(struct matcher *m, struct timer_pool *pool) {
    for (uint32_t i = 0; !has_traits(m) && i < pool->saved.count; i++) {
        struct saved_timer saved = hpsm__saved_in(m, pool, i);
        if (!has_fired(m, &saved))
            return;
    }
    hpsm__split_timers(m, pool, BY_TRAITS, pair_if_plain);
}

/* Of a pool with one `after`. Unknown traits cannot be sorted by, so in turn is tried first. */
static void pair_unedited(struct matcher *m, struct timer_pool *pool) {
    if (is_pool_unchanged(m, pool, BY_TRAITS) ||
        (count_unchanged(m, pool, BY_TRAITS) == pool->chart.count && !has_traits(m) &&
         is_any_pairing_right(m, pool, false)))
        pair_in_turn(m, pool);
    else
        pair_by_traits(m, pool);
}

/* Refusing */

/* Says, for example, "has a timer of play (after 1500 ms, on fire, to reloading) that ...". */
static void refuse_timer(const struct matcher *m, uint32_t offset, hpsm_result code,
                         const char *why) {
    const uint64_t millisecond = 1000000;
    struct saved_timer saved = hpsm__saved_at(m, offset);
    struct quoted quoted;
    char words[2 * sizeof quoted + 32];
    struct text text = {words, &words[sizeof words - 1]};
    if (saved.period / millisecond <= INT32_MAX)
        hpsm__say(&text, "after %d ms", (int)(saved.period / millisecond));
    else
        hpsm__say(&text, "after weeks or more");
    if (wire_left(&saved.event) > 0)
        hpsm__say(&text, ", on " NAMED, hpsm__quote(saved.event, &quoted));
    if (wire_left(&saved.target) > 0)
        hpsm__say(&text, ", to " NAMED, hpsm__quote(saved.target, &quoted));
    hpsm__load_fault(m->l, code, "has a timer of " NAMED " (%s) %s", m->state->desc->name, words,
                     why);
}

static uint32_t first_fired(const struct matcher *m, const struct timer_pool *pool) {
    for (uint32_t i = 0; i < pool->saved.count; i++) {
        struct saved_timer saved = hpsm__saved_in(m, pool, i);
        if (has_fired(m, &saved))
            return hpsm__offset_in(m, pool, i);
    }
    return NO_RECORD;
}

static void note_doubt(struct matcher *m, const struct timer_pool *pool) {
    uint32_t fired = first_fired(m, pool);
    if (m->doubtful == NO_RECORD)
        m->doubtful = fired != NO_RECORD ? fired : hpsm__offset_in(m, pool, 0);
}

/* HPSM_OK, unless the chart lacks its target or its event. */
static hpsm_result check_names(const struct matcher *m, uint32_t offset) {
    struct saved_timer saved = hpsm__saved_at(m, offset);
    const hpsm_chart *chart = m->l->chart;
    size_t length = wire_left(&saved.target);
    if (length > 0 && !hpsm__state_name_cell(chart, (const char *)saved.target.at, length)->value)
        return HPSM_E_UNKNOWN_STATE;
    bool any_event = wire_left(&saved.event) == 1 && *saved.event.at == '*';
    if (wire_left(&saved.event) > 0 && !any_event && !hpsm__event_called(chart, saved.event))
        return HPSM_E_UNKNOWN_EVENT;
    return HPSM_OK;
}

/* A timer that is lost and one that is gained may be the same, under another name. To start it
 * afresh would then forget that it had fired, or what its `after_fn` gave. */
static void refuse_if_renamed(const struct matcher *m) {
    uint32_t lost = m->gained ? m->lost_fired : NO_RECORD;
    if (lost == NO_RECORD && m->gained_after_fn)
        lost = m->lost_name;
    if (lost == NO_RECORD)
        return;
    hpsm_result code = check_names(m, lost);
    if (code == HPSM_E_UNKNOWN_STATE)
        refuse_timer(m, lost, code, "whose target the chart lacks");
    else if (code == HPSM_E_UNKNOWN_EVENT)
        refuse_timer(m, lost, code, "whose event the chart lacks");
    else
        refuse_timer(m, lost, HPSM_E_MISMATCH,
                     "that has fired, and may be a new one with another event or target");
}

/* The whole */

/* What is left is lost and gained, unless some of it may belong together and that matters. */
static void give_up_pairing(struct matcher *m, const struct timer_pool *pool) {
    uint32_t fired = first_fired(m, pool);
    bool after_fn = false;
    for (uint32_t i = 0; i < pool->chart.count; i++)
        after_fn |= hpsm__transition_in(m, pool, i)->desc.after_fn != NULL;
    if (has_both(pool) && (fired != NO_RECORD || after_fn))
        note_doubt(m, pool);
    m->gained |= pool->chart.count > 0;
    m->gained_after_fn |= after_fn;
    bool lost_name =
        pool->saved.count > 0 && check_names(m, hpsm__offset_in(m, pool, 0)) != HPSM_OK;
    if (lost_name)
        m->lost_name = hpsm__offset_in(m, pool, 0);
    if (fired != NO_RECORD && (lost_name || m->lost_fired == NO_RECORD))
        m->lost_fired = fired;
}

/* Pairs those that have kept their `after`, or else those that have kept their traits. If some have
 * kept each, either could mislead; but not if the traits are all in their old order. */
static void pair_edited(struct matcher *m, struct timer_pool *pool, bool may_be_retimed) {
    if (may_be_retimed)
        hpsm__split_timers(m, pool, BY_TRAITS, pair_if_plain);
    else if (!have_in_common(m, pool, BY_AFTER))
        pair_by_traits(m, pool);
    else if (!have_in_common(m, pool, BY_TRAITS))
        hpsm__split_timers(m, pool, BY_AFTER, pair_if_plain);
    hpsm__sort_timers(m, pool, 0);
    if (is_pool_unchanged(m, pool, BY_AFTER | BY_TRAITS) || is_any_pairing_right(m, pool, true))
        pair_in_turn(m, pool);
}

/* Of a pool whose traits are all in their old order: whether those with another `after` in their
 * place could be exchanged freely, as none has fired or all are spent. */
static bool are_retimed_interchangeable(const struct matcher *m, const struct timer_pool *pool) {
    bool none_fired = true;
    bool all_spent = true;
    for (uint32_t i = 0; i < pool->saved.count; i++) {
        struct saved_timer saved = hpsm__saved_in(m, pool, i);
        if (hpsm__is_unchanged(m, &saved, hpsm__transition_in(m, pool, i), BY_AFTER))
            continue;
        none_fired &= !has_fired(m, &saved);
        all_spent &= saved.spent;
    }
    return has_traits(m) && (none_fired || all_spent);
}

/* Of a pool with one event and one target. */
static void pair_alike(struct matcher *m, struct timer_pool *pool) {
    if (is_pool_unchanged(m, pool, BY_AFTER | BY_TRAITS) ||
        (pool->saved.count == pool->chart.count && is_any_pairing_right(m, pool, false))) {
        pair_in_turn(m, pool);
        return;
    }
    bool may_be_retimed = is_pool_unchanged(m, pool, BY_TRAITS);
    bool may_mislead = may_be_retimed && !are_retimed_interchangeable(m, pool);
    uint32_t retimed = pool->chart.count - count_unchanged(m, pool, BY_AFTER);
    hpsm__split_timers(m, pool, BY_AFTER, pair_unedited);
    /* If 1 s and 2 s have become 2 s and 4 s, both were doubled or else one has moved. */
    if (may_mislead && has_both(pool) && pool->chart.count < retimed)
        note_doubt(m, pool);
    if (has_both(pool))
        pair_edited(m, pool, may_be_retimed);
    give_up_pairing(m, pool);
}

static void pair_by_place(struct matcher *m, struct timer_pool *pool) {
    if (count_unchanged(m, pool, BY_TRAITS) < pool->saved.count)
        return;
    pool->chart.count = pool->saved.count;
    pair_in_turn(m, pool);
}

static void forget_pairs(const struct matcher *m) {
    for (uint32_t i = 0; m->timers && i < m->state->timer_count; i++)
        m->timers[i].since = 0;
}

/* The hpsm that wrote version 1 paired those with one event and one target by their places, and
 * promised that its snapshots would outlast new and retimed transitions. So its rule settles a
 * doubt, unless it would lose a timer or take a `once` for one that repeats. */
static bool settle_as_version_1(struct matcher *m) {
    struct timer_pool all;
    if (has_traits(m) || !hpsm__pool_all_timers(m, &all))
        return false;
    forget_pairs(m);
    hpsm__split_timers(m, &all, BY_NAMES, pair_by_place);
    return all.saved.count == 0;
}

/* Whether the list is what this chart would save, as nearly every one is. */
static bool match_unedited(const struct matcher *m) {
    struct wire_reader in = m->list;
    uint32_t count = 0;
    for (; count < m->state->timer_count && wire_left(&in) > 0; count++) {
        if (m->timers)
            m->timers[count].since = (uint64_t)(in.at - m->list.at) + 1;
        struct saved_timer saved = hpsm__get_timer(&in, m->l->version);
        /* In version 1, one that seems to repeat may have been made `once` before a restore. */
        unsigned by = BY_NAMES | BY_AFTER | (has_traits(m) || saved.spent ? BY_TRAITS : 0U);
        if (!hpsm__is_unchanged(m, &saved, timed_of(m->state)[count], by))
            return false;
    }
    return count == m->state->timer_count && wire_left(&in) == 0;
}

/* Whether a transition could be any different for taking a saved timer. */
static bool matters_which(const struct matcher *m) {
    for (uint32_t i = 0; i < m->state->timer_count; i++)
        if (timed_of(m->state)[i]->desc.after_fn)
            return true;
    for (struct wire_reader in = m->list; wire_left(&in) > 0;) {
        struct saved_timer saved = hpsm__get_timer(&in, m->l->version);
        if (saved.spent || saved.passed != m->clock)
            return true;
    }
    return false;
}

void hpsm__match_timers(struct loader *l, const struct state *state, struct wire_reader list,
                        uint64_t clock, struct timer *timers) {
    struct matcher m = {.l = l, .state = state, .list = list, .clock = clock, .timers = timers};
    m.doubtful = m.lost_fired = m.lost_name = NO_RECORD;
    if (match_unedited(&m))
        return;
    forget_pairs(&m);
    if (!matters_which(&m))
        return;
    struct timer_pool all;
    m.sheet = hpsm__borrow_worksheet(l->call, state, timers);
    if (!hpsm__pool_all_timers(&m, &all)) {
        hpsm__load_fault(l, HPSM_E_LIMIT,
                         "has timers of " NAMED ", which were edited, and the machine has room to "
                         "match only %d: a stopped one has most",
                         state->desc->name, (int)m.sheet.rows);
        return;
    }
    hpsm__split_timers(&m, &all, BY_NAMES, pair_alike);
    if (m.doubtful == NO_RECORD)
        refuse_if_renamed(&m);
    else if (!settle_as_version_1(&m))
        refuse_timer(&m, m.doubtful, HPSM_E_MISMATCH,
                     "that edits have made impossible to tell from another: undo one of them");
}
