# Gives the optional parts SDL2 and expat: the parent project's own if it has them, and otherwise
# the system's. The parent may declare its own after it adds hpsm, so the choice is put off.

# _hpsm_when_known(FUNCTION TARGET...): calls the function at the end of the top folder. It does so
# at the end of an inner folder that imports one of the targets, as no folder above can see that.
function(_hpsm_when_known function)
  get_directory_property(parent PARENT_DIRECTORY)
  get_directory_property(imported IMPORTED_TARGETS)
  set(imported_here FALSE)
  foreach(target IN LISTS ARGN)
    if(target IN_LIST imported)
      set(imported_here TRUE)
    endif()
  endforeach()

  if(imported_here OR NOT parent)
    cmake_language(CALL ${function})
  else()
    # A deferred call reads its variables only when it runs, so EVAL puts their values in now.
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY \"\${parent}\" CALL _hpsm_when_known ${function} ${ARGN})")
  endif()
endfunction()

# Whether any target in a folder, or below it, links a library.
function(_hpsm_is_linked library folder result)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(private ${target} LINK_LIBRARIES)
    get_target_property(public ${target} INTERFACE_LINK_LIBRARIES)
    if(library IN_LIST private OR library IN_LIST public)
      set(${result} TRUE PARENT_SCOPE)
      return()
    endif()
  endforeach()

  set(linked FALSE)
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    if(NOT linked)
      _hpsm_is_linked(${library} "${subfolder}" linked)
    endif()
  endforeach()
  set(${result} ${linked} PARENT_SCOPE)
endfunction()

# A part that cannot be built is no error until something needs it. The first reason is given.
function(_hpsm_fail_if_built target message)
  if(TARGET ${target}-cannot-be-built)
    return()
  endif()
  add_custom_target(${target}-cannot-be-built
    COMMAND "${CMAKE_COMMAND}" -E echo "error: ${message}"
    COMMAND "${CMAKE_COMMAND}" -E false
    COMMENT "${target} cannot be built"
    VERBATIM)
  add_dependencies(${target} ${target}-cannot-be-built)
endfunction()

# Gives hpsm::sdl the form of SDL2 that the parent uses.
function(_hpsm_link_sdl)
  if(NOT TARGET SDL2::SDL2 AND NOT TARGET SDL2::SDL2-static)
    find_package(SDL2 2.0.18 CONFIG QUIET)
  endif()
  # SDL often comes in both forms, and a program must not be given the two together.
  _hpsm_is_linked(SDL2::SDL2-static "${CMAKE_SOURCE_DIR}" parent_links_static)

  if(TARGET SDL2::SDL2-static AND (parent_links_static OR NOT TARGET SDL2::SDL2))
    target_link_libraries(hpsm-sdl PUBLIC SDL2::SDL2-static)
  elseif(TARGET SDL2::SDL2)
    target_link_libraries(hpsm-sdl PUBLIC SDL2::SDL2)
  else()
    _hpsm_fail_if_built(hpsm-sdl "hpsm::sdl needs SDL2, version 2.0.18 or later. Install it or \
declare the target SDL2::SDL2, then run CMake again.")
  endif()
endfunction()

# Gives expat to the two parts that read SCXML.
function(_hpsm_link_expat)
  if(NOT TARGET expat::expat AND NOT TARGET EXPAT::EXPAT)
    find_package(EXPAT 2.4 QUIET)
  endif()

  foreach(part IN ITEMS scxml command)
    if(TARGET expat::expat)
      target_link_libraries(hpsm-${part} PRIVATE expat::expat)
    elseif(TARGET EXPAT::EXPAT)
      target_link_libraries(hpsm-${part} PRIVATE EXPAT::EXPAT)
    else()
      _hpsm_fail_if_built(hpsm-${part} "hpsm::${part} needs expat, version 2.4 or later. Install \
it or declare the target expat::expat, then run CMake again.")
    endif()
  endforeach()
endfunction()
