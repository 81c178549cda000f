# shellcheck shell=sh
# Builds for other platforms, and runs there what can be run.
. "$HPSM_SOURCE/.dev/lib/build.sh"
. "$HPSM_SOURCE/.dev/cross/windows.sh"
. "$HPSM_SOURCE/.dev/cross/zig.sh"

PLATFORMS='mingw msvc macos freebsd emscripten arm sdl2-compat'
WARNINGS='-Wall -Wextra -pedantic -Werror'
# What the engine takes today. A chart is data, so the linker cannot leave out a feature that a
# program does not use: only a new one may raise these, by what it needs.
FLAT_CODE_LIMIT=29428
DEEPEST_CODE_LIMIT=29440
cross=$BUILD/cross
example=$HPSM_SOURCE/tests/package/example

# prints FILE WHAT COMMAND...: the command prints what the file holds.
prints() {
    expected=$1 what=$2
    shift 2
    "$@" >"$cross/output"
    tr -d '\r' <"$cross/output" | diff "$expected" -
    echo "$what: ran"
}

# Leaves hpsm.h, hpsm.c, hpsm.hpp and example.c in $joined.
amalgamate() {
    joined=$cross/amalgamation
    sh "$HPSM_SOURCE/lib/package/amalgamate.sh" "$joined"
    sed 's|<hpsm/hpsm.h>|"hpsm.h"|' "$example.c" >"$joined/example.c"
}

# SINGLE_FILE, because an old Emscripten cannot load a .wasm file under a new Node.
# shellcheck disable=SC2086
platform_emscripten() {
    need emscripten
    amalgamate
    emcc -std=c11 -O1 $WARNINGS -s SINGLE_FILE=1 "$joined/example.c" "$joined/hpsm.c" \
        -o "$cross/example.js"
    prints "$example.expected" 'Emscripten under Node, the two files' node "$cross/example.js"
}

# The bytes of code and constants that a link map shows to have come from libhpsm.
library_bytes() {
    sed -n '/^Linker script and memory map/,$p' "$1" |
        awk '/^\./ { wanted = $1 ~ /^\.(text|rodata)/ }
            wanted && /libhpsm\.a\(/ { print $(NF - 1) }' | {
        total=0
        while read -r size; do total=$((total + size)); done
        echo "$total"
    }
}

# run_on_board NAME SOURCE: sets $code and $stack.
# shellcheck disable=SC2086
run_on_board() {
    image=$cross/$1.elf
    arm-none-eabi-gcc -std=c11 $arm_flags $WARNINGS "-I$HPSM_SOURCE/lib/include" "$2" \
        "$HPSM_SOURCE/tests/cross/board.c" "$cross/arm-none-eabi/.libs/libhpsm.a" -o "$image" \
        -nostartfiles --specs=nano.specs "-Wl,-Map=$image.map" \
        -Wl,--gc-sections,--entry=board_start,--section-start=.vectors=0,-Ttext=0x100,-u,board_vectors
    if arm-none-eabi-nm "$image" | grep -E 'alloc|sbrk'; then
        echo "dev: the $1 program links a heap" >&2 && exit 1
    fi
    timeout 60 qemu-system-arm -machine mps2-an386 -kernel "$image" -no-reboot -display none \
        -nic none -monitor none -serial "file:$image.output" 2>"$image.errors" || cat "$image.errors"
    grep -qx 'status 0' "$image.output" ||
        { echo "dev: the $1 program failed on the board" >&2 && exit 1; }
    code=$(library_bytes "$image.map")
    stack=$(sed -n 's/^stack //p' "$image.output")
    echo "| $1 | $code | $(arm-none-eabi-size "$image" | awk 'END { print $1 }') | $stack |"
}

# check_code_size NAME LIMIT: for the program that has just run on the board.
check_code_size() {
    [ "$code" -le "$2" ] || { echo "dev: the $1 machine takes over $2 bytes" >&2 && exit 1; }
}

platform_arm() {
    need gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm
    arm_flags='-Os -mcpu=cortex-m4 -mthumb -ffunction-sections -fdata-sections'
    configure_in "$cross/arm-none-eabi" --host=arm-none-eabi --without-scxml --without-sdl \
        --without-check --without-boost --disable-shared CFLAGS="$arm_flags -Werror" \
        LDFLAGS=--specs=nosys.specs
    make_in "$cross/arm-none-eabi" -s libhpsm.la >&2
    printf '%s\n' 'Cortex-M4 under QEMU, at -Os with no heap, in bytes' '' \
        '| chart | code and constants of hpsm | whole image | deepest stack |' '|---|---|---|---|'
    run_on_board deepest "$HPSM_SOURCE/tests/cross/deepest.c"
    check_code_size deepest "$DEEPEST_CODE_LIMIT"
    run_on_board flat "$HPSM_SOURCE/tests/interface/no_heap.c"
    check_code_size flat "$FLAT_CODE_LIMIT"
}

# runs_on_compat COMMAND...: asked for its log, sdl2-compat names the SDL3 that it has loaded.
runs_on_compat() {
    SDL2COMPAT_DEBUG_LOGGING=1 SDL_VIDEODRIVER=dummy CK_RUN_SUITE=none "$@" 2>&1 |
        grep 'sdl2-compat.*SDL3' ||
        { echo "dev: $1 does not run on sdl2-compat: is LD_LIBRARY_PATH set?" >&2 && exit 1; }
}

# sdl_entries_of VARIABLE: what uses SDL among the files that a variable of the Makefile lists.
sdl_entries_of() {
    words_of "$tree" "filter tests/sdl/% tests/demo/% tests/docs/code.sh,\$($1)" | xargs
}

# SDL2's interface on SDL3. From 2.32.50 on, that is what conda-forge's sdl2 package holds.
platform_sdl2_compat() {
    need_build
    sdl=$cross/sdl2-compat-prefix
    need_from_conda_forge "$sdl" 'sdl2>=2.32.50'
    # The other libraries there are SDL's own needs, which pkg-config is not to find.
    mkdir -p "$sdl/only-sdl2"
    cp "$sdl/lib/pkgconfig/sdl2.pc" "$sdl/only-sdl2"
    tree=$cross/sdl2-compat
    configure_all_in "$tree" --disable-shared --without-boost "PKG_CONFIG_PATH=$sdl/only-sdl2" \
        "LDFLAGS=-Wl,-rpath,$sdl/lib" CFLAGS='-O1 -g -Werror'

    tests=$(sdl_entries_of TESTS)
    programs=$(sdl_entries_of check_PROGRAMS)
    make_in "$tree" -s check TESTS= "check_PROGRAMS=$programs" >&2
    runs_on_compat "$tree/demo/hpsm-demo" --version
    for program in $programs; do
        runs_on_compat "$tree/$program" >/dev/null
    done
    check_in "$tree" "TESTS=$tests" "check_PROGRAMS=$programs"
}

choose_from "$PLATFORMS" "$@"
need_autotools
for platform in $chosen; do
    "platform_$(echo "$platform" | tr - _)"
done
