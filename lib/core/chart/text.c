#include "text.h"

void hpsm__say_event(struct text *text, const hpsm_chart *chart, hpsm_id event) {
    if (event == HPSM_ANY_EVENT || hpsm__event(chart, event))
        hpsm__say(text, NAMED, hpsm_event_name(chart, event));
    else
        hpsm__say(text, "%d", (int)event);
}

void hpsm__say_row(struct text *text, const hpsm_chart *chart, const struct row *row) {
    hpsm__say(text, "transition %d", (int)row_number(chart, row));
    if (!row->source)
        return;
    hpsm__say(text, " (" NAMED, row->source == chart->any ? "any state" : row->source->desc->name);
    if (row->on != 0 && row->on != HPSM_NO_EVENT) {
        hpsm__say(text, ", on ");
        hpsm__say_event(text, chart, row->on);
    }
    hpsm__say(text, ")");
}
