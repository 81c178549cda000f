if WITH_SCXML
pkginclude_HEADERS += lib/include/hpsm/scxml.h
endif
