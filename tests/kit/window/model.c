/* Random calls, made both on the kit and on a plain model of the guide's rules for the order. The
 * model has no chart: a window is open or not, coming or going, and some ticks into view. */
#include <hpsm/window.h>

#include "../random.h"

enum { SEEDS = 300, CALLS = 200, WINDOWS = 7 };
enum { TICKS = 4 }; /* The longest way into view or out of it. */

typedef struct model {
    hpsm_window handle;
    hpsm_window_desc desc;
    hpsm_load load;
    struct model *parent;
    bool open, coming, hidden_by_caller;
    int ticks;
    long placed; /* When it last went on top. */
} model;

static model models[WINDOWS];
static model *order[WINDOWS];
static int order_count;
static long placings;

static int place_of(const model *window) {
    for (int i = 0; i < order_count; i++)
        if (order[i] == window)
            return i;
    return -1;
}

static void take_off(const model *window) {
    int kept = 0;
    for (int i = 0; i < order_count; i++)
        if (order[i] != window)
            order[kept++] = order[i];
    order_count = kept;
}

static void insert(model *window, int place) {
    for (int i = order_count++; i > place; i--)
        order[i] = order[i - 1];
    order[place] = window;
}

static bool blocks(const model *window) {
    return window->desc.modal && window->coming;
}

static bool is_blocked(const model *window) {
    for (int i = place_of(window) + 1; i < order_count; i++)
        if (blocks(order[i]))
            return true;
    return false;
}

static bool descends_from(const model *window, const model *ancestor) {
    return window->parent &&
           (window->parent == ancestor || descends_from(window->parent, ancestor));
}

static bool must_stay_under(const model *window, const model *other) {
    if (other->desc.layer != window->desc.layer)
        return other->desc.layer > window->desc.layer;
    return blocks(other) && !window->desc.modal;
}

static void put_on_top(model *window) {
    take_off(window);
    int place = place_of(window->parent) + 1;
    while (place < order_count && !must_stay_under(window, order[place]))
        place++;
    insert(window, place);
    window->placed = ++placings;
    for (int i = 0; i < place_of(window); i++) {
        model *popup = order[i];
        if (descends_from(popup, window)) {
            take_off(popup);
            insert(popup, place);
            i--;
        }
    }
}

/* The popup that went on top longest ago, of those that wait for this parent. */
static model *next_to_return(const model *parent) {
    model *next = NULL;
    for (model *popup = models; popup < models + WINDOWS; popup++)
        if (popup->parent == parent && popup->open && !popup->coming && !popup->hidden_by_caller &&
            (!next || popup->placed < next->placed))
            next = popup;
    return next;
}

static void come(model *window) {
    window->open = window->coming = true;
    window->hidden_by_caller = false;
    if (window->desc.open_time == 0)
        window->ticks = TICKS;
    put_on_top(window);
    for (model *popup = next_to_return(window); popup; popup = next_to_return(window))
        come(popup);
}

/* A parent comes before its popups among the models, so one pass reaches them all. */
static void settle(void) {
    for (model *window = models; window < models + WINDOWS; window++) {
        const model *parent = window->parent;
        if (parent) {
            window->open = window->open && parent->open;
            window->coming = window->coming && parent->coming;
        }
        bool is_gone =
            window->desc.close_time == 0 || window->ticks <= 0 || (parent && place_of(parent) < 0);
        if (!window->coming && is_gone) {
            window->ticks = 0;
            take_off(window);
        }
    }
}

static void tick(void) {
    for (int i = 0; i < order_count; i++) {
        model *window = order[i];
        if (!window->coming)
            window->ticks -= (int)(TICKS / window->desc.close_time);
        else if (window->ticks < TICKS)
            window->ticks += (int)(TICKS / window->desc.open_time);
        if (window->ticks > TICKS)
            window->ticks = TICKS;
    }
}

static hpsm_result model_open(model *window) {
    if (window->open && !window->desc.reopens)
        return HPSM_UNHANDLED;
    if (window->parent && !window->parent->coming)
        return HPSM_GUARDED;
    come(window);
    return HPSM_OK;
}

static hpsm_result model_close(model *window) {
    if (!window->open)
        return HPSM_UNHANDLED;
    window->open = window->coming = false;
    return HPSM_OK;
}

static hpsm_result model_show(model *window) {
    if (!window->open)
        return HPSM_UNHANDLED;
    if (window->parent && !window->parent->coming)
        return HPSM_GUARDED;
    if (!window->coming)
        come(window);
    return HPSM_OK;
}

static hpsm_result model_hide(model *window) {
    if (!window->open)
        return HPSM_UNHANDLED;
    window->coming = false;
    window->hidden_by_caller = true;
    return HPSM_OK;
}

