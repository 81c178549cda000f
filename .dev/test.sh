# shellcheck shell=sh
# Builds and runs every test, or those whose path holds one of the arguments.
. "$HPSM_SOURCE/.dev/lib/build.sh"

# matching FILTER...: those of $tests that match, each once. Every filter must match some test.
matching() {
    for filter; do
        shift
        set -- "$@" -e "${filter#./}"
        echo "$tests" | grep -qF -e "${filter#./}" && continue
        echo "dev: no test has '$filter' in its path. The tests are:" >&2
        echo "$tests" | sort | sed 's/^/  /' >&2
        exit 2
    done
    echo "$tests" | grep -F "$@"
}

# The programs to build for the $chosen tests. A program that is not a test is a helper, which only
# the tests in its own folder of tests/ run.
needed_programs() {
    folders=$(echo "$chosen" | cut -d/ -f1,2 | sed 's|$|/|')
    programs=$(words_of "$BUILD" check_PROGRAMS)
    echo "$programs" | grep -xF "$chosen" || true
    echo "$programs" | grep -vxF "$tests" | grep -F "$folders" || true
}

need_tests
configure_all_in "$BUILD"
if [ $# = 0 ]; then
    check_in "$BUILD"
else
    tests=$(words_of "$BUILD" TESTS)
    chosen=$(matching "$@")
    check_in "$BUILD" "TESTS=$(echo "$chosen" | xargs)" "check_PROGRAMS=$(needed_programs | xargs)"
fi

# Check itself is content to run nothing.
if [ -n "${CK_RUN_SUITE-}" ] && grep -q '^# PASS: *0$' "$BUILD/test-suite.log"; then
    echo "dev: none of those tests has a suite named '$CK_RUN_SUITE'" >&2
    exit 2
fi
