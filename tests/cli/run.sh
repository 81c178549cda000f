#!/bin/sh
# hpsm run, and the command line.
# shellcheck source=tests/cli/helpers.sh
. "$HPSM_SOURCE/tests/cli/helpers.sh"

chart door <<'END'
<state id="shut">
  <transition event="open öffnen" cond="has_key" target="open"><log label="door" expr="'creak'"/></transition>
  <transition event="knock"><send event="open" delay="2s" id="answer"/></transition>
  <transition event="leave"><cancel sendid="answer"/></transition>
</state>
<state id="open"><transition hpsm:after="1s" target="shut"/></state>
END

check "--version names the version" test "$("$hpsm" --version)" = "hpsm $(sed -n 's/^PACKAGE_VERSION = //p' "$HPSM_BUILD/Makefile")"
same "--help is the same after a command" "$("$hpsm" --help)" "$("$hpsm" run --help)"
same "--help names --initial among view's options" 1 \
    "$("$hpsm" --help | sed -n '/^view:/,/^$/p' | grep -c -e --initial)"
for option in $("$hpsm" --help | grep -o -e '--[a-z-]*' | sort -u); do
    sed 's/\\-/-/g' "$HPSM_SOURCE/lib/cli/hpsm.1" | grep -q -e "$option" || echo "$option"
done >undocumented
same "the man page has every option" "" "$(cat undocumented)"
for words in '' fly run 'run door.scxml door.scxml' 'run --fast door.scxml' 'run door.scxml --save' \
    'run --home shut door.scxml' 'run --trust-hooks door.scxml' \
    'run --trace=xml door.scxml' '--hooks run door.scxml' check \
    'check --max-configurations -1 door.scxml' 'draw --format png door.scxml'; do
    # shellcheck disable=SC2086
    same "bad usage exits 2: hpsm $words" " [2]" "$(outcome $words </dev/null)"
done
same "a missing chart exits 1" " [1]" "$(typed '' nowhere.scxml)"
check "and is named" said '^nowhere.scxml: error: cannot read'

same "blank lines, comments and spaces are skipped" "shut,shut,open [0]" \
    "$(typed '\n# a comment\n  set has_key \t\n \n  # another\nopen' door.scxml)"
check "a log goes to standard error" said "^door.scxml: log: door: 'creak'$"
same "an unknown event is unhandled, in silence" "shut,shut [0]" "$(typed 'dance\n' door.scxml)$(cat err)"
same "a guard is false unless set" "shut,shut [0]" "$(typed 'open\n' door.scxml)"
same "a wait may have a fraction or a unit" "shut,open,open,open,shut [0]" \
    "$(typed 'open\n+0.5s\n+499.5\n+ 0.5\n' --guard has_key door.scxml)"

chart csi <<'END'
<state id="a&#x9B;"><transition event="e&#x9B; go" cond="g&#x85;&#x7F;" target="b&#x9B;"/></state>
<state id="b&#x9B;"><onentry><log label="&#x9B;"/></onentry><transition event="end" target="c&#x9B;"/></state>
<final id="c&#x9B;"/>
END
csi=$(printf 'csi\302\233.scxml')
mv csi.scxml "$csi"
same "control characters in names are shown as ?" \
    "  enter a??,a??,a??,  exit a??,  enter b??,b??,  exit b??,  enter c??,  exit c??,c?? [0]" \
    "$(typed 'set g\0302\0205\0177\ngo\nend\n' --hooks --trace "$csi")"
"$hpsm" check --home "$(printf 'a\302\233')" "$csi" >>err 2>&1
check "in a script from check too" said '^set g???$'
same "and none reaches standard error" 0 "$(LC_ALL=C grep -c "$(printf '\302[\200-\237]\\|\177')" err)"

chart listing "hpsm:events='play back unused key.up pad.*'" <<'END'
<state id="menu"><transition event="play key pad.a" target="game"/></state>
<state id="game"><transition event="back" target="menu"/></state>
END
same "listed events and families are sent in silence" "menu,game,game,menu,menu,menu,game [0]" \
    "$(typed 'key.up\nunused\nback\npad\npad.b.c\npad.a\n' listing.scxml)$(cat err)"
same "one that is not listed is still sent" "menu,menu,game,game,game [0]" \
    "$(typed 'paly\nkey.pu\npads\nsomersault\n' listing.scxml)"
same "with a warning that gives the nearest name" "\
<stdin>:1: warning: \"paly\" is not in the chart's hpsm:events: did you mean \"play\"?
<stdin>:2: warning: \"key.pu\" is not in the chart's hpsm:events: did you mean \"key.up\"?
<stdin>:3: warning: \"pads\" is not in the chart's hpsm:events: did you mean \"pad.*\"?
<stdin>:4: warning: \"somersault\" is not in the chart's hpsm:events" "$(cat err)"
typed '?\n? bakc\n' listing.scxml >/dev/null
same "? warns of it too" '<stdin>:2: warning: "bakc"' "$(cut -d' ' -f1-3 err)"

