if WITH_SDL
lib_LTLIBRARIES += libhpsm-sdl.la
pkginclude_HEADERS += lib/include/hpsm/sdl.h
libhpsm_sdl_la_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
libhpsm_sdl_la_LDFLAGS = $(LIBRARY_LDFLAGS)
libhpsm_sdl_la_LIBADD = libhpsm.la $(SDL_LIBS_FOR_LIBRARY)
libhpsm_sdl_la_SOURCES = \
	lib/sdl/canvas.c \
	lib/sdl/canvas.h \
	lib/sdl/clock.c \
	lib/sdl/controls.c \
	lib/sdl/font.c \
	lib/sdl/font.h \
	lib/sdl/input.c \
	lib/sdl/input.h \
	lib/sdl/inspector.c \
	lib/sdl/inspector.h \
	lib/sdl/labels.c \
	lib/sdl/loop.c \
	lib/sdl/mistakes.c \
	lib/sdl/mistakes.h \
	lib/sdl/mixer.c \
	lib/sdl/mixer.h \
	lib/sdl/panel.c \
	lib/sdl/picture.c \
	lib/sdl/picture.h \
	lib/sdl/report.c \
	lib/sdl/report.h \
	lib/sdl/seats.c \
	lib/sdl/seats.h \
	lib/sdl/stage.c \
	lib/sdl/support.h \
	lib/sdl/watch.c \
	lib/sdl/watch.h
endif
