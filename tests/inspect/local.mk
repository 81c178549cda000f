BRUTE_FORCE_FILES = \
	tests/inspect/brute/compare.c \
	tests/inspect/brute/compare.h \
	tests/inspect/brute/drive.c \
	tests/inspect/brute/explore.c \
	tests/inspect/brute/generate.c \
	tests/inspect/brute/goals.c \
	tests/inspect/brute/graph.h \
	tests/inspect/brute/hooks.c \
	tests/inspect/brute/print.c \
	tests/inspect/brute/prune.c \
	tests/inspect/brute/replay.c \
	tests/inspect/brute/sample.h \
	tests/inspect/brute/traps.c \
	tests/inspect/brute/traps.h \
	tests/inspect/brute/world.h \
	tests/property/dice.h

if WITH_CHECK
check_PROGRAMS += tests/inspect/inspect
TESTS += tests/inspect/inspect
tests_inspect_inspect_SOURCES = \
	$(BRUTE_FORCE_FILES) \
	tests/inspect/common.c \
	tests/inspect/common.h \
	tests/inspect/diagram/diagram.c \
	tests/inspect/main.c \
	tests/inspect/misuse.c \
	tests/inspect/output.c \
	tests/inspect/search/hooks.c \
	tests/inspect/search/property.c \
	tests/inspect/search/search.c \
	tests/inspect/search/timing.c \
	tests/inspect/trace/explain.c \
	tests/inspect/trace/log.c \
	tests/inspect/trace/tracer.c
tests_inspect_inspect_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_inspect_inspect_LDADD = $(SUITE_LIBS)
endif

check_PROGRAMS += tests/inspect/diagram/lengths
TESTS += tests/inspect/diagram/lengths
tests_inspect_diagram_lengths_SOURCES = \
	tests/inspect/diagram/lengths.c \
	tests/inspect/diagram/lengths_record.h \
	tests/property/charts.c
tests_inspect_diagram_lengths_CPPFLAGS = $(AM_CPPFLAGS)
tests_inspect_diagram_lengths_LDADD = libhpsm.la

check_PROGRAMS += tests/inspect/draw
TESTS += tests/inspect/pictures.sh
EXTRA_DIST += tests/inspect/pictures.sh
tests_inspect_draw_CPPFLAGS = $(AM_CPPFLAGS)
tests_inspect_draw_LDADD = libhpsm.la
if WITH_DEMO
tests_inspect_draw_CPPFLAGS += -DWITH_FLOW
tests_inspect_draw_LDADD += $(GAME_LIBS)
endif

# Draws docs/diagrams/ again from the charts. It needs Graphviz.
.PHONY: diagrams
diagrams: tests/inspect/draw$(EXEEXT) $(bin_PROGRAMS)
	$(AM_TESTS_ENVIRONMENT) $(SHELL) $(srcdir)/tests/inspect/pictures.sh --update

EXTRA_PROGRAMS += tests/inspect/speed
tests_inspect_speed_LDADD = libhpsm.la

EXTRA_PROGRAMS += tests/inspect/survey
tests_inspect_survey_SOURCES = $(BRUTE_FORCE_FILES) tests/inspect/survey.c
tests_inspect_survey_LDADD = libhpsm.la
