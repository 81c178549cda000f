/** @file
 * An observer that unsubscribes itself.
 */
#ifndef HPSM_CPP_SUBSCRIPTION_HPP
#define HPSM_CPP_SUBSCRIPTION_HPP

#include <hpsm/cpp/exceptions.hpp>

#include <memory>

HPSM_BEGIN_NAMESPACE

/** @cond */
namespace detail {

struct listener {
    hpsm_observer observer{};
    bool is_running = false;
    bool has_ended = false; /* While it was running, so it is deleted when it returns. */
    virtual ~listener() = default;

    struct end {
        void operator()(listener *self) const noexcept {
            if (hpsm_machine *machine = hpsm_observer_machine(&self->observer))
                hpsm_machine_unsubscribe(machine, &self->observer);
            self->has_ended = true;
            if (!self->is_running)
                delete self;
        }
    };
};

template <class Move, class Function> struct listener_of final : listener {
    Function function;

    explicit listener_of(Function given) : function(std::move(given)) {
        observer.user = this;
        observer.on_state_changed = hear;
    }

    static void hear(const hpsm_move *move, void *user) noexcept {
        auto *self = static_cast<listener_of *>(user);
        self->is_running = true;
        contain([&] { self->function(Move(move)); });
        self->is_running = false;
        if (self->has_ended)
            delete self;
    }
};

} // namespace detail
/** @endcond */

/** Owns an observer from machine::subscribe(), and unsubscribes it when destroyed or assigned to.
 * That is safe after the machine has gone, and from the observer itself. */
class subscription {
  public:
    /** No observer. */
    subscription() noexcept = default;

    /** Whether it is on a machine's list. */
    explicit operator bool() const noexcept {
        return listener_ && hpsm_observer_machine(&listener_->observer);
    }

  private:
    template <class State, class Event, class Owner> friend class machine;

    subscription(hpsm_machine *observed, detail::listener *listener) noexcept
        : listener_(listener) {
        hpsm_machine_subscribe(observed, &listener->observer);
    }

    std::unique_ptr<detail::listener, detail::listener::end> listener_;
};

HPSM_END_NAMESPACE

#endif
