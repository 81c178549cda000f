// Hooks that throw.
#include "common.hpp"

#ifdef __cpp_exceptions

#include <csignal>
#include <stdexcept>

// A hook that throws its word.
static auto throws(const char *word) {
    return [word]() -> bool { throw std::runtime_error(word); };
}

// The word that a function throws, or "nothing".
template <class Function> static std::string thrown_by(Function function) {
    try {
        function();
    } catch (const std::runtime_error &error) {
        return error.what();
    }
    return "nothing";
}

#define EXPECT_THROW(expression, word)                                                             \
    do {                                                                                           \
        const std::string thrown = thrown_by([&] { expression; });                                 \
        ck_assert_str_eq(thrown.c_str(), word);                                                    \
    } while (0)

START_TEST(the_step_ends_and_the_first_exception_reaches_the_caller) {
    M::desc desc;
    desc.state(S::a).on_exit(throws("exit"));
    desc.state(S::b).on_enter([](M::call &call) { call.change(S::c); });
    desc.state(S::c).on_enter(logs("c"));
    desc.from(S::a).on(E::go).action(throws("action")).to(S::b);
    Log log;
    M machine(compile(desc), log);
    machine.start();
    EXPECT_THROW(machine.send(E::go), "exit");
    ck_assert(machine.state() == S::c);
    ck_assert_int_eq(machine.change(S::c), HPSM_OK);
    EXPECT_LOG(log, "c c");
}
END_TEST

START_TEST(no_kind_of_hook_leaves_the_machine_busy) {
    M::desc desc;
    desc.state(S::a)
        .on_initial(throws("initial"))
        .on_update(throws("update"))
        .on_fixed_update(throws("fixed"))
        .on_covered_update(throws("covered"))
        .on_draw(throws("draw"))
        .on_pause(throws("pause"))
        .on_resume(throws("resume"))
        .on_exit(throws("exit"));
    desc.state(S::b).parent(S::a);
    desc.state(S::c).overlay();
    desc.state(S::d).on_enter(throws("enter"));
    desc.on_drop([](const hpsm_drop &) { throw std::runtime_error("drop"); });
    Log log;
    M machine(compile(desc), log);
    EXPECT_THROW(machine.start(), "initial");
    EXPECT_THROW(machine.update(1), "update");
    EXPECT_THROW(machine.fixed_update(1), "fixed");
    EXPECT_THROW(machine.draw(), "draw");
    EXPECT_THROW(machine.push(S::c), "pause");
    EXPECT_THROW(machine.update(1), "covered");
    EXPECT_THROW(machine.pop(), "resume");
    EXPECT_THROW(machine.stop(), "exit");
    EXPECT_THROW(machine.start_in(S::d), "enter");
    machine.send_after(1, E::poke);
    EXPECT_THROW(machine.update(1), "drop");
    ck_assert_int_eq(machine.update(1), HPSM_OK);
}
END_TEST

START_TEST(a_guard_that_throws_says_no_and_an_after_fn_never) {
    M::desc desc;
    desc.state(S::a);
    desc.state(S::b);
    desc.state(S::c);
    desc.from(S::a).after_fn(throws("after")).to(S::b);
    desc.from(S::a).on(E::go).guard(throws("guard")).to(S::b);
    desc.from(S::a).on(E::go).to(S::c);
    Log log;
    M machine(compile(desc), log);
    EXPECT_THROW(machine.start(), "after");
    machine.update(1e6);
    EXPECT_THROW(machine.send(E::go), "guard");
    ck_assert(machine.state() == S::c);
}
END_TEST

START_TEST(an_observer_that_throws_does_not_silence_the_next) {
    M::desc desc;
    desc.state(S::a);
    Log log;
    M machine(compile(desc), log);
    const auto first = machine.subscribe([](auto) { throw std::runtime_error("observer"); });
    const auto second = machine.subscribe([&](auto) { log.add("second"); });
    EXPECT_THROW(machine.start(), "observer");
    EXPECT_THROW(machine.stop(), "observer");
    EXPECT_LOG(log, "second second");
}
END_TEST

namespace {

struct Fragile {
    using payload = bool;
    Fragile(M::call &call, bool fails) : log(call.owner()) {
        if (fails)
            throw std::runtime_error("constructor");
    }
    ~Fragile() { log.add("destroyed"); }
    void on_enter() { log.add("enter"); }
    void on_update() { log.add("update"); }
    void on_exit() { throw std::runtime_error("exit"); }
    bool agrees() const { return true; }
    Log &log;
};

} // namespace

