pkginclude_HEADERS += \
	lib/include/hpsm/base.h \
	lib/include/hpsm/call.h \
	lib/include/hpsm/chart.h \
	lib/include/hpsm/hpsm.h \
	lib/include/hpsm/hpsm.hpp \
	lib/include/hpsm/machine.h \
	lib/include/hpsm/observer.h \
	lib/include/hpsm/payload.h \
	lib/include/hpsm/pool.h \
	lib/include/hpsm/reflect.h \
	lib/include/hpsm/result.h \
	lib/include/hpsm/snapshot.h

hpsmcppdir = $(pkgincludedir)/cpp
hpsmcpp_HEADERS = \
	lib/include/hpsm/cpp/call.hpp \
	lib/include/hpsm/cpp/chart.hpp \
	lib/include/hpsm/cpp/exceptions.hpp \
	lib/include/hpsm/cpp/hooks.hpp \
	lib/include/hpsm/cpp/machine.hpp \
	lib/include/hpsm/cpp/namespace.hpp \
	lib/include/hpsm/cpp/object.hpp \
	lib/include/hpsm/cpp/state.hpp \
	lib/include/hpsm/cpp/subscription.hpp \
	lib/include/hpsm/cpp/transition.hpp \
	lib/include/hpsm/cpp/values.hpp

CORE_SOURCES = \
	lib/core/chart/chart.h \
	lib/core/chart/classify.c \
	lib/core/chart/classify.h \
	lib/core/chart/common.h \
	lib/core/chart/compile.c \
	lib/core/chart/compile.h \
	lib/core/chart/compiler.c \
	lib/core/chart/compiler.h \
	lib/core/chart/layout.c \
	lib/core/chart/layout.h \
	lib/core/chart/link.c \
	lib/core/chart/link.h \
	lib/core/chart/lookup.c \
	lib/core/chart/lookup.h \
	lib/core/chart/payload.c \
	lib/core/chart/payload.h \
	lib/core/chart/result.c \
	lib/core/chart/tree.c \
	lib/core/chart/tree.h \
	lib/core/chart/validate.c \
	lib/core/chart/validate.h \
	lib/core/machine/heap.c \
	lib/core/machine/heap.h \
	lib/core/machine/history.c \
	lib/core/machine/history.h \
	lib/core/machine/invariants.c \
	lib/core/machine/invariants.h \
	lib/core/machine/lift.c \
	lib/core/machine/lift.h \
	lib/core/machine/memory.c \
	lib/core/machine/query.c \
	lib/core/machine/queue.c \
	lib/core/machine/queue.h \
	lib/core/machine/slots.c \
	lib/core/machine/slots.h \
	lib/core/machine/timers.c \
	lib/core/machine/timers.h \
	lib/core/reload/draft.c \
	lib/core/reload/history.c \
	lib/core/reload/reload.c \
	lib/core/reload/reload.h \
	lib/core/reload/requests.c \
	lib/core/reload/room.c \
	lib/core/snapshot/key.c \
	lib/core/snapshot/load.c \
	lib/core/snapshot/load.h \
	lib/core/snapshot/match.c \
	lib/core/snapshot/match.h \
	lib/core/snapshot/record.c \
	lib/core/snapshot/record.h \
	lib/core/snapshot/restore.c \
	lib/core/snapshot/save.c \
	lib/core/snapshot/saved_timer.c \
	lib/core/snapshot/saved_timer.h \
	lib/core/snapshot/sort.c \
	lib/core/snapshot/sort.h \
	lib/core/snapshot/timer_pool.c \
	lib/core/snapshot/timer_pool.h \
	lib/core/snapshot/wire.c \
	lib/core/snapshot/wire.h \
	lib/core/snapshot/worksheet.c \
	lib/core/snapshot/worksheet.h \
	lib/core/step/call.h \
	lib/core/step/candidate.h \
	lib/core/step/delay.c \
	lib/core/step/descent.c \
	lib/core/step/descent.h \
	lib/core/step/draw.c \
	lib/core/step/hook.c \
	lib/core/step/lifecycle.c \
	lib/core/step/mistake.c \
	lib/core/step/mistake.h \
	lib/core/step/observer.c \
	lib/core/step/observer.h \
	lib/core/step/plan.c \
	lib/core/step/plan.h \
	lib/core/step/pool.c \
	lib/core/step/probe.c \
	lib/core/step/refusal.c \
	lib/core/step/refusal.h \
	lib/core/step/speak.c \
	lib/core/step/step.c \
	lib/core/step/step.h \
	lib/core/step/update.c \
	lib/core/step/waiting.c \
	lib/core/step/waiting.h

libhpsm_la_SOURCES += $(CORE_SOURCES)