opens() {
    same "a script may be saved $1" "shut,open,shut [0]" "$(outcome run --guard has_key door.scxml <script)"
}
printf '\357\273\277öffnen\r\n+1000\r\n' >script && opens "with a BOM and CRLF"
printf 'öffnen\r+1000\r' >script && opens "with CR"
printf '\366ffnen\n+1000\n' >script && opens "as Latin-1"
printf '\357\273\277öffnen\r\n+1000\r\n' | iconv -f UTF-8 -t UTF-16LE >script && opens "as UTF-16LE"
printf 'öffnen\n+1000' | iconv -f UTF-8 -t UTF-16BE >script && opens "as UTF-16BE with no BOM"

for line in +soon +-5 + +1,5 +1e999 +99999999999999999999 'set has_kye'; do
    same "a bad line ends the run: $line" "shut,shut [2]" "$(typed "knock\r\n\r\n$line\r\nopen\r\n" door.scxml)"
    check "and its number is given" said '^<stdin>:3: error: '
done
same "a NUL byte is not text" "shut [2]" "$(typed 'open\0ed\n' door.scxml)"
same "--guard refuses an unknown guard" " [2]" "$(typed '' --guard key door.scxml)"
check "and lists those there are" said '"key"; it has "has_key"'
same "an endless line is refused" "shut [2]" "$(yes | tr -d '\n' | outcome run door.scxml)"
if [ -w /dev/full ]; then
    "$hpsm" run door.scxml </dev/null >/dev/full 2>err
    same "output that cannot be written exits 1" 1 $?
fi

typed '? open\n' door.scxml >/dev/null
check "? names the guard that says no" grep -q has_key out
same "? changes nothing" shut "$(typed '? open\n' --guard has_key door.scxml >/dev/null && tail -n 1 out)"
same "--trace leaves standard output alone" "shut,open [0]" "$(typed 'open\n' --trace --guard has_key door.scxml)"
same "it may be shortened to --tr" "shut,open [0]" "$(typed 'open\n' --tr --guard has_key door.scxml)"
check "and tells the move" said 'shut.*open'
typed 'knock\n' --trace=json door.scxml >/dev/null
same "--trace=json writes an object a line" "$(grep -c '' err)" "$(grep -c '^{.*}$' err)"

same "--save writes at the end of input" "shut,shut,shut [0]" "$(typed 'knock\n+1500\n' --save saved door.scxml)"
same "--restore enters nothing and keeps the time left" "shut,shut,  exit shut,  enter open,open [0]" \
    "$(typed '+499\n+1\n' --restore saved --hooks --guard has_key door.scxml)"
same "a restored send can be cancelled" "shut,shut,shut [0]" \
    "$(typed 'leave\n+600\n' --restore saved --guard has_key door.scxml)"
cp saved before
typed '+100\n+bad\n' --restore saved --save saved door.scxml >/dev/null
check "a run that fails leaves the snapshot as it was" cmp before saved
ln -s saved link
typed '+100\n' --restore link --save link door.scxml >/dev/null
same "saving through a link keeps the link" "shut,open [0]" \
    "$(test -L link && typed '+400\n' --restore saved --guard has_key door.scxml)"
head -c 20 before >short
same "a truncated snapshot is refused" " [1]" "$(typed '' --restore short door.scxml)"
same "a missing snapshot is refused" " [1]" "$(typed '' --restore nowhere door.scxml)"
sed 's/"shut"/"closed"/' door.scxml >renamed.scxml
same "a snapshot of a state that is gone is refused" " [1]" "$(typed '' --restore before renamed.scxml)"
check "with that state's name" said 'cannot restore: .*shut'
same "a snapshot that cannot be written exits 1" "shut [1]" "$(typed '' --save no/folder door.scxml)"

cp door.scxml kept.scxml
ln -s door.scxml soft
ln door.scxml hard
for name in door.scxml "$PWD/./door.scxml" soft hard; do
    same "--save over the chart is refused before it runs: ${name#"$PWD"}" " [2]" \
        "$(typed 'knock\n' --save "$name" door.scxml)"
