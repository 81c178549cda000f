#include "report.h"

#include "../base/move_names.h"

#include "support.h"

/* In a chart of more states than this, each run of inactive ones is folded into a line. */
enum { FOLD_ABOVE = 24, SHORTEST_FOLD = 3 };

static void emit(const struct line_sink *sink, const struct line *line) {
    sink->take(line, sink->user);
}

static void heading(const struct line_sink *sink, const char *title) {
    struct line line = {.kind = LINE_HEADING};
    hpsm__sdl_append(line.text, "%s", title);
    emit(sink, &line);
}

/* Whole numbers only, as %f would follow the program's locale. */
static void append_seconds(char text[TEXT_ROOM], double seconds) {
    unsigned long minutes = (unsigned long)SDL_min(seconds / 60, 1e9);
    unsigned long hundredths = (unsigned long)SDL_round(SDL_fmod(seconds, 60) * 100);
    if (minutes == 0)
        hpsm__sdl_append(text, "%lu.%02lus", hundredths / 100, hundredths % 100);
    else if (minutes < 60)
        hpsm__sdl_append(text, "%lum%02lus", minutes, SDL_min(hundredths / 100, 59));
    else
        hpsm__sdl_append(text, "%luh%02lum", minutes / 60, minutes % 60);
}

static const hpsm_state_desc *state_of(const hpsm_chart *chart, hpsm_id state) {
    int32_t index = hpsm_chart_state_index(chart, state);
    return index < 0 ? NULL : hpsm_chart_state(chart, (size_t)index);
}

static int depth_of(const hpsm_chart *chart, const hpsm_state_desc *state) {
    int depth = 0;
    while ((state = state_of(chart, state->parent)))
        depth++;
    return depth;
}

static const char *kind_word(hpsm_kind kind) {
    static const char *const words[] = {[0] = "",
                                        [HPSM_PARALLEL] = " (parallel)",
                                        [HPSM_FINAL] = " (final)",
                                        [HPSM_HISTORY] = " (history)",
                                        [HPSM_DEEP_HISTORY] = " (deep history)"};
    return (size_t)kind < HPSM_COUNT(words) ? words[kind] : "";
}

static void report_state(const hpsm_machine *machine, const hpsm_state_desc *state,
                         const struct line_sink *sink) {
    struct line line = {.kind = LINE_INACTIVE,
                        .depth = depth_of(hpsm_machine_chart(machine), state)};
    hpsm__sdl_append(line.text, "%s%s", state->name, kind_word(state->kind));
    hpsm_activation activation;
    if (hpsm_machine_find(machine, state->id, &activation)) {
        line.kind = activation.suspended ? LINE_SUSPENDED : LINE_ACTIVE;
        hpsm__sdl_append(line.detail, "%s", activation.suspended ? "suspended " : "");
        append_seconds(line.detail, activation.time);
    }
    emit(sink, &line);
}

static size_t inactive_run(const hpsm_machine *machine, size_t start) {
    const hpsm_state_desc *state;
    hpsm_activation activation;
    size_t end = start;
    while ((state = hpsm_chart_state(hpsm_machine_chart(machine), end)) &&
           !hpsm_machine_find(machine, state->id, &activation))
        end++;
    return end - start;
}

static void report_tree(const hpsm_machine *machine, const struct line_sink *sink) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    size_t count = hpsm_chart_describe(chart)->state_count;
    heading(sink, hpsm_machine_is_in(machine, HPSM_ROOT) ? "STATES" : "STATES (not running)");
    for (size_t i = 0; i < count;) {
        const hpsm_state_desc *state = hpsm_chart_state(chart, i);
        size_t run = count > FOLD_ABOVE ? inactive_run(machine, i) : 0;
        if (run < SHORTEST_FOLD) {
            report_state(machine, state, sink);
            i++;
            continue;
        }
        struct line line = {.kind = LINE_INACTIVE, .depth = depth_of(chart, state)};
        hpsm__sdl_append(line.text, "%s and %lu more", state->name, (unsigned long)run - 1);
        emit(sink, &line);
        i += run;
    }
}

/* Reports the stack of the activation before `first`, if it has one. */
static void report_stack(const hpsm_machine *machine, const char *scope, uint32_t depth,
                         size_t first, const struct line_sink *sink) {
    struct line line = {.kind = LINE_PLAIN};
    size_t children = 0;
    hpsm_activation child;
    hpsm__sdl_append(line.text, "%s: ", scope);
    for (size_t i = first; hpsm_machine_activation(machine, i, &child) && child.depth > depth; i++)
        if (child.depth == depth + 1)
            hpsm__sdl_append(line.text, "%s%s", children++ ? ", " : "[",
                             hpsm_state_name(hpsm_machine_chart(machine), child.state));
    hpsm__sdl_append(line.text, "]");
    if (children)
        emit(sink, &line);
}

