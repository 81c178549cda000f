CLI_TESTS = tests/cli/cases.sh tests/cli/check.sh tests/cli/flush.sh tests/cli/progress.sh \
	tests/cli/run.sh
EXTRA_DIST += $(CLI_TESTS) tests/cli/cases tests/cli/helpers.sh

if WITH_SCXML
TESTS += $(CLI_TESTS)
check_PROGRAMS += tests/cli/hpsm_ticking
tests_cli_hpsm_ticking_SOURCES = $(COMMAND_SOURCES) tests/cli/ticking_clock.c
tests_cli_hpsm_ticking_CPPFLAGS = $(COMMAND_CPPFLAGS)
tests_cli_hpsm_ticking_LDADD = $(lib_cli_hpsm_LDADD)
endif

include tests/cli/draw/local.mk
include tests/cli/gen/local.mk
include tests/cli/view/trace/local.mk
include tests/cli/view/local.mk
