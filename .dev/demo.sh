# shellcheck shell=sh
# Builds and starts the game, or plays its tour where there is no display.
. "$HPSM_SOURCE/.dev/lib/build.sh"

has_display() {
    [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] || [ "$(uname)" = Darwin ]
}

# Whether these options give the game something to do that takes no display.
needs_no_display() {
    for option; do
        case ${option%%=*} in
        --tour | --replay | --help | -h | --version) return 0 ;;
        esac
    done
    return 1
}

need_build
configure_all_in "$BUILD"
make_in "$BUILD" demo/hpsm-demo

if has_display || needs_no_display "$@"; then
    exec "$BUILD/demo/hpsm-demo" "$@"
fi
echo "There is no display, so the game plays its tour."
mkdir -p "$BUILD/tour"
"$BUILD/demo/hpsm-demo" --tour "$BUILD/tour" "$@"
echo "The pictures are in $BUILD/tour"
