#!/bin/sh
# What hpsm check shows during a long search. The clock is that of ticking_clock.c.
# shellcheck source=tests/cli/helpers.sh
. "$HPSM_SOURCE/tests/cli/helpers.sh"

hpsm=$HPSM_BUILD/tests/cli/hpsm_ticking

# 16,384 configurations, and a state that is never entered.
awk 'BEGIN {
    print "<parallel id=\"all\">"
    for (i = 0; i < 14; i++)
        printf "<state><state id=\"off%d\"><transition event=\"e%d\" target=\"on%d\"/></state>" \
            "<state id=\"on%d\"><transition event=\"e%d\" target=\"off%d\"/></state></state>\n", i, i, i, i, i, i
    print "</parallel><state id=\"lost\"/>" }' | chart wide

TICK=1 "$hpsm" check wide.scxml 2>plain
same "a file gets the findings alone" "warning note" "$(cut -d' ' -f2 plain | tr -d : | xargs)"

if ! script -qec true /dev/null </dev/null >/dev/null 2>&1; then
    skip "a terminal is shown progress" "util-linux's script is not installed"
    finish
    exit
fi

# on_terminal TICK [REDIRECTION]: leaves what a terminal gets in the file sent.
on_terminal() {
    TICK=$1 script -qec "'$hpsm' check wide.scxml ${2-}" /dev/null </dev/null >sent
}

# The counts that were shown, one a line.
counts() {
    tr '\r' '\n' <sent | sed -n 's/^searching: \([0-9]*\) configurations* *$/\1/p'
}

# The screen afterwards: each return starts to write over its line again.
screen() {
    awk -F '\r' '{ line = ""; for (i = 1; i <= NF; i++) line = $i substr(line, length($i) + 1)
        sub(/ +$/, "", line); print line }' sent
}

on_terminal 1
counts >every
check "a terminal is shown a count" test "$(grep -c . every)" -ge 6
check "which grows" test "$(head -n 1 every)" -lt "$(tail -n 1 every)"
same "the screen is left with the findings alone" "$(cat plain)" "$(screen)"
same "the line is erased before the first of them" 1 \
    "$(head -n 1 sent | tr '\r' '|' | grep -c 'configurations *| \{27,\}|wide.scxml')"

on_terminal 0.125
same "it is shown after half a second, then four times a second" \
    "$(awk 'NR >= 4 && NR % 2 == 0' every)" "$(counts)"

on_terminal 0
same "a quick search shows none" "$(cat plain)" "$(tr -d '\r' <sent)"

on_terminal 1 '2>err'
same "nor does one with only standard output on the terminal" "$(cat plain)" "$(cat sent err)"

finish
