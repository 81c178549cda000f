# shellcheck shell=sh
# <hpsm/sdl.h> stops with a clear error beside SDL3's headers.
. "$HPSM_SOURCE/tests/support/tap.sh"

cd "$scratch" || exit 1
# The stand-in has what matters of the real header: its place, its version, and SDL2's guard.
mkdir -p include/SDL3
printf '%s\n' '#ifndef SDL_h_' '#define SDL_h_' '#define SDL_MAJOR_VERSION 3' '#endif' \
    >include/SDL3/SDL.h
echo '#include <hpsm/sdl.h>' >alone.c
printf '#include <%s>\n' SDL3/SDL.h hpsm/sdl.h >after.c

# first_error ARGUMENT...
first_error() {
    # shellcheck disable=SC2086
    $CC -std=c11 -fsyntax-only "-I$HPSM_SOURCE/lib/include" "$@" 2>&1 | grep -m 1 'error' |
        sed 's/.*<hpsm\/sdl.h> \([^:]*\):.*/\1/'
}

# shellcheck disable=SC2086
same 'SDL2 is taken, though SDL3 is installed too' '' "$(first_error $SDL_CFLAGS -Iinclude alone.c)"
same "SDL3's own folder on the include path is refused" 'needs SDL2, but was given SDL3' \
    "$(first_error -Iinclude/SDL3 alone.c)"
# shellcheck disable=SC2086
same 'so is a program that has included SDL3, though SDL2 is installed too' \
    'needs SDL2, but was given SDL3' "$(first_error $SDL_CFLAGS -Iinclude after.c)"
same 'with only SDL3, the error is not just a missing file' 'needs SDL2, but finds only SDL3' \
    "$(first_error -Iinclude after.c)"
finish
