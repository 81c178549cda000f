/* An SDL window with Dear ImGui in it. Nothing here knows of hpsm. */
#ifndef SCREEN_HPP
#define SCREEN_HPP

#include <SDL.h>
#include <imgui.h>

const ImVec4 ACCENT{0.24f, 0.45f, 0.80f, 1};
const ImVec4 TROUBLE{1, 0.55f, 0.50f, 1};

/* Throws std::runtime_error, which says why. */
void open_screen();
void close_screen();

/* Waits that long at most for input, and begins a frame. False if the user asks to quit. */
bool begin_frame(double seconds);
void end_frame();

/* Whether the key went down in this frame, with Ctrl held or not as `modifier` says. */
bool pressed(SDL_Keycode key, SDL_Keymod modifier = KMOD_NONE);

ImFont *fixed_font();

#endif
