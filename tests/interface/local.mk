check_PROGRAMS += tests/interface/sizes
tests_interface_sizes_SOURCES = tests/interface/sizes.c tests/interface/sizes_record.h
tests_interface_sizes_LDADD = libhpsm.la

TESTS += tests/interface/sizes
TESTS += tests/interface/headers.sh tests/interface/symbols.sh
EXTRA_DIST += \
	tests/interface/headers.sh \
	tests/interface/no_heap.c \
	tests/interface/payloads.cpp \
	tests/interface/symbols.sh \
	tests/interface/tables.cpp
