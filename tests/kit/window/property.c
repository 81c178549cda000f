/* Random calls, from outside and from inside every callback, with handles both live and stale. */
#include <hpsm/window.h>

#include "../random.h"

enum { SEEDS = 600, CALLS = 300, HANDLES = 7, LOADS = 8, MOST = 4096 };

typedef struct resource {
    int released;
    bool shown;
} resource;

/* A window as it was described, and as its callbacks have found it. */
typedef struct record {
    hpsm_window_desc desc;
    int32_t layer;
    bool focused, blocked;
    int openings, closes;
} record;

static struct world {
    hpsm_windows *manager;
    hpsm_window windows[HANDLES];
    hpsm_load loads[LOADS]; /* Those still running; the manager has room for fewer. */
    size_t load_count;
    resource resources[MOST];
    size_t resource_count;
    record records[MOST];
    size_t record_count;
    int answers_owed[MOST]; /* For each hpsm_window_ask(). */
    size_t ask_count;
    int nested; /* Calls left for callbacks to make, so that they come to rest. */
} world;

/* How often the rarer things happened, so that the test cannot pass by missing them. */
static struct {
    long late_contents, shows, turns_round, queued_asks, adaptions, popups_seen, gone_empty;
    long entered[HPSM_WINDOW_KEPT + 1];
} tally;

static void act(void);

static void maybe_act(void) {
    while (world.nested > 0 && one_in(3)) {
        world.nested--;
        act();
    }
}

static record *record_of(hpsm_window window) {
    return hpsm_window_status_of(window).user;
}

static bool is_going(hpsm_id state) {
    return state == HPSM_WINDOW_HIDING || state == HPSM_WINDOW_CLOSING;
}

/* To its callers, that is. */
static bool is_closed(hpsm_id state) {
    return state == HPSM_WINDOW_CLOSED || state == HPSM_WINDOW_CLOSING ||
           state == HPSM_WINDOW_PRELOADING || state == HPSM_WINDOW_KEPT;
}

static void end_load(size_t index) {
    hpsm_load load = world.loads[index];
    world.loads[index] = world.loads[--world.load_count];
    if (one_in(5)) {
        REQUIRE(hpsm_load_fail(load, "no") == HPSM_OK);
        return;
    }
    tally.late_contents += hpsm_load_cancelled(load);
    REQUIRE(world.resource_count < MOST);
    REQUIRE(hpsm_load_finish(load, &world.resources[world.resource_count++]) == HPSM_OK);
}

static void on_load(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)payload, (void)user;
    REQUIRE(world.load_count < LOADS);
    world.loads[world.load_count++] = load;
    if (one_in(2))
        end_load(world.load_count - 1);
    maybe_act();
}

static void set_shown(resource *content, bool shown) {
    REQUIRE(content->shown != shown && !content->released);
    content->shown = shown;
    tally.shows += shown;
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
    (void)window, (void)result;
    record *self = user;
    REQUIRE(!self->focused && !self->blocked);
    self->closes++;
    maybe_act();
}

static bool may_close(hpsm_window window, void *user) {
    (void)window, (void)user;
    maybe_act();
    return one_in(2);
}

static void on_focus(hpsm_window window, bool focused, bool blocked, void *user) {
    record *self = user;
    hpsm_window_status status = hpsm_window_status_of(window);
    REQUIRE(status.focused == focused && status.blocked == blocked);
    REQUIRE(self->focused != focused || self->blocked != blocked);
    for (size_t i = 0; focused && i < world.record_count; i++)
        REQUIRE(!world.records[i].focused);
    self->focused = focused;
    self->blocked = blocked;
    maybe_act();
}

static void on_reopen(hpsm_window window, void *content, const hpsm_payload *payload, void *user) {
    (void)window, (void)payload, (void)user;
    REQUIRE(!((resource *)content)->released);
    tally.adaptions++;
    maybe_act();
}

static void on_result(hpsm_window window, const hpsm_payload *result, void *owed) {
    (void)result;
    REQUIRE(record_of(window) != NULL);
    --*(int *)owed;
    maybe_act();
}

static void on_move(hpsm_window window, const hpsm_move *move, void *user) {
    (void)user;
    record_of(window)->openings += is_closed(move->from) && !is_closed(move->to);
    tally.turns_round += move->from == HPSM_WINDOW_CLOSING && move->to == HPSM_WINDOW_OPENING;
    tally.entered[move->to]++;
    maybe_act();
}

