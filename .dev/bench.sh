# shellcheck shell=sh
# Prints the benchmark's tables, as Markdown.
. "$HPSM_SOURCE/.dev/lib/measure.sh"

PARTS='instructions times bytes extras cpp growth embedded'
FEATURES='observed payload guarded asked dialog timed regions frame enemies'
BASICS='flat rand deep bubble crowd crowd-batch stack'
NUMBERINGS='dense by-8 by-64 by-1024 by-65536 sparse'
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

# table TITLE CELL WORKLOADS: CELL is called with each row and workload that exists. An
# implementation that lacks the first workload is left out.
table() {
    # shellcheck disable=SC2086
    heading "$1" '' $3
    for row in $ROWS; do
        use_row "$row"
        has "$impl" "${3%% *}" || continue
        printf '| %s |' "$row"
        for workload in $3; do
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
    table 'Instructions an operation, with features' count "$FEATURES"
    table 'Instructions an operation, with states and events alone' count "$BASICS"
}

part_times() {
    sample "$ROWS" "$FEATURES $BASICS"
    table "Time against the switch, with features: medians of $ROUNDS interleaved runs" \
        ratio "$FEATURES"
    table 'The same, with states and events alone' ratio "$BASICS"
}

part_bytes() {
    heading "Heap for each machine of the crowd, where hpsm's limits are lean" '' bytes
    for impl in switch hpsm pointers msm statechart; do
        echo "| $impl | $(heap %.0f "$impl" crowd 100000) |"
    done
    echo "| hpsm, in a pool | $(heap %.0f hpsm crowd-batch 100000) |"
    heading 'Bytes of one hpsm machine' chart 'default limits' 'lean limits'
    "$bench" --sizes | awk '{ print "|", $1, "|", $2, "|", $3, "|" }'
}

extra_workloads() {
    cat <<'END'
unhandled         an event that no active state takes
payload-elsewhere as payload, with the name of its type at another address
stack-events      a push or a pop, by a transition
states-10         a change in a chart of 10 states
states-10000      the same, of 10,000
events-10         a query and a change, with 10 states and 10 events
events-10000      the same, with 10,000 of each
stacked-2         a push or a pop, 2 high on the stack
stacked-60        the same, 60 high
nested-2          a push or a pop, 2 levels down
nested-60         the same, 60 levels down
timers-0          an update, with no timer
timers-1          the same, with one that is not due
timers-100        the same, with 100
waiting-1         an update, with a cooldown and a delayed event that are not due
waiting-100       the same, with 100 of each
END
}

part_extras() {
    sample hpsm "$(extra_workloads | cut -d ' ' -f 1) crowd crowd-batch million million-batch"
    heading 'Other costs in hpsm' workload 'one operation' instructions ns
    extra_workloads | while read -r workload what; do
        echo "| $workload | $what | $(count hpsm "$workload") | $(median hpsm "$workload") |"
    done
    # shellcheck disable=SC2086
    heading 'Instructions for a change by event (send) and by id (ask), as ids are numbered' \
        '' $NUMBERINGS
    for way in send ask; do
        printf '| %s |' "$way"
        for numbering in $NUMBERINGS; do
            printf ' %s |' "$(count hpsm "$way-$numbering")"
        done
        echo
    done
    heading 'A million machines' '' MB 'ns each' 'ns each, of 100,000'
    for way in '' -batch; do
        echo "| million$way | $(heap %.1f hpsm "million$way" 1000000) |" \
            "$(median hpsm "million$way") | $(median hpsm "crowd$way") |"
    done
}

part_cpp() {
    heading 'Instructions an operation, from C and through hpsm.hpp' workload C C++
    for workload in $("$bench" --list | sed -n 's/^hpsm cpp-//p'); do
        echo "| $workload | $(count hpsm "$workload") | $(count hpsm "cpp-$workload") |"
    done
}

part_growth() {
    # shellcheck disable=SC2046
    measure_each growth $(growth_jobs)
    heading 'Instructions in all, at one size and at ten times it' \
        job what sizes small large ratio 'n log n'
    entries growth.txt | while read -r job _ what; do
        measured "$job" | {
            read -r size small large ratio allowed
            echo "| $job | $what | $size, $((10 * size)) | $small | $large | $ratio | $allowed |"
        }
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
