# What more than one library uses is inline in a header. So none exports a private symbol, and no
# two static ones define the same.
BASE_SOURCES = \
	lib/base/aligned.h \
	lib/base/allocator.h \
	lib/base/arena.h \
	lib/base/assertion.h \
	lib/base/atomic.h \
	lib/base/crc.h \
	lib/base/error.h \
	lib/base/files.h \
	lib/base/move_names.h \
	lib/base/out_of_line.h \
	lib/base/printf_like.h \
	lib/base/seconds.h \
	lib/base/sized.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/utf8.h

libhpsm_la_SOURCES += $(BASE_SOURCES)

# Reading what people type, for the SCXML loader and the command's scripts.
if WITH_SCXML
noinst_LTLIBRARIES += lib/base/libparse.la
lib_base_libparse_la_SOURCES = \
	lib/base/duration.c \
	lib/base/duration.h \
	lib/base/encoding.c \
	lib/base/encoding.h \
	lib/base/event_list.h \
	lib/base/span.c \
	lib/base/span.h \
	lib/base/spelling.c \
	lib/base/spelling.h
endif

# On Windows, a program that links this takes its arguments and paths as UTF-8, as charts and SDL
# have them. 24 is the type of a manifest among a program's resources.
EXTRA_DIST += lib/base/utf8.manifest
if ON_WINDOWS
UTF8_MANIFEST = lib/base/utf8-manifest.o
CLEANFILES += $(UTF8_MANIFEST)

lib/base/utf8-manifest.o: lib/base/utf8.manifest
	$(AM_V_GEN)$(MKDIR_P) lib/base && \
		echo '1 24 "utf8.manifest"' | $(WINDRES) -I$(srcdir)/lib/base -O coff -o $@
endif
