/** @file
 * Describing a chart and compiling it.
 */
#ifndef HPSM_CPP_CHART_HPP
#define HPSM_CPP_CHART_HPP

#include <hpsm/cpp/transition.hpp>

#include <deque>

HPSM_BEGIN_NAMESPACE

/** @cond */
namespace detail {

struct event_entry {
    hpsm_id id, family;
    std::string name;
};

/* A whole description. A deque's entries stay where they are while more are added. */
struct chart_entries {
    hpsm_chart_desc desc{};
    std::string name;
    std::vector<hpsm_id> also_initial;
    std::deque<state_entry> states;
    std::deque<transition_entry> transitions;
    std::vector<event_entry> events;
    stored_lambda on_drop;
};

inline const char *text_or_null(const std::string &text) {
    return text.empty() ? nullptr : text.c_str();
}

inline const hpsm_id *list_or_null(const std::vector<hpsm_id> &list) {
    return list.empty() ? nullptr : list.data();
}

/* A C chart, with the lambdas that its `user` pointers lead to. */
class compiled_chart {
  public:
    explicit compiled_chart(hpsm_chart *adopted) noexcept : chart_(adopted) {}

    compiled_chart(const chart_entries &entries, hpsm_error *error) : entries_(entries) {
        chart_.reset(compile(error));
        for (size_t i = 0; chart_ && i < entries_.transitions.size(); i++)
            if (!check_transition(i, error))
                chart_.reset();
    }

    const hpsm_chart *get() const noexcept { return chart_.get(); }

  private:
    struct destroy {
        void operator()(hpsm_chart *chart) const noexcept { hpsm_chart_destroy(chart); }
    };

    hpsm_chart *compile(hpsm_error *error) {
        hpsm_chart_desc desc = entries_.desc;
        std::vector<hpsm_state_desc> states;
        for (state_entry &entry : entries_.states) {
            hpsm_state_desc &state = states.emplace_back(entry.desc);
            state.name = text_or_null(entry.name);
            state.also_initial = list_or_null(entry.also_initial);
            state.defer = list_or_null(entry.defer);
            state.user = entry.lambdas;
            /* Only a class gives a state data, and a restore would bring that back with no object.
             */
            desc.no_restore |= state.data.size > 0 && !state.on_restore;
        }
        std::vector<hpsm_transition_desc> transitions;
        for (transition_entry &entry : entries_.transitions) {
            hpsm_transition_desc &transition = transitions.emplace_back(entry.desc);
            transition.guard_name = text_or_null(entry.guard_name);
            transition.after_name = text_or_null(entry.after_name);
            transition.also_to = list_or_null(entry.also_to);
            transition.user = entry.lambdas;
        }
        std::vector<hpsm_event_desc> events;
        for (const event_entry &entry : entries_.events)
            events.push_back({entry.id, text_or_null(entry.name), entry.family});

        if (!desc.name)
            desc.name = text_or_null(entries_.name);
        if (!desc.also_initial)
            desc.also_initial = list_or_null(entries_.also_initial);
        desc.states = states.data();
        desc.state_count = states.size();
        desc.transitions = transitions.data();
        desc.transition_count = transitions.size();
        desc.events = events.data();
        desc.event_count = events.size();
        return hpsm_chart_create(&desc, error);
    }

    /* The rules that the C library cannot know of. */
    bool check_transition(size_t index, hpsm_error *error) const {
        const transition_entry &entry = entries_.transitions[index];
        const hpsm_transition_desc &transition = *hpsm_chart_transition(get(), index);
        const hpsm_state_desc *source = state_in(get(), transition.from);
        if (entry.names_event_0)
            return refuse(index, error, "its event is 0. Start the enum of events at 1");
        if (entry.has_its_class && !(source && entry.has_its_class(*source)))
            return refuse(index, error, "from<Class>() names a class that the state does not have");
        const bool keeps_source =
            !transition.op || transition.op == HPSM_PUSH || transition.op == HPSM_SWITCH;
        if (entry.acts_on_object && !keeps_source)
            return refuse(index, error,
                          "its action is a member of the source's object, which an exit destroys "
                          "first. Use on_exit, or a member of the owner");
        return true;
    }

