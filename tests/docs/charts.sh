# shellcheck shell=sh
# Each chart in the docs and the examples is valid SCXML 1.0.
#
# The W3C's schema is not ours to ship, and no package carries it, so the charts are held to a
# narrower grammar. Set SCXML_SCHEMA to the path of a copy of scxml.xsd to check with that too.
. "$HPSM_SOURCE/tests/support/tap.sh"

if ! command -v xmllint >/dev/null; then
    skip "the docs' charts are valid" "xmllint is not installed"
    finish
    exit
fi

# extract FILE: writes each chart in its code blocks or C strings to $scratch/found/LINE.
extract() {
    rm -rf "$scratch/found" && mkdir "$scratch/found"
    awk -v folder="$scratch/found" '
        FILENAME ~ /\.md$/ && /^ *```/ { fenced = !fenced }
        !chart && (fenced && /^ *<scxml[ >]/ || /"<scxml[ >]/) {
            chart = folder "/" FNR
            quoted = /"<scxml/
        }
        chart {
            if (quoted) {
                sub(/^[^"]*"/, ""); sub(/"[^"]*$/, ""); gsub(/\\n/, ""); gsub(/\\"/, "\"")
            }
            print >chart
            if (/<\/scxml>/) chart = ""
        }' "$1"
}

# States, data and sends share one set of ids.
has_unique_ids() {
    twice='//*[namespace-uri() = namespace-uri(/*)][@id = following::*/@id or @id = descendant::*/@id]'
    tap_equal "" "$(xmllint --nonet --xpath "string($twice/@id)" "$1")"
}

is_valid() {
    xmllint --nonet --noout --relaxng "$HPSM_SOURCE/tests/docs/portable.rng" "$1" &&
        has_unique_ids "$1" || return
    [ -z "${SCXML_SCHEMA-}" ] || xmllint --nonet --noout --schema "$SCXML_SCHEMA" "$1"
}

cd "$HPSM_SOURCE" || exit 1
found=
for file in README.md docs/*.md $(find demo -name '*.c' -exec grep -l '"<scxml' {} +); do
    extract "$file"
    for chart in "$scratch"/found/*; do
        [ -f "$chart" ] || continue
        check "the chart at $file:${chart##*/} is valid" is_valid "$chart"
        found="$found $file"
    done
done
for file in $(find demo -name '*.scxml' | sort); do
    check "$file is valid" is_valid "$file"
done

for file in README.md docs/*.md; do
    grep -q '</scxml>' "$file" || continue
    same "every chart in $file was found" "$(grep -c '</scxml>' "$file")" \
        "$(echo "$found" | tr ' ' '\n' | grep -cxF "$file")"
done
[ -n "${SCXML_SCHEMA-}" ] || skip "they pass the W3C's own schema" "SCXML_SCHEMA is not set"

# judged ATTRIBUTES CONTENT: prints "valid" or "refused".
judged() {
    echo "<scxml xmlns='http://www.w3.org/2005/07/scxml' $1>$2</scxml>" >"$scratch/sample"
    if is_valid "$scratch/sample" >/dev/null 2>&1; then echo valid; else echo refused; fi
}

same "the least chart is valid" valid "$(judged "version='1.0'" "<state id='a'/>")"
same "but not without its version" refused "$(judged "" "<state id='a'/>")"
for slip in "<state id='1st'/>" "<state id='a'><state id='a'/></state>" \
    "<state id='a'/><transition target='a'/>" "<state><history id='h'/></state>" \
    "<state><transition after='1s'/></state>" \
    "<state><onentry><send event='e' delay='5'/></onentry></state>"; do
    same "nor is $slip" refused "$(judged "version='1.0'" "$slip")"
done

finish
