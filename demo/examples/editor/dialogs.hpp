/* The windows that every document shares. */
#ifndef DIALOGS_HPP
#define DIALOGS_HPP

#include "window.hpp"

enum class Answer { SAVE, DISCARD };

/* Asks what to do with unsaved changes. Its result is an Answer. */
class Confirm : public Window {
  public:
    explicit Confirm(hpsm_windows *manager);
    void ask(const std::string &name, hpsm_window_result_fn *on_answer, void *user);

  private:
    ImGuiWindowFlags place() override;
    void draw_content() override;

    std::string subject;
};

/* A path may be longer than a payload, so this points to the prompt's own. */
struct Path {
    const char *text;
};

/* Asks for a file. Its result is a Path. */
class Prompt : public Window {
  public:
    explicit Prompt(hpsm_windows *manager);
    void ask(const char *verb, hpsm_window_result_fn *on_path, void *user);

  private:
    ImGuiWindowFlags place() override;
    void draw_content() override;

    std::string path;
};

/* A message that lies over everything for a while, and gets in the way of nothing. */
class Toast : public Window {
  public:
    explicit Toast(hpsm_windows *manager);
    void say(const std::string &message);
    void complain(const std::string &message);

  private:
    ImGuiWindowFlags place() override;
    void draw_content() override;
    void show(const std::string &message, ImVec4 tint, double seconds);

    std::string text;
    ImVec4 color;
    double closes_at = 0;
};

struct Dialogs {
    explicit Dialogs(hpsm_windows *manager) : confirm(manager), prompt(manager), toast(manager) {}

    Confirm confirm;
    Prompt prompt;
    Toast toast;
};

#endif
