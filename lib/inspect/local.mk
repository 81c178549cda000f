pkginclude_HEADERS += lib/include/hpsm/inspect.h
include lib/inspect/replay.mk
