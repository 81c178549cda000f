if WITH_CHECK
check_PROGRAMS += tests/core/core tests/core/serials
TESTS += tests/core/core tests/core/serials

tests_core_core_SOURCES = \
	tests/core/chart/crowding.c \
	tests/core/chart/too_large.c \
	tests/core/chart/validation.c \
	tests/core/chart/versions.c \
	tests/core/large.c \
	tests/core/large.h \
	tests/core/machine/memory.c \
	tests/core/machine/reflection.c \
	tests/core/machine/tokens.c \
	tests/core/main.c \
	tests/core/reload/reload.c \
	tests/core/rig.c \
	tests/core/rig.h \
	tests/core/snapshot/edited_timers.c \
	tests/core/snapshot/matching.c \
	tests/core/snapshot/seal.h \
	tests/core/snapshot/snapshots.c \
	tests/core/snapshot/version_1.h \
	tests/core/step/covered.c \
	tests/core/step/deferral.c \
	tests/core/step/delays.c \
	tests/core/step/extremes.c \
	tests/core/step/history.c \
	tests/core/step/lifecycle.c \
	tests/core/step/limits.c \
	tests/core/step/many_regions.c \
	tests/core/step/mistakes.c \
	tests/core/step/misuse.c \
	tests/core/step/move_of.c \
	tests/core/step/observers.c \
	tests/core/step/payload_room.c \
	tests/core/step/payloads.c \
	tests/core/step/pools.c \
	tests/core/step/queue.c \
	tests/core/step/regions.c \
	tests/core/step/stack.c \
	tests/core/step/switch.c \
	tests/core/step/timers.c \
	tests/core/step/transitions.c \
	tests/core/suites.h
tests_core_core_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_core_core_LDADD = $(SUITE_LIBS) -lpthread

# With its own copy of the core, whose serials are narrow enough to wrap.
tests_core_serials_SOURCES = tests/core/serials.c tests/core/rig.c $(BASE_SOURCES) $(CORE_SOURCES)
tests_core_serials_CPPFLAGS = $(SUITE_CPPFLAGS) -DHPSM_SERIAL_BITS=8
tests_core_serials_LDADD = tests/libsupport.la $(CHECK_LIBS)
endif

EXTRA_DIST += tests/core/snapshot/version-1.snapshot tests/core/snapshot/version-2.snapshot
