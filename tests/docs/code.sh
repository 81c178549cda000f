# shellcheck shell=sh
# Each block of C or C++ in the docs is a whole program, or an excerpt from a compiled file.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/program.sh"

export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

# Writes each block of a page to $scratch/N.LANGUAGE, and the output block that follows it to
# N.output, where N is its line. Prints "N LANGUAGE [FILE]" for each.
split_page() {
    awk -v folder="$scratch" '
        { sub(/\r$/, "") }
        inside && /^ *```$/ { inside = 0; close(file); next }
        inside { print >file; next }
        /^ *```/ {
            inside = 1
            language = $0
            sub(/^ *```/, "", language)
            file = "/dev/null"
            if (language == "c" || language == "cpp") {
                block = NR
                file = folder "/" block "." language
                print block, language, from
            } else {
                if (language == "output" && block) file = folder "/" block ".output"
                block = 0
            }
            printf "" >file
            from = ""
            next
        }
        /^ *<!-- from: .* -->$/ { from = $3; next }
        NF { block = 0; from = "" }' "$1"
}

# The lines of a file without their indentation, as one line.
flatten() {
    printf '\001'
    sed 's/^[[:space:]]*//' "$1" | tr '\n' '\001'
}

# is_excerpt BLOCK FILE
is_excerpt() {
    [ -s "$1" ] && flatten "$1" >"$scratch/excerpt" &&
        flatten "$2" | grep -qFf "$scratch/excerpt" && return
    echo "these lines are not in $2:"
    cat "$1"
    return 1
}

# runs N LANGUAGE: in a folder of its own, for any file that it writes.
runs() (
    standard=c11
    [ "$2" = c ] || standard=c++20
    folder=$(mktemp -d "$scratch/run.XXXXXX") && cd "$folder" || exit
    build_program "$standard" "../$1.$2" program && ./program >printed || exit
    [ ! -f "../$1.output" ] || diff "../$1.output" printed
)

# lacks BLOCK: prints what the block needs that this build has not.
lacks() {
    case $1 in *.cpp) [ "$CXX" != no ] || echo 'a C++ compiler' ;; esac
    if grep -q 'hpsm/scxml\.h' "$1"; then is_built hpsm-scxml || echo libhpsm-scxml; fi
    if grep -q 'SDL\|hpsm/sdl\.h' "$1"; then is_built hpsm-sdl || echo libhpsm-sdl; fi
}

cd "$HPSM_SOURCE" || exit 1
for page in README.md docs/*.md; do
    rm -f "$scratch"/*.output
    split_page "$page" >"$scratch/blocks" || check "$page can be read" false
    while read -r line language from; do
        block=$scratch/$line.$language
        if [ -n "$from" ]; then
            check "$page:$line is an excerpt from $from" is_excerpt "$block" "$from"
        elif [ -n "$(lacks "$block")" ]; then
            skip "$page:$line runs" "it needs $(lacks "$block" | sed 1q)"
        else
            check "$page:$line runs, and prints what the page says" \
                runs "$line" "$language" </dev/null
        fi
    done <"$scratch/blocks"
done
finish
