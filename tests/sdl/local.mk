if WITH_CHECK
SDL_TEST_FLOW = tests/sdl/budget.h tests/sdl/flow.c tests/sdl/flow.h

if WITH_SDL
check_PROGRAMS += tests/sdl/sdl
TESTS += tests/sdl/sdl
tests_sdl_sdl_SOURCES = \
	$(SDL_TEST_FLOW) \
	tests/sdl/clock.c \
	tests/sdl/controller.c \
	tests/sdl/inspector.c \
	tests/sdl/keyboard.c \
	tests/sdl/loop.c \
	tests/sdl/map.c \
	tests/sdl/map.h \
	tests/sdl/panel.c \
	tests/sdl/screen.c \
	tests/sdl/screen.h
tests_sdl_sdl_CPPFLAGS = $(SUITE_CPPFLAGS) $(SDL_CFLAGS)
tests_sdl_sdl_LDADD = libhpsm-sdl.la $(SUITE_LIBS) $(SDL_LIBS)

check_PROGRAMS += tests/sdl/stage
TESTS += tests/sdl/stage
tests_sdl_stage_SOURCES = \
	$(SDL_TEST_FLOW) \
	tests/sdl/effects/game.c \
	tests/sdl/effects/game.h \
	tests/sdl/effects/holding.c \
	tests/sdl/effects/pictures.c \
	tests/sdl/effects/views.c
tests_sdl_stage_CPPFLAGS = $(tests_sdl_sdl_CPPFLAGS)
tests_sdl_stage_LDADD = $(tests_sdl_sdl_LDADD)
endif
endif

EXTRA_DIST += tests/sdl/sdl3.sh
if WITH_SDL
TESTS += tests/sdl/sdl3.sh
endif
