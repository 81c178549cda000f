#include "scan.h"

#include <string.h>

typedef enum journal_verdict { JOURNAL_WHOLE, JOURNAL_CUT, JOURNAL_DAMAGED } journal_verdict;

uint64_t hpsm__journal_number(const unsigned char *bytes, size_t size) {
    uint64_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

journal_entry hpsm__journal_entry(const unsigned char *bytes, size_t offset) {
    size_t size = (size_t)hpsm__journal_number(bytes + offset + 1, 3);
    return (journal_entry){.kind = bytes[offset],
                           .body = bytes + offset + JOURNAL_HEAD_BYTES,
                           .size = size,
                           .next = offset + JOURNAL_FRAMING_BYTES + size};
}

double hpsm__journal_frame_time(const journal_entry *frame) {
    uint64_t bits = hpsm__journal_number(frame->body, JOURNAL_WORD_BYTES);
    double dt;
    memcpy(&dt, &bits, sizeof dt);
    return dt;
}

hpsm_result hpsm__journal_recognise(const unsigned char *bytes, size_t size, const char *name,
                                    hpsm_error *error) {
    enum { LETTERS = 8 }; /* The rest of the signature is line endings. */
    if (size == 0)
        return hpsm__set_error(error, HPSM_E_FORMAT, "%s is empty", name);
    if (memcmp(bytes, JOURNAL_SIGNATURE, size < LETTERS ? size : LETTERS) != 0)
        return hpsm__set_error(error, HPSM_E_FORMAT, "%s is not an hpsm recording", name);
    if (size < JOURNAL_PREAMBLE_BYTES)
        return HPSM_OK;
    if (memcmp(bytes, JOURNAL_SIGNATURE, JOURNAL_SIGNATURE_BYTES) != 0)
        return hpsm__set_error(error, HPSM_E_FORMAT,
                               "%s has had its line endings changed: copy it as a binary file",
                               name);
    unsigned long version = (unsigned long)hpsm__journal_number(bytes + JOURNAL_SIGNATURE_BYTES, 4);
    if (version > JOURNAL_VERSION)
        return hpsm__set_error(error, HPSM_E_VERSION,
                               "%s has format version %lu, and this hpsm reads up to %d: "
                               "use a later hpsm",
                               name, version, JOURNAL_VERSION);
    return HPSM_OK;
}

static bool journal_is_text(const unsigned char *bytes, size_t size, size_t most) {
    return size <= most && !memchr(bytes, 0, size);
}

static bool journal_entry_is_sound(const journal_entry *entry, bool first) {
    if (first != (entry->kind == JOURNAL_HEADER))
        return false;
    switch (entry->kind) {
    case JOURNAL_HEADER:
        return entry->size >= JOURNAL_WORD_BYTES &&
               journal_is_text(entry->body + JOURNAL_WORD_BYTES, entry->size - JOURNAL_WORD_BYTES,
                               JOURNAL_MAX_PROGRAM);
    case JOURNAL_FRAME:
        return entry->size == JOURNAL_WORD_BYTES && hpsm__is_time(hpsm__journal_frame_time(entry));
    case JOURNAL_INPUT:
        return entry->size >= JOURNAL_WORD_BYTES &&
               entry->size - JOURNAL_WORD_BYTES <= HPSM_MAX_INPUT_BYTES;
    case JOURNAL_MOVE:
        return journal_is_text(entry->body, entry->size, JOURNAL_MAX_MOVE);
    default:
        return entry->kind == JOURNAL_END && entry->size == 0;
    }
}

/* After a power cut, a file can be longer than what reached the disk, and end in zeros. So a check
 * that fails where only zeros follow is a cut. */
static journal_verdict journal_failed_check(const unsigned char *bytes, size_t size, size_t end) {
    for (size_t i = end - 1; i < size; i++)
        if (bytes[i])
            return JOURNAL_DAMAGED;
    return JOURNAL_CUT;
}

static journal_verdict journal_check(const unsigned char *bytes, size_t size, size_t offset,
                                     uint32_t *crc) {
    if (size - offset < JOURNAL_HEAD_BYTES)
        return JOURNAL_CUT;
    uint64_t head = hpsm__journal_number(bytes + offset, JOURNAL_HEAD_BYTES);
    if ((uint32_t)head != (uint32_t) ~(head >> 32))
        return journal_failed_check(bytes, size, offset + JOURNAL_HEAD_BYTES);
    journal_entry entry = hpsm__journal_entry(bytes, offset);
    if (entry.next > size)
        return JOURNAL_CUT;
    *crc = hpsm__crc32(*crc, bytes + offset, JOURNAL_HEAD_BYTES + entry.size);
    if (*crc != hpsm__journal_number(entry.body + entry.size, JOURNAL_CHECK_BYTES))
        return journal_failed_check(bytes, size, entry.next);
    bool sound = journal_entry_is_sound(&entry, offset == JOURNAL_PREAMBLE_BYTES);
    return sound ? JOURNAL_WHOLE : JOURNAL_DAMAGED;
}

static void journal_count(journal_summary *summary, const journal_entry *entry) {
    summary->end = entry->next;
    if (entry->kind == JOURNAL_HEADER) {
        summary->info.seed = hpsm__journal_number(entry->body, JOURNAL_WORD_BYTES);
        memcpy(summary->program, entry->body + JOURNAL_WORD_BYTES,
               entry->size - JOURNAL_WORD_BYTES);
    } else if (entry->kind == JOURNAL_FRAME) {
        summary->info.frames++;
        summary->info.seconds += hpsm__journal_frame_time(entry);
    } else if (entry->kind == JOURNAL_INPUT) {
        if (entry->size - JOURNAL_WORD_BYTES > summary->largest_input)
            summary->largest_input = entry->size - JOURNAL_WORD_BYTES;
    } else if (entry->kind == JOURNAL_END) {
        summary->info.cut_short = false;
    }
}

/* Counts entries up to the end mark, or the first that is not whole. */
static journal_verdict journal_walk(const unsigned char *bytes, size_t size,
                                    journal_summary *summary) {
    if (size < JOURNAL_PREAMBLE_BYTES)
        return JOURNAL_CUT;
    uint32_t crc = hpsm__crc32(0, bytes, JOURNAL_PREAMBLE_BYTES);
    while (summary->info.cut_short) {
        journal_verdict verdict = journal_check(bytes, size, summary->end, &crc);
        if (verdict != JOURNAL_WHOLE)
            return verdict;
        journal_entry entry = hpsm__journal_entry(bytes, summary->end);
        journal_count(summary, &entry);
    }
    return summary->end == size ? JOURNAL_WHOLE : JOURNAL_DAMAGED;
}

hpsm_result hpsm__journal_scan(const unsigned char *bytes, size_t size, const char *name,
                               journal_summary *summary, hpsm_error *error) {
    hpsm_result result = hpsm__journal_recognise(bytes, size, name, error);
    if (result)
        return result;
    *summary = (journal_summary){.info.cut_short = true, .end = JOURNAL_PREAMBLE_BYTES};
    if (journal_walk(bytes, size, summary) == JOURNAL_DAMAGED)
        return hpsm__set_error(error, HPSM_E_FORMAT, "%s is damaged at byte %lu, after %lu frames",
                               name, (unsigned long)summary->end,
                               (unsigned long)summary->info.frames);
    if (summary->end == JOURNAL_PREAMBLE_BYTES)
        return hpsm__set_error(error, HPSM_E_FORMAT,
                               "%s is cut short in its header, so it has nothing to play", name);
    return HPSM_OK;
}
