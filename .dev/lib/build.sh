# shellcheck shell=sh
# Configures and builds: the ordinary build in build/, and each variant in a folder below it.

. "$HPSM_SOURCE/.dev/lib/packages.sh"
. "$HPSM_SOURCE/.dev/lib/choose.sh"

export BUILD="$HPSM_SOURCE/build"
JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)}

# generate_in SOURCE: makes configure, and says nothing unless that fails.
generate_in() {
    mkdir -p "$1/build-aux/m4"
    said=$(autoreconf -i "$1" 2>&1) || { echo "$said" >&2 && return 1; }
}

# configure_in DIR [ARGUMENT...]: does nothing if DIR is configured that way already.
configure_in() (
    dir=$1
    shift
    [ -f "$HPSM_SOURCE/configure" ] || generate_in "$HPSM_SOURCE" || exit
    mkdir -p "$dir"
    cd "$dir" || exit
    [ -f Makefile ] && [ "$(cat .arguments 2>/dev/null)" = "$*" ] && exit
    [ ! -f Makefile ] || make -s clean >/dev/null 2>&1 || true
    echo "dev: configuring $dir" >&2
    "$HPSM_SOURCE/configure" -q "$@" >&2 || exit
    printf '%s\n' "$*" >.arguments
)

# configure_all_in DIR [ARGUMENT...]: every optional part is required, so none is left out unseen,
# and assertions are on. The editor alone may be left out, as it takes one version of Dear ImGui.
configure_all_in() {
    configure_in "$@" --with-scxml --with-sdl --with-demo --with-fontconfig --with-check \
        --with-mqtt --with-view --with-lua --enable-assertions
}

# make_in DIR [ARGUMENT...]
make_in() {
    make --no-print-directory -j "$JOBS" -C "$@"
}

# words_of DIR TEXT: the words that the Makefile makes of $(TEXT), one a line. TEXT names a
# variable, or calls a function.
words_of() {
    make_in "$1" -s Makefile >&2
    make_in "$1" -s -f Makefile -f - words <<END
words: ; @printf '%s\n' \$($2)
END
}

# check_in DIR [ARGUMENT...]: runs every test, unless an argument to make chooses some, and
# ends with the totals.
check_in() {
    log=$1/test-suite.log
    rm -f "$log"
    status=0
    make_in "$@" check VERBOSE=1 || status=$?
    if [ ! -f "$log" ]; then
        echo "dev: the tests did not build" >&2
        return 1
    fi
    awk '/^# [A-Z]+: +[0-9]+$/ && !($2 in count) { count[$2] = $3 }
        END {
            if (count["SKIP:"]) print count["SKIP:"] " skipped"
            print count["PASS:"] + count["XFAIL:"] " passed, " \
                count["FAIL:"] + count["XPASS:"] + count["ERROR:"] " failed"
        }' "$log"
    return "$status"
}
