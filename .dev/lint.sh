# shellcheck shell=sh
# Checks the files named, or all that git knows or would add.
. "$HPSM_SOURCE/.dev/lib/build.sh"

need_build git clang-format clang-tidy shellcheck cmake-format gawk libboost-dev
need_js_tools

files=$(
    if [ $# = 0 ]; then
        git -C "$HPSM_SOURCE" ls-files --cached --others --exclude-standard
    else
        realpath -e --relative-to="$HPSM_SOURCE" -- "$@"
    fi
)
cd "$HPSM_SOURCE" || exit

# on PATTERN XARGS-ARGUMENT...: runs a tool on the files that match.
on() {
    pattern=$1
    shift
    printf '%s\n' "$files" | grep -E "$pattern" | tr '\n' '\0' | xargs -0 -r "$@" || failed=1
}

# tidy PATTERN STANDARD
tidy() {
    # shellcheck disable=SC2086
    on "$1" -P "$JOBS" -I{} clang-tidy --quiet {} -- "-std=$2" $flags
}

# max-nodes bounds the paths that the analyser follows through one function, and so CI's time.
flags="-Ilib/include -Itests/support -Idemo/game -DPACKAGE_VERSION=\"0\" -DHPSM_ASSERTIONS
    -DHAVE_FONTCONFIG -fno-caret-diagnostics
    -Xclang -analyzer-config -Xclang max-nodes=20000
    $(pkg-config --cflags sdl2 SDL2_ttf libpng fontconfig expat check imgui libmosquitto libuv \
        libmicrohttpd libcjson lua5.4 |
        sed 's/\(^\| \)-I/ -isystem /g')"
failed=0
on '\.(c|h|cpp|hpp)$' clang-format --dry-run --Werror
on '\.sh$|^dev$|^\.ci/run$' shellcheck
on '\.cmake$|CMakeLists\.txt$' cmake-lint --suppress-decorations --line-width 100 --
# The first BEGIN ends the program, so gawk only reads it.
on '\.awk$' -n 1 gawk --posix --lint=fatal -e 'BEGIN { exit }' -f
on '\.(js|css|html)$' "$NODE_PATH/.bin/prettier" --config .dev/js/prettier.json --log-level warn --check
on '\.js$' "$NODE_PATH/.bin/eslint" --config .dev/js/eslint.config.js --max-warnings 0
# The page's scripts share one scope, so their types are checked together.
if printf '%s\n' "$files" | grep -q '^lib/.*\.js$'; then
    "$NODE_PATH/.bin/tsc" --project .dev/js || failed=1
fi
tidy '\.c$' c11
tidy '\.cpp$' c++20
exit "$failed"
