# shellcheck shell=sh
# The page of hpsm view, in headless Chromium.
# shellcheck source=tests/cli/view/node.sh
. "$HPSM_SOURCE/tests/cli/view/node.sh"

needs node dot "${CHROMIUM:=chromium}"
CHROMIUM=$(command -v "$CHROMIUM")
export CHROMIUM NODE_PATH="${NODE_PATH:+$NODE_PATH:}$HPSM_SOURCE/build/js/node_modules"
if ! node -e 'require.resolve("playwright-core")' 2>/dev/null; then
    echo '1..0 # SKIP playwright-core is not installed: ./dev test installs it'
    exit
fi
run_tests ./simulator.js ./following.js ./traces.js ./saved.js
