# shellcheck shell=sh
# The two files of `make amalgamation`, alone in a folder with a user's program.
. "$HPSM_SOURCE/tests/support/tap.sh"

cd "$scratch" || exit 1
cp "$HPSM_BUILD/amalgamation/hpsm.h" "$HPSM_BUILD/amalgamation/hpsm.c" .
sed 's|<hpsm/hpsm.h>|"hpsm.h"|' "$HPSM_SOURCE/tests/package/example.c" >example.c
warnings='-Wall -Wextra -pedantic -Werror'

# shellcheck disable=SC2086
check 'the amalgamation builds with no warning and no library' \
    $CC -std=c11 $warnings example.c hpsm.c -o example
same 'a program runs on the amalgamation' \
    "$(cat "$HPSM_SOURCE/tests/package/example.expected")" "$(./example)"

if [ "$CXX" = no ]; then
    skip 'the amalgamated header is C++17' 'no C++ compiler'
else
    echo '#include "hpsm.h"' >user.cpp
    # shellcheck disable=SC2086
    check 'the amalgamated header is C++17' $CXX -std=c++17 $warnings -fsyntax-only user.cpp
fi
finish
