#include "text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <imgui_internal.h>
#include <memory>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace fs = std::filesystem;

/* A text field goes over all of its text in each frame. */
constexpr size_t LARGEST_TEXT = 4 << 20;

struct CloseFile {
    void operator()(FILE *file) const { std::fclose(file); }
};
using File = std::unique_ptr<FILE, CloseFile>;

static void check(bool worked) {
    if (!worked)
        throw std::system_error(errno, std::generic_category());
}

fs::path real_path(const char *name) {
    std::error_code error;
    fs::path path = fs::weakly_canonical(fs::current_path() / name, error);
    if (error)
        throw std::system_error(error);
    return path;
}

/* A text field replaces or drops what it cannot hold, and saving would make that last. */
static void refuse_what_would_be_damaged(const std::string &text) {
    for (const char *at = text.data(), *end = at + text.size(); at < end;) {
        unsigned character;
        char kept[5];
        std::string_view read(at, static_cast<size_t>(ImTextCharFromUtf8(&character, at, end)));
        if (character == 0 || read != ImTextCharToUtf8(kept, character))
            throw std::runtime_error(
                "Line " + std::to_string(1 + std::count(text.data(), at, '\n')) +
                " is not UTF-8 text, or has a character that this editor cannot keep, such as an "
                "emoji");
        at += read.size();
    }
}

std::optional<std::string> read_text(const fs::path &path, hpsm_load load) {
    struct stat facts;
    if (stat(path.c_str(), &facts) != 0) {
        check(errno == ENOENT);
        return std::nullopt;
    }
    if (!S_ISREG(facts.st_mode))
        throw std::runtime_error("It is a folder or a device, not a file");
    File file(std::fopen(path.c_str(), "rb"));
    check(file != nullptr);

    std::string text;
    char block[1 << 16];
    while (size_t size = std::fread(block, 1, sizeof block, file.get())) {
        if (hpsm_load_cancelled(load))
            throw std::runtime_error("It was closed");
        text.append(block, size);
        if (text.size() > LARGEST_TEXT)
            throw std::runtime_error("It is larger than 4 MB, the most that this editor takes");
        hpsm_load_progress(load, double(text.size()) / double(facts.st_size));
    }
    check(!std::ferror(file.get()));
    refuse_what_would_be_damaged(text);
    return text;
}

/* A rename outlasts a power cut only once its folder is on the disk. Some file systems cannot flush
 * a folder, and one that may not be read cannot be opened for it: neither is a failure. */
static void flush_folder(const fs::path &folder) {
    int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY);
    if (descriptor < 0) {
        check(errno == EACCES);
        return;
    }
    int cause = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    if (cause != 0 && cause != EINVAL)
        throw std::system_error(cause, std::generic_category());
}

/* The text goes into a new file, which takes the old one's name only once it is on the disk. */
void write_text(const fs::path &path, const std::string &text) {
    struct stat old;
    bool replaces = stat(path.c_str(), &old) == 0;
    /* Renaming would get round a file that is read-only. */
    check(!replaces || access(path.c_str(), W_OK) == 0);

    fs::path draft = path.parent_path() / (".editor-" + std::to_string(getpid()));
    File file(std::fopen(draft.c_str(), "wbx"));
    check(file != nullptr);
    try {
        check(!replaces || fchmod(fileno(file.get()), old.st_mode & 0777) == 0);
        check(std::fwrite(text.data(), 1, text.size(), file.get()) == text.size());
        check(std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0);
        check(std::rename(draft.c_str(), path.c_str()) == 0);
    } catch (...) {
        std::remove(draft.c_str());
        throw;
    }
    flush_folder(path.parent_path());
}
