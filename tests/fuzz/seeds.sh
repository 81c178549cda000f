#!/bin/sh
# Every fuzz target builds without libFuzzer, and passes on its seeds.
# shellcheck source=tests/support/tap.sh
. "$HPSM_SOURCE/tests/support/tap.sh"

for seeds in "$HPSM_SOURCE"/tests/fuzz/seeds/*/; do
    name=$(basename "$seeds")
    program=$HPSM_BUILD/tests/fuzz/$name-seeds
    if [ -x "$program" ]; then
        check "the $name target passes on its seeds" "$program" "$seeds"*
    else
        skip "the $name target passes on its seeds" "its part is not built"
    fi
done
finish
