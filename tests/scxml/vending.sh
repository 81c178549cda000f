#!/bin/sh
# The example that runs a chart's scripts with Lua.
# shellcheck source=tests/support/tap.sh
. "$HPSM_SOURCE/tests/support/tap.sh"

vending=$HPSM_BUILD/demo/examples/vending
chart=$HPSM_SOURCE/demo/examples/vending.scxml
if [ ! -x "$vending" ]; then
    skip "the Lua example" "built without Lua"
    finish
    exit
fi

same "Lua runs the chart's data, scripts, actions, send and guards" "\
coin 50
  display: credit 50
choose 1
  refused
coin 3
  display: returned 3
coin 50
  display: credit 100
choose 1
  display: enjoy, and take your 30
  refill to #_depot
  cans: 12
coin 20
  display: returned 20" "$("$vending" "$chart" 2>&1)"

sed 's/credit >= price/credit >= pirce/' "$chart" >"$scratch/slip.scxml"
"$vending" "$scratch/slip.scxml" >"$scratch/out" 2>"$scratch/err"
same "a guard with an error says no" 2 "$(grep -c refused "$scratch/out")"
check "and Lua says why" grep -q 'pirce.*nil' "$scratch/err"
finish
