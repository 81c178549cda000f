if WITH_SCXML
noinst_LTLIBRARIES += lib/scxml/libtext.la
lib_scxml_libtext_la_SOURCES = lib/scxml/text.c lib/scxml/text.h

lib_LTLIBRARIES += libhpsm-scxml.la
pkginclude_HEADERS += lib/include/hpsm/scxml.h
libhpsm_scxml_la_CPPFLAGS = $(AM_CPPFLAGS) $(SCXML_CFLAGS)
libhpsm_scxml_la_LDFLAGS = $(LIBRARY_LDFLAGS)
libhpsm_scxml_la_LIBADD = lib/scxml/libtext.la libhpsm.la $(SCXML_LIBS)
libhpsm_scxml_la_SOURCES = \
	lib/scxml/arena.c \
	lib/scxml/arena.h \
	lib/scxml/binding.c \
	lib/scxml/chart.c \
	lib/scxml/cond.c \
	lib/scxml/content.c \
	lib/scxml/decode.c \
	lib/scxml/element.h \
	lib/scxml/event.c \
	lib/scxml/load.c \
	lib/scxml/loader.h \
	lib/scxml/names.c \
	lib/scxml/names.h \
	lib/scxml/problem.c \
	lib/scxml/program.c \
	lib/scxml/program.h \
	lib/scxml/state.c \
	lib/scxml/target.c \
	lib/scxml/transition.c \
	lib/scxml/value.c \
	lib/scxml/vocabulary.c \
	lib/scxml/xml.c
endif
