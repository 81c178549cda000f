# shellcheck shell=sh
# Fails if a workload takes over 5 % more instructions than were recorded for this compiler.
. "$HPSM_SOURCE/.dev/lib/measure.sh"

build_bench
require_checksums
record=$HPSM_SOURCE/tests/bench/counts/$(compiler_name).txt

# A million machines take the same instructions as a crowd, and the "own" pair only checks sums.
every_workload() {
    "$bench" --list | awk '$1 == "hpsm" && $2 !~ /^(million|own)/ { print $2 }'
}

if [ "${1-}" = --record ]; then
    for workload in $(every_workload); do
        count=$(instructions "$bench" hpsm "$workload")
        echo "$workload $count"
    done >"$bench_dir/counts.txt"
    mkdir -p "$(dirname "$record")"
    tee "$record" <"$bench_dir/counts.txt"
    exit
fi

if [ ! -f "$record" ]; then
    echo "dev: nothing is recorded for $(compiler_name): run ./dev counts --record" >&2
    record=/dev/null
fi

failed=0
printf '%-14s %6s %9s\n' workload now recorded
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(every_workload)
for workload; do
    now=$(instructions "$bench" hpsm "$workload")
    recorded=$(awk -v name="$workload" '$1 == name { print $2 }' "$record")
    verdict=
    if [ -z "$recorded" ]; then
        [ "$record" = /dev/null ] || verdict='  not recorded'
    elif [ $((now * 100)) -gt $((recorded * 105)) ]; then
        verdict='  over 5 % more'
    fi
    [ -z "$verdict" ] || failed=1
    printf '%-14s %6s %9s%s\n' "$workload" "$now" "${recorded:--}" "$verdict"
done
[ "$failed" = 0 ] || echo "dev: if that is meant, run ./dev counts --record" >&2
exit "$failed"
