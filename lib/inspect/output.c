/* The three ready-made outputs: a stream, a string and a ring. */
#include "../base/utf8.h"

#include <hpsm/inspect.h>
#include <string.h>

static hpsm_result output_to_file(void *user, const char *text, size_t size) {
    FILE *file = user;
    if (!file)
        return HPSM_E_ARGUMENT;
    if (fwrite(text, 1, size, file) != size)
        return HPSM_E_IO;
    bool ends_line = size > 0 && text[size - 1] == '\n';
    return ends_line && fflush(file) != 0 ? HPSM_E_IO : HPSM_OK;
}

hpsm_output hpsm_to_file(FILE *file) {
    return (hpsm_output){output_to_file, file};
}

static hpsm_result output_to_text(void *user, const char *piece, size_t size) {
    hpsm_text *text = user;
    if (!text || !text->data)
        return HPSM_E_ARGUMENT;
    if (text->length >= text->size)
        return HPSM_E_BUFFER;
    size_t room = text->size - text->length - 1;
    size_t taken = size < room ? size : room;
    memcpy(text->data + text->length, piece, taken);
    text->length += taken;
    if (taken < size) {
        /* The first byte that does not fit shows whether the last character is whole. */
        size_t tail = text->length < HPSM__UTF8_MOST ? 0 : text->length - HPSM__UTF8_MOST;
        text->data[text->length] = piece[taken];
        text->length = tail + hpsm__utf8_cut(text->data + tail, text->length - tail);
    }
    text->data[text->length] = '\0';
    return taken < size ? HPSM_E_BUFFER : HPSM_OK;
}

hpsm_output hpsm_to_text(hpsm_text *text) {
    return (hpsm_output){output_to_text, text};
}

/* A ring's reserved words: where the next byte goes, and what became of its oldest line. */
enum { RING_HEAD, RING_STATE };
enum { RING_FILLING, RING_OLDEST_WHOLE, RING_OLDEST_CUT };

static bool ring_is_usable(const hpsm_ring *ring) {
    return ring && ring->data && ring->reserved[RING_HEAD] < ring->size;
}

static hpsm_result output_to_ring(void *user, const char *text, size_t size) {
    hpsm_ring *ring = user;
    if (!ring_is_usable(ring))
        return HPSM_E_ARGUMENT;
    size_t head = ring->reserved[RING_HEAD];
    size_t state = ring->reserved[RING_STATE];
    for (size_t i = 0; i < size; i++) {
        if (state != RING_FILLING)
            state = ring->data[head] == '\n' ? RING_OLDEST_WHOLE : RING_OLDEST_CUT;
        ring->data[head] = text[i];
        head = head + 1 < ring->size ? head + 1 : 0;
        if (head == 0 && state == RING_FILLING)
            state = RING_OLDEST_WHOLE;
    }
    ring->reserved[RING_HEAD] = head;
    ring->reserved[RING_STATE] = state;
    return HPSM_OK;
}

hpsm_output hpsm_to_ring(hpsm_ring *ring) {
    return (hpsm_output){output_to_ring, ring};
}

/* Writes one run of a ring. While `*cut`, it skips to the start of a line. */
static hpsm_result ring_dump_run(const char *run, size_t size, bool *cut, hpsm_output output) {
    for (; *cut && size > 0; size--)
        *cut = *run++ != '\n';
    return size > 0 ? output.write(output.user, run, size) : HPSM_OK;
}

hpsm_result hpsm_ring_dump(const hpsm_ring *ring, hpsm_output output) {
    if (!ring_is_usable(ring) || !output.write)
        return HPSM_E_ARGUMENT;
    size_t head = ring->reserved[RING_HEAD];
    size_t older = ring->reserved[RING_STATE] == RING_FILLING ? 0 : ring->size - head;
    bool cut = ring->reserved[RING_STATE] == RING_OLDEST_CUT;
    hpsm_result result = ring_dump_run(ring->data + head, older, &cut, output);
    return result < 0 ? result : ring_dump_run(ring->data, head, &cut, output);
}
