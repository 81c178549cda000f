/* The input map. */
#include "input.h"

#include "mistakes.h"
#include "seats.h"
#include "support.h"

enum { MAX_BINDINGS = 4096 };

/* A stick presses at half way and lets go at a third, so that one resting near either is steady. */
enum { AXIS_PRESS = 32768 / 2, AXIS_RELEASE = 32768 / 3 };

/* What can hold a binding down, as bits. The controllers' seats take the lowest. */
enum { BY_KEY = 1 << SEAT_COUNT, BY_SCANCODE = BY_KEY << 1 };

struct slot {
    hpsm_sdl_binding binding;
    unsigned holders;
    SDL_Scancode key_place; /* Where `key` was pressed: the layout can change while it is down. */
    bool touched;           /* By the key or control in hand. */
    uint64_t owed_press; /* If an effect held its press back and it is still down: which, from 1. */
    bool owes_release;
};

struct hpsm_sdl_input {
    hpsm_sdl_input_desc desc;
    const hpsm_effects *lent_effects;
    uint64_t presses_held_back;
    bool hit_step_limit; /* Since the last update, which reports it. */
    struct mistakes mistakes;
    struct seats seats;
    int player_seat; /* The seat of `desc.player`, or NO_SEAT. */
    struct {
        int control; /* The last one pressed, or 0 once it is up. */
        int seat;
        double wait;
    } repeat;
    size_t count;
    struct slot slots[];
};

static bool is_control(int control) {
    if (control >= HPSM_SDL_AXIS_MINUS(0))
        return control < HPSM_SDL_AXIS_MINUS(SDL_CONTROLLER_AXIS_MAX);
    if (control >= HPSM_SDL_AXIS_PLUS(0))
        return control < HPSM_SDL_AXIS_PLUS(SDL_CONTROLLER_AXIS_MAX);
    /* Later versions of SDL add buttons. */
    return control >= HPSM_SDL_BUTTON(0);
}

static const char *binding_fault(const hpsm_sdl_binding *binding) {
    if (binding->event <= 0 || binding->released < 0)
        return "needs a positive event";
    if (!binding->key && !binding->scancode && !binding->control)
        return "has no key, scancode or control";
    if ((unsigned)binding->scancode >= SDL_NUM_SCANCODES)
        return "has an unknown scancode: an SDLK_ name goes in `key`";
    if (binding->control && !is_control(binding->control))
        return "has an unknown control: use HPSM_SDL_BUTTON, HPSM_SDL_AXIS_PLUS or "
               "HPSM_SDL_AXIS_MINUS";
    if (binding->hold_only && (binding->repeats || binding->released))
        return "is hold_only, which sends nothing: leave out `repeats` and `released`";
    return NULL;
}

static hpsm_result check(const hpsm_sdl_input_desc *desc, hpsm_error *error) {
    if (!desc || (desc->binding_count && !desc->bindings))
        return hpsm__set_error(error, HPSM_E_ARGUMENT, "the input map's bindings are NULL");
    if (desc->binding_count > MAX_BINDINGS)
        return hpsm__set_error(error, HPSM_E_LIMIT, "an input map has at most %d bindings",
                               MAX_BINDINGS);
    if (desc->machine && desc->on_event)
        return hpsm__set_error(error, HPSM_E_ARGUMENT,
                               "an input map takes a machine or on_event, not both");
    if (!hpsm__is_time(desc->repeat_delay) || !hpsm__is_time(desc->repeat_interval))
        return hpsm__set_error(error, HPSM_E_ARGUMENT,
                               "the repeat delay and interval must be finite and not negative");
    if (desc->player > SEAT_COUNT)
        return hpsm__set_error(error, HPSM_E_ARGUMENT,
                               "an input map's player is from 1 to %d, or 0 for every controller",
                               SEAT_COUNT);
    for (size_t i = 0; i < desc->binding_count; i++) {
        const char *fault = binding_fault(&desc->bindings[i]);
        if (fault)
            return hpsm__set_error(error, HPSM_E_ARGUMENT, "binding %d %s", (int)i, fault);
    }
    return hpsm__clear_error(error);
}

