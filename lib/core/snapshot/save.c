/* Writing a snapshot. */
#include "../chart/text.h"
#include "wire.h"

struct saver {
    const hpsm_machine *m;
    hpsm_codec codec;
    struct wire_writer out;
    hpsm_id unsaved; /* An event whose payload the codec cannot save. */
};

static size_t room_left(const struct wire_writer *out) {
    return out->size < out->room ? out->room - out->size : 0;
}

static void *write_position(const struct wire_writer *out) {
    return room_left(out) ? out->bytes + out->size : NULL;
}

/* Stops short of wrapping, whatever a codec claims to need. */
static void count_written(struct wire_writer *out, size_t size) {
    out->size = out->size < SIZE_MAX / 2 && size < SIZE_MAX / 2 - out->size ? out->size + size
                                                                            : SIZE_MAX / 2;
}

static void save_event_name(struct saver *s, hpsm_id event) {
    struct event_label label;
    hpsm__put_name(&s->out, hpsm__event_label(chart_of(s->m), event, &label));
}

static void save_timers(struct saver *s, const struct slot *slot) {
    size_t start = hpsm__begin_string(&s->out);
    for (const struct row *row = node_at(s->m, slot)->timed; row; row = row->next_timed) {
        const struct timer *timer = &hpsm__timers(s->m, slot)[row->timer];
        save_event_name(s, row->on);
        hpsm__put_name(&s->out, hpsm__target_label(row));
        hpsm__put(&s->out, slot->clock - timer->since, 8);
        hpsm__put(&s->out, timer->period, 8);
        hpsm__put(&s->out, timer->spent, 1);
    }
    hpsm__end_string(&s->out, start);
}

static void save_data(struct saver *s, const struct slot *slot) {
    const void *data = hpsm__data(s->m, slot);
    size_t start = hpsm__begin_string(&s->out);
    if (data && s->codec.save_data)
        count_written(&s->out,
                      s->codec.save_data(s->codec.user, node_at(s->m, slot)->desc->id, data,
                                         write_position(&s->out), room_left(&s->out)));
    hpsm__end_string(&s->out, start);
}

/* Recurses once for each level of the chart. */
static void save_activations(struct saver *s, struct slot *slot, const struct slot *end) {
    size_t start = hpsm__begin_string(&s->out);
    for (; slot < end; slot = subtree_end(s->m, slot)) {
        hpsm__put_name(&s->out, node_at(s->m, slot)->desc->name);
        hpsm__put(&s->out, hpsm__push_rank(s->m, slot), 4);
        hpsm__put(&s->out, slot->clock, 8);
        save_timers(s, slot);
        save_data(s, slot);
        save_activations(s, slot + 1, subtree_end(s->m, slot));
    }
    hpsm__end_string(&s->out, start);
}

static void save_history(struct saver *s) {
    const hpsm_chart *chart = chart_of(s->m);
    size_t start = hpsm__begin_string(&s->out);
    for (const struct node *node = chart->nodes; s->m->count && node < chart->any; node++) {
        if (node->kind != NODE_HISTORY || !*hpsm__record(s->m, node))
            continue;
        hpsm__put_name(&s->out, node->desc->name);
        size_t targets = hpsm__begin_string(&s->out);
        for (const node_index *target = hpsm__record(s->m, node); *target; target++)
            hpsm__put_name(&s->out, chart->nodes[*target].desc->name);
        hpsm__end_string(&s->out, targets);
    }
    hpsm__end_string(&s->out, start);
}

static void save_entry(struct saver *s, const struct queue *queue, const struct entry *entry) {
    const struct slot *slot = hpsm__find_token(s->m, entry->request.token);
    hpsm_payload payload = entry_payload(queue, entry);

    save_event_name(s, entry->request.id);
    save_event_name(s, entry->key);
    hpsm__put(&s->out, entry->left, 8);
    hpsm__put(&s->out, entry->slack, 4);
    hpsm__put(&s->out, slot ? hpsm__ordinal(s->m, slot) + 1 : 0, 4);
    hpsm__put_name(&s->out, slot ? node_at(s->m, slot)->desc->name : "");
    hpsm__put(&s->out, payload.value != NULL, 1);
    size_t start = hpsm__begin_string(&s->out);
    if (payload.value && s->codec.save_payload)
        count_written(&s->out, s->codec.save_payload(s->codec.user, entry->request.id, &payload,
                                                     write_position(&s->out), room_left(&s->out)));
    else if (payload.value)
        s->unsaved = entry->request.id;
    hpsm__end_string(&s->out, start);
}

static void save_queue(struct saver *s, uint32_t offset) {
    const struct queue *queue = machine_part(s->m, offset);
    size_t start = hpsm__begin_string(&s->out);
    for (uint32_t i = 0; offset && i < queue->count; i++)
        save_entry(s, queue, &queue->entries[i]);
    hpsm__end_string(&s->out, start);
}

static void save_machine(struct saver *s) {
    const hpsm_machine *m = s->m;
    hpsm__put_bytes(&s->out, SNAPSHOT_MAGIC, MAGIC_BYTES);
    hpsm__put(&s->out, SNAPSHOT_VERSION, 4);
    size_t body = hpsm__begin_string(&s->out);
    hpsm__put(&s->out, hpsm_machine_final(m) != 0, 1);
    hpsm__put_name(&s->out, hpsm_machine_final(m) ? m->tip->desc->name : "");
    save_activations(s, slots_of(m), end_of_slots(m));
    save_history(s);
    save_queue(s, chart_of(m)->layout.delayed);
    save_queue(s, chart_of(m)->layout.kept);
    hpsm__end_string(&s->out, body);
    hpsm__put(&s->out, room_left(&s->out) ? hpsm__checksum(s->out.bytes, s->out.size) : 0,
              CHECKSUM_BYTES);
}

static hpsm_result check_saved(const struct saver *s, hpsm_error *error) {
    struct event_label label;
    if (s->unsaved)
        return hpsm__fail(error, HPSM_E_PAYLOAD,
                          "event " NAMED " waits with a payload: give a codec with save_payload",
                          hpsm__event_label(chart_of(s->m), s->unsaved, &label));
    if (s->out.size >= INT32_MAX)
        return hpsm__fail(error, HPSM_E_LIMIT, "the snapshot would take more than 2 GB");
    if (s->out.size > s->out.room)
        hpsm__fail(error, HPSM_E_BUFFER, "the snapshot takes %d bytes", (int)s->out.size);
    else
        hpsm__succeed(error);
    return HPSM_OK;
}

size_t hpsm_machine_save(const hpsm_machine *machine, void *buffer, size_t room,
                         const hpsm_codec *codec, hpsm_error *error) {
    if (!machine || (machine->flags & MACHINE_BUSY)) {
        hpsm__fail(error, machine ? HPSM_E_BUSY : HPSM_E_ARGUMENT,
                   "only a machine at rest can be saved");
        return 0;
    }
    struct saver s = {.m = machine, .out = {buffer, buffer ? room : 0, 0}};
    if (codec)
        s.codec = *codec;
    save_machine(&s);
    return check_saved(&s, error) == HPSM_OK ? s.out.size : 0;
}
