/* Reads and writes a document's file. Each function throws std::runtime_error, which says why. */
#ifndef TEXT_FILE_HPP
#define TEXT_FILE_HPP

#include <filesystem>
#include <hpsm/window.h>
#include <optional>
#include <string>

/* Follows links, so that a file has one name, and saving replaces the file and not a link to it. */
std::filesystem::path real_path(const char *name);

/* Tells the load how far it has come, and gives up once that is cancelled. Returns nothing
 * for a file that is not there yet. */
std::optional<std::string> read_text(const std::filesystem::path &path, hpsm_load load);

/* Replaces the file whole or not at all. The path comes from real_path(). */
void write_text(const std::filesystem::path &path, const std::string &text);

#endif
