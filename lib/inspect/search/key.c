/* A node's key: the machine's own key, its data blocks, and then, if time matters, its timers,
 * whether it is in the middle of an update and what guards have said in that, and how many bytes
 * these took. */
#include "search.h"

#include <string.h>

/* Most timers take one byte. */
enum {
    KEY_DUE,
    KEY_NEVER,
    KEY_SPENT,
    KEY_RUNNING,
    KEY_MAYBE_DUE,
    KEY_SPELT_OUT,
    KEY_HAS_DUE_BY = 8
};

enum {
    KEY_BYTES_MADE_PER_WORK = 32,
    KEY_MOST_PER_TIMER = 1 + 4 * sizeof(uint64_t),
    KEY_PER_ANSWER = sizeof(int32_t) + sizeof(const char *) + 1
};

static unsigned char *key_put(unsigned char *at, const void *bytes, size_t size) {
    memcpy(at, bytes, size);
    return at + size;
}

static const unsigned char *key_get(const unsigned char *at, void *bytes, size_t size) {
    memcpy(bytes, at, size);
    return at + size;
}

/* Only an `after_fn` that is run can give a timer a period of its own. */
static bool key_holds_period(const hpsm__search *search, int32_t transition) {
    return search->desc->run_hooks &&
           search->model.timers.rules[transition].period == HPSM__UNKNOWN_TIME;
}

static unsigned char key_form_of(const hpsm__timer *timer) {
    if (timer->most == 0)
        return KEY_DUE;
    if (timer->most == HPSM__NEVER)
        return timer->spent ? KEY_SPENT : KEY_NEVER;
    if (timer->most != timer->period || timer->least > 1)
        return KEY_SPELT_OUT;
    return timer->least ? KEY_RUNNING : KEY_MAYBE_DUE;
}

static unsigned char *key_put_timer(const hpsm__search *search, unsigned char *at,
                                    const hpsm__timer *timer) {
    unsigned char form = key_form_of(timer);
    *at++ = timer->due_by ? form | KEY_HAS_DUE_BY : form;
    if (timer->due_by)
        at = key_put(at, &timer->due_by, sizeof timer->due_by);
    if (key_holds_period(search, timer->transition))
        at = key_put(at, &timer->period, sizeof timer->period);
    if (form != KEY_SPELT_OUT)
        return at;
    at = key_put(at, &timer->least, sizeof timer->least);
    return key_put(at, &timer->most, sizeof timer->most);
}

static const unsigned char *key_get_timer(const hpsm__search *search, const unsigned char *at,
                                          hpsm__timer *timer) {
    unsigned form = *at % KEY_HAS_DUE_BY;
    if (*at++ & KEY_HAS_DUE_BY)
        at = key_get(at, &timer->due_by, sizeof timer->due_by);
    timer->period = search->model.timers.rules[timer->transition].period;
    if (key_holds_period(search, timer->transition))
        at = key_get(at, &timer->period, sizeof timer->period);
    timer->spent = form == KEY_SPENT;
    if (form == KEY_SPELT_OUT) {
        at = key_get(at, &timer->least, sizeof timer->least);
        at = key_get(at, &timer->most, sizeof timer->most);
    } else if (form == KEY_NEVER || form == KEY_SPENT) {
        timer->least = timer->most = HPSM__NEVER;
    } else if (form != KEY_DUE) {
        timer->least = form == KEY_RUNNING;
        timer->most = timer->period;
    }
    return at;
}

static unsigned char *key_put_timers(hpsm__search *search, unsigned char *at,
                                     hpsm__sharpness sharpness) {
    hpsm__timers *timers = &search->model.timers;
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(search->model.machine, i, &activation); i++) {
        size_t place = hpsm__place(search->outline, activation.state);
        /* A hook's restart of a clock that never ran would not show, so that must change nothing.
         */
        bool never_ran = search->desc->run_hooks && activation.suspended && activation.time == 0;
        for (size_t n = timers->first_timed[place]; n < timers->first_timed[place + 1]; n++) {
            hpsm__timer timer = *hpsm__timer_of(timers, activation.token, timers->timed[n]);
            bool was_awaited = timer.came_due || search->origin.mid_update;
            if (sharpness != HPSM__EXACT && !never_ran)
                hpsm__blur(timers, &timer, sharpness != HPSM__WHOLLY_BLURRED && was_awaited);
            if (sharpness != HPSM__CHAINED)
                timer.due_by = 0;
            at = key_put_timer(search, at, &timer);
        }
    }
    return at;
}

