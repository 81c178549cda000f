if WITH_DEMO
GAME_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/demo/game $(DEMO_CFLAGS) $(FONTCONFIG_CFLAGS)
GAME_LIBS = demo/libgame.la libhpsm-sdl.la libhpsm.la $(DEMO_LIBS) $(FONTCONFIG_LIBS) -lm
if ON_WINDOWS
GAME_LIBS += -lws2_32
# SDL's flags ask for no console, and then nobody would see --help or an error.
demo_hpsm_demo_LDFLAGS = -mconsole
endif

bin_PROGRAMS += demo/hpsm-demo
demo_hpsm_demo_SOURCES = demo/game/main.c
demo_hpsm_demo_CPPFLAGS = $(GAME_CPPFLAGS)
demo_hpsm_demo_LDADD = $(UTF8_MANIFEST) $(GAME_LIBS)

# All but main, so that the tests can link it too. Without fused multiply-adds, a recording
# replays alike on every processor.
noinst_LTLIBRARIES += demo/libgame.la
demo_libgame_la_CPPFLAGS = $(GAME_CPPFLAGS)
demo_libgame_la_CFLAGS = $(AM_CFLAGS) -ffp-contract=off
demo_libgame_la_SOURCES = \
	demo/game/app.c demo/game/app.h \
	demo/game/app_files.c \
	demo/game/app_view.c \
	demo/game/events.h \
	demo/game/flow.c demo/game/flow.h \
	demo/game/host/arguments.c demo/game/host/arguments.h \
	demo/game/host/bindings.c demo/game/host/bindings.h \
	demo/game/host/display.c demo/game/host/display.h \
	demo/game/host/font.c demo/game/host/font.h \
	demo/game/host/live.c demo/game/host/live.h \
	demo/game/host/playback.c demo/game/host/playback.h \
	demo/game/host/tour.c demo/game/host/tour.h \
	demo/game/host/tour_script.c demo/game/host/tour_script.h \
	demo/game/host/trace_file.c demo/game/host/trace_file.h \
	demo/game/input.h \
	demo/game/net/link.c demo/game/net/link.h \
	demo/game/net/protocol.c demo/game/net/protocol.h \
	demo/game/net/server.c demo/game/net/server.h \
	demo/game/net/sockets.c demo/game/net/sockets.h \
	demo/game/net/wire.c demo/game/net/wire.h \
	demo/game/problem.c demo/game/problem.h \
	demo/game/rules/body.c demo/game/rules/body.h \
	demo/game/rules/enemy.c demo/game/rules/enemy.h \
	demo/game/rules/level.c demo/game/rules/level.h \
	demo/game/rules/player.c demo/game/rules/player.h \
	demo/game/rules/when.h \
	demo/game/rules/world.c demo/game/rules/world.h \
	demo/game/screens/confirm_quit_screen.c \
	demo/game/screens/game_over_screen.c \
	demo/game/screens/game_screen.c \
	demo/game/screens/menu_screen.c \
	demo/game/screens/options_screen.c \
	demo/game/screens/paused_screen.c \
	demo/game/screens/playing_screen.c \
	demo/game/screens/screens.h \
	demo/game/store/disk.c demo/game/store/disk.h \
	demo/game/store/folder.c demo/game/store/folder.h \
	demo/game/store/lines.c demo/game/store/lines.h \
	demo/game/store/saved_world.c demo/game/store/saved_world.h \
	demo/game/store/scores.c demo/game/store/scores.h \
	demo/game/store/settings.c demo/game/store/settings.h \
	demo/game/view/backdrop.c demo/game/view/backdrop.h \
	demo/game/view/badge.c demo/game/view/badge.h \
	demo/game/view/camera.h \
	demo/game/view/canvas.c demo/game/view/canvas.h \
	demo/game/view/card.c demo/game/view/card.h \
	demo/game/view/enemy_view.c demo/game/view/enemy_view.h \
	demo/game/view/geometry.h \
	demo/game/view/hud.c demo/game/view/hud.h \
	demo/game/view/level_view.c demo/game/view/level_view.h \
	demo/game/view/menu.c demo/game/view/menu.h \
	demo/game/view/palette.c demo/game/view/palette.h \
	demo/game/view/player_view.c demo/game/view/player_view.h \
	demo/game/view/props.c demo/game/view/props.h \
	demo/game/view/scene.c demo/game/view/scene.h \
	demo/game/view/sparks.c demo/game/view/sparks.h \
	demo/game/view/text.c demo/game/view/text.h \
	demo/game/view/ticker.c demo/game/view/ticker.h \
	demo/game/windows/game_windows.c demo/game/windows/game_windows.h \
	demo/game/windows/help_window.c demo/game/windows/help_window.h \
	demo/game/windows/panel.c demo/game/windows/panel.h \
	demo/game/windows/score_loader.c demo/game/windows/score_loader.h \
	demo/game/windows/scores_window.c demo/game/windows/scores_window.h
endif
