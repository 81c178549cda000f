# bench links the static library, and bench-shared the shared one.
EXTRA_PROGRAMS += tests/bench/bench tests/bench/bench-shared
CLEANFILES += tests/bench/bench$(EXEEXT) tests/bench/bench-shared$(EXEEXT)

tests_bench_bench_SOURCES = \
	tests/bench/bench.h \
	tests/bench/draw.c \
	tests/bench/growth.c \
	tests/bench/growth.h \
	tests/bench/growth_observers.c \
	tests/bench/growth_posts.c \
	tests/bench/growth_regions.c \
	tests/bench/growth_stack.c \
	tests/bench/growth_timers.c \
	tests/bench/hpsm_crowd.c \
	tests/bench/hpsm_driver.c \
	tests/bench/hpsm_driver.h \
	tests/bench/hpsm_enemies.c \
	tests/bench/hpsm_ids.c \
	tests/bench/hpsm_regions.c \
	tests/bench/hpsm_ring.c \
	tests/bench/hpsm_scale.c \
	tests/bench/hpsm_screens.c \
	tests/bench/hpsm_single.c \
	tests/bench/main.c \
	tests/bench/pointer_machine.c \
	tests/bench/pointer_machine.h \
	tests/bench/pointers.c \
	tests/bench/switch.c \
	tests/bench/switch_enemies.c \
	tests/bench/switch_features.c \
	tests/bench/work.c
if WITH_CXX
tests_bench_bench_SOURCES += tests/bench/hpsm_cpp.cpp
BENCH_CPPFLAGS = -DBENCH_CPP
endif
if WITH_BOOST
tests_bench_bench_SOURCES += \
	tests/bench/boost_peer.hpp \
	tests/bench/msm.cpp \
	tests/bench/msm.hpp \
	tests/bench/msm_features.cpp \
	tests/bench/statechart.cpp
endif
tests_bench_bench_CPPFLAGS = $(AM_CPPFLAGS) $(BENCH_CPPFLAGS)
tests_bench_bench_LDADD = libhpsm.la
tests_bench_bench_LDFLAGS = -static

tests_bench_bench_shared_SOURCES = $(tests_bench_bench_SOURCES)
tests_bench_bench_shared_CPPFLAGS = $(tests_bench_bench_CPPFLAGS)
tests_bench_bench_shared_LDADD = libhpsm.la
tests_bench_bench_shared_LDFLAGS = -no-install

.PHONY: bench
bench: tests/bench/bench$(EXEEXT) tests/bench/bench-shared$(EXEEXT)

EXTRA_DIST += \
	tests/bench/bounds/gcc-12-x86_64.txt \
	tests/bench/checksums.txt \
	tests/bench/growth.txt
