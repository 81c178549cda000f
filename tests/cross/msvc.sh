# shellcheck shell=sh
# The libraries use nothing that MSVC's C mode lacks, as far as another compiler can tell.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/program.sh"

export LC_ALL=C
cd "$HPSM_SOURCE" || exit 1
stand_in=tests/cross/msvc

# as_msvc ARGUMENT...: -pedantic refuses GNU's syntax, such as empty initialisers.
as_msvc() {
    # shellcheck disable=SC2086
    $CC -std=c11 -fsyntax-only -pedantic-errors -Wall -Wvla -Werror -Wno-unknown-pragmas \
        -Ilib/include -isystem "$stand_in" -include prelude.h "$@"
}

# is_refused CODE
is_refused() {
    echo "$1" >"$scratch/refused.c"
    ! as_msvc "$scratch/refused.c"
}

# sources PATTERN: of the three libraries.
sources() {
    find lib -name "$1" ! -path 'lib/cli/*' | sort
}

# <stdatomic.h> is for other compilers, and <type_traits> for C++.
foreign_headers() {
    sed -n 's/^#include \(<.*>\)$/\1/p' "$stand_in/prelude.h" >"$scratch/allowed"
    printf '%s\n' '<hpsm/' '<SDL.h>' '<expat.h>' '<type_traits>' \
        'lib/base/atomic.h:#include <stdatomic.h>' >>"$scratch/allowed"
    sources '*.[ch]' | xargs grep '^#include <' | grep -v -F -f "$scratch/allowed"
}

# The two hints that hpsm has are poisoned, so the compiler finds a use that is not for GNU C alone.
other_builtins() {
    sources '*.[ch]' | xargs grep -E '__(builtin|sync|atomic)_' |
        grep -v -E 'hpsm__atomic|__builtin_(expect|prefetch)'
}

check 'the stand-in takes a program that uses hpsm' as_msvc tests/package/example.c
for code in 'max_align_t a;' '_Atomic int a;' '__attribute__((unused)) int a;' \
    'double a = INFINITY;' 'void f(int n) { char a[n]; (void)a; }' \
    'void *f(void) { return fopen("a", "r"); }'; do
    check "it refuses $code" is_refused "$code"
done

same 'the libraries include only headers that MSVC has' '' "$(foreign_headers)"
same 'and call no built-in function of gcc' '' "$(other_builtins)"
# shellcheck disable=SC2046
check 'libhpsm compiles' as_msvc $(sources '*.c' | grep -v -e '^lib/scxml/' -e '^lib/sdl/')
if is_built hpsm-scxml; then
    # shellcheck disable=SC2046
    check 'libhpsm-scxml compiles' as_msvc $(pkg-config --cflags expat) lib/scxml/*.c
else
    skip 'libhpsm-scxml compiles' 'it is not built'
fi
if is_built hpsm-sdl; then
    # shellcheck disable=SC2086
    check 'libhpsm-sdl compiles' as_msvc $SDL_CFLAGS -DWITH_SDL lib/sdl/*.c
else
    skip 'libhpsm-sdl compiles' 'it is not built'
fi
finish