static void ask_for_the_full_chart(hpsm_window_desc *desc) {
    desc->keep = !desc->transient && one_in(2);
    desc->reopens = one_in(3);
    desc->open_time = draw(3);
    desc->close_time = draw(3);
    desc->on_reopen = one_in(4) ? on_reopen : NULL;
    if (!one_in(3))
        desc->parent = world.windows[draw(HANDLES)];
}

static void add(hpsm_window *handle) {
    if (hpsm_window_machine(*handle))
        return;
    REQUIRE(world.record_count < MOST);
    record *self = &world.records[world.record_count++];
    hpsm_window_desc desc = {.load = on_load,
                             .show = on_show,
                             .hide = on_hide,
                             .release = on_release,
                             .on_close = on_close,
                             .on_focus = on_focus,
                             .user = self};
    desc.modal = one_in(3);
    desc.pinned = one_in(5);
    desc.passive = one_in(6);
    desc.transient = one_in(4);
    desc.timeout = draw(3);
    desc.layer = one_in(3) ? (int32_t)draw(3) - 1 : 0;
    desc.may_close = one_in(3) ? may_close : NULL;
    if (!one_in(4))
        ask_for_the_full_chart(&desc);
    const record *parent = record_of(desc.parent);
    *self = (record){.desc = desc, .layer = desc.layer};
    if (parent && parent->layer > desc.layer)
        self->layer = parent->layer;
    *handle = hpsm_windows_add(world.manager, &desc, NULL);
}

static const hpsm_payload *some_payload(void) {
    static const int numbers[] = {1, 2};
    static const hpsm_payload payloads[] = {{HPSM_TYPE(int), &numbers[0]},
                                            {HPSM_TYPE(int), &numbers[1]}};
    return one_in(3) ? &payloads[draw(2)] : NULL;
}

static void ask(hpsm_window window) {
    REQUIRE(world.ask_count < MOST);
    int *owed = &world.answers_owed[world.ask_count++];
    hpsm_result result = hpsm_window_ask(window, some_payload(), on_result, owed);
    *owed += result == HPSM_OK || result == HPSM_QUEUED;
    tally.queued_asks += result == HPSM_QUEUED;
}

static void act(void) {
    static hpsm_result (*const calls[])(hpsm_window) = {hpsm_window_show, hpsm_window_hide,
                                                        hpsm_window_retry, hpsm_window_raise,
                                                        hpsm_window_evict};
    static hpsm_result (*const calls_with_payload[])(hpsm_window, const hpsm_payload *) = {
        hpsm_window_open, hpsm_window_preload, hpsm_window_close, hpsm_window_force_close};
    hpsm_window *window = &world.windows[draw(HANDLES)];
    uint32_t kind = draw(80);
    if (kind < 10) {
        add(window);
    } else if (kind < 26) {
        ask(*window);
    } else if (kind < 42) {
        calls[draw(HPSM_COUNT(calls))](*window);
    } else if (kind < 58) {
        const hpsm_payload *payload = some_payload();
        calls_with_payload[draw(HPSM_COUNT(calls_with_payload))](*window, payload);
    } else if (kind < 66 && world.load_count) {
        end_load(draw(world.load_count));
    } else if (kind < 75) {
        hpsm_windows_update(world.manager, 0.7);
    } else if (kind < 78) {
        hpsm_windows_back(world.manager);
    } else if (kind < 79) {
        hpsm_window_remove(*window);
    } else {
        hpsm_windows_close_all(world.manager);
    }
}

/* Its place in the order, or -1. */
static int place_of(hpsm_window window) {
    int place = -1;
    hpsm_window listed;
    for (int i = 0; hpsm_windows_visible(world.manager, (size_t)i, &listed); i++) {
        if (listed.id == window.id) {
            REQUIRE(place < 0);
            place = i;
        }
    }
    return place;
}

static void check_content(hpsm_window_status status) {
    const resource *content = status.content;
    bool in_view = status.state == HPSM_WINDOW_OPENING || status.state == HPSM_WINDOW_SHOWN ||
                   (status.leaving && status.loaded);
    bool out_of_view = status.state == HPSM_WINDOW_HIDDEN || status.state == HPSM_WINDOW_KEPT;
    REQUIRE((content != NULL) == (in_view || out_of_view));
    REQUIRE(!content || (!content->released && content->shown == in_view));
    REQUIRE(!content || status.visible == in_view);
    REQUIRE(status.loaded == (content != NULL) && status.leaving == is_going(status.state));
    REQUIRE(status.visible || !status.leaving);
    if (status.leaving && !status.loaded)
        tally.gone_empty++;
    else
        REQUIRE((status.state == HPSM_WINDOW_FAILED) == (status.error[0] != '\0'));
}

