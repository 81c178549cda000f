#!/bin/sh
# Which files that hpsm refuses to run can still be shown, and what is said of them.
# shellcheck source=tests/cli/helpers.sh
. "$HPSM_SOURCE/tests/cli/helpers.sh"

# is_only_shown CAUSE: odd.scxml is refused for running, and drawn with that warning.
is_only_shown() {
    ! "$hpsm" run odd.scxml </dev/null &&
        "$hpsm" draw odd.scxml >out 2>err && said "warning: hpsm would not run this: .*$1"
}

while IFS='|' read -r cause body; do
    echo "$body" | chart odd
    check "shown with a warning: $body" is_only_shown "$cause"
done <<'END'
<data> needs|<datamodel><data id="x"/></datamodel><state><transition event="e" cond="x"/></state>
<script> needs|<script src="nowhere.js"/><state/>
<assign> needs|<state><onexit><if cond="a"><else/><assign location="x"/></if></onexit></state>
<foreach> repeats|<state><onentry><foreach array="a"><raise event="e"/></foreach></onentry></state>
child session|<state id="a"><invoke><content><scxml><state id="a"/></scxml></content><finalize/></invoke></state>
<donedata>|<final><donedata><param name="p"/></donedata></final>
<content> needs|<state><onentry><send event="e"><content>text</content></send></onentry></state>
<send eventexpr>|<state><onentry><send eventexpr="e"/></onentry></state>
<cancel sendidexpr>|<state><onentry><cancel sendidexpr="e"/></onentry></state>
its own machine|<state><onentry><send event="e" target="#_parent"/></onentry></state>
write a time|<state><onentry><send event="e" delay="'1s'"/></onentry></state>
lacks its event|<state><onentry><raise/></onentry></state>
not an SCXML element|<state><defer event="e"/></state>
cannot stand inside|<final id="f"><transition target="f"/></final>
did you mean target|<state id="a"><transition event="e" taget="a"/></state>
one of|<state id="a"><transition event="e" type="local" hpsm:op="jump" target="a"/></state>
In() names|<state><transition event="e" cond="In(variable)"/></state>
no space in it|<state id="main menu"><transition event="e" target="main menu"/></state>
from a draft|<state final="true"/>
keep one|<state initial="b"><initial><transition target="b"/></initial><state id="b"/></state>
needs a <transition>|<state><initial/><state/></state>
cannot have cond|<state><initial><transition cond="c" target="b"/></initial><state id="b"/></state>
cannot run anything|<initial><transition target="a"><log/></transition></initial><state id="a"/>
shown as a <state>|<parallel><final/><state/></parallel>
shown as a <state>|<history><transition target="a"/></history><state id="a"/>
shown as a <state>|<state><history type="deep"/></state>
no initial state|<parallel initial="c"><state><state/><state id="c"/></state></parallel>
names "inner"|<state src="nowhere.scxml" initial="inner"><transition event="e" target="inner"/></state>
no other file|<state><include xmlns="http://www.w3.org/2001/XInclude" href="a"/><transition target="inner"/></state>
reads urn:hpsm:1|<state xmlns:h="urn:hpsm:2" h:repeats="true"/>
END

echo '<state id="secret"/>' >more.xml
echo '<!DOCTYPE scxml [<!ENTITY more SYSTEM "more.xml">]><scxml><state/>&more;</scxml>' >odd.scxml
check "an external entity is shown with a warning" is_only_shown "external entity"
same "and is not read" 0 "$(grep -c secret out)"

echo '<state id="a"/><state id="b"/>' | chart odd "initialstate='b'"
"$hpsm" draw --format mermaid odd.scxml 2>err | grep -F '[*]' >draft
echo '<state id="a"/><state id="b"/>' | chart odd "initial='b'"
same "a draft's initialstate is where the picture starts" \
    "$("$hpsm" draw --format mermaid odd.scxml | grep -F '[*]' || echo no start)" "$(cat draft)"

while IFS='|' read -r cause body; do
    echo "$body" | chart unsound
    same "not shown: $body" " [1]" "$(outcome draw unsound.scxml)"
    check "as $cause" said "error: .*$cause"
done <<'END'
no states|<script/>
used twice|<state id="a"/><state id="a"/>
is not a state|<state><invoke src="b.scxml"/><transition target="b"/></state>
not inside|<state id="a"/><state initial="a"><state/></state>
bad XML|<state><invoke></state>
END

real=$HPSM_SOURCE/../shared/charts
if [ -d "$real" ]; then
    for file in "$real"/*.scxml; do
        cp "$file" odd.scxml
        check "${file##*/} is refused, yet drawn" is_only_shown ""
    done
else
    skip "real charts are refused, yet drawn" "there is no ../shared/charts"
fi
finish
