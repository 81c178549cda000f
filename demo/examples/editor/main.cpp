/* A text editor on Dear ImGui 1.86, whose windows are run by the window kit. It opens the files
 * that it is given, and prints each move of each window. To build it, copy this folder and run:
 *
 *     c++ -std=c++20 *.cpp -pthread $(pkg-config --cflags --libs hpsm imgui sdl2 fontconfig) */
#include "document.hpp"
#include "text_file.hpp"

#include <algorithm>
#include <cstdio>
#include <list>

constexpr float TOOLBAR_HEIGHT = 56;

/* The toolbar, and the documents that it opens. */
class Editor : public Window {
  public:
    explicit Editor(hpsm_windows *manager);
    void open(const char *name);
    void run();

  private:
    static void on_path(hpsm_window prompt, const hpsm_payload *result, void *user);

    void quit();
    ImGuiWindowFlags place() override;
    void draw_content() override;

    Dialogs dialogs;
    std::list<Document> documents;
    unsigned opened = 0;
    bool running = true;
};

Editor::Editor(hpsm_windows *manager)
    : Window(manager, "Toolbar", {.pinned = true, .layer = LAYER_TOOLBAR, .passive = true}),
      dialogs(manager) {
    hpsm_window_open(handle, nullptr);
}

void Editor::open(const char *name) {
    try {
        std::filesystem::path file = real_path(name);
        for (Document &document : documents) {
            if (document.edits(file)) {
                hpsm_window_raise(document.handle);
                return;
            }
        }
        float step = static_cast<float>(opened++ % 4);
        documents.emplace_back(dialogs, file, ImVec2(40 + 90 * step, 80 + 40 * step));
    } catch (const std::exception &failure) {
        dialogs.toast.complain(std::string("Cannot open ") + name + ": " + failure.what() + ".");
    }
}

void Editor::on_path(hpsm_window, const hpsm_payload *result, void *user) {
    if (const Path *given = HPSM_READ(Path, result))
        static_cast<Editor *>(user)->open(given->text);
}

/* Asks about one unsaved document, and comes back here unless the user cancels. */
void Editor::quit() {
    hpsm_window_close(dialogs.prompt.handle, nullptr);
    for (Document &document : documents) {
        if (document.is_unsaved()) {
            hpsm_window_raise(document.handle);
            document.ask_to_close([this] { quit(); });
            return;
        }
    }
    running = false;
}

ImGuiWindowFlags Editor::place() {
    /* Its rounded corners lie off the screen. */
    ImGui::SetNextWindowPos({-4, -4});
    ImGui::SetNextWindowSize({ImGui::GetIO().DisplaySize.x + 8, TOOLBAR_HEIGHT});
    return ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;
}

void Editor::draw_content() {
    if (ImGui::Button("Open (Ctrl+O)") || (status().interactive && pressed(SDLK_o, KMOD_CTRL)))
        dialogs.prompt.ask("Open", on_path, this);
    ImGui::SameLine();
    if (ImGui::Button("Quit (Ctrl+Q)") || pressed(SDLK_q, KMOD_CTRL))
        quit();
    ImGui::SameLine(0, 20);
    ImGui::TextDisabled("Esc closes the top window.");
}

void Editor::run() {
    hpsm_windows *manager = handle.manager;
    while (running) {
        /* ImGui needs a few frames a second even when the kit has nothing to do. */
        if (!begin_frame(std::clamp(hpsm_windows_next_deadline(manager), 0.005, 0.05)))
            quit();
        hpsm_windows_update(manager, ImGui::GetIO().DeltaTime);
        if (pressed(SDLK_ESCAPE))
            hpsm_windows_back(manager);
        draw_windows(manager);
        end_frame();
        documents.remove_if(
            [](const Document &document) { return document.status().state == HPSM_WINDOW_CLOSED; });
    }
    hpsm_windows_close_all(manager);
}

static void print_move(hpsm_window window, const hpsm_move *move, void *) {
    hpsm_window_status status = hpsm_window_status_of(window);
    bool failed = move->to == HPSM_WINDOW_FAILED;
    std::printf("%s: %s%s%s\n", Window::of(status.user).title.c_str(),
                hpsm_state_name(hpsm_machine_chart(move->machine), move->to), failed ? ": " : "",
                failed ? status.error : "");
    std::fflush(stdout);
}

static void edit(char **files) {
    hpsm_error error;
    hpsm_windows_desc desc = {.capacity = 128, .on_state_changed = print_move};
    hpsm_windows *manager = hpsm_windows_create(&desc, &error);
    if (!manager)
        throw std::runtime_error(error.message);
    {
        Editor editor(manager);
        while (*files)
            editor.open(*files++);
        editor.run();
    }
    /* A worker may not yet have seen that its load was cancelled. */
    while (hpsm_windows_destroy(manager) == HPSM_E_BUSY)
        SDL_Delay(10);
}

int main(int, char **argv) {
    try {
        open_screen();
        edit(argv + 1);
        close_screen();
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "editor: %s\n", failure.what());
        return 1;
    }
    return 0;
}
