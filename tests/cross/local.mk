# The other files here are for `./dev cross`, which a tarball does not have.
TESTS += tests/cross/msvc.sh
EXTRA_DIST += tests/cross/msvc.sh tests/cross/msvc/intrin.h tests/cross/msvc/prelude.h
