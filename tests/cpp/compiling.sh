# shellcheck shell=sh
# What the C++ interface refuses to compile, and programs that need flags of their own.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/program.sh"

if [ "$CXX" = no ]; then
    skip 'the C++ interface' 'no C++ compiler'
    finish
    exit
fi
cd "$scratch" || exit 1

prints_screens() {
    "$HPSM_BUILD/demo/examples/screens" >printed && diff "$HPSM_SOURCE/tests/cpp/screens.out" printed
}
check 'the screens example prints what it should' prints_screens

# Each line of mistakes.cpp that ends in a comment must be refused, with the comment's words.
mistakes=$HPSM_SOURCE/tests/cpp/mistakes.cpp
# clang would stop at twenty errors.
no_limit=$($CXX --version | grep -q clang && echo -ferror-limit=0)
compile c++17 -DMISTAKES ${no_limit:+"$no_limit"} -fsyntax-only "$mistakes" >refusals 2>&1

# is_refused LINE WORDS
is_refused() {
    grep -q "mistakes.cpp:$1:" refusals && grep -q "error: .*$2" refusals && return
    cat refusals
    return 1
}

check 'the program with no mistakes compiles' compile c++20 -fsyntax-only "$mistakes"
grep -n '; // ' "$mistakes" | while IFS=: read -r line text; do
    echo "$line ${text##*// }"
done >expected
while read -r line words; do
    check "line $line of mistakes.cpp is refused: $words" is_refused "$line" "$words"
done <expected

needs_cpp17() {
    echo '#include <hpsm/hpsm.hpp>' >old.cpp
    compile c++14 -E old.cpp 2>&1 >/dev/null | grep 'needs C++17'
}
check 'an older C++ is told what it lacks' needs_cpp17

# Only an optimiser reuses the memory of a temporary.
keeps_payload() {
    CXXFLAGS="$CXXFLAGS -O2" build_program c++20 "$HPSM_SOURCE/tests/cpp/kept_payload.cpp" kept &&
        ./kept
}
check "a message keeps a macro's payload at -O2" keeps_payload
finish
