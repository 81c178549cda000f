# shellcheck shell=sh
# Builds and runs every test.
. "$HPSM_SOURCE/.dev/lib/build.sh"

need_tests
configure_all_in "$BUILD"
check_in "$BUILD"
