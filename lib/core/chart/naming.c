#include "naming.h"

void hpsm__say_event(struct text *text, const hpsm_chart *chart, hpsm_id event) {
    if (event == HPSM_ANY_EVENT || hpsm__event(chart, event))
        hpsm__say(text, NAMED, hpsm_event_name(chart, event));
    else
        hpsm__say(text, "%d", (int)event);
}

void hpsm__say_transition(struct text *text, const hpsm_chart *chart,
                          const struct transition *transition) {
    hpsm__say(text, "transition %d", (int)transition_number(transition));
    if (!transition->source)
        return;
    hpsm__say(text, " (" NAMED,
              transition->source == chart->any ? "any state" : transition->source->desc->name);
    if (transition->on != 0 && transition->on != HPSM_NO_EVENT) {
        hpsm__say(text, ", on ");
        hpsm__say_event(text, chart, transition->on);
    }
    hpsm__say(text, ")");
}
