/* Put before a source with -include, this makes gcc or clang lack what MSVC lacks with /std:c11. */
#ifndef MSVC_PRELUDE_H
#define MSVC_PRELUDE_H

/* The only system headers that the libraries may include. They come first, as they are written for
 * the real compiler. */
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <intrin.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* expat would ask for a calling convention that only Windows has. */
#define XMLCALL

#ifdef WITH_SDL
#include <SDL.h>
#endif

#undef __GNUC__
#undef __clang__
#ifndef _MSC_VER
#define _MSC_VER 1930
#endif

#undef S_ISDIR
#undef S_ISREG
#ifndef S_IFMT
#define S_IFMT 0170000
#define S_IFREG 0100000
#endif

/* Some versions of the Windows SDK cannot use these in a static initialiser. */
static volatile float msvc_zero;
#undef INFINITY
#undef NAN
#define INFINITY (1 / msvc_zero)
#define NAN (0 / msvc_zero)

/* MSVC deprecates these. They compile only after lib/base/files.h, which allows them. */
#define fopen (HPSM_BASE_FILES_H fopen)
#define strerror (HPSM_BASE_FILES_H strerror)

/* It deprecates these too. */
#pragma GCC poison freopen getenv gmtime localtime sprintf sscanf strcat strcpy strdup strncat
#pragma GCC poison strncpy strtok tmpfile vsprintf

#pragma GCC poison _Atomic _Complex aligned_alloc max_align_t mode_t ssize_t strcasecmp strndup
#pragma GCC poison __attribute__ __asm__ __extension__ __typeof__ __builtin_expect
#pragma GCC poison __builtin_prefetch

#endif
