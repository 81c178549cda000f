/* Writing a snapshot. */
#include "../../base/crc.h"
#include "../machine/history.h"
#include "../machine/timers.h"
#include "saved_timer.h"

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
    hpsm__put_name(&s->out, hpsm__event_label(s->m->chart, event, &label));
}

static void save_timers(struct saver *s, const struct slot *slot) {
    size_t start = hpsm__begin_string(&s->out);
    const struct state *state = state_at(s->m, slot);
    for (uint32_t i = 0; i < state->timer_count; i++)
        hpsm__put_timer(&s->out, s->m, slot, timed_of(state)[i]);
    hpsm__end_string(&s->out, start);
}

static void save_data(struct saver *s, const struct slot *slot) {
    const void *data = data_of(s->m, slot);
    size_t start = hpsm__begin_string(&s->out);
    if (data && s->codec.save_data)
        count_written(&s->out,
                      s->codec.save_data(s->codec.user, state_at(s->m, slot)->desc->id, data,
                                         write_position(&s->out), room_left(&s->out)));
    hpsm__end_string(&s->out, start);
}

/* Recurses once for each level of the chart. */
static void save_activations(struct saver *s, struct slot *slot, const struct slot *end) {
    size_t start = hpsm__begin_string(&s->out);
    for (; slot < end; slot = hpsm__subtree_end(s->m, slot)) {
        hpsm__put_name(&s->out, state_at(s->m, slot)->desc->name);
        hpsm__put(&s->out, saved_rank(s->m, slot), 4);
        hpsm__put(&s->out, slot->clock, 8);
        save_timers(s, slot);
        save_data(s, slot);
        save_activations(s, slot + 1, hpsm__subtree_end(s->m, slot));
    }
    hpsm__end_string(&s->out, start);
}

static void save_history(struct saver *s) {
    const hpsm_chart *chart = s->m->chart;
    size_t start = hpsm__begin_string(&s->out);
    for (const struct state *state = chart->states; s->m->count && state < chart->any; state++) {
        if (state->kind != STATE_HISTORY || !*record_of(s->m, state))
            continue;
        hpsm__put_name(&s->out, state->desc->name);
        size_t targets = hpsm__begin_string(&s->out);
        for (const state_index *target = record_of(s->m, state); *target; target++)
            hpsm__put_name(&s->out, chart->states[*target].desc->name);
        hpsm__end_string(&s->out, targets);
    }
    hpsm__end_string(&s->out, start);
}

/* Which activation of its state a slot is, from 1. */
static uint32_t nth_of_its_state(const hpsm_machine *m, const struct slot *slot) {
    uint32_t nth = 1;
    for (const struct slot *earlier = m->slots; earlier < slot; earlier++)
        nth += earlier->state == slot->state;
    return nth;
}

static void save_entry(struct saver *s, struct queue *queue, uint32_t index) {
    const struct entry *entry = &entries_of(queue)[index];
    hpsm_token token = entry->request.token;
    const struct slot *slot = token ? hpsm__find_token(s->m, token) : NULL;
    struct payload_room room;
    hpsm_payload payload = hpsm__read_payload(queue, index, &room);
    const struct delays *delays = queue == delayed_of(s->m) ? delays_of(s->m) : NULL;

    save_event_name(s, entry->request.id);
    save_event_name(s, delays ? delays->each[index].key : 0);
    hpsm__put(&s->out, delays ? delay_left(delays, index) : 0, 8);
    hpsm__put(&s->out, delays ? delays->each[index].slack : 0, 4);
    hpsm__put(&s->out, slot ? nth_of_its_state(s->m, slot) : 0, 4);
    hpsm__put_name(&s->out, slot ? state_at(s->m, slot)->desc->name : "");
    hpsm__put(&s->out, payload.value != NULL, 1);
    size_t start = hpsm__begin_string(&s->out);
    if (payload.value && s->codec.save_payload)
        count_written(&s->out, s->codec.save_payload(s->codec.user, entry->request.id, &payload,
                                                     write_position(&s->out), room_left(&s->out)));
    else if (payload.value)
        s->unsaved = entry->request.id;
    hpsm__end_string(&s->out, start);
}

static void save_queue(struct saver *s, struct queue *queue) {
    size_t start = hpsm__begin_string(&s->out);
    for (uint32_t i = 0; queue && i < queue->count; i++)
        save_entry(s, queue, i);
    hpsm__end_string(&s->out, start);
}

static void save_machine(struct saver *s) {
    const hpsm_machine *m = s->m;
    hpsm__put_bytes(&s->out, SNAPSHOT_MAGIC, MAGIC_BYTES);
    hpsm__put(&s->out, SNAPSHOT_VERSION, 4);
    size_t body = hpsm__begin_string(&s->out);
    hpsm__put(&s->out, hpsm_machine_final(m) != 0, 1);
    hpsm__put_name(&s->out, hpsm_machine_final(m) ? final_state(m)->desc->name : "");
    save_activations(s, slots_of(m), end_of_slots(m));
    save_history(s);
    save_queue(s, delayed_of(m));
    save_queue(s, deferred_of(m));
    hpsm__end_string(&s->out, body);
    hpsm__put(&s->out, room_left(&s->out) ? hpsm__crc32(0, s->out.bytes, s->out.size) : 0,
              CHECKSUM_BYTES);
}

static hpsm_result check_saved(const struct saver *s, hpsm_error *error) {
    struct event_label label;
    if (s->unsaved)
        return hpsm__fail(error, HPSM_E_PAYLOAD,
                          "event " NAMED " waits with a payload: give a codec with save_payload",
                          hpsm__event_label(s->m->chart, s->unsaved, &label));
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
