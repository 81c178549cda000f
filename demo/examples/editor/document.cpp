#include "document.hpp"

#include "text_file.hpp"

#include <imgui_stdlib.h>
#include <thread>

namespace fs = std::filesystem;

/* The window's content. */
struct Text {
    std::string now;
    std::string saved;
    bool has_file;
    int cursor = 0;
    bool had_keys = false; /* In the last frame. */
};

static Text *text_of(const Document &document) {
    return static_cast<Text *>(document.status().content);
}

/* The worker has its own copy of the path, so the document may close and go while it reads. */
static void work(hpsm_load load, const fs::path &path) {
    try {
        std::optional<std::string> text = read_text(path, load);
        hpsm_load_finish(load, new Text{text.value_or(""), text.value_or(""), text.has_value()});
    } catch (const std::exception &failure) {
        hpsm_load_fail(load, failure.what());
    }
}

void Document::load(hpsm_load load, const hpsm_payload *, void *user) {
    try {
        std::thread(work, load, of<Document>(user).path).detach();
    } catch (const std::exception &failure) {
        hpsm_load_fail(load, failure.what());
    }
}

static void release(void *text, void *) {
    delete static_cast<Text *>(text);
}

Document::Document(Dialogs &shared, const fs::path &file, ImVec2 at)
    : Window(shared.toast.handle.manager, file.filename(),
             {.transient = true, .load = load, .release = release, .may_close = may_close}),
      dialogs(shared), path(file), first_corner(at), menu(*this) {
    hpsm_window_open(handle, nullptr);
}

bool Document::edits(const fs::path &file) const {
    return path == file && !status().leaving;
}

bool Document::is_unsaved() const {
    const Text *text = text_of(*this);
    return text && text->now != text->saved && !status().leaving;
}

bool Document::may_close(hpsm_window, void *user) {
    Document &document = of<Document>(user);
    if (!document.is_unsaved())
        return true;
    document.ask_to_close([] {});
    return false;
}

void Document::ask_to_close(std::function<void()> then) {
    after_closing = std::move(then);
    dialogs.confirm.ask(title, on_answer, this);
}

void Document::on_answer(hpsm_window, const hpsm_payload *result, void *user) {
    Document &document = *static_cast<Document *>(user);
    const Answer *answer = HPSM_READ(Answer, result);
    if (!answer || (*answer == Answer::SAVE && !document.save_to(document.path)))
        return;
    hpsm_window_force_close(document.handle, nullptr);
    document.after_closing();
}

bool Document::save_to(const fs::path &file) {
    Text &text = *text_of(*this);
    try {
        write_text(file, text.now);
    } catch (const std::exception &failure) {
        dialogs.toast.complain("Cannot save " + file.filename().string() + ": " + failure.what() +
                               ". Try again, or use Save as.");
        return false;
    }
    text.saved = text.now;
    text.has_file = true;
    path = file;
    title = file.filename();
    dialogs.toast.say("Saved " + title);
    return true;
}

void Document::save_as() {
    dialogs.prompt.ask("Save as", on_new_path, this);
}

void Document::on_new_path(hpsm_window, const hpsm_payload *result, void *user) {
    Document &document = *static_cast<Document *>(user);
    const Path *given = HPSM_READ(Path, result);
    if (!given)
        return;
    try {
        fs::path file = real_path(given->text);
        if (file != document.path && fs::exists(file))
            throw std::runtime_error("It exists already. Choose another name");
        document.save_to(file);
    } catch (const std::exception &failure) {
        document.dialogs.toast.complain(std::string("Cannot save as ") + given->text + ": " +
                                        failure.what() + ".");
    }
}

ImGuiWindowFlags Document::place() {
    ImGui::SetNextWindowPos(first_corner, ImGuiCond_Once);
    ImGui::SetNextWindowSize({600, 380}, ImGuiCond_Once);
    ImGui::SetNextWindowSizeConstraints({300, 200}, ImGui::GetIO().DisplaySize);
    return is_unsaved() ? ImGuiWindowFlags_UnsavedDocument : ImGuiWindowFlags_None;
}

void Document::draw_content() {
    hpsm_window_status now = status();
    if (now.loaded) {
        draw_text();
    } else if (*now.error) {
        ImGui::TextColored(TROUBLE, "Cannot read this file");
        ImGui::TextWrapped("%s.", now.error);
        if (ImGui::Button("Try again (Enter)") || hears(SDLK_RETURN))
            hpsm_window_retry(handle);
    } else {
        ImGui::TextDisabled("Loading");
        ImGui::ProgressBar(static_cast<float>(now.progress));
    }
}

/* ImGui has one cursor for all text fields, so each document keeps its own. */
static int keep_cursor(ImGuiInputTextCallbackData *field) {
    Text &text = *static_cast<Text *>(field->UserData);
    if (!text.had_keys && !ImGui::IsAnyMouseDown())
        field->CursorPos = text.cursor;
    text.cursor = field->CursorPos;
    return 0;
}

void Document::draw_text() {
    Text *text = text_of(*this);
    ImGui::Button("File");
    menu.corner = {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 4};
    if (ImGui::IsItemClicked())
        hpsm_window_open(menu.handle, nullptr);
    ImGui::SameLine();
    ImGui::TextDisabled("%s%s", text->has_file ? "" : "New file: ", path.c_str());

    ImGui::PushFont(fixed_font());
    give_keys_to("##text");
    ImGui::InputTextMultiline(
        "##text", &text->now, {-1, -1},
        ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways, keep_cursor, text);
    text->had_keys = ImGui::IsItemActive();
    ImGui::PopFont();

    if (hears(SDLK_s, KMOD_CTRL))
        save_to(path);
}

Document::Menu::Menu(Document &owner)
    : Window(owner.handle.manager, "File menu", {.parent = owner.handle}), document(owner) {}

ImGuiWindowFlags Document::Menu::place() {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize({200, 0});
    return ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;
}

void Document::Menu::draw_content() {
    bool saves = ImGui::MenuItem("Save", "Ctrl+S") || hears(SDLK_s, KMOD_CTRL);
    bool renames = ImGui::MenuItem("Save as...");
    bool closes = ImGui::MenuItem("Close");
    bool clicked_outside = ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                           !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (saves || renames || closes || clicked_outside)
        hpsm_window_close(handle, nullptr);
    if (saves)
        document.save_to(document.path);
    if (renames)
        document.save_as();
    if (closes)
        hpsm_window_close(document.handle, nullptr);
}
