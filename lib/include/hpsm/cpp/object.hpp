/** @file
 * The object of a state's class, as the data block of an activation.
 */
#ifndef HPSM_CPP_OBJECT_HPP
#define HPSM_CPP_OBJECT_HPP

#include <hpsm/cpp/values.hpp>

#include <new>
#include <utility>

/** @cond */
namespace hpsm::detail {

/* The library zeroes a data block, so one starts with no object. It stays so if the constructor
 * throws, and the hooks that need the object are then skipped. */
template <class Class> struct object_block {
    alignas(Class) unsigned char bytes[sizeof(Class)];
    bool is_alive;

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
        return is_alive ? std::launder(reinterpret_cast<Class *>(bytes)) : nullptr;
    }

    template <class... Arguments> void construct(Arguments &&...arguments) {
        ::new (static_cast<void *>(bytes)) Class(std::forward<Arguments>(arguments)...);
        is_alive = true;
    }

    void destroy() {
        if (Class *living = object()) {
            is_alive = false;
            living->~Class();
        }
    }
};

/* Null for HPSM_ROOT and HPSM_ANY_STATE too. */
inline const hpsm_state_desc *state_in(const hpsm_chart *chart, hpsm_id state) {
    const int32_t index = hpsm_chart_state_index(chart, state);
    return index < 0 ? nullptr : hpsm_chart_state(chart, static_cast<size_t>(index));
}

template <class Class> Class *find_object(const hpsm_machine *machine, hpsm_id state) {
    using block = object_block<std::remove_const_t<Class>>;
    hpsm_activation found;
    if (!hpsm_machine_find(machine, state, &found) || !found.data ||
        !block::is_data_of(*state_in(hpsm_machine_chart(machine), state)))
        return nullptr;
    return static_cast<block *>(found.data)->object();
}

} // namespace hpsm::detail
/** @endcond */

#endif
