pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = lib/package/hpsm.pc
if WITH_SCXML
pkgconfig_DATA += lib/package/hpsm-scxml.pc
endif
if WITH_SDL
pkgconfig_DATA += lib/package/hpsm-sdl.pc
endif

cmakedir = $(libdir)/cmake/hpsm
cmake_DATA = lib/package/hpsm-config.cmake lib/package/hpsm-config-version.cmake

# For a project that builds hpsm with its own CMake. That reads the lists in each local.mk.
EXTRA_DIST += lib/CMakeLists.txt lib/package/dependencies.cmake lib/package/sources.cmake

CLEANFILES += amalgamation/hpsm.h amalgamation/hpsm.c amalgamation/hpsm.hpp
EXTRA_DIST += lib/package/amalgamate.awk lib/package/amalgamate.sh

.PHONY: amalgamation
amalgamation:
	$(AM_V_GEN)$(SHELL) $(srcdir)/lib/package/amalgamate.sh amalgamation
