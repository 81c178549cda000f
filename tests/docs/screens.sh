# shellcheck shell=sh
# The recipe whose program is several files prints what its page says. code.sh checks the excerpts.
. "$HPSM_SOURCE/tests/support/tap.sh"

output_on_the_page() {
    awk '{ sub(/\r$/, "") }
        /^## / { in_recipe = $0 == "## Screens in files of their own" }
        /^```/ { in_output = $0 == "```output"; next }
        in_recipe && in_output' "$HPSM_SOURCE/docs/recipes.md"
}

prints_what_the_page_says() {
    "$HPSM_BUILD/tests/docs/screens/game" >"$scratch/printed" &&
        output_on_the_page | diff - "$scratch/printed"
}

check "screens in files of their own print what the recipe says" prints_what_the_page_says
finish
