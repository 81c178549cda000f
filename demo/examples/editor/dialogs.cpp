#include "dialogs.hpp"

#include <cstdio>
#include <imgui_stdlib.h>

static ImGuiWindowFlags place_dialog() {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({480, 0});
    return ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize;
}

/* One question may follow another, and the second half of a double click must not answer it. */
static bool button(const char *label) {
    bool clicked = ImGui::Button(label, {145, 0});
    ImGui::SameLine();
    return clicked && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 1;
}

/* It reopens so that quitting can take over a question that is being asked. */
Confirm::Confirm(hpsm_windows *manager)
    : Window(manager, "Unsaved changes", {.modal = true, .layer = LAYER_DIALOGS, .reopens = true}) {
}

void Confirm::ask(const std::string &name, hpsm_window_result_fn *on_answer, void *user) {
    subject = name;
    hpsm_window_ask(handle, nullptr, on_answer, user);
}

ImGuiWindowFlags Confirm::place() {
    return place_dialog();
}

void Confirm::draw_content() {
    auto answer = [this](Answer given) { hpsm_window_close(handle, HPSM_PAYLOAD(Answer, &given)); };
    ImGui::TextWrapped("Save the changes to %s?", subject.c_str());
    ImGui::Spacing();
    if (button("Save (Enter)") || hears(SDLK_RETURN))
        answer(Answer::SAVE);
    if (button("Discard (Ctrl+D)") || hears(SDLK_d, KMOD_CTRL))
        answer(Answer::DISCARD);
    if (button("Cancel (Esc)"))
        hpsm_window_close(handle, nullptr);
}

Prompt::Prompt(hpsm_windows *manager)
    : Window(manager, "", {.modal = true, .layer = LAYER_DIALOGS}) {}

void Prompt::ask(const char *verb, hpsm_window_result_fn *on_path, void *user) {
    title = verb;
    hpsm_window_ask(handle, nullptr, on_path, user);
}

ImGuiWindowFlags Prompt::place() {
    return place_dialog();
}

void Prompt::draw_content() {
    ImGui::SetNextItemWidth(-1);
    give_keys_to("##path");
    ImGui::InputTextWithHint("##path", "The file's path", &path, ImGuiInputTextFlags_AutoSelectAll);
    if ((button((title + " (Enter)").c_str()) || hears(SDLK_RETURN)) && !path.empty()) {
        Path given = {path.c_str()};
        hpsm_window_close(handle, HPSM_PAYLOAD(Path, &given));
    }
    if (button("Cancel (Esc)"))
        hpsm_window_close(handle, nullptr);
}

Toast::Toast(hpsm_windows *manager)
    : Window(manager, "Toast", {.layer = LAYER_TOAST, .passive = true}) {}

void Toast::say(const std::string &message) {
    show(message, ImGui::GetStyleColorVec4(ImGuiCol_Text), 2);
}

void Toast::complain(const std::string &message) {
    std::fprintf(stderr, "editor: %s\n", message.c_str());
    show(message, TROUBLE, 8);
}

void Toast::show(const std::string &message, ImVec4 tint, double seconds) {
    text = message;
    color = tint;
    closes_at = ImGui::GetTime() + seconds;
    hpsm_window_open(handle, nullptr);
}

ImGuiWindowFlags Toast::place() {
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y - 24}, ImGuiCond_Always, {0.5f, 1});
    return ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
           ImGuiWindowFlags_NoInputs;
}

void Toast::draw_content() {
    ImGui::PushTextWrapPos(580);
    ImGui::TextColored(color, "%s", text.c_str());
    ImGui::PopTextWrapPos();
    if (ImGui::GetTime() > closes_at)
        hpsm_window_close(handle, nullptr);
}
