#!/bin/sh
# Runs the examples and checks what they print. The client has a test of its own.
. "$HPSM_SOURCE/tests/support/tap.sh"

examples=$HPSM_BUILD/demo/examples

# prints_as_expected NAME ARGUMENT...
prints_as_expected() {
    name=$1
    shift
    "$examples/$name" "$@" >"$scratch/$name" &&
        diff "$HPSM_SOURCE/tests/kit/examples/$name.out" "$scratch/$name"
}

# The enemy's lines under the heading that holds $1.
enemy_when() {
    awk -v heading="$1" '/^#/ { inside = index($0, heading); next } inside' "$scratch/enemy"
}

for example in flat menu enemy player window; do
    check "the $example example prints what it should" prints_as_expected "$example"
done

if [ -x "$examples/door" ]; then
    check "the door example prints what it should" \
        prints_as_expected door "$HPSM_SOURCE/demo/examples/door.scxml"
else
    skip "the door example prints what it should" "built without SCXML"
fi

same "an enemy does not flicker while its target hovers at the edge of the chase range" \
    chase "$(enemy_when hovers | awk '{ print $2 }')"

same "an enemy that leaves attack and comes straight back keeps its cooldown" \
    "attack 0 chase attack 1" \
    "$(enemy_when 'straight back' |
        awk '$2 == "strikes" { if (!first) first = $1; print $1 - first; next } { print $2 }' |
        xargs)"

finish
