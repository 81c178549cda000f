# shellcheck shell=sh
# The editor example, worked with keys and clicks in a real window.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/editor/user.sh"

give_up() {
    skip "the editor works in a window" "$1"
    finish
    exit
}

[ -x "$editor" ] || give_up "it was not built: it needs Dear ImGui 1.86"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
same "with no display, it says so and fails" "1 1" \
    "$("$editor" 2>"$scratch/errors"; echo "$? $(grep -c '^editor: cannot open a window' "$scratch/errors")")"

for tool in Xvfb xdotool; do
    command -v "$tool" >/dev/null || give_up "$tool is not installed"
done
start_server || { cat "$scratch/stuck" && exit 1; }
export SDL_VIDEODRIVER=x11 MESA_SHADER_CACHE_DISABLE=true
# D-Bus and Mesa leak. Mesa is unloaded before a sanitizer could name it, so the leaks are named by
# the calls, which neither the editor nor the kit makes.
printf 'leak:realloc\nleak:calloc\n' >"$scratch/leaks"
export LSAN_OPTIONS="suppressions=$scratch/leaks"
mkdir "$scratch/files"
cd "$scratch/files" || exit 1

# The first document lies from 40,80 to 640,460, and the second 90 to the right and 40 down.
click_first() { click 80 300; }
click_start_of_first() { click 64 185; }
click_second() { click 700 300; }
click_overlap() { click 400 420; }
open_first_menu() { click 80 138 && see "File menu: shown"; }
click_save_as() { click 100 205; }
click_second_cross() { click 708 135; }
click_discard() { click 480 335; }

# Typing, saving and "unsaved changes".
printf 'caf\303\251\r\n\357\277\275' >real.txt
chmod 640 real.txt
ln -s real.txt link.txt
start link.txt
see "real.txt: shown"
write "one "
press ctrl+s
see "Toast: shown"
outcome "what is typed is saved, and the other bytes stay as they were" \
    "$(printf 'one caf\303\251\r\n\357\277\275')" "$(cat real.txt)"
outcome "saving keeps a link and the file's mode" "./link.txt ./real.txt" \
    "$(find . -type l) $(find . -type f -perm 640)"
see "Toast: closed"
outcome "a toast comes and goes by itself" "loading opening shown closing closed" "$(moves_of Toast)"
write "two "
press Escape
see "Unsaved changes: shown"
outcome "Back on unsaved changes asks, and leaves the document open" "loading opening shown" \
    "$(moves_of real.txt)"
write "lost"
press ctrl+s Escape
see "Unsaved changes: closed"
outcome "a blocked document hears no shortcut" "one caf" "$(head -c 7 real.txt)"
write "three "
press Escape
see "Unsaved changes: shown"
press Return
see "real.txt: closed"
outcome "Cancel gives the keys back with the text intact, and Save saves and closes" \
    "one two three" "$(head -c 13 real.txt)"
press ctrl+o
write "real.txt"
press Return
see "real.txt: shown"
write "four "
click_second_cross
see "Unsaved changes: shown"
click_discard
see "real.txt: closed"
outcome "the close button asks too, and Discard leaves the file alone" "one two three" \
    "$(head -c 13 real.txt)"
press ctrl+q
ends "with nothing unsaved, quitting ends it at once"

# Order, focus and the popup.
start a.txt b.txt
see "b.txt: shown"
write "1"
press ctrl+s
see "Toast: shown"
click_first
write "2"
press ctrl+s
await test -s a.txt
outcome "the top document has the keys, under a toast too, and a click raises another" "2 1" \
    "$(cat a.txt) $(cat b.txt)"
click_overlap
write "3"
press ctrl+s
await grep -q 3 a.txt b.txt
outcome "where documents overlap, a click goes to the raised one" "23 1" "$(cat a.txt) $(cat b.txt)"
open_first_menu
press Escape
see "File menu: closed"
outcome "Back closes the popup and not its parent" "loading opening shown" "$(moves_of a.txt)"
open_first_menu
click_second
see "File menu: closed"
write "4"
press ctrl+s
await grep -q 4 a.txt b.txt
outcome "a click elsewhere closes the popup, and counts there" "23 14" "$(cat a.txt) $(cat b.txt)"
press ctrl+o
write "./a.txt"
press Return
write "5"
press ctrl+s
await grep -q 5 a.txt b.txt
outcome "opening an open file raises its window, with the cursor where it was" "235 loading opening shown" \
    "$(cat a.txt) $(moves_of a.txt)"
