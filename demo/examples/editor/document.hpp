/* A file in a window. It loads on a thread, and does not close with unsaved changes. */
#ifndef DOCUMENT_HPP
#define DOCUMENT_HPP

#include "dialogs.hpp"

#include <filesystem>
#include <functional>

class Document : public Window {
  public:
    /* Opens at once. Its window is transient, so it can be destroyed when that reads as closed. */
    Document(Dialogs &shared, const std::filesystem::path &file, ImVec2 at);

    bool edits(const std::filesystem::path &file) const;
    bool is_unsaved() const;

    /* Asks about its changes. If they are saved or discarded, it closes and calls `then`. */
    void ask_to_close(std::function<void()> then);

  private:
    /* A popup of the document. */
    class Menu : public Window {
      public:
        explicit Menu(Document &owner);
        ImVec2 corner;

      private:
        ImGuiWindowFlags place() override;
        void draw_content() override;

        Document &document;
    };

    static void load(hpsm_load load, const hpsm_payload *payload, void *user);
    static bool may_close(hpsm_window window, void *user);
    static void on_answer(hpsm_window confirm, const hpsm_payload *result, void *user);
    static void on_new_path(hpsm_window prompt, const hpsm_payload *result, void *user);

    bool save_to(const std::filesystem::path &file);
    void save_as();
    ImGuiWindowFlags place() override;
    void draw_content() override;
    void draw_text();

    Dialogs &dialogs;
    std::filesystem::path path;
    ImVec2 first_corner;
    Menu menu;
    std::function<void()> after_closing;
};

#endif