    bool refuse(size_t index, hpsm_error *error, const char *why) const {
        hpsm_error refusal = {HPSM_E_BAD_TRANSITION, -1, static_cast<int32_t>(index), 0, {}};
        std::snprintf(refusal.message, sizeof refusal.message, "transition %zu from \"%s\": %s",
                      index, hpsm_state_name(get(), entries_.transitions[index].desc.from), why);
        if (entries_.desc.on_error)
            entries_.desc.on_error(&refusal, entries_.desc.user);
        if (error)
            *error = refusal;
        return false;
    }

    chart_entries entries_;
    std::unique_ptr<hpsm_chart, destroy> chart_;
};

} // namespace detail
/** @endcond */

template <class State, class Event, class Owner> class chart;

/** A chart being described, in any order. Write it as `Machine::desc`. */
template <class State, class Event, class Owner> class chart_desc {
  public:
    /** Starts an empty description. The name is for traces and diagrams. */
    explicit chart_desc(std::string name = {}) { entries_.name = std::move(name); }

    /** Adds a state. With a Class, each activation has an object of it, which is constructed on
     * enter and destroyed on exit. Its members named like hooks, such as `on_update`, are the
     * state's hooks. */
    template <class Class = void>
    state_desc<State, Event, Owner, Class> state(State state, std::string name = {}) {
        detail::state_entry &entry = entries_.states.emplace_back();
        entry.desc.id = id(state);
        entry.name = std::move(name);
        return state_desc<State, Event, Owner, Class>(entry);
    }

    /** Adds a transition from a state, #HPSM_ROOT or #HPSM_ANY_STATE. Name the state's Class to
     * use members of its object as the transition's hooks. */
    template <class Class = void>
    transition_desc<State, Event, Owner, Class> from(detail::id_of<State> source) {
        detail::transition_entry &entry = entries_.transitions.emplace_back();
        entry.desc.from = source.number;
        return transition_desc<State, Event, Owner, Class>(entry);
    }

    /** Names an event, and may put it in a family, as #hpsm_event_desc does. */
    void event(Event event, std::string name, Event family = {}) {
        entries_.events.push_back({id(event), id(family), std::move(name)});
    }

    /** Sets hpsm_chart_desc::initial, and `also_initial` from any more states. */
    template <class... More> void initial(detail::id_of<State> state, More... more) {
        detail::set_ids(entries_.desc.initial, entries_.also_initial, state, more...);
    }

    /** Sets hpsm_chart_desc::on_drop to a lambda that takes `const hpsm_drop &`. This uses the
     * description's `user`. */
    template <class Lambda> void on_drop(Lambda lambda) {
        entries_.on_drop = std::make_shared<Lambda>(std::move(lambda));
        entries_.desc.user = entries_.on_drop.get();
        entries_.desc.on_drop = [](const hpsm_drop *drop, void *user) noexcept {
            detail::contain([&] { (*static_cast<Lambda *>(user))(*drop); });
        };
    }

    /** The C description, for its other fields, such as `max_dt` and `limits`. */
    hpsm_chart_desc *get() noexcept { return &entries_.desc; }

  private:
    friend class chart<State, Event, Owner>;

    detail::chart_entries entries_;
};

/** Owns a compiled chart. Write it as `Machine::chart`. Copies share the one chart, and so do its
 * machines, so it lasts as long as any of them. */
template <class State, class Event, class Owner> class chart {
  public:
    /** No chart. */
    chart() noexcept = default;

    /** Compiles a description, which need not outlive it. If that breaks a rule, the chart is
     * false and `error` says why. */
    explicit chart(const chart_desc<State, Event, Owner> &desc, hpsm_error *error = nullptr)
        : compiled_(std::make_shared<detail::compiled_chart>(desc.entries_, error)) {}

    /** Takes over a chart from hpsm_chart_create(). */
    explicit chart(hpsm_chart *adopted)
        : compiled_(std::make_shared<detail::compiled_chart>(adopted)) {}

    /** The chart, for the C functions; or null. */
    const hpsm_chart *get() const noexcept { return compiled_ ? compiled_->get() : nullptr; }
    /** Whether there is a chart. */
    explicit operator bool() const noexcept { return get() != nullptr; }

  private:
    std::shared_ptr<const detail::compiled_chart> compiled_;
};

HPSM_END_NAMESPACE

#endif
