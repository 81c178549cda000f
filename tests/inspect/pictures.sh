# shellcheck shell=sh
# The docs' diagrams are those of the real charts, and Graphviz shows any name as text.
# With --update, the diagrams are drawn again first.
. "$HPSM_SOURCE/tests/support/tap.sh"

draw="$HPSM_BUILD/tests/inspect/draw"
folder="$HPSM_SOURCE/docs/diagrams"

# Each version of Graphviz lays a picture out differently, so one ends with its source's checksum.
stamp() {
    echo "<!-- source: $(cksum <"$1") -->"
}

update() {
    { dot -Tsvg "$scratch/$1.dot" && stamp "$scratch/$1.dot"; } >"$scratch/$1.svg" &&
        cp "$scratch/$1.svg" "$folder/$1.svg"
}

is_current() {
    [ "$(tail -n 1 "$folder/$1.svg")" = "$(stamp "$scratch/$1.dot")" ] && return
    echo "the chart has changed: run make diagrams"
    return 1
}

source_of() {
    case $1 in
    vending) "$HPSM_BUILD/lib/cli/hpsm" draw "$HPSM_SOURCE/demo/examples/$1.scxml" 2>/dev/null ;;
    *) "$draw" "$1" ;;
    esac
}

for name in window connection paused part flow vending; do
    rule="docs/diagrams/$name.svg is current"
    if [ "$name" = vending ] && [ ! -x "$HPSM_BUILD/lib/cli/hpsm" ]; then
        skip "$rule" "the command is not built"
        continue
    fi
    if ! source_of "$name" >"$scratch/$name.dot" && [ "$name" = flow ]; then
        skip "$rule" "the demo is not built"
        continue
    fi
    [ "${1-}" != --update ] || update "$name" || exit
    check "$rule" is_current "$name"
done

# Renders a chart, and fails on any warning.
renders() {
    "$draw" "$1" | dot -Tsvg >"$scratch/rendered" 2>"$scratch/warnings" || return
    ! grep -v -i -e font -e '^$' "$scratch/warnings"
}

shows() {
    grep -qF ">$1</text>" "$scratch/rendered"
}

if command -v dot >/dev/null; then
    check "Graphviz takes regions, history and stacks" renders paused
    check "Graphviz takes awkward names" renders names
    for text in 'say &quot;hi&quot; }' '&lt;b&gt;bold&lt;/b&gt; &amp;amp;' '暂停' 'back\slash\N' \
        'two␊lines �' subgraph; do
        check "the picture shows $text" shows "$text"
    done
else
    skip "Graphviz renders the diagrams" "dot is not installed"
fi

finish
