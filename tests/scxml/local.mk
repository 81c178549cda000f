EXTRA_DIST += tests/scxml/showing.sh tests/scxml/vending.sh tests/scxml/watching.sh

if WITH_SCXML
TESTS += tests/scxml/showing.sh tests/scxml/vending.sh tests/scxml/watching.sh

if WITH_CHECK
check_PROGRAMS += tests/scxml/suite
TESTS += tests/scxml/suite
tests_scxml_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_scxml_suite_LDADD = libhpsm-scxml.la $(SUITE_LIBS)
tests_scxml_suite_SOURCES = \
	tests/scxml/bindings.c \
	tests/scxml/elements.c \
	tests/scxml/encodings.c \
	tests/scxml/events.c \
	tests/scxml/fixture.c \
	tests/scxml/fixture.h \
	tests/scxml/limits.c \
	tests/scxml/misuse.c \
	tests/scxml/problems.c \
	tests/scxml/ring.c \
	tests/scxml/ring.h \
	tests/scxml/snapshots.c \
	tests/scxml/search.c \
	tests/scxml/watch.c
endif

check_PROGRAMS += tests/scxml/watch_generated
tests_scxml_watch_generated_SOURCES = tests/scxml/watch_generated.c tests/cli/gen/example/door.c
tests_scxml_watch_generated_LDADD = libhpsm-scxml.la libhpsm.la

check_PROGRAMS += tests/scxml/measure
tests_scxml_measure_SOURCES = tests/scxml/measure.c tests/scxml/ring.c
tests_scxml_measure_LDADD = libhpsm-scxml.la libhpsm.la
endif
