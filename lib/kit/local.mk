pkginclude_HEADERS += \
	lib/include/hpsm/connection.h \
	lib/include/hpsm/effects.h \
	lib/include/hpsm/mailbox.h \
	lib/include/hpsm/window.h

libhpsm_la_SOURCES += \
	lib/kit/connection/backoff.c \
	lib/kit/connection/chart.c \
	lib/kit/connection/chart.h \
	lib/kit/connection/connection.c \
	lib/kit/connection/desc.c \
	lib/kit/connection/hooks.c \
	lib/kit/connection/hooks.h \
	lib/kit/connection/internal.h \
	lib/kit/connection/memory.c \
	lib/kit/connection/parts.c \
	lib/kit/effects/effects.c \
	lib/kit/effects/hidden.c \
	lib/kit/effects/rules.c \
	lib/kit/effects/rules.h \
	lib/kit/kit.c \
	lib/kit/kit.h \
	lib/kit/mailbox.c \
	lib/kit/window/askers.c \
	lib/kit/window/chart.c \
	lib/kit/window/focus.c \
	lib/kit/window/full_chart.c \
	lib/kit/window/hooks.c \
	lib/kit/window/internal.h \
	lib/kit/window/load.c \
	lib/kit/window/manager.c \
	lib/kit/window/memory.c \
	lib/kit/window/order.c \
	lib/kit/window/popup.c \
	lib/kit/window/slot.c \
	lib/kit/window/window.c
