/* Builds and runs Check suites, reporting through TAP. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>

Suite *suite_of(const char *name, const TTest *const tests[]);
int run_suites(Suite *const suites[]);

/* A suite of the tests listed. */
#define SUITE(name, ...) suite_of((name), (const TTest *const[]){__VA_ARGS__, NULL})

/* Runs the suites listed, and gives the exit status for main. */
#define RUN_SUITES(...) run_suites((Suite *const[]){__VA_ARGS__, NULL})

#endif
