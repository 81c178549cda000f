# shellcheck shell=sh
# The two files: made from a bare clone, then alone in a folder with a user's program.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/package/user.sh"

cd "$scratch" || exit 1
copy_hpsm 'a clone'
end_lines_in_crlf 'a clone'

mkdir utilities
for utility in sh awk cat dirname grep mkdir mv rm; do
    ln -s "$(command -v "$utility")" utilities
done

amalgamate() {
    env "PATH=$scratch/utilities" sh 'a clone/lib/package/amalgamate.sh' "$@"
}

check 'a shell and its utilities make the files, from a clone with CRLF line ends' \
    amalgamate 'my game'
check 'make amalgamation gives the same files' diff -r "$HPSM_BUILD/amalgamation" 'my game'
check "they give hpsm's version" grep -qF "/* hpsm $VERSION," 'my game/hpsm.h'
same 'the optional libraries stay out' '' "$(grep -lE '^/\* lib/.*(scxml|sdl|cli)' 'my game'/*)"
same 'only hpsm.hpp holds C++' 'my game/hpsm.hpp' "$(grep -l '^namespace' 'my game'/*)"
check 'a second run replaces the files' amalgamate 'my game'
check 'an unknown option is bad usage' fails_with usage: amalgamate --output

mkdir mine
echo '/* My own. */' >mine/hpsm.c
check "a file of the user's own is refused" fails_with 'will not replace mine/hpsm.c' amalgamate mine
same 'and is left as it was' 'hpsm.c /* My own. */' "$(ls -A mine) $(cat mine/hpsm.c)"

rm 'a clone/lib/kit/mailbox.c'
check 'a missing source is named' fails_with 'cannot read lib/kit/mailbox.c' amalgamate 'my game'
check 'and the old files are left as they were' diff -r "$HPSM_BUILD/amalgamation" 'my game'

cd 'my game' || exit 1
sed 's|<hpsm/hpsm.h>|"hpsm.h"|' "$examples/example.c" >example.c

# shellcheck disable=SC2086
build_in_c() {
    $CC -std=c11 $warnings -c hpsm.c && $CC -std=c11 $warnings example.c hpsm.o -o example
}
check 'the two files build with no warning and no library' build_in_c
check 'a C program runs on them' prints "$examples/example.expected" ./example

if [ "$CXX" = no ]; then
    skip 'a C++ program runs on them' 'no C++ compiler'
else
    sed 's|<hpsm/hpsm.hpp>|"hpsm.hpp"|' "$HPSM_SOURCE/demo/examples/screens.cpp" >screens.cpp
    # shellcheck disable=SC2086
    check 'with hpsm.hpp they build as C++17' $CXX -std=c++17 $warnings screens.cpp hpsm.o -o screens
    check 'a C++ program runs on them' prints "$HPSM_SOURCE/tests/cpp/screens.out" ./screens
fi
finish
