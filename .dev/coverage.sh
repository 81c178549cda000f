# shellcheck shell=sh
# Shows what the tests reach of lib/, and fails if that is too little of lib/core.
. "$HPSM_SOURCE/.dev/lib/build.sh"

dir=$BUILD/coverage

need_tests
need gcovr
configure_all_in "$dir" --disable-shared CC=gcc LDFLAGS=--coverage \
    CFLAGS='-O0 -g --coverage -fprofile-update=atomic'
find "$dir" -name '*.gcda' -delete
check_in "$dir"

cd "$dir" || exit
mkdir -p html
gcovr --root "$HPSM_SOURCE" --filter "$HPSM_SOURCE/lib/" --html-details html/index.html --txt - lib
echo "Line by line: $dir/html/index.html"
echo "lib/core, which must reach 95 % of lines and 90 % of branches:"
gcovr --root "$HPSM_SOURCE" --filter "$HPSM_SOURCE/lib/core/" --output core.txt --print-summary \
    --fail-under-line 95 --fail-under-branch 90 lib
