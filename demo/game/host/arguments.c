#include "host/arguments.h"

#include <getopt.h>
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
    "  --trace FILE   write a trace of every machine for hpsm view; - is standard output\n"
    "  -h, --help     show this help\n"
    "  --version      show the version\n"
    "\n"
    "Arrows run, Space jumps, Esc pauses, H shows every key, and F1 opens the inspector.\n";

/* Past every letter, as these have no short form. */
enum { LOG = 256, TOUR, FONT, RECORD, REPLAY, TRACE, SHOW_VERSION };

static const struct option options[] = {
    {"log", no_argument, NULL, LOG},
    {"tour", required_argument, NULL, TOUR},
    {"font", required_argument, NULL, FONT},
    {"record", required_argument, NULL, RECORD},
    {"replay", required_argument, NULL, REPLAY},
    {"trace", required_argument, NULL, TRACE},
    {"t", required_argument, NULL, TOUR}, /* Version 1.0.0 took it for --tour. */
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, SHOW_VERSION},
    {0},
};

static const char *name_of(int value) {
    const struct option *option = options;
    while (option->name && option->val != value)
        option++;
    return option->name;
}

/* getopt_long takes any next word as the value, but in `--tour --log` the path was forgotten. */
static bool take_path(int option, const char *last_word, const char **path,
                      struct problem *problem) {
    if (!*optarg || (optarg == last_word && strncmp(optarg, "--", 2) == 0))
        return fail(problem, "--%s needs a path", name_of(option));
    *path = optarg;
    return true;
}

static bool take_option(struct arguments *arguments, int option, const char *last_word,
                        struct problem *problem) {
    switch (option) {
    case LOG:
        arguments->log = true;
        return true;
    case 'h':
        arguments->help = true;
        return true;
    case SHOW_VERSION:
        arguments->version = true;
        return true;
    case TOUR:
        return take_path(option, last_word, &arguments->tour, problem);
    case FONT:
        return take_path(option, last_word, &arguments->font, problem);
    case RECORD:
        return take_path(option, last_word, &arguments->record, problem);
    case REPLAY:
        return take_path(option, last_word, &arguments->replay, problem);
    case TRACE:
        return take_path(option, last_word, &arguments->trace, problem);
    case ':':
        return fail(problem, "--%s needs a path", name_of(optopt));
    default:
        if (name_of(optopt))
            return fail(problem, "--%s takes no value", name_of(optopt));
        if (optopt)
            return fail(problem, "unknown option -%c", optopt);
        return fail(problem, "unknown option %s", last_word);
    }
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv, struct problem *problem) {
    *arguments = (struct arguments){0};
    /* The colon keeps getopt_long from printing messages of its own. */
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;)
        if (!take_option(arguments, option, argv[optind - 1], problem))
            return false;
    if (optind < argc)
        return fail(problem, "unknown argument %s", argv[optind]);
    if (arguments->log && arguments->trace && strcmp(arguments->trace, "-") == 0)
        return fail(problem, "--log cannot share standard output with --trace");
    return !arguments->replay || !(arguments->tour || arguments->record) ||
           fail(problem, "--replay cannot be used with --tour or --record");
}
