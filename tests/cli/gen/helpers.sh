# shellcheck shell=sh
# For tests of hpsm gen, which run in $scratch.
# shellcheck source=tests/cli/helpers.sh
. "$HPSM_SOURCE/tests/cli/helpers.sh"
# shellcheck source=tests/support/program.sh
. "$HPSM_SOURCE/tests/support/program.sh"

here=$HPSM_SOURCE/tests/cli/gen
strict='-Wshadow -Wconversion -Wcast-qual -Wvla -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes'

# link PROGRAM ARGUMENT...: builds a C program with libhpsm, and only what the arguments add.
link() {
    program=$1
    shift
    # shellcheck disable=SC2086
    compile c11 $strict -I. "-I$here" -o "$program" "-L$libraries" "-Wl,-rpath,$libraries" \
        $LDFLAGS "$@" -lhpsm
}

# A definition of each function in the headers' bindings. Charts that name the same one share it.
stubs() {
    entry='^    {\.name = \(".*"\), \.'
    LC_ALL=C sed -n \
        -e "s/${entry}hook = \([^}]*\)}.*/void \2(hpsm_call *c) { hook_called(c, \1); }/p" \
        -e "s/${entry}draw = \([^}]*\)}.*/void \2(const hpsm_call *c, void *v) { (void)v; hook_called(c, \1); }/p" \
        -e "s/${entry}guard = \([^}]*\)}.*/bool \2(const hpsm_call *c) { return guard_asked(c, \1); }/p" \
        -e "s/${entry}duration = \([^}]*\)}.*/double \2(const hpsm_call *c) { return duration_asked(c, \1); }/p" \
        "$@" | LC_ALL=C sort -u
}

# bundle NAME...: prints one translation unit with these generated charts, as charts.h declares.
bundle() {
    printf '#include "%s.c"\n' "$@"
    echo '#include "charts.h"'
    # shellcheck disable=SC2046
    stubs $(printf '%s.h ' "$@")
    printf '%s\n' "$@" | awk '
        { names[NR] = $0; print "static const hpsm_scxml_binding " $0 "_all[] = {" toupper($0) "_BINDINGS};" }
        END {
            print "const struct generated charts[] = {"
            for (i = 1; i <= NR; i++) {
                n = names[i]
                printf "{\"%s\", %s_chart_create, &%s_chart_desc, HPSM_BINDINGS(%s_all)},\n",
                    n, n, n, n
            }
            print "{NULL, NULL, NULL, NULL, 0}};"
        }'
}

# build_twin NAME...: the program of twin.c, for charts that were generated with --log twin_log.
build_twin() {
    bundle "$@" >twins.c
    # shellcheck disable=SC2086
    link twin twins.c "$here/twin.c" -O0 -lhpsm-scxml $SCXML_LIBS
}

# are_twins NAME FILE [STEPS]
are_twins() {
    ./twin "$@" && grep -q '^deadline' "$1.loaded" && diff "$1.loaded" "$1.generated"
}
