/** @file
 * hpsm for C++17, with or without exceptions and RTTI.
 *
 * These are thin wrappers: each object's `get()` gives what the C functions take. Start with
 * hpsm::machine, which names all the other types.
 */
#ifndef HPSM_HPSM_HPP
#define HPSM_HPSM_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "hpsm.hpp needs C++17. With an older C++, use hpsm.h."
#endif

#include <hpsm/cpp/machine.hpp>

#endif
