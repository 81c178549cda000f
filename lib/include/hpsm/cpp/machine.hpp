/** @file
 * Owning a machine and driving it.
 */
#ifndef HPSM_CPP_MACHINE_HPP
#define HPSM_CPP_MACHINE_HPP

#include <hpsm/cpp/chart.hpp>
#include <hpsm/cpp/subscription.hpp>

#include <cstdlib>

HPSM_BEGIN_NAMESPACE

/** Owns a machine whose states and events are values of two enums, each starting at 1.
 *
 * Name it once, as in `using Flow = hpsm::machine<Screen, Event, Game>`, and it names the rest:
 * `Flow::desc`, `Flow::chart`, `Flow::call` and `Flow::move_info`. For plain numbers, use #hpsm_id.
 *
 * A member that drives the machine returns what its C function does. If a hook throws, the machine
 * still comes to rest, and the member then throws the first such exception. */
template <class State, class Event, class Owner = void> class machine {
    using state_id = detail::id_of<State>;
    using event_id = detail::id_of<Event>;
    using any_payload = const detail::any_payload &;

  public:
    using desc = hpsm::chart_desc<State, Event, Owner>; /**< Describes its chart. */
    using chart = hpsm::chart<State, Event, Owner>;     /**< Its compiled chart. */
    using call = hpsm::call<State, Event, Owner>;       /**< What its hooks take. */
    using move_info = hpsm::move_info<State, Event>;    /**< What its observers take. */

    /** No machine. Driving it gives #HPSM_E_ARGUMENT. */
    machine() noexcept = default;

    /** Makes a machine that has not started. Pass the owner, unless Owner is void. The machine is
     * false if the chart is, or if memory runs out. */
    template <class... Given>
    explicit machine(chart shared, Given &...owner) noexcept
        : chart_(std::move(shared)), machine_(create(chart_.get(), owner...)) {}

    /** The same from a chart that something else owns and keeps, such as a loaded file. */
    template <class... Given>
    explicit machine(const hpsm_chart *borrowed, Given &...owner) noexcept
        : machine_(create(borrowed, owner...)) {}

    /** Takes over the other's machine, which stays where it is and keeps its owner. */
    machine(machine &&other) noexcept
        : chart_(std::move(other.chart_)), machine_(std::exchange(other.machine_, nullptr)) {}

    /** Destroys this one's machine, then takes over the other's. */
    machine &operator=(machine &&other) noexcept {
        if (this != &other) {
            destroy();
            chart_ = std::move(other.chart_);
            machine_ = std::exchange(other.machine_, nullptr);
        }
        return *this;
    }

    /** Stops the machine and frees it. From the machine's own hook, this aborts the program. */
    ~machine() { destroy(); }

    /** The machine, for the C functions; or null. */
    hpsm_machine *get() noexcept { return machine_; }
    /** The same, to read. */
    const hpsm_machine *get() const noexcept { return machine_; }
    /** Whether there is a machine. */
    explicit operator bool() const noexcept { return machine_ != nullptr; }

    /** As hpsm_machine_start(). */
    hpsm_result start(any_payload payload = {}) { return drive(hpsm_machine_start, payload.get()); }
    /** As hpsm_machine_start_in(). */
    hpsm_result start_in(state_id state, any_payload payload = {}) {
        return drive(hpsm_machine_start_in, state.number, payload.get());
    }
    /** As hpsm_machine_stop(). */
    hpsm_result stop() { return drive(hpsm_machine_stop); }
    /** As hpsm_machine_update(). */
    hpsm_result update(double dt) { return drive(hpsm_machine_update, dt); }
    /** As hpsm_machine_fixed_update(). */
    hpsm_result fixed_update(double dt) { return drive(hpsm_machine_fixed_update, dt); }
    /** As hpsm_machine_draw(). */
    hpsm_result draw(void *context = nullptr) { return drive(hpsm_machine_draw, context); }
    /** As hpsm_machine_send(). */
    hpsm_result send(event_id event, any_payload payload = {}) {
        return drive(hpsm_machine_send, event.number, payload.get());
    }
    /** As hpsm_machine_post() with a `delay`. */
    hpsm_result send_after(double seconds, event_id event, any_payload payload = {}) {
        const hpsm_message message = {event.number, payload.get(), 0, seconds, 0, false, {}};
        return drive(hpsm_machine_post, &message);
    }
    /** As hpsm_machine_change(). */
    hpsm_result change(state_id target, any_payload payload = {}) {
        return drive(hpsm_machine_move, HPSM_CHANGE, target.number, payload.get());
    }
    /** As hpsm_machine_push(). */
    hpsm_result push(state_id target, any_payload payload = {}) {
        return drive(hpsm_machine_move, HPSM_PUSH, target.number, payload.get());
    }
    /** As hpsm_machine_pop(). */
    hpsm_result pop(any_payload result = {}) {
        return drive(hpsm_machine_move, HPSM_POP, 0, result.get());
    }
    /** As hpsm_machine_reset(). */
    hpsm_result reset(state_id target, any_payload payload = {}) {
        return drive(hpsm_machine_move, HPSM_RESET, target.number, payload.get());
    }
    /** As hpsm_machine_pop_to(). */
    hpsm_result pop_to(state_id target, any_payload result = {}) {
        return drive(hpsm_machine_move, HPSM_POP_TO, target.number, result.get());
    }
    /** As hpsm_machine_switch(). */
    hpsm_result switch_to(state_id target, any_payload payload = {}) {
        return drive(hpsm_machine_move, HPSM_SWITCH, target.number, payload.get());
    }
    /** As hpsm_machine_reload(). The machine then shares the new chart, and lets go of the old. */
    hpsm_result reload(chart edited, hpsm_error *error = nullptr) {
        return rethrow_from([&] {
            const hpsm_result result = hpsm_machine_reload(machine_, edited.get(), error);
            if (hpsm_machine_chart(machine_) == edited.get())
                chart_ = std::move(edited);
            return result;
        });
    }

    /** As hpsm_machine_state(). `State{}` when stopped. */
    State state() const noexcept { return static_cast<State>(hpsm_machine_state(machine_)); }
    /** As hpsm_machine_is_in(). */
    bool is_in(state_id state) const noexcept { return hpsm_machine_is_in(machine_, state.number); }
    /** As hpsm_state_name(). */
    const char *state_name(State state) const noexcept {
        return hpsm_state_name(hpsm_machine_chart(machine_), id(state));
    }
    /** As hpsm_event_name(). */
    const char *event_name(Event event) const noexcept {
        return hpsm_event_name(hpsm_machine_chart(machine_), id(event));
    }
    /** The object of a state's newest activation, active or suspended. Null if there is none, or
     * if the state's class is not Class. */
    template <class Class> Class *find(state_id state) const {
        return detail::find_object<Class>(machine_, state.number);
    }

    /** Calls a lambda with a `move_info` after each move, while the subscription lasts. */
    template <class Lambda> [[nodiscard]] subscription subscribe(Lambda lambda) {
        static_assert(std::is_invocable_v<Lambda &, move_info>,
                      "hpsm: an observer takes `Machine::move_info`");
        return {machine_, new detail::listener_of<move_info, Lambda>(std::move(lambda))};
    }
    /** The same for a member function of an object, which must outlive the subscription. */
    template <auto Member, class Object> [[nodiscard]] subscription subscribe(Object &object) {
        return subscribe(detail::bound_member<Member, Object>{object});
    }

  private:
    template <class... Given>
    static hpsm_machine *create(const hpsm_chart *compiled, Given &...given) noexcept {
        static_assert(sizeof...(Given) == (std::is_void_v<Owner> ? 0 : 1),
                      "hpsm: pass a machine its owner, unless its Owner type is void");
        return hpsm_machine_create(compiled, owner_from(given...));
    }
    static void *owner_from() noexcept { return nullptr; }
    template <class Given> static void *owner_from(Given &given) noexcept {
        Owner *owner = std::addressof(given);
        return const_cast<std::remove_const_t<Owner> *>(owner);
    }

    template <class Function, class... Arguments>
    hpsm_result drive(Function &function, Arguments... arguments) {
        return rethrow_from([&] { return function(machine_, arguments...); });
    }

    void destroy() noexcept {
        if (hpsm_machine_destroy(machine_) == HPSM_E_BUSY) {
            /* The step would go on, with a chart and an owner that have been freed. */
            std::fputs("hpsm: a machine was destroyed from its own hook. Ask it to stop there, and "
                       "destroy it when that call has returned\n",
                       stderr);
            std::abort();
        }
    }

    chart chart_;
    hpsm_machine *machine_ = nullptr;
};

HPSM_END_NAMESPACE

#endif
