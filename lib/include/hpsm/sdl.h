/** @file
 * libhpsm-sdl: a frame clock, an input map, an inspector and a stage for screen effects, all for
 * SDL2, and a loop that joins them.
 *
 * Each part also works alone, in a loop of your own. Call these functions on the thread that
 * initialised SDL's video.
 */
#ifndef HPSM_SDL_H
#define HPSM_SDL_H

/* SDL3's events and keys differ from SDL2's, so a program that mixed the two would ignore keys. */
#ifdef __has_include
#if !__has_include(<SDL.h>) && __has_include(<SDL3/SDL.h>)
#error "<hpsm/sdl.h> needs SDL2, but finds only SDL3: use SDL2's headers, or only <hpsm/hpsm.h>"
#endif
#endif
#include <SDL.h>
#if SDL_MAJOR_VERSION != 2
#error "<hpsm/sdl.h> needs SDL2, but was given SDL3: use SDL2's headers, or only <hpsm/hpsm.h>"
#endif

#include <hpsm/effects.h>
#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

/** @name The frame clock
 * @{ */

/** Measures frames and divides them into fixed steps. You own this struct, and all zero is ready to
 * use. */
typedef struct hpsm_sdl_clock {
    double fixed_dt;      /**< The length of a fixed step; by default 1/60 s. */
    double max_dt;        /**< The most game time in one frame; by default 0.25 s. */
    double min_dt;        /**< A shorter frame sleeps for the rest; by default 1/250 s. */
    uint64_t reserved[5]; /**< For the library. */
} hpsm_sdl_clock;

/** One frame's time. */
typedef struct hpsm_sdl_frame {
    double real_dt;       /**< All the time that passed: for connections and loads. */
    double dt;            /**< `real_dt`, but at most `max_dt`: for the game. */
    double fixed_dt;      /**< The length of each fixed step. */
    uint32_t fixed_steps; /**< How many fixed steps are due. */
    double blend;         /**< The part of a fixed step left over, from 0 to 1: for drawing. */
    uint64_t reserved[2]; /**< For the library. */
} hpsm_sdl_frame;

/** Sleeps until `min_dt` has passed since the last call, and returns the seconds since that call.
 * The first call returns 0. */
HPSM_API double hpsm_sdl_clock_wait(hpsm_sdl_clock *clock);

/** Fills in `frame` for `real_dt` seconds. It reads no real clock, so recorded times give the same
 * frames. It fails and zeroes `frame` if a time is negative or non-finite, in `real_dt` or in
 * `clock`, or if over a million fixed steps are due. */
HPSM_API hpsm_result hpsm_sdl_clock_advance(hpsm_sdl_clock *clock, double real_dt,
                                            hpsm_sdl_frame *frame);

/** Gives a machine the frame's fixed updates, then one update of `dt`. Stops at an error. */
HPSM_API hpsm_result hpsm_sdl_update(hpsm_machine *machine, const hpsm_sdl_frame *frame);

/** @} */
/** @name The input map
 * @{ */

/** An input map: turns keys and controllers into events, and tracks which are held. */
typedef struct hpsm_sdl_input hpsm_sdl_input;

/** A binding's `control` for a button, such as HPSM_SDL_BUTTON(SDL_CONTROLLER_BUTTON_A). */
#define HPSM_SDL_BUTTON(button) (0x100 + (int)(button))
/** A binding's `control` for a stick pushed right or down, or a trigger pulled. */
#define HPSM_SDL_AXIS_PLUS(axis) (0x200 + (int)(axis))
/** A binding's `control` for a stick pushed left or up. */
#define HPSM_SDL_AXIS_MINUS(axis) (0x300 + (int)(axis))

/** Binds an event to any of a key, a place on the keyboard and a control on a controller.
 *
 * An event may have several bindings. A key may too: its events are then offered in order until one
 * is taken, so Escape can mean both "pause" and "back".
 */
typedef struct hpsm_sdl_binding {
    hpsm_id event;         /**< Sent on a press. */
    SDL_Keycode key;       /**< A key by what is printed on it. */
    SDL_Scancode scancode; /**< A key by its place, whatever the layout: for WASD. */
    int control;           /**< See HPSM_SDL_BUTTON() and HPSM_SDL_AXIS_PLUS(). */
    bool repeats;          /**< Holding it down repeats the event, as for moving in a menu. */
    hpsm_id released;      /**< Sent when no key or control for `event` is down any more. */
    /** Nothing is sent: `event` is only an id to pass to hpsm_sdl_input_held(). */
    bool hold_only;
    uint32_t reserved[3]; /**< For the library. */
} hpsm_sdl_binding;

