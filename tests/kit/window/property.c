/* Random calls, from outside and from inside every callback, with handles both live and stale. */
#include <hpsm/window.h>

#include "../kit_tests.h"

enum { SEEDS = 400, CALLS = 300, HANDLES = 6, LOADS = 8, RESOURCES = 4096 };

typedef struct resource {
    int released;
    bool shown;
} resource;

static struct world {
    uint32_t seed, random;
    hpsm_windows *manager;
    hpsm_window windows[HANDLES];
    hpsm_load loads[LOADS]; /* Those still running; the manager has room for fewer. */
    size_t load_count;
    resource resources[RESOURCES];
    size_t resource_count;
    int nested; /* Calls left for callbacks to make, so that they come to rest. */
} world;

static long late_contents, shows;

/* Check writes a mark for each assertion that passes, which is too slow for this many. */
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : ck_abort_msg("seed %u: %s", (unsigned)world.seed, #condition))

static uint32_t draw(size_t below) {
    world.random = world.random * 1664525U + 1013904223U;
    return (world.random >> 8U) % (uint32_t)below;
}

static void act(void);

static void maybe_act(void) {
    while (world.nested > 0 && draw(3) == 0) {
        world.nested--;
        act();
    }
}

static void end_load(size_t index) {
    hpsm_load load = world.loads[index];
    world.loads[index] = world.loads[--world.load_count];
    if (draw(4) == 0) {
        REQUIRE(hpsm_load_fail(load, "no") == HPSM_OK);
        return;
    }
    late_contents += hpsm_load_cancelled(load);
    REQUIRE(world.resource_count < RESOURCES);
    REQUIRE(hpsm_load_finish(load, &world.resources[world.resource_count++]) == HPSM_OK);
}

static void on_load(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)payload, (void)user;
    REQUIRE(world.load_count < LOADS);
    world.loads[world.load_count++] = load;
    if (draw(3) == 0)
        end_load(world.load_count - 1);
    maybe_act();
}

static void set_shown(resource *content, bool shown) {
    REQUIRE(content->shown != shown && !content->released);
    content->shown = shown;
    shows += shown;
    maybe_act();
}

static void on_show(hpsm_window window, void *content, void *user) {
    (void)window, (void)user;
    set_shown(content, true);
}

static void on_hide(hpsm_window window, void *content, void *user) {
    (void)window, (void)user;
    set_shown(content, false);
}

static void on_release(void *content, void *user) {
    (void)user;
    REQUIRE(!((resource *)content)->shown);
    ((resource *)content)->released++;
    maybe_act();
}

static void on_close(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)window, (void)result, (void)user;
    maybe_act();
}

static void add(hpsm_window *handle) {
    hpsm_window_desc desc = {.load = on_load,
                             .show = on_show,
                             .hide = on_hide,
                             .release = on_release,
                             .on_close = on_close};
    desc.modal = draw(3) == 0;
    desc.pinned = draw(5) == 0;
    desc.transient = draw(3) == 0;
    desc.timeout = draw(3);
    if (!hpsm_window_machine(*handle) && draw(4))
        *handle = hpsm_windows_add(world.manager, &desc, NULL);
}

static void act(void) {
    static hpsm_result (*const calls[])(hpsm_window) = {hpsm_window_show, hpsm_window_hide,
                                                        hpsm_window_retry, hpsm_window_raise};
    hpsm_window *window = &world.windows[draw(HANDLES)];
    uint32_t kind = draw(40);
    if (kind < 4)
        add(window);
    else if (kind < 13)
        hpsm_window_open(*window, NULL);
    else if (kind < 23)
        calls[draw(HPSM_COUNT(calls))](*window);
    else if (kind < 28 && world.load_count)
        end_load(draw(world.load_count));
    else if (kind < 34)
        hpsm_windows_update(world.manager, 0.7);
    else if (kind < 36)
        hpsm_window_close(*window, NULL);
    else if (kind < 38)
        hpsm_windows_back(world.manager);
    else if (kind < 39)
        hpsm_window_remove(*window);
    else
        hpsm_windows_close_all(world.manager);
}

static void check_window(hpsm_window window) {
    hpsm_window_status status = hpsm_window_status_of(window);
    const resource *content = status.content;
    bool shown = status.state == HPSM_WINDOW_SHOWN, hidden = status.state == HPSM_WINDOW_HIDDEN;
    REQUIRE((content != NULL) == (shown || hidden));
    REQUIRE(!content || (!content->released && content->shown == shown && status.visible == shown));
    REQUIRE((status.state == HPSM_WINDOW_FAILED) == (status.error[0] != '\0'));
    REQUIRE(status.state != HPSM_WINDOW_CLOSED || !status.visible);
    REQUIRE(!status.focused || (status.visible && !status.blocked));
    hpsm_machine *machine = hpsm_window_machine(window);
    REQUIRE(!machine || hpsm_machine_state(machine) == status.state);

    int places = 0;
    hpsm_window listed;
    for (size_t i = 0; hpsm_windows_visible(world.manager, i, &listed); i++)
        places += listed.id == window.id;
    REQUIRE(places == status.visible);
}

static void run_seed(uint32_t seed) {
    world = (struct world){.seed = seed, .random = seed};
    world.manager = hpsm_windows_create(&(hpsm_windows_desc){.capacity = 4, .loads = 5}, NULL);
    for (int call = 0; call < CALLS; call++) {
        world.nested = 6;
        act();
        for (size_t i = 0; i < HANDLES; i++)
            check_window(world.windows[i]);
    }
    while (world.load_count)
        end_load(0);
    world.nested = 20;
    REQUIRE(hpsm_windows_destroy(world.manager) == HPSM_OK);
    REQUIRE(world.load_count == 0);
    for (size_t i = 0; i < world.resource_count; i++)
        REQUIRE(world.resources[i].released == 1);
}

START_TEST(all_loaded_content_is_released_exactly_once_whatever_the_order_of_calls) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++)
        run_seed(seed);
    ck_assert_int_gt(late_contents, SEEDS);
    ck_assert_int_gt(shows, SEEDS);
}
END_TEST

Suite *window_property_suite(void) {
    return SUITE("window property",
                 all_loaded_content_is_released_exactly_once_whatever_the_order_of_calls);
}
