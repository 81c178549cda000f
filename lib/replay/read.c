/* The replay: loads a recording, hands out its entries and compares its moves. */
#include "../base/files.h"
#include "scan.h"

struct hpsm_replay {
    unsigned char *bytes;
    size_t size;
    journal_summary summary;
    void *aligned;             /* Room for the largest input. */
    size_t played;             /* The offset after the last entry given out. */
    size_t compared;           /* The offset after the last move compared. */
    unsigned long move_frame;  /* The frames before that offset. */
    unsigned long move_number; /* The moves before it. */
    hpsm_error mismatch;
    hpsm_recording_desc options;
};

static void *replay_allocate(const hpsm_recording_desc *options, size_t size, hpsm_error *error) {
    void *memory = hpsm__allocate(&options->allocator, size ? size : 1);
    if (!memory)
        hpsm__set_error(error, HPSM_E_MEMORY, "no memory to read a recording");
    return memory;
}

static void replay_release(const hpsm_replay *replay, void *memory) {
    hpsm__release(&replay->options.allocator, memory);
}

static void replay_free(hpsm_replay *replay) {
    replay_release(replay, replay->bytes);
    replay_release(replay, replay->aligned);
    replay_release(replay, replay);
}

static hpsm_replay *replay_new(bool has_source, const hpsm_recording_desc *desc,
                               hpsm_error *error) {
    hpsm_recording_desc options;
    if (hpsm__journal_options(desc, &options, error))
        return NULL;
    if (!has_source) {
        hpsm__set_error(error, HPSM_E_ARGUMENT, "the recording to open is NULL");
        return NULL;
    }
    hpsm_replay *replay = replay_allocate(&options, sizeof *replay, error);
    if (replay)
        *replay = (hpsm_replay){.played = JOURNAL_PREAMBLE_BYTES,
                                .compared = JOURNAL_PREAMBLE_BYTES,
                                .options = options};
    return replay;
}

/* Moves what has been read so far, or else `bytes`, to a new buffer. */
static hpsm_result replay_store(hpsm_replay *replay, const void *bytes, size_t room,
                                hpsm_error *error) {
    unsigned char *copy = replay_allocate(&replay->options, room, error);
    if (!copy)
        return HPSM_E_MEMORY;
    if (bytes && replay->size)
        memcpy(copy, bytes, replay->size);
    replay_release(replay, replay->bytes);
    replay->bytes = copy;
    return HPSM_OK;
}

static hpsm_result replay_too_long(const char *name, hpsm_error *error) {
    return hpsm__set_error(error, HPSM_E_LIMIT, "%s is longer than the limit of %d MiB", name,
                           HPSM_MAX_RECORDING_BYTES >> 20);
}

/* The file may be a pipe, so its size is not asked for. */
static hpsm_result replay_read_stream(hpsm_replay *replay, FILE *file, const char *path,
                                      hpsm_error *error) {
    for (size_t room = 64 << 10; room <= HPSM_MAX_RECORDING_BYTES; room *= 4) {
        if (replay_store(replay, replay->bytes, room, error))
            return HPSM_E_MEMORY;
        replay->size += fread(replay->bytes + replay->size, 1, room - replay->size, file);
        if (ferror(file))
            return hpsm__set_error(error, HPSM_E_IO, "cannot read %s: %s", path, strerror(errno));
        hpsm_result result = hpsm__journal_recognise(replay->bytes, replay->size, path, error);
        if (result || replay->size < room)
            return result;
    }
    return fgetc(file) == EOF ? HPSM_OK : replay_too_long(path, error);
}

static hpsm_result replay_read_file(hpsm_replay *replay, const char *path, hpsm_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return hpsm__set_error(error, HPSM_E_IO, "cannot open %s: %s", path, strerror(errno));
    hpsm_result result = replay_read_stream(replay, file, path, error);
    fclose(file);
    return result;
}

static hpsm_result replay_prepare(hpsm_replay *replay, const char *name, hpsm_error *error) {
    journal_summary *summary = &replay->summary;
    hpsm_result result = hpsm__journal_scan(replay->bytes, replay->size, name, summary, error);
    if (result)
        return result;
    const char *program = replay->options.program;
    if (program && strcmp(program, summary->program) != 0)
        return hpsm__set_error(error, HPSM_E_MISMATCH,
                               "%s was recorded by \"%s\", and this is \"%s\"", name,
                               summary->program, program);
    summary->info.program = summary->program;
    replay->aligned = replay_allocate(&replay->options, summary->largest_input, error);
    return replay->aligned ? HPSM_OK : HPSM_E_MEMORY;
}

