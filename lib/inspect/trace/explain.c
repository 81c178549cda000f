/* What an event would do: the engine's verdicts, then the transitions that it would not try. */
#include "../words.h"

enum { EXPLAIN_MOST_INACTIVE_TRANSITIONS = 5 };

static void explain_on_trace(const hpsm_trace *trace, void *user) {
    hpsm__writer *writer = user;
    if (trace->kind == HPSM_TRACE_TRANSITION) {
        hpsm__print(writer, "  ");
        hpsm__print_verdict(writer, trace);
        hpsm__print(writer, "\n");
    } else if (trace->kind == HPSM_TRACE_KEEP) {
        HPSM__FILL(writer, "  $ defers it\n",
                   hpsm_state_name(hpsm_machine_chart(trace->machine), trace->state));
    }
}

static hpsm_id explain_pushed_state(const hpsm_machine *machine, uint32_t push) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.pushed == push)
            return activation.state;
    return 0;
}

static bool explain_transition_is_for(const hpsm_chart *chart,
                                      const hpsm_transition_desc *transition, hpsm_id event) {
    return event == HPSM_NO_EVENT ? transition->on == event
                                  : hpsm_chart_matches(chart, transition->on, event);
}

/* The event's transitions in suspended states and, if `inactive_too`, in those not entered. */
static void explain_untried(hpsm__writer *writer, const hpsm_machine *machine, hpsm_id event,
                            bool inactive_too) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    const hpsm_transition_desc *transition = NULL;
    size_t inactive = 0;
    for (int32_t i = 0; (transition = hpsm_chart_transition(chart, (size_t)i)) != NULL; i++) {
        hpsm_activation source;
        if (transition->from < 0 || !explain_transition_is_for(chart, transition, event))
            continue;
        bool entered = hpsm_machine_find(machine, transition->from, &source);
        if (entered ? !source.suspended
                    : !inactive_too || ++inactive > EXPLAIN_MOST_INACTIVE_TRANSITIONS)
            continue;
        hpsm__print(writer, "  ");
        hpsm__print_transition(writer, chart, i);
        HPSM__FILL(writer, entered ? ": $ is suspended by $\n" : ": $ is not active\n",
                   hpsm_state_name(chart, transition->from),
                   hpsm_state_name(chart, explain_pushed_state(machine, source.suspended)));
    }
    if (inactive > EXPLAIN_MOST_INACTIVE_TRANSITIONS)
        HPSM__FILL(writer, "  and $ more in states that are not active\n",
                   HPSM__COUNT(inactive - EXPLAIN_MOST_INACTIVE_TRANSITIONS));
}

static void explain_waiting_events(hpsm__writer *writer, const hpsm_machine *machine) {
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        if (!wait.event)
            continue;
        hpsm__print(writer, "  event ");
        hpsm__print_event(writer, hpsm_machine_chart(machine), wait.event);
        HPSM__FILL(writer, wait.kept ? " is kept until the next move\n" : " is due in $ s\n",
                   HPSM__SECONDS(wait.seconds));
    }
}

static void explain_heading(hpsm__writer *writer, const hpsm_machine *machine, hpsm_id event) {
    if (event == HPSM_NO_EVENT)
        hpsm__print(writer, "with no event");
    else
        hpsm__print_event(writer, hpsm_machine_chart(machine), event);
    if (hpsm_machine_state(machine) || hpsm_machine_final(machine)) {
        hpsm__print(writer, ", in ");
        hpsm__print_configuration(writer, machine);
    }
    hpsm__print(writer, ":\n");
}

static void explain_conclusion(hpsm__writer *writer, hpsm_id event, hpsm_result result) {
    if (result == HPSM_OK)
        hpsm__print(writer,
                    event > 0 ? "so it would be taken\n" : "so the next update would act\n");
    else if (result == HPSM_DEFERRED)
        hpsm__print(writer, "so it would be kept until the next move\n");
    else if (result == HPSM_E_BUSY)
        hpsm__print(writer, "that cannot be told mid-step: ask when the machine is at rest\n");
    else
        HPSM__FILL(writer, "so nothing would happen: $\n", hpsm_result_text(result));
}

hpsm_result hpsm_explain(hpsm_machine *machine, hpsm_id event, const hpsm_payload *payload,
                         hpsm_output output) {
    if (!machine || !output.write || (event <= 0 && event != HPSM_NO_EVENT))
        return HPSM_E_ARGUMENT;
    hpsm__writer writer = {.output = output};
    explain_heading(&writer, machine, event);
    hpsm_result result = hpsm_machine_probe(machine, event, payload, explain_on_trace, &writer);
    if (result != HPSM_E_BUSY && result != HPSM_E_NOT_RUNNING)
        explain_untried(&writer, machine, event, event > 0 && result == HPSM_UNHANDLED);
    if (event == HPSM_NO_EVENT)
        explain_waiting_events(&writer, machine);
    explain_conclusion(&writer, event, result);
    return hpsm__flush(&writer) < 0 ? writer.result : result;
}
