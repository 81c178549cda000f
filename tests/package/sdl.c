/* A user's program that needs libhpsm-sdl and SDL. */
#include <hpsm/sdl.h>

int main(int argc, char **argv) {
    (void)argc;
    (void)argv;
    hpsm_sdl_clock clock = {.fixed_dt = 0.0625};
    hpsm_sdl_frame frame = {0};
    hpsm_sdl_clock_advance(&clock, 0.125, &frame);
    SDL_Quit();
    return frame.fixed_steps == 2 ? 0 : 1;
}
