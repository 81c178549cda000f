EXTRA_PROGRAMS += tests/fuzz/replay
tests_fuzz_replay_LDADD = libhpsm.la
EXTRA_DIST += tests/fuzz/seeds/replay

EXTRA_DIST += tests/fuzz/scxml.dict tests/fuzz/seeds/script tests/fuzz/seeds/scxml
if WITH_SCXML
EXTRA_PROGRAMS += tests/fuzz/script tests/fuzz/scxml
tests_fuzz_script_LDADD = $(SESSION_LIBS)
tests_fuzz_scxml_LDADD = libhpsm-scxml.la libhpsm.la
endif