see "Open: closed"
open_first_menu
click_save_as
see "Save as: shown"
write "b.txt"
press Return
see "Save as: closed"
outcome "Save as replaces no other file" \
    "14 editor: Cannot save as b.txt: It exists already. Choose another name." \
    "$(cat b.txt) $(grep ^editor: "$scratch/errors")"
open_first_menu
click_save_as
see "Save as: shown"
write "c.txt"
press Return
write "6"
press ctrl+s
await grep -qs 6 a.txt c.txt
outcome "after Save as, the document is the new file's" "235 2356" "$(cat a.txt) $(cat c.txt)"

# Quitting.
see "Save as: closed"
write "7"
press ctrl+o
write "b.txt"
press Return Home
write "8"
press ctrl+q
see "Unsaved changes: shown"
click_start_of_first
press Escape
see "Unsaved changes: closed"
write "9"
press ctrl+s
await grep -q 9 b.txt c.txt
outcome "Cancel stops the quitting, and a click under the question did nothing" "14 235679" \
    "$(cat b.txt) $(cat c.txt)"
forget_moves
write "0"
press ctrl+o
see "Open: shown"
close_main_window
see "Unsaved changes: shown"
press ctrl+d
see "c.txt: closed"
press Return
ends "closing the main window asks about each unsaved document, and then ends"
outcome "each document got its own answer" "814 235679" "$(cat b.txt) $(cat c.txt)"

# A full disk.
seq 100000 >large.txt
start large.txt
see "large.txt: shown"
write "x"
press ctrl+q
see "Unsaved changes: shown"
press Return
see "Toast: shown"
outcome "a failed save says why" \
    "editor: Cannot save large.txt: File too large. Try again, or use Save as." \
    "$(grep ^editor: "$scratch/errors")"
outcome "it leaves the file whole, and no other behind" "$(seq 100000 | cksum)" \
    "$(cksum <large.txt)$(find . -name '.editor*')"
press Right shift+ctrl+End Delete ctrl+s
await grep -q x large.txt
outcome "it stops the quitting and keeps the text" "x1" "$(cat large.txt)"
press ctrl+q
ends "once that is saved, it can quit"

# Files that cannot be read.
mkdir folder
printf 'fine\n\377\n' >latin.txt
printf '\360\237\230\200' >emoji.txt
printf 'a\n\nb\000c' >binary
seq 1000000 >huge.txt
start folder huge.txt binary emoji.txt a.txt/below latin.txt
damaged="is not UTF-8 text, or has a character that this editor cannot keep, such as an emoji"
see "folder: failed: It is a folder or a device, not a file"
see "huge.txt: failed: It is larger than 4 MB, the most that this editor takes"
see "binary: failed: Line 3 $damaged"
see "emoji.txt: failed: Line 1 $damaged"
see "below: failed: Not a directory"
see "latin.txt: failed: Line 2 $damaged"
outcome "each file that cannot be read, or would be damaged, says why" 6 \
    "$(grep -c ': failed: ' "$scratch/moves")"
echo mended >latin.txt
press Return
see "latin.txt: shown"
write "is "
press ctrl+s
see "Toast: shown"
outcome "a mended file can be tried again" "is mended" "$(cat latin.txt)"
press ctrl+q
ends "it quits with failed windows open"

# A slow disk.
"$HPSM_BUILD/tests/editor/hold_file" b.txt >"$scratch/held" &
holder_pid=$!
await test -s "$scratch/held"
if [ "$(cat "$scratch/held")" = held ]; then
    start a.txt b.txt
    see "a.txt: shown"
    press Escape
    see "b.txt: closed"
    write "on "
    press ctrl+s
    see "Toast: shown"
    outcome "a document that is still loading holds nothing up, and can be closed" "on 235" \
        "$(cat a.txt)"
    press ctrl+q
    see "a.txt: closed"
    kill "$holder_pid"
    ends "it ends cleanly once the cancelled load has"
else
    skip "a document that is still loading holds nothing up" "this system has no file leases"
fi
holder_pid=

finish
