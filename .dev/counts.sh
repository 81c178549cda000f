# shellcheck shell=sh
# Fails if a workload takes over 5 % more instructions than were recorded for this compiler or is
# past its bound, or if a job's cost grows faster than n log n.
. "$HPSM_SOURCE/.dev/lib/measure.sh"

build_bench
compiler=$(compiler_name)
record=$HPSM_SOURCE/tests/bench/counts/$compiler.txt

# A million machines take the same instructions as a crowd, and the "own" pair only checks sums.
every_workload() {
    "$bench" --list | awk '$1 == "hpsm" && $2 !~ /^(million|own$|own-)/ { print $2 }'
}

# This compiler's bounds, if it has any.
bounds() {
    [ ! -f "$HPSM_SOURCE/tests/bench/bounds/$compiler.txt" ] || entries "bounds/$compiler.txt"
}

# bound_field WORKLOAD N
bound_field() {
    bounds | awk -v name="$1" -v field="$2" '$1 == name { print $field }'
}

# find_bound WORKLOAD: sets $least and $most. $most is empty if there is no bound.
find_bound() {
    least=0
    most=$(bound_field "$1" 2)
    other=$(bound_field "$1" 3)
    case $most in
    +*)
        base=$(measured "$other")
        most=$((base + ${most#+}))
        ;;
    *%)
        base=$(measured "$other")
        margin=$((base * ${most%\%} / 100))
        least=$((base - margin))
        most=$((base + margin))
        ;;
    esac
}

# These two print a line of the report, and set $failed if it shows a fault.
judge_workload() {
    now=$(measured "$1")
    recorded=$(awk -v name="$1" '$1 == name { print $2 }' "$record")
    find_bound "$1"
    verdict=
    if [ -z "$recorded" ]; then
        verdict='  not recorded'
    elif [ $((now * 100)) -gt $((recorded * 105)) ]; then
        verdict='  over 5 % more than recorded'
    fi
    [ -z "$verdict" ] || record_differs=1
    if [ -n "$most" ] && [ "$now" -gt "$most" ]; then
        verdict="$verdict  over its bound"
    elif [ "$now" -lt "$least" ]; then
        verdict="$verdict  too far below $other"
    fi
    [ -z "$verdict" ] || failed=1
    printf '%-18s %6s %9s %6s%s\n' "$1" "$now" "${recorded:--}" "${most:--}" "$verdict"
}

judge_growth() {
    read -r size small large ratio allowed <<END
$(measured "$1")
END
    verdict=
    # Both have one decimal.
    if [ "${ratio%.*}${ratio#*.}" -gt "${allowed%.*}${allowed#*.}" ]; then
        verdict='  grows faster than n log n'
        failed=1
    fi
    printf '%-18s %6s %11s %12s %6s %8s%s\n' \
        "$1" "$size" "$small" "$large" "$ratio" "$allowed" "$verdict"
}

if [ "${1-}" = --record ]; then
    require_checksums
    # shellcheck disable=SC2046
    measure_each count_hpsm $(every_workload)
    for workload in $(every_workload); do
        echo "$workload $(measured "$workload")"
    done | tee "$record"
    exit
fi

if [ ! -f "$record" ]; then
    echo "dev: no counts are recorded for $compiler, so there is nothing to compare with." >&2
    echo "dev: set CC to a compiler that is in tests/bench/counts, or run ./dev counts --record" \
        "on a commit that you trust." >&2
    exit 1
fi

require_checksums
for workload in $(bounds | cut -d ' ' -f 1,3); do
    require_workload "$workload"
done

# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(every_workload) $(growth_jobs)
workloads='' jobs='' others=''
for name; do
    if is_growth_job "$name"; then
        jobs="$jobs $name"
    else
        require_workload "$name"
        workloads="$workloads $name"
        others="$others $(bound_field "$name" 3)"
    fi
done
# shellcheck disable=SC2086
measure_each count_hpsm $jobs $workloads $others

failed=0 record_differs=0
[ -z "$workloads" ] || printf '%-18s %6s %9s %6s\n' workload now recorded bound
for workload in $workloads; do
    judge_workload "$workload"
done
[ -z "$jobs" ] || printf '\n%-18s %6s %11s %12s %6s %8s\n' job size 'at it' 'at 10 times' ratio allowed
for job in $jobs; do
    judge_growth "$job"
done
[ "$record_differs" = 0 ] || echo "dev: if the new counts are meant, run ./dev counts --record" >&2
exit "$failed"
