# shellcheck shell=sh
# hpsm view, without a browser: its options, its server and the files that it writes.
# shellcheck source=tests/cli/view/node.sh
. "$HPSM_SOURCE/tests/cli/view/node.sh"

needs node dot
run_tests ./command.js
