#!/bin/sh
# hpsm check and hpsm draw.
# shellcheck source=tests/cli/helpers.sh
. "$HPSM_SOURCE/tests/cli/helpers.sh"

# The place and level of each error and warning of the last outcome.
places() {
    grep -e ': error: ' -e ': warning: ' err | cut -d: -f1-3 | paste -s -d, -
}

# leads_to STATES HOME CHART: --home fails, and its script takes `hpsm run` to STATES.
leads_to() {
    "$hpsm" check --home "$2" "$3" >script
    [ $? = 1 ] && "$hpsm" run "$3" <script >lines && tap_equal "$1" "$(tail -n 1 lines)"
}

chart sound <<'END'
<state id="menu"><transition event="start" target="play"/></state>
<state id="play"><transition event="pause" target="paused" hpsm:op="push"/></state>
<state id="paused">
  <transition event="back" hpsm:op="pop"/>
  <transition event="quit" target="menu" hpsm:op="reset"/>
</state>
END
same "a sound chart has no problem" " [0]" "$(outcome check --strict --home menu sound.scxml)$(places)"

chart one_way <<'END'
<state id="title"><transition event="go" target="lobby"/></state>
<state id="lobby"><transition event="go" target="match"/></state>
<state id="match"><transition event="go" target="lobby"/></state>
END
same "a search from the first state enters all" " [0]" "$(outcome check --strict one_way.scxml)"
same "one from --initial need not" " [1]" "$(outcome check --strict --initial match one_way.scxml)"
check "and says what it misses" said 'title is never entered'

chart broken <<'END'
<state id="a">
  <transition event="x y z" target="a" hpsm:op="pop"/>
  <transition event="go" target="bb"/>
  <onentry><assign location="x" expr="1"/><send event="e" delay="5"/></onentry>
</state>
<state id="b"/>
<state id="b"/>
END
same "an error exits 1" " [1]" "$(outcome check broken.scxml nowhere.scxml sound.scxml)"
same "every problem of every chart is told once, by line" \
    "broken.scxml:3: error,broken.scxml:4: error,broken.scxml:5: error,broken.scxml:5: warning,broken.scxml:8: error,nowhere.scxml: error: cannot read the file" \
    "$(places)"

chart untidy <<'END'
<state id="a">
  <transition event="go" target="trap"/>
  <transition event="go" target="lost"/>
</state>
<state id="trap"/>
<state id="lost"/>
END
same "what the search finds is only a warning" " [0]" "$(outcome check untidy.scxml)"
check "a transition that never fires has its line" said '^untidy.scxml:4: warning: '
check "a state never entered has its line" said '^untidy.scxml:7: warning: .*lost'
check "a dead end has its line" said '^untidy.scxml:6: warning: .*trap'
check "and the way there" said '^untidy.scxml:6: note: to get there: go$'
same "--strict fails on a warning" " [1]" "$(outcome check --strict untidy.scxml)"
same "--home prints only the shortest script" "go [1]" "$(outcome check --home a untidy.scxml)"
same "--home refuses an unknown state" " [2]" "$(outcome check --home z untidy.scxml)"
outcome check --home menu --max-configurations 1 sound.scxml >/dev/null
check "a search that is cut short says so" said '^sound.scxml:1: warning: '

chart timed <<'END'
<state id="home"><transition event="+go" cond="armed &amp;&amp; !safe" target="wait"/></state>
<state id="wait">
  <transition event="back" target="home"/>
  <transition hpsm:after="1.2345s" cond="x&#10;&gt; 1" target="cool"/>
</state>
<state id="cool">
  <transition event="back" target="home"/>
  <transition event="*" hpsm:after="2s" target="trap"/>
</state>
<state id="trap"/>
END
check "the script replays guards, timers, wildcards and odd names" leads_to trap home timed.scxml

chart early <<'END'
<state id="boot"><transition cond="broken" target="trap"/><transition target="home"/></state>
<state id="home"/>
<state id="trap"/>
END
check "the script replays a guard that is asked at the start" leads_to trap home early.scxml

chart raises <<'END'
<state id="home"><transition event="go" target="passing"/></state>
<state id="passing">
  <onentry><if cond="jammed"><raise event="stick"/><else/><raise event="slip"/></if></onentry>
  <transition event="stick" target="trap"/>
  <transition event="slip" target="home"/>
</state>
<state id="trap"/>
END
same "the search follows raise and if" "set jammed,go [1]" "$(outcome check --home home raises.scxml)"
sed 's/"jammed"/"In(home)"/' raises.scxml >never.scxml
same "and knows what In() gives" " [0]" "$(outcome check --home home never.scxml)"
check "so the trap is never entered" said '^never.scxml:8: warning: .*trap'

chart overdue <<'END'
<state id="home"><transition event="go" target="both"/></state>
<parallel id="both">
  <transition event="back" target="home"/>
  <state id="watch"><transition hpsm:after="2s" cond="In(flash)" target="trap"/></state>
  <state id="lamp">
    <state id="dark"><transition event="press" target="flash"/></state>
    <state id="flash"><onentry><raise event="over"/></onentry><transition event="over" target="dark"/></state>
  </state>
</parallel>
<state id="trap"/>
END
check "a timer that stays due can fire in the middle of a later step" leads_to trap home overdue.scxml

