# shellcheck shell=sh
# hpsm-demo from the command line: options, the tour, and replays.
. "$HPSM_SOURCE/tests/support/tap.sh"

unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
mkdir "$scratch/home" "$scratch/tmp"
export HOME="$scratch/home" XDG_DATA_HOME="$scratch/home" TMPDIR="$scratch/tmp"
cd "$scratch" || exit 1

# demo ARGUMENT...: leaves the output in out and err, and prints the exit status.
demo() {
    "$HPSM_BUILD/demo/hpsm-demo" "$@" >out 2>err
    echo $?
}

# refuses NAME STATUS MESSAGE ARGUMENT...
refuses() {
    name=$1 expected="$2 1" message=$3
    shift 3
    same "$name" "$expected" "$(demo "$@") $(grep -c "^hpsm-demo: .*$message" err)"
}

same "--help succeeds on standard output" "0 usage: hpsm-demo [OPTION...]" \
    "$(demo --help) $(head -n 1 out)"
same "--version gives the version" "0 1" "$(demo --version) $(grep -c '^hpsm-demo [0-9.]*$' out)"
refuses "an unknown option is bad usage" 2 "unknown option --lag" --lag
refuses "a stray argument is bad usage" 2 "unknown argument here" here
refuses "a missing path is bad usage" 2 "--tour needs a path" --tour
refuses "an option is not taken for a path" 2 "--tour needs a path" --tour --log
refuses "an empty path is bad usage" 2 "--font needs a path" --font=
refuses "a flag takes no value" 2 "--log takes no value" --log=yes
refuses "an unknown letter is named" 2 "unknown option -x" -xh
refuses "a replay cannot be recorded" 2 "--replay cannot be used" --replay a --record b
refuses "--t is still short for --tour" 2 "--tour needs a path" --t
refuses "a trace needs a path" 2 "--trace needs a path" --trace --log
refuses "a trace does not share standard output" 2 "--log cannot share" --trace - --log
refuses "a trace that cannot be made is named" 1 "cannot write the trace no/where: No such" \
    --tour pictures --trace no/where
refuses "a missing font is named" 1 "cannot use the font none.ttf" --font=none.ttf --tour pictures
echo '<fontconfig/>' >no-fonts.conf
export FONTCONFIG_FILE="$scratch/no-fonts.conf"
refuses "having no font is an error that names the way out" 1 "found no font.*--font" --tour pictures
unset FONTCONFIG_FILE
refuses "a folder that cannot be made is named" 1 "/dev/null" --tour /dev/null/pictures
refuses "a recording that cannot be made is named" 1 "no/where" --tour pictures --record no/where
refuses "a missing recording is named" 1 "none.rec" --replay none.rec
refuses "with no display there is no game, but a way out" 1 "no display.*--tour"
export SDL_VIDEODRIVER=none
refuses "a video driver that was asked for is not replaced" 1 "cannot start SDL" --replay none.rec
unset SDL_VIDEODRIVER

same "the tour succeeds in silence" "0 " "$(demo --tour deep/pictures --log --record tour.rec --trace tour.trace) $(cat err)"
mv out tour.log
for move in 'flow: menu -> playing' 'flow: playing -> paused' 'flow: playing -> game_over' \
    'flow: game_over -> menu' 'connection: connected -> reconnecting' \
    'connection: connecting -> connected' 'scores: loading -> failed'; do
    check "the tour logs $move" grep -qx "$move" tour.log
done
for window in help scores; do
    same "$window goes through the states of a window that fades" "7" \
        "$(grep -E "^$window: .* -> (loading|opening|shown|hiding|hidden|closing|closed)$" tour.log | cut -d' ' -f4 | sort -u | grep -c .)"
done
same "the log holds moves alone" "" "$(grep -Ev '^[a-z]+: [a-z_]+ -> [a-z_]+$' tour.log)"
same "each move begins where its machine's last one ended, across Continue too" "" \
    "$(awk '$1 in at && at[$1] != $2; { at[$1] = $4 }' tour.log)"
same "the tour saves 13 different PNG files" "13" \
    "$(for picture in deep/pictures/*.png; do
        head -c 4 "$picture" | grep -q PNG && cksum <"$picture"
    done | sort -u | grep -c .)"

same "the trace has every machine, by name" \
    "connection,$(seq -f 'enemy %g' 12 | LC_ALL=C sort | paste -sd, -),flow,help,player,scores" \
    "$(sed -n 's/.*"machine":"\([^"]*\)","kind":"attach".*/\1/p' tour.trace | LC_ALL=C sort -u | paste -sd, -)"
same "it has each chart once, with one for both windows, and an end" '5 {"kind":"end"}' \
    "$(grep -c '^{"kind":"chart"' tour.trace) $(tail -n 1 tour.trace)"
check "it has the flow's moves" \
    grep -q '"machine":"flow","kind":"move".*"op":"push","from":"playing","to":"paused"' tour.trace

export SDL_VIDEODRIVER=dummy
echo old >replay.trace
refuses "a missing recording is named with a trace too" 1 "none.rec" --replay none.rec --trace replay.trace
same "that leaves the old trace alone" old "$(cat replay.trace)"
same "the recording replays" "0 " "$(demo --replay tour.rec --log --trace replay.trace) $(cat err)"
check "the replay makes the same moves" cmp tour.log out
check "and the same trace, in place of the old one" cmp tour.trace replay.trace
cp tour.rec kept.rec
ln -s tour.rec link.rec
refuses "a trace does not overwrite the recording that plays" 1 "would overwrite tour.rec" \
    --replay tour.rec --trace link.rec
refuses "nor one that is to be made" 1 "would overwrite tour.rec" --record tour.rec --trace ./tour.rec
check "the recording is as it was" cmp kept.rec tour.rec
{
    "$HPSM_BUILD/demo/hpsm-demo" --replay tour.rec --trace - 2>err
    echo $? >status
} | head -n 1 >out
same "the game outlives a reader that goes away" '0 {"kind":"trace","format":"hpsm","version":1}' \
    "$(cat status) $(cat err out)"
if [ -c /dev/full ]; then
    refuses "a full disk is told" 1 "cannot write the trace /dev/full: No space" \
        --replay tour.rec --trace /dev/full
else
    skip "a full disk is told" "there is no /dev/full"
fi
head -c "$(($(wc -c <tour.rec) / 2))" tour.rec >half.rec
refuses "a recording that was cut short plays, and says so" 0 "cut short" --replay half.rec
# Version 1.0.0 recorded these, with settings and scores in those encodings.
for encoding in utf-16le utf-16be latin-1; do
    same "a released recording of $encoding files replays" "0 " \
        "$(demo --replay "$HPSM_SOURCE/tests/demo/recordings/$encoding.rec") $(cat err)"
done
# Version 1.0.0 recorded this in a window. It visits every screen, continues a saved game, and has
# keys pressed within 0.05 s of a change of screen. The log is what that version printed.
released=$HPSM_SOURCE/tests/demo/recordings/every-screen
same "a released recording of every screen replays" "0 " \
    "$(demo --replay "$released.rec" --log) $(cat err)"
check "it makes the moves that it made then" diff "$released.moves" out
# Version 1.0.0 recorded this too. It hides each window and shows it again.
released=$HPSM_SOURCE/tests/demo/recordings/hidden-windows
same "a released recording of hidden windows replays" "0 " \
    "$(demo --replay "$released.rec" --log) $(cat err)"
check "they come back as they did then" diff "$released.moves" out
refuses "another kind of file is not replayed" 1 "recording" --replay tour.log
same "tours and replays leave no file of their own" "" "$(find home tmp -mindepth 1)"

finish
