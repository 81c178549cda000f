# shellcheck shell=sh
# For tests that are written for Node's test runner.

# needs COMMAND...: skips the whole test program if one is missing.
needs() {
    for needed; do
        command -v "$needed" >/dev/null || { echo "1..0 # SKIP $needed is not installed" && exit; }
    done
}

# run_tests FILE...: runs them in one process. They are in this folder.
run_tests() {
    cd "$HPSM_SOURCE/tests/cli/view" || exit
    exec node --test-reporter=tap -e 'process.argv.slice(1).forEach((file) => require(file))' "$@"
}
