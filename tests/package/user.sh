# shellcheck shell=sh
# What a user starts from: a clone, the manual and an example.

# shellcheck disable=SC2034
examples=$HPSM_SOURCE/tests/package
warnings='-Wall -Wextra -pedantic -Werror'

# The library's files that git tracks, so a new one needs `git add`. In a tarball, all that it holds.
library_files() {
    if [ -e .git ]; then
        git ls-files LICENSE Makefile.am lib
    else
        find LICENSE Makefile.am lib -type f
    fi
}

# copy_hpsm FOLDER
copy_hpsm() {
    mkdir -p "$1"
    (cd "$HPSM_SOURCE" && library_files | tar -cf - -T -) | tar -xf - -C "$1"
    chmod -R u+w "$1"
}

# end_lines_in_crlf FOLDER: as git does on Windows, to all but the scripts.
end_lines_in_crlf() {
    find "$1" -type f ! -name '*.sh' ! -name '*.awk' -exec perl -pi -e 's/\n/\r\n/' {} +
}

# block PAGE LANGUAGE: the first block in that language on a page of the manual.
block() {
    awk -v fence="\`\`\`$2" '
        inside && /^```$/ { exit }
        inside { print }
        $0 == fence { inside = 1 }' "$HPSM_SOURCE/docs/$1"
}

# prints FILE PROGRAM
prints() {
    "$2" >printed && diff "$1" printed
}

# fails_with TEXT COMMAND...
fails_with() {
    text=$1
    shift
    if "$@" >said 2>&1; then
        echo 'it did not fail' >>said
    elif grep -qF "$text" said; then
        return 0
    fi
    cat said
    return 1
}

# need_program PROGRAM NAME: skips the whole test if the program is missing.
need_program() {
    command -v "$1" >/dev/null && return
    skip "$2" "$1 is not installed"
    finish
    exit
}

# begin_with_cmake NAME: the same, for a CMake that lib/CMakeLists.txt accepts. The user's build takes
# none of this build's flags, and is no part of the make that runs the tests.
begin_with_cmake() {
    export CFLAGS="$warnings" CXXFLAGS="$warnings" LDFLAGS='' MAKEFLAGS=''
    unset CMAKE_BUILD_TYPE CMAKE_GENERATOR
    need_program cmake "$1"
    grep '^cmake_minimum_required' "$HPSM_SOURCE/lib/CMakeLists.txt" >minimum.cmake
    cmake -P minimum.cmake 2>/dev/null && return
    skip "$1" 'CMake is too old'
    finish
    exit
}