hpsm_sdl_input *hpsm_sdl_input_create(const hpsm_sdl_input_desc *desc, hpsm_error *error) {
    if (check(desc, error))
        return NULL;
    size_t size = sizeof(hpsm_sdl_input) + desc->binding_count * sizeof(struct slot);
    hpsm_sdl_input *input = hpsm__allocate_object(&desc->allocator, size, "input map", error);
    if (!input)
        return NULL;
    input->desc = *desc;
    input->count = desc->binding_count;
    for (size_t i = 0; i < input->count; i++)
        input->slots[i].binding = desc->bindings[i];
    hpsm__sdl_seats_open_all(&input->seats);
    input->player_seat = NO_SEAT;
    if (desc->player)
        input->player_seat = hpsm__sdl_seats_of_player(&input->seats, (int)desc->player - 1);
    return input;
}

void hpsm_sdl_input_destroy(hpsm_sdl_input *input) {
    if (!input)
        return;
    for (int seat = 0; seat < SEAT_COUNT; seat++)
        hpsm__sdl_seats_close(&input->seats, seat);
    hpsm__release(&input->desc.allocator, input);
}

bool hpsm_sdl_input_held(const hpsm_sdl_input *input, hpsm_id event) {
    for (size_t i = 0; input && i < input->count; i++)
        if (input->slots[i].binding.event == event && input->slots[i].holders)
            return true;
    return false;
}

/* Sends an event, unless it is 0, and returns whether it was taken. */
static bool deliver(hpsm_sdl_input *input, hpsm_id event) {
    if (event && input->desc.on_event)
        return input->desc.on_event(event, input->desc.user);
    if (!event || !input->desc.machine)
        return false;
    hpsm_result result = hpsm_machine_send(input->desc.machine, event, NULL);
    if (result == HPSM_E_STEP_LIMIT)
        input->hit_step_limit = true;
    if (result == HPSM_E_PAYLOAD)
        hpsm__sdl_report_missing_payload(&input->mistakes, input->desc.machine, event);
    return result == HPSM_OK || result == HPSM_QUEUED || result == HPSM_DEFERRED ||
           result == HPSM_E_STEP_LIMIT;
}

void hpsm__sdl_input_lend_effects(hpsm_sdl_input *input, const hpsm_effects *effects) {
    input->lent_effects = effects;
}

static bool holds_presses(const hpsm_sdl_input *input) {
    return hpsm_effects_blocking(input->desc.effects) || hpsm_effects_blocking(input->lent_effects);
}

/* Offers the touched bindings' events until one is taken. */
static void offer(hpsm_sdl_input *input, bool is_repeat) {
    bool held_back = holds_presses(input);
    input->presses_held_back += held_back;
    /* A machine that is told of the release learns only from the press that a key is down. */
    for (size_t i = 0; !is_repeat && i < input->count; i++) {
        struct slot *slot = &input->slots[i];
        if (slot->touched)
            slot->owed_press = held_back && slot->binding.released ? input->presses_held_back : 0;
    }
    if (held_back)
        return;
    for (size_t i = 0; i < input->count; i++) {
        const struct slot *slot = &input->slots[i];
        if (!slot->touched || slot->binding.hold_only || (is_repeat && !slot->binding.repeats))
            continue;
        if (deliver(input, slot->binding.event))
            return;
    }
}

static bool overlap(const hpsm_sdl_binding *a, const hpsm_sdl_binding *b) {
    return a->event == b->event || (a->key && a->key == b->key) ||
           (a->scancode && a->scancode == b->scancode) || (a->control && a->control == b->control);
}

static struct slot *oldest_owed_press(hpsm_sdl_input *input) {
    struct slot *oldest = NULL;
    for (struct slot *slot = input->slots; slot < input->slots + input->count; slot++)
        if (slot->owed_press && (!oldest || slot->owed_press < oldest->owed_press))
            oldest = slot;
    return oldest;
}

