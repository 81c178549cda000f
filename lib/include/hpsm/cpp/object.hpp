/** @file
 * The object of a state's class, as the data block of an activation.
 */
#ifndef HPSM_CPP_OBJECT_HPP
#define HPSM_CPP_OBJECT_HPP

#include <hpsm/cpp/values.hpp>

#include <atomic>
#include <new>
#include <utility>

HPSM_BEGIN_NAMESPACE

/** @cond */
namespace detail {

/* Null for HPSM_ROOT and HPSM_ANY_STATE too. */
inline const hpsm_state_desc *state_in(const hpsm_chart *chart, hpsm_id state) {
    const int32_t index = hpsm_chart_state_index(chart, state);
    return index < 0 ? nullptr : hpsm_chart_state(chart, static_cast<size_t>(index));
}

/* The library zeroes a data block, so one starts empty. Hooks that need the object are skipped
 * unless it is alive. */
enum class life : unsigned char { empty, alive, failed };

/* Until a constructor has thrown, which in most programs is never, no parent needs looking at. */
inline std::atomic<bool> some_constructor_threw;

/* Whether a state round the hook's own has no object, because a constructor threw. */
inline bool is_inside_failure(const hpsm_call *call) {
    const hpsm_machine *machine = hpsm_machine_of(call);
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    const hpsm_state_desc *state = state_in(chart, hpsm_state(call));
    while ((state = state_in(chart, state->parent)) != nullptr) {
        hpsm_activation found;
        hpsm_machine_find(machine, state->id, &found);
        if (found.data && *static_cast<const life *>(found.data) == life::failed)
            return true;
    }
    return false;
}

template <class Class> struct object_block {
    life status;
    alignas(Class) unsigned char bytes[sizeof(Class)];

    static hpsm_type type() {
        return {type_name<Class>(), sizeof(object_block), alignof(object_block)};
    }

    static bool is_data_of(const hpsm_state_desc &state) {
        const hpsm_payload data = {state.data, &state};
        return hpsm_payload_as(&data, type()) != nullptr;
    }

    static object_block *of(const hpsm_call *call) noexcept {
        return static_cast<object_block *>(hpsm_data(call));
    }

    Class *object() noexcept {
        return status == life::alive ? std::launder(reinterpret_cast<Class *>(bytes)) : nullptr;
    }

    /* A child's constructor may count on its parent's object, so it does not run without that. */
    template <class... Arguments> void construct(const hpsm_call *call, Arguments &&...arguments) {
#if HPSM_HAS_EXCEPTIONS
        if (some_constructor_threw.load(std::memory_order_relaxed) && is_inside_failure(call))
            return;
        try {
            ::new (static_cast<void *>(bytes)) Class(std::forward<Arguments>(arguments)...);
        } catch (...) {
            status = life::failed;
            some_constructor_threw.store(true, std::memory_order_relaxed);
            throw;
        }
#else
        static_cast<void>(call);
        ::new (static_cast<void *>(bytes)) Class(std::forward<Arguments>(arguments)...);
#endif
        status = life::alive;
    }

    void destroy() {
        if (Class *living = object()) {
            status = life::empty;
            living->~Class();
        }
    }
};

template <class Class> Class *find_object(const hpsm_machine *machine, hpsm_id state) {
    using block = object_block<std::remove_const_t<Class>>;
    hpsm_activation found;
    if (!hpsm_machine_find(machine, state, &found) || !found.data ||
        !block::is_data_of(*state_in(hpsm_machine_chart(machine), state)))
        return nullptr;
    return static_cast<block *>(found.data)->object();
}

} // namespace detail
/** @endcond */

HPSM_END_NAMESPACE

#endif
