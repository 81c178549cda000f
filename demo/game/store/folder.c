#define _DEFAULT_SOURCE

#include "store/folder.h"

#include "store/disk.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool folder_path(char path[LONGEST_PATH], const char *folder, const char *name,
                 struct problem *problem) {
    const char *slash = *folder && strchr(path_separators, folder[strlen(folder) - 1]) ? "" : "/";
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
                   fflush(stream) == 0 && disk_flush(stream);
    return fclose(stream) == 0 && written;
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
    if (write_through(draft, file) && disk_rename(draft, path) && disk_flush_folder(folder))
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
    if (!disk_rename(path, kept))
        return;
    disk_flush_folder(folder); /* If this fails, the file is at worst set aside again. */
    fail(problem, "%s. It is kept as %s", problem->text, kept);
}

bool folder_make(const char *folder, struct problem *problem) {
    char path[LONGEST_PATH];
    if (!folder_path(path, folder, "", problem))
        return false;
    for (char *end = path + 1; (end = strpbrk(end, path_separators)); end++) {
        char separator = *end;
        *end = '\0';
        /* It looks first, as making a drive such as C: fails for another cause than EEXIST. */
        if (access(path, F_OK) != 0 && !disk_make_folder(path) && errno != EEXIST)
            return fail(problem, "cannot make the folder %s: %s", path, strerror(errno));
        *end = separator;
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
