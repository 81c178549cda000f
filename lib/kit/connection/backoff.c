/* Which endpoint to dial next, and how long to wait before that. */
#include "internal.h"

/* SplitMix64, so that seeds as alike as 1 and 2 still part at once. From -1 to 1. */
static double connection_random(struct connection_backoff *backoff) {
    uint64_t bits = backoff->random += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return (double)((bits ^ (bits >> 31U)) >> 11U) * 0x1p-52 - 1;
}

static double connection_grow_delay(struct connection_backoff *backoff,
                                    const struct connection_times *times) {
    double grown = backoff->grown > 0 ? backoff->grown * times->multiplier : times->first_delay;
    if (grown < times->first_delay) /* It has been retimed. */
        grown = times->first_delay;
    backoff->grown = grown < times->max_delay ? grown : times->max_delay;
    return backoff->grown * (1 + times->jitter * connection_random(backoff));
}

/* Ending the round here means that a server's clients, when it dies, do not all reach the next one
 * in the same instant. Nor can two servers that accept and drop be dialled without a pause. */
void hpsm__connection_reset_backoff(hpsm_connection *connection) {
    connection->status.attempt = 0;
    connection->backoff.grown = 0;
    connection->backoff.untried = 0;
}

uint32_t hpsm__connection_take_endpoint(hpsm_connection *connection) {
    struct connection_backoff *backoff = &connection->backoff;
    uint32_t count = connection->desc.endpoint_count > 0 ? connection->desc.endpoint_count : 1;
    if (backoff->untried == 0)
        backoff->untried = count;
    backoff->untried--;
    uint32_t endpoint = backoff->next_endpoint;
    backoff->next_endpoint = (endpoint + 1) % count;
    return endpoint;
}

void hpsm__connection_back_off(hpsm_connection *connection, double named) {
    struct connection_backoff *backoff = &connection->backoff;
    double delay = 0;
    if (backoff->untried == 0)
        delay = connection_grow_delay(backoff, &connection->times);
    if (named > 0)
        delay = named < MAX_SECONDS ? named : MAX_SECONDS;
    backoff->delay = delay > CONNECTION_INSTANT ? delay : CONNECTION_INSTANT;
}
