/* Snapshots in files. */
#define _XOPEN_SOURCE 700

#include "session.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SNAPSHOT_BYTES = 1 << 28 };

static bool write_and_close(FILE *stream, struct span bytes, bool durable) {
    if (!stream)
        return false;
    bool written = fwrite(bytes.text, 1, bytes.size, stream) == bytes.size && fflush(stream) == 0 &&
                   (!durable || fsync(fileno(stream)) == 0);
    return fclose(stream) == 0 && written;
}

/* A rename outlasts a power cut only once its folder is on the disk. Some file systems cannot flush
 * a folder, and one that may not be read cannot be opened for it: neither is a failure. */
static bool flush_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        return errno == EACCES;
    bool flushed = fsync(folder) == 0 || errno == EINVAL;
    int cause = errno;
    close(folder);
    errno = cause;
    return flushed;
}

/* Writes beside the file and renames, so that no failure leaves half a snapshot. */
static bool replace_file(const char *path, struct span bytes, mode_t mode) {
    size_t size = strlen(path) + sizeof ".XXXXXX";
    char *temporary = resize(NULL, size, 1);
    snprintf(temporary, size, "%s.XXXXXX", path);
    int descriptor = mkstemp(temporary);
    bool replaced = descriptor >= 0 && write_and_close(fdopen(descriptor, "wb"), bytes, true);
    if (replaced)
        chmod(temporary, mode); /* Some file systems have no modes, which is no reason to fail. */
    replaced = replaced && rename(temporary, path) == 0;
    bool saved = replaced && flush_folder(dirname(temporary));
    int cause = errno;
    if (!replaced && descriptor >= 0)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return saved;
}

static bool write_file(const char *path, struct span bytes) {
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace_file(path, bytes, 0666 & ~mask);
    }
    if (!S_ISREG(old.st_mode))
        return write_and_close(fopen(path, "wb"), bytes, false);
    char *behind_links = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    bool written = behind_links && replace_file(behind_links, bytes, old.st_mode & 0777);
    free(behind_links);
    return written;
}

bool save_machine(const hpsm_machine *machine, const char *path) {
    hpsm_error error;
    size_t room = hpsm_machine_save(machine, NULL, 0, NULL, &error);
    char *bytes = resize(NULL, room, 1);
    size_t size = room ? hpsm_machine_save(machine, bytes, room, NULL, &error) : 0;
    bool saved = size > 0 && write_file(path, (struct span){bytes, size});
    if (!saved)
        say(stderr, path, 0, "error", "cannot save: %s", size ? strerror(errno) : error.message);
    free(bytes);
    return saved;
}

static char *read_file(const char *path, size_t *size) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return NULL;
    char *bytes = NULL;
    size_t room = 0;
    while (*size == room && room < MAX_SNAPSHOT_BYTES) {
        room = room ? room * 2 : 4096;
        bytes = resize(bytes, room, 1);
        *size += fread(bytes + *size, 1, room - *size, stream);
    }
    bool whole = !ferror(stream) && *size < room;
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
