# shellcheck shell=sh
# A game in C fetches hpsm from a git URL, with the manual's CMakeLists.txt, and uses every part.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/program.sh"
. "$HPSM_SOURCE/tests/package/user.sh"

cd "$scratch" || exit 1
need_program git 'FetchContent gives hpsm'
begin_with_cmake 'FetchContent gives hpsm'

copy_hpsm origin
(
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    cd origin && git init -q -b main && git add . &&
        git -c user.name=test -c user.email=test@localhost commit -q -m 'Add hpsm'
) || exit 1

mkdir game && cd game || exit 1
cp "$examples/example.c" game.c
cp "$examples/scxml.c" "$examples/sdl.c" "$HPSM_SOURCE/tests/cli/gen/example/main.c" .
block generating.md xml >door.scxml
block generating.md output >door.expected
block installing.md cmake | sed "s|\(GIT_REPOSITORY\) [^ ]*|\1 \"file://$scratch/origin\"|" \
    >CMakeLists.txt
cat >>CMakeLists.txt <<'END'
add_library(plugin SHARED game.c)
target_link_libraries(plugin PRIVATE hpsm::hpsm)

foreach(part IN ITEMS scxml sdl)
  add_executable(${part} EXCLUDE_FROM_ALL ${part}.c)
  target_link_libraries(${part} PRIVATE hpsm::${part})
endforeach()

add_custom_command(
  OUTPUT door.h door.c
  COMMAND hpsm::command gen "${CMAKE_CURRENT_SOURCE_DIR}/door.scxml" -o door
  DEPENDS door.scxml hpsm::command
  VERBATIM)
add_executable(door EXCLUDE_FROM_ALL main.c door.c)
target_include_directories(door PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(door PRIVATE hpsm::hpsm)
END

# runs TARGET EXPECTED: builds a program, and compares what it prints with a file.
runs() {
    cmake --build build --target "$1" && prints "$2" "build/$1"
}

# The libraries and the command, of those that have been built.
built() {
    find build -type f \( -name 'libhpsm*' -o -name hpsm-command \) | sed 's|.*/||'
}

# The objects of libhpsm, by the names of their sources, from CMake's build or from make's.
objects_in() {
    ar t "$1" | sed 's/^lt[0-9]*-//; s/\..*//' | sort
}

# The flags are those of a compiler that makes no position-independent code unless it is asked to.
check 'the game configures with no warning' \
    cmake -S . -B build -Werror=dev "-DCMAKE_C_FLAGS=$CFLAGS -fno-pie" \
    -DCMAKE_EXE_LINKER_FLAGS=-no-pie
check 'it builds, and so does a shared library that holds hpsm' cmake --build build
check 'it runs' prints "$examples/example.expected" build/game
same 'no other part was built' libhpsm.a "$(built)"

if [ -f "$libraries/libhpsm.a" ]; then
    same 'CMake and make compile the same sources' "$(objects_in "$libraries/libhpsm.a")" \
        "$(objects_in build/_deps/hpsm-build/libhpsm.a)"
else
    skip 'CMake and make compile the same sources' 'this build has no static library'
fi

if is_built hpsm-sdl; then
    check "hpsm::sdl works with the system's SDL" runs sdl /dev/null
else
    skip 'hpsm::sdl works' 'this build has no SDL'
fi

if is_built hpsm-scxml; then
    check "hpsm::scxml works with the system's expat" runs scxml /dev/null
    check 'hpsm::command turns a chart into C' runs door door.expected
else
    skip 'hpsm::scxml and hpsm::command work' 'this build has no expat'
fi
finish
