#!/bin/sh
# The engine's one shortcut changes nothing that a program can see.
# shellcheck source=tests/support/tap.sh
. "$HPSM_SOURCE/tests/support/tap.sh"

with=$HPSM_BUILD/tests/property/transcript
without=$HPSM_BUILD/tests/property/transcript-no-shortcut

# compare [SEED]: runs both builds, and shows how they differ.
compare() {
    "$with" "$@" >"$scratch/with" || tail -n 150 "$scratch/with" >"$scratch/broken"
    "$without" "$@" >"$scratch/without" || tail -n 150 "$scratch/without" >"$scratch/broken"
    diff -U 20 "$scratch/with" "$scratch/without"
}

same_transcripts() {
    if ! compare >"$scratch/differences"; then
        seed=$(sed -n 's/^[-+]\([0-9][0-9]*\) .*/\1/p' "$scratch/differences" | head -n 1)
        echo "the first seed that differs is $seed"
        compare "$seed" | head -n 60
        return 1
    fi
    [ ! -e "$scratch/broken" ] || ! cat "$scratch/broken"
}

check "a core without the shortcut gives the same transcripts" same_transcripts
finish
