#include "window.hpp"

#include <imgui_internal.h>
#include <stdexcept>
#include <vector>

/* With these, ImGui leaves the order and the focus alone. */
constexpr ImGuiWindowFlags LED_BY_KIT = ImGuiWindowFlags_NoBringToFrontOnFocus |
                                        ImGuiWindowFlags_NoFocusOnAppearing |
                                        ImGuiWindowFlags_NoNavFocus | ImGuiWindowFlags_NoCollapse;

Window::Window(hpsm_windows *manager, std::string caption, hpsm_window_desc desc)
    : title(std::move(caption)), modal(desc.modal) {
    desc.user = this;
    /* What is pinned is there from the start. */
    desc.open_time = desc.close_time = desc.pinned ? 0 : 0.2;
    hpsm_error error;
    handle = hpsm_windows_add(manager, &desc, &error);
    if (!handle.id)
        throw std::runtime_error(error.message);
}

bool Window::hears(SDL_Keycode key, SDL_Keymod modifier) const {
    return status().focused && pressed(key, modifier);
}

void Window::give_keys_to(const char *field) const {
    ImGuiID id = ImGui::GetID(field);
    if (!status().focused && ImGui::GetActiveID() == id)
        ImGui::ClearActiveID();
    /* SetKeyboardFocusHere() would take a frame longer, and lose the key of a fast typist. */
    if (status().focused && !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown())
        ImGui::GetCurrentContext()->NavActivateInputId = id;
}

/* Fades what a window and its children have drawn, and shrinks it towards the window's middle. */
static void animate(ImGuiWindow *window, float amount) {
    ImVec2 middle = window->RootWindow->Rect().GetCenter();
    auto shrink = [&](float &x, float &y) {
        x = ImLerp(middle.x, x, 0.9f + 0.1f * amount);
        y = ImLerp(middle.y, y, 0.9f + 0.1f * amount);
    };
    for (ImDrawVert &vertex : window->DrawList->VtxBuffer) {
        shrink(vertex.pos.x, vertex.pos.y);
        ImColor color(vertex.col);
        color.Value.w *= amount;
        vertex.col = color;
    }
    for (ImDrawCmd &command : window->DrawList->CmdBuffer) {
        shrink(command.ClipRect.x, command.ClipRect.y);
        shrink(command.ClipRect.z, command.ClipRect.w);
    }
    for (ImGuiWindow *child : window->DC.ChildWindows)
        animate(child, amount);
}

/* Darkens all that has been drawn so far. */
static void draw_shade(const std::string &id, float amount) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin((id + " shade").c_str(), nullptr,
                 LED_BY_KIT | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoInputs);
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    ImGui::GetWindowDrawList()->PushClipRectFullScreen();
    ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize,
                                              ImColor(0.0f, 0.0f, 0.0f, 0.5f * amount));
    ImGui::GetWindowDrawList()->PopClipRect();
    ImGui::End();
}

void Window::draw() {
    hpsm_window_status now = status();
    float openness = static_cast<float>(now.openness);
    float eased = openness * openness * (3 - 2 * openness);
    std::string id = "###" + std::to_string(handle.id);
    if (modal)
        draw_shade(id, eased);

    ImGuiWindowFlags flags = place() | LED_BY_KIT;
    if (!now.interactive)
        flags |= ImGuiWindowFlags_NoInputs;
    ImVec4 bar = now.focused ? ACCENT : ImGui::GetStyleColorVec4(ImGuiCol_TitleBg);
    ImGui::PushStyleColor(ImGuiCol_TitleBg, bar);
    ImGui::PushStyleColor(ImGuiCol_TitleBgActive, bar);
    bool stays = true;
    ImGui::Begin((title + id).c_str(), &stays, flags);
    ImGui::PopStyleColor(2);

    ImGuiWindow *drawn = ImGui::GetCurrentWindow();
    ImGui::BringWindowToDisplayFront(drawn);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                               ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        hpsm_window_raise(handle);
    draw_content();
    ImGui::End();
    /* A text field is a child window, which would go on taking the mouse. */
    for (ImGuiWindow *child : drawn->DC.ChildWindows)
        child->Flags |= flags & ImGuiWindowFlags_NoInputs;
    if (openness < 1)
        animate(drawn, eased);
    if (!stays)
        hpsm_window_close(handle, nullptr);
}

void draw_windows(const hpsm_windows *manager) {
    /* Drawing a window also acts on its buttons, which may change the order. */
    std::vector<Window *> order;
    for (hpsm_window window; hpsm_windows_visible(manager, order.size(), &window);)
        order.push_back(&Window::of(hpsm_window_status_of(window).user));
    for (Window *window : order)
        window->draw();
}
