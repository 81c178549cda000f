// What the suites of the C++ interface share. Hooks write words in a log, which a test compares.
#ifndef TESTS_CPP_COMMON_HPP
#define TESTS_CPP_COMMON_HPP

#include <hpsm/hpsm.hpp>

#include <check.h>
#include <cstring>
#include <string>
#include <vector>

enum class S { a = 1, b, c, d, e, f, g };
enum class E { go = 1, back, poke, done };

struct Log {
    std::string text;
    void add(const std::string &word) { text += (text.empty() ? "" : " ") + word; }
};

using M = hpsm::machine<S, E, Log>;

// A hook that logs a word.
inline auto logs(const std::string &word) {
    return [word](const M::call &call) { call.owner().add(word); };
}

// Compares the log, and empties it.
#define EXPECT_LOG(log, expected)                                                                  \
    do {                                                                                           \
        ck_assert_str_eq((log).text.c_str(), expected);                                            \
        (log).text.clear();                                                                        \
    } while (0)

inline M::chart compile(const M::desc &desc) {
    hpsm_error error;
    M::chart chart(desc, &error);
    ck_assert_msg(static_cast<bool>(chart), "%s", error.message);
    return chart;
}

inline void expect_refusal(const M::desc &desc, const char *words) {
    hpsm_error error;
    ck_assert(!M::chart(desc, &error));
    ck_assert_msg(std::strstr(error.message, words), "the message is: %s", error.message);
}

// How a process ends that runs a function: its signal, or 0, and what it wrote to standard error.
struct Ending {
    int signal;
    std::string said;
};
Ending ending_of(void (*function)());

Suite *make_suite(const char *name, std::vector<const TTest *> tests);
Suite *classes_suite();
Suite *describing_suite();
Suite *exceptions_suite();
Suite *owning_suite();
Suite *payloads_suite();

// Sends a type that payloads.cpp has a namesake of.
void send_private_score(M &machine);

#endif
