/* Any bytes either are refused and change nothing, or give a machine that runs and saves. */
#include "../core/snapshot/seal.h"
#include "fuzz.h"

#include <hpsm/hpsm.h>
#include <string.h>

enum { MENU = 1, A, B, H, GAME, PLAYING, PAUSED, P, LEFT, L1, L2, RIGHT, R1, R2, SHALLOW, END };
enum { PING = 1, PONG, QUIT };
enum { HEADER = 16, CHECKSUM = 4, ROOM = 1 << 15 };

static double two_seconds(const hpsm_call *call) {
    (void)call;
    return 2;
}

static const hpsm_id deferred[] = {PING, 0};
static const hpsm_state_desc states[] = {
    {.id = MENU, .name = "menu"},
    {.id = A, .name = "a", .parent = MENU, .repeats = true, .data = HPSM_TYPE(int)},
    {.id = B, .name = "b", .parent = MENU},
    {.id = H, .name = "h", .parent = MENU, .kind = HPSM_DEEP_HISTORY},
    {.id = GAME, .name = "game", .data = HPSM_TYPE(int), .defer = deferred, .repeats = true},
    {.id = PLAYING, .name = "playing", .parent = GAME},
    {.id = PAUSED, .name = "paused", .parent = GAME, .overlay = true},
    {.id = P, .name = "p", .kind = HPSM_PARALLEL},
    {.id = LEFT, .name = "left", .parent = P},
    {.id = L1, .name = "l1", .parent = LEFT},
    {.id = L2, .name = "l2", .parent = LEFT},
    {.id = RIGHT, .name = "right", .parent = P, .done_event = QUIT},
    {.id = R1, .name = "r1", .parent = RIGHT},
    {.id = R2, .name = "r2", .parent = RIGHT, .kind = HPSM_FINAL},
    {.id = SHALLOW, .name = "s", .parent = P, .kind = HPSM_HISTORY},
    {.id = END, .name = "end", .kind = HPSM_FINAL},
};
static const hpsm_transition_desc transitions[] = {
    {.from = PLAYING, .to = H, .after_fn = two_seconds},
    {.from = L2, .after = 2},
    {.from = R1, .to = R2, .after = 1, .once = true},
    {.from = MENU, .on = PING, .to = SHALLOW, .op = HPSM_PUSH},
    {.from = P, .on = PONG, .op = HPSM_POP},
    {.from = PAUSED, .on = QUIT, .to = END},
};
static const hpsm_event_desc events[] = {
    {.id = PING, .name = "ping"}, {.id = PONG, .name = "pong"}, {.id = QUIT, .name = "quit"}};

static size_t save_byte(void *user, hpsm_id id, const void *value, void *bytes, size_t room) {
    (void)user, (void)id;
    if (room > 0)
        memcpy(bytes, value, 1);
    return 1;
}

static bool load_byte(void *user, hpsm_id id, const void *bytes, size_t size, void *value) {
    (void)user, (void)id;
    if (value && size == 1)
        memcpy(value, bytes, 1);
    return size == 1;
}

static size_t save_payload(void *user, hpsm_id event, const hpsm_payload *payload, void *bytes,
                           size_t room) {
    return save_byte(user, event, payload->value, bytes, room);
}

static bool load_payload(void *user, hpsm_id event, const void *bytes, size_t size, hpsm_type *type,
                         void *value) {
    *type = (hpsm_type)HPSM_TYPE(int);
    return load_byte(user, event, bytes, size, value);
}

static const hpsm_codec codec = {save_byte, load_byte, save_payload, load_payload, .user = NULL};

static size_t save(const hpsm_machine *machine, unsigned char *bytes) {
    size_t size = hpsm_machine_save(machine, bytes, ROOM, &codec, NULL);
    require(size > 0 && size <= ROOM);
    return size;
}

static void play(hpsm_machine *machine) {
    static unsigned char bytes[ROOM];
    for (hpsm_id id = MENU; id < END; id += 3) {
        size_t size = save(machine, bytes);
        require(hpsm_machine_restore(machine, bytes, size, &codec, NULL) == HPSM_OK);
        hpsm_machine_draw(machine, NULL);
        hpsm_machine_update(machine, 1.5);
        hpsm_machine_pop(machine, NULL);
        hpsm_machine_push(machine, id == MENU ? H : id, NULL);
        hpsm_machine_send(machine, PING, NULL);
    }
}

static void try_snapshot(const hpsm_chart *chart, const uint8_t *data, size_t size) {
    static unsigned char before[ROOM], after[ROOM];
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    require(hpsm_machine_start(machine, NULL) == HPSM_OK);
    size_t length = save(machine, before);
    hpsm_error error;
    hpsm_result result = hpsm_machine_restore(machine, data, size, &codec, &error);
    if (result == HPSM_OK) {
        play(machine);
    } else {
        require(result < 0 && error.code == result && error.message[0]);
        require(save(machine, after) == length && memcmp(before, after, length) == 0);
    }
    require(hpsm_machine_destroy(machine) == HPSM_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const hpsm_chart_desc desc = {.quiet = true,
                                  HPSM_STATES(states),
                                  HPSM_TRANSITIONS(transitions),
                                  HPSM_EVENTS(events),
                                  .limits = {.repeats = 2, .deferred = 3, .delayed = 3}};
    hpsm_chart *chart = hpsm_chart_create(&desc, NULL);
    require(chart);
    try_snapshot(chart, data, size);
    if (size >= HEADER + CHECKSUM) {
        unsigned char *repaired = malloc(size);
        require(repaired);
        memcpy(repaired, data, size);
        put_le32(repaired + HEADER - 4, (uint32_t)(size - HEADER - CHECKSUM));
        seal_snapshot(repaired, size);
        try_snapshot(chart, repaired, size);
        free(repaired);
    }
    hpsm_chart_destroy(chart);
    return 0;
}
