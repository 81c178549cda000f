pkginclude_HEADERS += lib/include/hpsm/replay.h
libhpsm_la_SOURCES += \
	lib/inspect/replay_format.c \
	lib/inspect/replay_format.h \
	lib/inspect/replay_read.c \
	lib/inspect/replay_scan.c \
	lib/inspect/replay_scan.h \
	lib/inspect/replay_write.c
