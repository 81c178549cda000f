#include "compiler.h"

static void report_rule(struct compiler *c, const hpsm_error *error) {
    if (c->error && !c->failed)
        *c->error = *error;
    c->failed = true;
    if (c->desc.on_error)
        c->desc.on_error(error, c->desc.user);
}

void hpsm__reject(struct compiler *c, hpsm_result code, const char *format, ...) {
    hpsm_error error;
    struct text text = hpsm__begin_error(&error, code);
    va_list values;
    va_start(values, format);
    hpsm__say_list(&text, format, values);
    va_end(values);
    report_rule(c, &error);
}

void hpsm__reject_state(struct compiler *c, const hpsm_state_desc *state, hpsm_result code,
                        const char *format, ...) {
    hpsm_error error;
    struct text text = hpsm__begin_error(&error, code);
    if (state->id == HPSM_ROOT && state == &c->chart->descs[c->desc.state_count]) {
        hpsm__say(&text, "the chart ");
    } else {
        error.state_index = (int32_t)(state - c->chart->descs);
        hpsm__say(&text, "state " NAMED " ", state->name);
    }
    va_list values;
    va_start(values, format);
    hpsm__say_list(&text, format, values);
    va_end(values);
    report_rule(c, &error);
}

void hpsm__reject_transition(struct compiler *c, const struct transition *transition,
                             hpsm_result code, const char *format, ...) {
    hpsm_error error;
    struct text text = hpsm__begin_error(&error, code);
    error.transition = transition_number(transition);
    hpsm__say_transition(&text, c->chart, transition);
    hpsm__say(&text, " ");
    va_list values;
    va_start(values, format);
    hpsm__say_list(&text, format, values);
    va_end(values);
    report_rule(c, &error);
}
