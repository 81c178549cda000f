#include "seats.h"

int hpsm__sdl_seats_find(const struct seats *seats, SDL_JoystickID id) {
    for (int seat = 0; seat < SEAT_COUNT; seat++)
        if (seats->at[seat].taken && seats->at[seat].id == id)
            return seat;
    return NO_SEAT;
}

int hpsm__sdl_seats_take(struct seats *seats, SDL_JoystickID id) {
    int found = hpsm__sdl_seats_find(seats, id);
    for (int seat = 0; found == NO_SEAT && seat < SEAT_COUNT; seat++) {
        if (!seats->at[seat].taken) {
            seats->at[seat] = (struct seat){.taken = true, .id = id};
            found = seat;
        }
    }
    return found;
}

static bool is_player_taken(int player_index) {
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDevicePlayerIndex(device) == player_index)
            return true;
    return false;
}

/* SDL numbers a controller as it is plugged in, but not one whose mapping was added later. */
static int player_of(SDL_GameController *controller) {
    if (SDL_GameControllerGetPlayerIndex(controller) < 0) {
        int lowest_free = 0;
        while (is_player_taken(lowest_free))
            lowest_free++;
        SDL_GameControllerSetPlayerIndex(controller, lowest_free);
    }
    return SDL_GameControllerGetPlayerIndex(controller);
}

int hpsm__sdl_seats_of_player(const struct seats *seats, int player_index) {
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        return NO_SEAT;
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        SDL_GameController *controller = seats->at[seat].controller;
        if (controller && SDL_GameControllerGetAttached(controller) &&
            player_of(controller) == player_index)
            return seat;
    }
    return NO_SEAT;
}

bool hpsm__sdl_seats_open(struct seats *seats, int device_index) {
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER) || !SDL_IsGameController(device_index))
        return false;
    SDL_GameController *controller = SDL_GameControllerOpen(device_index);
    if (!controller)
        return false;
    SDL_JoystickID id = SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller));
    int seat = hpsm__sdl_seats_take(seats, id);
    if (seat == NO_SEAT || seats->at[seat].controller) {
        SDL_GameControllerClose(controller); /* SDL counts opens, so this undoes only ours. */
        return false;
    }
    seats->at[seat].controller = controller;
    return true;
}

void hpsm__sdl_seats_open_all(struct seats *seats) {
    int devices = SDL_WasInit(SDL_INIT_GAMECONTROLLER) ? SDL_NumJoysticks() : 0;
    for (int index = 0; index < devices; index++)
        hpsm__sdl_seats_open(seats, index);
}

void hpsm__sdl_seats_close(struct seats *seats, int seat) {
    /* Quitting the subsystem has freed every controller. */
    if (seats->at[seat].controller && SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        SDL_GameControllerClose(seats->at[seat].controller);
    seats->at[seat] = (struct seat){0};
}
