/** @file
 * Describing a state.
 */
#ifndef HPSM_CPP_STATE_HPP
#define HPSM_CPP_STATE_HPP

#include <hpsm/cpp/hooks.hpp>

#include <vector>

HPSM_BEGIN_NAMESPACE

/** @cond */
namespace detail {

/* Sets a C description's first id, and keeps the others as a list that ends in 0. */
template <class Enum, class... More>
void set_ids(hpsm_id &first, std::vector<hpsm_id> &others, id_of<Enum> given, More... more) {
    first = given.number;
    others.clear();
    if constexpr (sizeof...(More) > 0)
        others = {id_of<Enum>(more).number..., 0};
}

template <class Lambda> void store(stored_lambda &place, Lambda &lambda) {
    if constexpr (needs_storing<Lambda>)
        place = std::make_shared<Lambda>(std::move(lambda));
}

/* A C description, with all that it will point to. */
struct state_entry {
    hpsm_state_desc desc{};
    std::string name;
    std::vector<hpsm_id> also_initial, defer;
    stored_lambda lambdas[state_lambda_count];
};

struct hook_names {
    int on_enter, on_update, on_fixed_update, on_covered_update, on_draw, on_pause, on_resume,
        on_exit, on_initial, on_restore;
};
template <class Class> struct with_hook_names : Class, hook_names {};

template <lambda_index Index, class Class, class = void> constexpr bool has_address = false;
#define HPSM_ADDRESS(name)                                                                         \
    template <class Class>                                                                         \
    constexpr bool has_address<name##_index, Class, std::void_t<decltype(&Class::on_##name)>> =    \
        true
HPSM_ADDRESS(enter);
HPSM_ADDRESS(update);
HPSM_ADDRESS(fixed_update);
HPSM_ADDRESS(covered_update);
HPSM_ADDRESS(draw);
HPSM_ADDRESS(pause);
HPSM_ADDRESS(resume);
HPSM_ADDRESS(exit);
HPSM_ADDRESS(initial);
HPSM_ADDRESS(restore);
#undef HPSM_ADDRESS

/* Whether a class has a member with a hook's name, even a private or an overloaded one: the name is
 * then ambiguous in `with_hook_names`. So such a hook is a compile error, where asking for its
 * address would pass it over in silence. Nothing can derive from a final class. */
template <lambda_index Index, class Class> constexpr bool has_hook() {
    if constexpr (std::is_void_v<Class>)
        return false;
    else if constexpr (std::is_final_v<Class>)
        return has_address<Index, Class>;
    else
        return !has_address<Index, with_hook_names<Class>>;
}

} // namespace detail
/** @endcond */

template <class State, class Event, class Owner> class chart_desc;

/** Sets the fields of a state, in any order. chart_desc::state() gives one.
 *
 * Each member sets the field of #hpsm_state_desc that has its name. A hook is a lambda in round
 * brackets, or a function or a member function in angle brackets. */
