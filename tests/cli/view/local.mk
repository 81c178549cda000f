VIEW_TESTS = tests/cli/view/browser.sh tests/cli/view/command.sh
EXTRA_DIST += $(VIEW_TESTS) \
	tests/cli/view/command.js \
	tests/cli/view/following.js \
	tests/cli/view/node.sh \
	tests/cli/view/pages.js \
	tests/cli/view/saved.js \
	tests/cli/view/simulator.js \
	tests/cli/view/support.js \
	tests/cli/view/traces.js

if WITH_VIEW
TESTS += $(VIEW_TESTS)
check_PROGRAMS += tests/cli/traced
tests_cli_traced_SOURCES = tests/cli/view/traced.c
tests_cli_traced_LDADD = libhpsm.la
endif