static bool key_make_room(hpsm__search *search, size_t size) {
    if (size > search->key_room) {
        search->key = hpsm__arena_grow(search->arena, search->key, size, 1);
        search->key_room = search->arena->failed ? 0 : size;
    }
    return !search->arena->failed;
}

static size_t key_add_data(hpsm__search *search, size_t size) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(search->model.machine, i, &activation); i++) {
        size_t more = hpsm__state_desc(search->outline->chart, activation.state)->data.size;
        if (more == 0 || !key_make_room(search, size + more))
            continue;
        key_put(search->key + size, activation.data, more);
        size += more;
    }
    return size;
}

static unsigned char *key_put_answers(unsigned char *at, const hpsm__choices *answers) {
    for (const hpsm__choice *made = answers->made; made < answers->made + answers->count; made++) {
        at = key_put(at, &made->index, sizeof made->index);
        at = key_put(at, (const void *)&made->name, sizeof made->name);
        *at++ = made->answer;
    }
    return at;
}

static void key_get_answers(const unsigned char *at, const unsigned char *end,
                            hpsm__choices *answers) {
    while (at < end) {
        hpsm__choice *made = &answers->made[answers->count++];
        made->kind = HPSM__GUARD_HOLDS;
        at = key_get(at, &made->index, sizeof made->index);
        at = key_get(at, (void *)&made->name, sizeof made->name);
        made->answer = *at++;
    }
}

static size_t key_add_time(hpsm__search *search, size_t size, hpsm__sharpness sharpness) {
    size_t most = search->model.timers.count * KEY_MOST_PER_TIMER + 1 +
                  search->model.earlier.count * KEY_PER_ANSWER + sizeof(uint32_t);
    if (!key_make_room(search, size + most))
        return size;
    unsigned char *at = key_put_timers(search, search->key + size, sharpness);
    *at++ = search->mid_update;
    if (search->mid_update)
        at = key_put_answers(at, &search->model.earlier);
    uint32_t taken = (uint32_t)(at - (search->key + size));
    key_put(at, &taken, sizeof taken);
    return size + taken + sizeof taken;
}

size_t hpsm__make_key(hpsm__search *search, hpsm__sharpness sharpness) {
    const hpsm_machine *machine = search->model.machine;
    size_t size = hpsm_machine_key(machine, search->key, search->key_room);
    if (size > search->key_room && key_make_room(search, size))
        hpsm_machine_key(machine, search->key, size);
    if (search->model.has_data)
        size = key_add_data(search, size);
    if (search->minds_time)
        size = key_add_time(search, size, sharpness);
    search->work += size / KEY_BYTES_MADE_PER_WORK;
    return size;
}

void hpsm__read_key(hpsm__search *search, const unsigned char *key_end) {
    const hpsm__timers *timers = &search->model.timers;
    hpsm__origin *origin = &search->origin;
    uint32_t taken;
    key_get(key_end - sizeof taken, &taken, sizeof taken);
    const unsigned char *at = key_end - sizeof taken - taken;
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(origin->machine, i, &activation); i++) {
        size_t place = hpsm__place(search->outline, activation.state);
        for (size_t n = timers->first_timed[place]; n < timers->first_timed[place + 1]; n++) {
            hpsm__timer timer = {.token = activation.token,
                                 .transition = timers->timed[n],
                                 .frozen = activation.suspended != 0,
                                 .armed = true,
                                 .unbroken = true};
            at = key_get_timer(search, at, &timer);
            origin->timers = hpsm__arena_grow(search->arena, origin->timers,
                                              origin->timer_count + 1, sizeof timer);
            if (!search->arena->failed)
                origin->timers[origin->timer_count++] = timer;
        }
    }
    key_get_answers(at + 1, key_end - sizeof taken, &origin->answers);
}
