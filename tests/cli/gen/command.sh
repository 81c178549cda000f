#!/bin/sh
# hpsm gen's options and files, and the programs that its page shows.
# shellcheck source=tests/cli/gen/helpers.sh
. "$HPSM_SOURCE/tests/cli/gen/helpers.sh"

example=$here/example
cp "$example/door.scxml" "$example/main.c" "$example/no_heap.c" .
cp "$example/door.scxml" chart.c

same "it writes two files, in silence" " [0] door.c door.h" \
    "$(outcome gen door.scxml -o door)$(cat err) $(echo door.[ch]*)"
check "the header is the one that the page quotes" diff "$example/door.h" door.h
check "and so is the source" diff "$example/door.c" door.c
check "the page's program links against libhpsm alone" link game main.c door.c
same "and runs" "creak,come in,shut" "$(./game | paste -s -d,)"

# Neither the folder, the locale, the time nor the chart's line ends may show.
mkdir -p 'else where/out'
sed 's/$/\r/' door.scxml >'else where/door.scxml'
touch -t 200101010000 'else where/door.scxml'
LC_ALL=C.UTF-8 TZ=Pacific/Fiji "$hpsm" gen "$PWD/else where/door.scxml" --output='else where/out/door'
same "the output is the same from elsewhere" "$(cat door.h door.c)" "$(cat else*/out/door.h else*/out/door.c)"

sed '/^void creak/,/^}/d' main.c >mute.c
same "a missing hook is a link error" 1 "$(link mute mute.c door.c 2>&1 | grep -c -m 1 'undefined.*creak')"

cat >bare.c <<'END'
#include "plain.h"
#include <hpsm/scxml.h>
static void count(const hpsm_scxml_problem *problem, void *problems) {
    *(int *)problems += problem != NULL;
}
int main(void) {
    static const hpsm_scxml_binding bindings[] = {PLAIN_BINDINGS};
    int problems = 0;
    hpsm_scxml_desc desc = {HPSM_BINDINGS(bindings), .on_problem = count, .user = &problems};
    hpsm_scxml_destroy(hpsm_scxml_load_file("plain.scxml", &desc, NULL));
    return problems;
}
END
echo '<scxml xmlns="http://www.w3.org/2005/07/scxml"><state id="a"/></scxml>' >plain.scxml
"$hpsm" gen plain.scxml -o plain
# shellcheck disable=SC2086
check "a chart that names no function has bindings too" link bare bare.c -lhpsm-scxml $SCXML_LIBS
check "which load with no warning" ./bare

"$hpsm" gen door.scxml -o side-door.v2
cat >both.c <<'END'
#include "side-door.v2.h"
#include "main.c"
hpsm_chart *(*const create_second)(hpsm_error *) = side_door_v2_chart_create;
_Static_assert(SIDE_DOOR_V2_STATE_OPEN == 2, "the second state");
END
check "two charts share a program and their hooks" link both both.c door.c side-door.v2.c

links_from_cpp() {
    sed 's/(const int \*)\(hpsm_owner(call)\)/static_cast<const int *>(\1)/' main.c >main.cpp
    # shellcheck disable=SC2086
    compile c11 -c door.c && compile c++17 main.cpp door.o -o cpp_game "-L$libraries" \
        "-Wl,-rpath,$libraries" $LDFLAGS -lhpsm && ./cpp_game | grep creak
}

if [ "$CXX" = no ]; then
    skip "hooks may be defined in C++" "there is no C++ compiler"
else
    check "hooks may be defined in C++" links_from_cpp
fi

# needs_no_heap OPTION...
needs_no_heap() {
    link no_heap no_heap.c door.c "$@" "$libraries/libhpsm.a" && ./no_heap && nm -u no_heap >needed &&
        ! grep -E 'alloc|free|printf|puts|fwrite' needed
}