static hpsm_replay *replay_finish_opening(hpsm_replay *replay, hpsm_result loaded, const char *name,
                                          hpsm_error *error) {
    if (loaded == HPSM_OK && replay_prepare(replay, name, error) == HPSM_OK)
        return replay;
    replay_free(replay);
    return NULL;
}

hpsm_replay *hpsm_replay_open(const char *path, const hpsm_recording_desc *desc,
                              hpsm_error *error) {
    hpsm_replay *replay = replay_new(path != NULL, desc, error);
    if (!replay)
        return NULL;
    return replay_finish_opening(replay, replay_read_file(replay, path, error), path, error);
}

hpsm_replay *hpsm_replay_open_buffer(const void *bytes, size_t size,
                                     const hpsm_recording_desc *desc, hpsm_error *error) {
    const char *name = "the recording";
    hpsm_replay *replay = replay_new(bytes || size == 0, desc, error);
    if (!replay)
        return NULL;
    replay->size = size;
    hpsm_result loaded = size > HPSM_MAX_RECORDING_BYTES ? replay_too_long(name, error)
                                                         : replay_store(replay, bytes, size, error);
    return replay_finish_opening(replay, loaded, name, error);
}

const hpsm_recording_info *hpsm_replay_info(const hpsm_replay *replay) {
    return replay ? &replay->summary.info : NULL;
}

static hpsm_entry replay_input(const hpsm_replay *replay, const journal_entry *stored) {
    uint32_t event = (uint32_t)hpsm__journal_number(stored->body + 4, 4);
    hpsm_entry input = {.kind = HPSM_ENTRY_INPUT,
                        .source = (uint32_t)hpsm__journal_number(stored->body, 4),
                        .size = stored->size - JOURNAL_WORD_BYTES};
    memcpy(&input.event, &event, sizeof input.event);
    if (input.size)
        input.data = memcpy(replay->aligned, stored->body + JOURNAL_WORD_BYTES, input.size);
    return input;
}

bool hpsm_replay_next(hpsm_replay *replay, hpsm_entry *entry) {
    if (!entry)
        return false;
    *entry = (hpsm_entry){0};
    while (replay && !entry->kind && replay->played < replay->summary.end) {
        journal_entry stored = hpsm__journal_entry(replay->bytes, replay->played);
        replay->played = stored.next;
        if (stored.kind == JOURNAL_FRAME)
            *entry =
                (hpsm_entry){.kind = HPSM_ENTRY_FRAME, .dt = hpsm__journal_frame_time(&stored)};
        else if (stored.kind == JOURNAL_INPUT)
            *entry = replay_input(replay, &stored);
    }
    return entry->kind != 0;
}

/* Takes the next recorded move, if there is one before the offset `end`. */
static bool replay_take_move(hpsm_replay *replay, size_t end, char text[JOURNAL_MAX_MOVE + 1]) {
    while (replay->compared < end) {
        journal_entry stored = hpsm__journal_entry(replay->bytes, replay->compared);
        replay->compared = stored.next;
        replay->move_frame += stored.kind == JOURNAL_FRAME;
        if (stored.kind == JOURNAL_MOVE) {
            memcpy(text, stored.body, stored.size);
            text[stored.size] = '\0';
            replay->move_number++;
            return true;
        }
    }
    return false;
}

void hpsm_replay_observe(const hpsm_move *move, void *user) {
    hpsm_replay *replay = user;
    char made[JOURNAL_MAX_MOVE + 1];
    char recorded[JOURNAL_MAX_MOVE + 1];
    if (!replay || replay->mismatch.code || !hpsm__journal_move_text(move, made))
        return;
    if (replay_take_move(replay, replay->summary.end, recorded)) {
        if (strcmp(made, recorded) != 0)
            hpsm__set_error(&replay->mismatch, HPSM_E_MISMATCH,
                            "move %lu, in frame %lu, was recorded as \"%s\" but is now \"%s\"",
                            replay->move_number, replay->move_frame, recorded, made);
    } else if (!replay->summary.info.cut_short) {
        hpsm__set_error(&replay->mismatch, HPSM_E_MISMATCH,
                        "move %lu, \"%s\", is not in the recording", replay->move_number + 1, made);
    }
}

hpsm_result hpsm_replay_close(hpsm_replay *replay, hpsm_error *error) {
    if (!replay)
        return hpsm__clear_error(error);
    char recorded[JOURNAL_MAX_MOVE + 1];
    if (!replay->mismatch.code && replay_take_move(replay, replay->played, recorded))
        hpsm__set_error(&replay->mismatch, HPSM_E_MISMATCH,
                        "move %lu, in frame %lu, was recorded as \"%s\" but was not made",
                        replay->move_number, replay->move_frame, recorded);
    hpsm_result result =
        hpsm__set_error(error, replay->mismatch.code, "%s", replay->mismatch.message);
    replay_free(replay);
    return result;
}
