pkginclude_HEADERS += lib/include/hpsm/inspect.h
