// The workloads on Boost.MSM that use only states and events.
#include "msm.hpp"

#include "boost_peer.hpp"

namespace {

template <int State, typename Child>
struct ParentDefinition : Hooks<State, Definition<ParentDefinition<State, Child>>> {
    using no_message_queue = int; // The outermost machine's queue serves.
    using initial_state = Child;
};

template <int State, typename Child> using Parent = state_machine<ParentDefinition<State, Child>>;
template <int Top> using Branch = Parent<Top, Parent<Top + 1, Parent<Top + 2, Leaf<Top + 3>>>>;

template <int State> using OnNext = Row<Leaf<State>, NextEvent, Leaf<(State + 1) % 8>>;
template <int State> using OnSkip = Row<Leaf<State>, SkipEvent, Leaf<(State + 3) % 8>>;

struct RingDefinition : Definition<RingDefinition> {
    using initial_state = Leaf<0>;
    struct transition_table
        : vector<OnNext<0>, OnNext<1>, OnNext<2>, OnNext<3>, OnNext<4>, OnNext<5>, OnNext<6>,
                 OnNext<7>, OnSkip<0>, OnSkip<1>, OnSkip<2>, OnSkip<3>, OnSkip<4>, OnSkip<5>,
                 OnSkip<6>, OnSkip<7>> {};
};

struct TreeDefinition : Definition<TreeDefinition> {
    using initial_state = Branch<10>;
    struct transition_table
        : vector<Row<Branch<10>, NextEvent, Branch<14>>, Row<Branch<14>, NextEvent, Branch<10>>,
                 Row<Branch<10>, PokeEvent, none, Work<10, ACTION>>> {};
};

template <int State> using OnTick = Row<Leaf<State>, TickEvent, none, Work<State, UPDATE>>;

struct MemberDefinition : Hooks<20, Definition<MemberDefinition>> {
    using initial_state = Leaf<21>;
    struct transition_table
        : vector<Row<Leaf<21>, NextEvent, Leaf<22>>, Row<Leaf<22>, NextEvent, Leaf<23>>,
                 Row<Leaf<23>, NextEvent, Leaf<24>>, Row<Leaf<24>, NextEvent, Leaf<21>>, OnTick<21>,
                 OnTick<22>, OnTick<23>, OnTick<24>> {};
};

struct Msm {
    using Ring = state_machine<RingDefinition>;
    using Tree = state_machine<TreeDefinition>;
    using Member = state_machine<MemberDefinition>;
    using Next = NextEvent;
    using Skip = SkipEvent;
    using Poke = PokeEvent;
    using Tick = TickEvent;
    template <typename Machine> static void start(Machine &machine) { machine.start(); }
};

} // namespace

const workload msm_workloads[] = BOOST_PEER_WORKLOADS(Msm);
