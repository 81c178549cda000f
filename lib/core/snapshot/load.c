/* The sections of a snapshot, and what their readers share. */
#include "load.h"

#include <string.h>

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

const struct node *hpsm__load_state(struct loader *l, struct wire_reader name) {
    uint32_t index =
        hpsm__state_name_cell(l->chart, (const char *)name.at, wire_left(&name))->value;
    struct quoted quoted;
    hpsm__load_more(l, &name);
    if (!index)
        hpsm__load_fault(l, HPSM_E_UNKNOWN_STATE, "names state " NAMED ", which the chart lacks",
                         hpsm__quote(name, &quoted));
    return l->result == HPSM_OK ? &l->chart->nodes[index] : NULL;
}

static void load_record(struct loader *l, const struct node *history, struct wire_reader in) {
    if (history->kind != NODE_HISTORY) {
        hpsm__load_fault(l, HPSM_E_MISMATCH, "has history for " NAMED ", which is no history state",
                         history->desc->name);
        return;
    }
    uint32_t count = 0;
    for (; hpsm__load_more(l, &in); count++) {
        const struct node *target = hpsm__load_state(l, hpsm__get_string(&in));
        if (!target)
            return;
        if (count == record_room(history) || target->kind == NODE_HISTORY ||
            target == history->parent || !node_holds(history->parent, target))
            hpsm__load_fault(l, HPSM_E_MISMATCH,
                             "has " NAMED " in history " NAMED ", where it cannot be",
                             target->desc->name, history->desc->name);
        else if (l->loading)
            hpsm__record(l->call->machine, history)[count] = target->index;
    }
    if (l->loading)
        hpsm__record(l->call->machine, history)[count] = 0;
}

static void load_history(struct loader *l, struct wire_reader in) {
    if (l->loading)
        hpsm__forget_history(l->call->machine);
    while (hpsm__load_more(l, &in)) {
        const struct node *history = hpsm__load_state(l, hpsm__get_string(&in));
        if (history)
            load_record(l, history, hpsm__get_string(&in));
    }
}

static void load_final(struct loader *l, bool finished, struct wire_reader name) {
    const struct node *tip = finished ? hpsm__load_state(l, name) : l->chart->nodes;
    if (tip && finished && (tip->kind != NODE_FINAL || tip->depth != 1))
        hpsm__load_fault(l, HPSM_E_MISMATCH, "ends in " NAMED ", which is no top-level final state",
                         tip->desc->name);
    else if (tip && l->loading)
        l->call->machine->tip = tip;
}

void hpsm__load_body(struct loader *l, struct wire_reader body) {
    bool finished = hpsm__get(&body, 1) != 0;
    struct wire_reader final_name = hpsm__get_string(&body);
    l->activations = hpsm__get_string(&body);
    struct wire_reader history = hpsm__get_string(&body);
    struct wire_reader delayed = hpsm__get_string(&body);
    struct wire_reader kept = hpsm__get_string(&body);
    bool running = wire_left(&l->activations) > 0;
    if (hpsm__load_more(l, &body) || (running && finished) ||
        (!running && wire_left(&delayed) + wire_left(&kept) > 0))
        hpsm__load_fault(l, HPSM_E_FORMAT, "is damaged: its sections do not agree");
    l->copies = 0;
    load_final(l, finished, final_name);
    if (running)
        hpsm__load_activations(l);
    load_history(l, history);
    hpsm__load_queue(l, delayed, true);
    hpsm__load_queue(l, kept, false);
}
