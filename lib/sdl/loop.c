/* The whole loop, made from the public parts alone. */
#include "support.h"

/* The loop's maps in turn, and NULL past the last. */
static hpsm_sdl_input *map_at(const hpsm_sdl_loop *loop, size_t index) {
    if (loop->input && index == 0)
        return loop->input;
    if (!loop->also_input)
        return NULL;
    return loop->also_input[loop->input ? index - 1 : index];
}

/* Hands out the waiting events. False if the program is to quit. */
static bool take_events(const hpsm_sdl_loop *loop) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (hpsm_sdl_inspector_handle(loop->inspector, &event))
            continue;
        if (loop->on_sdl_event && loop->on_sdl_event(&event, loop->user))
            continue;
        if (event.type == SDL_QUIT)
            return false;
        for (size_t i = 0; map_at(loop, i); i++)
            hpsm_sdl_input_handle(map_at(loop, i), &event);
    }
    return true;
}

static hpsm_result report_failure(const hpsm_machine *machine, hpsm_result result, const char *what,
                                  hpsm_error *error) {
    if (hpsm_machine_error(machine, error) == result)
        return result;
    return hpsm__set_error(error, result, "%s: %s", what, hpsm_result_text(result));
}

static hpsm_result pass_time(const hpsm_sdl_loop *loop, hpsm_sdl_clock *clock, hpsm_error *error) {
    double dt = hpsm_sdl_clock_wait(clock);
    for (size_t i = 0; map_at(loop, i); i++)
        if (hpsm_sdl_input_update(map_at(loop, i), dt) == HPSM_E_STEP_LIMIT)
            return report_failure(loop->machine, HPSM_E_STEP_LIMIT, "an input cannot be handled",
                                  error);
    if (!hpsm_sdl_inspector_advance(loop->inspector, &dt))
        return HPSM_OK;
    hpsm_sdl_frame frame;
    hpsm_result result = hpsm_sdl_clock_advance(clock, dt, &frame);
    if (result < 0)
        return hpsm__set_error(error, result,
                               "the clock's times must be finite and not negative, and give at "
                               "most a million fixed steps in a frame");
    if (loop->on_frame)
        loop->on_frame(&frame, loop->user);
    result = hpsm_sdl_update(loop->machine, &frame);
    return result < 0
               ? report_failure(loop->machine, result, "the machine cannot be updated", error)
               : HPSM_OK;
}

/* SDL's drawing fails while a device is lost, and works again later, so errors are passed over. */
static void draw(const hpsm_sdl_loop *loop) {
    if (loop->renderer) {
        SDL_SetRenderDrawColor(loop->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(loop->renderer);
    }
    hpsm_machine_draw(loop->machine, loop->renderer);
    hpsm_sdl_inspector_draw(loop->inspector);
    if (loop->renderer)
        SDL_RenderPresent(loop->renderer);
}

static bool is_running(const hpsm_sdl_loop *loop) {
    return hpsm_machine_is_in(loop->machine, HPSM_ROOT);
}

hpsm_result hpsm_sdl_run(const hpsm_sdl_loop *loop, hpsm_error *error) {
    if (!loop || !loop->machine)
        return hpsm__set_error(error, HPSM_E_ARGUMENT, "the loop has no machine");
    if (!is_running(loop))
        return hpsm__set_error(error, HPSM_E_NOT_RUNNING,
                               "the loop's machine is not running: start it first");
    hpsm_sdl_clock clock = loop->clock;
    while (is_running(loop) && take_events(loop)) {
        hpsm_result result = pass_time(loop, &clock, error);
        if (result < 0)
            return result;
        if (is_running(loop))
            draw(loop);
    }
    return hpsm__clear_error(error);
}
