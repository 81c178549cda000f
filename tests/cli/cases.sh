#!/bin/sh
# Runs each chart with its .events and compares with its .expected.
# shellcheck source=tests/support/tap.sh
. "$HPSM_SOURCE/tests/support/tap.sh"
# shellcheck source=tests/cli/case_folders.sh
. "$HPSM_SOURCE/tests/cli/case_folders.sh"

hpsm=$HPSM_BUILD/lib/cli/hpsm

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

each_case_folder run_folder
skip_missing_cases
finish
