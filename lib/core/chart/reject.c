/* Reporting the rules that a description breaks. */
#include "compile.h"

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
    if (state->id == HPSM_ROOT && state == &c->chart->states[c->desc.state_count]) {
        hpsm__say(&text, "the chart ");
    } else {
        error.state_index = (int32_t)(state - c->chart->states);
        hpsm__say(&text, "state " NAMED " ", state->name);
    }
    va_list values;
    va_start(values, format);
    hpsm__say_list(&text, format, values);
    va_end(values);
    report_rule(c, &error);
}

void hpsm__reject_row(struct compiler *c, const struct row *row, hpsm_result code,
                      const char *format, ...) {
    hpsm_error error;
    struct text text = hpsm__begin_error(&error, code);
    error.transition = row_number(c->chart, row);
    hpsm__say_row(&text, c->chart, row);
    hpsm__say(&text, " ");
    va_list values;
    va_start(values, format);
    hpsm__say_list(&text, format, values);
    va_end(values);
    report_rule(c, &error);
}
