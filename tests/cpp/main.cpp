#include "common.hpp"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" {
#include "suite.h"
}

namespace {
struct Score {
    int points;
};
} // namespace

void send_private_score(M &machine) {
    machine.send(E::poke, Score{1});
}

Ending ending_of(void (*function)()) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        const rlimit no_core = {0, 0};
        setrlimit(RLIMIT_CORE, &no_core);
        dup2(ends[1], STDERR_FILENO);
        function();
        _exit(0);
    }
    close(ends[1]);
    Ending ending = {0, ""};
    for (char byte; read(ends[0], &byte, 1) == 1;)
        ending.said += byte;
    close(ends[0]);
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return ending;
}

Suite *make_suite(const char *name, std::vector<const TTest *> tests) {
    tests.push_back(nullptr);
    return suite_of(name, tests.data());
}

int main() {
    Suite *const suites[] = {describing_suite(),
                             classes_suite(),
                             owning_suite(),
                             payloads_suite(),
#ifdef __cpp_exceptions
                             exceptions_suite(),
#endif
                             nullptr};
    return run_suites(suites);
}