template <class State, class Event, class Owner, class Class> class state_desc {
    using state_id = detail::id_of<State>;
    using call_type = call<State, Event, Owner>;
    using no_lambda = detail::no_lambda;

  public:
    /** Sets hpsm_state_desc::parent. */
    state_desc parent(state_id state) { return set(entry_->desc.parent, state.number); }
    /** Sets hpsm_state_desc::kind. */
    state_desc kind(hpsm_kind kind) { return set(entry_->desc.kind, kind); }
    /** Sets hpsm_state_desc::overlay. */
    state_desc overlay() { return set(entry_->desc.overlay, true); }
    /** Sets hpsm_state_desc::repeats. */
    state_desc repeats() { return set(entry_->desc.repeats, true); }
    /** Sets hpsm_state_desc::done_event. */
    state_desc done_event(Event event) { return set(entry_->desc.done_event, id(event)); }
    /** Sets hpsm_state_desc::initial, and `also_initial` from any more states. */
    template <class... More> state_desc initial(state_id state, More... more) {
        detail::set_ids(entry_->desc.initial, entry_->also_initial, state, more...);
        return *this;
    }
    /** Sets hpsm_state_desc::defer. */
    template <class... Events> state_desc defer(Events... events) {
        entry_->defer = {detail::id_of<Event>(events).number..., 0};
        return *this;
    }
    /** Sets hpsm_state_desc::payload. A class says `using payload = T` instead. */
    template <class T> state_desc payload() {
        using declared = typename detail::payload_of_class<Class>::type;
        static_assert(std::is_void_v<declared> || std::is_same_v<declared, T>,
                      "hpsm: the state's class takes another payload");
        return set(entry_->desc.payload, type_of<T>());
    }

    /** Sets hpsm_state_desc::on_enter. It runs after the constructor of the state's class. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_enter(Lambda lambda = {}) {
        return set(entry_->desc.on_enter, keep<detail::enter_index, Function>(lambda).enter);
    }
    /** Sets hpsm_state_desc::on_exit. It runs before the destructor of the state's class. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_exit(Lambda lambda = {}) {
        return set(entry_->desc.on_exit, keep<detail::exit_index, Function>(lambda).exit);
    }
    /** Sets hpsm_state_desc::on_restore. The state's class is first constructed with no payload. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_restore(Lambda lambda = {}) {
        return set(entry_->desc.on_restore, keep<detail::restore_index, Function>(lambda).restore);
    }
    /** Sets hpsm_state_desc::on_update. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_update(Lambda lambda = {}) {
        return set(entry_->desc.on_update, keep<detail::update_index, Function>(lambda).run);
    }
    /** Sets hpsm_state_desc::on_fixed_update. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_fixed_update(Lambda lambda = {}) {
        return set(entry_->desc.on_fixed_update,
                   keep<detail::fixed_update_index, Function>(lambda).run);
    }
    /** Sets hpsm_state_desc::on_covered_update. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_covered_update(Lambda lambda = {}) {
        return set(entry_->desc.on_covered_update,
                   keep<detail::covered_update_index, Function>(lambda).run);
    }
    /** Sets hpsm_state_desc::on_draw. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_draw(Lambda lambda = {}) {
        return set(entry_->desc.on_draw, keep<detail::draw_index, Function>(lambda).draw);
    }
    /** Sets hpsm_state_desc::on_pause. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_pause(Lambda lambda = {}) {
        return set(entry_->desc.on_pause, keep<detail::pause_index, Function>(lambda).run);
    }
    /** Sets hpsm_state_desc::on_resume. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_resume(Lambda lambda = {}) {
        return set(entry_->desc.on_resume, keep<detail::resume_index, Function>(lambda).run);
    }
    /** Sets hpsm_state_desc::on_initial. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    state_desc on_initial(Lambda lambda = {}) {
        return set(entry_->desc.on_initial, keep<detail::initial_index, Function>(lambda).run);
    }

  private:
    friend class chart_desc<State, Event, Owner>;

    explicit state_desc(detail::state_entry &entry) : entry_(&entry) {
        if constexpr (!std::is_void_v<Class>)
            adopt_class();
    }

    template <class Field, class Value> state_desc set(Field &field, Value value) {
        field = value;
        return *this;
    }

    template <detail::lambda_index Index, auto Function, class Lambda> auto keep(Lambda &lambda) {
        static_assert(std::is_same_v<Lambda, detail::from_class> ||
                          !detail::has_hook<Index, Class>(),
                      "hpsm: the state's class has this hook already");
        detail::store(entry_->lambdas[Index], lambda);
        return detail::hook<call_type, Owner, Class, Index, Function, Lambda>{};
    }

    /** @cond */
    void adopt_class() {
        entry_->desc.data = detail::object_block<Class>::type();
        using declared = typename detail::payload_of_class<Class>::type;
        if constexpr (!std::is_void_v<declared>)
            payload<declared>();
        on_enter(detail::from_class());
        on_exit(detail::from_class());

/* An error here means that the hook is private or overloaded. */
#define HPSM_ADOPT(name)                                                                           \
    if constexpr (detail::has_hook<detail::name##_index, Class>())                                 \
    on_##name<&Class::on_##name>(detail::from_class())
        HPSM_ADOPT(enter);
        HPSM_ADOPT(update);
        HPSM_ADOPT(fixed_update);
        HPSM_ADOPT(covered_update);
        HPSM_ADOPT(draw);
        HPSM_ADOPT(pause);
        HPSM_ADOPT(resume);
        HPSM_ADOPT(exit);
        HPSM_ADOPT(initial);
        HPSM_ADOPT(restore);
#undef HPSM_ADOPT
    }
    /** @endcond */

    detail::state_entry *entry_;
};

HPSM_END_NAMESPACE

#endif
