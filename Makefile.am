ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -I$(srcdir)/lib/include
AM_CFLAGS = -std=c11 -Wall -Wextra -pedantic -fvisibility=hidden
AM_CXXFLAGS = -std=c++17 -Wall -Wextra -pedantic
LIBRARY_LDFLAGS = -version-info 1:0:1 -no-undefined
if MAKES_DLLS
# Hidden visibility means nothing to a DLL. Private names begin with hpsm__.
LIBRARY_LDFLAGS += -export-symbols-regex '^hpsm_[a-z]'
endif

# Each folder's fragment adds to these.
lib_LTLIBRARIES = libhpsm.la
libhpsm_la_SOURCES =
libhpsm_la_LDFLAGS = $(LIBRARY_LDFLAGS)
pkginclude_HEADERS =
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
EXTRA_PROGRAMS =
dist_man_MANS =
TESTS =
EXTRA_DIST = LICENSE README.md docs
CLEANFILES =

include lib/base/local.mk
include lib/core/local.mk
include lib/inspect/local.mk
include lib/replay/local.mk
include lib/kit/local.mk
include lib/scxml/local.mk
include lib/sdl/local.mk
include lib/cli/local.mk
include lib/package/local.mk
include demo/game/local.mk
include demo/examples/local.mk
include tests/local.mk
