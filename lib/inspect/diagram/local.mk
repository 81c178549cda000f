pkginclude_HEADERS += lib/include/hpsm/diagram.h

libhpsm_la_SOURCES += \
	lib/inspect/diagram/diagram.c \
	lib/inspect/diagram/diagram.h \
	lib/inspect/diagram/dot.c \
	lib/inspect/diagram/figures.c \
	lib/inspect/diagram/label.c \
	lib/inspect/diagram/mermaid.c \
	lib/inspect/diagram/routes.c \
	lib/inspect/diagram/routes.h \
	lib/inspect/diagram/rows.c \
	lib/inspect/diagram/rows.h
