/* What hpsm uses of MSVC's <intrin.h>. For an MSVC target, clang has these built in. */
#ifndef MSVC_INTRIN_H
#define MSVC_INTRIN_H

long _InterlockedCompareExchange(long volatile *word, long wanted, long expected);
long _InterlockedExchange(long volatile *word, long value);
long _InterlockedExchangeAdd(long volatile *word, long amount);
long _InterlockedOr(long volatile *word, long bits);
char _InterlockedOr8(char volatile *byte, char bits);

#endif
