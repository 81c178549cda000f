#include "screen.h"

#include <math.h>

static hpsm_sdl_frame advance(hpsm_sdl_clock *clock, double dt) {
    hpsm_sdl_frame frame;
    ck_assert_int_eq(hpsm_sdl_clock_advance(clock, dt, &frame), HPSM_OK);
    return frame;
}

START_TEST(a_second_has_sixty_fixed_steps_at_any_frame_rate) {
    for (int rate = 4; rate <= 360; rate++) {
        hpsm_sdl_clock clock = {0};
        uint32_t steps = 0;
        for (int frame = 0; frame < rate; frame++)
            steps += advance(&clock, 1.0 / rate).fixed_steps;
        ck_assert_uint_eq(steps, 60);
    }
}
END_TEST

START_TEST(frames_as_long_as_the_step_get_one_each) {
    hpsm_sdl_clock clock = {.fixed_dt = 0.1};
    for (int frame = 0; frame < 1000; frame++)
        ck_assert_uint_eq(advance(&clock, 0.3 - 0.2).fixed_steps, 1);
}
END_TEST

START_TEST(blend_is_the_part_of_a_step_left_over) {
    hpsm_sdl_clock clock = {.fixed_dt = 0.125};
    ck_assert_double_eq(advance(&clock, 0.03125).blend, 0.25);
    ck_assert_double_eq(advance(&clock, 0.15625).blend, 0.5);
}
END_TEST

START_TEST(a_dragged_window_clamps_game_time_but_not_real_time) {
    hpsm_sdl_clock clock = {0};
    hpsm_sdl_frame frame = advance(&clock, 5);
    ck_assert(frame.real_dt == 5 && frame.dt == 0.25 && frame.fixed_steps == 15);
    ck_assert_uint_eq(advance(&clock, 0).fixed_steps, 0);
}
END_TEST

START_TEST(fixed_updates_come_before_the_update) {
    struct flow flow;
    flow_open(&flow);
    hpsm_sdl_frame frame = advance(&(hpsm_sdl_clock){.fixed_dt = 0.1}, 0.25);
    ck_assert_int_eq(hpsm_sdl_update(flow.machine, &frame), HPSM_OK);
    ck_assert_str_eq(flow.log, "f0.1 f0.1 u0.25 ");
    frame.fixed_dt = -1;
    ck_assert_int_eq(hpsm_sdl_update(flow.machine, &frame), HPSM_E_ARGUMENT);
    flow_close(&flow);
}
END_TEST

START_TEST(the_first_wait_is_0_and_the_next_at_least_min_dt) {
    hpsm_sdl_clock clock = {.min_dt = 0.02};
    ck_assert_double_eq(hpsm_sdl_clock_wait(&clock), 0);
    ck_assert_double_ge(hpsm_sdl_clock_wait(&clock), 0.019);
}
END_TEST

START_TEST(a_bad_time_is_refused_and_changes_nothing) {
    const double times[] = {-1, NAN, INFINITY};
    hpsm_sdl_clock clock = {.fixed_dt = 0.125};
    hpsm_sdl_frame frame = advance(&clock, 0.0625);
    for (size_t i = 0; i < HPSM_COUNT(times); i++) {
        hpsm_sdl_clock bad = {.fixed_dt = times[i]};
        ck_assert_int_eq(hpsm_sdl_clock_advance(&bad, 1, &frame), HPSM_E_ARGUMENT);
        ck_assert_int_eq(hpsm_sdl_clock_advance(&clock, times[i], &frame), HPSM_E_ARGUMENT);
        ck_assert_double_eq(frame.dt, 0);
    }
    ck_assert_double_eq(advance(&clock, 0).blend, 0.5);
    clock.fixed_dt = 1e-300;
    ck_assert_int_eq(hpsm_sdl_clock_advance(&clock, 1, &frame), HPSM_E_LIMIT);
    ck_assert_int_eq(hpsm_sdl_clock_advance(NULL, 1, &frame), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_sdl_clock_advance(&clock, 1, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(hpsm_sdl_update(NULL, NULL), HPSM_E_ARGUMENT);
    ck_assert_double_eq(hpsm_sdl_clock_wait(NULL), 0);
}
END_TEST

Suite *clock_suite(void) {
    return SUITE("clock", a_second_has_sixty_fixed_steps_at_any_frame_rate,
                 frames_as_long_as_the_step_get_one_each, blend_is_the_part_of_a_step_left_over,
                 a_dragged_window_clamps_game_time_but_not_real_time,
                 fixed_updates_come_before_the_update,
                 the_first_wait_is_0_and_the_next_at_least_min_dt,
                 a_bad_time_is_refused_and_changes_nothing);
}
