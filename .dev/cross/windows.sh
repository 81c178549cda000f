# shellcheck shell=sh
# Builds for Windows, and runs what it has built under Wine.
# shellcheck disable=SC2154
. "$HPSM_SOURCE/.dev/cross/windows_libraries.sh"

MINGW=x86_64-w64-mingw32
SUITES='tests/core/core tests/kit/kits tests/kit/threads'

# Configures everything that Windows can have, in $tree, and lets Wine find the DLLs.
configure_for_windows() {
    need gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64 fonts-dejavu-core
    need_windows_libraries
    tree=$cross/$MINGW
    # Check's own pkg-config file is wrong here, and its formats are not Microsoft's.
    check_flags="-I$libraries/include -Wno-format -DPTHREAD_STACK_MIN=65536"
    configure_in "$tree" "--host=$MINGW" --disable-static --with-scxml --with-sdl --with-demo \
        --with-check --without-boost CFLAGS='-O1 -Werror' CXXFLAGS='-O1 -Werror' \
        "CHECK_CFLAGS=$check_flags" "CHECK_LIBS=-L$libraries/lib -lcheck" \
        "PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig:/usr/$MINGW/lib/pkgconfig"
    runtime=$(dirname "$("$MINGW-gcc" -print-libgcc-file-name)")
    export WINEPREFIX="$cross/wine" WINEDEBUG=-all \
        WINEPATH="$tree/.libs;$libraries/bin;/usr/$MINGW/lib;$runtime"
}

# passes WHAT COMMAND...: the command reports through TAP. Only its failures are shown.
passes() {
    what=$1
    shift
    HPSM_BUILD=$tree "$@" 2>"$cross/errors" | tr -d '\r' >"$cross/output"
    passed=$(grep -c '^ok' "$cross/output") || true
    if [ "$passed" = 0 ] || ! grep -qx "1\.\.$passed" "$cross/output"; then
        grep -hv '^ok' "$cross/output" "$cross/errors" >&2 || true
        echo "dev: $what failed" >&2 && exit 1
    fi
    echo "$what: $passed passed"
}

check_exports() {
    if "$MINGW-objdump" -p "$tree"/.libs/libhpsm*.dll | grep hpsm__; then
        echo "dev: a DLL exports private symbols" >&2 && exit 1
    fi
}

# <windows.h> has macros with names such as near, interface and ERROR.
# shellcheck disable=SC2086
check_headers_after_windows_h() {
    echo '#include "hpsm.hpp"' | "$MINGW-g++" -std=c++17 $WARNINGS -fsyntax-only "-I$joined" \
        -include windows.h -x c++ -
}

run_examples_under_wine() {
    # shellcheck disable=SC2086
    "$MINGW-gcc" -std=c11 -O2 $WARNINGS "$joined/example.c" "$joined/hpsm.c" -o "$cross/example.exe"
    prints "$example.expected" 'MinGW under Wine, the two files' wine "$cross/example.exe"

    make_in "$tree" -s demo/examples/screens.exe demo/examples/starter.exe >&2
    prints "$HPSM_SOURCE/tests/cpp/screens.out" 'MinGW under Wine, the C++ example' \
        wine "$tree/demo/examples/.libs/screens.exe"
}

# Libtool puts each real program in .libs.
platform_mingw() {
    configure_for_windows
    make_in "$tree" -s all tests/demo/use_folder.exe >&2
    check_exports
    amalgamate
    check_headers_after_windows_h
    run_examples_under_wine
    for suite in $SUITES; do
        make_in "$tree" -s "$suite.exe" >&2
        passes "MinGW under Wine, $suite" wine "$tree/${suite%/*}/.libs/${suite##*/}.exe"
    done
    passes 'MinGW under Wine, the command' sh "$HPSM_SOURCE/tests/cross/wine/command.sh"
    passes 'MinGW under Wine, the demo' sh "$HPSM_SOURCE/tests/cross/wine/demo.sh"
    echo "The pictures of the tour are in $tree/tour"
}

# as_msvc PROCESSOR ARGUMENT...: clang takes MSVC's dialect, layouts and intrinsics. The C library's
# headers are MinGW's, which need the two settings for GNU C, until the prelude undoes those.
as_msvc() {
    processor=$1
    shift
    # shellcheck disable=SC2086
    clang "--target=$processor-pc-windows-msvc" -std=c11 -O1 $WARNINGS -fgnuc-version=12 \
        -D__declspec=__declspec -nostdlibinc -isystem "$HPSM_SOURCE/tests/cross/msvc" \
        -isystem "/usr/$MINGW/include" -include prelude.h -c "$@"
}

# link_with_msvc_code ARGUMENT...: makes msvc.exe. MinGW has another name for the function that
# probes a large stack frame.
link_with_msvc_code() {
    "$MINGW-gcc" "$@" "$joined/hpsm.obj" -Wl,--defsym=__chkstk=___chkstk_ms -o "$cross/msvc.exe"
}

# build_suite_for_msvc SUITE: MinGW compiles the tests, with the max_align_t of MSVC's C++.
# shellcheck disable=SC2086
build_suite_for_msvc() (
    sources=$(words_of "$tree" \
        "filter %.c,\$($(echo "$1" | tr / _)_SOURCES) \$(tests_libsupport_la_SOURCES)")
    cd "$HPSM_SOURCE" || exit
    link_with_msvc_code -std=c11 -D_GCC_MAX_ALIGN_T -Dmax_align_t=double -Ilib/include \
        -Itests/support $check_flags $sources "-L$libraries/lib" -lcheck -pthread
)

# This is not MSVC itself, but it runs the code that hpsm has for MSVC.
platform_msvc() {
    need clang
    configure_for_windows
    amalgamate
    as_msvc i686 -D_X86_ "$joined/hpsm.c" -o "$joined/hpsm-x86.obj"
    as_msvc aarch64 "$joined/hpsm.c" -o "$joined/hpsm-arm64.obj"
    echo 'clang as MSVC, the two files: compiled for x86 and ARM64'
    as_msvc x86_64 "$joined/hpsm.c" -o "$joined/hpsm.obj"
    as_msvc x86_64 "$joined/example.c" -o "$joined/example.obj"
    link_with_msvc_code "$joined/example.obj"
    prints "$example.expected" 'clang as MSVC under Wine, the two files' wine "$cross/msvc.exe"
    for suite in $SUITES; do
        build_suite_for_msvc "$suite"
        passes "clang as MSVC under Wine, $suite" wine "$cross/msvc.exe"
    done
}
