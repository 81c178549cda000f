if WITH_SCXML
if WITH_VIEW
if WITH_CHECK
check_PROGRAMS += tests/cli/view/trace/traces
TESTS += tests/cli/view/trace/traces
tests_cli_view_trace_traces_SOURCES = \
	tests/cli/view/trace/common.c \
	tests/cli/view/trace/common.h \
	tests/cli/view/trace/damage.c \
	tests/cli/view/trace/fidelity.c \
	tests/cli/view/trace/following.c \
	tests/cli/view/trace/main.c \
	tests/cli/view/trace/writing.c \
	tests/inspect/common.c
tests_cli_view_trace_traces_CPPFLAGS = $(SUITE_CPPFLAGS) $(VIEW_CFLAGS)
tests_cli_view_trace_traces_LDADD = tests/property/libworld.la $(TRACE_READER_LIBS) $(SUITE_LIBS)
endif

EXTRA_PROGRAMS += tests/cli/view/trace/speed
tests_cli_view_trace_speed_CPPFLAGS = $(AM_CPPFLAGS) $(VIEW_CFLAGS)
tests_cli_view_trace_speed_LDADD = $(TRACE_READER_LIBS)
endif
endif
