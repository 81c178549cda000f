/* OUT_OF_LINE keeps a function's stack frame, and the registers it saves, off its caller's path. */
#ifndef HPSM_BASE_OUT_OF_LINE_H
#define HPSM_BASE_OUT_OF_LINE_H

#ifdef __GNUC__
#define OUT_OF_LINE __attribute__((noinline))
#else
#define OUT_OF_LINE
#endif

#endif
