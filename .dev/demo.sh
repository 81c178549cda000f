# shellcheck shell=sh
# Builds and starts the game, or plays its tour where there is no display.
. "$HPSM_SOURCE/.dev/lib/build.sh"

has_display() {
    [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] || [ "$(uname)" = Darwin ]
}

need_build
configure_all_in "$BUILD"
make_in "$BUILD" demo/hpsm-demo

if has_display; then
    exec "$BUILD/demo/hpsm-demo" "$@"
fi
echo "There is no display, so the game plays its tour."
mkdir -p "$BUILD/tour"
"$BUILD/demo/hpsm-demo" --tour "$BUILD/tour" "$@"
echo "The pictures are in $BUILD/tour"
