DOCS_TESTS = tests/docs/charts.sh tests/docs/code.sh tests/docs/links.sh tests/docs/screens.sh
TESTS += $(DOCS_TESTS)
EXTRA_DIST += $(DOCS_TESTS) tests/docs/portable.rng

check_PROGRAMS += tests/docs/screens/game
tests_docs_screens_game_SOURCES = \
	tests/docs/screens/level.c \
	tests/docs/screens/main.c \
	tests/docs/screens/menu.c \
	tests/docs/screens/screens.h
tests_docs_screens_game_LDADD = libhpsm.la
