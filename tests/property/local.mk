if WITH_CHECK
check_LTLIBRARIES += tests/property/libworld.la
tests_property_libworld_la_SOURCES = \
	tests/property/charts.c \
	tests/property/dice.h \
	tests/property/hooks.c \
	tests/property/legality.c \
	tests/property/parcels.c \
	tests/property/script.c \
	tests/property/world.c \
	tests/property/world.h

check_PROGRAMS += \
	tests/property/properties \
	tests/property/transcript \
	tests/property/transcript-no-shortcut
TESTS += tests/property/properties tests/property/shortcut.sh

tests_property_properties_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_property_properties_LDADD = tests/property/libworld.la $(SUITE_LIBS)

tests_property_transcript_LDADD = tests/property/libworld.la libhpsm.la

tests_property_transcript_no_shortcut_SOURCES = tests/property/transcript.c $(BASE_SOURCES) $(CORE_SOURCES)
tests_property_transcript_no_shortcut_CPPFLAGS = $(AM_CPPFLAGS) -DHPSM_NO_SHORTCUT
tests_property_transcript_no_shortcut_LDADD = tests/property/libworld.la
endif

EXTRA_DIST += tests/property/shortcut.sh
