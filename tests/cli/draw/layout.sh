# shellcheck shell=sh
# Graphviz lays out what hpsm draw writes so that it can be read.
. "$HPSM_SOURCE/tests/cli/helpers.sh"
. "$HPSM_SOURCE/tests/cli/draw/geometry.sh"
. "$HPSM_SOURCE/tests/cli/draw/random.sh"

if ! command -v dot >/dev/null || ! command -v gvpr >/dev/null; then
    skip "diagrams are laid out well" "Graphviz is not installed"
    finish
    exit
fi

# lay_out ARGUMENT...: draws a chart, and measures it into the file `measures`.
lay_out() {
    "$hpsm" draw "$@" >drawn.dot 2>err || { cat err && return 1; }
    measured drawn.dot >measures
}

# reads_well TENTHS FILE: no arrow has a fault, and the page is no more of a strip than that.
reads_well() {
    lay_out "$2" && tap_equal "" "$(faults <measures)" || return
    echo "the sides are as $(aspect <measures) to 10"
    [ "$(aspect <measures)" -le "$1" ]
}

# compound NAME [CONTENT]: prints a state that holds two others.
compound() {
    echo "<state id='$1'>${2-}"
    echo "<state id='$1.on'><transition event='turn_off' target='$1.off'/></state>"
    echo "<state id='$1.off'><transition event='turn_on' target='$1.on'/></state></state>"
}

ring() {
    for i in $(seq "$1"); do
        compound "phase$i" "<transition event='next_phase' target='phase$((i % $1 + 1))'/>"
    done
}

regions() {
    echo "<parallel id='all'>"
    for i in $(seq "$1"); do compound "lamp$i"; done
    echo "</parallel>"
}

for count in 2 4 7 16; do
    ring "$count" | chart ring
    check "a ring of $count compound states has whole arrows, and is no strip" reads_well 30 ring.scxml
done
for count in 3 8 13 40; do
    regions "$count" | chart regions
    check "$count regions are no strip" reads_well 30 regions.scxml
done

# The regions of the last chart, from the top row down and each row from the left.
regions_as_read() {
    awk -F '[\t,_]' '$1 == "cluster" && $3 > 0 { print -$7, $4, $3 }' measures |
        sort -k1,1n -k2,2n | cut -d ' ' -f 3
}
regions 3 | chart regions
lay_out regions.scxml
same "regions read in the file's order" "1 4 7" "$(regions_as_read | paste -s -d ' ' -)"

for i in $(seq 30); do echo "<state id='reached_by_a_hook_$i'/>"; done | chart apart
check "states that no arrow joins are no strip" reads_well 30 apart.scxml

echo "<state id='outer'><state id='inner'><state id='leaf'/></state></state>" | chart still
check "a chart with no transitions has whole arrows from its starts" reads_well 30 still.scxml

for i in $(seq 31); do
    echo "<state id='node_number_$i'><transition event='go_left' target='node_number_$((2 * i))'/>"
    echo "<transition event='go_right' target='node_number_$((2 * i + 1))'/></state>"
    [ "$i" -lt 16 ] || echo "<state id='node_number_$((2 * i))'/><state id='node_number_$((2 * i + 1))'/>"
done | chart tree
check "a broad tree is no strip" reads_well 30 tree.scxml

{
    compound one "<transition event='a_long_name_for_going_on' target='two'/>
        <transition event='visit' target='two' hpsm:op='push'/>"
    compound two "<transition event='back' target='one'><raise event='went_back'/></transition>
        <transition event='deep' target='three.off'/>"
    compound three "<transition event='again' target='three'/><transition event='up' target='two'/>"
} | chart busy
check "several arrows between compound states each have room" reads_well 30 busy.scxml

cat >cramped.dot <<'END'
digraph { compound=true; newrank=true
    subgraph cluster_0 { a -> b -> c } subgraph cluster_1 { x -> y -> z }
    a -> x [ltail=cluster_0, lhead=cluster_1, label="there"]
    x -> a [ltail=cluster_1, lhead=cluster_0, label="back"] }
END
finds_fault() {
    measured cramped.dot | faults | grep -e 'a -> x' -e 'x -> a'
}
check "the measures tell when two clusters crowd an arrow" finds_fault

# In a tangle, Graphviz now and then sets the label of a long edge a little off it. That is allowed.
random_charts_are_sound() {
    for seed in $(seq "$1" "$2"); do
        random_states "$seed" | chart random
        # shellcheck disable=SC2086
        if ! lay_out $3 random.scxml || faults <measures | grep -v -e away -e 'no arrows'; then
            echo "seed $seed"
            return 1
        fi
    done
}
check "random charts have whole arrows" random_charts_are_sound 1 30 ''
check "so have two levels of them" random_charts_are_sound 31 38 '--levels 2'
check "and their subtrees" random_charts_are_sound 39 46 '--subtree s1'

{
    echo "<state id='hub'><state id='inside'>"
    seq 2000 | sed "s|.*|<transition event='e&' target='far'/><transition event='f&'/>|"
    echo "</state></state><state id='far'/>"
} | chart crowd
check "Graphviz takes an arrow and a state of 2,000 transitions each" lay_out --levels 1 crowd.scxml

shared=$HPSM_SOURCE/../shared
if [ -d "$shared/charts" ]; then
    for file in "$shared"/cases/real/*.scxml "$shared"/charts/*.scxml; do
        check "${file##*/} reads well" reads_well 25 "$file"
    done
else
    skip "real charts read well" "there is no ../shared/charts"
fi

finish
