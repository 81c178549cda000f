# Each target is built for libFuzzer by `./dev fuzz`, and as NAME-seeds for the tests.
TESTS += tests/fuzz/seeds.sh
EXTRA_DIST += tests/fuzz/seeds.sh tests/fuzz/seeds tests/fuzz/scxml.dict
SEEDS_SOURCE = tests/fuzz/seeds.c tests/fuzz/fuzz.h

EXTRA_PROGRAMS += tests/fuzz/chart
tests_fuzz_chart_LDADD = libhpsm.la
check_PROGRAMS += tests/fuzz/chart-seeds
tests_fuzz_chart_seeds_SOURCES = tests/fuzz/chart.c $(SEEDS_SOURCE)
tests_fuzz_chart_seeds_LDADD = $(tests_fuzz_chart_LDADD)

EXTRA_PROGRAMS += tests/fuzz/replay
tests_fuzz_replay_LDADD = libhpsm.la
check_PROGRAMS += tests/fuzz/replay-seeds
tests_fuzz_replay_seeds_SOURCES = tests/fuzz/replay.c $(SEEDS_SOURCE)
tests_fuzz_replay_seeds_LDADD = $(tests_fuzz_replay_LDADD)

EXTRA_PROGRAMS += tests/fuzz/snapshot
tests_fuzz_snapshot_LDADD = libhpsm.la
check_PROGRAMS += tests/fuzz/snapshot-seeds
tests_fuzz_snapshot_seeds_SOURCES = tests/fuzz/snapshot.c $(SEEDS_SOURCE)
tests_fuzz_snapshot_seeds_LDADD = $(tests_fuzz_snapshot_LDADD)

if WITH_SCXML
EXTRA_PROGRAMS += tests/fuzz/script
tests_fuzz_script_LDADD = $(SESSION_LIBS)
check_PROGRAMS += tests/fuzz/script-seeds
tests_fuzz_script_seeds_SOURCES = tests/fuzz/script.c $(SEEDS_SOURCE)
tests_fuzz_script_seeds_LDADD = $(tests_fuzz_script_LDADD)

EXTRA_PROGRAMS += tests/fuzz/scxml
tests_fuzz_scxml_LDADD = $(LOADER_LIBS)
check_PROGRAMS += tests/fuzz/scxml-seeds
tests_fuzz_scxml_seeds_SOURCES = tests/fuzz/scxml.c $(SEEDS_SOURCE)
tests_fuzz_scxml_seeds_LDADD = $(tests_fuzz_scxml_LDADD)
endif

if WITH_SCXML
if WITH_VIEW
EXTRA_PROGRAMS += tests/fuzz/trace
tests_fuzz_trace_CPPFLAGS = $(AM_CPPFLAGS) $(VIEW_CFLAGS)
tests_fuzz_trace_LDADD = $(TRACE_READER_LIBS)
check_PROGRAMS += tests/fuzz/trace-seeds
tests_fuzz_trace_seeds_SOURCES = tests/fuzz/trace.c $(SEEDS_SOURCE)
tests_fuzz_trace_seeds_CPPFLAGS = $(tests_fuzz_trace_CPPFLAGS)
tests_fuzz_trace_seeds_LDADD = $(tests_fuzz_trace_LDADD)
endif
endif

if WITH_DEMO
check_PROGRAMS += tests/fuzz/game_protocol-seeds
tests_fuzz_game_protocol_seeds_SOURCES = tests/fuzz/game_protocol.c $(SEEDS_SOURCE)
tests_fuzz_game_protocol_seeds_CPPFLAGS = $(tests_fuzz_game_protocol_CPPFLAGS)
tests_fuzz_game_protocol_seeds_LDADD = $(tests_fuzz_game_protocol_LDADD)

check_PROGRAMS += tests/fuzz/game_text-seeds
tests_fuzz_game_text_seeds_SOURCES = tests/fuzz/game_text.c $(SEEDS_SOURCE)
tests_fuzz_game_text_seeds_CPPFLAGS = $(tests_fuzz_game_text_CPPFLAGS)
tests_fuzz_game_text_seeds_LDADD = $(tests_fuzz_game_text_LDADD)

check_PROGRAMS += tests/fuzz/game_world-seeds
tests_fuzz_game_world_seeds_SOURCES = tests/fuzz/game_world.c $(SEEDS_SOURCE)
tests_fuzz_game_world_seeds_CPPFLAGS = $(tests_fuzz_game_world_CPPFLAGS)
tests_fuzz_game_world_seeds_LDADD = $(tests_fuzz_game_world_LDADD)
endif
