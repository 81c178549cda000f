/* After any edit of a chart, a restore gives the future that docs/snapshots.md promises, or is
 * refused with a name.
 *
 * A ledger follows each timer and delayed event from before the save until well after the restore.
 * HPSM_TRIALS sets how many charts are tried, and HPSM_SEED the first one's seed.
 */
#include "../core/snapshot/version_1.h"
#include "drafts.h"
#include "suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { QUICK_TRIALS = 10000, MOST_EDITS = 4, TICKS = 16 };

/* Times are in seconds of the source's clock. */
typedef struct entry {
    double since, asked;
    bool spent;
} entry;

static struct trial {
    uint64_t seed;
    int version;
    dice dice;
    draft saved, edited;
    int edit_count;
    bool beyond_version_1; /* Some edit is of a kind that the first release did not allow for. */
    entry ledger[MOST_TIMERS];
    bool open[MOST_TIMERS];
    double now, alarms[KEYS]; /* When the event with each key is due, or 0. */
    int rung;
    bool restoring;
} trial;

/* Not ck_assert, which writes to a file each time that it passes. */
static void require(bool holds, const char *rule) {
    if (holds)
        return;
    print_draft(&trial.saved);
    print_draft(&trial.edited);
    fflush(stdout);
    ck_abort_msg("seed %llu, version %d: %s", (unsigned long long)trial.seed, trial.version, rule);
}

/* The ledger */

static double due_at(const timer_draft *timer) {
    const entry *kept = &trial.ledger[timer->number];
    if (kept->spent)
        return INFINITY;
    return kept->since + (timer->eighths == ASKED ? kept->asked : timer->eighths / 8.0);
}

static void on_timer(hpsm_call *call) {
    const timer_draft *timer = hpsm_user(call);
    entry *kept = &trial.ledger[timer->number];
    require(!kept->spent, "a spent timer does not fire again");
    require(hpsm_time(call) >= due_at(timer), "no timer fires early");
    kept->since = hpsm_time(call);
    kept->spent = timer->once;
}

static void on_alarm(hpsm_call *call) {
    (void)call;
    trial.rung++;
}

static bool is_open(const hpsm_call *call) {
    return trial.open[((const timer_draft *)hpsm_user(call))->number];
}

static double any_duration(const hpsm_call *call) {
    const timer_draft *timer = hpsm_user(call);
    const timer_draft *was = timer_numbered(&trial.saved, timer->number);
    require(!trial.restoring || !was || was->target != timer->target,
            "a duration that was saved is not asked for again");
    return trial.ledger[timer->number].asked = roll_seconds(&trial.dice, 24);
}

static void check_timers(const hpsm_machine *machine, const draft *chart) {
    hpsm_activation source;
    hpsm_wait wait;
    int count = 0;
    for (; hpsm_machine_wait(machine, (size_t)count, &wait) && wait.transition >= 0; count++) {
        const timer_draft *timer = &chart->timers[wait.transition];
        for (size_t i = 0; hpsm_machine_activation(machine, i, &source); i++)
            if (source.token == wait.token)
                break;
        double left = due_at(timer) - source.time;
        require(wait.seconds == (left > 0 ? left : 0), "each timer has its own time left");
    }
    require(count == chart->timer_count, "every timer is there");
}

static void post_or_cancel(hpsm_machine *machine, const draft *chart, int key) {
    hpsm_id id = event_id(chart, FIRST_KEY + key);
    if (trial.alarms[key] > 0) {
        require(hpsm_machine_cancel(machine, id) == HPSM_OK, "a cancel succeeds");
        trial.alarms[key] = 0;
        return;
    }
    hpsm_message alarm = {event_id(chart, ALARM), .delay = roll_seconds(&trial.dice, 12),
                          .key = id};
    require(hpsm_machine_post(machine, &alarm) == HPSM_QUEUED, "a post succeeds");
    trial.alarms[key] = trial.now + alarm.delay;
}

static void tick(hpsm_machine *machine, const draft *chart) {
    trial.open[roll(&trial.dice, MOST_TIMERS)] = one_in(&trial.dice, 2);
    if (one_in(&trial.dice, 3))
        post_or_cancel(machine, chart, roll(&trial.dice, KEYS));
    if (one_in(&trial.dice, 3))
        hpsm_machine_send(machine, event_id(chart, roll(&trial.dice, TRIGGERS)), NULL);
    if (one_in(&trial.dice, 16))
        hpsm_machine_push(machine, state_id(chart, MENU), NULL);
    else if (one_in(&trial.dice, 3))
        hpsm_machine_pop(machine, NULL);

    require(hpsm_machine_update(machine, 1 / 8.0) == HPSM_OK, "an update succeeds");
    trial.now += 1 / 8.0;
    for (int key = 0; key < KEYS; key++) {
        if (trial.alarms[key] == trial.now) {
            trial.alarms[key] = 0;
            trial.rung--;
        }
    }
    require(trial.rung == 0, "no cancel misses, and every other delayed event comes on time");
    check_timers(machine, chart);
}

