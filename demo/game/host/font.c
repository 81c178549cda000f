#define _POSIX_C_SOURCE 200809L

#include "host/font.h"

#include <SDL_ttf.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 4 };

/* Best first. Any other font with Latin letters comes after these. */
static const char *const favourites[] = {
    "DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "Ubuntu-B.ttf",
    "FreeSansBold.ttf",    "Arial Bold.ttf",    "DejaVuSans.ttf",          "Helvetica.ttc"};

struct search {
    char *best;
    size_t rank;
};

static size_t rank_of(const char *name) {
    size_t rank = 0;
    while (rank < SDL_arraysize(favourites) && strcmp(name, favourites[rank]) != 0)
        rank++;
    return rank;
}

static bool is_font_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (SDL_strcasecmp(dot, ".ttf") == 0 || SDL_strcasecmp(dot, ".otf") == 0 ||
                   SDL_strcasecmp(dot, ".ttc") == 0);
}

static bool has_letters(const char *path) {
    TTF_Font *font = TTF_OpenFont(path, 16);
    if (!font)
        return false;
    bool found = TTF_GlyphIsProvided(font, 'a') && TTF_GlyphIsProvided(font, '0');
    TTF_CloseFont(font);
    return found;
}

static void search_folder(struct search *search, const char *folder, int depth) {
    DIR *listing = depth <= DEEPEST_FOLDER ? opendir(folder) : NULL;
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char path[LONGEST_PATH];
        struct problem too_long;
        if (entry->d_name[0] == '.' || !folder_path(path, folder, entry->d_name, &too_long))
            continue;
        if (!is_font_name(entry->d_name)) {
            search_folder(search, path, depth + 1);
        } else if (rank_of(entry->d_name) < search->rank && has_letters(path)) {
            search->rank = rank_of(entry->d_name);
            memcpy(search->best, path, LONGEST_PATH);
        }
    }
    closedir(listing);
}

bool font_find_in(const char *const *folders, char path[LONGEST_PATH], struct problem *problem) {
    struct search search = {path, SIZE_MAX};
    for (; *folders; folders++)
        search_folder(&search, *folders, 0);
    return search.rank != SIZE_MAX ||
           fail(problem, "found no font: install one, such as the package fonts-dejavu-core, or "
                         "name a TrueType file with --font");
}

bool font_find(char path[LONGEST_PATH], struct problem *problem) {
    const char *home = getenv("HOME");
    char own[2][LONGEST_PATH];
    snprintf(own[0], LONGEST_PATH, "%s/.local/share/fonts", home ? home : "");
    snprintf(own[1], LONGEST_PATH, "%s/.fonts", home ? home : "");
    const char *const folders[] = {"/usr/share/fonts",
                                   "/usr/local/share/fonts",
                                   "/System/Library/Fonts",
                                   "/Library/Fonts",
                                   own[0],
                                   own[1],
                                   NULL};
    return font_find_in(folders, path, problem);
}
