# shellcheck shell=sh
# Installs what a command lacks.

is_installed() {
    dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed'
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "dev: there is no sudo here: install those as root, then try again" >&2
        exit 1
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

# need PACKAGE...: by Debian's names. Elsewhere it can only say what they are.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "dev: if the next steps fail, install your system's packages for: $*" >&2
        return
    fi
    missing=
    for package; do
        is_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "dev: installing$missing" >&2
    # One unreachable source fails the update, yet the packages may well come from another.
    apt_get update || echo "dev: could not update every package list" >&2
    # shellcheck disable=SC2086
    apt_get install -y --no-install-recommends $missing
}

# need_from_conda_forge PREFIX PACKAGE: for what Debian lacks. It goes into a prefix of its own.
need_from_conda_forge() {
    [ "$(cat "$1/.package" 2>/dev/null)" != "$2" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "dev: $2 comes from conda-forge: install micromamba, then try again" >&2
        exit 1
    fi
    echo "dev: installing $2 in $1" >&2
    rm -rf "$1"
    micromamba create -q -y -p "$1" --override-channels -c conda-forge "$2" >&2
    printf '%s\n' "$2" >"$1/.package"
}

# ESLint, TypeScript, Prettier and Playwright, at the versions in .dev/js. They go in build/js, and
# NODE_PATH leads there from any build folder.
need_js_tools() {
    command -v npm >/dev/null || need nodejs npm
    tools=$HPSM_SOURCE/build/js
    export NODE_PATH="$tools/node_modules"
    ! cmp -s "$HPSM_SOURCE/.dev/js/package-lock.json" "$tools/installed" || return 0
    echo "dev: installing the JavaScript tools in $tools" >&2
    mkdir -p "$tools"
    cp "$HPSM_SOURCE/.dev/js/package.json" "$HPSM_SOURCE/.dev/js/package-lock.json" "$tools"
    (cd "$tools" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
    cp "$tools/package-lock.json" "$tools/installed"
}

# need_autotools [PACKAGE...]: what libhpsm alone takes, and those.
need_autotools() {
    need build-essential autoconf automake libtool pkg-config "$@"
}

# need_build [PACKAGE...]: what a full build takes, and those.
need_build() {
    need_autotools check libexpat1-dev libsdl2-dev libsdl2-ttf-dev libpng-dev \
        libfontconfig-dev fonts-dejavu-core libimgui-dev libmosquitto-dev libuv1-dev \
        libmicrohttpd-dev libcjson-dev liblua5.4-dev "$@"
}

# Debian starts a broker when it installs one, and again at each boot. The tests start their own,
# so that service is turned off, unless the package was here before and so is someone's choice.
need_broker() {
    ! is_installed mosquitto || return 0
    need mosquitto
    is_installed mosquitto || return 0
    echo "dev: stopping and disabling the mosquitto service, which the tests do not use" >&2
    as_root invoke-rc.d mosquitto stop >&2
    as_root update-rc.d mosquitto disable >&2
}

# The same, and the tools without which some tests are skipped.
need_tests() {
    need_build cmake git graphviz strace xvfb xdotool libgl1-mesa-dri libxml2-utils chromium
    need_broker
    need_js_tools
}