/* What a snapshot can know */

static bool same_names(const timer_draft *a, const timer_draft *b) {
    return a->source == b->source && a->event == b->event && a->target == b->target;
}

/* In version 1, a duration that a function gave looks like a fixed one. */
static bool same_after(const timer_draft *was, const timer_draft *is) {
    if (trial.version == 1 &&
        (is->eighths == ASKED ||
         (was->eighths == ASKED && trial.ledger[was->number].asked == is->eighths / 8.0)))
        return true;
    return was->eighths == is->eighths;
}

/* Version 1 shows only `once`, and only of a timer that has fired. */
static bool same_traits(const timer_draft *was, const timer_draft *is) {
    if (trial.version == 1)
        return was->once == is->once || trial.ledger[was->number].since == 0;
    return was->once == is->once && was->guard == is->guard && was->resets == is->resets &&
           (was->eighths == ASKED) == (is->eighths == ASKED);
}

static bool looks_unedited(const timer_draft *was, const timer_draft *is) {
    return was && is && same_names(was, is) && same_after(was, is) && same_traits(was, is);
}

static bool is_plainly_kept(const timer_draft *was, const timer_draft *is) {
    return is->eighths != ASKED && was->eighths == is->eighths && was->once == is->once;
}

/* Whether `other` has taken the place of `was`, or has something of it that it has itself lost. The
 * same chart then comes of other edits, in which `other` is the timer that was saved. */
static bool is_impostor(const timer_draft *was, const timer_draft *other) {
    const timer_draft *own = timer_numbered(&trial.edited, was->number);
    const timer_draft *other_was = timer_numbered(&trial.saved, other->number);
    if (other == own || !same_names(was, other))
        return false;
    if (was->eighths == ASKED && other->eighths != ASKED && same_after(was, other))
        return true;
    bool swapped = own && other_was && (was < other_was) != (own < other);
    if (swapped && same_after(was, other) && (trial.version == 1 || same_traits(was, other)))
        return true;
    if (looks_unedited(was, own))
        return false;
    if (looks_unedited(other_was, other) &&
        (trial.version > 1 || is_plainly_kept(other_was, other)))
        return false;
    return !own || !same_names(was, own) || (same_after(was, other) && !same_after(was, own)) ||
           (same_traits(was, other) && !same_traits(was, own));
}

static bool has_impostor(void) {
    for (int i = 0; i < trial.saved.timer_count; i++)
        for (int j = 0; j < trial.edited.timer_count; j++)
            if (is_impostor(&trial.saved.timers[i], &trial.edited.timers[j]))
                return true;
    return false;
}

/* When a refusal is in order */

static bool has_twins(const draft *chart) {
    for (const timer_draft *a = chart->timers; a < chart->timers + chart->timer_count; a++)
        for (const timer_draft *b = chart->timers; b < a; b++)
            if (same_names(a, b) && (same_after(a, b) || same_after(b, a)))
                return true;
    return false;
}

/* How many timers before this one have its source, event and target. */
static int place_of(const draft *chart, const timer_draft *timer) {
    int place = 0;
    for (const timer_draft *earlier = chart->timers; earlier < timer; earlier++)
        place += same_names(earlier, timer);
    return place;
}

/* The first release went by places alone, and version 1 still settles a doubt so. */
static bool has_kept_place(const timer_draft *was) {
    const timer_draft *is = timer_numbered(&trial.edited, was->number);
    return is && same_names(was, is) && place_of(&trial.saved, was) == place_of(&trial.edited, is);
}

static bool has_place_filled(const timer_draft *was) {
    int places = 0;
    for (int i = 0; i < trial.edited.timer_count; i++)
        places += same_names(was, &trial.edited.timers[i]);
    return place_of(&trial.saved, was) < places;
}

/* Whether this holds for each saved timer of one source, or of them all for NONE. */
static bool each_saved(int source, bool (*holds)(const timer_draft *was)) {
    for (int i = 0; i < trial.saved.timer_count; i++) {
        const timer_draft *was = &trial.saved.timers[i];
        if ((source == NONE || was->source == source) && !holds(was))
            return false;
    }
    return true;
}

static bool places_may_mislead(void) {
    for (int source = FIRST_SOURCE; source < FIRST_LEAF; source++)
        if (each_saved(source, has_place_filled) && !each_saved(source, has_kept_place))
            return true;
    return false;
}

static bool must_restore(edit last) {
    if (trial.version == 1 && !trial.beyond_version_1 && each_saved(NONE, has_kept_place))
        return true;
    bool may_lose_a_name = last == RETARGET || last == RENAME_STATE || last == RENAME_EVENT;
    if (trial.edit_count != 1 || may_lose_a_name)
        return trial.edit_count == 0;
    if (last == REORDER && trial.version > 1)
        return true;
    return !has_twins(&trial.saved) && !has_twins(&trial.edited);
}

