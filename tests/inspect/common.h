/* What the suites for <hpsm/inspect.h> share. */
#ifndef TESTS_INSPECT_COMMON_H
#define TESTS_INSPECT_COMMON_H

#include "suite.h"

#include <hpsm/inspect.h>

#include <string.h>

/* The states and events of the small charts that tests describe. Each is named in lower case. */
enum { A = 1, B, C, D, E, F, G, H };
enum { GO = 1, BACK, SKIP, DONE };

/* Compiles a chart that lives until the test ends, with names for the ids above. */
hpsm_chart *chart_from(hpsm_chart_desc desc);

#define STATES(...)                                                                                \
    .states = (const hpsm_state_desc[]){__VA_ARGS__},                                              \
    .state_count = HPSM_COUNT(((const hpsm_state_desc[]){__VA_ARGS__}))
#define TRANSITIONS(...)                                                                           \
    .transitions = (const hpsm_transition_desc[]){__VA_ARGS__},                                    \
    .transition_count = HPSM_COUNT(((const hpsm_transition_desc[]){__VA_ARGS__}))
#define CHART(...) chart_from((hpsm_chart_desc){__VA_ARGS__})

/* A machine that lives until the test ends, before and after its start. */
hpsm_machine *machine_of(const hpsm_chart *chart);
hpsm_machine *started(const hpsm_chart *chart);

/* An output, and what it has been given since that was last asked. */
hpsm_output page(void);
const char *written(void);

/* Searches a chart, checks the verdict, and gives the findings as text. */
const char *searched(const hpsm_chart *chart, hpsm_search_desc desc, hpsm_verdict expected);

#define SEARCHED(chart, expected, ...)                                                             \
    searched((chart), (hpsm_search_desc){__VA_ARGS__}, (expected))

#define ck_assert_has(text, part)                                                                  \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        ck_assert_msg(strstr(whole, (part)), "no \"%s\" in:\n%.3000s", (part), whole);             \
    } while (0)

bool yes(const hpsm_call *call);
bool no(const hpsm_call *call);
void idle(hpsm_call *call);

Suite *output_suite(void);
Suite *tracer_suite(void);
Suite *log_suite(void);
Suite *explain_suite(void);
Suite *diagram_suite(void);
Suite *search_suite(void);
Suite *search_hooks_suite(void);
Suite *search_timing_suite(void);
Suite *search_property_suite(void);
Suite *misuse_suite(void);

#endif
