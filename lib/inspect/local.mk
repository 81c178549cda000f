pkginclude_HEADERS += lib/include/hpsm/inspect.h lib/include/hpsm/output.h

libhpsm_la_SOURCES += \
	lib/inspect/outline.c \
	lib/inspect/outline.h \
	lib/inspect/output.c \
	lib/inspect/search/bystanders.c \
	lib/inspect/search/bystanders.h \
	lib/inspect/search/calls.c \
	lib/inspect/search/calls.h \
	lib/inspect/search/choices.c \
	lib/inspect/search/choices.h \
	lib/inspect/search/edges.c \
	lib/inspect/search/explore.c \
	lib/inspect/search/findings.c \
	lib/inspect/search/goals.c \
	lib/inspect/search/graph.c \
	lib/inspect/search/graph.h \
	lib/inspect/search/hooks.c \
	lib/inspect/search/inputs.c \
	lib/inspect/search/inputs.h \
	lib/inspect/search/key.c \
	lib/inspect/search/lessons.h \
	lib/inspect/search/model.c \
	lib/inspect/search/model.h \
	lib/inspect/search/path.c \
	lib/inspect/search/report.c \
	lib/inspect/search/report.h \
	lib/inspect/search/search.c \
	lib/inspect/search/search.h \
	lib/inspect/search/step.c \
	lib/inspect/search/timer_rules.c \
	lib/inspect/search/timers.c \
	lib/inspect/search/timers.h \
	lib/inspect/trace/describe.c \
	lib/inspect/trace/describe.h \
	lib/inspect/trace/explain.c \
	lib/inspect/trace/flicker.c \
	lib/inspect/trace/flicker.h \
	lib/inspect/trace/log.c \
	lib/inspect/trace/record.c \
	lib/inspect/trace/record.h \
	lib/inspect/trace/timeline.c \
	lib/inspect/trace/timeline.h \
	lib/inspect/trace/tracer.c \
	lib/inspect/words.c \
	lib/inspect/words.h \
	lib/inspect/writer.c \
	lib/inspect/writer.h

include lib/inspect/diagram/local.mk
