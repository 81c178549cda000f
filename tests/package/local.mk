PACKAGE_TESTS = \
	tests/package/amalgamation.sh \
	tests/package/dependencies.sh \
	tests/package/dev.sh \
	tests/package/fetch_content.sh \
	tests/package/subdirectory.sh \
	tests/package/version.sh
TESTS += $(PACKAGE_TESTS)
tests/package/amalgamation.log: amalgamation

INSTALLED_PARTS =
if WITH_SCXML
INSTALLED_PARTS += scxml
endif
if WITH_SDL
INSTALLED_PARTS += sdl
endif

if WITH_EDITOR
BUILDS_EDITOR = yes
endif

installcheck-local:
	$(AM_TESTS_ENVIRONMENT) BUILDS_EDITOR='$(BUILDS_EDITOR)' BINDIR='$(bindir)' \
	$(SHELL) $(srcdir)/tests/package/installed.sh '$(libdir)' $(INSTALLED_PARTS)

EXTRA_DIST += \
	$(PACKAGE_TESTS) \
	tests/package/CMakeLists.txt \
	tests/package/example.c \
	tests/package/example.expected \
	tests/package/installed.sh \
	tests/package/scxml.c \
	tests/package/sdl.c \
	tests/package/user.sh
