// One class for each state.
#include "common.hpp"

#include <hpsm/inspect.h>

namespace {

// It owns memory and points into itself, so a copy of its bytes or a missed destructor shows.
struct Screen {
    explicit Screen(M::call &call)
        : log(call.owner()), name(100, static_cast<char>('a' - 1 + hpsm::id(call.state()))) {
        say("+");
    }
    Screen(const Screen &) = delete;
    virtual ~Screen() { say("-"); }
    void say(const char *what) const { log.add(self->name.substr(0, 1) + what); }
    bool has_health() const { return health > 0; }
    void hurt() { say(std::to_string(--health).c_str()); }

    Log &log;
    std::string name;
    const Screen *self = this;
    int health = 2;
};

struct Everything final : Screen {
    using Screen::Screen;
    void on_enter() { say(".enter"); }
    void on_update(M::call &call) { say(call.dt() == 1 ? ".update" : "?"); }
    void on_fixed_update() { say(".fixed"); }
    void on_covered_update() { say(".covered"); }
    void on_draw(const char *context) const { say(context); }
    void on_pause() { say(".pause"); }
    void on_resume() { say(".resume"); }
    void on_exit() { say(".exit"); }
    void on_initial() { say(".initial"); }
    void on_restore() { say(".restore"); }
};

struct Page {
    using payload = int;
    explicit Page(int given) : number(given) {}
    void on_resume(M::call &call) const { call.owner().add(std::to_string(number)); }
    int number;
};

struct Updating {
    virtual ~Updating() = default;
    virtual void on_update(M::call &call) { call.owner().add("base"); }
    void on_pause(M::call &call) { call.owner().add("inherited"); }
};

struct alignas(256) Wide : Updating {
    void on_update(M::call &call) override {
        call.owner().add(reinterpret_cast<uintptr_t>(this) % 256 == 0 ? "aligned" : "askew");
    }
};

} // namespace

START_TEST(an_object_lives_from_enter_to_exit_and_its_members_are_the_hooks) {
    M::desc desc;
    desc.state<Everything>(S::a);
    desc.state<Screen>(S::b).parent(S::a);
    desc.state<Screen>(S::c).overlay();
    Log log;
    {
        M machine(compile(desc), log);
        EXPECT_LOG(log, "");
        machine.start();
        EXPECT_LOG(log, "a+ a.enter a.initial b+");
        char context[] = ".draw";
        machine.update(1);
        machine.fixed_update(1);
        machine.draw(context);
        EXPECT_LOG(log, "a.update a.fixed a.draw");
        machine.push(S::c);
        machine.update(1);
        machine.pop();
        EXPECT_LOG(log, "a.pause c+ a.covered c- a.resume");
        machine.push(S::c);
        log.text.clear();
    }
    EXPECT_LOG(log, "c- b- a.exit a-");
}
END_TEST

START_TEST(each_activation_has_its_own_object_made_from_the_payload) {
    M::desc desc;
    desc.state<Page>(S::a).repeats();
    Log log;
    M machine(compile(desc), log);
    ck_assert_int_eq(machine.start(1.0F), HPSM_E_PAYLOAD);
    machine.start(1);
    machine.push(S::a, 2);
    machine.push(S::a, 3);
    ck_assert_int_eq(machine.push(S::a), HPSM_E_PAYLOAD);
    ck_assert_int_eq(machine.find<Page>(S::a)->number, 3);
    machine.pop();
    machine.pop();
    EXPECT_LOG(log, "2 1");
}
END_TEST

START_TEST(an_object_stays_in_place_while_tabs_switch) {
    M::desc desc;
    for (S state : {S::a, S::b, S::c})
        desc.state<Screen>(state);
    Log log;
    M machine(compile(desc), log);
    machine.start();
    const Screen *first = machine.find<Screen>(S::a);
    for (S state : {S::b, S::c, S::a, S::b})
        machine.switch_to(state);
    ck_assert(machine.find<Screen>(S::a) == first);
    machine.stop();
    EXPECT_LOG(log, "a+ b+ c+ b- a- c-");
}
END_TEST

