#include "watch.h"

#include "../base/move_names.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void hpsm__sdl_append(char text[TEXT_ROOM], const char *format, ...) {
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, TEXT_ROOM - length, format, arguments);
    va_end(arguments);
}

void hpsm__sdl_append_event(char text[TEXT_ROOM], const hpsm_chart *chart, hpsm_id event) {
    const char *name = hpsm_event_name(chart, event);
    if (event > 0 && hpsm_event_id(chart, name) != event)
        hpsm__sdl_append(text, "event %ld", (long)event);
    else
        hpsm__sdl_append(text, "%s", name);
}

/* Puts a note first, in place of the one at `replaced`. */
static void put_first(struct notes *notes, size_t replaced, const struct note *note) {
    if (replaced == notes->count && notes->count < NOTES_KEPT)
        notes->count++;
    memmove(notes->at + 1, notes->at, SDL_min(replaced, NOTES_KEPT - 1) * sizeof *note);
    notes->at[0] = *note;
}

static void note_move(struct watch *watch, const hpsm_move *move) {
    const hpsm_chart *chart = hpsm_machine_chart(move->machine);
    struct note note = {.time = watch->time, .count = 1};
    if (move->op != HPSM_CHANGE)
        hpsm__sdl_append(note.text, "%s: ", hpsm__move_name(move->op));
    hpsm__sdl_append(note.text, "%s%s%s", move->from ? hpsm_state_name(chart, move->from) : "",
                     move->from && move->to ? " -> " : "",
                     move->to ? hpsm_state_name(chart, move->to) : "");
    if (move->event) {
        hpsm__sdl_append(note.text, " on ");
        hpsm__sdl_append_event(note.text, chart, move->event);
    }
    put_first(&watch->moves, watch->moves.count, &note);
}

/* A refusal that comes again is counted, so that one in every frame does not bury the rest. */
static void note_refusal(struct watch *watch, const hpsm_trace *trace) {
    struct notes *refusals = &watch->refusals;
    struct note note = {.time = watch->time, .count = 1};
    hpsm__sdl_append(note.text, "%s",
                     trace->message ? trace->message : hpsm_result_text(trace->result));
    size_t same = 0;
    while (same < refusals->count && strcmp(refusals->at[same].text, note.text) != 0)
        same++;
    if (same < refusals->count)
        note.count += refusals->at[same].count;
    put_first(refusals, same, &note);
}

static void on_trace(const hpsm_trace *trace, void *user) {
    struct watch *watch = user;
    if (trace->kind == HPSM_TRACE_TIME)
        watch->time += trace->seconds;
    else if (trace->kind == HPSM_TRACE_MOVE)
        note_move(watch, trace->move);
    else if (trace->kind == HPSM_TRACE_REFUSAL)
        note_refusal(watch, trace);
}

hpsm_result hpsm__sdl_watch_begin(struct watch *watch, hpsm_machine *machine, const char *name) {
    watch->observer = (hpsm_observer){.on_trace = on_trace, .user = watch};
    snprintf(watch->name, sizeof watch->name, "%s", name ? name : hpsm_machine_name(machine));
    return hpsm_machine_subscribe(machine, &watch->observer);
}
