/* Payloads and data blocks of many sizes, and a codec for them. */
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST = _Alignof(max_align_t) };

static const hpsm_type payload_types[] = {
    /* The required type, two more spellings of it, and two types that are nearly it. */
    {"struct point", 8, 4},
    {"point", 8, 4},
    {"const  struct point", 8, 4},
    {"struct pointer", 8, 4},
    {"struct point", 12, 4},
    /* Small. */
    {"char", 1, 1},
    {"colour", 3, 1},
    {"short[3]", 6, 2},
    {"double", 8, 8},
    {"vector", 16, WIDEST},
    /* Large. */
    {"label", 37, 1},
    {"matrix", 64, WIDEST},
    {"path", 200, 8},
    {"page", 600, 4},
    {"sheet", 1024, WIDEST},
    /* Invalid. */
    {"book", LARGEST_PAYLOAD, 4},
    {"line", 64, 64},
    {"nothing", 0, 1},
    {NULL, 4, 4}};

enum { SPELLINGS = 3, SMALL_TYPES = 10, VALID_TYPES = 15 };

hpsm_type required_type(void) {
    return payload_types[0];
}

hpsm_type any_data_type(trial *in) {
    static const hpsm_type types[] = {
        {"flag", 1, 1}, {"count", 4, 4}, {"name", 13, 1}, {"body", 24, 8}, {"cache_line", 64, 64}};
    return types[roll(&in->dice, HPSM_COUNT(types) - !one_in(&in->dice, 8))];
}

static int any_payload_type(trial *in) {
    if (happens(in, in->habits.mistake_rarity))
        return VALID_TYPES + roll(&in->dice, HPSM_COUNT(payload_types) - VALID_TYPES);
    if (in->habits.crowded && one_in(&in->dice, 2))
        return roll(&in->dice, VALID_TYPES);
    return roll(&in->dice, one_in(&in->dice, 2) ? SPELLINGS : SMALL_TYPES);
}

static void fill(unsigned char *bytes, size_t size, int seed) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)((size_t)seed + i * (size_t)(seed >> 8 | 1));
}

const hpsm_payload *any_payload(trial *in, parcel *room) {
    if (!happens(in, in->habits.payload_rarity))
        return NULL;
    room->payload = (hpsm_payload){payload_types[any_payload_type(in)], room->bytes};
    fill(room->bytes, room->payload.type.size, roll(&in->dice, 1 << 16));
    return &room->payload;
}

uint32_t fingerprint(const hpsm_payload *payload) {
    return payload ? (uint32_t)hash_bytes(payload->value, payload->type.size) | 1 : 0;
}

void put_payload(const hpsm_payload *payload) {
    if (!payload)
        return;
    const hpsm_type *type = &payload->type;
    put(" payload '%s' %u/%u #%u", type->name, (unsigned)type->size, (unsigned)type->align,
        (unsigned)fingerprint(payload));
    if (type->align <= WIDEST && (uintptr_t)payload->value % type->align != 0)
        put(" misaligned");
    if (hpsm_payload_as(payload, required_type()) == payload->value)
        put(" as required");
}

static hpsm_type data_type_of(const player *subject, hpsm_id state) {
    const hpsm_chart_desc *desc = &subject->variant->desc;
    for (size_t i = 0; i < desc->state_count; i++)
        if (desc->states[i].id == state && desc->states[i].data.name)
            return desc->states[i].data;
    return (hpsm_type){.align = 1};
}

void put_data(const player *subject, hpsm_id state, const void *data) {
    if (!data)
        return;
    hpsm_type type = data_type_of(subject, state);
    put(" data #%u", (unsigned)hash_bytes(data, type.size));
    if ((uintptr_t)data % type.align != 0)
        put(" misaligned");
}

void scribble_on_data(const player *subject, hpsm_id state, void *data) {
    if (data)
        fill(data, data_type_of(subject, state).size, roll(&subject->trial->dice, 1 << 16));
}

static size_t save_data(void *user, hpsm_id state, const void *data, void *bytes, size_t room) {
    size_t size = data_type_of(user, state).size;
    if (size <= room && size > 0)
        memcpy(bytes, data, size);
    return size;
}

static bool load_data(void *user, hpsm_id state, const void *bytes, size_t size, void *data) {
    const player *subject = user;
    record(subject->trial, "load data of %d: size %u for real %d", (int)state, (unsigned)size,
           data != NULL);
    if (size != data_type_of(subject, state).size)
        return false;
    if (data)
        memcpy(data, bytes, size);
    return true;
}

/* The type's place in the table, then the value. */
static size_t save_payload(void *user, hpsm_id event, const hpsm_payload *payload, void *bytes,
                           size_t room) {
    (void)user;
    (void)event;
    unsigned char *out = bytes;
    if (payload->type.size < room) {
        out[0] = 0;
        for (int i = 0; i < VALID_TYPES; i++)
            if (payload_types[i].size == payload->type.size &&
                strcmp(payload_types[i].name, payload->type.name) == 0)
                out[0] = (unsigned char)i;
        memcpy(out + 1, payload->value, payload->type.size);
    }
    return 1 + (size_t)payload->type.size;
}

static bool load_payload(void *user, hpsm_id event, const void *bytes, size_t size, hpsm_type *type,
                         void *value) {
    const player *subject = user;
    const unsigned char *in = bytes;
    record(subject->trial, "load payload of %d: size %u for real %d", (int)event, (unsigned)size,
           value != NULL);
    *type = payload_types[in[0]];
    if (value)
        memcpy(value, in + 1, size - 1);
    return true;
}

hpsm_codec codec_for(player *subject) {
    return (hpsm_codec){save_data, load_data, save_payload, load_payload, .user = subject};
}

static size_t add_up_payload(void *user, hpsm_id event, const hpsm_payload *payload, void *bytes,
                             size_t room) {
    (void)event;
    (void)bytes;
    (void)room;
    *(size_t *)user += payload->type.size;
    return 0;
}

/* The comparison lets the tree take what the release has no room for. This bounds that. */
void check_room(const player *subject) {
    const hpsm_limits *limits = &hpsm_chart_describe(subject->variant->chart)->limits;
    uint32_t deferred = 0;
    uint32_t delayed = 0;
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(subject->machine, i, &wait); i++) {
        deferred += wait.kept;
        delayed += wait.event && !wait.kept;
    }
    size_t bytes = 0;
    hpsm_machine_save(subject->machine, NULL, 0,
                      &(hpsm_codec){.save_payload = add_up_payload, .user = &bytes}, NULL);
    size_t queues = (size_t)(deferred > 0) + (delayed > 0);
    if (deferred > limits->deferred || delayed > limits->delayed ||
        bytes > queues * limits->payload_bytes) {
        printf("past its limits: %u deferred, %u delayed, %zu bytes of payloads\n",
               (unsigned)deferred, (unsigned)delayed, bytes);
        exit(EXIT_FAILURE);
    }
}
