# shellcheck shell=sh
# Prints the benchmark's tables, as Markdown.
. "$HPSM_SOURCE/.dev/lib/measure.sh"

PARTS='instructions times bytes extras embedded'
WORKLOADS='flat rand deep bubble crowd crowd-batch stack'
ROWS='switch hpsm hpsm-shared pointers msm statechart'
ROUNDS=${ROUNDS:-11}
OPERATIONS=5000000

# heading TITLE COLUMN...
heading() {
    printf '\n%s\n\n|' "$1"
    shift
    printf ' %s |' "$@"
    printf '\n|'
    printf -- '---|%.0s' "$@"
    echo
}

# Sets $program and $impl for a row of a table.
use_row() {
    impl=${1%-shared}
    program=$bench${1#"$impl"}
}

# table TITLE CELL: CELL is called with each row and workload that exists.
table() {
    # shellcheck disable=SC2086
    heading "$1" '' $WORKLOADS
    for row in $ROWS; do
        use_row "$row"
        printf '| %s |' "$row"
        for workload in $WORKLOADS; do
            cell=-
            ! has "$impl" "$workload" || cell=$("$2" "$row" "$workload")
            printf ' %s |' "$cell"
        done
        echo
    done
}

count() {
    use_row "$1"
    instructions "$program" "$impl" "$2"
}

# sample ROWS WORKLOADS: times each in turn, round after round, so that noise falls on all alike.
sample() {
    for _ in $(seq "$ROUNDS"); do
        for workload in $2; do
            for row in $1; do
                use_row "$row"
                has "$impl" "$workload" || continue
                result=$("$program" "$impl" "$workload" "$OPERATIONS")
                echo "$row $workload ${result#* }"
            done
        done
    done >"$bench_dir/samples.txt"
}

median() {
    grep "^$1 $2 " "$bench_dir/samples.txt" | sort -n -k 3 |
        awk '{ time[NR] = $3 } END { printf "%.1f", time[int((NR + 1) / 2)] }'
}

# divide FORMAT A B
divide() {
    awk -v format="$1" -v a="$2" -v b="$3" 'BEGIN { printf format, a / b }'
}

ratio() {
    if [ "$1" = switch ]; then
        echo "$(median "$1" "$2") ns"
    else
        divide '%.2f×' "$(median "$1" "$2")" "$(median switch "${2%-batch}")"
    fi
}

# heap FORMAT IMPL WORKLOAD DIVISOR
heap() {
    bytes=$("$bench" --bytes "$2" "$3")
    divide "$1" "$bytes" "$4"
}

part_instructions() {
    table 'Instructions an operation' count
}

part_times() {
    sample "$ROWS" "$WORKLOADS"
    table "Time against the switch: medians of $ROUNDS interleaved runs" ratio
}

part_bytes() {
    heading 'Heap for each machine of the crowd' '' bytes
    for impl in switch hpsm pointers msm statechart; do
        echo "| $impl | $(heap %.0f "$impl" crowd 100000) |"
    done
    echo "| hpsm, in a pool | $(heap %.0f hpsm crowd-batch 100000) |"
}

extra_workloads() {
    cat <<'END'
stack-events a push or a pop, by a transition
states-10    a change in a chart of 10 states
states-10000 the same, of 10,000
events-10    a query and a change, with 10 states and 10 events
events-10000 the same, with 10,000 of each
stacked-2    a push or a pop, 2 high on the stack
stacked-60   the same, 60 high
nested-2     a push or a pop, 2 levels down
nested-60    the same, 60 levels down
timers-0     an update, with no timer
timers-1     the same, with one that is not due
timers-100   the same, with 100
END
}

part_extras() {
    sample hpsm "$(extra_workloads | cut -d ' ' -f 1) crowd crowd-batch million million-batch"
    heading 'Other costs in hpsm' workload 'one operation' instructions ns
    extra_workloads | while read -r workload what; do
        echo "| $workload | $what | $(count hpsm "$workload") | $(median hpsm "$workload") |"
    done
    heading 'A million machines' '' MB 'ns each' 'ns each, of 100,000'
    for way in '' -batch; do
        echo "| million$way | $(heap %.1f hpsm "million$way" 1000000) |" \
            "$(median hpsm "million$way") | $(median hpsm "crowd$way") |"
    done
}

part_embedded() {
    echo
    "$HPSM_SOURCE/dev" cross arm
}

choose_from "$PARTS" "$@"
export LC_ALL=C
build_bench
require_checksums
echo "$($CC --version | sed 1q), -O2,$(sed -n 's/^model name.*://p' /proc/cpuinfo | sed 1q)"
for part in $chosen; do
    "part_$part"
done
