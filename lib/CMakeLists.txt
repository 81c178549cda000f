# Builds hpsm as a part of another project, through FetchContent or add_subdirectory. It gives the
# targets of the installed package: hpsm::hpsm, hpsm::scxml, hpsm::sdl and hpsm::command.
# See docs/installing.md. The tests, the demo and installing are left to configure and make.
cmake_minimum_required(VERSION 3.21...3.25)
project(hpsm LANGUAGES C)

include(package/sources.cmake)
include(package/dependencies.cmake)

# These hold in this folder only, whatever the parent project has chosen for its own code.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD OFF)
if(hpsm_USE_STATIC_LIBS)
  set(BUILD_SHARED_LIBS OFF)
endif()

# A static library may be linked into a shared one, on a system that has those.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# Adds a library with the sources that the Makefile gives it.
function(_hpsm_add_library name alias)
  _hpsm_sources_of(lib${name}.la sources)
  add_library(${name} ${ARGN} ${sources})
  add_library(${alias} ALIAS ${name})
  # A DLL exports only what is marked. A program can call that with no mark of its own.
  if(BUILD_SHARED_LIBS AND (WIN32 OR CYGWIN))
    target_compile_definitions(${name} PRIVATE "HPSM_API=__declspec(dllexport)")
  endif()
endfunction()

_hpsm_read_makefiles()

_hpsm_add_library(hpsm hpsm::hpsm)
target_include_directories(hpsm BEFORE PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

# The other parts are built only for a project that uses them.
_hpsm_add_library(hpsm-sdl hpsm::sdl EXCLUDE_FROM_ALL)
target_link_libraries(hpsm-sdl PUBLIC hpsm)

_hpsm_add_library(hpsm-scxml hpsm::scxml EXCLUDE_FROM_ALL)
target_link_libraries(hpsm-scxml PUBLIC hpsm)

_hpsm_sources_of(lib/cli/hpsm sources)
add_executable(hpsm-command EXCLUDE_FROM_ALL ${sources})
add_executable(hpsm::command ALIAS hpsm-command)
target_link_libraries(hpsm-command PRIVATE hpsm)
# The command is run from the build folder, even if the parent's own programs are not.
set_target_properties(hpsm-command PROPERTIES
  BUILD_WITH_INSTALL_RPATH OFF
  SKIP_BUILD_RPATH OFF
  MACOSX_BUNDLE OFF
  WIN32_EXECUTABLE OFF)
if(MSVC)
  _hpsm_fail_if_built(hpsm-command "hpsm::command cannot be built with MSVC. Build the command \
with MinGW, or commit the C that it generates.")
elseif(MINGW)
  # With this manifest, Windows gives the command its arguments and paths as UTF-8.
  enable_language(RC)
  configure_file(base/utf8.manifest utf8.manifest COPYONLY)
  file(GENERATE OUTPUT utf8.rc CONTENT "1 24 \"utf8.manifest\"\n")
  target_sources(hpsm-command PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/utf8.rc")
endif()

_hpsm_when_known(_hpsm_link_sdl SDL2::SDL2 SDL2::SDL2-static)
_hpsm_when_known(_hpsm_link_expat expat::expat EXPAT::EXPAT)
