#include "report.h"

#include <string.h>

enum {
    REPORT_MOST_NAMES = 4,
    REPORT_WIDE_STEP = 64 /* A step that goes this many ways is worth naming when work runs out. */
};

void hpsm__report_begin(hpsm__report_page *page, hpsm__search *search) {
    *page = (hpsm__report_page){
        .search = search, .chart = search->outline->chart, .out.output = search->desc->output};
    page->message = (hpsm_text){.data = page->room, .size = sizeof page->room};
    page->say.output = hpsm_to_text(&page->message);
}

static void report_write_step(hpsm__report_page *page, const hpsm_step *step) {
    hpsm__writer *out = &page->out;
    const char *answer = step->answer ? "true" : "false";
    if (step->kind == HPSM_STEP_START) {
        hpsm_id start = page->search->desc->start;
        HPSM__FILL(out, start ? "start in $" : "start", hpsm_state_name(page->chart, start));
    } else if (step->kind == HPSM_STEP_EVENT) {
        HPSM__FILL(out, "send $", step->name ? step->name : HPSM__COUNT(step->id));
    } else if (step->kind == HPSM_STEP_WAIT) {
        HPSM__FILL(out, "update by $ s", HPSM__SECONDS(step->seconds));
    } else if (step->kind == HPSM_STEP_MOVE) {
        const hpsm_hook_move *move = &page->search->desc->moves[step->index];
        const char *outsider = move->from == HPSM_ROOT ? "an observer" : "a caller";
        HPSM__FILL(out, "$ asks to ",
                   move->from > 0 ? hpsm_state_name(page->chart, move->from) : outsider);
        hpsm__print_move(out, page->chart, move->op ? move->op : HPSM_CHANGE, move->to);
        if (move->nth)
            HPSM__FILL(out, " number $", HPSM__COUNT(move->nth));
    } else if (step->index < 0) {
        HPSM__FILL(out, "let $ be $", step->name, answer);
    } else {
        hpsm__print(out, "let the guard of ");
        hpsm__print_transition(out, page->chart, step->index);
        HPSM__FILL(out, " be $", answer);
    }
}

static void report_write(hpsm__report_page *page, const hpsm_finding *finding) {
    HPSM__FILL(&page->out, "$: $\n", hpsm_chart_describe(page->chart)->name, finding->message);
    for (size_t i = 0; i < finding->path_length; i++) {
        hpsm__print(&page->out, "    ");
        report_write_step(page, &finding->path[i]);
        hpsm__print(&page->out, "\n");
    }
    if (finding->path && !finding->replays)
        hpsm__print(&page->out,
                    "    (with real timers and steady guards, this may end elsewhere)\n");
    if (finding->kind == HPSM_FOUND_UNSEEN_MOVES)
        hpsm__print(&page->out, "    (list them in moves, or set trust_hooks if there are none)\n");
    hpsm__flush(&page->out);
}

void hpsm__tell(hpsm__report_page *page, hpsm_finding finding) {
    const hpsm_search_desc *desc = page->search->desc;
    hpsm__flush(&page->say);
    finding.message = page->message.data;
    finding.configurations = page->search->walk.configurations;
    if (desc->output.write)
        report_write(page, &finding);
    if (desc->on_finding)
        desc->on_finding(&finding, desc->user);
    page->message.length = 0;
    page->say.result = HPSM_OK;
}

void hpsm__say_trap(hpsm__report_page *page, bool surely) {
    const hpsm__search *search = page->search;
    const char *is = surely ? "is" : "may be";
    if (search->goal.flag == HPSM__GOES_ELSEWHERE)
        HPSM__FILL(&page->say, "there $ no way out of ", is);
    else if (search->goal.flag == HPSM__COMES_HOME)
        HPSM__FILL(&page->say, "there $ no way back to $ from ", is,
                   hpsm_state_name(page->chart, search->desc->home));
    else
        HPSM__FILL(&page->say, "$ $ suspended for ever once the machine is in ",
                   hpsm_chart_state(page->chart, search->goal.place)->name,
                   surely ? "stays" : "may stay");
    hpsm__print_configuration(&page->say, search->model.machine);
}

