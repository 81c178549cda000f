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

# The optional libraries have dependencies, so they stay out of the amalgamation.
AMALGAMATION = amalgamation/hpsm.h amalgamation/hpsm.c
CLEANFILES += $(AMALGAMATION)
EXTRA_DIST += lib/package/amalgamate.sh

.PHONY: amalgamation
amalgamation:
	$(AM_V_GEN)$(SHELL) $(srcdir)/lib/package/amalgamate.sh $(srcdir) $(VERSION) amalgamation \
		`printf '%s\n' $(pkginclude_HEADERS) | grep -v -e /scxml.h -e /sdl.h` \
		$(libhpsm_la_SOURCES)
