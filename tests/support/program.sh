# shellcheck shell=sh
# Compiles a program against the libraries just built, as strictly as a careful user would.

libraries=$HPSM_BUILD/.libs

# is_built LIBRARY
is_built() {
    [ -f "$HPSM_BUILD/lib$1.la" ]
}

# The CFLAGS without which nothing can link to a library that was built with them.
instrumentation() {
    for flag in $CFLAGS; do
        case $flag in --coverage | -fsanitize=*) printf '%s ' "$flag" ;; esac
    done
}

# compile STANDARD ARGUMENT...: the standard is such as c11 or c++17.
compile() {
    compiler="$CC $CFLAGS -std=$1"
    case $1 in
    # g++ would warn of each field that a designated table leaves zero.
    c++*) compiler="$CXX $CXXFLAGS $(instrumentation) -std=$1 -Wno-missing-field-initializers" ;;
    esac
    shift
    # shellcheck disable=SC2086
    $compiler -Wall -Wextra -pedantic -Werror "-I$HPSM_SOURCE/lib/include" $SDL_CFLAGS "$@"
}

# build_program STANDARD SOURCE PROGRAM
build_program() {
    optional=
    if grep -q 'hpsm/scxml\.h' "$2"; then optional="-lhpsm-scxml $SCXML_LIBS"; fi
    if grep -q 'SDL\|hpsm/sdl\.h' "$2"; then optional="$optional -lhpsm-sdl $SDL_LIBS"; fi
    # shellcheck disable=SC2086
    compile "$1" "$2" -o "$3" $LDFLAGS "-L$libraries" "-Wl,-rpath,$libraries" $optional -lhpsm \
        -lm -pthread
}
