# Every test, a Check program or a shell script, reports through TAP.
TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_EXTENSIONS = .sh
LOG_DRIVER = $(TAP_DRIVER)
SH_LOG_DRIVER = $(TAP_DRIVER)
SH_LOG_COMPILER = $(SHELL)
# With glibc 2.25 or later, the leak check of clang 14 misreads the thread-local block of a loaded
# library, such as a graphics driver, if the block happens to start 16 bytes into a page. It then
# crashes at exit. This ASAN option turns off that guess, and leaks are still reported.
AM_TESTS_ENVIRONMENT = \
	export ASAN_OPTIONS="intercept_tls_get_addr=0:$${ASAN_OPTIONS-}"; \
	export HPSM_SOURCE='$(abs_top_srcdir)' HPSM_BUILD='$(abs_top_builddir)'; \
	export CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)'; \
	export CXXFLAGS='$(CXXFLAGS)' VERSION='$(VERSION)' SCXML_LIBS='$(SCXML_LIBS)'; \
	export SDL_CFLAGS='$(SDL_CFLAGS)' SDL_LIBS='$(SDL_LIBS)';

# For a Check program: NAME_CPPFLAGS = $(SUITE_CPPFLAGS) and NAME_LDADD = $(SUITE_LIBS).
SUITE_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests/support $(CHECK_CFLAGS)
SUITE_LIBS = tests/libsupport.la libhpsm.la $(CHECK_LIBS)

if WITH_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/overhear.c tests/support/overhear.h tests/support/suite.c tests/support/suite.h
tests_libsupport_la_CPPFLAGS = $(SUITE_CPPFLAGS)
endif

EXTRA_DIST += tests/support/flush.sh tests/support/program.sh tests/support/tap.sh

include tests/core/local.mk
include tests/property/local.mk
include tests/differ/local.mk
include tests/inspect/local.mk
include tests/kit/local.mk
include tests/scxml/local.mk
include tests/cli/local.mk
include tests/sdl/local.mk
include tests/replay/local.mk
include tests/demo/local.mk
include tests/editor/local.mk
include tests/cpp/local.mk
include tests/interface/local.mk
include tests/package/local.mk
include tests/cross/local.mk
include tests/docs/local.mk
include tests/bench/local.mk
include tests/fuzz/local.mk
