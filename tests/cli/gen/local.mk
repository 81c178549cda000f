GEN_TESTS = tests/cli/gen/cases.sh tests/cli/gen/command.sh tests/cli/gen/names.sh
if WITH_SCXML
TESTS += $(GEN_TESTS)
endif

EXTRA_DIST += \
	$(GEN_TESTS) \
	tests/cli/case_folders.sh \
	tests/cli/gen/charts.h \
	tests/cli/gen/everything.scxml \
	tests/cli/gen/example/door.c \
	tests/cli/gen/example/door.h \
	tests/cli/gen/example/door.scxml \
	tests/cli/gen/example/main.c \
	tests/cli/gen/example/no_heap.c \
	tests/cli/gen/helpers.sh \
	tests/cli/gen/play.c \
	tests/cli/gen/twin.c
