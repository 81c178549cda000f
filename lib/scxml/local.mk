if WITH_SCXML
lib_LTLIBRARIES += libhpsm-scxml.la
pkginclude_HEADERS += lib/include/hpsm/scxml.h
libhpsm_scxml_la_LDFLAGS = $(LIBRARY_LDFLAGS)
libhpsm_scxml_la_LIBADD = $(LOADER_LIBS)
libhpsm_scxml_la_SOURCES =

# The command has its own copy of the loader, as it reads what the library keeps private.
LOADER_LIBS = lib/scxml/libloader.la lib/base/libparse.la libhpsm.la $(SCXML_LIBS)
noinst_LTLIBRARIES += lib/scxml/libloader.la
lib_scxml_libloader_la_CPPFLAGS = $(AM_CPPFLAGS) $(SCXML_CFLAGS)
lib_scxml_libloader_la_SOURCES = \
	lib/scxml/binding.c \
	lib/scxml/chart.c \
	lib/scxml/cond.c \
	lib/scxml/content.c \
	lib/scxml/data.c \
	lib/scxml/decode.c \
	lib/scxml/element.h \
	lib/scxml/event.c \
	lib/scxml/event_slips.c \
	lib/scxml/idle.c \
	lib/scxml/ids.c \
	lib/scxml/join.c \
	lib/scxml/join.h \
	lib/scxml/load.c \
	lib/scxml/loader.h \
	lib/scxml/names.c \
	lib/scxml/names.h \
	lib/scxml/problem.c \
	lib/scxml/program.c \
	lib/scxml/program.h \
	lib/scxml/reader.h \
	lib/scxml/roles.c \
	lib/scxml/showing.c \
	lib/scxml/showing.h \
	lib/scxml/state.c \
	lib/scxml/syntax.c \
	lib/scxml/target.c \
	lib/scxml/transition.c \
	lib/scxml/tree.c \
	lib/scxml/value.c \
	lib/scxml/verbatim.c \
	lib/scxml/verbatim.h \
	lib/scxml/vocabulary.c \
	lib/scxml/watch.c \
	lib/scxml/watch.h \
	lib/scxml/xml.c
endif
