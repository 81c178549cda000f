#include "wire.h"

void hpsm__put(struct wire_writer *out, uint64_t number, unsigned width) {
    for (unsigned i = 0; i < width; i++, out->size++)
        if (out->size < out->room)
            out->bytes[out->size] = (unsigned char)(number >> 8 * i);
}

void hpsm__put_bytes(struct wire_writer *out, const void *bytes, size_t size) {
    if (out->size < out->room && size <= out->room - out->size)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

void hpsm__put_name(struct wire_writer *out, const char *name) {
    hpsm__put(out, strlen(name), 4);
    hpsm__put_bytes(out, name, strlen(name));
}

size_t hpsm__begin_string(struct wire_writer *out) {
    hpsm__put(out, 0, 4);
    return out->size;
}

void hpsm__end_string(struct wire_writer *out, size_t start) {
    hpsm__put(&(struct wire_writer){out->bytes, out->room, start - 4}, out->size - start, 4);
}

static const unsigned char *take_bytes(struct wire_reader *in, uint64_t size) {
    in->failed |= size > wire_left(in);
    in->at = in->failed ? in->end : in->at + size;
    return in->failed ? NULL : in->at - size;
}

uint64_t hpsm__get(struct wire_reader *in, unsigned width) {
    const unsigned char *bytes = take_bytes(in, width);
    uint64_t number = 0;
    for (unsigned i = 0; bytes && i < width; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

struct wire_reader hpsm__get_string(struct wire_reader *in) {
    const unsigned char *bytes = take_bytes(in, hpsm__get(in, 4));
    return (struct wire_reader){bytes ? bytes : in->at, in->at, in->failed};
}

const char *hpsm__event_label(const hpsm_chart *chart, hpsm_id event, struct event_label *label) {
    if (event == 0 || event == HPSM_NO_EVENT)
        return "";
    if (hpsm__event(chart, event))
        return hpsm_event_name(chart, event);
    hpsm__say_event(&(struct text){label->digits, &label->digits[sizeof label->digits - 1]}, chart,
                    event);
    return label->digits;
}

const char *hpsm__target_label(const hpsm_chart *chart, const struct transition *transition) {
    return transition->desc.to ? chart->states[transition->plan.target].desc->name : "";
}

hpsm_id hpsm__event_called(const hpsm_chart *chart, struct wire_reader name) {
    uint32_t number = hpsm__event_name_cell(chart, (const char *)name.at, wire_left(&name))->value;
    if (number)
        return chart->events[number - 1].id;
    int64_t id = 0;
    for (const unsigned char *digit = name.at; digit < name.end && id <= INT32_MAX; digit++)
        id = *digit >= '0' && *digit <= '9' ? id * 10 + (*digit - '0') : INT64_MAX;
    return id <= INT32_MAX ? (hpsm_id)id : 0;
}

const char *hpsm__quote(struct wire_reader name, struct quoted *quoted) {
    size_t length = wire_left(&name);
    *quoted = (struct quoted){{0}};
    return memcpy(quoted->text, name.at, length < sizeof *quoted ? length : sizeof *quoted - 1);
}
