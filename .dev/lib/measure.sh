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

# A figure means nothing unless every implementation did the same work.
require_checksums() {
    while read -r workload expected; do
        for impl in $("$bench" --list | awk -v name="$workload" '$2 == name { print $1 }'); do
            require_checksum "$impl" "$workload" "$expected"
        done
    done <"$HPSM_SOURCE/tests/bench/checksums.txt"
    require_checksum hpsm own-batch "$(checksum hpsm own)"
}

# collected COMMAND...: all the instructions that it runs.
collected() {
    report=$(valgrind --tool=callgrind "--callgrind-out-file=$bench_dir/callgrind.out" "$@" 2>&1) ||
        { echo "$report" >&2 && return 1; }
    echo "$report" | sed -n 's/.*Collected : //p'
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
