#include "drafts.h"

#include <stdio.h>

enum { GUARDS = 3, LONGEST = 12 };

static int any_target(int source, dice *from) {
    return FIRST_LEAF + (source - FIRST_SOURCE) * LEAVES + 1 + roll(from, LEAVES - 1);
}

/* Most have no event and no target, and there are few times to choose from: so many are alike. */
static void add_timer(draft *chart, dice *from) {
    timer_draft timer = {.number = chart->numbers_used++, .event = NONE, .target = NONE};
    timer.source = FIRST_SOURCE + one_in(from, 4);
    if (one_in(from, 4))
        timer.event = roll(from, TRIGGERS);
    if (one_in(from, 3)) {
        timer.target = any_target(timer.source, from);
        timer.resets = one_in(from, 3);
    }
    timer.eighths = one_in(from, 6) ? ASKED : 1 + roll(from, LONGEST);
    timer.once = one_in(from, 2);
    timer.guard = one_in(from, 2) ? roll(from, GUARDS + 1) : 0;
    int place = roll(from, chart->timer_count + 1);
    for (int i = chart->timer_count++; i > place; i--)
        chart->timers[i] = chart->timers[i - 1];
    chart->timers[place] = timer;
}

draft draw_draft(dice *from) {
    draft chart = {0};
    for (int left = 1 + roll(from, MOST_TIMERS / 2 + 1); left > 0; left--)
        add_timer(&chart, from);
    return chart;
}

static void reorder(draft *chart, dice *from) {
    chart->shift++;
    for (int i = chart->timer_count - 1; i > 0; i--) {
        timer_draft *other = &chart->timers[roll(from, i + 1)];
        timer_draft timer = chart->timers[i];
        chart->timers[i] = *other;
        *other = timer;
    }
}

static void remove_timer(draft *chart, int place) {
    for (int i = place + 1; i < chart->timer_count; i++)
        chart->timers[i - 1] = chart->timers[i];
    chart->timer_count -= chart->timer_count > 0;
}

void edit_draft(draft *chart, edit kind, dice *from) {
    int place = roll(from, chart->timer_count);
    timer_draft *timer = &chart->timers[place];
    if (kind == REORDER)
        reorder(chart, from);
    else if (kind == ADD && chart->numbers_used < MOST_TIMERS)
        add_timer(chart, from);
    else if (kind == REMOVE)
        remove_timer(chart, place);
    else if (kind == RETIME && timer->eighths != ASKED)
        timer->eighths = 1 + roll(from, 2 * LONGEST);
    else if (kind == TOGGLE_ONCE)
        timer->once = !timer->once;
    else if (kind == CHANGE_GUARD)
        timer->guard = roll(from, GUARDS + 1);
    else if (kind == RETARGET)
        timer->target = any_target(timer->source, from);
    else if (kind == RENAME_STATE)
        chart->state_renamed[roll(from, DRAFT_STATES)] = true;
    else if (kind == RENAME_EVENT)
        chart->event_renamed[roll(from, DRAFT_EVENTS)] = true;
}

const timer_draft *timer_numbered(const draft *chart, int number) {
    for (int i = 0; i < chart->timer_count; i++)
        if (chart->timers[i].number == number)
            return &chart->timers[i];
    return NULL;
}

void print_draft(const draft *chart) {
    for (const timer_draft *timer = chart->timers; timer < chart->timers + chart->timer_count;
         timer++)
        printf("# timer %d: from %d on %d to %d after %d/8 once %d resets %d guard %d\n",
               timer->number, timer->source, timer->event, timer->target, timer->eighths,
               timer->once, timer->resets, timer->guard);
    puts("#");
}

hpsm_id state_id(const draft *chart, int state) {
    return state == NONE ? 0 : 1 + (state + chart->shift) % DRAFT_STATES;
}

hpsm_id event_id(const draft *chart, int event) {
    return event == NONE ? 0 : 1 + (event + chart->shift) % DRAFT_EVENTS;
}

const char *state_name(const draft *chart, int state, char name[DRAFT_NAME_BYTES]) {
    snprintf(name, DRAFT_NAME_BYTES, "%s-%c", chart->state_renamed[state] ? "place" : "state",
             'a' + state);
    return name;
}

const char *event_name(const draft *chart, int event, char name[DRAFT_NAME_BYTES]) {
    snprintf(name, DRAFT_NAME_BYTES, "%s-%c", chart->event_renamed[event] ? "signal" : "event",
             'a' + event);
    return name;
}

static int parent_of(int state) {
    if (state < FIRST_SOURCE)
        return NONE;
    return state < FIRST_LEAF ? WORLD : FIRST_SOURCE + (state - FIRST_LEAF) / LEAVES;
}

static hpsm_transition_desc describe_timer(const draft *chart, timer_draft *timer,
                                           const draft_hooks *hooks) {
    static const char *const guard_names[GUARDS + 1] = {NULL, "armed", "brave", "calm"};
    return (hpsm_transition_desc){.from = state_id(chart, timer->source),
                                  .on = event_id(chart, timer->event),
                                  .to = state_id(chart, timer->target),
                                  .op = timer->resets ? HPSM_RESET : 0,
                                  .internal = timer->target != NONE && !timer->resets,
                                  .guard = timer->guard ? hooks->guard : NULL,
                                  .guard_name = guard_names[timer->guard],
                                  .action = hooks->on_timer,
                                  .after = timer->eighths / 8.0,
                                  .after_fn = timer->eighths == ASKED ? hooks->after_fn : NULL,
                                  .once = timer->once,
                                  .user = timer};
}

hpsm_chart *compile_draft(draft *chart, const draft_hooks *hooks) {
    char names[DRAFT_STATES + DRAFT_EVENTS][DRAFT_NAME_BYTES];
    hpsm_state_desc states[DRAFT_STATES];
    hpsm_event_desc events[DRAFT_EVENTS];
    hpsm_transition_desc transitions[MOST_TIMERS + DRAFT_STATES];
    size_t count = 0;
    for (int i = 0; i < chart->timer_count; i++)
        transitions[count++] = describe_timer(chart, &chart->timers[i], hooks);
    transitions[count++] = (hpsm_transition_desc){
        .from = HPSM_ROOT, .on = event_id(chart, ALARM), .action = hooks->on_alarm};
    for (int i = 0; i < DRAFT_STATES; i++) {
        bool is_source = parent_of(i) == WORLD;
        int place = is_source ? FIRST_SOURCE + (i + chart->shift) % SOURCES : i;
        states[place] = (hpsm_state_desc){.id = state_id(chart, i),
                                          .name = state_name(chart, i, names[i]),
                                          .parent = state_id(chart, parent_of(i)),
                                          .kind = i == WORLD ? HPSM_PARALLEL : 0};
        if (i >= FIRST_LEAF && (i - FIRST_LEAF) % LEAVES > 0)
            transitions[count++] =
                (hpsm_transition_desc){.from = state_id(chart, i),
                                       .on = HPSM_NO_EVENT,
                                       .to = state_id(chart, i - (i - FIRST_LEAF) % LEAVES)};
    }
    for (int i = 0; i < DRAFT_EVENTS; i++)
        events[i] = (hpsm_event_desc){.id = event_id(chart, i),
                                      .name = event_name(chart, i, names[DRAFT_STATES + i])};
    return hpsm_chart_create(&(hpsm_chart_desc){HPSM_STATES(states), HPSM_EVENTS(events),
                                                .transitions = transitions,
                                                .transition_count = count, .quiet = true},
                             NULL);
}