START_TEST(hooks_are_inherited_and_alignment_is_kept) {
    M::desc desc;
    desc.state<Wide>(S::a);
    desc.state(S::b);
    Log log;
    M machine(compile(desc), log);
    machine.start();
    machine.update(0);
    machine.push(S::b);
    EXPECT_LOG(log, "aligned inherited");
}
END_TEST

START_TEST(a_hook_that_is_set_runs_inside_the_objects_life) {
    M::desc desc;
    desc.state<Screen>(S::a).on_enter<&Screen::hurt>().on_exit(
        [](M::call &call) { call.find<Screen>(S::a)->say(".found"); });
    Log log;
    M machine(compile(desc), log);
    machine.start();
    machine.stop();
    EXPECT_LOG(log, "a+ a1 a.found a-");
}
END_TEST

START_TEST(find_gives_only_a_living_object_of_that_class) {
    struct Child {
        explicit Child(M::call &call) {
            ck_assert(!call.find<Child>(S::b));
            call.find<Screen>(S::a)->say(".parent");
        }
    };
    M::desc desc;
    desc.state<Screen>(S::a);
    desc.state<Child>(S::b).parent(S::a);
    desc.state(S::c);
    Log log;
    M machine(compile(desc), log);
    ck_assert(!machine.find<Screen>(S::a));
    machine.start();
    EXPECT_LOG(log, "a+ a.parent");
    machine.push(S::c);
    ck_assert(machine.find<Screen>(S::a) && machine.find<Child>(S::b));
    ck_assert(machine.find<const Screen>(S::a) == machine.find<Screen>(S::a));
    ck_assert(!machine.find<Everything>(S::a) && !machine.find<Screen>(S::b));
    ck_assert(!machine.find<Screen>(S::c) && !machine.find<Screen>(S::d));
    ck_assert(!machine.find<Screen>(HPSM_ROOT) && !M().find<Screen>(S::a));
}
END_TEST

START_TEST(a_transition_can_use_members_of_its_sources_object) {
    M::desc desc;
    desc.state<Screen>(S::a);
    desc.state<Screen>(S::b).parent(S::a);
    desc.state(S::c);
    desc.from<Screen>(S::a).on(E::poke).guard<&Screen::has_health>().action<&Screen::hurt>();
    desc.from<Screen>(S::b).on(E::go).op(HPSM_PUSH).to(S::c).action<&Screen::hurt>();
    desc.from<Screen>(S::b).on(E::back).op(HPSM_SWITCH).to(S::c).action<&Screen::hurt>();
    Log log;
    M machine(compile(desc), log);
    machine.start();
    machine.send(E::poke);
    machine.send(E::poke);
    ck_assert_int_eq(machine.send(E::poke), HPSM_GUARDED);
    machine.send(E::go);
    machine.pop();
    machine.send(E::back);
    EXPECT_LOG(log, "a+ b+ a1 a0 b1 b0");
}
END_TEST

START_TEST(an_inherited_member_runs_on_the_object_though_the_owner_has_it_too) {
    struct Entity {
        int hits = 0;
        void hit() { hits++; }
    };
    struct Game : Entity {};
    struct Boss : Log, Entity {};
    using Fight = hpsm::machine<S, E, Game>;
    Fight::desc desc;
    desc.state<Boss>(S::a);
    desc.from<Boss>(S::a).on(E::poke).action<&Boss::hit>();
    Game game;
    Fight fight(Fight::chart(desc), game);
    fight.start();
    fight.send(E::poke);
    ck_assert(fight.find<Boss>(S::a)->hits == 1 && game.hits == 0);
}
END_TEST