static hpsm_result model_raise(model *window) {
    if (!window->coming)
        return HPSM_UNHANDLED;
    if (is_blocked(window))
        return HPSM_GUARDED;
    put_on_top(window);
    return HPSM_OK;
}

static hpsm_result model_back(void) {
    for (int i = order_count - 1; i >= 0; i--) {
        if (order[i]->coming && !order[i]->desc.pinned && !order[i]->desc.passive)
            return model_close(order[i]);
        if (blocks(order[i]))
            return HPSM_GUARDED;
    }
    return HPSM_UNHANDLED;
}

static void act(hpsm_windows *manager) {
    model *window = &models[draw(WINDOWS)];
    uint32_t kind = draw(20);
    if (kind < 7) {
        REQUIRE(hpsm_window_open(window->handle, NULL) == model_open(window));
    } else if (kind < 8) {
        REQUIRE(hpsm_window_close(window->handle, NULL) == model_close(window));
    } else if (kind < 11) {
        REQUIRE(hpsm_window_show(window->handle) == model_show(window));
    } else if (kind < 13) {
        REQUIRE(hpsm_window_hide(window->handle) == model_hide(window));
    } else if (kind < 16) {
        REQUIRE(hpsm_window_raise(window->handle) == model_raise(window));
    } else if (kind < 17) {
        REQUIRE(hpsm_windows_back(manager) == model_back());
    } else {
        /* A modal window that has failed does not block, which the model leaves out. */
        if (!window->desc.modal && one_in(2))
            hpsm_load_fail(window->load, NULL);
        else
            hpsm_load_finish(window->load, NULL);
        REQUIRE(hpsm_windows_update(manager, 1) == HPSM_OK);
        tick();
    }
    settle();
}

static void compare(const hpsm_windows *manager) {
    uint64_t focus = 0;
    bool any_blocks = false;
    for (int i = 0; i < order_count; i++) {
        const model *window = order[i];
        hpsm_window listed;
        REQUIRE(hpsm_windows_visible(manager, (size_t)i, &listed));
        REQUIRE(listed.id == window->handle.id);
        hpsm_window_status status = hpsm_window_status_of(listed);
        REQUIRE(status.blocked == is_blocked(window));
        REQUIRE(status.openness * TICKS == window->ticks);
        if (window->coming && !window->desc.passive && !is_blocked(window))
            focus = listed.id;
        any_blocks = any_blocks || blocks(window);
    }
    REQUIRE(!hpsm_windows_visible(manager, (size_t)order_count, NULL));
    REQUIRE(hpsm_windows_focus(manager).id == focus);
    REQUIRE(hpsm_windows_blocked(manager) == any_blocks);
}

/* The model knows nothing of loads: a window comes and goes alike whether or not it has content. */
static void load_slowly(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)payload;
    model *window = user;
    hpsm_load_fail(window->load, NULL);
    window->load = load;
}

static void add(hpsm_windows *manager, size_t index) {
    hpsm_window_desc desc = {.user = &models[index]};
    desc.load = one_in(2) ? load_slowly : NULL;
    desc.modal = one_in(4);
    desc.pinned = one_in(5);
    desc.passive = one_in(6);
    desc.reopens = one_in(4);
    desc.keep = one_in(4);
    desc.open_time = 2.0 * draw(3);
    desc.close_time = 2.0 * draw(3);
    desc.layer = one_in(3) ? (int32_t)draw(3) - 1 : 0;
    model *parent = index > 0 && one_in(2) ? &models[draw(index)] : NULL;
    if (parent)
        desc.parent = parent->handle;
    hpsm_window handle = hpsm_windows_add(manager, &desc, NULL);
    if (parent && desc.layer < parent->desc.layer)
        desc.layer = parent->desc.layer;
    models[index] = (model){.handle = handle, .desc = desc, .parent = parent};
}

START_TEST(the_order_focus_blocking_and_openness_are_those_of_a_plain_model) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        use_seed(seed);
        hpsm_windows *manager = hpsm_windows_create(NULL, NULL);
        order_count = 0;
        for (size_t i = 0; i < WINDOWS; i++)
            add(manager, i);
        for (int call = 0; call < CALLS; call++) {
            act(manager);
            compare(manager);
        }
        for (size_t i = 0; i < WINDOWS; i++)
            hpsm_load_fail(models[i].load, NULL);
        OK(hpsm_windows_destroy(manager));
    }
}
END_TEST

Suite *window_model_suite(void) {
    return SUITE("window model", the_order_focus_blocking_and_openness_are_those_of_a_plain_model);
}
