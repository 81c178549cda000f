pkginclude_HEADERS += lib/include/hpsm/inspect.h

libhpsm_la_SOURCES += \
	lib/inspect/arena.c \
	lib/inspect/arena.h \
	lib/inspect/diagram.c \
	lib/inspect/diagram.h \
	lib/inspect/dot.c \
	lib/inspect/explain.c \
	lib/inspect/explore.c \
	lib/inspect/findings.c \
	lib/inspect/graph.c \
	lib/inspect/graph.h \
	lib/inspect/mermaid.c \
	lib/inspect/oracle.c \
	lib/inspect/oracle.h \
	lib/inspect/outline.c \
	lib/inspect/outline.h \
	lib/inspect/output.c \
	lib/inspect/path.c \
	lib/inspect/record.c \
	lib/inspect/record.h \
	lib/inspect/search.c \
	lib/inspect/search.h \
	lib/inspect/shadow.c \
	lib/inspect/shadow.h \
	lib/inspect/stimuli.c \
	lib/inspect/stimuli.h \
	lib/inspect/tracer.c \
	lib/inspect/words.c \
	lib/inspect/words.h \
	lib/inspect/writer.c \
	lib/inspect/writer.h

pkginclude_HEADERS += lib/include/hpsm/replay.h
libhpsm_la_SOURCES += \
	lib/inspect/replay_format.c \
	lib/inspect/replay_format.h \
	lib/inspect/replay_read.c \
	lib/inspect/replay_scan.c \
	lib/inspect/replay_scan.h \
	lib/inspect/replay_write.c