START_TEST(a_member_that_would_have_no_object_is_refused) {
    M::desc base;
    base.state<Screen>(S::a, "a");
    base.state<Page>(S::b, "b");
    base.state(S::c, "c");
    for (const hpsm_id source : {2, 3, hpsm_id{HPSM_ROOT}}) {
        M::desc desc = base;
        desc.from<Screen>(static_cast<S>(source)).on(E::go).guard<&Screen::has_health>();
        expect_refusal(desc, "names a class that the state does not have");
    }
    base.from<Screen>(S::a).on(E::go).to(S::c).action<&Screen::hurt>();
    expect_refusal(base,
                   "transition 0 from \"a\": its action is a member of the source's object, which "
                   "an exit destroys first. Use on_exit, or a member of the owner");
}
END_TEST

static hpsm_result save_and_restore(M &machine) {
    char bytes[512];
    const size_t size = hpsm_machine_save(machine.get(), bytes, sizeof bytes, nullptr, nullptr);
    return hpsm_machine_restore(machine.get(), bytes, size, nullptr, nullptr);
}

START_TEST(a_restore_constructs_the_object_if_its_class_allows_that) {
    M::desc desc;
    desc.state<Everything>(S::a);
    Log log;
    M allowed(compile(desc), log);
    desc.state<Screen>(S::b);
    M refused(compile(desc), log);
    allowed.start();
    refused.start();
    log.text.clear();
    ck_assert_int_eq(save_and_restore(refused), HPSM_E_MISMATCH);
    ck_assert_int_eq(save_and_restore(allowed), HPSM_OK);
    EXPECT_LOG(log, "a.exit a- a+ a.restore");
}
END_TEST

START_TEST(a_reload_keeps_an_object_unless_its_class_has_changed) {
    M::desc before, after;
    before.get()->limits.machine_bytes = after.get()->limits.machine_bytes = 16384;
    before.state<Screen>(S::a);
    before.state<Screen>(S::b).parent(S::a).on_exit(logs("old"));
    after.state<Screen>(S::a).on_update(logs("new"));
    after.state<Everything>(S::b).parent(S::a);
    Log log;
    M machine(compile(before), log);
    machine.start();
    machine.find<Screen>(S::a)->hurt();
    ck_assert_int_eq(machine.reload(M::chart()), HPSM_E_ARGUMENT);
    ck_assert_int_eq(machine.reload(compile(after)), HPSM_OK);
    machine.find<Screen>(S::a)->hurt();
    machine.update(1);
    EXPECT_LOG(log, "a+ b+ a1 old b- b+ b.enter a0 new b.update");
}
END_TEST

START_TEST(a_search_does_not_copy_objects) {
    M::desc desc;
    desc.state<Screen>(S::a);
    desc.state<Screen>(S::b);
    desc.from(S::a).on(E::go).to(S::b);
    desc.from(S::a).on(E::poke).to(S::a);
    desc.from(S::b).on(E::back).to(S::a);
    const M::chart chart = compile(desc);
    Log log;
    hpsm_search_desc search = {};
    search.owner = &log;
    search.trust_hooks = true;
    hpsm_error error;
    ck_assert_int_eq(hpsm_search(chart.get(), &search, &error), HPSM_PROVED);
    search.run_hooks = true;
    ck_assert_int_eq(hpsm_search(chart.get(), &search, &error), HPSM_SEARCH_FAILED);
    ck_assert_int_eq(error.code, HPSM_E_MISMATCH);
    EXPECT_LOG(log, "");
}
END_TEST

Suite *classes_suite() {
    return make_suite(
        "classes",
        {an_object_lives_from_enter_to_exit_and_its_members_are_the_hooks,
         each_activation_has_its_own_object_made_from_the_payload,
         an_object_stays_in_place_while_tabs_switch, hooks_are_inherited_and_alignment_is_kept,
         a_hook_that_is_set_runs_inside_the_objects_life,
         find_gives_only_a_living_object_of_that_class,
         a_transition_can_use_members_of_its_sources_object,
         an_inherited_member_runs_on_the_object_though_the_owner_has_it_too,
         a_member_that_would_have_no_object_is_refused,
         a_restore_constructs_the_object_if_its_class_allows_that,
         a_reload_keeps_an_object_unless_its_class_has_changed, a_search_does_not_copy_objects});
}
