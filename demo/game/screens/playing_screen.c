#include "app.h"
#include "events.h"
#include "screens/screens.h"
#include "view/hud.h"
#include "view/text.h"

/* The last moment lingers, which also keeps a late jump from choosing in a menu. */
#define ENDING_SECONDS 1.2f
#define HINT_SECONDS 8.0f

void playing_jump(hpsm_call *call) {
    player_press_jump(&game_of(call)->world.player);
}

/* What is held is read afresh at each step, so a key let go during a pause cannot stick. */
static void step(hpsm_call *call) {
    const struct app *app = hpsm_owner(call);
    struct controls controls = {.steer = (app->held & HELD_RIGHT ? 1.0f : 0) -
                                         (app->held & HELD_LEFT ? 1.0f : 0),
                                .jump = app->held & HELD_JUMP};
    world_step(&game_of(call)->world, controls, (float)hpsm_dt(call));
}

static void update(hpsm_call *call) {
    struct app *app = hpsm_owner(call);
    struct game *game = game_of(call);
    float dt = (float)hpsm_dt(call);
    scene_update(&game->scene, dt, app->settings.shake);
    if (game->world.score.outcome != OUTCOME_UNDECIDED)
        game->ending += dt;
    if (game->ending < ENDING_SECONDS)
        return;
    if (game->saved)
        app_forget_saved_game(app);
    hpsm_raise(call, EVENT_RUN_OVER, HPSM_PAYLOAD(struct score, &game->world.score));
}

/* Only a machine at rest can be saved, so the app does it once this step is over. */
static void ask_to_save(hpsm_call *call) {
    struct app *app = hpsm_owner(call);
    app->save_request = REQUEST_SAVE;
    game_of(call)->saved = true;
}

static void draw_hint(struct canvas *canvas, float seconds) {
    struct style style = STYLE(16, faded(CREAM, HINT_SECONDS - seconds), ALIGN_CENTER);
    draw_text(canvas, SCREEN_MIDDLE, 464, style, "Arrows run. Space jumps: hold it to go higher.");
    draw_text(canvas, SCREEN_MIDDLE, 489, style,
              "Land on enemies, and reach the beacon by nightfall.");
}

static void draw(const hpsm_call *call, void *canvas) {
    const struct app *app = hpsm_owner(call);
    const struct game *game = game_of(call);
    draw_scene(canvas, &game->scene);
    draw_hud(canvas, &game->world);
    /* The inspector draws last, so its labels would lie over any card. */
    if (hpsm_machine_is_in(app->flow, SCREEN_PLAYING)) {
        draw_hint(canvas, game->world.score.seconds);
        scene_label(&game->scene, canvas, app->inspector);
    }
}

const hpsm_state_desc playing_screen = {.id = SCREEN_PLAYING,
                                        .name = "playing",
                                        .parent = SCREEN_GAME,
                                        .on_fixed_update = step,
                                        .on_update = update,
                                        .on_pause = ask_to_save,
                                        .on_draw = draw};
