#include "store/settings.h"

#include "rules/world.h"
#include "store/lines.h"

#include <string.h>

static bool read_switch(const char *word, bool *on, struct problem *problem) {
    *on = strcmp(word, "on") == 0;
    return *on || strcmp(word, "off") == 0 || fail(problem, "expected on or off, not \"%s\"", word);
}

static bool read_setting(const struct line *line, void *user, struct problem *problem) {
    struct settings *settings = user;
    const char *name = line->words[0];
    const char *value = line->words[1];
    if (line->count != 2)
        return fail(problem, "expected a name and a value");
    if (strcmp(name, "lives") == 0)
        return (word_to_number(value, MOST_LIVES, &settings->lives) && settings->lives > 0) ||
               fail(problem, "lives must be from 1 to %d, not \"%s\"", MOST_LIVES, value);
    if (strcmp(name, "shake") == 0)
        return read_switch(value, &settings->shake, problem);
    if (strcmp(name, "ticker") == 0)
        return read_switch(value, &settings->ticker, problem);
    if (strcmp(name, "fullscreen") == 0)
        return read_switch(value, &settings->fullscreen, problem);
    return fail(problem, "expected lives, shake, ticker or fullscreen, not \"%s\"", name);
}

bool settings_parse(struct settings *settings, const void *bytes, size_t size,
                    struct problem *problem) {
    struct settings read = *settings;
    if (!lines_read(bytes, size, "settings", read_setting, &read, problem))
        return false;
    *settings = read;
    return true;
}

void settings_print(const struct settings *settings, struct file *file) {
    file->size = 0;
    file_print(file, "hpsm-demo settings 1\nlives %d\nshake %s\nticker %s\nfullscreen %s\n",
               settings->lives, settings->shake ? "on" : "off", settings->ticker ? "on" : "off",
               settings->fullscreen ? "on" : "off");
}
