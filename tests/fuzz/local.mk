EXTRA_PROGRAMS += tests/fuzz/replay
tests_fuzz_replay_LDADD = libhpsm.la
EXTRA_DIST += tests/fuzz/seeds/replay
