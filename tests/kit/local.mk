TESTS += tests/kit/examples.sh
EXTRA_DIST += tests/kit/examples.sh tests/kit/examples

if WITH_CHECK
TESTS += tests/kit/kits tests/kit/threads tests/kit/client
check_PROGRAMS += tests/kit/kits tests/kit/threads tests/kit/client tests/kit/interrupted-client

tests_kit_kits_SOURCES = \
	tests/kit/connection/connection.c \
	tests/kit/connection/fixture.c \
	tests/kit/connection/fixture.h \
	tests/kit/connection/memory.c \
	tests/kit/connection/property.c \
	tests/kit/connection/recovery.c \
	tests/kit/connection/stages.c \
	tests/kit/connection/timing.c \
	tests/kit/effects.c \
	tests/kit/kit_tests.c \
	tests/kit/kit_tests.h \
	tests/kit/mailbox.c \
	tests/kit/random.h \
	tests/kit/released.c \
	tests/kit/window/animation.c \
	tests/kit/window/closing.c \
	tests/kit/window/content.c \
	tests/kit/window/fixture.c \
	tests/kit/window/fixture.h \
	tests/kit/window/lifecycle.c \
	tests/kit/window/misuse.c \
	tests/kit/window/model.c \
	tests/kit/window/observing.c \
	tests/kit/window/order.c \
	tests/kit/window/popups.c \
	tests/kit/window/property.c
tests_kit_kits_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_kit_kits_LDADD = $(SUITE_LIBS)

tests_kit_threads_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_kit_threads_LDADD = $(SUITE_LIBS)
tests_kit_threads_LDFLAGS = -pthread

tests_kit_client_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_kit_client_LDADD = $(SUITE_LIBS)

tests_kit_interrupted_client_SOURCES = demo/examples/client.c tests/kit/interrupter.c
tests_kit_interrupted_client_LDADD = libhpsm.la

if WITH_MQTT
TESTS += tests/kit/mqtt
check_PROGRAMS += tests/kit/mqtt
tests_kit_mqtt_CPPFLAGS = $(SUITE_CPPFLAGS) $(MQTT_CFLAGS)
tests_kit_mqtt_LDADD = $(SUITE_LIBS) $(MQTT_LIBS)
endif
endif