/** Describes an input map. With neither `machine` nor `on_event`, it only tracks what is held. */
typedef struct hpsm_sdl_input_desc {
    const hpsm_sdl_binding *bindings; /**< The bindings, which are copied. */
    size_t binding_count;             /**< See HPSM_SDL_BINDINGS(). */
    /** The map sends each event to this machine, with no payload. If an event is refused for lack
     * of a payload, the map prints the mistake once on standard error, unless the chart sets
     * `quiet`, `on_drop` or `on_error`. */
    hpsm_machine *machine;
    /** Gets each event in place of `machine`, and returns whether the event was taken. It may call
     * hpsm_sdl_input_held(), but no other function of the map. */
    bool (*on_event)(hpsm_id event, void *user);
    void *user; /**< Passed to `on_event`. */
    /** Sent when the window loses the keyboard focus, after the `released` events. */
    hpsm_id focus_lost;
    hpsm_id controller_added; /**< Sent when a controller has been plugged in. */
    /** Sent when a controller has been unplugged, after its `released` events. */
    hpsm_id controller_removed;
    double repeat_delay;      /**< Seconds until a controller repeats; by default 0.4. */
    double repeat_interval;   /**< Seconds between its repeats; by default 0.1. */
    hpsm_allocator allocator; /**< Where memory comes from. */
    uint64_t reserved[1];     /**< For the library. */
    /** While an effect of this kit holds presses back, the map sends no presses, but still tracks
     * what is held. The kit must exist for as long as the map is used. hpsm_sdl_run() gives its
     * maps the loop's `effects`, so you need not set this field there. */
    const hpsm_effects *effects;
    /** A player from 1 to 8. The map then reads only that player's controller, whose SDL player
     * index is one less. By default the map reads every controller. */
    uint32_t player;
    uint32_t reserved_too[(20 - sizeof(void *)) / 4]; /**< For the library. */
} hpsm_sdl_input_desc;

/** Sets an input description's `bindings` and `binding_count` from an array. */
#define HPSM_SDL_BINDINGS(array) .bindings = (array), .binding_count = HPSM_COUNT(array)

/** Makes an input map; NULL on an error. If SDL_INIT_GAMECONTROLLER is on, the map opens the
 * controllers that are plugged in now or later, up to eight at once. */
HPSM_API hpsm_sdl_input *hpsm_sdl_input_create(const hpsm_sdl_input_desc *desc, hpsm_error *error);

/** Closes its controllers and frees the map. Call it before SDL_Quit(). NULL is allowed. */
HPSM_API void hpsm_sdl_input_destroy(hpsm_sdl_input *input);

/** Pass every SDL event to this. Returns whether the event was for a bound key or control. */
HPSM_API bool hpsm_sdl_input_handle(hpsm_sdl_input *input, const SDL_Event *event);

/** Lets real time pass. Call it once a frame, so that held controls repeat, and so that a press
 * that an effect has delayed is sent. Keys repeat without it, at the system's rate. Returns
 * #HPSM_E_STEP_LIMIT if an event that the map has sent to its `machine` since the last update ran
 * into the step limit. */
HPSM_API hpsm_result hpsm_sdl_input_update(hpsm_sdl_input *input, double real_dt);

/** Whether any key or control bound to an event is down, whatever state the machine is in. */
HPSM_API bool hpsm_sdl_input_held(const hpsm_sdl_input *input, hpsm_id event);

/** @} */
/** @name The inspector
 * @{ */

/** A panel over the game that shows what its machines are doing. It needs no font. */
typedef struct hpsm_sdl_inspector hpsm_sdl_inspector;

