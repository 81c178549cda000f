# shellcheck shell=sh
# The command on Windows: what differs there from POSIX.
. "$HPSM_SOURCE/tests/cross/wine/helpers.sh"

hpsm=$HPSM_BUILD/lib/cli/.libs/hpsm.exe
example=$HPSM_SOURCE/tests/cli/gen/example
cp "$HPSM_SOURCE/demo/examples/door.scxml" door.scxml
cp "$hpsm" hpsm.exe

# outcome COMMAND...: prints standard output on one line, then the exit status in brackets.
outcome() {
    wine "$@" >out 2>err
    status=$?
    echo "$(paste -s -d, out) [$status]"
}

# typed SCRIPT ARGUMENT...: the outcome of `hpsm run`. SCRIPT may hold printf's escapes.
typed() {
    script=$1
    shift
    printf '%b' "$script" | outcome hpsm run --guard has_key "$@"
}

# refusal COMMAND...: the exit status, and how many lines refuse to overwrite the chart.
refusal() {
    echo "$(outcome "$@" </dev/null) $(grep -c 'would overwrite the chart' err)"
}

same 'run follows a script, and ends its lines in LF' 'locked,shut,open,shut [0]' \
    "$(typed 'unlock\npush\n+3000\n' door.scxml)"
same 'a script may have CRLF' 'locked,shut [0]' "$(typed 'unlock\r\n' door.scxml)"
same 'Ctrl-Z in a file does not end it' 'locked,shut [0]' "$(typed '#\032\nunlock\n' door.scxml)"
# Text mode would take the two bytes of the first comment's letter for CRLF.
printf '\357\273\277#\340\250\215\r\nunlock\r\n' | iconv -f UTF-8 -t UTF-16LE >script
same "a script may be UTF-16, as PowerShell's are" 'locked,shut [0]' \
    "$(outcome hpsm run --guard has_key door.scxml <script)"
same 'NUL is no terminal, so there is no prompt' 'locked [0] 0' \
    "$(outcome cmd /c 'hpsm run door.scxml <NUL') $(grep -c '>' err)"

echo '<scxml' >broken.scxml
same 'check passes a good chart' ' [0]' "$(outcome hpsm check door.scxml)"
same 'it expands a pattern, and names the fault' ' [1] 1' \
    "$(outcome hpsm check '*.scxml') $(grep -c '^broken.scxml:[0-9]*: error' err)"
wine hpsm draw door.scxml >door.dot
check 'draw writes a diagram' grep -q '^digraph' door.dot
same 'view says that Windows lacks it' ' [1] 1' \
    "$(outcome hpsm view door.scxml) $(grep -c Windows err)"

mkdir in made
cp "$example/door.scxml" in
for time in first second; do
    same "gen takes backslashes, the $time time" ' [0] made/door.c made/door.h' \
        "$(outcome hpsm gen 'in\door.scxml' -o 'made\door') $(echo made/*)"
done
same 'it writes the bytes that it writes elsewhere' "$(cat "$example/door.h" "$example/door.c")" \
    "$(cat made/door.h made/door.c)"
echo mine >made/own.c
same "it keeps the program's own file, in any case of letters" ' [2] mine' \
    "$(outcome hpsm gen door.scxml -o 'made\OWN') $(cat made/own.c)"

mkdir saves
same '--save makes a file' 'locked,shut [0]' "$(typed 'unlock\n' --save 'saves\game' door.scxml)"
ln saves/game old-game
same 'it replaces the file that --restore read' 'shut,open [0]' \
    "$(typed 'push\n' --restore saves/game --save saves/game door.scxml)"
same 'the new snapshot is whole' 'open [0]' "$(typed '' --restore saves/game door.scxml)"
same 'the old one was not written over' 'shut [0]' "$(typed '' --restore old-game door.scxml)"
same 'a file that is held open is not replaced, and that is an error' ' [1] 1 locked' \
    "$(outcome cmd /c 'hpsm run --save saves\held door.scxml <NUL >saves\held') $(
        grep -c 'cannot save: Permission denied' err) $(cat saves/held)"
rm saves/held
same 'no draft is left behind' 'saves/game' "$(echo saves/*)"
same 'the draft is flushed before it takes the place' 'flush,rename through' \
    "$(disk_calls hpsm run --save saves/game door.scxml)"
same 'a snapshot can go to NUL' 'locked [0]' "$(typed '' --save NUL door.scxml)"

cp door.scxml kept.scxml
ln door.scxml linked.scxml
for name in door.scxml DOOR.SCXML 'in\..\door.scxml' "Z:$PWD/door.scxml" linked.scxml; do
    same "--save $name is refused" ' [2] 1' "$(refusal hpsm run --save "$name" door.scxml)"
done
same 'so is standard output that leads to the chart' ' [2] 1' \
    "$(refusal cmd /c 'hpsm draw door.scxml >>door.scxml')"
check 'the chart is as it was' cmp door.scxml kept.scxml

mkdir 'Zoë 日本'
cp door.scxml 'Zoë 日本/дверь.scxml'
same 'paths may be in any script' 'locked [0]' \
    "$(typed '' --save 'Zoë 日本\игра' 'Zoë 日本\дверь.scxml')"
check 'and the file has its name' test -s 'Zoë 日本/игра'
finish
