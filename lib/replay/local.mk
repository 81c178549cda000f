pkginclude_HEADERS += lib/include/hpsm/replay.h

libhpsm_la_SOURCES += \
	lib/replay/format.c \
	lib/replay/format.h \
	lib/replay/read.c \
	lib/replay/scan.c \
	lib/replay/scan.h \
	lib/replay/write.c