static void check_popup(hpsm_window window, hpsm_window parent) {
    hpsm_window_status status = hpsm_window_status_of(window);
    hpsm_window_status parents = hpsm_window_status_of(parent);
    REQUIRE(parents.user != NULL);
    REQUIRE(is_closed(status.state) || !is_closed(parents.state));
    if (!status.visible)
        return;
    tally.popups_seen++;
    REQUIRE(parents.visible && place_of(parent) < place_of(window));
    REQUIRE(is_going(status.state) || !is_going(parents.state));
}

static void check_window(hpsm_window window) {
    hpsm_window_status status = hpsm_window_status_of(window);
    const record *self = status.user;
    if (!self)
        return;
    check_content(status);
    REQUIRE(hpsm_machine_state(hpsm_window_machine(window)) == status.state);
    REQUIRE(status.visible == (place_of(window) >= 0));
    REQUIRE(!status.visible || !is_closed(status.state) || is_going(status.state));
    REQUIRE(status.visible || (status.openness == 0 && !status.focused && !status.blocked));
    REQUIRE(status.openness >= 0 && status.openness <= 1);
    REQUIRE(self->focused == status.focused && self->blocked == status.blocked);
    REQUIRE(self->openings - self->closes == (!is_closed(status.state) || status.visible));
    if (self->desc.parent.id)
        check_popup(window, self->desc.parent);
}

/* Works out the focus and what is blocked afresh, from the top of the order. */
static void check_order(void) {
    size_t count = 0;
    while (hpsm_windows_visible(world.manager, count, NULL))
        count++;
    bool blocked = false;
    uint64_t focus = 0;
    int32_t layer_above = INT32_MAX;
    while (count > 0) {
        hpsm_window window;
        hpsm_windows_visible(world.manager, --count, &window);
        hpsm_window_status status = hpsm_window_status_of(window);
        const record *self = status.user;
        bool interactive = !blocked && !is_going(status.state);
        if (!focus && interactive && !self->desc.passive)
            focus = window.id;
        REQUIRE(status.blocked == blocked && status.interactive == interactive);
        REQUIRE(status.focused == (focus == window.id) && self->layer <= layer_above);
        layer_above = self->layer;
        if (self->desc.modal && status.state != HPSM_WINDOW_FAILED && !is_going(status.state))
            blocked = true;
    }
    REQUIRE(hpsm_windows_blocked(world.manager) == blocked);
    REQUIRE(hpsm_windows_focus(world.manager).id == focus);
}

static void run_seed(uint32_t seed) {
    use_seed(seed);
    memset(&world, 0, sizeof world);
    world.manager = hpsm_windows_create(
        &(hpsm_windows_desc){.capacity = 6, .loads = 5, .on_state_changed = on_move}, NULL);
    for (int call = 0; call < CALLS; call++) {
        world.nested = 8;
        act();
        for (size_t i = 0; i < HANDLES; i++)
            check_window(world.windows[i]);
        check_order();
    }
    while (world.load_count)
        end_load(0);
    world.nested = 20;
    REQUIRE(hpsm_windows_destroy(world.manager) == HPSM_OK);
    REQUIRE(world.load_count == 0);
    for (size_t i = 0; i < world.resource_count; i++)
        REQUIRE(world.resources[i].released == 1);
    for (size_t i = 0; i < world.record_count; i++)
        REQUIRE(world.records[i].openings == world.records[i].closes);
    for (size_t i = 0; i < world.ask_count; i++)
        REQUIRE(world.answers_owed[i] == 0);
}

START_TEST(each_load_show_and_opening_is_ended_exactly_once_whatever_the_order_of_calls) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++)
        run_seed(seed);
    const long rare[] = {tally.late_contents, tally.shows,     tally.turns_round,
                         tally.queued_asks,   tally.adaptions, tally.popups_seen,
                         tally.gone_empty};
    for (size_t i = 0; i < HPSM_COUNT(rare); i++)
        ck_assert_int_gt(rare[i], SEEDS);
    for (hpsm_id state = HPSM_WINDOW_CLOSED; state <= HPSM_WINDOW_KEPT; state++)
        if (state != HPSM_WINDOW_OPEN && state != HPSM_WINDOW_READY)
            ck_assert_int_gt(tally.entered[state], SEEDS);
}
END_TEST

Suite *window_property_suite(void) {
    return SUITE("window property",
                 each_load_show_and_opening_is_ended_exactly_once_whatever_the_order_of_calls);
}
