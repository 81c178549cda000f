/* Gives states and events the ids that a program knows them by.
 *
 * The loader numbers them from 1 as it meets them, and its programs keep those numbers. Only the
 * chart's description is renumbered, at the last moment. */
#include "loader.h"

/* 0 if memory runs out. */
static hpsm_id enter_in_book(struct loader *loader, struct id_book *book, const char *name,
                             hpsm_id id) {
    hpsm_id known = book->names.count;
    hpsm_id number = hpsm__scxml_names_add(&book->names, loader->kept, hpsm__span(name));
    if (number == 0 || number <= known)
        return number ? book->ids[number - 1] : 0;
    book->ids = hpsm__arena_grow(loader->kept, book->ids, (size_t)number, sizeof *book->ids);
    if (loader->kept->failed)
        return 0;
    if (!id && book->largest == INT32_MAX)
        hpsm__scxml_error(
            loader, HPSM_E_LIMIT, 0,
            "no id is left for %.100s, as the chart given as `ids_from` has the largest", name);
    else if (!id)
        id = book->largest + 1;
    book->largest = id > book->largest ? id : book->largest;
    return book->ids[number - 1] = id;
}

static void copy_book(struct loader *loader, struct id_book *to, const struct id_book *from) {
    for (hpsm_id i = 0; i < from->names.count && !out_of_memory(loader); i++)
        enter_in_book(loader, to, from->names.names[i].text, from->ids[i]);
}

static void read_chart_ids(struct loader *loader, const hpsm_chart *chart) {
    const hpsm_state_desc *state;
    for (size_t i = 0; !out_of_memory(loader) && (state = hpsm_chart_state(chart, i)) != NULL; i++)
        enter_in_book(loader, &loader->file->state_book, state->name, state->id);
    const hpsm_event_desc *event;
    for (size_t i = 0; !out_of_memory(loader) && (event = hpsm_chart_event(chart, i)) != NULL; i++)
        enter_in_book(loader, &loader->file->event_book, event->name, event->id);
}

void hpsm__scxml_read_known_ids(struct loader *loader) {
    hpsm_scxml *file = loader->file;
    if (loader->previous) {
        copy_book(loader, &file->state_book, &loader->previous->state_book);
        copy_book(loader, &file->event_book, &loader->previous->event_book);
    } else if (loader->desc.ids_from) {
        read_chart_ids(loader, loader->desc.ids_from);
    }
    /* The program may send one that the file no longer names, which its family must still match. */
    for (hpsm_id i = 0; i < file->event_book.names.count; i++)
        hpsm__scxml_add_event(loader, "", file->event_book.names.names[i], "");
}

static const hpsm_id *look_up_ids(struct loader *loader, struct id_book *book,
                                  const struct names *names) {
    hpsm_id *ids = HPSM__TAKE(loader->kept, hpsm_id, (size_t)names->count + 1);
    for (hpsm_id number = 1; number <= names->count && !out_of_memory(loader); number++)
        ids[number] = enter_in_book(loader, book, names_text(names, number), 0);
    return ids;
}

/* The transitions made from one element share a list, so this makes a copy. */
static const hpsm_id *renumber_list(struct loader *loader, const hpsm_id *ids,
                                    const hpsm_id *list) {
    size_t count = 0;
    while (list && list[count])
        count++;
    hpsm_id *copy = list ? HPSM__TAKE(&loader->scratch, hpsm_id, count + 1) : NULL;
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = renumbered(ids, list[i]);
    return copy;
}

static void renumber_state(struct loader *loader, hpsm_state_desc *state) {
    const hpsm_scxml *file = loader->file;
    state->id = chart_state_id(file, state->id);
    state->parent = chart_state_id(file, state->parent);
    state->initial = chart_state_id(file, state->initial);
    state->also_initial = renumber_list(loader, file->state_ids, state->also_initial);
    state->defer = renumber_list(loader, file->event_ids, state->defer);
    state->done_event = chart_event_id(file, state->done_event);
}

static void renumber_transition(struct loader *loader, hpsm_transition_desc *transition) {
    const hpsm_scxml *file = loader->file;
    transition->from = chart_state_id(file, transition->from);
    transition->on = chart_event_id(file, transition->on);
    transition->to = chart_state_id(file, transition->to);
    transition->also_to = renumber_list(loader, file->state_ids, transition->also_to);
}

void hpsm__scxml_renumber(struct loader *loader, hpsm_chart_desc *chart) {
    hpsm_scxml *file = loader->file;
    if (!loader->desc.ids_from && !loader->desc.watch)
        return;
    file->state_ids = look_up_ids(loader, &file->state_book, &loader->state_names);
    file->event_ids = look_up_ids(loader, &file->event_book, &file->events);
    hpsm_event_desc *events = HPSM__TAKE(&loader->scratch, hpsm_event_desc, chart->event_count);
    if (out_of_memory(loader))
        return;
    for (size_t i = 0; i < chart->state_count; i++)
        renumber_state(loader, &loader->states[i]);
    for (size_t i = 0; i < chart->transition_count; i++)
        renumber_transition(loader, &loader->transitions[i]);
    for (size_t i = 0; i < chart->event_count; i++)
        events[i] =
            (hpsm_event_desc){chart_event_id(file, chart->events[i].id), chart->events[i].name,
                              chart_event_id(file, chart->events[i].family)};
    chart->events = events;
    chart->initial = chart_state_id(file, chart->initial);
    chart->also_initial = renumber_list(loader, file->state_ids, chart->also_initial);
}
