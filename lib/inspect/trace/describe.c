#include "describe.h"

#include "../../base/seconds.h"

#include <math.h>

/* FNV-1a. */
#define DIGEST_START 0xCBF29CE484222325U

static hpsm_result digest_bytes(void *user, const char *bytes, size_t size) {
    uint64_t *digest = user;
    for (size_t i = 0; i < size; i++)
        *digest = (*digest ^ (unsigned char)bytes[i]) * 0x100000001B3U;
    return HPSM_OK;
}

static void digest_number(uint64_t *digest, uint64_t number) {
    digest_bytes(digest, (const char *)&number, sizeof number);
}

/* Comes before the item at `index` of an array. */
static void describe_gap(hpsm__writer *writer, size_t index) {
    hpsm__print(writer, index > 0 ? "," : "");
}

/* Charts */

/* An id and a list of more, as one array. Either may be missing. */
static void describe_ids(hpsm__writer *writer, const char *field, hpsm_id first,
                         const hpsm_id *more) {
    if (!first && !more)
        return;
    HPSM__FILL(writer, ",\"$\":[", field);
    size_t count = 0;
    if (!first)
        first = *more++;
    for (hpsm_id id = first; id; id = more ? *more++ : 0) {
        describe_gap(writer, count++);
        HPSM__FILL(writer, "$$", id < 0 ? "-" : "", HPSM__COUNT(id < 0 ? -id : id));
    }
    hpsm__print(writer, "]");
}

static void describe_state(hpsm__writer *writer, const hpsm_state_desc *state) {
    static const char *const kinds[] = {[HPSM_PARALLEL] = "parallel",
                                        [HPSM_FINAL] = "final",
                                        [HPSM_HISTORY] = "history",
                                        [HPSM_DEEP_HISTORY] = "deep history"};
    HPSM__FILL(writer, "{\"id\":$,\"name\":\"$\"", HPSM__COUNT(state->id), state->name);
    hpsm__number_field(writer, "parent", state->parent == HPSM_ROOT ? 0 : state->parent);
    hpsm__text_field(writer, "kind", kinds[state->kind]);
    describe_ids(writer, "initial", state->initial, state->also_initial);
    hpsm__flag_field(writer, "overlay", state->overlay);
    hpsm__flag_field(writer, "repeats", state->repeats);
    hpsm__text_field(writer, "payload", state->payload.name);
    describe_ids(writer, "defer", 0, state->defer);
    hpsm__number_field(writer, "done_event", state->done_event);
    hpsm__print(writer, "}");
}

static void describe_transition(hpsm__writer *writer, const hpsm_transition_desc *transition) {
    hpsm_id from = transition->from;
    HPSM__FILL(writer, "{\"from\":$$", from < 0 ? "-" : "", HPSM__COUNT(from < 0 ? -from : from));
    hpsm__number_field(writer, "on", transition->on);
    hpsm__text_field(writer, "op", hpsm__op_word(transition->op));
    describe_ids(writer, "to", transition->to, transition->also_to);
    hpsm__flag_field(writer, "guard", transition->guard != NULL);
    hpsm__text_field(writer, "guard_name", transition->guard_name);
    hpsm__flag_field(writer, "action", transition->action != NULL);
    if (transition->after > 0) {
        double after = transition->after < 1e-9 ? 1e-9 : transition->after;
        HPSM__FILL(writer, ",\"after\":$", hpsm__decimal(after, 0, 9).text);
    }
    hpsm__flag_field(writer, "after_fn", transition->after_fn != NULL);
    hpsm__text_field(writer, "after_name", transition->after_name);
    hpsm__flag_field(writer, "once", transition->once);
    hpsm__flag_field(writer, "polled", transition->polled);
    hpsm__flag_field(writer, "internal", transition->internal);
    hpsm__print(writer, "}");
}

static void describe_event(hpsm__writer *writer, const hpsm_event_desc *event) {
    HPSM__FILL(writer, "{\"id\":$,\"name\":\"$\"", HPSM__COUNT(event->id), event->name);
    hpsm__number_field(writer, "family", event->family);
    hpsm__print(writer, "}");
}

void hpsm__write_chart(hpsm_output output, const hpsm_chart *chart, uint64_t number) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(chart);
    hpsm__writer writer = {.output = output, .syntax = HPSM__JSON_STRING};
    HPSM__FILL(&writer, "{\"kind\":\"chart\",\"chart\":$,\"name\":\"$\"", HPSM__COUNT(number),
               desc->name);
    describe_ids(&writer, "initial", desc->initial, desc->also_initial);
    hpsm__print(&writer, ",\"states\":[");
    for (size_t i = 0; i < desc->state_count; i++) {
        describe_gap(&writer, i);
        describe_state(&writer, hpsm_chart_state(chart, i));
    }
    hpsm__print(&writer, "],\"transitions\":[");
    for (size_t i = 0; i < desc->transition_count; i++) {
        describe_gap(&writer, i);
        describe_transition(&writer, hpsm_chart_transition(chart, i));
    }
    hpsm__print(&writer, "],\"events\":[");
    for (size_t i = 0; i < desc->event_count; i++) {
        describe_gap(&writer, i);
        describe_event(&writer, hpsm_chart_event(chart, i));
    }
    hpsm__print(&writer, "]");
    hpsm__end_record(&writer);
}

