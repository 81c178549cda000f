#include "saved_timer.h"

#include "../../base/crc.h"
#include "../machine/timers.h"

/* Programs save into fixed buffers, so no record may be longer than it was in version 1. Ending its
 * two names with a zero byte, where that counted them in four, leaves just this much. */
enum { TRAIT_BYTES = 6 };

static uint32_t checksum_name(uint32_t crc, const char *name) {
    return name ? hpsm__crc32(crc, name, strlen(name) + 1) : crc;
}

uint64_t hpsm__traits_of(const struct transition *transition) {
    const hpsm_transition_desc *desc = &transition->desc;
    uint64_t flags = 0;
    flags |= desc->once ? TRAIT_ONCE : 0;
    flags |= desc->after_fn ? TRAIT_AFTER_FN : 0;
    flags |= desc->polled ? TRAIT_POLLED : 0;
    flags |= desc->internal ? TRAIT_INTERNAL : 0;
    flags |= desc->guard ? TRAIT_GUARD : 0;
    flags |= desc->action ? TRAIT_ACTION : 0;
    uint64_t names = checksum_name(checksum_name(0, desc->guard_name), desc->after_name);
    return flags | (uint64_t)transition->plan.op << 8 | names << 16;
}

static void put_terminated(struct wire_writer *out, const char *name) {
    hpsm__put_bytes(out, name, strlen(name) + 1);
}

void hpsm__put_timer(struct wire_writer *out, const hpsm_machine *m, const struct slot *slot,
                     const struct transition *transition) {
    const struct timer *timer = timer_of(m, slot, transition);
    struct event_label label;
    put_terminated(out, hpsm__event_label(m->chart, transition->on, &label));
    put_terminated(out, hpsm__target_label(m->chart, transition));
    hpsm__put(out, slot->clock - timer->since, 8);
    hpsm__put(out, timer->period, 8);
    hpsm__put(out, timer->spent, 1);
    hpsm__put(out, hpsm__traits_of(transition), TRAIT_BYTES);
}

static struct wire_reader get_terminated(struct wire_reader *in) {
    struct wire_reader name = {in->at, in->at, false};
    while (hpsm__get(in, 1) != 0)
        name.end++;
    return name;
}

struct saved_timer hpsm__get_timer(struct wire_reader *in, uint32_t version) {
    struct saved_timer saved;
    saved.event = version == 1 ? hpsm__get_string(in) : get_terminated(in);
    saved.target = version == 1 ? hpsm__get_string(in) : get_terminated(in);
    saved.passed = hpsm__get(in, 8);
    saved.period = hpsm__get(in, 8);
    saved.spent = hpsm__get(in, 1) != 0;
    saved.traits = version == 1 ? 0 : hpsm__get(in, TRAIT_BYTES);
    return saved;
}
