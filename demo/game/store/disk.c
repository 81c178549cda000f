#define _DEFAULT_SOURCE

#include "store/disk.h"

#include <errno.h>
#include <stdlib.h>

#ifdef _WIN32

#include <direct.h>
#include <io.h>
#include <windows.h>

const char path_separators[] = "/\\";

/* stat() will not do: here it gives every file the number 0. */
static bool identify(FILE *stream, BY_HANDLE_FILE_INFORMATION *facts) {
    intptr_t handle = _get_osfhandle(_fileno(stream));
    return GetFileType((HANDLE)handle) == FILE_TYPE_DISK &&
           GetFileInformationByHandle((HANDLE)handle, facts);
}

bool disk_is_same_file(FILE *stream, const char *path) {
    FILE *other = fopen(path, "rb");
    if (!other)
        return false;
    BY_HANDLE_FILE_INFORMATION a;
    BY_HANDLE_FILE_INFORMATION b;
    bool known = identify(stream, &a) && identify(other, &b);
    fclose(other);
    return known && a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

bool disk_flush(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

/* rename() will not do: here it refuses to replace a file. */
bool disk_rename(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    DWORD cause = GetLastError();
    errno = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ? EACCES : EIO;
    return false;
}

/* disk_rename() has written through already. */
bool disk_flush_folder(const char *folder) {
    (void)folder;
    return true;
}

bool disk_make_folder(const char *path) {
    return _mkdir(path) == 0;
}

const char *disk_temporary_folder(void) {
    static char folder[MAX_PATH + 1];
    GetTempPathA(sizeof folder, folder);
    return folder;
}

bool disk_make_unique_folder(char *path) {
    return _mktemp(path) && disk_make_folder(path);
}

/* Windows has no SIGPIPE. */
void disk_outlive_readers(void) {}

#else

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

const char path_separators[] = "/";

bool disk_is_same_file(FILE *stream, const char *path) {
    struct stat a;
    struct stat b;
    return fstat(fileno(stream), &a) == 0 && stat(path, &b) == 0 && S_ISREG(b.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool disk_flush(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

bool disk_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

/* Some file systems cannot flush a folder, and one that may not be read cannot be opened for it:
 * neither is a failure. */
bool disk_flush_folder(const char *folder) {
    int descriptor = open(*folder ? folder : ".", O_RDONLY | O_DIRECTORY);
    if (descriptor < 0)
        return errno == EACCES;
    bool flushed = fsync(descriptor) == 0 || errno == EINVAL;
    int cause = errno;
    close(descriptor);
    errno = cause;
    return flushed;
}

bool disk_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

const char *disk_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool disk_make_unique_folder(char *path) {
    return mkdtemp(path) != NULL;
}

void disk_outlive_readers(void) {
    signal(SIGPIPE, SIG_IGN);
}

#endif
