# shellcheck shell=sh
# A game in C++ alone holds a copy of hpsm, builds shared libraries, and has no SDL or expat.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/package/user.sh"

cd "$scratch" || exit 1
begin_with_cmake 'add_subdirectory gives hpsm'

mkdir 'my game' && cd 'my game' || exit 1
copy_hpsm hpsm
end_lines_in_crlf hpsm

language=CXX source=game.cpp expected=$HPSM_SOURCE/tests/cpp/screens.out
cp "$HPSM_SOURCE/demo/examples/screens.cpp" game.cpp
if [ "$CXX" = no ]; then
    skip 'the game is in C++' 'no C++ compiler, so it is in C'
    language=C source=game.c expected=$examples/example.expected
    cp "$examples/example.c" game.c
fi

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.10)
project(game $language)
set(CMAKE_C_STANDARD 99)
add_subdirectory(hpsm/lib)
add_executable(game $source)
set_target_properties(game PROPERTIES C_STANDARD 11 CXX_STANDARD 17)
target_link_libraries(game PRIVATE hpsm::hpsm)
END
cat >>CMakeLists.txt <<'END'
file(GENERATE OUTPUT imposed CONTENT "$<TARGET_PROPERTY:game,COMPILE_OPTIONS>\
$<TARGET_PROPERTY:game,COMPILE_DEFINITIONS>$<TARGET_PROPERTY:game,COMPILE_FEATURES>\
${CMAKE_C_STANDARD}${CMAKE_POSITION_INDEPENDENT_CODE}${CMAKE_PROJECT_VERSION}")
END

install_into() {
    mkdir "$1" && cmake --install build --prefix "$PWD/$1" >/dev/null && ls -A "$1"
}

exported() {
    nm -D --defined-only build/hpsm/lib/libhpsm.so | awk '$3 !~ /^_/ { print $3 }'
}

check 'the game configures with no warning' \
    cmake -S . -B build -Werror=dev -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_DISABLE_FIND_PACKAGE_EXPAT=ON
check 'it builds' cmake --build build
check 'it runs' prints "$expected" build/game
same 'hpsm changes no setting of the game' 99 "$(cat build/imposed 2>&1)"
same 'and adds nothing to what the game installs' '' "$(install_into prefix 2>&1)"
same 'the shared library exports no private name' hpsm_machine_start \
    "$(exported | awk '!/^hpsm_[a-z]/ || /^hpsm_machine_start$/')"

check 'hpsm::sdl says what it lacks' \
    fails_with 'hpsm::sdl needs SDL2' cmake --build build --target hpsm-sdl
for part in scxml command; do
    check "hpsm::$part says what it lacks" \
        fails_with "hpsm::$part needs expat" cmake --build build --target "hpsm-$part"
done

echo 'libhpsm_la_SOURCES += lib/kit/added.c' >>hpsm/lib/kit/local.mk
echo 'typedef int added;' >hpsm/lib/kit/added.c
check 'the next build takes a source that was added to a local.mk' \
    sh -c 'cmake --build build | grep "kit/added\.c"'
finish