/* In the order pressed. As for any press, a key's events are offered only until one is taken. */
static void send_owed_presses(hpsm_sdl_input *input) {
    for (struct slot *slot; !holds_presses(input) && (slot = oldest_owed_press(input));) {
        slot->owed_press = 0;
        bool taken = deliver(input, slot->binding.event);
        for (size_t i = 0; taken && i < input->count; i++)
            if (overlap(&slot->binding, &input->slots[i].binding))
                input->slots[i].owed_press = 0;
    }
}

static void send_release(hpsm_sdl_input *input, const hpsm_sdl_binding *binding) {
    for (size_t i = 0; i < input->count; i++) {
        struct slot *slot = &input->slots[i];
        if (slot->binding.event == binding->event && slot->binding.released == binding->released)
            slot->owes_release = false;
    }
    deliver(input, binding->released);
}

/* After holders have changed, sends `released` for each event that nothing holds any more. */
static void settle(hpsm_sdl_input *input) {
    for (size_t i = 0; i < input->count; i++) {
        struct slot *slot = &input->slots[i];
        if (!slot->holders)
            slot->owed_press = 0;
        if (slot->binding.released && hpsm_sdl_input_held(input, slot->binding.event))
            slot->owes_release = true;
        else if (slot->owes_release)
            send_release(input, &slot->binding);
    }
}

static void let_go(hpsm_sdl_input *input, unsigned holders) {
    for (size_t i = 0; i < input->count; i++)
        input->slots[i].holders &= ~holders;
    if (holders & 1u << input->repeat.seat)
        input->repeat.control = 0;
    settle(input);
}

static void lose_controller(hpsm_sdl_input *input, int seat) {
    let_go(input, 1u << seat);
    deliver(input, input->desc.controller_removed);
}

/* SDL sends no event when a program gives a controller to another player, so the map looks. */
static void follow_player(hpsm_sdl_input *input) {
    if (!input->desc.player)
        return;
    int before = input->player_seat;
    input->player_seat = hpsm__sdl_seats_of_player(&input->seats, (int)input->desc.player - 1);
    if (input->player_seat == before)
        return;
    if (before != NO_SEAT)
        lose_controller(input, before);
    if (input->player_seat != NO_SEAT)
        deliver(input, input->desc.controller_added);
}

static bool hears(hpsm_sdl_input *input, SDL_JoystickID id) {
    follow_player(input);
    return !input->desc.player ||
           (input->player_seat != NO_SEAT && input->seats.at[input->player_seat].id == id);
}

static unsigned key_holders(const struct slot *slot, const SDL_Keysym *key, bool down) {
    bool same_place = !down && slot->key_place && slot->key_place == key->scancode;
    bool by_key = slot->binding.key && (slot->binding.key == key->sym || same_place);
    bool by_scancode = slot->binding.scancode && slot->binding.scancode == key->scancode;
    return (by_key ? BY_KEY : 0u) | (by_scancode ? BY_SCANCODE : 0u);
}

static bool handle_key(hpsm_sdl_input *input, const SDL_KeyboardEvent *event) {
    bool down = event->type == SDL_KEYDOWN;
    bool bound = false;
    for (size_t i = 0; i < input->count; i++) {
        struct slot *slot = &input->slots[i];
        unsigned holders = key_holders(slot, &event->keysym, down);
        slot->holders = down ? slot->holders | holders : slot->holders & ~holders;
        if (holders & BY_KEY)
            slot->key_place = down ? event->keysym.scancode : SDL_SCANCODE_UNKNOWN;
        slot->touched = holders != 0;
        bound |= slot->touched;
    }
    settle(input);
    if (down)
        offer(input, event->repeat != 0);
    return bound;
}

/* Touches a control's bindings, and returns one of them or NULL. They all agree on its holders. */
static const struct slot *touch_control(hpsm_sdl_input *input, int control) {
    const struct slot *found = NULL;
    for (size_t i = 0; i < input->count; i++) {
        input->slots[i].touched = input->slots[i].binding.control == control;
        if (input->slots[i].touched)
            found = &input->slots[i];
    }
    return found;
}

