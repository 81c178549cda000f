#!/bin/sh
# Programs whose chart is edited while they run: the lamp example, and one with a generated header.
. "$HPSM_SOURCE/tests/support/tap.sh"

cd "$scratch" || exit 1

# save SED-SCRIPT: edits the lamp's chart as an editor does that writes beside it and renames.
save() {
    sed "$1" "$HPSM_SOURCE/demo/examples/lamp.scxml" >new.scxml && mv new.scxml lamp.scxml
}

# says PATTERN: waits for the lamp to print such a line.
says() {
    tries=0
    until grep -q "$1" said; do
        tries=$((tries + 1))
        [ "$tries" -lt 600 ] || { cat said && return 1; }
        sleep 0.05
    done
}

save 's/"2s"/"1000s"/'
"$HPSM_BUILD/demo/examples/lamp" lamp.scxml >said 2>&1 &
lamp=$!
trap 'kill "$lamp" 2>/dev/null; rm -rf "$scratch"' EXIT
check "the lamp starts" says '^on, for 1000.00 s more$'
save 's/"2s"/"500s"/'
check "a tuned timeout keeps the time that has passed" says '^reloaded: on, for 4[0-9][0-9]\...'
save 's/target="off"/target="of"/'
check "a slip is reported with its line" says '^lamp.scxml:5: .*"of"'
save 's/"2s"/"1ms"/; s/"1s"/"700s"/'
check "the old chart has run on, and an overdue timeout fires" says '^off, for 700.00 s more$'

door=$HPSM_SOURCE/tests/cli/gen/example/door.scxml
more='s|<state id="shut">|<state id="new"/>&<transition event="kick" target="new"/>|'
sed "$more"'; s/name="door"/initial="shut"/' "$door" >door.scxml
sed 's/kick/& bash/; s/1\.5s/4s/' door.scxml >next.scxml
same "a generated header's ids hold for an edited file" "creak,open,for 4 s" \
    "$("$HPSM_BUILD/tests/scxml/watch_generated" | paste -s -d,)"

# first_id EDIT: the id that hpsm gen gives to "pull", which the chart lists.
first_id() {
    sed "$1"'; s/name="door"/hpsm:events="pull kick"/' "$door" >listed.scxml &&
        "$HPSM_BUILD/lib/cli/hpsm" gen listed.scxml -o listed && grep EVENT_PULL listed.h
}
same "a listed event keeps its id in C that is generated again" "    LISTED_EVENT_PULL = 1," \
    "$(first_id "$more")"
finish
