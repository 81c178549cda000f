// Descriptions, and each kind of hook.
#include "common.hpp"

#include <memory>

START_TEST(each_setter_of_a_state_reaches_its_field) {
    M::desc desc("every field");
    desc.state(S::g).initial(S::d, S::e);
    desc.state(S::a, "a").done_event(E::done).kind(HPSM_PARALLEL).parent(S::g);
    desc.state(S::b).parent(S::a).defer(E::go, HPSM_ANY_EVENT);
    desc.state(S::c).parent(S::a);
    desc.state(S::d).parent(S::b);
    desc.state(S::e).parent(S::c);
    desc.state(S::f).payload<int>().repeats().parent(HPSM_ROOT).overlay();
    desc.event(E::go, "go");
    desc.event(E::back, "back", E::go);
    desc.initial(S::d, S::e);
    desc.get()->max_dt = 0.5;
    const M::chart chart = compile(desc);

    const hpsm_chart_desc &whole = *hpsm_chart_describe(chart.get());
    ck_assert_str_eq(whole.name, "every field");
    ck_assert(whole.initial == 4 && whole.also_initial[0] == 5 && whole.also_initial[1] == 0);
    ck_assert(whole.max_dt == 0.5 && !whole.no_restore);
    const hpsm_state_desc &g = *hpsm_chart_state(chart.get(), 0);
    ck_assert(g.initial == 4 && g.also_initial[0] == 5 && g.also_initial[1] == 0);
    const hpsm_state_desc &a = *hpsm_chart_state(chart.get(), 1);
    ck_assert(a.kind == HPSM_PARALLEL && a.done_event == hpsm::id(E::done) && !a.on_enter);
    const hpsm_state_desc &b = *hpsm_chart_state(chart.get(), 2);
    ck_assert(b.parent == 1 && b.defer[0] == 1 && b.defer[1] == HPSM_ANY_EVENT && !b.defer[2]);
    const hpsm_state_desc &f = *hpsm_chart_state(chart.get(), 6);
    ck_assert(f.overlay && f.repeats && f.parent == HPSM_ROOT);
    ck_assert_str_eq(f.payload.name, "int");
    Log log;
    const M machine(chart, log);
    ck_assert_str_eq(machine.state_name(S::a), "a");
    ck_assert_str_eq(machine.state_name(S::b), "2");
    ck_assert_str_eq(machine.event_name(E::back), "back");
    ck_assert(hpsm_chart_matches(chart.get(), hpsm::id(E::go), hpsm::id(E::back)));
}
END_TEST

START_TEST(each_setter_of_a_transition_reaches_its_field) {
    M::desc desc;
    desc.from(S::a).to(S::d, S::e).internal().on(E::go);
    desc.from(S::d).once().after(2).guard([] { return true; }).guard_name("ready").polled();
    desc.from(HPSM_ANY_STATE).to(S::f).op(HPSM_PUSH).on(HPSM_ANY_EVENT);
    desc.from(S::e).after_name("delay").after_fn([] { return 1.0; });
    desc.state(S::a).kind(HPSM_PARALLEL);
    desc.get()->name = "named in C";
    desc.state(S::b).parent(S::a);
    desc.state(S::c).parent(S::a);
    desc.state(S::d).parent(S::b);
    desc.state(S::e).parent(S::c);
    desc.state(S::f);
    const M::chart chart = compile(desc);

    ck_assert_str_eq(hpsm_chart_describe(chart.get())->name, "named in C");
    const hpsm_transition_desc *t = hpsm_chart_transition(chart.get(), 0);
    ck_assert(t->from == 1 && t->on == 1 && t->to == 4 && t->also_to[0] == 5 && t->internal);
    t = hpsm_chart_transition(chart.get(), 1);
    ck_assert(t->once && t->after == 2 && t->guard && t->polled);
    ck_assert_str_eq(t->guard_name, "ready");
    t = hpsm_chart_transition(chart.get(), 2);
    ck_assert(t->from == HPSM_ANY_STATE && t->on == HPSM_ANY_EVENT && t->op == HPSM_PUSH);
    ck_assert_str_eq(hpsm_chart_transition(chart.get(), 3)->after_name, "delay");
}
END_TEST

