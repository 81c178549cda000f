#define _DEFAULT_SOURCE

#include "disk.h"

#include <errno.h>
#include <stdlib.h>

#ifdef _WIN32

#include <io.h>
#include <windows.h>

const char path_separators[] = "/\\:";

static bool fail_as_windows_did(void) {
    DWORD cause = GetLastError();
    errno = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ? EACCES : EIO;
    return false;
}

/* It asks for no access, so it works whoever else has the file open. */
static HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* stat() will not do: here it gives every file the number 0. */
static struct identity identify_handle(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts) ||
        (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
        return (struct identity){.kind = FILE_SPECIAL};
    return (struct identity){FILE_ORDINARY, facts.dwVolumeSerialNumber,
                             (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
}

struct identity identify_path(const char *path) {
    HANDLE file = path ? open_to_ask(path) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return (struct identity){.kind = FILE_ABSENT};
    struct identity identity = identify_handle(file);
    CloseHandle(file);
    return identity;
}

struct identity identify_stream(FILE *stream) {
    intptr_t handle = _get_osfhandle(_fileno(stream));
    return identify_handle((HANDLE)handle);
}

char *follow_links(const char *path) {
    char found[4 * MAX_PATH];
    HANDLE file = open_to_ask(path);
    DWORD size = GetFinalPathNameByHandleA(file, found, sizeof found, FILE_NAME_OPENED);
    bool is_whole = (size > 0 && size < sizeof found) || fail_as_windows_did();
    CloseHandle(file);
    return is_whole ? _strdup(found) : NULL;
}

/* Windows has no such limit. */
void outlive_size_limit(void) {}

bool flush_to_disk(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

/* rename() will not do: here it refuses to replace a file. */
bool rename_over(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           fail_as_windows_did();
}

/* rename_over() has written through already. */
bool flush_folder(const char *path) {
    (void)path;
    return true;
}

#else

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

const char path_separators[] = "/";

static struct identity identity_of(const struct stat *facts) {
    return (struct identity){S_ISREG(facts->st_mode) ? FILE_ORDINARY : FILE_SPECIAL,
                             (uint64_t)facts->st_dev, facts->st_ino};
}

struct identity identify_path(const char *path) {
    struct stat facts;
    if (!path || stat(path, &facts) != 0)
        return (struct identity){.kind = FILE_ABSENT};
    return identity_of(&facts);
}

struct identity identify_stream(FILE *stream) {
    struct stat facts;
    if (fstat(fileno(stream), &facts) != 0)
        return (struct identity){.kind = FILE_ABSENT};
    return identity_of(&facts);
}

char *follow_links(const char *path) {
    return realpath(path, NULL);
}

void outlive_size_limit(void) {
    signal(SIGXFSZ, SIG_IGN);
}

bool flush_to_disk(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

bool rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

/* Some file systems cannot flush a folder, and one that may not be read cannot be opened for it:
 * neither is a failure. */
bool flush_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        return errno == EACCES;
    bool flushed = fsync(folder) == 0 || errno == EINVAL;
    int cause = errno;
    close(folder);
    errno = cause;
    return flushed;
}

#endif
