pkginclude_HEADERS += \
	lib/include/hpsm/connection.h \
	lib/include/hpsm/mailbox.h \
	lib/include/hpsm/window.h
