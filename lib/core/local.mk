pkginclude_HEADERS += \
	lib/include/hpsm/base.h \
	lib/include/hpsm/call.h \
	lib/include/hpsm/chart.h \
	lib/include/hpsm/hpsm.h \
	lib/include/hpsm/machine.h \
	lib/include/hpsm/observer.h \
	lib/include/hpsm/payload.h \
	lib/include/hpsm/pool.h \
	lib/include/hpsm/reflect.h \
	lib/include/hpsm/result.h \
	lib/include/hpsm/snapshot.h

CORE_SOURCES = \
	lib/core/activation.c \
	lib/core/activation.h \
	lib/core/call.c \
	lib/core/clock.c \
	lib/core/common.h \
	lib/core/compile.c \
	lib/core/compile.h \
	lib/core/compiled.h \
	lib/core/delay.c \
	lib/core/description.c \
	lib/core/draw.c \
	lib/core/edit.h \
	lib/core/enter.c \
	lib/core/events.c \
	lib/core/heap.c \
	lib/core/history.c \
	lib/core/key.c \
	lib/core/layout.c \
	lib/core/link.c \
	lib/core/load.c \
	lib/core/load.h \
	lib/core/load_events.c \
	lib/core/load_states.c \
	lib/core/lookup.c \
	lib/core/lookup.h \
	lib/core/machine.c \
	lib/core/move.c \
	lib/core/move.h \
	lib/core/observer.c \
	lib/core/payload.c \
	lib/core/plan.c \
	lib/core/pool.c \
	lib/core/query.c \
	lib/core/queue.c \
	lib/core/queue.h \
	lib/core/reflect.c \
	lib/core/refusal.c \
	lib/core/reject.c \
	lib/core/request.c \
	lib/core/restore.c \
	lib/core/result.c \
	lib/core/route.c \
	lib/core/run.c \
	lib/core/run.h \
	lib/core/save.c \
	lib/core/select.c \
	lib/core/shortcut.c \
	lib/core/shortcut.h \
	lib/core/text.c \
	lib/core/text.h \
	lib/core/tree.c \
	lib/core/update.c \
	lib/core/validate.c \
	lib/core/waiting.c \
	lib/core/wire.c \
	lib/core/wire.h

libhpsm_la_SOURCES += $(CORE_SOURCES)
