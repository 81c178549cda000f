/** @file
 * Describing a transition.
 */
#ifndef HPSM_CPP_TRANSITION_HPP
#define HPSM_CPP_TRANSITION_HPP

#include <hpsm/cpp/state.hpp>

namespace hpsm {

/** @cond */
namespace detail {

/* The class that a transition's source must have, because a hook is one of its members. */
struct needed_class {
    const char *name;
    bool (*is_data_of)(const hpsm_state_desc &state);
};

struct transition_entry {
    hpsm_transition_desc desc{};
    std::string guard_name, after_name;
    std::vector<hpsm_id> also_to;
    stored_lambda lambdas[transition_lambda_count];
    needed_class classes[transition_lambda_count] = {};
    bool names_event_0 = false;
};

} // namespace detail
/** @endcond */

/** Sets the fields of a transition, in any order. chart_desc::from() gives one.
 *
 * Each member sets the field of #hpsm_transition_desc that has its name. A hook that is a member
 * function belongs to the owner, or to the class of the source state. */
template <class State, class Event, class Owner> class transition_desc {
    using no_lambda = detail::no_lambda;

  public:
    /** Sets hpsm_transition_desc::on. */
    transition_desc on(detail::id_of<Event> event) {
        entry_->names_event_0 = event.number == 0;
        return set(entry_->desc.on, event.number);
    }
    /** Sets hpsm_transition_desc::to, and `also_to` from any more states. */
    template <class... More> transition_desc to(detail::id_of<State> target, More... more) {
        detail::set_ids(entry_->desc.to, entry_->also_to, target, more...);
        return *this;
    }
    /** Sets hpsm_transition_desc::op. */
    transition_desc op(hpsm_op op) { return set(entry_->desc.op, op); }
    /** Sets hpsm_transition_desc::after. */
    transition_desc after(double seconds) { return set(entry_->desc.after, seconds); }
    /** Sets hpsm_transition_desc::once. */
    transition_desc once() { return set(entry_->desc.once, true); }
    /** Sets hpsm_transition_desc::polled. */
    transition_desc polled() { return set(entry_->desc.polled, true); }
    /** Sets hpsm_transition_desc::internal. */
    transition_desc internal() { return set(entry_->desc.internal, true); }
    /** Sets hpsm_transition_desc::guard_name. */
    transition_desc guard_name(const std::string &name) { return set(entry_->guard_name, name); }
    /** Sets hpsm_transition_desc::after_name. */
    transition_desc after_name(const std::string &name) { return set(entry_->after_name, name); }

    /** Sets hpsm_transition_desc::guard. One that throws says no. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    transition_desc guard(Lambda lambda = {}) {
        return set(entry_->desc.guard, keep<detail::guard_index, Function>(lambda).guard);
    }
    /** Sets hpsm_transition_desc::action. It runs after the exits, so it can be a member of the
     * source's class only if the transition pushes, switches or makes no move. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    transition_desc action(Lambda lambda = {}) {
        return set(entry_->desc.action, keep<detail::action_index, Function>(lambda).run);
    }
    /** Sets hpsm_transition_desc::after_fn. One that throws says never. */
    template <auto Function = nullptr, class Lambda = no_lambda>
    transition_desc after_fn(Lambda lambda = {}) {
        return set(entry_->desc.after_fn, keep<detail::after_index, Function>(lambda).after);
    }

  private:
    friend class chart_desc<State, Event, Owner>;

    explicit transition_desc(detail::transition_entry &entry) : entry_(&entry) {}

    template <class Field, class Value> transition_desc set(Field &field, const Value &value) {
        field = value;
        return *this;
    }

    template <detail::lambda_index Index, auto Function, class Lambda> auto keep(Lambda &lambda) {
        using member_of = typename detail::class_of_member<decltype(Function)>::type;
        using Class = std::conditional_t<std::is_base_of_v<member_of, Owner>, void, member_of>;
        detail::store(entry_->lambdas[Index], lambda);
        entry_->classes[Index] = {};
        if constexpr (!std::is_void_v<Class>)
            entry_->classes[Index] = {detail::type_name<Class>(),
                                      detail::object_block<Class>::is_data_of};
        return detail::hook<call<State, Event, Owner>, Owner, Class, Index, Function, Lambda>{};
    }

    detail::transition_entry *entry_;
};

} // namespace hpsm

#endif
