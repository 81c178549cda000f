# shellcheck shell=sh
# For tests of the command, which run in $scratch.
# shellcheck source=tests/support/tap.sh
. "$HPSM_SOURCE/tests/support/tap.sh"
cd "$scratch" || exit 1

hpsm=$HPSM_BUILD/lib/cli/hpsm

# chart NAME [ATTRIBUTES]: writes NAME.scxml around standard input, which starts on its line 2.
chart() {
    {
        echo "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:hpsm='urn:hpsm:1' ${2-}>"
        cat
        echo '</scxml>'
    } >"$1.scxml"
}

# outcome ARGUMENT...: prints standard output on one line, then the exit status in brackets.
# Standard error goes to the file err.
outcome() {
    "$hpsm" "$@" >out 2>err
    status=$?
    echo "$(paste -s -d, out) [$status]"
}

# typed SCRIPT ARGUMENT...: the outcome of `hpsm run`. SCRIPT may hold printf's escapes.
typed() {
    script=$1
    shift
    printf '%b' "$script" | outcome run "$@"
}

# said PATTERN: whether the last outcome wrote a line like that to standard error.
said() {
    grep -q -e "$1" err && return
    cat err
    return 1
}
