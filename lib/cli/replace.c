#define _XOPEN_SOURCE 700

#include "replace.h"

#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* The file that is meant, and the mode that it has or would get. NULL if it may not be written. */
static char *find_file(const char *path, mode_t *mode) {
    struct stat old;
    if (stat(path, &old) == 0) {
        *mode = old.st_mode & 0777;
        return access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    }
    mode_t mask = umask(0);
    umask(mask);
    *mode = 0666 & ~mask;
    return strdup(path);
}

bool draft_write(struct draft *draft, const char *path, struct span bytes) {
    mode_t mode;
    *draft = (struct draft){.path = find_file(path, &mode)};
    if (!draft->path)
        return false;
    size_t size = strlen(draft->path) + sizeof ".XXXXXX";
    char *temporary = resize(NULL, size, 1);
    snprintf(temporary, size, "%s.XXXXXX", draft->path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        free(temporary);
        return false;
    }
    draft->temporary = temporary;
    if (!write_and_close(fdopen(descriptor, "wb"), bytes, true))
        return false;
    chmod(temporary, mode); /* Some file systems have no modes, which is no reason to fail. */
    return true;
}

bool draft_commit(struct draft *draft) {
    if (rename(draft->temporary, draft->path) != 0)
        return false;
    free(draft->temporary);
    draft->temporary = NULL;
    return true;
}

void draft_close(struct draft *draft) {
    int cause = errno;
    if (draft->temporary)
        unlink(draft->temporary);
    free(draft->temporary);
    free(draft->path);
    errno = cause;
}

bool replace_file(const char *path, struct span bytes) {
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return write_and_close(fopen(path, "wb"), bytes, false);
    struct draft draft;
    bool replaced = draft_write(&draft, path, bytes) && draft_commit(&draft) &&
                    flush_folder(dirname(draft.path));
    draft_close(&draft);
    return replaced;
}
