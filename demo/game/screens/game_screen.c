#include "app.h"
#include "events.h"
#include "screens/screens.h"
#include "store/saved_world.h"

#include <stdio.h>

struct game *game_of(const hpsm_call *call) {
    hpsm_activation game;
    hpsm_machine_find(hpsm_machine_of(call), SCREEN_GAME, &game);
    return game.data;
}

static void show_world(const struct app *app, struct game *game) {
    scene_attach(&game->scene, &game->world);
    app_expose(app, game->world.player_machine, NULL);
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++) {
        char name[16];
        snprintf(name, sizeof name, "enemy %zu", slot + 1);
        app_expose(app, world_enemy(&game->world, slot), name);
    }
}

static void enter(hpsm_call *call) {
    struct app *app = hpsm_owner(call);
    struct game *game = hpsm_data(call);
    if (!world_open(&game->world, &app->actor_charts)) {
        app_notify(app, &(struct problem){"there is no memory for the level"});
        hpsm_raise(call, EVENT_EXIT, NULL);
    }
    world_start(&game->world, app->settings.lives);
    show_world(app, game);
}

static void restore(hpsm_call *call) {
    struct game *game = hpsm_data(call);
    game->saved = true;
    show_world(hpsm_owner(call), game);
}

static void leave(hpsm_call *call) {
    struct game *game = hpsm_data(call);
    world_close(&game->world);
}

const hpsm_state_desc game_screen = {.id = SCREEN_GAME,
                                     .name = "game",
                                     .data = HPSM_TYPE(struct game),
                                     .on_enter = enter,
                                     .on_restore = restore,
                                     .on_exit = leave};

static size_t save_data(void *charts, hpsm_id state, const void *data, void *bytes, size_t room) {
    const struct game *game = data;
    (void)charts;
    return state == SCREEN_GAME ? world_save(&game->world, bytes, room) : 0;
}

/* With no data, the bytes are only tried out, on a world that is thrown away. */
static bool load_data(void *charts, hpsm_id state, const void *bytes, size_t size, void *data) {
    if (state != SCREEN_GAME)
        return true;
    struct world trial;
    struct world *world = data ? &((struct game *)data)->world : &trial;
    bool loaded = world_open(world, charts) && world_load(world, bytes, size);
    if (!data)
        world_close(world);
    return loaded;
}

hpsm_codec game_codec(struct actor_charts *charts) {
    return (hpsm_codec){.save_data = save_data, .load_data = load_data, .user = charts};
}
