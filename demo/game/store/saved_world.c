#include "store/saved_world.h"

#include <string.h>

/* Raise it when the fields below change, or the level does. */
enum { WORLD_VERSION = 1 };

enum { LARGEST_SNAPSHOT = 2048 };

/* One list of fields serves both ways: each function below writes its field when saving, and
 * reads and checks it when loading. */
struct archive {
    bool loading;
    const unsigned char *in;
    unsigned char *out;
    size_t size, at;
    bool damaged;
};

static void pass_bytes(struct archive *archive, void *bytes, size_t count) {
    bool fits = archive->at + count <= archive->size;
    if (fits && archive->loading)
        memcpy(bytes, archive->in + archive->at, count);
    else if (fits && count > 0)
        memcpy(archive->out + archive->at, bytes, count);
    archive->damaged |= !fits;
    archive->at += count;
}

static uint32_t pass_word(struct archive *archive, uint32_t word) {
    unsigned char bytes[4];
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(word >> 8 * i);
    pass_bytes(archive, bytes, sizeof bytes);
    word = 0;
    for (int i = 0; i < 4; i++)
        word |= (uint32_t)bytes[i] << 8 * i;
    return word;
}

static int pass_count(struct archive *archive, int count, int most) {
    uint32_t word = pass_word(archive, (uint32_t)count);
    archive->damaged |= word > (uint32_t)most;
    return word > (uint32_t)most ? 0 : (int)word;
}

static void pass_float(struct archive *archive, float *value, float least, float most) {
    uint32_t word;
    memcpy(&word, value, sizeof word);
    word = pass_word(archive, word);
    memcpy(value, &word, sizeof word);
    archive->damaged |= !(*value >= least && *value <= most);
}

static void pass_tile(struct archive *archive, struct vec *at) {
    pass_float(archive, &at->x, 0, LEVEL_WIDTH - 0.5f);
    pass_float(archive, &at->y, 0, LEVEL_HEIGHT - 1);
}

static void pass_body(struct archive *archive, struct body *body) {
    pass_float(archive, &body->at.x, 0, LEVEL_WIDTH - BODY_HALF_WIDTH / 2);
    pass_float(archive, &body->at.y, -LEVEL_HEIGHT, 4 * LEVEL_HEIGHT);
    pass_float(archive, &body->speed.x, -20, 20);
    pass_float(archive, &body->speed.y, -20, 20);
    body->grounded = pass_count(archive, body->grounded, 1);
    body->faces_left = pass_count(archive, body->faces_left, 1);
}

/* A stopped machine has no snapshot. */
static void pass_machine(struct archive *archive, hpsm_machine *machine) {
    unsigned char snapshot[LARGEST_SNAPSHOT];
    size_t size = 0;
    if (!archive->loading && hpsm_machine_state(machine))
        size = hpsm_machine_save(machine, snapshot, sizeof snapshot, NULL, NULL);
    size = (size_t)pass_count(archive, (int)size, LARGEST_SNAPSHOT);
    pass_bytes(archive, snapshot, size);
    if (archive->loading && size > 0 && !archive->damaged)
        archive->damaged = hpsm_machine_restore(machine, snapshot, size, NULL, NULL) != HPSM_OK;
}

static void pass_score(struct archive *archive, struct score *score) {
    score->points = pass_count(archive, score->points, MOST_POINTS);
    score->gems = pass_count(archive, score->gems, MOST_COUNT);
    score->stomps = pass_count(archive, score->stomps, MOST_COUNT);
    pass_float(archive, &score->seconds, 0, DAYLIGHT_SECONDS);
    score->outcome = (enum outcome)pass_count(archive, (int)score->outcome, OUTCOME_NIGHTFALL);
}

static void pass_world(struct archive *archive, struct world *world) {
    bool known = pass_word(archive, WORLD_VERSION) == WORLD_VERSION;
    archive->damaged |= !known;
    pass_score(archive, &world->score);
    world->lives = pass_count(archive, world->lives, MOST_LIVES);
    world->combo = pass_count(archive, world->combo, MOST_COUNT);
    pass_float(archive, &world->shield, 0, 10);
    pass_tile(archive, &world->checkpoint);
    for (int x = 0; x < LEVEL_WIDTH; x++)
        world->used[x] = pass_count(archive, world->used[x], (1 << LEVEL_HEIGHT) - 1);

    pass_body(archive, &world->player.body);
    pass_float(archive, &world->player.jump_wish, 0, 1);
    pass_machine(archive, world->player_machine);
    for (size_t slot = 0; slot < ENEMY_SLOTS; slot++) {
        struct enemy *enemy = &world->enemies[slot];
        pass_body(archive, &enemy->body);
        pass_tile(archive, &enemy->den);
        enemy->heads_right = pass_count(archive, enemy->heads_right, 1);
        pass_machine(archive, world_enemy(world, slot));
    }
}

size_t world_save(const struct world *world, void *bytes, size_t room) {
    struct world copy = *world;
    struct archive archive = {.out = bytes, .size = room};
    pass_world(&archive, &copy);
    return archive.at;
}

bool world_load(struct world *world, const void *bytes, size_t size) {
    struct archive archive = {.loading = true, .in = bytes, .size = size};
    pass_world(&archive, world);
    return !archive.damaged && archive.at == size && hpsm_machine_state(world->player_machine);
}
