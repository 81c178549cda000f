/* The recorder. */
#include "../base/files.h"
#include "format.h"

struct hpsm_recorder {
    FILE *file;
    size_t written;
    uint32_t crc;
    hpsm_error failure;
    hpsm_allocator allocator;
};

static void recorder_put(hpsm_recorder *recorder, const void *bytes, size_t size) {
    if (size == 0)
        return;
    recorder->crc = hpsm__crc32(recorder->crc, bytes, size);
    recorder->written += fwrite(bytes, 1, size, recorder->file);
}

static void recorder_put_number(hpsm_recorder *recorder, uint64_t number, size_t size) {
    unsigned char bytes[sizeof number];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(number >> (8 * i));
    recorder_put(recorder, bytes, size);
}

/* Checks stay out of the running CRC, which they would otherwise reset. */
static void recorder_put_check(hpsm_recorder *recorder) {
    uint32_t crc = recorder->crc;
    recorder_put_number(recorder, crc, JOURNAL_CHECK_BYTES);
    recorder->crc = crc;
}

static hpsm_result recorder_fail_io(hpsm_recorder *recorder) {
    return hpsm__set_error(&recorder->failure, HPSM_E_IO, "cannot write the recording: %s",
                           strerror(errno));
}

/* Writes an entry whose body is `word`, unless that is NULL, and then the bytes. */
static hpsm_result recorder_write(hpsm_recorder *recorder, uint32_t kind, const uint64_t *word,
                                  const void *bytes, size_t size) {
    if (recorder->failure.code)
        return recorder->failure.code;
    size_t body = (word ? JOURNAL_WORD_BYTES : 0) + size;
    if (recorder->written + JOURNAL_FRAMING_BYTES + body > HPSM_MAX_RECORDING_BYTES)
        return hpsm__set_error(&recorder->failure, HPSM_E_LIMIT,
                               "the recording has reached its limit of %d MiB",
                               HPSM_MAX_RECORDING_BYTES >> 20);
    uint32_t head = kind | (uint32_t)body << 8;
    recorder_put_number(recorder, head, sizeof head);
    recorder_put_number(recorder, ~head, sizeof head);
    if (word)
        recorder_put_number(recorder, *word, JOURNAL_WORD_BYTES);
    recorder_put(recorder, bytes, size);
    recorder_put_check(recorder);
    if (fflush(recorder->file) != 0 || ferror(recorder->file))
        return recorder_fail_io(recorder);
    return HPSM_OK;
}

/* A recording that went on without one of its entries would play differently. */
static hpsm_result recorder_refuse(hpsm_recorder *recorder, hpsm_result code, const char *why) {
    if (!recorder->failure.code)
        hpsm__set_error(&recorder->failure, code, "the recording ends at byte %lu: %s",
                        (unsigned long)recorder->written, why);
    return recorder->failure.code;
}

static hpsm_result recorder_begin(hpsm_recorder *recorder, const hpsm_recording_desc *options) {
    const char *program = options->program ? options->program : "";
    recorder_put(recorder, JOURNAL_SIGNATURE, JOURNAL_SIGNATURE_BYTES);
    recorder_put_number(recorder, JOURNAL_VERSION, sizeof(uint32_t));
    return recorder_write(recorder, JOURNAL_HEADER, &options->seed, program, strlen(program));
}

hpsm_recorder *hpsm_recorder_open(const char *path, const hpsm_recording_desc *desc,
                                  hpsm_error *error) {
    hpsm_recording_desc options;
    if (hpsm__journal_options(desc, &options, error))
        return NULL;
    if (!path) {
        hpsm__set_error(error, HPSM_E_ARGUMENT, "the recording's path is NULL");
        return NULL;
    }
    hpsm_recorder *recorder = hpsm__allocate(&options.allocator, sizeof *recorder);
    if (!recorder) {
        hpsm__set_error(error, HPSM_E_MEMORY, "no memory for a recorder");
        return NULL;
    }
    *recorder = (hpsm_recorder){.file = fopen(path, "wb"), .allocator = options.allocator};
    if (!recorder->file) {
        hpsm__set_error(error, HPSM_E_IO, "cannot create %s: %s", path, strerror(errno));
        hpsm__release(&options.allocator, recorder);
        return NULL;
    }
    if (recorder_begin(recorder, &options)) {
        hpsm_recorder_close(recorder, error);
        return NULL;
    }
    return recorder;
}

hpsm_result hpsm_recorder_frame(hpsm_recorder *recorder, double dt) {
    if (!recorder)
        return HPSM_E_ARGUMENT;
    if (!hpsm__is_time(dt))
        return recorder_refuse(recorder, HPSM_E_ARGUMENT, "a frame's dt is negative or not finite");
    uint64_t bits;
    memcpy(&bits, &dt, sizeof bits);
    return recorder_write(recorder, JOURNAL_FRAME, &bits, NULL, 0);
}

hpsm_result hpsm_recorder_input(hpsm_recorder *recorder, uint32_t source, hpsm_id event,
                                const void *data, size_t size) {
    if (!recorder)
        return HPSM_E_ARGUMENT;
    if (size && !data)
        return recorder_refuse(recorder, HPSM_E_ARGUMENT, "an input has a size but no data");
    if (size > HPSM_MAX_INPUT_BYTES)
        return recorder_refuse(recorder, HPSM_E_LIMIT, "an input has more than 1 MiB of data");
    uint64_t word = source | (uint64_t)(uint32_t)event << 32;
    return recorder_write(recorder, JOURNAL_INPUT, &word, data, size);
}

void hpsm_recorder_observe(const hpsm_move *move, void *recorder) {
    char text[JOURNAL_MAX_MOVE + 1];
    if (recorder && hpsm__journal_move_text(move, text))
        recorder_write(recorder, JOURNAL_MOVE, NULL, text, strlen(text));
}

hpsm_result hpsm_recorder_close(hpsm_recorder *recorder, hpsm_error *error) {
    if (!recorder)
        return hpsm__clear_error(error);
    recorder_write(recorder, JOURNAL_END, NULL, NULL, 0);
    if (fclose(recorder->file) != 0 && !recorder->failure.code)
        recorder_fail_io(recorder);
    hpsm_result result =
        hpsm__set_error(error, recorder->failure.code, "%s", recorder->failure.message);
    hpsm__release(&recorder->allocator, recorder);
    return result;
}
