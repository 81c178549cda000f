// With MISTAKES defined, each line that ends in a comment must fail to compile, with those words.
#include <hpsm/hpsm.hpp>

#include <string>

enum class S { a = 1 };
enum class E { go = 1 };

struct Game {
    void begin() {}
};
using M = hpsm::machine<S, E, Game>;

struct Stranger {
    void begin() {}
};

class PrivateHook {
    void on_update() {}
};

struct OverloadedHook {
    void on_pause() {}
    void on_pause(int) {}
};

struct NeedsMore {
    explicit NeedsMore(int) {}
};

struct TakesInt {
    using payload = int;
    explicit TakesInt(int) {}
};

struct Aggregate {
    using payload = int;
    int lives = 3;
};

struct Resuming {
    void on_resume() {}
};

void use(M::desc &desc, const M::chart &chart, M &machine);

void use(M::desc &desc, const M::chart &chart, M &machine) {
    Game game;
    desc.state<TakesInt>(S::a).on_enter<&Game::begin>();
    machine = M(chart, game);
#ifdef MISTAKES
    // clang-format off
    machine.send(S::a); // conver
    machine.change(1); // conver
    machine.send(E::go, std::string()); // a payload is copied byte by byte
    machine.send(E::go, "text"); // an array is no payload
    machine.subscribe([](int) {}); // an observer takes
    hpsm::payload_of(1); // deleted
    M ownerless(chart); // pass a machine its owner
    desc.state(S::a).on_enter(&Game::begin); // in angle brackets
    desc.state(S::a).on_exit<&Game::begin>([] {}); // a function or a lambda, not both
    desc.state(S::a).on_enter<&Stranger::begin>(); // belongs neither
    desc.state(S::a).on_update([](double) {}); // a hook takes
    desc.from(S::a).guard([](M::call &) { return true; }); // takes .const Machine::call
    desc.state<PrivateHook>(S::a); // private
    desc.state<OverloadedHook>(S::a); // on_pause
    desc.state<NeedsMore>(S::a); // needs a public constructor
    desc.state<TakesInt>(S::a).payload<float>(); // takes another payload
    desc.state<Aggregate>(S::a); // needs a constructor to take that
    desc.state<Resuming>(S::a).on_resume([] {}); // has this hook already
    desc.from(S::a).action<&Resuming::on_resume>(); // from<Class>
    // clang-format on
#endif
}
