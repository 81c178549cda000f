#include "load.h"

bool hpsm__load_fault(struct loader *l, hpsm_result code, const char *format, ...) {
    if (l->result == HPSM_OK && l->error) {
        struct text text = hpsm__begin_error(l->error, code);
        va_list values;
        va_start(values, format);
        hpsm__say(&text, "the snapshot ");
        hpsm__say_list(&text, format, values);
        va_end(values);
    }
    if (l->result == HPSM_OK)
        l->result = code;
    return false;
}

bool hpsm__load_more(struct loader *l, const struct wire_reader *in) {
    if (in->failed)
        return hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: a record runs past its end");
    return l->result == HPSM_OK && wire_left(in) > 0;
}

const char *hpsm__quote(struct wire_reader name, struct quoted *quoted) {
    size_t length = wire_left(&name);
    *quoted = (struct quoted){{0}};
    return memcpy(quoted->text, name.at, length < sizeof *quoted ? length : sizeof *quoted - 1);
}

const struct state *hpsm__load_state(struct loader *l, struct wire_reader name) {
    uint32_t index =
        hpsm__state_name_cell(l->chart, (const char *)name.at, wire_left(&name))->value;
    struct quoted quoted;
    hpsm__load_more(l, &name);
    if (!index)
        hpsm__load_fault(l, HPSM_E_UNKNOWN_STATE, "names state " NAMED ", which the chart lacks",
                         hpsm__quote(name, &quoted));
    return l->result == HPSM_OK ? &l->chart->states[index] : NULL;
}
