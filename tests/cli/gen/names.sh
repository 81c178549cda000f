#!/bin/sh
# Any name becomes a safe identifier or a clear error, and any text stays text.
# shellcheck source=tests/cli/gen/helpers.sh
. "$HPSM_SOURCE/tests/cli/gen/helpers.sh"

long=$(printf '%05000d' 7)
cp "$here/everything.scxml" .
chart bare <<'END'
<state id="only"/>
END
chart constant "hpsm:lean='true' initial='b c'" <<'END'
<parallel id="a">
  <onentry><log expr="1"/><if cond="true"/></onentry>
  <onexit><if cond="!true || (false &amp;&amp; !(true || false))"><log/><else/></if></onexit>
  <transition event="x" cond="false" target="a"/>
  <transition event="* x" hpsm:action="beep"/>
  <state id="b"><transition event="z" hpsm:after="0.000000001s" target="b"/></state><state id="c"/>
</parallel>
<transition event="y" hpsm:any-state="true" target="d"/>
<state id="d"><transition hpsm:after-fn="patience" hpsm:after="0.30000000000000004s" target="a"/></state>
END
chart awkward "name='a &quot;name&quot; ??/' hpsm:events='* a.* a+b'" <<END
<state id="int" hpsm:on-enter="exit" hpsm:on-exit="class" hpsm:on-update="hpsm_send">
  <onentry>
    <log label="*/ /* ??/ ??) \\" expr="one&#10;two&#13;&#9;&quot;'\\n%s&#x202E;é1&#x1F600;\\"/>
    <log expr="$long'é"/>
  </onentry>
  <transition event="int" cond="EOF || size_t || call || linux" target="a.b" hpsm:action="2nd"/>
  <transition event="key.a key.A + - ??= */ öffnen" cond="sinf &amp;&amp; _Bool" target="a_b"/>
  <transition event="done" cond="x == &quot;*/\\&quot;" target="A_B" hpsm:action="größe"/>
  <transition event="x" cond="x != &quot;*/\\&quot;" target="меню" hpsm:action="a__b"/>
  <transition event="$long" cond="$(printf 'ready || %.0s' $(seq 500))ready" target="$long"/>
</state>
<state id="a.b" hpsm:on-enter="player-dies" hpsm:on-exit="player_dies" hpsm:on-draw="main"/>
<state id="a_b" hpsm:on-enter="awkward_chart_create" hpsm:on-exit="awkward_chart_run"/>
<state id="A_B" hpsm:on-enter="awkward_chart_A_B_on_enter" hpsm:on-exit="BINDINGS"/>
<state id="меню" hpsm:data="const char *" hpsm:on-enter="open" hpsm:on-exit="end"/>
<state id="$long" hpsm:on-enter="twin_log"/>
<state id="${long}1" hpsm:on-enter="drop" hpsm:on-exit="message" hpsm:on-update="hook"/>
<state id="1st"/><state id="*/"/><state id="..."/><state/>
<transition event="back" target="int">
  <send event="x" delay="1s" id="a-b"/><send event="x" delay="1s" id="a.b"/><cancel sendid="none"/>
</transition>
END

names='everything bare constant awkward'
# generate_all OPTION...
generate_all() {
    for name in $names; do
        "$hpsm" gen "$name.scxml" -o "$name" --types charts.h "$@" 2>"$name.err" ||
            ! cat "$name.err" || return
    done
}

# has WORD...: whether the header of the awkward chart declares each.
has() {
    for word in "$@"; do
        grep -Eq "^(    |void |bool )$word( =|\()" awkward.h || ! echo "no $word" || return
    done
}

check "charts with every feature, none, and awkward names are generated" generate_all --log twin_log
check "a name that C, C++ or their libraries have taken gets the chart's in front" has \
    awkward_exit awkward_class awkward_hpsm_send awkward_EOF 'awkward_size_t_[0-9A-F]{8}' awkward_call \
    awkward_linux awkward_sinf awkward_main awkward_open awkward_end
check "so does one that is no identifier" has awkward_2nd awkward_Bool awkward_gru00f6u00dfe
check "and a cond in another language, whose operators become words" has \
    awkward_x_eq awkward_x_ne
check "a warning gives the line and the function" grep -qx \
    'awkward.scxml:2: warning: "exit" is not a safe name in C or C++, so its function is called awkward_exit' \
    awkward.err
check "a state and an event may share a name, which may be a keyword or start with a digit" has \
    AWKWARD_STATE_INT AWKWARD_EVENT_INT AWKWARD_STATE_1ST AWKWARD_EVENT_PLUS