/* Begins the next of a list of names. False once there are enough. */
static bool report_next_name(hpsm__report_page *page, size_t *count) {
    if (*count > 0 && *count <= REPORT_MOST_NAMES)
        hpsm__print(&page->say, *count < REPORT_MOST_NAMES ? ", " : " and more");
    return ++*count <= REPORT_MOST_NAMES;
}

void hpsm__say_blamed(hpsm__report_page *page) {
    const hpsm__search *search = page->search;
    size_t count = 0;
    hpsm__print(&page->say, "the timing of ");
    for (size_t i = 0; i < search->outline->transition_count; i++)
        if (search->blamed[i] && report_next_name(page, &count))
            hpsm__print_transition(&page->say, page->chart, (int32_t)i);
    for (size_t i = 0; search->delays_blamed && i < search->lessons->delayed_count; i++) {
        if (!report_next_name(page, &count))
            continue;
        hpsm__print(&page->say, "the delayed event ");
        hpsm__print_event(&page->say, page->chart, search->lessons->delayed[i].event);
    }
}

/* The guards and timers that the widest step had to choose for. */
static void report_say_choices(hpsm__report_page *page) {
    hpsm__search *search = page->search;
    const hpsm__choices *choices = &search->model.choices;
    hpsm__step step = search->walk.widest;
    size_t count = 0;
    if (search->walk.bound != HPSM__BOUND_CHOICES)
        step.run = 0;
    hpsm__retrace(search, &search->walk.graph, step, NULL, NULL);
    for (const hpsm__choice *made = choices->made; made < choices->made + choices->count; made++) {
        if ((made->kind == HPSM__TIME_DECIDES && made->index < 0) || made->moot ||
            !report_next_name(page, &count))
            continue;
        if (made->kind == HPSM__MOVE_ASKED) {
            HPSM__FILL(&page->say, "declared move $", HPSM__COUNT(made->index));
        } else if (made->index < 0) {
            HPSM__FILL(&page->say, "$", made->name);
        } else {
            hpsm__print(&page->say,
                        made->kind == HPSM__GUARD_HOLDS ? "the guard of " : "the timer of ");
            hpsm__print_transition(&page->say, page->chart, made->index);
        }
    }
}

void hpsm__say_bound(hpsm__report_page *page, hpsm__bound bound, uint64_t steps) {
    const hpsm__search *search = page->search;
    hpsm__writer *say = &page->say;
    hpsm__print(say, "the search was cut short: ");
    if (bound == HPSM__BOUND_MOVES_IN_LOOP) {
        hpsm__print(say, "it cannot follow declared moves in a loop that meets the step limit");
    } else if (bound == HPSM__BOUND_DEFERRED) {
        HPSM__FILL(say, "it follows at most $ deferred events of several kinds at once",
                   HPSM__COUNT(HPSM__MOST_DEFERRED));
    } else if (bound == HPSM__BOUND_CONFIGURATIONS) {
        HPSM__FILL(say, "it reached its limit of $ configurations",
                   HPSM__COUNT(search->desc->max_configurations));
    } else if (bound == HPSM__BOUND_CHOICES) {
        HPSM__FILL(
            say, "one step asks more than $ guards and timers: ", HPSM__COUNT(HPSM__MOST_CHOICES));
        report_say_choices(page);
    } else if (bound == HPSM__BOUND_RUNS) {
        HPSM__FILL(say, "one step can go more than $ ways, by ", HPSM__COUNT(HPSM__MOST_RUNS));
        report_say_choices(page);
    } else {
        HPSM__FILL(say,
                   "it ran out of work after $ steps (allowing more configurations allows more)",
                   HPSM__COUNT(steps));
        if (search->walk.widest.run + 1 < REPORT_WIDE_STEP)
            return;
        HPSM__FILL(say, "; one step can go $ ways, by ", HPSM__COUNT(search->walk.widest.run + 1));
        report_say_choices(page);
    }
}
