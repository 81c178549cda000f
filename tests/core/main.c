#include "suites.h"

int main(void) {
    return RUN_SUITES(lifecycle_suite(), transitions_suite(), stack_suite(), regions_suite(),
                      history_suite(), queue_suite(), deferral_suite(), tokens_suite(),
                      payloads_suite(), observers_suite(), timers_suite(), delays_suite(),
                      validation_suite(), memory_suite(), pools_suite(), reflection_suite(),
                      misuse_suite(), versions_suite(), extremes_suite(), snapshots_suite(),
                      payload_room_suite(), limits_suite(), many_regions_suite(), too_large_suite(),
                      crowding_suite(), matching_suite(), move_of_suite(), switch_suite(),
                      covered_suite(), mistakes_suite(), edited_timers_suite(), reload_suite());
}
