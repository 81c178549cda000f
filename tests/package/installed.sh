# shellcheck shell=sh
# installed.sh LIBDIR [PART...]: builds and runs a user's programs against what is installed,
# in each way, outside the source tree. `make installcheck` calls it.
set -eu
. "$HPSM_SOURCE/tests/package/user.sh"

libdir=$1
shift
parts=$*
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$HPSM_SOURCE"/tests/package/* "$scratch"
cd "$scratch"
export PKG_CONFIG_PATH="$libdir/pkgconfig" LD_LIBRARY_PATH="$libdir"

# run_all DIR LINKAGE WAY
run_all() {
    "$1/example" >"$1/output"
    diff example.expected "$1/output"
    for part in $parts; do
        "$1/$part"
    done
    linked=static
    if objdump -p "$1/example" | grep -q 'NEEDED.*libhpsm'; then linked=shared; fi
    [ "$linked" = "$2" ] || { echo "through $3, asked for $2 but got $linked" >&2 && exit 1; }
    echo "ran example${parts:+ $parts}: $2, through $3"
}

# Of the static libraries only hpsm's own are taken: few systems have all of SDL's.
libraries() {
    if [ "$1" = shared ]; then
        pkg-config --libs "$2"
    else
        pkg-config --static --maximum-traverse-depth=3 --libs "$2" |
            sed -E 's/-l(hpsm[a-z-]*)/-l:lib\1.a/g'
    fi
}

with_pkg_config() {
    mkdir "$1"
    for program in example $parts; do
        module=hpsm-$program
        [ "$program" != example ] || module=hpsm
        # shellcheck disable=SC2046,SC2086
        $CC $CFLAGS "$program.c" $(pkg-config --cflags "$module") $LDFLAGS \
            $(libraries "$1" "$module") -o "$1/$program"
    done
    run_all "$1" "$1" pkg-config
}

with_cmake() {
    static=OFF
    [ "$1" = shared ] || static=ON
    MAKEFLAGS='' cmake -S . -B "cmake-$1" "-Dhpsm_DIR=$libdir/cmake/hpsm" \
        "-Dhpsm_USE_STATIC_LIBS=$static" "-DPARTS=$(echo "$parts" | tr ' ' ';')" >/dev/null
    MAKEFLAGS='' cmake --build "cmake-$1" >/dev/null
    run_all "cmake-$1" "$1" CMake
}

build_in_cpp() {
    cp "$HPSM_SOURCE/demo/examples/screens.cpp" .
    # shellcheck disable=SC2046,SC2086
    $CXX $CXXFLAGS -std=c++17 screens.cpp $LDFLAGS $(pkg-config --cflags --libs hpsm) -o screens
    prints "$HPSM_SOURCE/tests/cpp/screens.out" ./screens
    echo "ran screens.cpp, through pkg-config"
}

# The starter is built with the very line that its first comment gives. Run with no video driver, it
# gets as far as its own error.
build_starter() {
    mkdir starter
    cp "$HPSM_SOURCE/demo/examples/starter.c" starter
    line=$(sed -n 's|^ \* *cc \(starter\.c .*\) \*/$|\1|p' starter/starter.c)
    (cd starter && eval "$CC $CFLAGS $LDFLAGS $line")
    SDL_VIDEODRIVER=none starter/a.out 2>&1 | grep -q 'The game cannot run'
    echo "built the starter alone"
}

# So is the editor, where its libraries are.
build_editor() {
    mkdir editor
    cp "$HPSM_SOURCE"/demo/examples/editor/*pp editor
    line=$(sed -n 's|^ \* *c++ \(.*\) \*/$|\1|p' editor/main.cpp)
    (cd editor && eval "$CXX $CXXFLAGS $LDFLAGS $line")
    SDL_VIDEODRIVER=none editor/a.out 2>&1 | grep -q 'cannot open a window'
    echo "built the editor alone"
}

# follow_the_page FOLDER COMMAND...: builds the program of generating.md with a command, and runs it.
# An edit to the chart must then reach the program through the same command.
follow_the_page() (
    mkdir "$1" && cd "$1" || exit
    shift
    export MAKEFLAGS=''
    cp "$HPSM_SOURCE/tests/cli/gen/example/main.c" .
    block generating.md xml >door.scxml
    block generating.md make >Makefile
    block generating.md cmake >CMakeLists.txt
    "$@" >/dev/null
    ./game >output
    block generating.md output | diff - output
    sleep 1 # Some file systems keep only whole seconds.
    block generating.md xml | sed 's|<state id="shut">|<state id="ajar"/>&|' >door.scxml
    "$@" >/dev/null
    ./game | grep -q ajar
)

build_with_make() {
    PATH=$BINDIR:$PATH make -j2
}

build_with_cmake() {
    cmake -S . -B build "-Dhpsm_DIR=$libdir/cmake/hpsm" "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$PWD" &&
        cmake --build build
}

generate_in_each_way() {
    follow_the_page generated-make build_with_make
    echo "generated a chart through make"
    command -v cmake >/dev/null || return 0
    follow_the_page generated-cmake build_with_cmake
    echo "generated a chart through CMake"
}

linkages=
[ ! -e "$libdir/libhpsm.so" ] || linkages=shared
[ ! -e "$libdir/libhpsm.a" ] || linkages="$linkages static"
[ -n "$linkages" ] || { echo "libhpsm is not in $libdir: run make install" >&2 && exit 1; }

for linkage in $linkages; do
    with_pkg_config "$linkage"
    if command -v cmake >/dev/null; then
        with_cmake "$linkage"
    else
        echo "skipped CMake, which is not installed"
    fi
done

if [ "$CXX" = no ]; then
    echo "skipped C++, which has no compiler"
else
    build_in_cpp
fi
case " $parts " in
*" scxml "*) generate_in_each_way ;;
esac
case " $parts " in
*" sdl "*) build_starter ;;
esac
[ -z "${BUILDS_EDITOR-}" ] || build_editor
