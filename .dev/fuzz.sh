# shellcheck shell=sh
# Runs libFuzzer targets under AddressSanitizer and UndefinedBehaviorSanitizer.
. "$HPSM_SOURCE/.dev/lib/build.sh"

targets=$(cd "$HPSM_SOURCE/tests/fuzz" && grep -l '^int LLVMFuzzerTestOneInput(.*{' -- *.c |
    sed 's/\.c$//' | paste -sd ' ' -)
seconds=${2-600}
dir=$BUILD/fuzz

choose_from "$targets" ${1+"$1"}
case $seconds in
'' | 0* | *[!0-9]*) echo "dev: SECONDS must be a whole number above 0" >&2 && exit 2 ;;
esac

need_build clang libclang-rt-dev llvm
configure_all_in "$dir" --disable-shared CC=clang \
    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

# If configure must run again, it must not be given the LDFLAGS below.
make_in "$dir" -s Makefile

for name in $chosen; do
    make_in "$dir" "tests/fuzz/$name" LDFLAGS=-fsanitize=fuzzer
    mkdir -p "$dir/corpus/$name"
    set -- "$dir/corpus/$name"
    seeds=$HPSM_SOURCE/tests/fuzz/seeds/$name
    [ ! -d "$seeds" ] || set -- "$@" "$seeds"
    words=$HPSM_SOURCE/tests/fuzz/$name.dict
    [ ! -f "$words" ] || set -- "-dict=$words" "$@"
    echo "dev: fuzzing $name for $seconds s; what fails is saved as $dir/$name-*"
    "$dir/tests/fuzz/$name" "-max_total_time=$seconds" -timeout=30 -verbosity=0 \
        -print_final_stats=1 "-artifact_prefix=$dir/$name-" "$@"
done
