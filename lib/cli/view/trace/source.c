#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64

#include "source.h"

#include "../../../base/error.h"
#include "../../cli.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { PIPE_PIECE = 64 * 1024, STILL_SECONDS = 2 };

/* Without O_NONBLOCK, opening a FIFO would wait for its writer. */
static int open_path(const char *path) {
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static bool refuse(struct source *source, const char *action, int cause, hpsm_error *error) {
    hpsm__set_error(error, HPSM_E_IO, "cannot %s: %s", action, strerror(cause));
    source_close(source);
    return false;
}

bool source_open(struct source *source, const char *path, hpsm_error *error) {
    bool is_standard = strcmp(path, "-") == 0;
    *source = (struct source){.input = is_standard ? dup(STDIN_FILENO) : open_path(path)};
    struct stat status;
    if (source->input < 0 || fstat(source->input, &status) != 0)
        return refuse(source, "read it", errno, error);
    if (S_ISDIR(status.st_mode))
        return refuse(source, "read it", EISDIR, error);
    if (!S_ISREG(status.st_mode)) {
        source->spool = tmpfile();
        if (!source->spool)
            return refuse(source, "make a temporary file", errno, error);
    } else if (!is_standard) {
        source->path = memcpy(resize(NULL, strlen(path) + 1, 1), path, strlen(path) + 1);
    }
    return true;
}

void source_close(struct source *source) {
    if (source->input >= 0)
        close(source->input);
    if (source->spool)
        fclose(source->spool);
    free(source->path);
}

size_t source_read(struct source *source, uint64_t offset, char *bytes, size_t size) {
    if (offset >= source->size)
        return 0;
    if (size > source->size - offset)
        size = (size_t)(source->size - offset);
    int file = source->spool ? fileno(source->spool) : source->input;
    ssize_t got = pread(file, bytes, size, (off_t)offset);
    if (got >= 0)
        return (size_t)got;
    source->failure = errno;
    return 0;
}

static bool pipe_is_ready(const struct source *source, int milliseconds) {
    return poll(&(struct pollfd){.fd = source->input, .events = POLLIN}, 1, milliseconds) > 0;
}

void source_wait(const struct source *source) {
    pipe_is_ready(source, -1);
}

static void spool(struct source *source, const char *bytes, size_t size) {
    while (size > 0 && !source->failure) {
        ssize_t written = pwrite(fileno(source->spool), bytes, size, (off_t)source->size);
        if (written <= 0) {
            source->failure = written < 0 ? errno : ENOSPC;
            return;
        }
        source->size += (size_t)written;
        bytes += written;
        size -= (size_t)written;
    }
}

static enum source_change refresh_pipe(struct source *source, bool wanted) {
    if (!pipe_is_ready(source, 0))
        return SOURCE_SAME;
    char piece[PIPE_PIECE];
    ssize_t got = read(source->input, piece, sizeof piece);
    if (got < 0 && errno != EAGAIN && errno != EINTR)
        source->failure = errno;
    if (got <= 0) {
        source->drained |= got == 0 || source->failure;
        return SOURCE_SAME;
    }
    /* A FIFO has a new writer each time that the program is run. */
    bool replaced = source->drained;
    if (replaced) {
        source->drained = false;
        source->size = 0;
        source->failure = ftruncate(fileno(source->spool), 0) == 0 ? 0 : errno;
    }
    if (!wanted && !replaced)
        return SOURCE_SAME;
    spool(source, piece, (size_t)got);
    return replaced ? SOURCE_REPLACED : SOURCE_GREW;
}

/* While the path names nothing, the file that is open goes on being read. */
static bool reopen_if_replaced(struct source *source) {
    struct stat held;
    struct stat named;
    if (!source->path || fstat(source->input, &held) != 0 || stat(source->path, &named) != 0)
        return false;
    if (!S_ISREG(named.st_mode) || (held.st_dev == named.st_dev && held.st_ino == named.st_ino))
        return false;
    int input = open_path(source->path);
    if (input < 0)
        return false;
    close(source->input);
    source->input = input;
    return true;
}

static void read_tail(struct source *source, char *tail) {
    const size_t size = sizeof source->tail;
    memset(tail, 0, size);
    source_read(source, source->size > size ? source->size - size : 0, tail, size);
}

static enum source_change refresh_file(struct source *source) {
    bool replaced = reopen_if_replaced(source);
    struct stat status;
    if (fstat(source->input, &status) != 0) {
        source->failure = errno;
        return SOURCE_SAME;
    }
    char tail[sizeof source->tail];
    read_tail(source, tail);
    uint64_t size = (uint64_t)status.st_size;
    replaced |= size < source->size || memcmp(tail, source->tail, sizeof tail) != 0;
    if (!replaced && size == source->size)
        return SOURCE_SAME;
    if (replaced)
        source->failure = 0;
    source->size = size;
    read_tail(source, source->tail);
    return replaced ? SOURCE_REPLACED : SOURCE_GREW;
}

enum source_change source_refresh(struct source *source, bool wanted) {
    return source->spool ? refresh_pipe(source, wanted) : refresh_file(source);
}

bool source_is_still(const struct source *source) {
    if (source->spool)
        return source->drained;
    struct stat status;
    return fstat(source->input, &status) == 0 && time(NULL) - status.st_mtime > STILL_SECONDS;
}
