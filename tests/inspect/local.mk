if WITH_CHECK
check_PROGRAMS += tests/inspect/inspect
TESTS += tests/inspect/inspect
tests_inspect_inspect_SOURCES = \
	tests/inspect/common.c \
	tests/inspect/common.h \
	tests/inspect/diagram.c \
	tests/inspect/explain.c \
	tests/inspect/main.c \
	tests/inspect/misuse.c \
	tests/inspect/output.c \
	tests/inspect/search.c \
	tests/inspect/search_hooks.c \
	tests/inspect/search_property.c \
	tests/inspect/tracer.c
tests_inspect_inspect_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_inspect_inspect_LDADD = $(SUITE_LIBS)
endif
