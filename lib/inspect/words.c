#include "words.h"

#include "../base/move_names.h"

#include <math.h>

const hpsm_state_desc *hpsm__state_desc(const hpsm_chart *chart, hpsm_id state) {
    int32_t index = hpsm_chart_state_index(chart, state);
    return index < 0 ? NULL : hpsm_chart_state(chart, (size_t)index);
}

const char *hpsm__given_event_name(const hpsm_chart *chart, hpsm_id event) {
    const char *name = hpsm_event_name(chart, event);
    return event <= 0 || hpsm_event_id(chart, name) == event ? name : NULL;
}

const char *hpsm__op_word(hpsm_op op) {
    return op ? hpsm__move_name(op) : "stay";
}

void hpsm__print_event(hpsm__writer *writer, const hpsm_chart *chart, hpsm_id event) {
    const char *name = hpsm__given_event_name(chart, event);
    HPSM__FILL(writer, "$", name ? name : HPSM__COUNT(event));
}

/* Programs write into fixed buffers, and a file names its times unasked. So a name may take only
 * the room of the words that it replaces. */
static void words_computed_time(hpsm__writer *writer, const char *name) {
    static const char unnamed[] = "a computed time";
    if (!name)
        hpsm__print(writer, unnamed);
    else if (writer->roomy)
        HPSM__FILL(writer, "$", name);
    else
        hpsm__fill_within(writer, name, sizeof unnamed - 1);
}

void hpsm__print_trigger(hpsm__writer *writer, const hpsm_chart *chart,
                         const hpsm_transition_desc *transition) {
    bool timed = hpsm__transition_is_timed(transition);
    const char *gap = " ";
    if (transition->on != HPSM_NO_EVENT)
        hpsm__print_event(writer, chart, transition->on);
    else if (transition->polled)
        hpsm__print(writer, "on update");
    else if (!timed && !transition->guard)
        hpsm__print(writer, "at once");
    else
        gap = "";
    if (timed) {
        hpsm__print(writer, gap);
        hpsm__print(writer, transition->once ? "once after " : "after ");
        if (transition->after_fn)
            words_computed_time(writer, transition->after_name);
        else
            HPSM__FILL(writer, "$ s", HPSM__SECONDS(transition->after));
        gap = " ";
    }
    if (transition->guard) {
        hpsm__print(writer, gap);
        HPSM__FILL(writer, "$$$", "[", transition->guard_name ? transition->guard_name : "guard",
                   "]");
    }
}

void hpsm__print_move(hpsm__writer *writer, const hpsm_chart *chart, hpsm_op op, hpsm_id target) {
    hpsm__print(writer, hpsm__op_word(op));
    if (target)
        HPSM__FILL(writer,
                   op == HPSM_CHANGE || op == HPSM_RESET || op == HPSM_SWITCH ? " to $" : " $",
                   hpsm_state_name(chart, target));
}

void hpsm__print_transition(hpsm__writer *writer, const hpsm_chart *chart, int32_t index) {
    const hpsm_transition_desc *transition = hpsm_chart_transition(chart, (size_t)index);
    HPSM__FILL(writer, "transition $ ($: ", HPSM__COUNT(index),
               hpsm_state_name(chart, transition->from));
    hpsm__print_trigger(writer, chart, transition);
    hpsm__print(writer, ", ");
    hpsm__print_move(writer, chart, transition->op, transition->to);
    for (const hpsm_id *target = transition->also_to; target && *target; target++)
        HPSM__FILL(writer, " and $", hpsm_state_name(chart, *target));
    hpsm__print(writer, ")");
}

void hpsm__print_verdict(hpsm__writer *writer, const hpsm_trace *trace) {
    hpsm__print_transition(writer, hpsm_machine_chart(trace->machine), trace->transition);
    if (trace->result != HPSM_TOO_SOON)
        HPSM__FILL(writer, ": $", trace->result == HPSM_OK ? "enabled" : trace->message);
    else if (isfinite(trace->seconds))
        HPSM__FILL(writer, ": too soon, $ s left", HPSM__SECONDS(trace->seconds));
    else
        hpsm__print(writer, ": it will not fall due in this activation");
}

/* Lists the active or the suspended atomic states after `opening`. False if there are none. */
static bool words_leaves(hpsm__writer *writer, const hpsm_machine *machine, bool suspended,
                         const char *opening) {
    bool any = false;
    hpsm_activation at;
    hpsm_activation next;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &at); i++) {
        bool has_child = hpsm_machine_activation(machine, i + 1, &next) && next.depth > at.depth;
        if (has_child || (at.suspended > 0) != suspended)
            continue;
        HPSM__FILL(writer, "$$", any ? ", " : opening,
                   hpsm_state_name(hpsm_machine_chart(machine), at.state));
        any = true;
    }
    return any;
}

void hpsm__print_configuration(hpsm__writer *writer, const hpsm_machine *machine) {
    if (!words_leaves(writer, machine, false, ""))
        HPSM__FILL(writer, "the final state $",
                   hpsm_state_name(hpsm_machine_chart(machine), hpsm_machine_final(machine)));
    if (words_leaves(writer, machine, true, " (over "))
        hpsm__print(writer, ")");
}
