#!/bin/sh
# Each case gives its lines through generated code, and that code does all that the loaded file does.
# shellcheck source=tests/cli/gen/helpers.sh
. "$HPSM_SOURCE/tests/cli/gen/helpers.sh"
# shellcheck source=tests/cli/case_folders.sh
. "$HPSM_SOURCE/tests/cli/case_folders.sh"

# list_folder FOLDER [--hooks]: prints lines of "NAME OPTION CASE", with - for no option.
list_folder() {
    for path in "$1"/*.scxml; do
        count=$((count + 1))
        echo "chart$count ${2:--} ${path%.scxml}"
    done
}

count=0
each_case_folder list_folder >cases

# generate_all OPTION...
generate_all() {
    while read -r name _ path; do
        "$hpsm" gen "$path.scxml" -o "$name" "$@" || return
    done <cases
}

build_player() {
    # shellcheck disable=SC2046
    generate_all && bundle $(cut -d ' ' -f 1 cases) >bundle.c && link play bundle.c "$here/play.c" -O0
}

build_twins() {
    # shellcheck disable=SC2046
    generate_all --log twin_log && build_twin $(cut -d ' ' -f 1 cases)
}

# plays NAME OPTION CASE
plays() {
    # shellcheck disable=SC2086
    ./play "$1" ${2#-} <"$3.events" >lines && lines_match "$3.expected" lines
}

check "all the cases make one translation unit, which links against libhpsm alone" build_player
check "and with their bindings, one beside libhpsm-scxml" build_twins
while read -r name option path; do
    title=${path#"${path%/*/*}"/}
    check "$title gives its lines" plays "$name" "$option" "$path"
    check "$title is the twin of the loaded file" are_twins "$name" "$path.scxml"
done <cases
skip_missing_cases
finish