check "a chart goes in the caller's buffer, with its own on_drop" link no_heap no_heap.c door.c
check "and runs there" ./no_heap
case "$(uname) $CFLAGS $(ls "$libraries")" in
*-fsanitize* | *--coverage* | *-flto*) skip "that links no malloc or stdio" "these CFLAGS add them" ;;
Linux*libhpsm.a*)
    check "that links no malloc or stdio" needs_no_heap -O0
    check "nor when it is optimised" needs_no_heap -O2
    ;;
*) skip "that links no malloc or stdio" "this needs a static library and GNU tools" ;;
esac

# usage_error MESSAGE ARGUMENT...
usage_error() {
    message=$1
    shift
    same "bad usage exits 2: $*" " [2]" "$(outcome gen "$@")"
    check "and says: $message" said "$message"
}

mkdir taken.h
before=$(ls)
usage_error 'name the output' door.scxml
usage_error 'name a chart' -o door
usage_error 'only one chart' door.scxml door.scxml -o door
usage_error 'no option --home' door.scxml -o door --home shut
usage_error 'ends in no name' door.scxml -o 'else where/'
usage_error 'has an extension' door.scxml -o door.c
for name in 3d _door door_ a__b 'a b' 'a"b' tür ..; do
    usage_error 'cannot begin a C identifier' door.scxml -o "$name"
done
usage_error 'too long' door.scxml -o "$(printf 'a%0100d' 1)"
usage_error 'belong to the library' door.scxml -o hpsm_door
usage_error 'hide a header' door.scxml -o stdint
usage_error 'cannot stand in an #include' door.scxml -o door --types 'a.h" int x; "'
usage_error 'also the header that would be generated' door.scxml -o door --types door.h
for name in log 'a-b' label; do
    usage_error 'not a free name' door.scxml -o door --log "$name"
done
usage_error 'would overwrite the chart' chart.c -o chart
usage_error '^main.c: error: hpsm gen did not write this' door.scxml -o main
usage_error '^taken.h: error: hpsm gen did not write this' door.scxml -o taken
same "none of which wrote anything" "$before" "$(ls)"
check "or changed the program's own file" cmp main.c "$example/main.c"

unchanged() {
    cmp door.h "$example/door.h" && cmp door.c "$example/door.c" &&
        [ "$(echo door.[ch]*)" = "door.c door.h" ]
}

sed 's/target="open"/target="opne"/' door.scxml >slip.scxml
same "a chart with an error exits 1" " [1]" "$(outcome gen slip.scxml -o door)"
check "with its line" said '^slip.scxml:3: error: .*"open"'
check "and leaves the old files" unchanged

# The limit is 2 or 4 KiB, as shells count. Either way the header fits and the source does not.
sed "s|<state id=\"open\">|&<onentry><log expr='$(printf '%04000d' 1)'/></onentry>|" door.scxml >wordy.scxml
same "a disk that fills after the header exits 1" " [1]" \
    "$(ulimit -f 4 && outcome gen wordy.scxml -o door --log door_log)"
check "with the file and the cause" said '^door.c: error: cannot write: '
check "and leaves the old files" unchanged
same "a missing folder exits 1" " [1]" "$(outcome gen door.scxml -o nowhere/door)"
check "and is named" said '^nowhere/door.h: error: cannot write: '

: >door.c
ln -sf 'else where/out/door.h' door.h
same "its own files, and empty ones, are replaced" " [0]" "$(outcome gen wordy.scxml -o door)"
check "behind any link" grep -q wordy.scxml 'else where/out/door.h'
check "and without --log, a log is a comment" grep -q '/\* log: 0000*\.\.\. \*/' door.c

cp door.scxml gate
same "the chart may have the output's name" " [0]" "$(outcome gen gate -o gate)"

echo 'typedef struct { int lives; } hero;' >hero.h
echo 'typedef int event;' >event.h
chart typed <<'END'
<state id="a" hpsm:data="hero"><onentry><raise event="e"/></onentry></state>
<state id="b" hpsm:payload="event *" hpsm:data="unsigned long"/>
END
"$hpsm" gen typed.scxml -o typed --types hero.h --types event.h
# shellcheck disable=SC2086
check "--types may be repeated" compile c11 $strict -c typed.c
finish
