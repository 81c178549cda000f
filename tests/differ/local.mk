# ./dev differ builds these for itself. They are built here too, so that they always compile.
check_PROGRAMS += tests/differ/compare tests/differ/transcript

tests_differ_compare_SOURCES = tests/differ/compare.c tests/differ/marks.h

tests_differ_transcript_SOURCES = \
	tests/differ/callbacks.c \
	tests/differ/marks.h \
	tests/differ/payloads.c \
	tests/differ/record.c \
	tests/differ/script.c \
	tests/differ/transcript.c \
	tests/differ/trial.h \
	tests/differ/variants.c \
	tests/property/charts.c
tests_differ_transcript_CPPFLAGS = $(AM_CPPFLAGS)
tests_differ_transcript_LDADD = libhpsm.la
