#!/bin/sh
# Runs each chart with its .events and compares with its .expected: the project's own cases, and
# those that others wrote when they are there.
# shellcheck source=tests/support/tap.sh
. "$HPSM_SOURCE/tests/support/tap.sh"

hpsm=$HPSM_BUILD/lib/cli/hpsm

# A line of EXPECTED that is just * matches any line.
lines_match() {
    awk 'FILENAME == ARGV[1] { expected[FNR] = $0; count = FNR; next }
        expected[++seen] != "*" && expected[seen] != $0 "" { differs = 1 }
        END { exit differs || seen != count }' "$1" "$2" && return
    diff "$1" "$2"
    return 1
}

# passes CASE OPTION...
passes() {
    name=$1
    shift
    "$hpsm" run "$@" "$name.scxml" <"$name.events" >"$scratch/lines" &&
        lines_match "$name.expected" "$scratch/lines"
}

# run_folder FOLDER OPTION...
run_folder() {
    folder=$1
    shift
    for chart in "$folder"/*.scxml; do
        check "${folder##*/}/${chart##*/}" passes "${chart%.scxml}" "$@"
    done
}

run_folder "$HPSM_SOURCE/tests/cli/cases/states"
run_folder "$HPSM_SOURCE/tests/cli/cases/hooks" --hooks

others=$HPSM_SOURCE/../shared/cases
if [ -d "$others" ]; then
    run_folder "$others/scion"
    run_folder "$others/w3c"
    run_folder "$others/real"
    run_folder "$others/stack" --hooks
else
    skip "the SCION, W3C and editors' cases" "there is no folder $others"
fi
finish