START_TEST(each_hook_runs_its_own_lambda) {
    M::desc desc;
    desc.state(S::a)
        .on_enter(logs("enter"))
        .on_update(logs("update"))
        .on_fixed_update(logs("fixed"))
        .on_covered_update(logs("covered"))
        .on_draw(logs("draw"))
        .on_pause(logs("pause"))
        .on_resume(logs("resume"))
        .on_exit(logs("exit"))
        .on_initial(logs("initial"))
        .on_restore(logs("restore"));
    desc.state(S::b).parent(S::a);
    desc.state(S::c).overlay();
    Log log;
    desc.from(S::a)
        .after_fn([&] { return log.add("after"), 5; })
        .guard([&] { return log.add("guard"), true; })
        .action(logs("action"))
        .op(HPSM_PUSH)
        .to(S::c);
    M machine(compile(desc), log);
    machine.start();
    EXPECT_LOG(log, "enter after initial");
    machine.update(1);
    machine.fixed_update(1);
    machine.draw();
    EXPECT_LOG(log, "update fixed draw");
    machine.update(4);
    machine.pop();
    EXPECT_LOG(log, "guard pause action covered resume");
    char bytes[512];
    const size_t size = hpsm_machine_save(machine.get(), bytes, sizeof bytes, nullptr, nullptr);
    ck_assert_int_eq(hpsm_machine_restore(machine.get(), bytes, size, nullptr, nullptr), HPSM_OK);
    EXPECT_LOG(log, "exit restore");
}
END_TEST

namespace {

struct Base {
    std::string text;
    virtual ~Base() = default;
    virtual void overridden() { text += "base "; }
};

struct Padding {
    virtual ~Padding() = default;
    long bytes[3] = {};
};

struct Actor;
using Brain = hpsm::machine<S, E, Actor>;

// Base is not at its start, so a member's `this` must be adjusted.
struct Actor : Padding, Base {
    void overridden() override { text += "derived "; }
    void with_call(Brain::call &call) noexcept { text += call.state() == S::b ? "b " : "? "; }
    bool is_ready() const { return !text.empty(); }
    void paint(std::string *canvas) const { *canvas += "painted"; }
};

void free_function(Brain::call &call) {
    call.owner().text += "function ";
}

void c_hook(hpsm_call *call) {
    static_cast<Actor *>(hpsm_owner(call))->text += "c ";
}

} // namespace

START_TEST(a_hook_can_be_a_member_a_function_or_a_c_hook) {
    Brain::desc desc;
    desc.state(S::a).on_enter<&Base::overridden>().on_exit<free_function>();
    desc.state(S::b).on_enter<&Actor::with_call>().on_draw<&Actor::paint>();
    desc.from(S::a).on(E::go).guard<&Actor::is_ready>().action<c_hook>().to(S::b);
    Actor actor;
    Brain brain(Brain::chart(desc), actor);
    brain.start();
    brain.send(E::go);
    ck_assert_str_eq(actor.text.c_str(), "derived function c b ");
    std::string canvas;
    brain.draw(&canvas);
    ck_assert_str_eq(canvas.c_str(), "painted");
}
END_TEST

START_TEST(a_lambda_may_be_mutable_generic_or_move_only) {
    M::desc desc;
    desc.state(S::a)
        .on_update([count = std::make_unique<int>(0), total = 0](auto &call) mutable {
            call.owner().add(std::to_string(total += ++*count));
        })
        .on_draw([](const M::call &call, const char *context) { call.owner().add(context); });
    Log log;
    M machine(compile(desc), log);
    machine.start();
    machine.update(0);
    machine.update(0);
    char context[] = "context";
    machine.draw(context);
    EXPECT_LOG(log, "1 3 context");
}
END_TEST

START_TEST(a_draw_hook_with_one_pointer_gets_the_one_that_it_names) {
    M::desc desc;
    desc.state(S::a).on_draw(
        [](const hpsm_call *call) { static_cast<Log *>(hpsm_owner(call))->add("call"); });
    desc.state(S::b).parent(S::a).on_draw(
        [](void *log) { static_cast<Log *>(log)->add("context"); });
    Log log;
    M machine(compile(desc), log);
    machine.start();
    Log canvas;
    machine.draw(&canvas);
    EXPECT_LOG(log, "call");
    EXPECT_LOG(canvas, "context");
}
END_TEST

START_TEST(a_call_tells_of_its_step) {
    M::desc desc;
    desc.state(S::a)
        .on_update([](M::call &call) {
            ck_assert(call.time() == 3 && call.dt() == 3 && call.state() == S::a);
            ck_assert(call.is_in(S::a) && call.is_in(HPSM_ROOT) && !call.is_in(S::b));
            call.owner().add(call.state_name(S::b));
        })
        .on_resume([](M::call &call) {
            const M::move_info move = call.move();
            ck_assert(call.closed() == S::b && call.event() == E::back);
            ck_assert(move.op() == HPSM_POP && move.from() == S::b && move.to() == S::a);
            ck_assert(move.event() == E::back && move.get()->scope == HPSM_ROOT);
            call.owner().add(std::to_string(*call.payload<int>() + *move.payload<int>()));
        });
    desc.state(S::b);
    desc.from(S::b).on(E::back).op(HPSM_POP);
    Log log;
    M machine(compile(desc), log);
    machine.start();
    machine.update(3);
    machine.push(S::b);
    machine.send(E::back, 21);
    EXPECT_LOG(log, "2 42");
}
END_TEST

