# shellcheck shell=sh
# What ./dev makes of its arguments, in a copy whose set-up and game only tell what they were asked.
. "$HPSM_SOURCE/tests/support/tap.sh"

if [ ! -f "$HPSM_SOURCE/dev" ]; then
    skip "./dev reads its arguments" "the tarball has no ./dev"
    finish
    exit
fi

cd "$scratch" || exit 1
mkdir -p .dev/lib build/demo
cp "$HPSM_SOURCE/dev" .
cp "$HPSM_SOURCE/.dev/demo.sh" "$HPSM_SOURCE/.dev/docs.sh" "$HPSM_SOURCE/.dev/test.sh" .dev
cat >.dev/lib/build.sh <<'END'
BUILD=build
need_build() { :; }
need_tests() { :; }
configure_all_in() { :; }
make_in() { :; }
check_in() { shift && echo tested "$@"; }
words_of() {
    case $2 in
    TESTS) printf 'tests/%s\n' core/core core/serials cli/run.sh cli/view/traces docs/links.sh ;;
    check_PROGRAMS) printf 'tests/%s\n' core/core core/serials cli/helper cli/view/traces ;;
    esac
}
uname() { echo Linux; }
END
printf '#!/bin/sh\necho "game $*"\n' >build/demo/hpsm-demo
chmod +x build/demo/hpsm-demo
unset CK_RUN_SUITE DISPLAY WAYLAND_DISPLAY

same "a command runs" "tested" "$(sh dev test)"
same "help for a command does not run it" "$(sh dev help)" "$(sh dev test --help)"
same "an argument that would be ignored is bad usage" "dev: docs takes no arguments 2" \
    "$(said=$(sh dev docs core 2>&1) || echo "$said $?")"
same "a filter chooses tests, and only their programs are built" \
    "tested TESTS=tests/core/serials check_PROGRAMS=tests/core/serials" "$(sh dev test serials)"
same "a script gets the helpers of its folder, but not the other tests there" \
    "tested TESTS=tests/cli/run.sh check_PROGRAMS=tests/cli/helper" \
    "$(sh dev test ./tests/cli/run.sh)"
same "a test that two filters choose runs once" \
    "tested TESTS=tests/docs/links.sh check_PROGRAMS=" "$(sh dev test docs links)"
same "each filter must match a test" "dev: no test has 'c.re' in its path. The tests are 2" \
    "$(said=$(sh dev test docs c.re 2>&1) || echo "${said%%:?  *} $?")"
echo '# PASS:  0' >build/test-suite.log
same "and so must the name of a suite" "dev: none of those tests has a suite named 'timer' 2" \
    "$(said=$(CK_RUN_SUITE=timer sh dev test core 2>&1 >/dev/null) || echo "$said $?")"
same "with a display the game starts" "game --log" "$(DISPLAY=:0 sh dev demo --log)"
same "with no display the game plays its tour" "game --tour build/tour --log" \
    "$(sh dev demo --log | grep '^game')"
for option in --replay=file --tour=folder --help --version; do
    same "with no display $option is not made a tour" "game $option" "$(sh dev demo "$option")"
done

# A PATH that holds only what the function needs before it looks for micromamba.
mkdir bare
ln -s "$(command -v cat)" bare
# shellcheck disable=SC2123
same "with no micromamba, what needs it says so and fails" \
    "dev: sdl2 comes from conda-forge: install micromamba, then try again 1" \
    "$(said=$(. "$HPSM_SOURCE/.dev/lib/packages.sh" && PATH=$scratch/bare &&
        need_from_conda_forge prefix sdl2 2>&1) || echo "$said $?")"

# broker_setup INSTALLED: what need_broker does as root, when mosquitto is there (true) or not.
broker_setup() (
    installed=$1
    . "$HPSM_SOURCE/.dev/lib/packages.sh"
    is_installed() { "$installed"; }
    need() { installed=true; }
    as_root() { echo "root: $*"; }
    need_broker 2>&1 | sed -n 's/^root: //p'
)
same "a broker that is installed for the tests is left neither running nor enabled" \
    "invoke-rc.d mosquitto stop,update-rc.d mosquitto disable" "$(broker_setup false | paste -sd, -)"
same "a broker that was installed before is left alone" "" "$(broker_setup true)"

finish
