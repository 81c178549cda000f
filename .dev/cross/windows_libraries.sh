# shellcheck shell=sh
# Builds the libraries that the command, the demo and the tests need on Windows. Debian has no
# packages of them for MinGW, so they are made from its source packages.
# shellcheck disable=SC2154

# apt_sources ARGUMENT...: apt-get, with lists of source packages that are kept in this folder.
apt_sources() {
    apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/none" \
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" "$@"
}

# fetch_sources PACKAGE...: unpacks them in this folder, from where the system has its packages.
fetch_sources() {
    mkdir -p none lists/partial cache
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        "Origin: $(dpkg-vendor --query Vendor)" 'Identifier: Packages' | sort -u >sources.list
    apt_sources update && apt_sources source "$@"
}

# install_for_windows FOLDER [ARGUMENT...]: builds a CMake project as a DLL, into $libraries.
install_for_windows() {
    cmake -B "$1/for-windows" -S "$@" -DCMAKE_SYSTEM_NAME=Windows -DBUILD_SHARED_LIBS=ON \
        "-DCMAKE_C_COMPILER=$MINGW-gcc" "-DCMAKE_CXX_COMPILER=$MINGW-g++" \
        "-DCMAKE_RC_COMPILER=$MINGW-windres" -DCMAKE_C_FLAGS=-O1 -DCMAKE_BUILD_TYPE=None \
        "-DCMAKE_INSTALL_PREFIX=$libraries" "-DCMAKE_FIND_ROOT_PATH=$libraries;/usr/$MINGW" \
        -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
        -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY &&
        cmake --build "$1/for-windows" -j "$JOBS" --target install
}

# Debian's patches to expat take XML_DTD for a number, which CMake's template does not make it.
build_windows_libraries() (
    export PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig:/usr/$MINGW/lib/pkgconfig"
    cd "$libraries/sources" &&
        fetch_sources check expat libpng1.6 freetype libsdl2 libsdl2-ttf &&
        sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat-*/expat/expat_config.h.cmake &&
        install_for_windows expat-*/expat -DEXPAT_BUILD_TOOLS=OFF -DEXPAT_BUILD_TESTS=OFF \
            -DEXPAT_BUILD_EXAMPLES=OFF &&
        install_for_windows check-*/ -DBUILD_TESTING=OFF &&
        install_for_windows libpng1.6-*/ -DPNG_STATIC=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF &&
        install_for_windows freetype-*/ &&
        install_for_windows libsdl2-2*/ -DSDL_STATIC=OFF -DSDL_TEST=OFF &&
        install_for_windows libsdl2-ttf-*/ -DSDL2TTF_VENDORED=OFF -DSDL2TTF_SAMPLES=OFF
)

# Sets $libraries to a prefix with Check, expat, libpng, SDL2 and SDL2_ttf.
need_windows_libraries() {
    libraries=$cross/windows-libraries
    need cmake dpkg-dev libz-mingw-w64-dev
    [ ! -f "$libraries/complete" ] || return 0
    echo "dev: building Check, expat, libpng, SDL2 and SDL2_ttf for Windows in $libraries" >&2
    rm -rf "$libraries"
    mkdir -p "$libraries/sources"
    build_windows_libraries >"$libraries/log" 2>&1 || { tail -n 30 "$libraries/log" >&2 && exit 1; }
    rm -rf "$libraries/sources"
    : >"$libraries/complete"
}