/* The message has the old name of what was renamed, or else that of the timer's state. */
static bool names_the_cause(const hpsm_error *error) {
    char name[DRAFT_NAME_BYTES];
    for (int i = 0; i < DRAFT_STATES; i++) {
        bool is_cause = error->code == HPSM_E_UNKNOWN_STATE && trial.edited.state_renamed[i];
        is_cause |= error->code == HPSM_E_MISMATCH && i >= FIRST_SOURCE && i < FIRST_LEAF;
        if (is_cause && strstr(error->message, state_name(&trial.saved, i, name)))
            return true;
    }
    for (int i = 0; error->code == HPSM_E_UNKNOWN_EVENT && i < DRAFT_EVENTS; i++)
        if (trial.edited.event_renamed[i] &&
            strstr(error->message, event_name(&trial.saved, i, name)))
            return true;
    return false;
}

/* A trial */

typedef enum outcome { RESTORED, REFUSED, UNKNOWABLE, OUTCOMES } outcome;

static const draft_hooks hooks = {on_timer, on_alarm, is_open, any_duration};

static size_t run_and_save(unsigned char *bytes, size_t room) {
    hpsm_chart *chart = compile_draft(&trial.saved, &hooks);
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    require(hpsm_machine_start(machine, NULL) == HPSM_OK, "the chart starts");
    for (int left = roll(&trial.dice, TICKS); left > 0; left--)
        tick(machine, &trial.saved);
    size_t size = hpsm_machine_save(machine, bytes, room, NULL, NULL);
    require(size > 0 && size <= room, "the machine is saved");
    if (trial.version == 1)
        rewrite_as_version_1(bytes, size);
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return size;
}

static outcome restore_and_run(hpsm_machine *machine, const unsigned char *bytes, size_t size,
                               edit last) {
    bool needed = must_restore(last);
    hpsm_error error;
    trial.restoring = true;
    hpsm_result result = hpsm_machine_restore(machine, bytes, size, NULL, &error);
    trial.restoring = false;
    if (result != HPSM_OK) {
        require(!needed && names_the_cause(&error), error.message);
        return REFUSED;
    }
    for (int i = 0; i < trial.edited.timer_count; i++)
        trial.ledger[trial.edited.timers[i].number].spent &= trial.edited.timers[i].once;
    check_timers(machine, &trial.edited);
    for (int left = TICKS; left > 0; left--)
        tick(machine, &trial.edited);
    return RESTORED;
}

static outcome run_trial(uint64_t seed, int version) {
    trial = (struct trial){.seed = seed, .version = version, .dice = {seed}};
    trial.saved = trial.edited = draw_draft(&trial.dice);
    for (int i = 0; i < MOST_TIMERS; i++)
        trial.open[i] = one_in(&trial.dice, 2);
    unsigned char bytes[2048];
    size_t size = run_and_save(bytes, sizeof bytes);

    edit last = REORDER;
    trial.edit_count = roll(&trial.dice, MOST_EDITS + 1);
    for (int i = 0; i < trial.edit_count; i++) {
        last = (edit)roll(&trial.dice, EDITS);
        edit_draft(&trial.edited, last, &trial.dice);
        trial.beyond_version_1 |= last != REORDER && last != ADD && last != RETIME;
    }
    if (trial.edit_count > 0 && has_impostor())
        return UNKNOWABLE;
    if (version == 1 && !must_restore(last) && places_may_mislead())
        return UNKNOWABLE;
    hpsm_chart *chart = compile_draft(&trial.edited, &hooks);
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    require(machine != NULL, "the edited chart compiles");
    outcome result = restore_and_run(machine, bytes, size, last);
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return result;
}

static uint64_t setting(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

static void run_trials(int version) {
    uint64_t first = setting("HPSM_SEED", 1);
    uint64_t trials = setting("HPSM_TRIALS", QUICK_TRIALS);
    uint64_t counts[OUTCOMES] = {0};
    for (uint64_t seed = first; seed < first + trials; seed++)
        counts[run_trial(seed, version)]++;
    /* Neither refusing nor passing over a trial may be how the rule is kept. */
    ck_assert_uint_ge(counts[RESTORED], trials / 2);
    ck_assert_uint_ge(counts[REFUSED], trials / 20);
}

START_TEST(after_any_edit_no_spent_timer_fires_again_and_no_cancel_misses) {
    run_trials(2);
}
END_TEST

START_TEST(the_same_holds_for_a_snapshot_of_version_1) {
    run_trials(1);
}
END_TEST

int main(void) {
    return RUN_SUITES(SUITE("edits", after_any_edit_no_spent_timer_fires_again_and_no_cancel_misses,
                            the_same_holds_for_a_snapshot_of_version_1));
}
