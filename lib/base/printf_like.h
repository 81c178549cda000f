/* Has the compiler check a function's arguments against its format, as it does printf's. */
#ifndef HPSM_BASE_PRINTF_LIKE_H
#define HPSM_BASE_PRINTF_LIKE_H

#ifdef __GNUC__
#define LIKE_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define LIKE_PRINTF(format_at, values_at)
#endif

#endif
