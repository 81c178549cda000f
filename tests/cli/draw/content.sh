# shellcheck shell=sh
# What hpsm draw shows of a file.
. "$HPSM_SOURCE/tests/cli/helpers.sh"

# labels ARGUMENT...: the lines of a Mermaid diagram's labels as they would be read, less indents.
labels() {
    "$hpsm" draw --format mermaid "$@" 2>err |
        sed -n -e 's/^ *state "\(.*\)" as .*/\1/p' -e 's/^.* --> [a-z0-9]* : //p' |
        awk '{
            gsub(/#160;/, "~"); gsub(/<br>/, "\n")
            while (match($0, /#[0-9]+;/))
                $0 = substr($0, 1, RSTART - 1) sprintf("%c", substr($0, RSTART + 1) + 0) \
                    substr($0, RSTART + RLENGTH)
            print
        }'
}

chart content <<'END'
<state id="red" hpsm:on-enter="lamp_on" hpsm:on-update="count" hpsm:data="lamp">
  <onentry><send event="go" delay="2500ms" id="wait"/><log label="now" expr="'red'"/></onentry>
  <onexit><cancel sendid="wait"/></onexit>
  <transition event="go hurry" target="green" hpsm:action="beep"><raise event="lit"/></transition>
  <transition event="poke" hpsm:discard="go">
    <if cond="!(dark || In(green)) &amp;&amp; wet"><raise event="a"/><else/><raise event="b"/></if>
  </transition>
</state>
<state id="green"><initial><transition target="steady"><raise event="c"/></transition></initial>
  <state id="steady"/>
</state>
END
same "a picture shows what states and transitions do" "red
data: lamp
entry / send go after 2.5 s as wait
entry / log now 'red'
entry / lamp_on()
update / count()
exit / cancel wait
poke / stay
/ discard go
/ if !(dark || In(green)) && wet
/ ~~~raise a
/ else
/ ~~~raise b
green
green
initial / raise c
steady
go,
hurry
/ raise lit
/ beep()" "$(labels content.scxml)"

chart refused "xmlns:my='urn:my'" <<'END'
<datamodel><data id="lives" expr="3"/></datamodel>
<state id="a">
  <invoke type="scxml"><content><scxml><final id="f"/></scxml></content></invoke>
  <onentry>
    <my:blink times="2"/>
    <foreach array="keys" item="k"><script>  drop(k);
       sigh(); </script></foreach>
    <send event="hi" target="#_parent" delayexpr="later"/>
  </onentry>
  <transition event="hit" cond="lives > 1" target="b"><assign location="lives" expr="0"/></transition>
</state>
<state id="b"/>
END
same "what hpsm would not run is drawn, and marked" "chart
⚠ data lives = 3
⚠ (this sign marks what hpsm would not run)
a
⚠ invoke type=scxml
⚠ entry / blink times=2
⚠ entry / foreach array=keys item=k
⚠ entry / ~~~script drop(k); sigh();
⚠ entry / send hi after later to #_parent
b
hit [lives > 1]
⚠ cond not evaluated
⚠ / assign lives = 0" "$(labels refused.scxml)"
check "with the reason on standard error" said '^refused.scxml:4: warning: hpsm would not run this'
"$hpsm" draw refused.scxml >refused.dot 2>err
same "and that is no failure" 0 $?

long=$(printf '%060d' 0 | sed 's/0/é/g')
{
    echo "<state id='a'><onentry><log label='$long'/>"
    seq 20 | sed 's|.*|<raise event="e&"/>|'
    echo "<script/></onentry><onexit><raise event='last'/></onexit></state>"
} | chart long
same "long content is cut, and leaves room for what follows" "a
entry / log $(printf '%048d' 0 | sed 's/0/é/g')...
entry / raise e1
entry / raise e2
entry / raise e3
entry / raise e4
⚠ entry / and 17 more
exit / raise last" "$(labels long.scxml | sed 1,2d)"

chart nested <<'END'
<state id="menu"><transition event="play" target="playing"/></state>
<state id="game">
  <state id="level"><state id="playing"><transition event="quit" target="menu"/></state></state>
</state>
END
same "--levels folds what is deeper" "menu,game,holds 2 states,play (to playing),quit (from playing)" \
    "$(labels --levels 1 nested.scxml | paste -s -d , -)"
same "--subtree leaves out all but the ends of its arrows" "level,playing,menu,play,quit" \
    "$(labels --subtree level nested.scxml | paste -s -d , -)"
same "--subtree needs a state" " [2]" "$(outcome draw --subtree gme nested.scxml)"
check "and says so" said '--subtree names "gme", which is not a state'

chart awkward <<'END'
<state id="a&lt;/td&gt;"><onentry><log label="&lt;b&gt;&amp;amp;&quot;\N\]]&gt;"/></onentry>
  <transition event="go" target="b"><log label="&lt;/font&gt;"/></transition>
</state>
<state id="b"/>
END
shows() {
    "$hpsm" draw "$1" | dot -Tsvg >picture.svg && grep -F ">$2</text>" picture.svg
}
if command -v dot >/dev/null; then
    for text in 'a&lt;/td&gt;' 'entry / log &lt;b&gt;&amp;amp;&quot;\N\]]&gt;' \
        '/ log &lt;/font&gt;'; do
        check "Graphviz shows $text as text" shows awkward.scxml "$text"
    done
else
    skip "Graphviz shows content as text" "dot is not installed"
fi

finish
