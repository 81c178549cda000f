check_PROGRAMS += tests/interface/sizes
tests_interface_sizes_SOURCES = tests/interface/sizes.c tests/interface/sizes_record.h
tests_interface_sizes_LDADD = libhpsm.la

TESTS += tests/interface/sizes
AM_TESTS_ENVIRONMENT += export HPSM_OBJECTS='$(libhpsm_la_OBJECTS) \
	$(lib_base_libparse_la_OBJECTS) $(libhpsm_scxml_la_OBJECTS) $(libhpsm_sdl_la_OBJECTS) \
	$(lib_cli_libsession_la_OBJECTS) $(lib_cli_hpsm_OBJECTS) \
	$(demo_libgame_la_OBJECTS) $(demo_hpsm_demo_OBJECTS)';

TESTS += tests/interface/headers.sh tests/interface/layers.sh tests/interface/symbols.sh
EXTRA_DIST += \
	tests/interface/headers.sh \
	tests/interface/layers.sh \
	tests/interface/no_heap.c \
	tests/interface/payloads.cpp \
	tests/interface/symbols.sh \
	tests/interface/tables.cpp
