/** @file
 * Carrying an exception round the C library.
 *
 * No exception may unwind the library, which would leave a machine mid-step for ever. So each hook
 * is run inside a `try`, the step carries on, and the nearest C++ call throws the exception again.
 */
#ifndef HPSM_CPP_EXCEPTIONS_HPP
#define HPSM_CPP_EXCEPTIONS_HPP

#include <hpsm/cpp/namespace.hpp>

#include <exception>
#include <type_traits>
#include <utility>

HPSM_BEGIN_NAMESPACE

/** @cond */
namespace detail {

#if HPSM_HAS_EXCEPTIONS

/* Holds the first exception that a hook throws on this thread while it is the newest. */
class catcher {
  public:
    explicit catcher(void (*on_throw)()) noexcept
        : outer_(std::exchange(newest(), this)), on_throw_(on_throw) {}
    catcher(const catcher &) = delete;
    ~catcher() { newest() = outer_; }

    void throw_again() {
        if (caught_)
            std::rethrow_exception(caught_);
    }

    /* Call it inside a `catch`. */
    static void keep_exception() noexcept {
        catcher *self = newest();
        if (!self)
            std::terminate(); /* As for any exception that nothing catches. */
        if (self->caught_)
            return;
        self->caught_ = std::current_exception();
        if (self->on_throw_)
            self->on_throw_();
    }

  private:
    /* Shared libraries must share this, even those that hide their other symbols. */
    HPSM_API static catcher *&newest() noexcept {
        static thread_local catcher *pointer;
        return pointer;
    }

    catcher *outer_;
    void (*on_throw_)();
    std::exception_ptr caught_;
};

template <class Function> inline void contain(Function &&function) noexcept {
    try {
        function();
    } catch (...) {
        catcher::keep_exception();
    }
}

#else

struct catcher {
    explicit catcher(void (*)()) noexcept {}
    void throw_again() {}
};

template <class Function> inline void contain(Function &&function) noexcept {
    function();
}

#endif

} // namespace detail
/** @endcond */

/** Runs a function that drives machines through the C interface, and returns its result. If one of
 * their hooks throws, this throws the same exception once the function has returned.
 *
 * `on_throw` is called as soon as the first exception is caught, so that it can end a loop. */
template <class Function>
inline auto rethrow_from(Function &&function, void (*on_throw)() = nullptr) {
    detail::catcher catcher(on_throw);
    if constexpr (std::is_void_v<decltype(function())>) {
        function();
        catcher.throw_again();
    } else {
        auto result = function();
        catcher.throw_again();
        return result;
    }
}

HPSM_END_NAMESPACE

#endif
