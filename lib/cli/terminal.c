#define _DEFAULT_SOURCE

#include "terminal.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

/* Windows' shells leave *.scxml to the program. This has MinGW expand it before main. */
int _dowildcard = -1;

/* isatty() will not do: here it is true of NUL as well. */
bool is_terminal(FILE *stream) {
    intptr_t handle = _get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode((HANDLE)handle, &mode);
}

/* Text mode would garble a script in UTF-16. A console keeps it, so that Ctrl-Z ends the input. */
void pass_bytes_unchanged(void) {
    FILE *streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < ARRAYSIZE(streams); i++)
        if (!is_terminal(streams[i]))
            _setmode(_fileno(streams[i]), _O_BINARY);
}

#else

#include <unistd.h>

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

/* They always do. */
void pass_bytes_unchanged(void) {}

#endif
