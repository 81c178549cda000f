/** @file
 * Describing a transition.
 */
#ifndef HPSM_CPP_TRANSITION_HPP
#define HPSM_CPP_TRANSITION_HPP

#include <hpsm/cpp/state.hpp>

HPSM_BEGIN_NAMESPACE

/** @cond */
namespace detail {

struct transition_entry {
    hpsm_transition_desc desc{};
    std::string guard_name, after_name;
    std::vector<hpsm_id> also_to;
    stored_lambda lambdas[transition_lambda_count];
    bool (*has_its_class)(const hpsm_state_desc &source) = nullptr; /* Set by from<Class>(). */
    bool acts_on_object = false;
    bool names_event_0 = false;
};

} // namespace detail
/** @endcond */

/** Sets the fields of a transition, in any order. chart_desc::from() gives one.
 *
 * Each member sets the field of #hpsm_transition_desc that has its name. A hook that is a member
 * function belongs to the owner, or to the source's class if from() named that. */
template <class State, class Event, class Owner, class Class> class transition_desc {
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

    explicit transition_desc(detail::transition_entry &entry) : entry_(&entry) {
        if constexpr (!std::is_void_v<Class>)
            entry.has_its_class = detail::object_block<Class>::is_data_of;
    }

    template <class Field, class Value> transition_desc set(Field &field, const Value &value) {
        field = value;
        return *this;
    }

    template <detail::lambda_index Index, auto Function, class Lambda> auto keep(Lambda &lambda) {
        using hook = detail::hook<call<State, Event, Owner>, Owner, Class, Index, Function, Lambda>;
        detail::store(entry_->lambdas[Index], lambda);
        if constexpr (Index == detail::action_index)
            entry_->acts_on_object = hook::is_of_object;
        return hook{};
    }

    detail::transition_entry *entry_;
};

HPSM_END_NAMESPACE

#endif
