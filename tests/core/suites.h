/* The suites of the core, one for each file. */
#ifndef TESTS_CORE_SUITES_H
#define TESTS_CORE_SUITES_H

#include "rig.h"

Suite *lifecycle_suite(void);
Suite *transitions_suite(void);
Suite *stack_suite(void);
Suite *regions_suite(void);
Suite *history_suite(void);
Suite *queue_suite(void);
Suite *deferral_suite(void);
Suite *tokens_suite(void);
Suite *payloads_suite(void);
Suite *observers_suite(void);
Suite *timers_suite(void);
Suite *delays_suite(void);
Suite *validation_suite(void);
Suite *memory_suite(void);
Suite *pools_suite(void);
Suite *reflection_suite(void);
Suite *misuse_suite(void);
Suite *versions_suite(void);
Suite *extremes_suite(void);
Suite *snapshots_suite(void);
Suite *payload_room_suite(void);
Suite *limits_suite(void);
Suite *many_regions_suite(void);
Suite *too_large_suite(void);
Suite *crowding_suite(void);
Suite *matching_suite(void);
Suite *edited_timers_suite(void);
Suite *move_of_suite(void);
Suite *switch_suite(void);
Suite *covered_suite(void);
Suite *mistakes_suite(void);
Suite *reload_suite(void);

#endif
