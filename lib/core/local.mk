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
	lib/core/chart/common.h \
	lib/core/chart/compile.c \
	lib/core/chart/compile.h \
	lib/core/chart/compiled.h \
	lib/core/chart/description.c \
	lib/core/chart/events.c \
	lib/core/chart/layout.c \
	lib/core/chart/link.c \
	lib/core/chart/lookup.c \
	lib/core/chart/lookup.h \
	lib/core/chart/payload.c \
	lib/core/chart/reject.c \
	lib/core/chart/result.c \
	lib/core/chart/route.c \
	lib/core/chart/text.c \
	lib/core/chart/text.h \
	lib/core/chart/tree.c \
	lib/core/chart/validate.c \
	lib/core/machine/activation.c \
	lib/core/machine/activation.h \
	lib/core/machine/edit.h \
	lib/core/machine/history.c \
	lib/core/machine/key.c \
	lib/core/machine/query.c \
	lib/core/machine/queue.c \
	lib/core/machine/queue.h \
	lib/core/snapshot/load.c \
	lib/core/snapshot/load.h \
	lib/core/snapshot/load_events.c \
	lib/core/snapshot/load_states.c \
	lib/core/snapshot/restore.c \
	lib/core/snapshot/save.c \
	lib/core/snapshot/wire.c \
	lib/core/snapshot/wire.h \
	lib/core/step/call.c \
	lib/core/step/clock.c \
	lib/core/step/delay.c \
	lib/core/step/draw.c \
	lib/core/step/enter.c \
	lib/core/step/heap.c \
	lib/core/step/machine.c \
	lib/core/step/move.c \
	lib/core/step/move.h \
	lib/core/step/observer.c \
	lib/core/step/plan.c \
	lib/core/step/pool.c \
	lib/core/step/reflect.c \
	lib/core/step/refusal.c \
	lib/core/step/request.c \
	lib/core/step/run.c \
	lib/core/step/run.h \
	lib/core/step/select.c \
	lib/core/step/shortcut.c \
	lib/core/step/shortcut.h \
	lib/core/step/update.c \
	lib/core/step/waiting.c

libhpsm_la_SOURCES += $(CORE_SOURCES)
