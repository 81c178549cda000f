# shellcheck shell=sh
# Compares each library's exported symbols and ABI with the record, or with --record replaces it.
. "$HPSM_SOURCE/.dev/lib/build.sh"

dir=$BUILD/abi
records=$HPSM_SOURCE/tests/interface/abi
LIBRARIES='libhpsm libhpsm-scxml libhpsm-sdl'

choose_from --record "$@"
need_build abigail-tools
configure_all_in "$dir" --disable-static --without-boost CC=gcc \
    CFLAGS="-O0 -g -ffile-prefix-map=$HPSM_SOURCE/="
mkdir -p "$dir/now"

for library in $LIBRARIES; do
    make_in "$dir" -s "$library.la"
    nm -D --defined-only "$dir/.libs/$library.so" | awk '{ print $3 }' | LC_ALL=C sort \
        >"$dir/now/$library.symbols"
    abidw --headers-dir "$HPSM_SOURCE/lib/include/hpsm" --drop-private-types \
        --exported-interfaces-only --drop-undefined-syms --no-corpus-path --no-comp-dir-path \
        --no-show-locs --no-elf-needed --no-parameter-names --type-id-style hash \
        --out-file "$dir/now/$library.abi" "$dir/.libs/$library.so"
done

if [ $# -gt 0 ]; then
    mkdir -p "$records"
    cp "$dir"/now/* "$records"
    exit
fi

failed=0
for library in $LIBRARIES; do
    diff "$records/$library.symbols" "$dir/now/$library.symbols" || failed=1
    if [ "$(uname -m)" = x86_64 ]; then
        abidiff --suppressions "$records/foreign.abignore" "$records/$library.abi" \
            "$dir/now/$library.abi" || failed=1
    else
        echo "dev: the layouts are recorded for x86-64, so only $library's symbols are compared"
    fi
done
if [ "$failed" = 1 ]; then
    echo "dev: the interface changed. If it only grew, run ./dev abi --record" >&2
    exit 1
fi
echo "The symbols and the ABI are as recorded."
