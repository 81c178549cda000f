check_PROGRAMS += \
	demo/examples/client \
	demo/examples/enemy \
	demo/examples/flat \
	demo/examples/menu \
	demo/examples/player \
	demo/examples/window
demo_examples_client_LDADD = libhpsm.la
demo_examples_enemy_LDADD = libhpsm.la
demo_examples_flat_LDADD = libhpsm.la
demo_examples_menu_LDADD = libhpsm.la
demo_examples_player_LDADD = libhpsm.la
demo_examples_window_LDADD = libhpsm.la
demo_examples_window_LDFLAGS = -pthread

if WITH_CXX
check_PROGRAMS += demo/examples/screens
demo_examples_screens_SOURCES = demo/examples/screens.cpp
demo_examples_screens_LDADD = libhpsm.la
endif

if WITH_SCXML
check_PROGRAMS += demo/examples/door demo/examples/lamp
demo_examples_door_LDADD = libhpsm-scxml.la libhpsm.la
demo_examples_lamp_LDADD = libhpsm-scxml.la libhpsm.la
if WITH_LUA
check_PROGRAMS += demo/examples/vending
demo_examples_vending_CPPFLAGS = $(AM_CPPFLAGS) $(LUA_CFLAGS)
demo_examples_vending_LDADD = libhpsm-scxml.la libhpsm.la $(LUA_LIBS)
endif
endif

if WITH_MQTT
check_PROGRAMS += demo/examples/mqtt
demo_examples_mqtt_CPPFLAGS = $(AM_CPPFLAGS) $(MQTT_CFLAGS)
demo_examples_mqtt_LDADD = libhpsm.la $(MQTT_LIBS)
endif

if WITH_SDL
check_PROGRAMS += demo/examples/starter
demo_examples_starter_CPPFLAGS = $(AM_CPPFLAGS) $(SDL_CFLAGS)
demo_examples_starter_LDADD = libhpsm-sdl.la libhpsm.la $(SDL_LIBS)
endif

if WITH_EDITOR
check_PROGRAMS += demo/examples/editor/editor
demo_examples_editor_editor_SOURCES = \
	demo/examples/editor/dialogs.cpp demo/examples/editor/dialogs.hpp \
	demo/examples/editor/document.cpp demo/examples/editor/document.hpp \
	demo/examples/editor/main.cpp \
	demo/examples/editor/screen.cpp demo/examples/editor/screen.hpp \
	demo/examples/editor/text_file.cpp demo/examples/editor/text_file.hpp \
	demo/examples/editor/window.cpp demo/examples/editor/window.hpp
demo_examples_editor_editor_CPPFLAGS = $(AM_CPPFLAGS) $(EDITOR_CFLAGS)
# g++ would warn of each field that a description leaves zero.
demo_examples_editor_editor_CXXFLAGS = $(AM_CXXFLAGS) -std=c++20 -Wno-missing-field-initializers
demo_examples_editor_editor_LDADD = libhpsm.la $(EDITOR_LIBS)
demo_examples_editor_editor_LDFLAGS = -pthread
endif

EXTRA_DIST += demo/examples/door.scxml demo/examples/lamp.scxml demo/examples/vending.scxml
