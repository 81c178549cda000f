# shellcheck shell=sh
# Compiles and links for macOS and FreeBSD with zig, which has their headers and knows what their C
# libraries export. Nothing is run.
# shellcheck disable=SC2154

# Copies this machine's headers of the other libraries to $1. With all of /usr/include on the path,
# Linux's headers would fill in for those that the other system lacks.
copy_library_headers() (
    mkdir -p "$1"
    cd /usr/include || exit
    cp -RL SDL2/* cjson/* imgui/* libpng/* lua5.4/* fontconfig uv uv.h expat*.h microhttpd.h \
        mosquitto*.h mqtt_protocol.h "$1"
    cd "$(gcc -print-multiarch)" || exit
    cp lua5.4-*.h "$1"
    grep -v -E 'HAVE_(ALLOCA|MALLOC|IMMINTRIN)_H' SDL2/_real_SDL_config.h >"$1/SDL_config.h"
)

# Writes C with an empty function for each that the other libraries export. Linking with that
# leaves every other name to be found in hpsm or in the system's own library.
stand_in_functions() {
    for library in SDL2 SDL2_ttf png fontconfig expat microhttpd cjson lua5.4 mosquitto uv; do
        nm -D --defined-only "$(gcc "-print-file-name=lib$library.so")"
    done | awk '$2 == "T" && $3 !~ /^_/ { sub(/@.*/, "", $3); print "void " $3 "(void) {}" }' |
        sort -u
}

# compile_for NAME HOST TARGET: HOST is configure's name for the system, and TARGET is zig's.
compile_for() {
    need_build
    need_from_conda_forge "$cross/zig" zig=0.15.2
    zig=$cross/zig/bin/zig
    export ZIG_GLOBAL_CACHE_DIR="$cross/zig-cache" ZIG_LOCAL_CACHE_DIR="$cross/zig-cache"
    name=$1 tree=$cross/$3
    others=$tree/others
    copy_library_headers "$others"
    stand_in_functions >"$others/functions.c"
    "$zig" cc -target "$3" -c "$others/functions.c" -o "$others/functions.o"
    "$zig" ar rcs "$others/libothers.a" "$others/functions.o"

    set -- "--host=$2" "CC=$zig cc -target $3" "CXX=$zig c++ -target $3" "AR=$zig ar" \
        "RANLIB=$zig ranlib"
    for part in SCXML VIEW LUA SDL DEMO FONTCONFIG MQTT EDITOR; do
        set -- "$@" "${part}_CFLAGS=-isystem $others" "${part}_LIBS=-L$others -lothers"
    done
    flags='-O0 -g0 -fno-sanitize=undefined -Werror'
    configure_in "$tree" "$@" "CFLAGS=$flags" "CXXFLAGS=$flags" --disable-shared --without-check \
        --without-boost

    # The editor is not linked, as Dear ImGui's names depend on the C++ library.
    examples=$(words_of "$tree" "filter-out %/editor,\$(filter demo/%,\$(check_PROGRAMS))")
    editor=$(words_of "$tree" demo_examples_editor_editor_OBJECTS)
    # shellcheck disable=SC2086
    make_in "$tree" -s all $examples $editor >&2
    echo "$name: the libraries, the command, the demo and the examples compiled; none was run"
}

# With no version, libtool takes the system for 10.0, and passes an option that zig does not have.
platform_macos() {
    export MACOSX_DEPLOYMENT_TARGET=13.0
    compile_for macOS aarch64-apple-darwin aarch64-macos
}

platform_freebsd() {
    compile_for FreeBSD x86_64-unknown-freebsd14 x86_64-freebsd
}
