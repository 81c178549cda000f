# shellcheck shell=sh
# TAP for shell tests. Source this, call check, same or skip for each test, then call finish.
# $scratch is an empty folder that is removed on exit.

tap_count=0
scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT

# check NAME COMMAND...: passes if the command does. Its output is shown when it fails.
check() {
    tap_name=$1
    shift
    tap_count=$((tap_count + 1))
    if "$@" >"$scratch/.output" 2>&1; then
        echo "ok $tap_count - $tap_name"
    else
        echo "not ok $tap_count - $tap_name"
        sed 's/^/# /' "$scratch/.output"
    fi
}

tap_equal() {
    [ "$1" = "$2" ] && return
    printf 'expected:\n%s\ngot:\n%s\n' "$1" "$2"
    return 1
}

# same NAME EXPECTED ACTUAL
same() {
    check "$1" tap_equal "$2" "$3"
}

# skip NAME WHY
skip() {
    tap_count=$((tap_count + 1))
    echo "ok $tap_count - $1 # SKIP $2"
}

finish() {
    echo "1..$tap_count"
}
