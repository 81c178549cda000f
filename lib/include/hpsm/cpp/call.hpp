/** @file
 * What a hook or an observer is given.
 */
#ifndef HPSM_CPP_CALL_HPP
#define HPSM_CPP_CALL_HPP

#include <hpsm/cpp/object.hpp>

HPSM_BEGIN_NAMESPACE

/** An #hpsm_move with typed ids. Write it as `Machine::move_info`. */
template <class State, class Event> class move_info {
  public:
    /** Wraps a move. It is valid as long as that is. */
    explicit move_info(const hpsm_move *move) noexcept : move_(move) {}

    /** The move, for its other fields. */
    const hpsm_move *get() const noexcept { return move_; }
    /** The kind of move. */
    hpsm_op op() const noexcept { return move_->op; }
    /** The innermost state left, or `State{}`. */
    State from() const noexcept { return static_cast<State>(move_->from); }
    /** The innermost state active in its place, or `State{}`. */
    State to() const noexcept { return static_cast<State>(move_->to); }
    /** The event that caused it, or `Event{}`. */
    Event event() const noexcept { return static_cast<Event>(move_->event); }
    /** Its payload if that is a T, or else null. */
    template <class T> const T *payload() const { return read<T>(move_->payload); }

  private:
    const hpsm_move *move_;
};

/** What a hook can read and ask for. Write it as `Machine::call`.
 *
 * It is valid until the hook returns, so it cannot be copied. Guards, `after_fn` and `on_draw` get
 * it as const. Wherever a payload goes, pass any trivially copyable value, or an #hpsm_payload. */
template <class State, class Event, class Owner> class call {
    using state_id = detail::id_of<State>;
    using event_id = detail::id_of<Event>;
    using any_payload = const detail::any_payload &;

  public:
    /** Wraps the call of a C hook. */
    explicit call(hpsm_call *wrapped) noexcept : call_(wrapped) {}
    call(const call &) = delete;

    /** The call, for the functions of call.h. */
    hpsm_call *get() noexcept { return call_; }
    /** The same, to read. */
    const hpsm_call *get() const noexcept { return call_; }

    /** The machine's owner. */
    std::add_lvalue_reference_t<Owner> owner() const noexcept {
        return *static_cast<Owner *>(hpsm_owner(call_));
    }
    /** As hpsm_state(). */
    State state() const noexcept { return static_cast<State>(hpsm_state(call_)); }
    /** As hpsm_event(). */
    Event event() const noexcept { return static_cast<Event>(hpsm_event(call_)); }
    /** As hpsm_time(). */
    double time() const noexcept { return hpsm_time(call_); }
    /** As hpsm_dt(). */
    double dt() const noexcept { return hpsm_dt(call_); }
    /** As hpsm_closed(). */
    State closed() const noexcept { return static_cast<State>(hpsm_closed(call_, nullptr)); }
    /** As hpsm_move_of(). */
    move_info<State, Event> move() const noexcept {
        return move_info<State, Event>(hpsm_move_of(call_));
    }
    /** This step's payload if it is a T, or else null. */
    template <class T> const T *payload() const { return read<T>(hpsm_payload_of(call_)); }
    /** As machine::is_in(). */
    bool is_in(state_id state) const noexcept {
        return hpsm_machine_is_in(hpsm_machine_of(call_), state.number);
    }
    /** As machine::state_name(). */
    const char *state_name(State state) const noexcept {
        return hpsm_state_name(hpsm_machine_chart(hpsm_machine_of(call_)), id(state));
    }
    /** As machine::find(). */
    template <class Class> Class *find(state_id state) const {
        return detail::find_object<Class>(hpsm_machine_of(call_), state.number);
    }

    /** As hpsm_change(). */
    hpsm_result change(state_id target, any_payload payload = {}) {
        return hpsm_change(call_, target.number, payload.get());
    }
    /** As hpsm_push(). */
    hpsm_result push(state_id target, any_payload payload = {}) {
        return hpsm_push(call_, target.number, payload.get());
    }
    /** As hpsm_pop(). */
    hpsm_result pop(any_payload result = {}) { return hpsm_pop(call_, result.get()); }
    /** As hpsm_reset(). */
    hpsm_result reset(state_id target, any_payload payload = {}) {
        return hpsm_reset(call_, target.number, payload.get());
    }
    /** As hpsm_pop_to(). */
    hpsm_result pop_to(state_id target, any_payload result = {}) {
        return hpsm_pop_to(call_, target.number, result.get());
    }
    /** As hpsm_switch(). */
    hpsm_result switch_to(state_id target, any_payload payload = {}) {
        return hpsm_switch(call_, target.number, payload.get());
    }
    /** As hpsm_send(). */
    hpsm_result send(event_id event, any_payload payload = {}) {
        return hpsm_send(call_, event.number, payload.get());
    }
    /** As hpsm_raise(). */
    hpsm_result raise(event_id event, any_payload payload = {}) {
        return hpsm_raise(call_, event.number, payload.get());
    }
    /** As hpsm_post() with a `delay`: the event is dropped if this activation exits first. */
    hpsm_result send_after(double seconds, event_id event, any_payload payload = {}) {
        const hpsm_message message = {event.number, payload.get(), 0, seconds, 0, false, {}};
        return hpsm_post(call_, &message);
    }

  private:
    hpsm_call *call_;
};

HPSM_END_NAMESPACE

#endif