/** The inspector's commands, and the key for each. */
typedef enum hpsm_sdl_command {
    HPSM_SDL_TOGGLE = 1, /**< F1: shows or hides it. Hiding ends a freeze. */
    HPSM_SDL_NEXT,       /**< F2: chooses the next machine. */
    HPSM_SDL_PREVIOUS,   /**< Shift and F2: chooses the one before. */
    HPSM_SDL_LABELS,     /**< F3: turns the actors' labels off or on. */
    HPSM_SDL_FREEZE,     /**< F4: stops time, or lets it run again. */
    HPSM_SDL_STEP        /**< F5: stops time, and lets one frame through. */
} hpsm_sdl_command;

/** An inspector's options. NULL stands for all zero. */
typedef struct hpsm_sdl_inspector_desc {
    /** Shows and hides the panel; by default F1. The other keys work while it is shown. */
    SDL_Keycode key;
    double step_dt;           /**< The time for #HPSM_SDL_STEP; by default 1/60 s. */
    float scale;              /**< Its size, from 1 to 8; by default it follows the screen. */
    hpsm_allocator allocator; /**< Where memory comes from. */
    uint64_t reserved[4];     /**< For the library. */
} hpsm_sdl_inspector_desc;

/** Makes a hidden inspector for a renderer; NULL on an error. */
HPSM_API hpsm_sdl_inspector *hpsm_sdl_inspector_create(SDL_Renderer *renderer,
                                                       const hpsm_sdl_inspector_desc *desc,
                                                       hpsm_error *error);

/** Forgets every machine and frees the inspector. NULL is allowed. */
HPSM_API void hpsm_sdl_inspector_destroy(hpsm_sdl_inspector *inspector);

/** Adds a machine to choose from, and records its latest moves and refusals from now on. `name` is
 * copied; NULL means hpsm_machine_name(). #HPSM_E_DUPLICATE if the machine is watched already. */
HPSM_API hpsm_result hpsm_sdl_inspector_watch(hpsm_sdl_inspector *inspector, hpsm_machine *machine,
                                              const char *name);

/** Stops watching a machine. A destroyed machine is forgotten without this call. */
HPSM_API hpsm_result hpsm_sdl_inspector_forget(hpsm_sdl_inspector *inspector,
                                               hpsm_machine *machine);

/** Pass every SDL event to this. Returns true if the event was for the inspector, and so not for
 * the game. */
HPSM_API bool hpsm_sdl_inspector_handle(hpsm_sdl_inspector *inspector, const SDL_Event *event);

/** Does what a key would, for a program with controls of its own. Freezing shows the panel. */
HPSM_API hpsm_result hpsm_sdl_inspector_command(hpsm_sdl_inspector *inspector,
                                                hpsm_sdl_command command);

/** Returns whether to update the machines. Call it once a frame. While time is frozen, it zeroes
 * `*dt` and returns false. For a single step, it sets `*dt` to `step_dt`. Otherwise, or if
 * `inspector` is NULL, it leaves `*dt` unchanged. */
HPSM_API bool hpsm_sdl_inspector_advance(hpsm_sdl_inspector *inspector, double *dt);

/** Labels an actor with its machine's state, above a point in the renderer's present coordinates.
 * The next draw shows it. The machine need not be watched. Returns #HPSM_E_LIMIT after 256 labels
 * in view. */
HPSM_API hpsm_result hpsm_sdl_inspector_label(hpsm_sdl_inspector *inspector,
                                              const hpsm_machine *machine, float x, float y);

/** Draws the inspector, if it is shown, on the renderer's target at full resolution. Call this just
 * before SDL_RenderPresent(). It leaves the renderer's state as it was, and keeps no texture.
 * #HPSM_E_IO if SDL fails, with the cause in SDL_GetError(). */
HPSM_API hpsm_result hpsm_sdl_inspector_draw(hpsm_sdl_inspector *inspector);

/** Writes all that the panel shows about the chosen machine as lines of text, for a bug report. As
 * snprintf does, it returns the whole length and writes what fits in `room`, with a final 0. */
HPSM_API size_t hpsm_sdl_inspector_text(hpsm_sdl_inspector *inspector, char *buffer, size_t room);

/** @} */
/** @name Screen effects
 * @{ */

/** A stage: draws the effects of a kit from effects.h, in a loop of your own. hpsm_sdl_run() makes
 * its own stage. */
typedef struct hpsm_sdl_stage hpsm_sdl_stage;

/** The `context` of an effect rule's `draw`. The renderer is set to draw in pixels on the game's
 * part of the screen, which is filled with the rule's `color`. You may change the settings of the
 * renderer and the textures, but do not store the textures. */
