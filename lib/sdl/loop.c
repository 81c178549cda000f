/* The whole loop. */
#include "input.h"
#include "support.h"

struct run {
    const hpsm_sdl_loop *loop;
    hpsm_sdl_clock clock;
    hpsm_effects *effects; /* Those that the stage was made for. */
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
static void give_to_maps(const struct run *run, const SDL_Event *event) {
    hpsm_sdl_input *map;
    for (size_t i = 0; (map = map_at(run->loop, i)); i++) {
        hpsm__sdl_input_lend_effects(map, run->effects);
        hpsm_sdl_input_handle(map, event);
        hpsm__sdl_input_lend_effects(map, NULL);
    }
}

static hpsm_result update_maps(const struct run *run, double real_dt) {
    hpsm_result result = HPSM_OK;
    hpsm_sdl_input *map;
    for (size_t i = 0; result == HPSM_OK && (map = map_at(run->loop, i)); i++) {
        hpsm__sdl_input_lend_effects(map, run->effects);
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
        hpsm_effects_finish(run->effects);
    return !run->frozen;
}

static bool is_release(const SDL_Event *event) {
    return event->type == SDL_KEYUP || event->type == SDL_CONTROLLERBUTTONUP;
}

/* Hands out the waiting events. False if the program is to quit. The maps get even a press that is
 * held back, to know what is down. `on_sdl_event` never saw that, so it cannot keep the release. */
static bool take_events(const struct run *run) {
    const hpsm_sdl_loop *loop = run->loop;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (hpsm_sdl_inspector_handle(loop->inspector, &event))
            continue;
        bool kept = !is_held_back(run, &event) && loop->on_sdl_event &&
                    loop->on_sdl_event(&event, loop->user);
        if (kept && !(run->effects && is_release(&event)))
            continue;
        if (event.type == SDL_QUIT)
            return false;
        give_to_maps(run, &event);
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

/* The number of the running effect if it holds the machine's time, or else 0. */
static uint64_t effect_holding_time(const hpsm_effects *effects) {
    const hpsm_effect *effect = hpsm_effects_current(effects);
    return effect && !effect->rule->time_runs ? effect->number : 0;
}

static bool is_newly_held(const struct run *run, uint64_t held_before) {
    uint64_t held = effect_holding_time(run->effects);
    return held != 0 && held != held_before;
}

/* `on_frame`, then what hpsm_sdl_update() does. A move whose effect holds time ends it early, as at
 * the end of a load: the rest of this frame's time was the old screen's. */
static hpsm_result run_frame(const struct run *run, const hpsm_sdl_frame *frame, bool updates) {
    const hpsm_sdl_loop *loop = run->loop;
    uint64_t held = effect_holding_time(run->effects);
    if (loop->on_frame)
        loop->on_frame(frame, loop->user);
    for (uint32_t step = 0; updates && !is_newly_held(run, held); step++) {
        if (step == frame->fixed_steps)
            return hpsm_machine_update(loop->machine, frame->dt);
        hpsm_result result = hpsm_machine_fixed_update(loop->machine, frame->fixed_dt);
        if (result < 0)
            return result;
    }
    return HPSM_OK;
}

static hpsm_result pass_time(struct run *run, hpsm_error *error) {
    const hpsm_sdl_loop *loop = run->loop;
    double real_dt = hpsm_sdl_clock_wait(&run->clock);
    if (update_maps(run, real_dt) == HPSM_E_STEP_LIMIT)
        return report_failure(loop->machine, HPSM_E_STEP_LIMIT, "an input cannot be handled",
                              error);
    run->frozen = !hpsm_sdl_inspector_advance(loop->inspector, &real_dt);
    if (run->frozen) {
        cut_unbegun_effect(run->effects);
        return HPSM_OK;
    }

    double dt = real_dt;
    bool updates = hpsm_effects_advance(run->effects, &dt);
    hpsm_sdl_frame frame;
    hpsm_result result = hpsm_sdl_clock_advance(&run->clock, dt, &frame);
    if (result < 0)
        return hpsm__set_error(error, result,
                               "the clock's times must be finite and not negative, and give at "
                               "most a million fixed steps in a frame");
    frame.real_dt = real_dt; /* Connections and loads do not wait for an effect. */
    result = run_frame(run, &frame, updates);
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
    struct run run = {.loop = loop, .clock = loop->clock, .effects = loop->effects};
    if (loop->effects) {
        run.stage = hpsm_sdl_stage_create(loop->renderer, loop->effects, NULL, error);
        if (!run.stage)
            return HPSM_E_MEMORY;
    }
    hpsm_result result = run_frames(&run, error);
    hpsm_sdl_stage_destroy(run.stage);
    return result;
}
