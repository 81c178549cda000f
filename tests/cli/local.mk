CLI_TESTS = tests/cli/cases.sh tests/cli/check.sh tests/cli/flush.sh tests/cli/run.sh
EXTRA_DIST += $(CLI_TESTS) tests/cli/cases tests/cli/helpers.sh

if WITH_SCXML
TESTS += $(CLI_TESTS)
endif
