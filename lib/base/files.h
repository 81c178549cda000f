/* For a source that calls fopen or strerror. MSVC deprecates both in favour of its own functions,
 * and with /sdl, which new Visual Studio projects have, that warning is an error. */
#ifndef HPSM_BASE_FILES_H
#define HPSM_BASE_FILES_H

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _MSC_VER
#pragma warning(disable : 4996)
#endif

#endif
