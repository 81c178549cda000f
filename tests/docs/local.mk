TESTS += tests/docs/code.sh tests/docs/links.sh
EXTRA_DIST += tests/docs/code.sh tests/docs/links.sh
