pkginclude_HEADERS += lib/include/hpsm/diagram.h

libhpsm_la_SOURCES += \
	lib/inspect/diagram/diagram.c \
	lib/inspect/diagram/diagram.h \
	lib/inspect/diagram/dot.c \
	lib/inspect/diagram/mermaid.c