chart starved <<'END'
<state id="home"><transition event="go" target="dialling"/></state>
<state id="dialling">
  <transition hpsm:after="30s" target="home"/>
  <transition hpsm:after="5s" target="dialling"/>
</state>
END
check "a timeout that a shorter one restarts is no way home" leads_to dialling home starved.scxml
sed 's/hpsm:after="5s"/hpsm:after-fn="patience"/' starved.scxml >computed.scxml
same "a computed time leaves that undecided" " [0]" "$(outcome check --home home computed.scxml)"
check "and the timers are named" said 'warning: there may be no way back .*after 30 s.*patience'
same "which --strict does not pass" " [1]" "$(outcome check --strict --home home computed.scxml)"
sed '/"30s"/d; s/target="dialling"\/>$/target="home"\/>/' computed.scxml >lone.scxml
same "alone it is a way home" " [0]" "$(outcome check --strict --home home lone.scxml)"

chart beneath <<'END'
<state id="title">
  <transition event="start" target="level"/>
  <transition event="help" target="manual" hpsm:op="push"/>
</state>
<state id="manual"><transition event="back" hpsm:op="pop"/></state>
<state id="level"><transition event="die" target="over" hpsm:op="push"/></state>
<state id="over"><transition event="ok" target="title"/></state>
END
same "a state left suspended fails --strict" " [1]" "$(outcome check --strict --home title beneath.scxml)"
check "and has its line" said '^beneath.scxml:7: warning: level stays suspended for ever'
check "and the way there" said '^beneath.scxml:7: note: to get there: start, die$'

chart named_done <<'END'
<state id="home"><transition event="go" target="job"/><transition event="ask" target="form"/></state>
<state id="job">
  <transition event="done.state.job" target="home"/>
  <state id="busy"><transition event="go" target="finished"/></state>
  <final id="finished"/>
</state>
<state id="form"><transition event="done" target="home"/></state>
END
same "plain done can be sent beside done events" " [0]" "$(outcome check --strict --home home named_done.scxml)"
sed 's/"done"/"done.state.*"/' named_done.scxml >family_done.scxml
same "but a family of them cannot" "ask [1]" "$(outcome check --home home family_done.scxml)"

chart ends <<'END'
<state id="home"><transition event="quit" target="end"/></state>
<final id="end"/>
END
same "a final state is no way home" "quit [1]" "$(outcome check --home home ends.scxml)"
same "unless --may-finish says so" " [0]" "$(outcome check --home home --may-finish ends.scxml)"

for attribute in on-enter on-exit on-pause on-resume on-update on-fixed-update on-covered-update action; do
    place='id="play"'
    [ $attribute != action ] || place='event="start"'
    sed "s/$place/& hpsm:$attribute=\"code\"/" sound.scxml >coded.scxml
    same "hpsm:$attribute leaves no proof" " [1]" "$(outcome check --strict --home menu coded.scxml)"
    check "the warning names the way out" said 'warning: .*cannot see: pass --trust-hooks'
    same "which gives a proof" " [0]" "$(outcome check --strict --trust-hooks --home menu coded.scxml)"
done
check "and says so" said 'each can get back to menu'
sed 's/id="trap"/& hpsm:on-enter="code"/' untidy.scxml >coded.scxml
same "--trust-hooks hides no fault" "go [1]" "$(outcome check --trust-hooks --home a coded.scxml)"

# block PAGE LANGUAGE: the lines of that page's code blocks of that kind.
block() {
    awk -v open="\`\`\`$2" '/^```/ { inside = $0 == open; next } inside' "$HPSM_SOURCE/docs/$1"
}

# follow PAGE CHART: saves the page's chart under that name, and runs its commands.
follow() {
    block "$1" xml >"$2"
    same "the examples of $1 print what it shows" "$(block "$1" console | grep -v '^\$ ')" \
        "$(block "$1" console | sed -n 's/^\$ //p' | PATH=${hpsm%/*}:$PATH sh)"
}
follow command.md game.scxml
follow dead-ends.md level.scxml
sed s/2s/3s/ level.scxml >longer.scxml
same "and its longer limit is proved" " [0]" "$(outcome check --strict --home menu longer.scxml)"
follow scxml.md menu.scxml

same "a misspelt event is a warning" " [0]" "$(outcome check menu.scxml)"
same "on which --strict fails" " [1]" "$(outcome check --strict menu.scxml)"
sed s/bakc/back/ menu.scxml >mended.scxml
same "until it is mended" " [0]" "$(outcome check --strict mended.scxml)"

outcome draw sound.scxml >/dev/null
check "draw writes DOT by default" grep -q '^digraph' out
if command -v dot >/dev/null; then
    check "which Graphviz reads" dot -Tsvg out
else
    skip "which Graphviz reads" "dot is not installed"
fi
outcome draw --format mermaid timed.scxml >/dev/null
check "draw writes Mermaid, with conds" grep -q 'armed' out
check "as a state diagram" grep -q '^stateDiagram' out
same "draw refuses a broken chart" " [1]" "$(outcome draw broken.scxml)"
chart hollow </dev/null
same "a chart with no states is refused" " [1]" "$(outcome check hollow.scxml)"
same "it is told so once, in a file's words" \
    "hollow.scxml:1: error: the chart has no states: put a <state> inside <scxml>" "$(cat err)"

finish