// The same moves and events, from outside or from a hook. Each carries the next number.
template <class Driver> static void take_turn(Driver &driver, int turn) {
    switch (turn) {
    case 1:
        driver.change(S::b, turn);
        break;
    case 2:
        driver.push(S::c, turn);
        break;
    case 3:
        driver.switch_to(S::d, turn);
        break;
    case 4:
        driver.pop(turn);
        break;
    case 5:
        driver.pop_to(S::b, turn);
        break;
    case 6:
        driver.reset(S::a, turn);
        break;
    case 7:
        driver.send(E::go, turn);
        break;
    default:
        driver.send_after(2, E::go, turn);
    }
}

START_TEST(a_machine_and_a_call_make_each_kind_of_move) {
    for (const bool from_hook : {false, true}) {
        int turn = 0;
        M::desc desc;
        for (S state : {S::a, S::b, S::c, S::d})
            desc.state(state).on_fixed_update([&](M::call &call) { take_turn(call, turn); });
        desc.from(HPSM_ROOT).on(E::go).to(S::b);
        Log log;
        M machine(compile(desc), log);
        machine.start_in(S::d);
        ck_assert(machine.state() == S::d);
        const hpsm::subscription listening = machine.subscribe([&](M::move_info move) {
            if (const int *number = move.payload<int>())
                log.add(std::to_string(*number) + ":" + std::to_string(move.op()) + ">" +
                        std::to_string(hpsm::id(move.to())));
        });
        for (turn = 1; turn <= 8; turn++) {
            if (from_hook)
                machine.fixed_update(1);
            else
                take_turn(machine, turn);
        }
        machine.update(1);
        EXPECT_LOG(log, "1:1>2 2:2>3 3:9>4 4:3>3 5:5>2 6:4>1 7:1>2");
        machine.update(1);
        EXPECT_LOG(log, "8:1>2");
        ck_assert(machine.is_in(S::b) && machine.stop() == HPSM_OK && machine.state() == S{});
    }
}
END_TEST

START_TEST(a_raised_event_comes_first_and_a_drop_is_reported) {
    M::desc desc;
    Log log;
    desc.state(S::a).on_enter([](M::call &call) {
        call.send(E::go, 1);
        call.raise(E::back, 2);
    });
    desc.on_drop(
        [&](const hpsm_drop &drop) { log.add(std::to_string(*hpsm::read<int>(drop.payload))); });
    M machine(compile(desc), log);
    machine.start();
    EXPECT_LOG(log, "2 1");
}
END_TEST

START_TEST(an_enum_that_starts_at_0_is_refused) {
    M::desc desc;
    desc.state(S::a, "a");
    desc.from(S::a).on(E{}).after(1);
    expect_refusal(desc, "transition 0 from \"a\": its event is 0. Start the enum of events at 1");
    desc.state(S{}, "first");
    expect_refusal(desc, "ids start at 1");
}
END_TEST

START_TEST(plain_numbers_can_be_ids) {
    enum { OFF = 1, ON, FLIP };
    using Lamp = hpsm::machine<hpsm_id, hpsm_id>;
    Lamp::desc desc;
    desc.state(OFF);
    desc.state(ON);
    desc.from(HPSM_ROOT).on(FLIP).to(ON);
    Lamp lamp{Lamp::chart(desc)};
    lamp.start();
    lamp.send(3);
    ck_assert_int_eq(lamp.state(), ON);
}
END_TEST

Suite *describing_suite() {
    return make_suite("describing",
                      {each_setter_of_a_state_reaches_its_field,
                       each_setter_of_a_transition_reaches_its_field, each_hook_runs_its_own_lambda,
                       a_hook_can_be_a_member_a_function_or_a_c_hook,
                       a_lambda_may_be_mutable_generic_or_move_only,
                       a_draw_hook_with_one_pointer_gets_the_one_that_it_names,
                       a_call_tells_of_its_step, a_machine_and_a_call_make_each_kind_of_move,
                       a_raised_event_comes_first_and_a_drop_is_reported,
                       an_enum_that_starts_at_0_is_refused, plain_numbers_can_be_ids});
}
