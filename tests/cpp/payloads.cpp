// Payloads by their real type, and the macros' payloads in C++.
#include "c_side.h"
#include "common.hpp"

#include <functional>
#include <thread>

namespace red {
struct Score {
    int points;
};
} // namespace red
namespace blue {
struct Score {
    int points;
};
} // namespace blue
namespace {
struct Score {
    int points;
};
} // namespace

template <class T, int N = 0> struct Box { T *content; };
struct constant;

// Whether a payload of one type can be read as another.
template <class Sent, class Read> static bool reads_as() {
    const Sent value{};
    const hpsm_payload payload = hpsm::payload_of(value);
    return hpsm::read<Read>(&payload) != nullptr;
}

// A machine that gives each payload of E::poke to a function.
static M listening(Log &log, const std::function<void(const hpsm_payload *)> &hear) {
    M::desc desc;
    desc.state(S::a);
    desc.from(S::a).on(E::poke).action(
        [hear](M::call &call) { hear(hpsm_payload_of(call.get())); });
    M machine(compile(desc), log);
    machine.start();
    return machine;
}

START_TEST(types_that_are_spelt_alike_are_told_apart) {
    ck_assert((!reads_as<red::Score, blue::Score>() && !reads_as<red::Score, Score>()));
    ck_assert((!reads_as<Box<int>, Box<float>>() && !reads_as<Box<int, 1>, Box<int, 2>>()));
    ck_assert((!reads_as<Box<const int>, Box<int>>() && !reads_as<Box<int *const>, Box<int *>>()));
    ck_assert((!reads_as<int, unsigned>() && !reads_as<long, long long>() && !reads_as<S, E>()));
    ck_assert_str_eq((hpsm::type_of<Box<constant, 1>>().name), "Box<constant, 1>");
    ck_assert_str_eq((hpsm::type_of<Box<unsigned long long, 1>>().name),
                     "Box<unsigned long long, 1>");
}
END_TEST

START_TEST(one_type_is_itself_under_any_alias) {
    using Alias = red::Score;
    ck_assert((reads_as<Alias, red::Score>() && reads_as<red::Score, const Alias>()));
    ck_assert((reads_as<Box<int32_t>, Box<int, 0>>() && reads_as<uint8_t, unsigned char>()));
    ck_assert((reads_as<Score, Score>()));
}
END_TEST

START_TEST(a_private_type_is_not_its_namesake_in_another_file) {
    Log log;
    M machine = listening(
        log, [&](auto *payload) { log.add(hpsm::read<Score>(payload) ? "ours" : "theirs"); });
    machine.send(E::poke, Score{1});
    send_private_score(machine);
    EXPECT_LOG(log, "ours theirs");
}
END_TEST

START_TEST(cpp_reads_what_c_sends) {
    Log log;
    M machine = listening(log, [&](const hpsm_payload *payload) {
        if (const auto *value = hpsm::read<tagged>(payload))
            log.add(std::to_string(value->value));
        if (const auto *value = hpsm::read<untagged>(payload))
            log.add(std::to_string(value->value));
        if (const auto *value = hpsm::read<colour>(payload))
            log.add(std::to_string(*value));
        if (const auto *value = hpsm::read<bool>(payload))
            log.add(*value ? "true" : "false");
        if (const auto *value = hpsm::read<unsigned long>(payload))
            log.add(std::to_string(*value));
        if (const auto *value = hpsm::read<const char *>(payload))
            log.add(*value);
    });
    c_send_each(machine.get(), hpsm::id(E::poke));
    EXPECT_LOG(log, "1 2 3 true 5 text");
}
END_TEST

START_TEST(c_reads_what_cpp_sends) {
    Log log;
    M machine = listening(log, [&](auto *payload) { log.add(c_recognise(payload)); });
    const char *text = "text";
    machine.send(E::poke, tagged{1});
    machine.send(E::poke, untagged{2});
    machine.send(E::poke, RED);
    machine.send(E::poke, true);
    machine.send(E::poke, 5UL);
    machine.send(E::poke, text);
    machine.send(E::poke, 5);
    EXPECT_LOG(log, "tagged untagged colour bool unsigned string none");
}
END_TEST

START_TEST(a_payload_is_passed_on_as_it_is) {
    Log log;
    M machine =
        listening(log, [&](auto *payload) { log.add(payload ? payload->type.name : "none"); });
    const uint32_t number = 1;
    hpsm_payload made = hpsm::payload_of(number);
    machine.send(E::poke, HPSM_PAYLOAD(uint32_t, &number));
    machine.send(E::poke, made);
    machine.send(E::poke, &made);
    machine.send(E::poke, nullptr);
    machine.send(E::poke);
    EXPECT_LOG(log, "uint32_t unsigned int unsigned int none none");
}
END_TEST

START_TEST(a_macros_payload_outlasts_its_statement) {
    const int numbers[] = {1, 2, 3};
    hpsm_message kept = {};
    kept.payload = HPSM_PAYLOAD(int, &numbers[0]);
    const hpsm_payload *two[] = {HPSM_PAYLOAD(int, &numbers[1]), HPSM_PAYLOAD(int, &numbers[2])};
    for (int other = 0; other < 100; other++)
        ck_assert_int_eq(*HPSM_READ(int, HPSM_PAYLOAD(int, &other)), other);
    ck_assert_int_eq(*HPSM_READ(int, kept.payload), 1);
    ck_assert_int_eq(*HPSM_READ(int, two[0]), 2);
    ck_assert_int_eq(*HPSM_READ(int, two[1]), 3);
    static_assert(std::is_same_v<decltype(HPSM_PAYLOAD(int, numbers)), const hpsm_payload *>);
}
END_TEST

// Each level reads its payload after all the deeper ones have been made, on the same line.
static int sum_down(const hpsm_payload *payload) {
    const int less = *HPSM_READ(int, payload) - 1;
    const int rest = less ? sum_down(HPSM_PAYLOAD(int, &less)) : 0;
    return rest + *HPSM_READ(int, payload);
}

static const hpsm_payload *from_one_line(const int &number) {
    return HPSM_PAYLOAD(int, &number);
}

START_TEST(a_macros_payload_is_safe_from_recursion_and_other_threads) {
    const int top = 100;
    ck_assert_int_eq(sum_down(HPSM_PAYLOAD(int, &top)), 5050);
    const hpsm_payload *ours = from_one_line(top);
    std::thread([] {
        for (int other = 0; other < 20; other++)
            from_one_line(other);
    }).join();
    ck_assert_int_eq(*HPSM_READ(int, ours), 100);
}
END_TEST

Suite *payloads_suite() {
    return make_suite(
        "payloads", {types_that_are_spelt_alike_are_told_apart, one_type_is_itself_under_any_alias,
                     a_private_type_is_not_its_namesake_in_another_file, cpp_reads_what_c_sends,
                     c_reads_what_cpp_sends, a_payload_is_passed_on_as_it_is,
                     a_macros_payload_outlasts_its_statement,
                     a_macros_payload_is_safe_from_recursion_and_other_threads});
}
