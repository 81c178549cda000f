#include "host/arguments.h"

#include <string.h>

const char usage[] =
    "usage: hpsm-demo [OPTION...]\n"
    "Last Light, a small platformer that runs on hpsm's state machines.\n"
    "\n"
    "  --log          print each move of the flow, the windows and the connection\n"
    "  --tour DIR     play a fixed script with no display, saving a PNG of each screen in DIR\n"
    "  --font FILE    use this font instead of finding one\n"
    "  --record FILE  record the session\n"
    "  --replay FILE  play a recording, and check that it makes the same moves\n"
    "  -h, --help     show this help\n"
    "  --version      show the version\n"
    "\n"
    "Arrows run, Space jumps, Esc pauses, H shows every key, and F1 opens the inspector.\n";

struct option {
    const char *name;
    bool *flag;
    const char **path;
};

/* A path follows an equals sign, or is the next word. */
static bool take_option(const struct option *option, char ***word, struct problem *problem) {
    const char *rest = **word + strlen(option->name);
    if (option->flag) {
        *option->flag = true;
        return !*rest || fail(problem, "%s takes no value", option->name);
    }
    const char *path = *rest ? rest + 1 : *++*word;
    if (!path || !*path || (!*rest && strncmp(path, "--", 2) == 0))
        return fail(problem, "%s needs a path", option->name);
    *option->path = path;
    return true;
}

static const struct option *find_option(const struct option *option, const char *word) {
    size_t length = strcspn(word, "=");
    for (; option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0)
            return option;
    return NULL;
}

bool arguments_parse(struct arguments *arguments, char **words, struct problem *problem) {
    const struct option options[] = {
        {"--log", .flag = &arguments->log},
        {"--tour", .path = &arguments->tour},
        {"--font", .path = &arguments->font},
        {"--record", .path = &arguments->record},
        {"--replay", .path = &arguments->replay},
        {"--help", .flag = &arguments->help},
        {"-h", .flag = &arguments->help},
        {"--version", .flag = &arguments->version},
        {0},
    };
    *arguments = (struct arguments){0};
    for (char **word = words; *word; word++) {
        const struct option *option = find_option(options, *word);
        if (!option)
            return fail(problem, "unknown %s %s", **word == '-' ? "option" : "argument", *word);
        if (!take_option(option, &word, problem))
            return false;
    }
    return !arguments->replay || !(arguments->tour || arguments->record) ||
           fail(problem, "--replay cannot be used with --tour or --record");
}
