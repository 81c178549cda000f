/* Joins the window kit to Dear ImGui. The kit says which windows are in view, in what order, and
 * which take the mouse and the keys. This passes that on, and decides none of it. */
#ifndef WINDOW_HPP
#define WINDOW_HPP

#include "screen.hpp"

#include <hpsm/window.h>
#include <string>

enum Layer { LAYER_DOCUMENTS, LAYER_TOOLBAR, LAYER_DIALOGS, LAYER_TOAST };

/* It is its kit window's `user`, so it cannot be copied or moved. */
class Window {
  public:
    /* Adds a window, which is closed. Throws std::runtime_error if the manager is full. */
    Window(hpsm_windows *manager, std::string caption, hpsm_window_desc desc);
    Window(const Window &) = delete;
    virtual ~Window() { hpsm_window_remove(handle); }

    template <typename Kind = Window> static Kind &of(void *user) {
        return static_cast<Kind &>(*static_cast<Window *>(user));
    }

    hpsm_window_status status() const { return hpsm_window_status_of(handle); }
    void draw();

    std::string title;
    hpsm_window handle{};

  protected:
    /* Sets the place and size of the next ImGui window, and returns its flags. */
    virtual ImGuiWindowFlags place() = 0;
    virtual void draw_content() = 0;

    /* Whether this window has the focus and that key was pressed. */
    bool hears(SDL_Keycode key, SDL_Keymod modifier = KMOD_NONE) const;

    /* Call it before a text field, which then has the keys just while this window has the focus. */
    void give_keys_to(const char *field) const;

  private:
    bool modal;
};

void draw_windows(const hpsm_windows *manager);

#endif
