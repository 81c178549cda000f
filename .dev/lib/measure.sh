# shellcheck shell=sh
# Builds the benchmark as users build the library, and measures one run of it.

. "$HPSM_SOURCE/.dev/lib/build.sh"

CC=${CC:-gcc}

# Such as gcc-12-x86_64: instruction counts repeat exactly for one of these.
compiler_name() {
    printf '%s\n' '#ifdef __clang__' 'clang __clang_major__' '#else' 'gcc __GNUC__' '#endif' |
        $CC -E -P - | awk -v machine="$(uname -m)" 'NF { print $1 "-" $2 "-" machine }'
}

# Sets $bench. There is no -g, which changes no code, because valgrind cannot read clang's.
build_bench() {
    need_autotools libboost-dev valgrind
    bench_dir=$BUILD/bench-$(compiler_name)
    configure_in "$bench_dir" --with-boost --without-scxml --without-sdl --without-check \
        "CC=$CC" CFLAGS=-O2 CXXFLAGS=-O2
    make_in "$bench_dir" -s bench >&2
    bench=$bench_dir/tests/bench/bench
}

# has IMPL WORKLOAD
has() {
    "$bench" --list | grep -qxF "$1 $2"
}

# require_workload WORKLOAD
require_workload() {
    has hpsm "$1" && return
    echo "dev: there is no workload $1: see $bench --list" >&2
    exit 2
}

# checksum IMPL WORKLOAD
checksum() {
    "$bench" "$1" "$2" 200000 | cut -d ' ' -f 1
}

# require_checksum IMPL WORKLOAD EXPECTED
require_checksum() {
    got=$(checksum "$1" "$2")
    [ -n "$got" ] && [ "$got" = "$3" ] && return
    echo "dev: $1 $2 gives the checksum $got, not $3" >&2
    exit 1
}

# entries FILE: the lines of a file in tests/bench, without comments and empty ones.
entries() {
    sed '/^#/d; /^$/d' "$HPSM_SOURCE/tests/bench/$1"
}

# expected_checksum IMPL WORKLOAD: its own if it has one, or else everyone's.
expected_checksum() {
    entries checksums.txt | awk -v impl="$1" -v workload="$2" '
        $1 == workload && ($3 == impl || ($3 == "" && sum == "")) { sum = $2 }
        END { print sum }'
}

# A figure means nothing unless every implementation did the same work.
require_checksums() {
    for workload in $(entries checksums.txt | cut -d ' ' -f 1 | uniq); do
        require_workload "$workload"
        for impl in $("$bench" --list | awk -v name="$workload" '$2 == name { print $1 }'); do
            require_checksum "$impl" "$workload" "$(expected_checksum "$impl" "$workload")"
        done
    done
    require_checksum hpsm own-batch "$(checksum hpsm own)"
}

# collected [OPTION...] COMMAND...: the instructions that it runs. The options are callgrind's.
collected() {
    profile=$(mktemp "$bench_dir/callgrind.XXXXXX")
    status=0
    report=$(valgrind --tool=callgrind "--callgrind-out-file=$profile" "$@" 2>&1) || status=$?
    rm -f "$profile"
    [ "$status" = 0 ] && echo "$report" | sed -n 's/.*Collected : //p' | grep '^[1-9]' && return
    printf 'dev: could not count the instructions of %s\n%s\n' "$*" "$report" >&2
    return 1
}

# instructions PROGRAM IMPL WORKLOAD: for each operation; the count for 2N less that for N, over N.
instructions() {
    case $3 in
    crowd*) n=100000 ;;
    enemies) n=200000 ;;
    *) n=20000 ;;
    esac
    once=$(collected "$@" "$n") && twice=$(collected "$@" $((2 * n))) &&
        echo $(((twice - once + n / 2) / n))
}

growth_jobs() {
    entries growth.txt | cut -d ' ' -f 1
}

# job_instructions JOB SIZE: for the whole job, without its preparation and its check. Symbols are
# bound at the start, or the first call of each C library function would count against the job.
job_instructions() (
    export LD_BIND_NOW=1
    collected '--toggle-collect=measured_job*' "$bench" --growth "$@"
)

# growth JOB: prints its small size, its instructions at that size and at ten times it, their
# ratio, and the ratio that n log n would give.
growth() {
    size=$(entries growth.txt | awk -v job="$1" '$1 == job { print $2 }')
    small=$(job_instructions "$1" "$size") && large=$(job_instructions "$1" $((10 * size))) &&
        echo "$size $small $large" |
        LC_ALL=C awk '{ printf "%s %.1f %.1f\n", $0, $3 / $2, 10 * log(10 * $1) / log($1) }'
}

is_growth_job() {
    growth_jobs | grep -qxF -- "$1"
}

# count_hpsm NAME: measures a workload or a growth job.
count_hpsm() {
    if is_growth_job "$1"; then
        growth "$1"
    else
        instructions "$bench" hpsm "$1"
    fi
}

# measure_each FUNCTION NAME...: calls the function with each name, JOBS at a time. `measured NAME`
# then gives what it printed.
measure_each() {
    measure=$1
    shift
    rm -rf "$bench_dir/measured"
    mkdir "$bench_dir/measured"
    workers=
    for _ in $(seq "$JOBS"); do
        measure_untaken "$@" &
        workers="$workers $!"
    done
    # Jobs in the background do not hear Ctrl-C. With their folder gone they take no more names.
    trap 'rm -rf "$bench_dir/measured"; exit 130' INT TERM
    worst=0
    for worker in $workers; do
        wait "$worker" || worst=1
    done
    trap - INT TERM
    return "$worst"
}

# A worker takes a name by making its folder, which only one can do.
measure_untaken() {
    for name; do
        mkdir "$bench_dir/measured/$name" 2>/dev/null || continue
        "$measure" "$name" >"$bench_dir/measured/$name/result" || return
    done
}

# measured NAME
measured() {
    cat "$bench_dir/measured/$1/result"
}
