#include "common.h"

int main(void) {
    return RUN_SUITES(output_suite(), tracer_suite(), log_suite(), explain_suite(), diagram_suite(),
                      search_suite(), search_hooks_suite(), search_timing_suite(),
                      search_property_suite(), misuse_suite());
}
