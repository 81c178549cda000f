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
