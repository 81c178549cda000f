#include "common.h"

int main(void) {
    return RUN_SUITES(writing_suite(), following_suite(), damage_suite(), fidelity_suite());
}
