AC_PREREQ([2.69])
AC_INIT([hpsm], [1.1.0])
AC_CONFIG_SRCDIR([lib/include/hpsm/hpsm.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
dnl Only tests, the benchmark and the editor are C++. "no" tells them, and libtool, that there is none.
AC_PROG_CXX
AC_LANG_PUSH([C++])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <type_traits>]])], [], [CXX=no])
AC_LANG_POP([C++])
AM_CONDITIONAL([WITH_CXX], [test "$CXX" != no])
AC_PROG_AWK
AM_PROG_AR
LT_INIT([win32-dll])
PKG_PROG_PKG_CONFIG

dnl The installed CMake package turns away a project whose pointers have another size.
AC_CHECK_SIZEOF([void *])
AC_SUBST([POINTER_SIZE], [$ac_cv_sizeof_void_p])

AS_CASE([$host_os], [mingw* | cygwin* | msys*], [makes_dlls=yes])
AM_CONDITIONAL([MAKES_DLLS], [test "$makes_dlls" = yes])

AS_CASE([$host_os], [mingw*], [on_windows=yes])
AM_CONDITIONAL([ON_WINDOWS], [test "$on_windows" = yes])
AS_IF([test "$on_windows" = yes], [AC_CHECK_TOOL([WINDRES], [windres], [windres])])

dnl HPSM_OPTIONAL(NAME, VARIABLE, MODULES, WHAT): a part that is yes, no or auto.
AC_DEFUN([HPSM_OPTIONAL], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--with-$1], [$4 (yes, no or auto; default auto)])],
    [], [with_$1=auto])
  AS_IF([test "$with_$1" != no], [
    PKG_CHECK_MODULES([$2], [$3], [with_$1=yes], [
      AS_IF([test "$with_$1" = yes], [AC_MSG_ERROR([--with-$1 needs $3])])
      with_$1=no])])
  AM_CONDITIONAL([WITH_$2], [test "$with_$1" = yes])
])

HPSM_OPTIONAL([scxml], [SCXML], [expat >= 2.4.0], [build libhpsm-scxml and the hpsm command])
AS_IF([test "$with_scxml" = no], [
  AS_IF([test "$with_view" = yes], [AC_MSG_ERROR([--with-view needs the hpsm command])])
  with_view=no])
AS_IF([test "$on_windows" = yes], [
  AS_IF([test "$with_view" = yes], [AC_MSG_ERROR([hpsm view needs fork, so it cannot be built for Windows])])
  with_view=no
  why_no_view=' (not on Windows)'])
HPSM_OPTIONAL([view], [VIEW], [libmicrohttpd >= 0.9.71 libcjson >= 1.7.13], [build hpsm view])
dnl Each system has its own name for Lua's module.
PKG_CHECK_EXISTS([lua5.4], [lua_module=lua5.4], [lua_module='lua >= 5.4'])
HPSM_OPTIONAL([lua], [LUA], [$lua_module], [build the Lua example])
HPSM_OPTIONAL([sdl], [SDL], [sdl2 >= 2.0.18], [build libhpsm-sdl])
dnl On Windows, SDL's flags also give a program its entry point, which a DLL must not have.
SDL_LIBS_FOR_LIBRARY=$(echo "$SDL_LIBS" | sed 's/-lmingw32//; s/-lSDL2main//; s/-mwindows//')
AC_SUBST([SDL_LIBS_FOR_LIBRARY])
AS_IF([test "$with_sdl" = no && test "${with_demo-auto}" = auto], [with_demo=no])
HPSM_OPTIONAL([demo], [DEMO], [sdl2 >= 2.0.18 SDL2_ttf >= 2.0.15 libpng], [build the demo game])
HPSM_OPTIONAL([fontconfig], [FONTCONFIG], [fontconfig], [let the demo game find a font by itself])
AS_IF([test "$with_fontconfig" = yes], [AC_DEFINE([HAVE_FONTCONFIG])])
HPSM_OPTIONAL([check], [CHECK], [check >= 0.12], [build the test suites])
HPSM_OPTIONAL([mqtt], [MQTT], [libmosquitto >= 2.0 libuv >= 1.34], [build the MQTT example])

AS_IF([test "$CXX" = no], [
  AS_IF([test "$with_editor" = yes], [AC_MSG_ERROR([--with-editor needs a C++ compiler])])
  with_editor=no])
dnl Dear ImGui changes its interface from one version to the next.
HPSM_OPTIONAL([editor], [EDITOR], [imgui = 1.86 sdl2 >= 2.0.18 fontconfig], [build the editor example])
dnl As system headers, these are spared the warnings that our own code is held to.
EDITOR_CFLAGS=$(echo " $EDITOR_CFLAGS" | sed 's/ -I/ -isystem /g')

AC_ARG_ENABLE([assertions],
  [AS_HELP_STRING([--enable-assertions], [check the invariants of the library as it runs, slowly])])
AS_IF([test "$enable_assertions" = yes], [AC_DEFINE([HPSM_ASSERTIONS])])

AC_ARG_WITH([boost],
  [AS_HELP_STRING([--with-boost], [add Boost to the benchmark (yes, no or auto; default auto)])],
  [], [with_boost=auto])
AS_IF([test "$with_boost" != no], [
  AC_LANG_PUSH([C++])
  AC_CHECK_HEADER([boost/statechart/result.hpp], [
    with_boost=yes
    AC_DEFINE([HAVE_BOOST])], [
    AS_IF([test "$with_boost" = yes], [AC_MSG_ERROR([--with-boost needs Boost's headers])])
    with_boost=no], [/* nothing first */])
  AC_LANG_POP([C++])])
AM_CONDITIONAL([WITH_BOOST], [test "$with_boost" = yes])

AC_CONFIG_FILES([
  Makefile
  lib/package/hpsm.pc
  lib/package/hpsm-scxml.pc
  lib/package/hpsm-sdl.pc
  lib/package/hpsm-config.cmake
  lib/package/hpsm-config-version.cmake
])
AC_OUTPUT

AC_MSG_NOTICE([hpsm $VERSION will be installed in $prefix

  libhpsm                         yes
  libhpsm-scxml and hpsm command  $with_scxml
  hpsm view                       $with_view$why_no_view
  libhpsm-sdl                     $with_sdl
  demo game                       $with_demo
  fontconfig in the demo game     $with_fontconfig
  MQTT example                    $with_mqtt
  Lua example                     $with_lua
  editor example                  $with_editor
  test suites                     $with_check
  Boost in the benchmark          $with_boost
])
