# shellcheck shell=sh
# The public headers, from C and from C++.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/program.sh"

cd "$scratch" || exit 1

# stand_alone STANDARD ENDING
stand_alone() {
    for path in "$HPSM_SOURCE"/lib/include/hpsm/*.h; do
        header=${path##*/}
        [ "$header" != sdl.h ] || is_built hpsm-sdl || continue
        printf '#include <hpsm/%s>\n' "$header" "$header" >"$header.$2"
    done
    compile "$1" -fsyntax-only ./*.h."$2"
}

# takes STANDARD ENDING POINTEE: whether HPSM_PAYLOAD(struct score, ...) compiles, warnings aside.
takes() {
    cat >"pointer.$2" <<END
#include <hpsm/hpsm.h>
struct score { int points; };
struct lives { int left; };
void start(hpsm_machine *machine, $3 *value) {
    hpsm_machine_start(machine, HPSM_PAYLOAD(struct score, value));
}
END
    compile "$1" -w -fsyntax-only "pointer.$2" 2>/dev/null
}

# check_language STANDARD ENDING
check_language() {
    check "each header stands alone as $1" stand_alone "$@"
    taken=
    for pointee in 'struct score' 'const struct score' 'struct lives' int void 'struct score *'; do
        if takes "$@" "$pointee"; then taken="${taken}[$pointee]"; fi
    done
    same "a payload takes only a pointer to its type in $1" \
        '[struct score][const struct score]' "$taken"
}

runs() {
    build_program "$1" "$HPSM_SOURCE/tests/interface/$2" program && ./program
}

check_language c11 c
if [ "$CXX" = no ]; then
    skip 'the headers are C++' 'no C++ compiler'
else
    check_language c++17 cpp
    check 'payloads work from C++17' runs c++17 payloads.cpp
    check 'designated tables work from C++20' runs c++20 tables.cpp
fi

stated=$(sed -n 's/^#define HPSM_VERSION_[A-Z]* \([0-9]*\).*/\1/p' \
    "$HPSM_SOURCE/lib/include/hpsm/base.h" | paste -sd . -)
same "the header's version is the package's" "$VERSION" "$stated"
finish
