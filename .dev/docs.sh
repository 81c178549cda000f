# shellcheck shell=sh
# Makes the reference from the public headers. Any warning fails it.
. "$HPSM_SOURCE/.dev/lib/build.sh"

need doxygen
mkdir -p "$BUILD"
cd "$HPSM_SOURCE" || exit
doxygen docs/Doxyfile
echo "The reference is $BUILD/reference/index.html"
