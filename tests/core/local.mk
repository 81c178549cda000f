if WITH_CHECK
check_PROGRAMS += tests/core/core tests/core/serials
TESTS += tests/core/core tests/core/serials

tests_core_core_SOURCES = \
	tests/core/deferral.c \
	tests/core/delays.c \
	tests/core/extremes.c \
	tests/core/history.c \
	tests/core/lifecycle.c \
	tests/core/main.c \
	tests/core/memory.c \
	tests/core/misuse.c \
	tests/core/observers.c \
	tests/core/payloads.c \
	tests/core/pools.c \
	tests/core/queue.c \
	tests/core/reflection.c \
	tests/core/regions.c \
	tests/core/rig.c \
	tests/core/rig.h \
	tests/core/rows.c \
	tests/core/seal.h \
	tests/core/snapshots.c \
	tests/core/stack.c \
	tests/core/suites.h \
	tests/core/timers.c \
	tests/core/tokens.c \
	tests/core/validation.c \
	tests/core/versions.c
tests_core_core_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_core_core_LDADD = $(SUITE_LIBS) -lpthread

# With its own copy of the core, whose serials are narrow enough to wrap.
tests_core_serials_SOURCES = tests/core/serials.c tests/core/rig.c $(CORE_SOURCES)
tests_core_serials_CPPFLAGS = $(SUITE_CPPFLAGS) -DHPSM_SERIAL_BITS=8
tests_core_serials_LDADD = tests/libsupport.la $(CHECK_LIBS)
endif

EXTRA_DIST += tests/core/version-1.snapshot
