pkginclude_HEADERS += \
	lib/include/hpsm/connection.h \
	lib/include/hpsm/mailbox.h \
	lib/include/hpsm/window.h

libhpsm_la_SOURCES += \
	lib/kit/connection.c \
	lib/kit/connection_chart.c \
	lib/kit/connection_desc.c \
	lib/kit/connection_internal.h \
	lib/kit/kit.c \
	lib/kit/kit.h \
	lib/kit/mailbox.c \
	lib/kit/window.c \
	lib/kit/window_chart.c \
	lib/kit/window_internal.h \
	lib/kit/window_load.c \
	lib/kit/window_manager.c \
	lib/kit/window_order.c
