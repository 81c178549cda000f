DRAW_TESTS = tests/cli/draw/content.sh tests/cli/draw/layout.sh
EXTRA_DIST += $(DRAW_TESTS) tests/cli/draw/geometry.sh tests/cli/draw/random.sh

if WITH_SCXML
TESTS += $(DRAW_TESTS)
endif
