# shellcheck shell=sh
# The starter, played through every screen with no display. See starter_player.c for the keys.
. "$HPSM_SOURCE/tests/support/tap.sh"

unset DISPLAY WAYLAND_DISPLAY
export SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software
cd "$scratch" || exit 1

# play KEY...: leaves the screens in screens and the inspector's text in inspector, and prints the
# exit status with any errors.
play() {
    STARTER_KEYS=$* "$HPSM_BUILD/tests/demo/starter_player" >out 2>err
    echo "$?$(cat err)"
    sed '/^---/,$d' out >screens
    sed '1,/^---/d' out >inspector
}

names() {
    cut -d' ' -f1 screens | xargs
}

check "the starter takes 200 lines at most" \
    test "$(wc -l <"$HPSM_SOURCE/demo/examples/starter.c")" -le 200

same "it plays to its end in silence" 0 \
    "$(play Return Q Escape Q Escape Escape Escape Q Return Escape)"
same "pause and the question each go back, and a yes leaves the level" \
    "menu loading playing paused confirm paused playing paused confirm menu" "$(names)"
same "every screen comes in with an effect" "effect" "$(cut -d' ' -f2 screens | sort -u)"
same "each of the first five screens has a picture of its own" 5 \
    "$(head -n 5 screens | cut -d' ' -f3 | sort -u | grep -c .)"
check "the inspector has followed the flow" grep -q "reset: confirm -> menu" inspector
same "a key that a screen has no use for is no refusal" "" "$(grep -A8 REFUSALS inspector)"

# The first block falls on the paddle, unless that moves away.
same "closing the window ends it in silence" 0 \
    "$(play Return wait wait Return +Left Return +Right Escape)"
same "a miss ends the game, which can be played again or left" \
    "menu loading playing game_over playing game_over playing game_over menu" "$(names)"
same "game over shows the score, which the arrows change" "1 2 2" \
    "$(awk '$1 == "game_over" { if (!($3 in seen)) seen[$3] = ++n; print seen[$3] }' screens | xargs)"
same "a key that is only held is no refusal" "" "$(grep -A8 REFUSALS inspector)"

play Return away >/dev/null
same "losing the focus while it loads pauses the level as that begins" "menu loading paused" "$(names)"

export SDL_VIDEODRIVER=none
same "when SDL cannot start, it says so and fails" "1 1" \
    "$(play | head -c 1) $(grep -c 'The game cannot run: .*none' err)"

finish
