# shellcheck shell=sh
# The demo on Windows. Its tour saves and continues a game, keeps scores, and loses its server.
. "$HPSM_SOURCE/tests/cross/wine/helpers.sh"

export SDL_VIDEODRIVER=dummy
cp /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf font.ttf
pictures=$HPSM_BUILD/tour/Zoë
rm -rf "$pictures"

# demo ARGUMENT...: leaves the output in out, and prints the exit status and any errors.
demo() {
    wine "$HPSM_BUILD/demo/.libs/hpsm-demo.exe" --font font.ttf "$@" >out.crlf 2>err
    echo "$?$(tr -d '\r' <err)"
    tr -d '\r' <out.crlf >out
}

same 'the tour succeeds in silence' 0 \
    "$(demo --tour "Z:$(echo "$pictures" | sed 's|/|\\|g')" --log --record tour.rec)"
mv out tour.log
for move in 'flow: menu -> paused' 'scores: opening -> shown' \
    'connection: connected -> reconnecting' 'connection: connecting -> connected'; do
    check "it logs $move" grep -qx "$move" tour.log
done
same 'it saves 13 different pictures' 13 \
    "$(cksum "$pictures"/*.png | cut -d ' ' -f 1 | sort -u | grep -c .)"
same 'it leaves no temporary folder' '' "$(find "$WINEPREFIX/drive_c" -name 'hpsm-tour-*')"

echo old >replay.trace
same 'its recording replays' 0 "$(demo --replay tour.rec --log --trace replay.trace)"
check 'with the same moves' cmp tour.log out
same 'and a trace in place of the old one' '{"kind":"trace","format":"hpsm","version":1}' \
    "$(head -n 1 replay.trace)"
same 'a trace does not overwrite the recording' \
    '1hpsm-demo: --trace would overwrite tour.rec, which --replay names' \
    "$(demo --replay tour.rec --trace TOUR.REC)"
released=$HPSM_SOURCE/tests/demo/recordings/every-screen
same 'a recording from Linux replays' 0 "$(demo --replay "$released.rec" --log)"
check 'with the moves that it made there' diff "$released.moves" out

mkdir saves
echo old >saves/game
same 'a save is flushed, and takes the place of the old one' 'flush,rename through saves/game text' \
    "$(disk_calls "$HPSM_BUILD/tests/demo/.libs/use_folder.exe" write saves game) $(
        echo saves/*) $(cat saves/game)"
finish
