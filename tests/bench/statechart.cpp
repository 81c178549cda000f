// The workloads on Boost.Statechart, tuned for speed: no assertions, no locks, its own
// type ids, and a pool in place of the heap for the states that each transition makes.
#define NDEBUG
#define BOOST_DISABLE_THREADS

#include "boost_peer.hpp"

#include <boost/mpl/list.hpp>
#include <boost/pool/pool_alloc.hpp>
#include <boost/statechart/custom_reaction.hpp>
#include <boost/statechart/event.hpp>
#include <boost/statechart/simple_state.hpp>
#include <boost/statechart/state_machine.hpp>
#include <boost/statechart/transition.hpp>

// Named, as sc::transition declares a function on each event that it never defines.
namespace peer {

namespace sc = boost::statechart;
using boost::mpl::list;

using Pool = boost::fast_pool_allocator<int, boost::default_user_allocator_new_delete,
                                        boost::details::pool::null_mutex>;

struct NextEvent : sc::event<NextEvent> {};
struct SkipEvent : sc::event<SkipEvent> {};
struct PokeEvent : sc::event<PokeEvent> {};
struct TickEvent : sc::event<TickEvent> {};

template <int State> struct Hooks {
    Hooks() { work(State, ENTER); }
    ~Hooks() { work(State, EXIT); }
};

template <int State> struct RingState;
struct RingMachine : sc::state_machine<RingMachine, RingState<0>, Pool> {};

template <int State>
struct RingState : sc::simple_state<RingState<State>, RingMachine>, Hooks<State> {
    using reactions = list<sc::transition<NextEvent, RingState<(State + 1) % 8>>,
                           sc::transition<SkipEvent, RingState<(State + 3) % 8>>>;
};

struct S10;
struct S11;
struct S12;
struct S13;
struct S14;
struct S15;
struct S16;
struct S17;
struct TreeMachine : sc::state_machine<TreeMachine, S10, Pool> {};

struct S10 : sc::simple_state<S10, TreeMachine, S11>, Hooks<10> {
    using reactions = sc::custom_reaction<PokeEvent>;
    sc::result react(const PokeEvent &) {
        work(10, ACTION);
        return discard_event();
    }
};
struct S11 : sc::simple_state<S11, S10, S12>, Hooks<11> {};
struct S12 : sc::simple_state<S12, S11, S13>, Hooks<12> {};
struct S13 : sc::simple_state<S13, S12>, Hooks<13> {
    using reactions = sc::transition<NextEvent, S14>;
};
struct S14 : sc::simple_state<S14, TreeMachine, S15>, Hooks<14> {};
struct S15 : sc::simple_state<S15, S14, S16>, Hooks<15> {};
struct S16 : sc::simple_state<S16, S15, S17>, Hooks<16> {};
struct S17 : sc::simple_state<S17, S16>, Hooks<17> {
    using reactions = sc::transition<NextEvent, S10>;
};

struct S20;
template <int State> struct MemberState;
struct MemberMachine : sc::state_machine<MemberMachine, S20, Pool> {};
struct S20 : sc::simple_state<S20, MemberMachine, list<MemberState<21>>>, Hooks<20> {};

template <int State> struct MemberState : sc::simple_state<MemberState<State>, S20>, Hooks<State> {
    using reactions = list<sc::custom_reaction<TickEvent>,
                           sc::transition<NextEvent, MemberState<State == 24 ? 21 : State + 1>>>;
    sc::result react(const TickEvent &) {
        work(State, UPDATE);
        return this->discard_event();
    }
};

struct Statechart {
    using Ring = RingMachine;
    using Tree = TreeMachine;
    using Member = MemberMachine;
    using Next = NextEvent;
    using Skip = SkipEvent;
    using Poke = PokeEvent;
    using Tick = TickEvent;
    template <typename Machine> static void start(Machine &machine) { machine.initiate(); }
};

} // namespace peer

const workload statechart_workloads[] = BOOST_PEER_WORKLOADS(peer::Statechart);
