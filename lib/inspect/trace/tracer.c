/* The tracer: its clock, and which records it tells. */
#include "record.h"

#include <string.h>

enum { TRACER_HUSHED_TRANSITIONS = 14 };

/* Kept in the tracer's reserved words, and copied out to be used. */
typedef struct tracer_memory {
    double time;
    hpsm__flicker_watch flickers;
    /* Eventless transitions whose no has been told since the last move. */
    struct {
        int32_t transition;
        int32_t result;
    } hushed[TRACER_HUSHED_TRANSITIONS];
    uint32_t hushed_count;
} tracer_memory;

_Static_assert(sizeof(tracer_memory) <= sizeof((hpsm_tracer *)0)->reserved, "it must fit");

static hpsm_detail tracer_detail_of(const hpsm_trace *trace) {
    switch (trace->kind) {
    case HPSM_TRACE_MOVE:
    case HPSM_TRACE_REFUSAL:
        return HPSM_DETAIL_MOVES;
    case HPSM_TRACE_UPDATE:
    case HPSM_TRACE_TIME:
    case HPSM_TRACE_TICK:
        return HPSM_DETAIL_FRAMES;
    default:
        return HPSM_DETAIL_STEPS;
    }
}

/* Whether an eventless transition says the same no as it last did. */
static bool tracer_is_repeat(tracer_memory *memory, const hpsm_trace *trace) {
    if (trace->kind == HPSM_TRACE_MOVE)
        memory->hushed_count = 0;
    if (trace->kind != HPSM_TRACE_TRANSITION || trace->event > 0)
        return false;
    uint32_t at = 0;
    while (at < memory->hushed_count && memory->hushed[at].transition != trace->transition)
        at++;
    if (at == TRACER_HUSHED_TRANSITIONS)
        return false;
    bool same = at < memory->hushed_count && memory->hushed[at].result == trace->result;
    memory->hushed_count += at == memory->hushed_count;
    memory->hushed[at].transition = trace->transition;
    memory->hushed[at].result = trace->result;
    return same && trace->result != HPSM_OK;
}

static void tracer_on_trace(const hpsm_trace *trace, void *user) {
    hpsm_tracer *tracer = user;
    hpsm_detail detail = tracer->detail ? tracer->detail : HPSM_DETAIL_STEPS;
    tracer_memory memory;
    memcpy(&memory, tracer->reserved, sizeof memory);
    if (trace->kind == HPSM_TRACE_TIME)
        memory.time += trace->seconds;
    const hpsm__stamp stamp = {.output = tracer->output,
                               .json = tracer->json,
                               .time = memory.time,
                               .machine = trace->machine,
                               .name = tracer->name};
    if (detail >= (tracer_is_repeat(&memory, trace) ? HPSM_DETAIL_FRAMES : tracer_detail_of(trace)))
        hpsm__write_record(&stamp, trace);
    if (trace->move) {
        const hpsm__flicker *flicker =
            hpsm__watch_move(&memory.flickers, trace->move, memory.time, tracer->flicker_moves,
                             tracer->flicker_seconds);
        if (flicker)
            hpsm__write_flicker(&stamp, flicker);
    }
    memcpy(tracer->reserved, &memory, sizeof memory);
}

hpsm_result hpsm_tracer_attach(hpsm_tracer *tracer, hpsm_machine *machine) {
    if (!tracer || !tracer->output.write || (unsigned)tracer->detail > HPSM_DETAIL_FRAMES)
        return HPSM_E_ARGUMENT;
    tracer->observer.on_trace = tracer_on_trace;
    tracer->observer.user = tracer;
    hpsm_result result = hpsm_machine_subscribe(machine, &tracer->observer);
    if (result == HPSM_OK)
        memset(tracer->reserved, 0, sizeof tracer->reserved);
    return result;
}

hpsm_result hpsm_tracer_detach(hpsm_tracer *tracer) {
    if (!tracer)
        return HPSM_E_ARGUMENT;
    return hpsm_machine_unsubscribe(hpsm_observer_machine(&tracer->observer), &tracer->observer);
}
