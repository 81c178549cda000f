DOCS_TESTS = tests/docs/charts.sh tests/docs/code.sh tests/docs/links.sh
TESTS += $(DOCS_TESTS)
EXTRA_DIST += $(DOCS_TESTS) tests/docs/portable.rng
