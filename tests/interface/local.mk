TESTS += tests/interface/headers.sh tests/interface/symbols.sh
EXTRA_DIST += \
	tests/interface/headers.sh \
	tests/interface/no_heap.c \
	tests/interface/payloads.cpp \
	tests/interface/symbols.sh \
	tests/interface/tables.cpp
