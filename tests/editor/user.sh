# shellcheck shell=sh
# A user of the editor example, who has a keyboard and a mouse on an X server of the test's own.
# Source tap.sh first. A step that fails adds to $scratch/stuck, which `outcome` reports.

editor=$HPSM_BUILD/demo/examples/editor/editor
editor_pid='' server_pid='' holder_pid=''
# shellcheck disable=SC2086,SC2154
trap 'kill -KILL $editor_pid $holder_pid 2>/dev/null; kill $server_pid 2>/dev/null; rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# await COMMAND...: the limit only keeps a broken editor from hanging the tests.
await() {
    [ ! -s "$scratch/stuck" ] || return 1
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        if [ "$tries" -gt 1200 ]; then
            { echo "stuck at: $*" && cat "$scratch/moves" "$scratch/errors"; } >"$scratch/stuck"
            return 1
        fi
        sleep 0.05
    done
}

start_server() {
    Xvfb -displayfd 3 -screen 0 960x600x24 -nolisten tcp -noreset 3>"$scratch/display" \
        >"$scratch/errors" 2>&1 &
    server_pid=$!
    await test -s "$scratch/display" || return
    DISPLAY=:$(cat "$scratch/display")
    export DISPLAY
}

# The editor prints each move, and `seen` holds those that have been waited for.
is_new() {
    [ "$(grep -cxF "$1" "$scratch/moves")" -gt "$(grep -cxF "$1" "$scratch/seen")" ]
}

# see MOVE: waits for the editor to print that line once more.
see() {
    await is_new "$1"
    echo "$1" >>"$scratch/seen"
}

# Makes `see` pass over all that has been printed so far.
forget_moves() {
    cp "$scratch/moves" "$scratch/seen"
}

# start FILE...: in the current folder. It can write no file over 512 blocks, as on a full disk.
start() {
    : >"$scratch/moves" && : >"$scratch/seen" && : >"$scratch/errors" && : >"$scratch/stuck"
    (
        trap '' XFSZ
        ulimit -f 512
        exec "$editor" "$@"
    ) >"$scratch/moves" 2>"$scratch/errors" &
    editor_pid=$!
    see "Toolbar: shown" &&
        xdotool search --sync --onlyvisible --name '^hpsm editor$' windowfocus --sync
}

press() {
    xdotool key "$@"
}

write() {
    xdotool type "$1"
}

# click X Y: the editor looks for the pointer as it draws, so wait for an outcome before the next.
click() {
    xdotool mousemove "$1" "$2" click 1
}

# SDL takes this signal as it does a click on the window's own close button.
close_main_window() {
    kill -TERM "$editor_pid"
}

has_ended() {
    ! kill -0 "$editor_pid" 2>/dev/null
}

# ends NAME: passes if the editor exits with 0.
ends() {
    await has_ended || kill -KILL "$editor_pid"
    wait "$editor_pid"
    status=$?
    [ "$status" = 0 ] || status="$status $(cat "$scratch/errors")"
    outcome "$1" 0 "$status"
    editor_pid=
}

# outcome NAME EXPECTED ACTUAL: also fails if a step before it did.
outcome() {
    same "$1" "$2" "$3$(cat "$scratch/stuck")"
}

# moves_of WINDOW: the states that it has been in.
moves_of() {
    sed -n "s/^$1: \([a-z]*\).*/\1/p" "$scratch/moves" | xargs
}
