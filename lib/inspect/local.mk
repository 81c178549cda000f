pkginclude_HEADERS += lib/include/hpsm/inspect.h

libhpsm_la_SOURCES += \
	lib/inspect/diagram/diagram.c \
	lib/inspect/diagram/diagram.h \
	lib/inspect/diagram/dot.c \
	lib/inspect/diagram/mermaid.c \
	lib/inspect/outline.c \
	lib/inspect/outline.h \
	lib/inspect/output.c \
	lib/inspect/search/explore.c \
	lib/inspect/search/findings.c \
	lib/inspect/search/graph.c \
	lib/inspect/search/graph.h \
	lib/inspect/search/oracle.c \
	lib/inspect/search/oracle.h \
	lib/inspect/search/path.c \
	lib/inspect/search/search.c \
	lib/inspect/search/search.h \
	lib/inspect/search/shadow.c \
	lib/inspect/search/shadow.h \
	lib/inspect/search/stimuli.c \
	lib/inspect/search/stimuli.h \
	lib/inspect/trace/explain.c \
	lib/inspect/trace/record.c \
	lib/inspect/trace/record.h \
	lib/inspect/trace/tracer.c \
	lib/inspect/words.c \
	lib/inspect/words.h \
	lib/inspect/writer.c \
	lib/inspect/writer.h