/* `push` is how far the control is from rest, on the scale of an axis. */
static bool move_control(hpsm_sdl_input *input, SDL_JoystickID id, int control, int push) {
    const struct slot *bound = touch_control(input, control);
    int seat = push > 0 ? hpsm__sdl_seats_take(&input->seats, id)
                        : hpsm__sdl_seats_find(&input->seats, id);
    if (!bound || seat == NO_SEAT)
        return bound != NULL;
    bool was_down = (bound->holders & 1u << seat) != 0;
    bool down = push >= (was_down ? AXIS_RELEASE : AXIS_PRESS);
    if (down == was_down)
        return true;
    for (size_t i = 0; i < input->count; i++)
        if (input->slots[i].touched)
            input->slots[i].holders ^= 1u << seat;
    settle(input);
    if (down) {
        input->repeat.control = control;
        input->repeat.seat = seat;
        input->repeat.wait = or_default(input->desc.repeat_delay, 0.4);
        offer(input, false);
    } else if (input->repeat.control == control && input->repeat.seat == seat) {
        input->repeat.control = 0;
    }
    return true;
}

/* The side that the stick leaves goes first, so that a flick releases before it presses. */
static bool handle_axis(hpsm_sdl_input *input, const SDL_ControllerAxisEvent *event) {
    int plus = HPSM_SDL_AXIS_PLUS(event->axis);
    int minus = HPSM_SDL_AXIS_MINUS(event->axis);
    bool left = move_control(input, event->which, event->value < 0 ? plus : minus, 0);
    bool reached =
        move_control(input, event->which, event->value < 0 ? minus : plus, SDL_abs(event->value));
    return left || reached;
}

static void add_controller(hpsm_sdl_input *input, int device_index) {
    if (!hpsm__sdl_seats_open(&input->seats, device_index))
        return;
    if (input->desc.player)
        follow_player(input);
    else
        deliver(input, input->desc.controller_added);
}

static void remove_controller(hpsm_sdl_input *input, SDL_JoystickID id) {
    int seat = hpsm__sdl_seats_find(&input->seats, id);
    if (seat == NO_SEAT)
        return;
    hpsm__sdl_seats_close(&input->seats, seat);
    if (input->desc.player)
        follow_player(input);
    else
        lose_controller(input, seat);
}

bool hpsm_sdl_input_handle(hpsm_sdl_input *input, const SDL_Event *event) {
    if (!input || !event)
        return false;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return handle_key(input, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return hears(input, event->cbutton.which) &&
               move_control(input, event->cbutton.which, HPSM_SDL_BUTTON(event->cbutton.button),
                            event->type == SDL_CONTROLLERBUTTONDOWN ? AXIS_PRESS : 0);
    case SDL_CONTROLLERAXISMOTION:
        return hears(input, event->caxis.which) && handle_axis(input, &event->caxis);
    case SDL_CONTROLLERDEVICEADDED: /* `which` is a device index here, and elsewhere an id. */
        add_controller(input, event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        remove_controller(input, event->cdevice.which);
        return false;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            let_go(input, ~0u);
            deliver(input, input->desc.focus_lost);
        }
        return false;
    default:
        return false;
    }
}

static void repeat_held_control(hpsm_sdl_input *input, double real_dt) {
    input->repeat.wait -= real_dt;
    if (!input->repeat.control || input->repeat.wait > 0)
        return;
    /* A long frame gives one repeat, not a burst. */
    double interval = or_default(input->desc.repeat_interval, 0.1);
    input->repeat.wait = input->repeat.wait > -interval ? input->repeat.wait + interval : interval;
    touch_control(input, input->repeat.control);
    offer(input, true);
}

hpsm_result hpsm_sdl_input_update(hpsm_sdl_input *input, double real_dt) {
    if (!input || !hpsm__is_time(real_dt))
        return HPSM_E_ARGUMENT;
    follow_player(input);
    send_owed_presses(input);
    repeat_held_control(input, real_dt);
    hpsm_result result = input->hit_step_limit ? HPSM_E_STEP_LIMIT : HPSM_OK;
    input->hit_step_limit = false;
    return result;
}
