#include "screen.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <fontconfig/fontconfig.h>
#include <stdexcept>
#include <string>

static SDL_Window *window;
static SDL_GLContext context;
static SDL_Keysym key_of_frame;

static void add_font(const char *name) {
    /* Latin, Greek, Cyrillic, punctuation and currency signs. */
    static const ImWchar ranges[] = {0x20, 0x52f, 0x2010, 0x20bf, 0};
    FcPattern *wanted = FcNameParse(reinterpret_cast<const FcChar8 *>(name));
    FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *font = FcFontMatch(nullptr, wanted, &result);
    FcChar8 *file;
    bool found = font && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch;
    if (found)
        ImGui::GetIO().Fonts->AddFontFromFileTTF(reinterpret_cast<char *>(file), 17, nullptr,
                                                 ranges);
    FcPatternDestroy(font);
    FcPatternDestroy(wanted);
    if (!found)
        throw std::runtime_error("found no font. Install one, such as DejaVu");
}

static void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {14, 12};
    style.FramePadding = {12, 7};
    style.ItemSpacing = {8, 10};
    style.WindowRounding = 8;
    style.FrameRounding = 5;
    style.Colors[ImGuiCol_WindowBg] = {0.16f, 0.17f, 0.21f, 1};
    style.Colors[ImGuiCol_FrameBg] = {0.10f, 0.11f, 0.14f, 1};
    style.Colors[ImGuiCol_TitleBg] = {0.21f, 0.23f, 0.28f, 1};
    style.Colors[ImGuiCol_Button] = {0.26f, 0.28f, 0.35f, 1};
    style.Colors[ImGuiCol_ButtonHovered] = ACCENT;
    style.Colors[ImGuiCol_PlotHistogram] = ACCENT;
    style.Colors[ImGuiCol_TextDisabled] = {0.62f, 0.65f, 0.72f, 1};
}

void open_screen() {
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("hpsm editor", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                  960, 600, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (window)
        context = SDL_GL_CreateContext(window);
    if (!context)
        throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
    /* With no display, SDL makes a window that nobody can see or close. */
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        throw std::runtime_error("cannot open a window: there is no display");
    SDL_SetWindowMinimumSize(window, 640, 400);
    SDL_GL_SetSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_style();
    add_font("sans-serif:fontformat=TrueType");
    add_font("monospace:fontformat=TrueType");
    FcFini();
    if (!ImGui_ImplSDL2_InitForOpenGL(window, context) || !ImGui_ImplOpenGL3_Init())
        throw std::runtime_error("cannot draw: Dear ImGui needs OpenGL 3");
}

void close_screen() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

static void take_key(const SDL_Event &event) {
    const SDL_Keysym &key = event.key.keysym;
    if (event.type == SDL_KEYDOWN)
        key_of_frame = key;
    /* Given Escape, a text field would undo all that was typed in it. */
    if (key.sym != SDLK_ESCAPE)
        ImGui_ImplSDL2_ProcessEvent(&event);
    /* The backend reads these as they are now, which may be several keys later. */
    ImGui::GetIO().KeyCtrl = key.mod & KMOD_CTRL;
    ImGui::GetIO().KeyShift = key.mod & KMOD_SHIFT;
}

/* Dear ImGui 1.86 has no queue, so it would miss a key that goes down and up within one frame. Each
 * frame therefore takes one key or click, and leaves the rest in SDL's queue. */
static bool take_input() {
    key_of_frame = {};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT:
            return false;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if (event.key.repeat)
                break;
            take_key(event);
            return true;
        case SDL_TEXTINPUT:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            ImGui_ImplSDL2_ProcessEvent(&event);
            return true;
        default:
            ImGui_ImplSDL2_ProcessEvent(&event);
        }
    }
    return true;
}

bool begin_frame(double seconds) {
    SDL_WaitEventTimeout(nullptr, static_cast<int>(seconds * 1000));
    bool stays = take_input();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize,
                                                  IM_COL32(18, 20, 26, 255));
    return stays;
}

void end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window);
}

bool pressed(SDL_Keycode key, SDL_Keymod modifier) {
    return key_of_frame.sym == key && !(key_of_frame.mod & KMOD_CTRL) == !(modifier & KMOD_CTRL);
}

ImFont *fixed_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}
