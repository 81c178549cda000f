/* The whole loop. */
#include "input.h"
#include "support.h"

struct run {
    const hpsm_sdl_loop *loop;
    hpsm_sdl_clock clock;
    hpsm_sdl_stage *stage; /* NULL with no effects. */
    bool frozen;           /* In the last frame. */
};

/* The loop's maps in turn, and NULL past the last. */
static hpsm_sdl_input *map_at(const hpsm_sdl_loop *loop, size_t index) {
    if (loop->input && index == 0)
        return loop->input;
    if (!loop->also_input)
        return NULL;
    return loop->also_input[loop->input ? index - 1 : index];
}

/* A map may outlive the loop's effects, so it has them for one call at a time. */
static void give_to_maps(const hpsm_sdl_loop *loop, const SDL_Event *event) {
    hpsm_sdl_input *map;
    for (size_t i = 0; (map = map_at(loop, i)); i++) {
        hpsm__sdl_input_lend_effects(map, loop->effects);
        hpsm_sdl_input_handle(map, event);
        hpsm__sdl_input_lend_effects(map, NULL);
    }
}

static hpsm_result update_maps(const hpsm_sdl_loop *loop, double real_dt) {
    hpsm_result result = HPSM_OK;
    hpsm_sdl_input *map;
    for (size_t i = 0; result == HPSM_OK && (map = map_at(loop, i)); i++) {
        hpsm__sdl_input_lend_effects(map, loop->effects);
        result = hpsm_sdl_input_update(map, real_dt);
        hpsm__sdl_input_lend_effects(map, NULL);
    }
    return result;
}

/* A frozen effect would hold presses back for ever, so there a press ends it. */
static bool is_held_back(const struct run *run, const SDL_Event *event) {
    if (!hpsm_sdl_stage_handle(run->stage, event))
        return false;
    if (run->frozen)
        hpsm_effects_finish(run->loop->effects);
    return !run->frozen;
}

/* Hands out the waiting events. False if the program is to quit. The maps get even a press that is
 * held back, to know what is down. */
static bool take_events(const struct run *run) {
    const hpsm_sdl_loop *loop = run->loop;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (hpsm_sdl_inspector_handle(loop->inspector, &event))
            continue;
        if (!is_held_back(run, &event) && loop->on_sdl_event &&
            loop->on_sdl_event(&event, loop->user))
            continue;
        if (event.type == SDL_QUIT)
            return false;
        give_to_maps(loop, &event);
    }
    return true;
}

static hpsm_result report_failure(const hpsm_machine *machine, hpsm_result result, const char *what,
                                  hpsm_error *error) {
    if (hpsm_machine_error(machine, error) == result)
        return result;
    return hpsm__set_error(error, result, "%s: %s", what, hpsm_result_text(result));
}

/* Frozen at its start, an effect would show the old screen while the inspector tells of the new. */
static void cut_unbegun_effect(hpsm_effects *effects) {
    const hpsm_effect *effect = hpsm_effects_current(effects);
    if (effect && effect->progress == 0)
        hpsm_effects_finish(effects);
}

/* False if `on_frame` has made a move whose effect holds time, as at the end of a load: this
 * frame's time was the old screen's. */
static bool run_on_frame(const hpsm_sdl_loop *loop, const hpsm_sdl_frame *frame) {
    const hpsm_effect *effect = hpsm_effects_current(loop->effects);
    uint64_t number = effect ? effect->number : 0;
    if (loop->on_frame)
        loop->on_frame(frame, loop->user);
    effect = hpsm_effects_current(loop->effects);
    return !effect || effect->number == number || effect->rule->time_runs;
}

static hpsm_result pass_time(struct run *run, hpsm_error *error) {
    const hpsm_sdl_loop *loop = run->loop;
    double real_dt = hpsm_sdl_clock_wait(&run->clock);
    if (update_maps(loop, real_dt) == HPSM_E_STEP_LIMIT)
        return report_failure(loop->machine, HPSM_E_STEP_LIMIT, "an input cannot be handled",
                              error);
    run->frozen = !hpsm_sdl_inspector_advance(loop->inspector, &real_dt);
    if (run->frozen) {
        cut_unbegun_effect(loop->effects);
        return HPSM_OK;
    }

    double dt = real_dt;
    bool updates = hpsm_effects_advance(loop->effects, &dt);
    hpsm_sdl_frame frame;
    hpsm_result result = hpsm_sdl_clock_advance(&run->clock, dt, &frame);
    if (result < 0)
        return hpsm__set_error(error, result,
                               "the clock's times must be finite and not negative, and give at "
                               "most a million fixed steps in a frame");
    frame.real_dt = real_dt; /* Connections and loads do not wait for an effect. */
    if (run_on_frame(loop, &frame) && updates)
        result = hpsm_sdl_update(loop->machine, &frame);
    if (result < 0)
        return report_failure(loop->machine, result, "the machine cannot be updated", error);
    return HPSM_OK;
}

/* SDL's drawing fails while a device is lost, and works again later, so errors are passed over. */
static void draw(const struct run *run) {
    const hpsm_sdl_loop *loop = run->loop;
    if (loop->renderer)
        SDL_SetRenderDrawColor(loop->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    if (run->stage) {
        hpsm_sdl_stage_draw(run->stage, loop->machine, loop->renderer);
    } else {
        if (loop->renderer)
            SDL_RenderClear(loop->renderer);
        hpsm_machine_draw(loop->machine, loop->renderer);
    }
    if (loop->on_draw_over)
        loop->on_draw_over(loop->renderer, loop->user);
    hpsm_sdl_inspector_draw(loop->inspector);
    if (loop->renderer)
        SDL_RenderPresent(loop->renderer);
}

static bool is_running(const hpsm_sdl_loop *loop) {
    return hpsm_machine_is_in(loop->machine, HPSM_ROOT);
}

static hpsm_result run_frames(struct run *run, hpsm_error *error) {
    while (is_running(run->loop) && take_events(run)) {
        hpsm_result result = pass_time(run, error);
        if (result < 0)
            return result;
        if (is_running(run->loop))
            draw(run);
    }
    return hpsm__clear_error(error);
}

hpsm_result hpsm_sdl_run(const hpsm_sdl_loop *loop, hpsm_error *error) {
    if (!loop || !loop->machine)
        return hpsm__set_error(error, HPSM_E_ARGUMENT, "the loop has no machine");
    if (!is_running(loop))
        return hpsm__set_error(error, HPSM_E_NOT_RUNNING,
                               "the loop's machine is not running: start it first");
    if (loop->effects && !loop->renderer)
        return hpsm__set_error(error, HPSM_E_ARGUMENT,
                               "the loop has effects, but no renderer to draw them with");
    struct run run = {.loop = loop, .clock = loop->clock};
    if (loop->effects) {
        run.stage = hpsm_sdl_stage_create(loop->renderer, loop->effects, NULL, error);
        if (!run.stage)
            return HPSM_E_MEMORY;
    }
    hpsm_result result = run_frames(&run, error);
    hpsm_sdl_stage_destroy(run.stage);
    return result;
}
