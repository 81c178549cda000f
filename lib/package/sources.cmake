# Reads the lists of sources from the local.mk files, so that CMake and make build the same ones.
# It understands assignments, $(NAME) as a whole word, and Automake's if, else and endif.

# Whether one of configure's conditions, perhaps with a ! before it, holds for a CMake build.
function(_hpsm_condition name result)
  if(name MATCHES "^!(.*)")
    _hpsm_condition(${CMAKE_MATCH_1} opposite)
    string(COMPARE EQUAL ${opposite} 0 holds)
  elseif(name MATCHES "^WITH_(SCXML|SDL)$")
    set(holds 1)
  elseif(name STREQUAL "WITH_VIEW")
    set(holds 0)
  elseif(name STREQUAL "ON_WINDOWS")
    set(holds 0)
    if(WIN32)
      set(holds 1)
    endif()
  else()
    message(FATAL_ERROR "A local.mk tests ${name}: add it to ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  endif()
  set(${result} ${holds} PARENT_SCOPE)
endfunction()

# Adds the words of each variable NAME in a file to the folder's property _hpsm_NAME.
function(_hpsm_read_makefile path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  file(READ "${path}" text)
  # No list of sources has these characters, which would upset a CMake list.
  string(REGEX REPLACE "[][;\r]" "" text "${text}")
  string(REPLACE "\\\n" " " text "${text}")
  string(REGEX MATCHALL "[^\n]+" lines "${text}")

  set(conditions "") # A 1 or a 0 for each `if` that is open.
  foreach(line IN LISTS lines)
    if(line MATCHES "^if +([!A-Za-z0-9_]+)")
      _hpsm_condition(${CMAKE_MATCH_1} holds)
      list(APPEND conditions ${holds})
    elseif(line MATCHES "^else( |$)")
      list(POP_BACK conditions held)
      string(COMPARE EQUAL ${held} 0 holds)
      list(APPEND conditions ${holds})
    elseif(line MATCHES "^endif( |$)")
      list(POP_BACK conditions)
    elseif(NOT "0" IN_LIST conditions AND line MATCHES "^([A-Za-z0-9_]+) *[+]?=([^#]*)")
      set(name ${CMAKE_MATCH_1})
      string(REGEX MATCHALL "[^ \t]+" words "${CMAKE_MATCH_2}")
      set_property(DIRECTORY APPEND PROPERTY _hpsm_${name} ${words})
    endif()
  endforeach()
endfunction()

# Reads every local.mk under lib/.
function(_hpsm_read_makefiles)
  # The folder's own name may have characters that mean something in a pattern.
  string(REGEX REPLACE "[[*?]" "[\\0]" folder "${CMAKE_CURRENT_SOURCE_DIR}")
  file(GLOB_RECURSE paths RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/local.mk")
  foreach(path IN LISTS paths)
    _hpsm_read_makefile(${path})
  endforeach()
endfunction()

# The words of a variable, and of the variables that it names.
function(_hpsm_expand name result)
  get_property(words DIRECTORY PROPERTY _hpsm_${name})
  set(expanded "")
  foreach(word IN LISTS words)
    if(word MATCHES "^[$][(](.+)[)]$")
      _hpsm_expand(${CMAKE_MATCH_1} word)
    endif()
    list(APPEND expanded ${word})
  endforeach()
  set(${result} "${expanded}" PARENT_SCOPE)
endfunction()

# The sources of a library or a program that the Makefile builds, as paths from lib/. They include
# the sources of each uninstalled library that it links.
function(_hpsm_sources_of product result)
  string(MAKE_C_IDENTIFIER ${product} prefix)
  _hpsm_expand(${prefix}_SOURCES sources)
  list(TRANSFORM sources REPLACE "^lib/(.*)" "\\1")

  _hpsm_expand(noinst_LTLIBRARIES uninstalled)
  _hpsm_expand(${prefix}_LIBADD linked_by_library)
  _hpsm_expand(${prefix}_LDADD linked_by_program)
  foreach(library IN LISTS linked_by_library linked_by_program)
    if(library IN_LIST uninstalled)
      _hpsm_sources_of(${library} more)
      list(APPEND sources ${more})
    endif()
  endforeach()
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()