typedef struct hpsm_sdl_pictures {
    SDL_Renderer *renderer; /**< What to draw with. */
    SDL_Texture *before;    /**< What was on the screen at the move. */
    SDL_Texture *after;     /**< The new screen, as it is now. */
    int width;              /**< The width of both textures, and of the viewport. */
    int height;             /**< The height of both textures, and of the viewport. */
} hpsm_sdl_pictures;

/** A stage's options. NULL stands for all zero. */
typedef struct hpsm_sdl_stage_desc {
    /** Draws all that takes part in effects, in place of hpsm_machine_draw(). */
    void (*draw)(hpsm_machine *machine, void *context);
    hpsm_allocator allocator; /**< Where memory comes from. */
    uint64_t reserved[4];     /**< For the library. */
} hpsm_sdl_stage_desc;

/** Makes a stage; NULL on an error. `effects` must exist for as long as the stage is used. The
 * stage never changes it. */
HPSM_API hpsm_sdl_stage *hpsm_sdl_stage_create(SDL_Renderer *renderer, const hpsm_effects *effects,
                                               const hpsm_sdl_stage_desc *desc, hpsm_error *error);

/** Frees a stage and its textures. Call it before SDL_DestroyRenderer(). NULL is allowed. */
HPSM_API void hpsm_sdl_stage_destroy(hpsm_sdl_stage *stage);

/** Pass every SDL event to this. Returns true for a press that is held back, which your own code
 * should ignore. Still pass such a press to an input map that has `effects`. */
HPSM_API bool hpsm_sdl_stage_handle(hpsm_sdl_stage *stage, const SDL_Event *event);

/** Does what SDL_RenderClear() and then hpsm_machine_draw() would, with the running effect if there
 * is one. The result is opaque. Call it in every frame. If your game changes the render target or
 * the view as it draws, some frames are drawn twice. After #HPSM_E_IO, whose cause is in
 * SDL_GetError(), or #HPSM_E_MEMORY, the game has been drawn with no effect. */
HPSM_API hpsm_result hpsm_sdl_stage_draw(hpsm_sdl_stage *stage, hpsm_machine *machine,
                                         void *context);

/** @} */
/** @name The loop
 * @{ */

/** A whole frame loop. Only `machine` is required. */
typedef struct hpsm_sdl_loop {
    hpsm_machine *machine;  /**< The machine to update and draw. */
    SDL_Renderer *renderer; /**< Cleared to black, passed to `on_draw`, and presented. */
    /** Gets the SDL events that `inspector` and `on_sdl_event` do not take. */
    hpsm_sdl_input *input;
    hpsm_sdl_inspector *inspector; /**< Gets each event first, and is drawn last. */
    /** Gets SDL's events, and returns true to stop an event, even SDL_QUIT, from going further. */
    bool (*on_sdl_event)(const SDL_Event *event, void *user);
    /** Called before the machine's updates, unless time is frozen. Update other machines here. */
    void (*on_frame)(const hpsm_sdl_frame *frame, void *user);
    void *user;           /**< Passed to each callback. */
    hpsm_sdl_clock clock; /**< Sets the fixed step and the frame rate. */
    /** More maps, such as one for each player, in a list that ends in NULL. */
    hpsm_sdl_input *const *also_input;
    /** Screen effects, which the loop draws. An effect holds presses back from `on_sdl_event` and
     * the maps, and stops the machine's time. Meanwhile `on_frame` gets the full `real_dt`, but a
     * `dt` of 0. This field is read once, as the run begins. */
    hpsm_effects *effects;
    /** Draws over the machine and its effects, and under the inspector. */
    void (*on_draw_over)(SDL_Renderer *renderer, void *user);
    void *reserved[32 / sizeof(void *) - 3]; /**< For the library. */
} hpsm_sdl_loop;

/** Runs a started machine until it stops or SDL_QUIT comes, and then returns #HPSM_OK. An error in
 * an update also ends the loop, and so does an input that runs into the step limit. A frame that
 * cannot be drawn does not end the loop. */
HPSM_API hpsm_result hpsm_sdl_run(const hpsm_sdl_loop *loop, hpsm_error *error);

/** @} */

HPSM_END_DECLS

#endif
