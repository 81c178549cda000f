if WITH_CHECK
check_LTLIBRARIES += tests/property/libworld.la
tests_property_libworld_la_SOURCES = \
	tests/property/charts.c \
	tests/property/charts.h \
	tests/property/dice.h \
	tests/property/hooks.c \
	tests/property/legality.c \
	tests/property/parcels.c \
	tests/property/reloads.c \
	tests/property/script.c \
	tests/property/world.c \
	tests/property/world.h

check_PROGRAMS += tests/property/properties
TESTS += tests/property/properties

tests_property_properties_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_property_properties_LDADD = tests/property/libworld.la $(SUITE_LIBS)

check_PROGRAMS += tests/property/edits
TESTS += tests/property/edits

tests_property_edits_SOURCES = tests/property/drafts.c tests/property/drafts.h tests/property/edits.c
tests_property_edits_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_property_edits_LDADD = $(SUITE_LIBS)
endif
