#define _POSIX_C_SOURCE 200809L

#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_path(char path[LONGEST_PATH], const char *folder, const char *name,
                 struct problem *problem) {
    const char *slash = *folder && folder[strlen(folder) - 1] == '/' ? "" : "/";
    return snprintf(path, LONGEST_PATH, "%s%s%s", folder, slash, name) < LONGEST_PATH ||
           fail(problem, "the path of %s is too long", name);
}

bool folder_read(const char *folder, const char *name, struct file *file, struct problem *problem) {
    char path[LONGEST_PATH];
    file->size = 0;
    if (!folder)
        return true;
    if (!folder_path(path, folder, name, problem))
        return false;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno == ENOENT || fail(problem, "cannot read %s: %s", path, strerror(errno));
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
    bool read = !ferror(stream) || fail(problem, "cannot read %s: %s", path, strerror(errno));
    if (read && fgetc(stream) != EOF)
        read = fail(problem, "%s is larger than %d bytes", path, LARGEST_FILE);
    fclose(stream);
    return read;
}

static bool write_through(const char *path, const struct file *file) {
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return false;
    bool written = fwrite(file->bytes, 1, file->size, stream) == file->size &&
                   fflush(stream) == 0 && fsync(fileno(stream)) == 0;
    return fclose(stream) == 0 && written;
}

/* A rename outlasts a power cut only once its folder is on the disk. Some file systems cannot flush
 * a folder, and one that may not be read cannot be opened for it: neither is a failure. */
static bool flush_folder(const char *folder) {
    int descriptor = open(*folder ? folder : ".", O_RDONLY | O_DIRECTORY);
    if (descriptor < 0)
        return errno == EACCES;
    bool flushed = fsync(descriptor) == 0 || errno == EINVAL;
    int cause = errno;
    close(descriptor);
    errno = cause;
    return flushed;
}

bool folder_write(const char *folder, const char *name, const struct file *file,
                  struct problem *problem) {
    char path[LONGEST_PATH];
    char draft[LONGEST_PATH + 32];
    if (!folder)
        return true;
    if (!folder_path(path, folder, name, problem))
        return false;
    snprintf(draft, sizeof draft, "%s.%ld", path, (long)getpid());
    if (write_through(draft, file) && rename(draft, path) == 0 && flush_folder(folder))
        return true;
    fail(problem, "cannot write %s: %s", path, strerror(errno));
    unlink(draft);
    return false;
}

void folder_remove(const char *folder, const char *name) {
    char path[LONGEST_PATH];
    struct problem unused;
    if (folder && folder_path(path, folder, name, &unused))
        unlink(path);
}

void folder_set_aside(const char *folder, const char *name, struct problem *problem) {
    char path[LONGEST_PATH];
    char kept[LONGEST_PATH + 32];
    if (!folder || !folder_path(path, folder, name, problem))
        return;
    int number = 0;
    do
        snprintf(kept, sizeof kept, "%s.kept%d", path, ++number);
    while (access(kept, F_OK) == 0);
    if (rename(path, kept) != 0)
        return;
    flush_folder(folder); /* If this fails, the worst outcome is to set the file aside again. */
    fail(problem, "%s. It is kept as %s", problem->text, kept);
}

bool folder_make(const char *folder, struct problem *problem) {
    char path[LONGEST_PATH];
    if (!folder_path(path, folder, "", problem))
        return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return fail(problem, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}

void file_print(struct file *file, const char *format, ...) {
    size_t room = sizeof file->bytes - file->size;
    va_list arguments;
    va_start(arguments, format);
    int length = SDL_vsnprintf(file->bytes + file->size, room, format, arguments);
    va_end(arguments);
    if (length > 0 && (size_t)length < room)
        file->size += (size_t)length;
}