START_TEST(an_object_is_used_and_destroyed_only_if_it_was_constructed) {
    M::desc desc;
    desc.state<Fragile>(S::a);
    desc.from<Fragile>(S::a).on(E::poke).guard<&Fragile::agrees>();
    Log log;
    M machine(compile(desc), log);
    EXPECT_THROW(machine.start(true), "constructor");
    machine.update(1);
    ck_assert(machine.state() == S::a && !machine.find<Fragile>(S::a));
    ck_assert_int_eq(machine.send(E::poke), HPSM_GUARDED);
    EXPECT_LOG(log, "");
    machine.change(S::a, false);
    EXPECT_THROW(machine.stop(), "exit");
    EXPECT_LOG(log, "enter destroyed");
}
END_TEST

START_TEST(no_object_is_constructed_inside_a_state_whose_constructor_threw) {
    struct Child {
        explicit Child(M::call &call) { call.find<Fragile>(S::a)->log.add("child"); }
    };
    M::desc desc;
    desc.state<Fragile>(S::a);
    desc.state(S::b).parent(S::a);
    desc.state<Child>(S::c).parent(S::b);
    desc.state<Child>(S::d).parent(S::b);
    Log log;
    M machine(compile(desc), log);
    EXPECT_THROW(machine.start(true), "constructor");
    machine.change(S::d);
    ck_assert(machine.state() == S::d && !machine.find<Child>(S::d));
    machine.change(S::a, false);
    EXPECT_LOG(log, "enter child");
    EXPECT_THROW(machine.stop(), "exit");
}
END_TEST

START_TEST(an_exception_goes_to_the_nearest_call) {
    Log log;
    M::desc inner_desc;
    inner_desc.state(S::a).on_update(throws("inner"));
    M inner(compile(inner_desc), log);
    M::desc outer_desc;
    outer_desc.state(S::a).on_exit(throws("outer"));
    outer_desc.state(S::b)
        .on_enter([&] {
            log.add(thrown_by([&] { inner.fixed_update(1); }));
            log.add(thrown_by([&] { inner.update(1); }));
        })
        .on_update([&] { inner.update(1); });
    M outer(compile(outer_desc), log);
    inner.start();
    outer.start();
    EXPECT_THROW(outer.change(S::b), "outer");
    EXPECT_LOG(log, "nothing inner");
    EXPECT_THROW(outer.update(1), "inner");
}
END_TEST

static volatile bool quit;

START_TEST(a_loop_in_c_is_told_at_once_and_throws_when_it_ends) {
    M::desc desc;
    desc.state(S::a).on_update(logs("frame")).on_draw(throws("draw"));
    Log log;
    M machine(compile(desc), log);
    machine.start();
    const auto loop = [&] {
        for (quit = false; !quit; hpsm_machine_update(machine.get(), 1))
            hpsm_machine_draw(machine.get(), nullptr);
    };
    EXPECT_THROW(hpsm::rethrow_from(loop, [] { quit = true; }), "draw");
    EXPECT_LOG(log, "frame");
    ck_assert_int_eq(hpsm::rethrow_from([] { return 7; }), 7);
}
END_TEST

START_TEST(an_exception_that_no_call_can_throw_ends_the_program) {
    const Ending ending = ending_of([] {
        M::desc desc;
        desc.state(S::a).on_enter(throws("nobody catches this"));
        Log log;
        M machine(M::chart(desc), log);
        hpsm_machine_start(machine.get(), nullptr);
    });
    ck_assert_int_eq(ending.signal, SIGABRT);
    ck_assert(ending.said.find("nobody catches this") != std::string::npos);
}
END_TEST

Suite *exceptions_suite() {
    return make_suite(
        "exceptions",
        {the_step_ends_and_the_first_exception_reaches_the_caller,
         no_kind_of_hook_leaves_the_machine_busy, a_guard_that_throws_says_no_and_an_after_fn_never,
         an_observer_that_throws_does_not_silence_the_next,
         an_object_is_used_and_destroyed_only_if_it_was_constructed,
         no_object_is_constructed_inside_a_state_whose_constructor_threw,
         an_exception_goes_to_the_nearest_call, a_loop_in_c_is_told_at_once_and_throws_when_it_ends,
         an_exception_that_no_call_can_throw_ends_the_program});
}

#endif
