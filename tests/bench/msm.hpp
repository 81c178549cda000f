// What the workloads on Boost.MSM share. Exceptions are off; the queue, which gives run to
// completion, is on.
#ifndef BENCH_MSM_HPP
#define BENCH_MSM_HPP

#define NDEBUG
#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS

#include "bench.h"

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

namespace front = boost::msm::front;
using boost::mpl::vector;
using boost::msm::back::state_machine;
using front::none;
using front::Row;

struct NextEvent {};
struct SkipEvent {};
struct PokeEvent {};
struct TickEvent {};

template <int State, int Kind> struct Work {
    template <typename... Arguments> void operator()(const Arguments &...) { work(State, Kind); }
};

template <int State, typename Base> struct Hooks : Base {
    template <typename Event, typename Fsm> void on_entry(const Event &, Fsm &) {
        work(State, ENTER);
    }
    template <typename Event, typename Fsm> void on_exit(const Event &, Fsm &) {
        work(State, EXIT);
    }
};

template <typename Derived> struct Definition : front::state_machine_def<Derived> {
    using no_exception_thrown = int;
};

template <int State> struct Leaf : Hooks<State, front::state<>> {};

#endif
