# shellcheck shell=sh
# Each relative link in the docs leads to a file, and to a heading in it. The README's
# contents list every page.
. "$HPSM_SOURCE/tests/support/tap.sh"

prose() {
    awk '/^ *```/ { inside = !inside; next } !inside' "$1"
}

targets() {
    # shellcheck disable=SC2016
    prose "$1" | sed 's/`[^`]*`//g' | grep -oE '\]\([^) ]+|src="[^"]+' |
        sed -E 's/^(\]\(|src=")//' | grep -v '^[a-z]*:'
}

# The anchors that GitHub gives to a page's headings.
anchors() {
    prose "$1" | sed -n 's/^##* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

# leads_somewhere PAGE TARGET
leads_somewhere() {
    file=${2%%#*}
    path=$(dirname "$1")/${file:-$(basename "$1")}
    [ -e "$path" ] || return
    case $2 in
    *.md#* | '#'*) anchors "$path" | grep -qxF -- "${2#*#}" ;;
    esac
}

broken_links() {
    targets "$1" | while read -r target; do
        leads_somewhere "$1" "$target" || echo "$target"
    done
}

unlisted_pages() {
    sed -n '/^## Manual/,$p' README.md >"$scratch/contents"
    targets "$scratch/contents" >"$scratch/listed"
    for page in docs/*.md; do
        grep -qxF "$page" "$scratch/listed" || echo "$page"
    done
}

cd "$HPSM_SOURCE" || exit 1
for page in README.md docs/*.md; do
    same "every link in $page leads somewhere" '' "$(broken_links "$page" 2>&1)"
done
same "the README's contents list every page" '' "$(unlisted_pages 2>&1)"
finish
