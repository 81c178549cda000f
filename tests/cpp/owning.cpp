// The lifetimes of charts, machines and subscriptions.
#include "common.hpp"

#include <csignal>
#include <memory>

static M::chart two_states() {
    M::desc desc;
    desc.state(S::a, std::string(40, 'a')).on_exit(logs("exit"));
    desc.state(S::b).on_enter(logs("enter"));
    return compile(desc);
}

START_TEST(a_chart_and_its_lambdas_last_as_long_as_any_machine) {
    auto captured = std::make_shared<int>();
    const std::weak_ptr<int> watch = captured;
    Log log;
    M machine;
    {
        M::desc desc;
        desc.state(S::a).on_exit([&log, held = std::move(captured)] { log.add("exit"); });
        machine = M(compile(desc), log);
    }
    machine.start();
    ck_assert(!watch.expired());
    machine = M();
    EXPECT_LOG(log, "exit");
    ck_assert(watch.expired());
}
END_TEST

START_TEST(a_machine_moves_with_its_state_and_observers) {
    Log log;
    std::vector<M> machines;
    machines.emplace_back(two_states(), log);
    machines[0].start();
    const hpsm::subscription listening = machines[0].subscribe([&](auto) { log.add("moved"); });
    machines.resize(100);
    machines[7] = std::move(machines[0]);
    ck_assert(!machines[0] && machines[7]);
    machines[7].change(S::b);
    EXPECT_LOG(log, "exit enter moved");
}
END_TEST

START_TEST(a_bad_chart_makes_no_machine) {
    Log log;
    hpsm_error error;
    const M::chart chart(M::desc(), &error);
    M machine(chart, log);
    ck_assert(!chart && !machine && error.code < 0);
    ck_assert(!machine.subscribe([](auto) {}));
    ck_assert_int_eq(machine.start(), HPSM_E_ARGUMENT);
    ck_assert_int_eq(machine.send(E::go, 1), HPSM_E_ARGUMENT);
}
END_TEST

START_TEST(a_c_chart_can_be_borrowed_or_taken_over) {
    int held = 0;
    hpsm_state_desc state = {};
    state.id = 1;
    hpsm_chart_desc desc = {};
    desc.states = &state;
    desc.state_count = 1;
    desc.allocator = {
        [](void *count, size_t size) { return ++*static_cast<int *>(count), malloc(size); },
        [](void *count, void *memory) { --*static_cast<int *>(count), free(memory); }, &held};
    hpsm_chart *plain = hpsm_chart_create(&desc, nullptr);
    Log log;
    ck_assert_int_eq(M(plain, log).start(), HPSM_OK);
    ck_assert_int_eq(held, 1);
    ck_assert_int_eq(M(M::chart(plain), log).start(), HPSM_OK);
    ck_assert_int_eq(held, 0);
}
END_TEST

START_TEST(a_pool_can_run_the_chart) {
    const M::chart chart = two_states();
    Log logs[2];
    hpsm_pool *pool = hpsm_pool_create(chart.get(), 2, logs, sizeof(Log));
    hpsm_machine_start_in(hpsm_pool_machine(pool, 1), hpsm::id(S::b), nullptr);
    hpsm_pool_destroy(pool);
    EXPECT_LOG(logs[0], "");
    EXPECT_LOG(logs[1], "enter");
}
END_TEST

START_TEST(a_subscription_ends_before_or_after_its_machine) {
    struct Counter {
        int moves = 0;
        void count(const M::move_info &) { moves++; }
    } early, late;
    Log log;
    hpsm::subscription outliving;
    {
        M machine(two_states(), log);
        hpsm::subscription brief = machine.subscribe<&Counter::count>(early);
        outliving = machine.subscribe<&Counter::count>(late);
        machine.start();
        brief = {};
        machine.change(S::b);
        ck_assert(outliving && !brief);
    }
    ck_assert(!outliving);
    ck_assert_int_eq(early.moves, 1);
    ck_assert_int_eq(late.moves, 3);
}
END_TEST

START_TEST(an_observer_may_end_its_own_subscription_and_carry_on) {
    Log log;
    M machine(two_states(), log);
    auto word = std::make_shared<std::string>("once");
    const std::weak_ptr<std::string> watch = word;
    hpsm::subscription once;
    once = machine.subscribe([&, held = std::move(word)](auto) {
        once = {};
        ck_assert(!watch.expired());
        log.add(*held);
    });
    machine.start();
    ck_assert(watch.expired());
    machine.change(S::b);
    EXPECT_LOG(log, "once exit enter");
}
END_TEST

START_TEST(a_machine_that_destroys_itself_says_so_and_aborts) {
    const Ending ending = ending_of([] {
        Log log;
        M machine;
        M::desc desc;
        desc.state(S::a).on_enter([&] { machine = M(); });
        machine = M(M::chart(desc), log);
        machine.start();
    });
    ck_assert_int_eq(ending.signal, SIGABRT);
    ck_assert(ending.said.find("destroyed from its own hook") != std::string::npos);
}
END_TEST

Suite *owning_suite() {
    return make_suite("owning",
                      {a_chart_and_its_lambdas_last_as_long_as_any_machine,
                       a_machine_moves_with_its_state_and_observers, a_bad_chart_makes_no_machine,
                       a_c_chart_can_be_borrowed_or_taken_over, a_pool_can_run_the_chart,
                       a_subscription_ends_before_or_after_its_machine,
                       an_observer_may_end_its_own_subscription_and_carry_on,
                       a_machine_that_destroys_itself_says_so_and_aborts});
}
