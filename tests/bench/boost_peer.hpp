// The workloads for a library whose machines and events are types. Peer gives Ring, Tree and
// Member machines, and Next, Skip, Poke and Tick events. Neither library has a stack.
#ifndef BENCH_BOOST_PEER_HPP
#define BENCH_BOOST_PEER_HPP

#include "bench.h"

template <typename Peer> class BoostPeer {
    using Member = typename Peer::Member;

    static inline typename Peer::Ring ring;
    static inline typename Peer::Tree tree;
    static inline Member *crowd;

    static void ring_next() { ring.process_event(typename Peer::Next()); }
    static void ring_skip() { ring.process_event(typename Peer::Skip()); }
    static void ring_step(bool skip) { skip ? ring_skip() : ring_next(); }
    static void tree_next() { tree.process_event(typename Peer::Next()); }
    static void tree_poke() { tree.process_event(typename Peer::Poke()); }

    template <typename Event> static void send(void *member) {
        static_cast<Member *>(member)->process_event(Event());
    }

  public:
    static void ring_start() { Peer::start(ring); }
    static void tree_start() { Peer::start(tree); }

    static void crowd_start() {
        crowd = new Member[CROWD];
        for (size_t i = 0; i < CROWD; i++) {
            Peer::start(crowd[i]);
            for (int phase = 0; phase < crowd_phase[i]; phase++)
                send<typename Peer::Next>(&crowd[i]);
        }
    }

    static void run_flat(size_t n) { repeat(n, ring_next); }
    static void run_rand(size_t n) { repeat_at_random(n, ring_step); }
    static void run_deep(size_t n) { repeat(n, tree_next); }
    static void run_bubble(size_t n) { repeat(n, tree_poke); }

    static void run_crowd(size_t n) {
        visit_crowd(n, crowd, CROWD, sizeof(Member), send<typename Peer::Next>,
                    send<typename Peer::Tick>);
    }
};

#define BOOST_PEER_WORKLOADS(Peer)                                                                 \
    {                                                                                              \
        {"flat", BoostPeer<Peer>::ring_start, BoostPeer<Peer>::run_flat},                          \
            {"rand", BoostPeer<Peer>::ring_start, BoostPeer<Peer>::run_rand},                      \
            {"deep", BoostPeer<Peer>::tree_start, BoostPeer<Peer>::run_deep},                      \
            {"bubble", BoostPeer<Peer>::tree_start, BoostPeer<Peer>::run_bubble},                  \
            {"crowd", BoostPeer<Peer>::crowd_start, BoostPeer<Peer>::run_crowd}, {},               \
    }

#endif