done
check "and says why" said '--save would overwrite the chart door.scxml'
same "so it is when the link names the chart" " [2]" "$(typed '' --save door.scxml soft)"
echo knock >script
same "--save over the script is refused" " [2]" "$(outcome run --save ./script door.scxml <script)"
# shellcheck disable=SC2094
{
    for command in run draw 'check kept.scxml'; do
        # shellcheck disable=SC2086
        "$hpsm" $command door.scxml </dev/null >>hard 2>err
        same "standard output into a chart is refused: $command" "2 1" \
            "$? $(grep -c 'standard output would overwrite the chart door.scxml' err)"
    done
    "$hpsm" check door.scxml 2>>door.scxml
    same "so is standard error" 2 $?
    "$hpsm" run door.scxml <script >>script 2>err
    same "and output into the script" 2 $?
    cp before restored
    "$hpsm" run --restore restored door.scxml </dev/null >>restored 2>err
    same "or into the snapshot" 2 $?
    : >drawing
    "$hpsm" draw door.scxml <drawing >>drawing
    same "standard input is no input of draw" 0 $?
}
same "none of those was harmed" knock "$(cmp kept.scxml door.scxml && cmp before restored && cat script)"
same "a device may be both input and output" "shut [0]" "$(outcome run --save /dev/null door.scxml </dev/null)"

chart spin <<'END'
<state id="rest"><transition event="go" target="ping"/></state>
<state id="ping"><transition target="pong"/></state>
<state id="pong"><transition target="ping"/></state>
END
same "the step limit exits 1" "[1]" "$(typed 'go\n' spin.scxml | sed 's/.* //')"
check "and names the cycle" said '^<stdin>:1: error: .*p[io]ng'

chart gated <<'END'
<state id="ping"><transition cond="g" target="pong"/></state>
<state id="pong"><transition target="ping"/></state>
END
for line in foo +1 'start again'; do
    same "the step limit exits 1 whatever began the call: $line" "[1]" \
        "$(typed "set g\n$line\n" gated.scxml | sed 's/.* //')"
    check "and is reported on that line" said '^<stdin>:2: error: .*p[io]ng'
done

# times_over N TEXT
times_over() {
    yes "$2" | head -n "$1"
}
chart room <<END
<state id="page" hpsm:repeats="true" hpsm:defer="keep">
  <transition event="push" target="page" hpsm:op="push"/>
  <transition event="delay"><send event="late" delay="1s"/></transition>
  <transition event="queue">$(times_over 64 '<raise event="x"/>')</transition>
  <transition event="flood">$(times_over 5000 '<send event="x"/>')</transition>
  <transition event="back" hpsm:op="pop"/>
</state>
END
for event in push keep delay queue; do
    times_over 64 $event | outcome run room.scxml >result
    same "there is room for 64: $event" "[0]" "$(sed 's/.* //' result)$(cat err)"
done
for event in keep delay flood; do
    same "a full queue exits 1: $event" "[1]" "$(times_over 65 $event | outcome run room.scxml | sed 's/.* //')"
    check "and says so" said '^<stdin>:[0-9]*: error: '
done
same "a refused move is no failure" "page,page [0]" "$(typed 'back\n' room.scxml)"
check "but is a warning" said '^<stdin>:1: warning: '
awk 'BEGIN { for (i = 0; i < 1000; i++) printf "<state id=\"s%d\"><transition target=\"s%d\"/></state>\n", i, i + 1
    print "<state id=\"s1000\"/>" }' | chart long
same "1,000 steps come to rest" "s1000 [0]" "$(typed '' long.scxml)"

sed 's|"><transition target|"><onentry><send event="e"/></onentry><transition event="e" target|' long.scxml >sent.scxml
same "and so do 1,000 sent events" "s1000 [0]" "$(typed '' sent.scxml)"

echo '<state id="a" hpsm:on-enter="load_level"/>' | chart coded
typed '' coded.scxml >/dev/null
check "a C hook that cannot run is a warning" said '^coded.scxml:2: warning: load_level'

if script -qec true /dev/null </dev/null >/dev/null 2>&1; then
    printf '+oops\nknock\nset has_key\n' | script -qec "'$hpsm' run door.scxml" /dev/null >err
    same "a slip at a terminal is not fatal" 0 $?
    check "a terminal is told what is accepted" said 'accepts: knock leave (open) (öffnen)'
    check "and of the next timer" said 'accepts: knock leave open öffnen; next timer: +2000'
else
    skip "the prompt" "util-linux's script is not installed"
fi
chart narrow "hpsm:max-repeats='1'" <<'END'
<state id="a" hpsm:repeats="true"><transition event="more" target="a" hpsm:op="push"/></state>
END
typed 'more\nmore\nmore\n' narrow.scxml >/dev/null
check "a limit is named as a file sets it" said 'note: .*hpsm:max-NAME'

chart rooms <<'END'
<state id="title"><transition event="go" target="lobby"/></state>
<state id="online">
  <state id="lobby"><transition event="go" target="match"/></state>
  <state id="match"/>
</state>
END
same "--initial chooses where to start, and to start again" "match,match [0]" \
    "$(typed 'start again\n' --initial match rooms.scxml)"
same "--initial with no such state is bad usage" " [2]" "$(typed '' --initial loby rooms.scxml)"
check "and names it" said '--initial names "loby", which is not a state'

finish