check "names that would share an identifier each get an ending of their own" has \
    AWKWARD_STATE_A_B_1EEF715D AWKWARD_STATE_A_B_28CB39EA AWKWARD_STATE_A_B_2BE85FC2
same "and none of them gets it bare" "" "$(grep -w -e AWKWARD_STATE_A_B -e AWKWARD_EVENT_KEY_A awkward.h)"
check "but for a function that is spelt just so" has player_dies 'player_dies_[0-9A-F]{8}'
check "with a warning" grep -q '^awkward.scxml:13: warning: "a.b" and another name' awkward.err
echo "<state id='a' hpsm:on-exit='delete'/>" | chart timer
"$hpsm" gen timer.scxml -o timer 2>timer.err
check "the chart's name in front cannot make one of the C library's" grep -Eq '^void timer_delete_[0-9A-F]{8}\(' timer.h
same "no identifier is reserved" "" "$(grep -h '^\(    [A-Z].* = \|void \|bool \)' ./*.h | cut -d/ -f1 | grep __)"
same "an ordinary chart gets no warning" "" "$(cat everything.err bare.err constant.err)"
same "and no line of its code is longer than 100 columns" "" "$(awk 'length > 100' everything.[ch])"

# shellcheck disable=SC2086
check "they share a translation unit, and their hooks" build_twin $names
for name in $names; do
    check "$name is the twin of the loaded file" are_twins "$name" "$name.scxml" 2000
done
for sign in 'hook reopen' 'hook shimmer' 'duration patience' 'guard player.alive' "menu 'ready'" \
    'drop of 4: .*full'; do
    check "the comparison reached: $sign" grep -q "^$sign" everything.generated
done

# compiles_cleanly COMPILER OPTION...: each file alone, as then an unused function shows.
compiles_cleanly() {
    # shellcheck disable=SC2086
    "$@" -Wall -Wextra -pedantic -Werror $strict "-I$HPSM_SOURCE/lib/include" "-I$here" \
        -c everything.c bare.c constant.c awkward.c
}

check "they are generated without --log too" generate_all
for compiler in gcc clang; do
    if ! command -v "$compiler" >/dev/null; then
        skip "$compiler has no warning" "it is not installed"
        continue
    fi
    check "$compiler has no warning at -O0" compiles_cleanly "$compiler" -std=c11 -O0
    check "nor at -O2, with its extensions" compiles_cleanly "$compiler" -std=gnu11 -O2 -D_GNU_SOURCE
done

if [ "$CXX" = no ]; then
    skip "the headers are C++" "there is no C++ compiler"
else
    # shellcheck disable=SC2086
    printf '#include "%s.h"\n' $names >headers.cpp
    check "the headers are C++17" compile c++17 -fsyntax-only headers.cpp
    printf '#include "charts.h"\nhpsm_scxml_binding all[] = {EVERYTHING_BINDINGS};\n' >>headers.cpp
    check "and their bindings are C++20" compile c++20 "-I$here" -fsyntax-only headers.cpp
fi

# refused WHY MESSAGE: the chart on standard input is an error on its second line of content.
refused() {
    { echo '<state id="first" hpsm:on-enter="jump"/>' && cat; } | chart bad
    same "$1 is an error" " [1]" "$(outcome gen bad.scxml -o bad)$(ls bad.[ch]* 2>/dev/null)"
    check "which gives the line and the way out" said "^bad.scxml:3: error: .*$2"
}

refused "a hook and a guard of one name" 'a guard here and a hook on line 2.*rename one' <<'END'
<state id="a"><transition event="e" cond="jump"/></state>
END
refused "a hook and a type of one name" 'a type here and a hook on line 2' <<'END'
<state id="a" hpsm:data="jump"/>
END
refused "a type with no header" '"struct level".*--types HEADER' <<'END'
<state id="a" hpsm:payload="struct level"/>
END
for type in 'int); int x = (1' 'char[4]' while struct void 'a b' '*' 'größe'; do
    echo "<state id='a' hpsm:data='$type'/>" >content
    refused "the type $type" 'not the name of a C type' <content
done
refused "a guard's name that no string can hold" 'longer than 4095 bytes' <<END
<state id="a"><transition event="e" cond="g$long"/></state>
END
refused "a cond that is too deep for C" 'move a part of it into a guard' <<END
<state id="a"><transition event="e" cond="$(printf '(a || %.0s' $(seq 61))a$(printf ')%.0s' $(seq 61))"/></state>
END
refused "what the loader does not run" '<assign>' <<'END'
<state id="a"><onentry><assign location="x" expr="1"/></onentry></state>
END
finish
