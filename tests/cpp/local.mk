TESTS += tests/cpp/compiling.sh
EXTRA_DIST += \
	tests/cpp/compiling.sh \
	tests/cpp/kept_payload.cpp \
	tests/cpp/mistakes.cpp \
	tests/cpp/screens.out

if WITH_CXX
if WITH_CHECK
CPP_SUITES = \
	tests/cpp/c_side.c \
	tests/cpp/c_side.h \
	tests/cpp/classes.cpp \
	tests/cpp/common.hpp \
	tests/cpp/describing.cpp \
	tests/cpp/exceptions.cpp \
	tests/cpp/main.cpp \
	tests/cpp/owning.cpp \
	tests/cpp/payloads.cpp

# The same suites twice: as C++ comes, and as many games are built.
check_PROGRAMS += tests/cpp/usual tests/cpp/bare
TESTS += tests/cpp/usual tests/cpp/bare
tests_cpp_usual_SOURCES = $(CPP_SUITES)
tests_cpp_usual_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_cpp_usual_LDADD = $(SUITE_LIBS)
tests_cpp_usual_LDFLAGS = -pthread
tests_cpp_bare_SOURCES = $(CPP_SUITES)
tests_cpp_bare_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_cpp_bare_CXXFLAGS = $(AM_CXXFLAGS) -fno-exceptions -fno-rtti
tests_cpp_bare_LDADD = $(SUITE_LIBS)
tests_cpp_bare_LDFLAGS = -pthread
endif
endif