uint64_t hpsm__chart_digest(const hpsm_chart *chart) {
    uint64_t digest = DIGEST_START;
    hpsm__write_chart((hpsm_output){digest_bytes, &digest}, chart, 0);
    return digest;
}

/* Machines */

/* The place of the activation that a waiting event is tied to, from 1; or 0. */
static size_t describe_holder(const hpsm_machine *machine, const hpsm_wait *wait) {
    hpsm_activation activation;
    for (size_t i = 0; wait->token && hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.token == wait->token)
            return i + 1;
    return 0;
}

/* A clock that runs, plus or less the time, is a constant. That is exact only while a double holds
 * whole nanoseconds, so all longer times count as one. */
static void digest_seconds(uint64_t *digest, double seconds, uint64_t offset) {
    const double exact_below = 1e6;
    if (seconds < exact_below)
        digest_number(digest, to_nanoseconds(seconds) + offset);
    else
        digest_number(digest, isinf(seconds) ? UINT64_MAX : UINT64_MAX - 1);
}

uint64_t hpsm__state_digest(const hpsm_machine *machine, uint64_t now) {
    uint64_t digest = DIGEST_START;
    digest_number(&digest, (uint64_t)hpsm_machine_final(machine));
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++) {
        digest_number(&digest, (uint64_t)activation.state);
        digest_number(&digest, (uint64_t)activation.pushed << 32 | activation.suspended);
        digest_seconds(&digest, activation.time, activation.suspended ? 0 : 0 - now);
    }
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        digest_number(&digest, (uint64_t)wait.event << 1 | wait.kept);
        digest_number(&digest, wait.event ? describe_holder(machine, &wait) : 0);
        digest_seconds(&digest, wait.seconds, wait.frozen || wait.seconds == 0 ? 0 : now);
    }
    return digest;
}

static void describe_time_left(hpsm__writer *writer, const hpsm_wait *wait) {
    if (!wait->kept && isfinite(wait->seconds))
        HPSM__FILL(writer, ",\"seconds\":$", HPSM__SECONDS(wait->seconds));
}

/* The first wait that is not yet written. Finding one walks the activations, so it is kept. */
typedef struct describe_cursor {
    size_t index;
    bool found;
    hpsm_wait wait;
} describe_cursor;

static void describe_seek(describe_cursor *next, const hpsm_machine *machine, size_t index) {
    next->index = index;
    next->found = hpsm_machine_wait(machine, index, &next->wait);
}

/* Timers are listed in the order of their activations. */
static void describe_activation(hpsm__writer *writer, const hpsm_machine *machine,
                                const hpsm_activation *activation, describe_cursor *next) {
    HPSM__FILL(writer, "{\"id\":$,\"clock\":$", HPSM__COUNT(activation->state),
               HPSM__SECONDS(activation->time));
    hpsm__number_field(writer, "pushed", activation->pushed);
    hpsm__number_field(writer, "suspended", activation->suspended);
    const size_t first = next->index;
    while (next->found && !next->wait.event && next->wait.token == activation->token) {
        hpsm__print(writer, next->index == first ? ",\"timers\":[" : ",");
        HPSM__FILL(writer, "{\"transition\":$", HPSM__COUNT(next->wait.transition));
        describe_time_left(writer, &next->wait);
        hpsm__print(writer, "}");
        describe_seek(next, machine, next->index + 1);
    }
    hpsm__print(writer, next->index > first ? "]}" : "}");
}

static void describe_waiting_event(hpsm__writer *writer, const hpsm_machine *machine,
                                   const hpsm_wait *wait) {
    hpsm__print(writer, "{\"event\":\"");
    hpsm__print_event(writer, hpsm_machine_chart(machine), wait->event);
    hpsm__print(writer, "\"");
    describe_time_left(writer, wait);
    hpsm__flag_field(writer, "kept", wait->kept);
    size_t holder = describe_holder(machine, wait);
    if (holder > 0)
        HPSM__FILL(writer, ",\"activation\":$", HPSM__COUNT(holder - 1));
    hpsm__print(writer, "}");
}

void hpsm__write_state(const hpsm__stamp *stamp, uint64_t chart_number) {
    const hpsm_machine *machine = stamp->machine;
    hpsm__writer writer = hpsm__begin_record(stamp, "state");
    hpsm__number_field(&writer, "chart", (int64_t)chart_number);
    hpsm__number_field(&writer, "final", hpsm_machine_final(machine));
    hpsm__print(&writer, ",\"activations\":[");
    describe_cursor next;
    describe_seek(&next, machine, 0);
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++) {
        describe_gap(&writer, i);
        describe_activation(&writer, machine, &activation, &next);
    }
    for (const size_t first = next.index; next.found;
         describe_seek(&next, machine, next.index + 1)) {
        hpsm__print(&writer, next.index == first ? "],\"events\":[" : ",");
        describe_waiting_event(&writer, machine, &next.wait);
    }
    hpsm__print(&writer, "]");
    hpsm__end_record(&writer);
}
