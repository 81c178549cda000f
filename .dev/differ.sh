# shellcheck shell=sh
# Compares what a program sees of the first release and of the working tree, on random charts.
. "$HPSM_SOURCE/.dev/lib/build.sh"

RELEASE=c1167f6
dir=$BUILD/differ
CC=${CC:-cc}
CFLAGS=${CFLAGS:--O2 -g}

usage() {
    echo "usage: ./dev differ [SEEDS | FIRST-LAST | --seed SEED]" >&2
    exit 2
}

case $#:${1-} in
0:) first=1 last=100000 ;;
2:--seed) first=$2 last=$2 ;;
1:*-*) first=${1%%-*} last=${1#*-} ;;
1:*) first=1 last=$1 ;;
*) usage ;;
esac
for number in "$first" "$last"; do
    case $number in
    '' | 0* | *[!0-9]* | ??????????*) usage ;;
    esac
done
[ "$first" -le "$last" ] || usage

# compile NAME ROOT FLAGS FILE...: into $dir/NAME, unless nothing has changed since the last time.
compile() {
    objects=$dir/$1 root=$2 flags="-std=c11 $CFLAGS $3"
    shift 3
    stamp=$({
        echo "$CC $flags $*"
        find "$root/lib" -name '*.h' -exec cat {} +
        cat "$@"
    } | cksum)
    [ "$(cat "$objects/stamp" 2>/dev/null)" != "$stamp" ] || return 0
    rm -rf "$objects"
    mkdir -p "$objects"
    # Two folders may hold files of one name, so the objects are numbered.
    number=0
    # shellcheck disable=SC2086
    for file; do
        number=$((number + 1))
        case $file in
        *.c) printf '%s\0-o\0%s\0' "$file" "$objects/$number.o" ;;
        esac
    done | xargs -0 -n 3 -P "$JOBS" $CC $flags "-I$root/lib/include" -c
    echo "$stamp" >"$objects/stamp"
}

# compile_core NAME ROOT FLAGS
compile_core() (
    cd "$2" || exit
    # shellcheck disable=SC2046
    compile "$@" $(find lib -name '*.c' \( -path 'lib/core/*' -o -path 'lib/base/*' \) | sort)
)

build() {
    if [ ! -d "$dir/$RELEASE" ]; then
        git -C "$HPSM_SOURCE" archive -o "$dir/release.tar" --prefix "$RELEASE/" "$RELEASE" lib
        tar -xf "$dir/release.tar" -C "$dir"
    fi
    # Without its shortcut the release does the same, in the smaller chart that the tree is held to.
    compile_core release-objects "$dir/$RELEASE" -DHPSM_NO_SHORTCUT
    compile_core tree-objects "$HPSM_SOURCE" -DHPSM_ASSERTIONS
    # One program, compiled against the release's headers, is linked with each.
    cd "$HPSM_SOURCE/tests" || exit
    compile program-objects "$dir/$RELEASE" '' property/charts.[ch] property/dice.h differ/*.h \
        differ/callbacks.c differ/payloads.c differ/record.c differ/script.c differ/transcript.c \
        differ/variants.c core/snapshot/seal.h core/snapshot/version_1.h
    compile compare-objects "$dir/$RELEASE" '' differ/compare.c differ/marks.h
    cd "$dir" || exit
    # shellcheck disable=SC2086
    {
        $CC $CFLAGS -o release program-objects/*.o release-objects/*.o
        $CC $CFLAGS -o tree program-objects/*.o tree-objects/*.o
        $CC $CFLAGS -o compare compare-objects/*.o
    }
}

# start_share FIRST LAST: leaves its verdict in run/verdict.FIRST, and the comparer's id in $!.
start_share() {
    mkfifo "run/release.$1" "run/tree.$1"
    ./release "$1" "$2" >"run/release.$1" 2>/dev/null &
    ./tree "$1" "$2" >"run/tree.$1" 2>/dev/null &
    ./compare "run/release.$1" "run/tree.$1" "$1" "$2" >"run/verdict.$1" &
}

# The two programs of a share end when their comparer has.
stop_shares() {
    for running in $jobs; do
        kill "${running#*:}" 2>/dev/null || true
    done
}

show_seed() {
    ./release "$1" "$1" >release.txt || true
    ./tree "$1" "$1" >tree.txt 2>run/said || true
    grep '^#' release.txt || true
    status=0
    ./compare release.txt tree.txt "$1" "$1" >run/verdict || status=$?
    if [ "$status" = 0 ]; then print_totals run/verdict; else cat run/verdict run/said; fi
    echo "dev: the transcripts of seed $1 are $dir/release.txt and tree.txt"
    return "$status"
}

print_totals() {
    awk '{ for (i = 2; i <= NF; i++) sum[i] += $i }
        END {
            printf "%d seeds agree, in %.0f lines. Seeds with a difference that is meant:\n", sum[2], sum[3]
            printf "%8d  the tree has room where the release had none (compared up to there)\n", sum[4]
            printf "%8d  a full queue, or a state that is on the stack, has other words\n", sum[5]
            printf "%8d  the step limit is reported after an event that nothing took\n", sum[6]
            printf "%8d  a pool that is being destroyed starts no machine (compared up to there)\n", sum[7]
            printf "%8d  a pool with a machine that is mid-step returns another of its errors\n", sum[8]
            printf "%8d  edited timers are told apart, or refused (compared up to there)\n", sum[9]
        }' "$@"
}

need build-essential git
mkdir -p "$dir"
build
rm -rf run
mkdir run

if [ "$first" = "$last" ]; then
    show_seed "$first"
    exit
fi

share=$(((last - first) / JOBS + 1))
jobs=
trap 'stop_shares; exit 130' INT TERM
for start in $(seq "$first" "$share" "$last"); do
    start_share "$start" $((start + share - 1 < last ? start + share - 1 : last))
    jobs="$jobs $start:$!"
done

for job in $jobs; do
    status=0
    wait "${job#*:}" || status=$?
    jobs=${jobs#" $job"}
    [ "$status" != 0 ] || continue
    verdict=run/verdict.${job%:*}
    stop_shares
    seed=$(sed -n '1s/^seed \([0-9]*\) differs.*/\1/p' "$verdict")
    # A seed that agrees when it runs alone depends on memory that an earlier one left.
    if [ -z "$seed" ] || show_seed "$seed"; then cat "$verdict"; fi
    echo "dev: the first seed that differs is ${seed:-unknown}" >&2
    exit 1
done
print_totals run/verdict.*
