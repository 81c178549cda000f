/* The bytes of a snapshot: little-endian numbers, counted strings and a checksum.
 * docs/snapshots.md gives the format. */
#ifndef HPSM_CORE_WIRE_H
#define HPSM_CORE_WIRE_H

#include "../machine/slots.h"

#define SNAPSHOT_MAGIC "HPSMSNAP"
enum { SNAPSHOT_VERSION = 2, MAGIC_BYTES = 8, CHECKSUM_BYTES = 4 };

/* The rank of an activation that holds a copy at the bottom of its stack, where only a switch can
 * leave one. A restored machine then has just the room that the saved one had. */
#define RANK_SUNK UINT32_MAX

static inline uint32_t saved_rank(const hpsm_machine *m, const struct slot *slot) {
    if ((slot->flags & SLOT_HOLDS_COPY) && !(slot->flags & SLOT_PUSHED))
        return RANK_SUNK;
    return hpsm__push_rank(m, slot);
}

/* It goes on counting when the room runs out. */
struct wire_writer {
    unsigned char *bytes;
    size_t room, size;
};

/* Reading past the end sets `failed`, and gives zeros from then on. */
struct wire_reader {
    const unsigned char *at, *end;
    bool failed;
};

void hpsm__put(struct wire_writer *out, uint64_t number, unsigned width);
void hpsm__put_bytes(struct wire_writer *out, const void *bytes, size_t size);
void hpsm__put_name(struct wire_writer *out, const char *name);
/* A counted string whose length is known only at its end. The first returns its start. */
size_t hpsm__begin_string(struct wire_writer *out);
void hpsm__end_string(struct wire_writer *out, size_t start);

uint64_t hpsm__get(struct wire_reader *in, unsigned width);
/* Reads a counted string, and gives a reader of its bytes. */
struct wire_reader hpsm__get_string(struct wire_reader *in);

static inline size_t wire_left(const struct wire_reader *in) {
    return (size_t)(in->end - in->at);
}

/* What a snapshot calls an event: its name, or else its id in digits. Empty for no event. */
struct event_label {
    char digits[12];
};

const char *hpsm__event_label(const hpsm_chart *chart, hpsm_id event, struct event_label *label);
/* What a snapshot calls a transition's target. Empty if it has none. */
const char *hpsm__target_label(const hpsm_chart *chart, const struct transition *transition);
/* The event that a snapshot calls so: by name, or else by the digits of an id; or 0. */
hpsm_id hpsm__event_called(const hpsm_chart *chart, struct wire_reader name);

/* A string of the snapshot as a C string for a message, cut where a message would cut it. */
struct quoted {
    char text[64];
};

const char *hpsm__quote(struct wire_reader name, struct quoted *quoted);

#endif
