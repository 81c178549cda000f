if WITH_DEMO
# These start the game with no --font.
if WITH_FONTCONFIG
TESTS += tests/demo/command.sh
if WITH_CHECK
check_PROGRAMS += tests/demo/game
TESTS += tests/demo/game
tests_demo_game_SOURCES = tests/demo/fixture.c tests/demo/fixture.h tests/demo/devices.c \
	tests/demo/effects.c tests/demo/files.c tests/demo/flow.c tests/demo/network.c \
	tests/demo/refusals.c tests/demo/rules.c
tests_demo_game_CPPFLAGS = $(SUITE_CPPFLAGS) $(GAME_CPPFLAGS)
tests_demo_game_LDADD = $(GAME_LIBS) $(SUITE_LIBS)
endif
endif

TESTS += tests/demo/flush.sh
check_PROGRAMS += tests/demo/use_folder
tests_demo_use_folder_CPPFLAGS = $(GAME_CPPFLAGS)
tests_demo_use_folder_LDADD = $(GAME_LIBS)

EXTRA_PROGRAMS += tests/fuzz/game_protocol
tests_fuzz_game_protocol_CPPFLAGS = $(GAME_CPPFLAGS)
tests_fuzz_game_protocol_LDADD = $(GAME_LIBS)
EXTRA_PROGRAMS += tests/fuzz/game_text
tests_fuzz_game_text_CPPFLAGS = $(GAME_CPPFLAGS)
tests_fuzz_game_text_LDADD = $(GAME_LIBS)
EXTRA_PROGRAMS += tests/fuzz/game_world
tests_fuzz_game_world_CPPFLAGS = $(GAME_CPPFLAGS)
tests_fuzz_game_world_LDADD = $(GAME_LIBS)
endif

if WITH_SDL
TESTS += tests/demo/starter.sh
check_PROGRAMS += tests/demo/starter_player
tests_demo_starter_player_SOURCES = demo/examples/starter.c tests/demo/starter_player.c
tests_demo_starter_player_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS) -Dhpsm_sdl_run=play_starter
tests_demo_starter_player_LDADD = libhpsm-sdl.la libhpsm.la $(SDL_LIBS)
endif

EXTRA_DIST += tests/demo/command.sh tests/demo/recordings tests/demo/saved-game-1.bin \
	tests/demo/flush.sh tests/demo/starter.sh
