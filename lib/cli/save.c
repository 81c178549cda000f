/* Snapshots in files. */
#include "replace.h"
#include "session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SNAPSHOT_BYTES = 1 << 28 };

bool save_machine(const hpsm_machine *machine, const char *path) {
    hpsm_error error;
    size_t room = hpsm_machine_save(machine, NULL, 0, NULL, &error);
    char *bytes = resize(NULL, room, 1);
    size_t size = room ? hpsm_machine_save(machine, bytes, room, NULL, &error) : 0;
    bool saved = size > 0 && replace_file(path, (struct span){bytes, size});
    if (!saved)
        say(stderr, path, 0, "error", "cannot save: %s", size ? strerror(errno) : error.message);
    free(bytes);
    return saved;
}

static char *read_file(const char *path, size_t *size) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return NULL;
    char *bytes = read_stream(stream, MAX_SNAPSHOT_BYTES - 1, size);
    bool whole = !ferror(stream) && *size < MAX_SNAPSHOT_BYTES;
    int cause = ferror(stream) ? errno : EFBIG;
    fclose(stream);
    if (!whole)
        free(bytes);
    errno = cause;
    return whole ? bytes : NULL;
}

bool restore_machine(hpsm_machine *machine, const char *path) {
    hpsm_error error;
    size_t size = 0;
    char *bytes = read_file(path, &size);
    bool restored = bytes && hpsm_machine_restore(machine, bytes, size, NULL, &error) == HPSM_OK;
    if (!restored)
        say(stderr, path, 0, "error", "cannot restore: %s",
            bytes ? error.message : strerror(errno));
    free(bytes);
    return restored;
}
