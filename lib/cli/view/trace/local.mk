if WITH_SCXML
if WITH_VIEW
# Apart from the command, so that its tests and its fuzz target can link it.
noinst_LTLIBRARIES += lib/cli/view/trace/libreader.la
lib_cli_view_trace_libreader_la_SOURCES = \
	lib/cli/view/trace/chart.c \
	lib/cli/view/trace/entries.c \
	lib/cli/view/trace/fields.h \
	lib/cli/view/trace/follow.c \
	lib/cli/view/trace/glance.c \
	lib/cli/view/trace/glance.h \
	lib/cli/view/trace/index.c \
	lib/cli/view/trace/index.h \
	lib/cli/view/trace/lines.c \
	lib/cli/view/trace/lines.h \
	lib/cli/view/trace/reader.h \
	lib/cli/view/trace/records.c \
	lib/cli/view/trace/source.c \
	lib/cli/view/trace/source.h \
	lib/cli/view/trace/state.c \
	lib/cli/view/trace/trace.h
lib_cli_view_trace_libreader_la_CPPFLAGS = $(AM_CPPFLAGS) $(VIEW_CFLAGS)
TRACE_READER_LIBS = lib/cli/view/trace/libreader.la $(SESSION_LIBS) $(VIEW_LIBS)
COMMAND_LIBS += lib/cli/view/trace/libreader.la $(VIEW_LIBS)
endif
endif
