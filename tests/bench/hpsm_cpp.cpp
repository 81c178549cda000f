// Workloads of hpsm's again, through <hpsm/hpsm.hpp> and with exceptions on. Each cpp-NAME does the
// same work as NAME.
#include "hpsm_driver.h"

#include <hpsm/hpsm.hpp>

namespace {

constexpr uint32_t RING = 8;

enum class State {};
enum class Event { next = NEXT, skip = SKIP };

struct Owner {
    uint32_t zero = 0;
    template <uint32_t Number, uint32_t Kind> void hook() { work(Number + zero, Kind); }
};

using Machine = hpsm::machine<State, Event, Owner>;

template <uint32_t Number> struct Object {
    uint32_t zero = 0;
    Object() { work(Number + zero, ENTER); }
    ~Object() { work(Number + zero, EXIT); }
};

Owner owner;
Machine::desc desc;
Machine machine;
bool heads;

constexpr State state(uint32_t number) {
    return static_cast<State>(ID(number));
}

// Calls a function with each state's number, as a constant.
template <class Function, uint32_t... Numbers>
void for_each(Function function, std::integer_sequence<uint32_t, Numbers...>) {
    (function(std::integral_constant<uint32_t, Numbers>()), ...);
}

template <class Function> void for_ring(Function function) {
    for_each(function, std::make_integer_sequence<uint32_t, RING>());
}

template <uint32_t Number> auto plain_state() {
    return desc.state(state(Number)).on_enter([] { work(Number, ENTER); }).on_exit([] {
        work(Number, EXIT);
    });
}

void add_plain_states() {
    for_ring([](auto number) { plain_state<number>(); });
}

auto link(uint32_t from, uint32_t distance) {
    return desc.from(state(from)).to(state((from + distance) % RING));
}

template <class... Payload> void start(Payload... payload) {
    hpsm_error error;
    machine = Machine(Machine::chart(desc, &error), owner);
    require(static_cast<bool>(machine), error.message);
    require(machine.start(payload...) == HPSM_OK, "the machine did not start");
}

template <class... Payload> void start_ring(Payload... payload) {
    for (uint32_t i = 0; i < RING; i++)
        link(i, 1).on(Event::next);
    start(payload...);
}

void flat_start() {
    add_plain_states();
    start_ring();
}

void owner_start() {
    for_ring([](auto number) {
        desc.state(state(number))
            .template on_enter<&Owner::hook<number, ENTER>>()
            .template on_exit<&Owner::hook<number, EXIT>>();
    });
    start_ring();
}

void user_start() {
    for (uint32_t i = 0; i < RING; i++)
        desc.state(state(i)).on_enter([i] { work(i, ENTER); }).on_exit([i] { work(i, EXIT); });
    start_ring();
}

void data_start() {
    for_ring([](auto number) { desc.state<Object<number>>(state(number)); });
    start_ring();
}

void observed_start() {
    flat_start();
    static const hpsm::subscription observer = machine.subscribe(
        [](Machine::move_info move) { observe(NUMBER(move.from()), NUMBER(move.to())); });
}

template <uint32_t Number> void enter_with_point(Machine::call &call) {
    const point *given = call.payload<point>();
    work(Number + given->x + given->y, ENTER);
}

void payload_start() {
    for_ring([](auto number) {
        plain_state<number>()
            .template payload<point>()
            .template on_enter<enter_with_point<number>>();
    });
    start_ring(point{0, 0});
}

void guarded_start() {
    add_plain_states();
    for (uint32_t i = 0; i < RING; i++) {
        link(i, 3).on(Event::next).guard([] { return heads; });
        link(i, 1).on(Event::next).guard([] { return !heads; });
    }
    start();
}

template <uint32_t Number> void update_and_ask(Machine::call &call) {
    work(Number, UPDATE);
    call.change(state((Number + 1) % RING));
}

void asked_start() {
    for_ring(
        [](auto number) { plain_state<number>().template on_update<update_and_ask<number>>(); });
    start();
}

template <uint32_t Number> void add_timed_state() {
    plain_state<Number>().on_update([] { work(Number, UPDATE); });
    link(Number, 1).after(0.1);
}

void timed_start() {
    for_ring([](auto number) { add_timed_state<number>(); });
    start();
}

void unhandled_start() {
    add_plain_states();
    for (uint32_t i = 0; i < RING; i++)
        link(i, 1).on(Event::skip);
    link(4, 4).on(Event::next);
    start();
    require(machine.send(Event::next) == HPSM_UNHANDLED, "NEXT was not unhandled");
}

template <uint32_t Number> auto screen() {
    return desc.state(state(Number)).on_update([] { work(Number, UPDATE); }).on_draw([] {
        work(Number, DRAW);
    });
}

void frame_start() {
    screen<50>();
    screen<51>().parent(state(50));
    screen<52>().parent(state(50)).overlay();
    start();
    require(machine.push(state(52)) == HPSM_OK, "the overlay was refused");
}

void send_next(size_t n) {
    repeat(n, [] { machine.send(Event::next); });
}

void send_points(size_t n) {
    repeat_numbered(n, [](uint32_t i) { machine.send(Event::next, point{i, 7}); });
}

void toss_and_send(size_t n) {
    repeat_numbered(n, [](uint32_t i) {
        heads = roll(i) & 1;
        machine.send(Event::next);
    });
}

void update(size_t n) {
    repeat(n, [] { machine.update(TICK); });
}

void update_and_draw(size_t n) {
    repeat(n, [] {
        machine.update(TICK);
        machine.draw();
    });
}

} // namespace

const workload hpsm_cpp_workloads[] = {
    {"cpp-flat", flat_start, send_next},
    {"cpp-owner", owner_start, send_next},
    {"cpp-user", user_start, send_next},
    {"cpp-data", data_start, send_next},
    {"cpp-observed", observed_start, send_next},
    {"cpp-payload", payload_start, send_points},
    {"cpp-guarded", guarded_start, toss_and_send},
    {"cpp-asked", asked_start, update},
    {"cpp-timed", timed_start, update},
    {"cpp-unhandled", unhandled_start, send_next},
    {"cpp-frame", frame_start, update_and_draw},
    {nullptr, nullptr, nullptr},
};
