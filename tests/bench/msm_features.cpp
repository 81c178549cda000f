// Payloads, guards, events from hooks and regions on Boost.MSM, and an observer added by hand.
// MSM has no stack and no timers, so it has no dialog, timed, frame or enemies.
#include "msm.hpp"

namespace {

// A ring of eight states, each of which has a First transition and a Second.
template <typename Initial, template <int> class First, template <int> class Second>
struct RingOfPairs : Definition<RingOfPairs<Initial, First, Second>> {
    using initial_state = Initial;
    // MSM tries the transitions from the last.
    struct transition_table : vector<Second<0>, Second<1>, Second<2>, Second<3>, Second<4>,
                                     Second<5>, Second<6>, Second<7>, First<0>, First<1>, First<2>,
                                     First<3>, First<4>, First<5>, First<6>, First<7>> {};
};

// The same, with one transition each.
template <typename Initial, template <int> class On> struct Ring : Definition<Ring<Initial, On>> {
    using initial_state = Initial;
    struct transition_table : vector<On<0>, On<1>, On<2>, On<3>, On<4>, On<5>, On<6>, On<7>> {};
};

template <typename Chart> state_machine<Chart> machine;

template <typename Chart> void start() {
    machine<Chart>.start();
}

template <typename Chart, typename Event> void send() {
    machine<Chart>.process_event(Event());
}

template <typename Chart, typename Event> void run_send(size_t n) {
    repeat(n, send<Chart, Event>);
}

template <int State> using OnNext = Row<Leaf<State>, NextEvent, Leaf<(State + 1) % 8>>;

using Observed = Ring<Leaf<0>, OnNext>;

// MSM numbers the states in the order of the table, which is the ring's.
uint32_t observed_state() {
    return static_cast<uint32_t>(machine<Observed>.current_state()[0]);
}

void send_and_tell() {
    uint32_t from = observed_state();
    send<Observed, NextEvent>();
    if (peer_observer)
        peer_observer(from, observed_state());
}

void run_observed(size_t n) {
    repeat(n, send_and_tell);
}

template <int State> struct PointLeaf : Leaf<State> {
    template <typename Fsm> void on_entry(const point &at, Fsm &) {
        work(State + at.x + at.y, ENTER);
    }
};

template <int State> using OnPoint = Row<PointLeaf<State>, point, PointLeaf<(State + 1) % 8>>;

using Payload = Ring<PointLeaf<0>, OnPoint>;

void payload_start() {
    machine<Payload>.start(point{0, 0});
}

void send_point(uint32_t i) {
    machine<Payload>.process_event(point{i, 7});
}

void run_payload(size_t n) {
    repeat_numbered(n, send_point);
}

bool heads;

template <bool Side> struct Shows {
    template <typename... Arguments> bool operator()(const Arguments &...) { return heads == Side; }
};

template <int State>
using OnHeads = Row<Leaf<State>, NextEvent, Leaf<(State + 3) % 8>, none, Shows<true>>;
template <int State>
using OnTails = Row<Leaf<State>, NextEvent, Leaf<(State + 1) % 8>, none, Shows<false>>;

using Guarded = RingOfPairs<Leaf<0>, OnHeads, OnTails>;

void toss_and_send(uint32_t i) {
    heads = roll(i) & 1;
    send<Guarded, NextEvent>();
}

void run_guarded(size_t n) {
    repeat_numbered(n, toss_and_send);
}

// An action cannot name a state to go to, so it queues an event that leads there.
template <int State> struct UpdateAndAsk {
    template <typename Fsm, typename... States>
    void operator()(const TickEvent &, Fsm &fsm, States &...) {
        work(State, UPDATE);
        fsm.process_event(NextEvent());
    }
};

template <int State> using OnTick = Row<Leaf<State>, TickEvent, none, UpdateAndAsk<State>>;

using Asked = RingOfPairs<Leaf<0>, OnTick, OnNext>;

template <int State> using Toggle = Row<Leaf<State>, NextEvent, Leaf<(State ^ 1)>>;

struct Regions : Definition<Regions> {
    using initial_state = vector<Leaf<40>, Leaf<42>, Leaf<44>, Leaf<46>>;
    struct transition_table : vector<Toggle<40>, Toggle<41>, Toggle<42>, Toggle<43>, Toggle<44>,
                                     Toggle<45>, Toggle<46>, Toggle<47>> {};
};

} // namespace

const workload msm_feature_workloads[] = {
    {"observed", start<Observed>, run_observed},
    {"payload", payload_start, run_payload},
    {"guarded", start<Guarded>, run_guarded},
    {"asked", start<Asked>, run_send<Asked, TickEvent>},
    {"regions", start<Regions>, run_send<Regions, NextEvent>},
    {},
};
