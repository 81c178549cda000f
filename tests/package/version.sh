# shellcheck shell=sh
# Which calls of find_package the installed version file accepts.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/package/user.sh"

cd "$scratch" || exit 1
mkdir package
cp "$HPSM_BUILD/lib/package/hpsm-config-version.cmake" package
: >package/hpsm-config.cmake

echo '__SIZEOF_POINTER__' >size.c
# shellcheck disable=SC2086
size=$($CC $CFLAGS -E -P size.c | tr -dc 0-9)

begin_with_cmake 'the version file chooses'

# answer REQUEST [POINTER-SIZE]
answer() {
    cat >find.cmake <<END
set(CMAKE_SIZEOF_VOID_P ${2-$size})
find_package(hpsm $1 QUIET CONFIG PATHS "$PWD/package" NO_DEFAULT_PATH)
message("\${hpsm_FOUND} \${hpsm_CONSIDERED_VERSIONS}")
END
    cmake -P find.cmake 2>&1
}

for request in '' 1 1.0 "$VERSION" "$VERSION EXACT" '1.0...<2' "1.0...$VERSION" "$VERSION...2"; do
    same "find_package(hpsm $request) accepts it" "1 $VERSION" "$(answer "$request")"
done
for request in 2 1.999 '1.0 EXACT' 1.0...1.0.9 "1.0...<$VERSION" 1.999...2; do
    same "find_package(hpsm $request) does not" "0 $VERSION" "$(answer "$request")"
done

same 'a project with other pointers is turned away, and told why' \
    "0 $VERSION ($((size * 8))-bit)" "$(answer 1.0 $((size == 8 ? 4 : 8)))"
same 'a project with no language is served' "1 $VERSION" "$(answer 1.0 '')"
finish
