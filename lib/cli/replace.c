#define _DEFAULT_SOURCE

#include "replace.h"

#include "cli.h"
#include "disk.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_and_close(FILE *stream, struct span bytes, bool durable) {
    if (!stream)
        return false;
    bool written = fwrite(bytes.text, 1, bytes.size, stream) == bytes.size && fflush(stream) == 0 &&
                   (!durable || flush_to_disk(stream));
    return fclose(stream) == 0 && written;
}

/* The file that is meant, and the mode that it has or would get. NULL if it may not be written. */
static char *find_file(const char *path, mode_t *mode) {
    struct stat old;
    if (stat(path, &old) == 0) {
        *mode = old.st_mode & 0777;
        return access(path, W_OK) == 0 ? follow_links(path) : NULL;
    }
    mode_t mask = (mode_t)umask(0);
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
    if (!rename_over(draft->temporary, draft->path))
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
    if (identify_path(path).kind == FILE_SPECIAL)
        return write_and_close(fopen(path, "wb"), bytes, false);
    struct draft draft;
    bool replaced = draft_write(&draft, path, bytes) && draft_commit(&draft) &&
                    flush_folder(dirname(draft.path));
    draft_close(&draft);
    return replaced;
}
