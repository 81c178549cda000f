# shellcheck shell=sh
# Which SDL and expat hpsm takes from a parent project. Each is a stand-in that only defines a macro,
# so nothing need be built to see which of them reaches a target.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/package/user.sh"

cd "$scratch" || exit 1
begin_with_cmake "hpsm takes the parent's dependencies"

mkdir inner system
echo 'int main(void) { return 0; }' >game.c
echo 'imported(SDL2::SDL2 SYSTEM)' >system/sdl2-config.cmake
echo 'set(PACKAGE_VERSION_COMPATIBLE TRUE)' >system/sdl2-config-version.cmake
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(parent C)

function(imported target macro)
  add_library(${target} INTERFACE IMPORTED)
  set_target_properties(${target} PROPERTIES INTERFACE_COMPILE_DEFINITIONS ${macro})
endfunction()

function(fetched target macro)
  add_library(${macro} INTERFACE)
  add_library(${target} ALIAS ${macro})
  target_compile_definitions(${macro} INTERFACE ${macro})
endfunction()

function(hpsm)
  add_subdirectory("$ENV{HPSM_SOURCE}/lib" hpsm)
endfunction()

function(game)
  add_executable(game "${CMAKE_SOURCE_DIR}/game.c")
  target_link_libraries(game PRIVATE hpsm::sdl ${ARGN})
endfunction()

function(inner)
  add_subdirectory(inner)
endfunction()

include(./top.cmake)
file(GENERATE OUTPUT macros CONTENT "$<TARGET_PROPERTY:${ASKED},COMPILE_DEFINITIONS>")
END

# macros_of TARGET TOP [INNER]: configures with these calls in the top folder and in an inner one.
macros_of() {
    echo "$2" | tr ';' '\n' >top.cmake
    echo "${3-}" | tr ';' '\n' >inner/CMakeLists.txt
    cmake -S . -B build -Werror=dev "-DASKED=$1" "-DSDL2_DIR=$PWD/system" >said 2>&1 || cat said
    cat build/macros
}

imported='imported(SDL2::SDL2 IMPORTED)'
shared='fetched(SDL2::SDL2 DYNAMIC)'
static='fetched(SDL2::SDL2-static ARCHIVE)'

same "with no SDL of the parent's, the system's is found" SYSTEM "$(macros_of game 'hpsm(); game()')"
same 'an SDL imported before hpsm' IMPORTED "$(macros_of game "$imported; hpsm(); game()")"
same 'an SDL imported after hpsm' IMPORTED \
    "$(macros_of game "inner(); $imported; game()" 'hpsm()')"
same 'an SDL that only an inner folder can see' IMPORTED \
    "$(macros_of game 'inner()' "hpsm(); $imported; game()")"
same 'an SDL fetched after hpsm, in another folder' DYNAMIC \
    "$(macros_of game 'hpsm(); inner(); game()' "$shared")"
same 'an SDL that is only static' ARCHIVE "$(macros_of game "$static; hpsm(); game()")"
same 'of both forms, the shared one' DYNAMIC "$(macros_of game "$shared; $static; hpsm(); game()")"
same 'or the static one, if the game links that' ARCHIVE \
    "$(macros_of game "$shared; $static; hpsm(); inner()" 'game(SDL2::SDL2-static)')"
same 'an expat fetched after hpsm' OWN \
    "$(macros_of hpsm-scxml 'hpsm(); fetched(expat::expat OWN)')"
finish
