/* The controllers that an input map listens to. Each has a seat for as long as it is plugged in. */
#ifndef HPSM_SDL_SEATS_H
#define HPSM_SDL_SEATS_H

#include <hpsm/sdl.h>

enum { SEAT_COUNT = 8, NO_SEAT = -1 };

struct seats {
    struct seat {
        bool taken;
        SDL_JoystickID id;
        SDL_GameController *controller; /* NULL for one known only by its events. */
    } at[SEAT_COUNT];
};

/* The seat of the controller with this instance id, or NO_SEAT. */
int hpsm__sdl_seats_find(const struct seats *seats, SDL_JoystickID id);

/* The same, but seats a new one if there is room. */
int hpsm__sdl_seats_take(struct seats *seats, SDL_JoystickID id);

/* The seat of the open controller with this SDL player index, or NO_SEAT. It first numbers any
 * that SDL has not. */
int hpsm__sdl_seats_of_player(const struct seats *seats, int player_index);

/* Opens the controller at a device index. False if it is open already, or cannot be opened. */
bool hpsm__sdl_seats_open(struct seats *seats, int device_index);

void hpsm__sdl_seats_open_all(struct seats *seats);
void hpsm__sdl_seats_close(struct seats *seats, int seat);

#endif
