EXTRA_DIST += tests/replay/version-1.rec

if WITH_CHECK
check_PROGRAMS += tests/replay/replay
TESTS += tests/replay/replay
tests_replay_replay_SOURCES = $(SDL_TEST_FLOW) tests/replay/replay.c
tests_replay_replay_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_replay_replay_LDADD = $(SUITE_LIBS)
endif