static void report_stacks(const hpsm_machine *machine, const struct line_sink *sink) {
    if (!hpsm_machine_is_in(machine, HPSM_ROOT))
        return;
    heading(sink, "STACKS");
    report_stack(machine, "root", 0, 0, sink);
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++) {
        const hpsm_state_desc *state = state_of(hpsm_machine_chart(machine), activation.state);
        if (state && state->kind != HPSM_PARALLEL)
            report_stack(machine, state->name, activation.depth, i + 1, sink);
    }
}

static void append_transition(char text[TEXT_ROOM], const hpsm_chart *chart,
                              const hpsm_transition_desc *transition) {
    hpsm__sdl_append(text, "%s", hpsm_state_name(chart, transition->from));
    if (transition->op == HPSM_CHANGE)
        hpsm__sdl_append(text, " ->");
    else
        hpsm__sdl_append(text, ": %s", transition->op ? hpsm__move_name(transition->op) : "action");
    if (transition->to)
        hpsm__sdl_append(text, " %s", hpsm_state_name(chart, transition->to));
    if (transition->on != HPSM_NO_EVENT) {
        hpsm__sdl_append(text, " on ");
        hpsm__sdl_append_event(text, chart, transition->on);
    }
    if (transition->guard)
        hpsm__sdl_append(text, " [%s]", transition->guard_name ? transition->guard_name : "guard");
}

static void append_wait(char text[TEXT_ROOM], const hpsm_wait *wait) {
    if (wait->kept) {
        hpsm__sdl_append(text, "kept");
    } else if (!hpsm__is_time(wait->seconds)) {
        hpsm__sdl_append(text, "never");
    } else if (wait->seconds == 0) {
        hpsm__sdl_append(text, "due");
    } else {
        hpsm__sdl_append(text, "%s", wait->frozen ? "held at " : "in ");
        append_seconds(text, wait->seconds);
    }
}

static void report_timers(const hpsm_machine *machine, const struct line_sink *sink) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        if (i == 0)
            heading(sink, "TIMERS");
        struct line line = {.kind = wait.frozen ? LINE_FAINT : LINE_PLAIN};
        if (wait.transition >= 0) {
            const hpsm_transition_desc *transition =
                hpsm_chart_transition(chart, (size_t)wait.transition);
            append_transition(line.text, chart, transition);
            line.progress =
                transition->after > wait.seconds ? 1 - wait.seconds / transition->after : 0;
        } else {
            hpsm__sdl_append_event(line.text, chart, wait.event);
        }
        append_wait(line.detail, &wait);
        emit(sink, &line);
    }
}

static void report_notes(const struct watch *watch, const struct notes *notes, const char *title,
                         enum line_kind kind, const struct line_sink *sink) {
    if (notes->count)
        heading(sink, title);
    for (const struct note *note = notes->at; note < notes->at + notes->count; note++) {
        struct line line = {.kind = kind};
        hpsm__sdl_append(line.text, "%s", note->text);
        if (note->count > 1)
            hpsm__sdl_append(line.text, " (x%lu)", note->count);
        append_seconds(line.detail, watch->time - note->time);
        hpsm__sdl_append(line.detail, " ago");
        emit(sink, &line);
    }
}

void hpsm__sdl_report_machine(const struct watch *watch, const struct line_sink *sink) {
    report_tree(watched(watch), sink);
    report_stacks(watched(watch), sink);
    report_timers(watched(watch), sink);
    report_notes(watch, &watch->moves, "MOVES", LINE_PLAIN, sink);
    report_notes(watch, &watch->refusals, "REFUSALS", LINE_REFUSAL, sink);
}

void hpsm__sdl_report_states(const hpsm_machine *machine, char text[TEXT_ROOM]) {
    hpsm_activation here;
    hpsm_activation next;
    size_t found = 0;
    text[0] = '\0';
    for (size_t i = 0; hpsm_machine_activation(machine, i, &here); i++) {
        bool has_child = hpsm_machine_activation(machine, i + 1, &next) && next.depth > here.depth;
        if (!here.suspended && !has_child)
            hpsm__sdl_append(text, "%s%s", found++ ? " + " : "",
                             hpsm_state_name(hpsm_machine_chart(machine), here.state));
    }
    if (!found)
        hpsm__sdl_append(text, "(not running)");
}
