# shellcheck shell=sh
# Where the cases are: the project's own, and those that others wrote when they are there.

others=$HPSM_SOURCE/../shared/cases

# each_case_folder COMMAND: calls it with each folder, and --hooks if its cases show them.
each_case_folder() {
    "$1" "$HPSM_SOURCE/tests/cli/cases/states"
    "$1" "$HPSM_SOURCE/tests/cli/cases/hooks" --hooks
    [ -d "$others" ] || return 0
    "$1" "$others/scion"
    "$1" "$others/w3c"
    "$1" "$others/real"
    "$1" "$others/stack" --hooks
}

skip_missing_cases() {
    [ -d "$others" ] || skip "the SCION, W3C and editors' cases" "there is no folder $others"
}

# A line of EXPECTED that is just * matches any line.
lines_match() {
    awk 'FILENAME == ARGV[1] { expected[FNR] = $0; count = FNR; next }
        expected[++seen] != "*" && expected[seen] != $0 "" { differs = 1 }
        END { exit differs || seen != count }' "$1" "$2" && return
    diff "$1" "$2"
    return 1
}
