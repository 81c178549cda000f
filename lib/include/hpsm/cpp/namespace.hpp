/** @file
 * The namespace of the C++ interface.
 */
#ifndef HPSM_CPP_NAMESPACE_HPP
#define HPSM_CPP_NAMESPACE_HPP

#include <hpsm/hpsm.h>

/** The C++ interface. */
namespace hpsm {}

/** @cond */
/* The code differs with exceptions off. Under other names, a linker cannot mix the two kinds up. */
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define HPSM_HAS_EXCEPTIONS 1
#define HPSM_BEGIN_NAMESPACE namespace hpsm {
#define HPSM_END_NAMESPACE }
#else
#define HPSM_HAS_EXCEPTIONS 0
#define HPSM_BEGIN_NAMESPACE                                                                       \
    namespace hpsm {                                                                               \
    inline namespace no_exceptions {
#define HPSM_END_NAMESPACE                                                                         \
    }                                                                                              \
    }
#endif
/** @endcond */

#endif
