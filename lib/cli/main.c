/* Reads the command line. */
#include "cli.h"
#include "terminal.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: hpsm run [OPTION]... CHART < SCRIPT\n"
    "       hpsm check [OPTION]... CHART...\n"
    "       hpsm draw [OPTION]... CHART\n"
    "       hpsm gen [OPTION]... CHART -o NAME\n"
    "       hpsm view [OPTION]... CHART|TRACE\n"
    "Runs, checks, draws and shows statecharts kept in SCXML files, and turns them into C.\n"
    "\n"
    "run: prints the active states at the start and after each line of input.\n"
    "  --initial STATE         start there, and not where the chart does (check takes it too)\n"
    "  --hooks                 also print each enter, exit, pause and resume\n"
    "  --guard NAME            make a named guard true from the start\n"
    "  --trace[=text|json]     print every step on standard error\n"
    "  --save FILE             write a snapshot at the end of input, not over CHART or SCRIPT\n"
    "  --restore FILE          begin from a snapshot, in place of starting\n"
    "A line of input is one of:\n"
    "  EVENT                   send the event (also: send EVENT)\n"
    "  +N                      let N milliseconds pass\n"
    "  ? EVENT                 say what the event would do; ? alone explains the timeouts\n"
    "  set NAME, unset NAME    make a named guard true, or false\n"
    "  start again             stop the machine and start it\n"
    "\n"
    "check: reports errors, states never entered, transitions that never fire, and dead ends.\n"
    "It finds misspelt events too, if <scxml> lists them: hpsm:events=\"play back key.*\".\n"
    "  --home STATE            fail if STATE can be left for good, and print a script that does "
    "so\n"
    "  --may-finish            count a top-level final state as home\n"
    "  --trust-hooks           assume that the C hooks which the chart names make no moves\n"
    "  --max-configurations N  stop the search there (default 250000)\n"
    "  --strict                fail on a warning too\n"
    "\n"
    "draw: writes a diagram to standard output.\n"
    "  --format dot|mermaid    for Graphviz (the default), or for Mermaid\n"
    "  --subtree STATE         draw only STATE and what it holds\n"
    "  --levels N              draw only N levels of states\n"
    "\n"
    "gen: writes the chart as C that needs only libhpsm.\n"
    "  -o, --output NAME       write NAME.h and NAME.c, which give NAME_chart_create()\n"
    "  --types HEADER          include HEADER, for the types in hpsm:data and hpsm:payload\n"
    "  --log FUNCTION          have each <log> call FUNCTION; without this it does nothing\n"
    "\n"
    "view: runs a chart in the browser, or follows a program's trace there (- is standard input).\n"
    "It takes --initial, --guard, --subtree, --levels, and the options of check except --strict.\n"
    "  --port N                listen on port N of 127.0.0.1 (default: any that is free)\n"
    "  -o, --output PAGE.html  write one self-contained page, in place of serving\n"
    "\n"
    "  -h, --help              print this\n"
    "  --version               print the version\n"
    "\n"
    "Exit status: 0; 1 for a chart that is refused or fails; 2 for bad usage. See also: man hpsm\n";

enum option_code {
    OPTION_HELP = 'h',
    OPTION_OUTPUT = 'o',
    OPTION_VERSION = 256,
    OPTION_HOOKS,
    OPTION_GUARD,
    OPTION_TRACE,
    OPTION_SAVE,
    OPTION_RESTORE,
    OPTION_INITIAL,
    OPTION_HOME,
    OPTION_MAY_FINISH,
    OPTION_TRUST_HOOKS,
    OPTION_MAX_CONFIGURATIONS,
    OPTION_STRICT,
    OPTION_FORMAT,
    OPTION_SUBTREE,
    OPTION_LEVELS,
    OPTION_PORT,
    OPTION_TYPES,
    OPTION_LOG
};

static const struct option all_options[] = {
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"hooks", no_argument, NULL, OPTION_HOOKS},
    {"guard", required_argument, NULL, OPTION_GUARD},
    {"trace", optional_argument, NULL, OPTION_TRACE},
    /* These abbreviations mean --trace, though --trust-hooks begins with them too. */
    {"t", optional_argument, NULL, OPTION_TRACE},
    {"tr", optional_argument, NULL, OPTION_TRACE},
    {"save", required_argument, NULL, OPTION_SAVE},
    {"restore", required_argument, NULL, OPTION_RESTORE},
    {"initial", required_argument, NULL, OPTION_INITIAL},
    {"home", required_argument, NULL, OPTION_HOME},
    {"may-finish", no_argument, NULL, OPTION_MAY_FINISH},
    {"trust-hooks", no_argument, NULL, OPTION_TRUST_HOOKS},
    {"max-configurations", required_argument, NULL, OPTION_MAX_CONFIGURATIONS},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"subtree", required_argument, NULL, OPTION_SUBTREE},
    {"levels", required_argument, NULL, OPTION_LEVELS},
    {"output", required_argument, NULL, OPTION_OUTPUT},
    {"port", required_argument, NULL, OPTION_PORT},
    {"types", required_argument, NULL, OPTION_TYPES},
    {"log", required_argument, NULL, OPTION_LOG},
    {NULL, 0, NULL, 0},
};

#ifndef HAVE_VIEW
enum status view_command(const struct options *options) {
    (void)options;
    say(stderr, "hpsm", 0, "error",
        "this hpsm was built without view: on any system but Windows, install libmicrohttpd and "
        "cJSON with their headers, and Graphviz, then configure and build hpsm again");
    return STATUS_FAILED;
}
#endif

struct command {
    const char *name;
    enum status (*run)(const struct options *options);
    int options[12]; /* Ends in 0. */
    bool takes_many_charts;
};

static const struct command commands[] = {
    {"run",
     run_command,
     {OPTION_HOOKS, OPTION_GUARD, OPTION_TRACE, OPTION_SAVE, OPTION_RESTORE, OPTION_INITIAL},
     false},
    {"check",
     check_command,
     {OPTION_INITIAL, OPTION_HOME, OPTION_MAY_FINISH, OPTION_TRUST_HOOKS, OPTION_MAX_CONFIGURATIONS,
      OPTION_STRICT},
     true},
    {"draw", draw_command, {OPTION_FORMAT, OPTION_SUBTREE, OPTION_LEVELS}, false},
    {"gen", gen_command, {OPTION_OUTPUT, OPTION_TYPES, OPTION_LOG}, false},
    {"view",
     view_command,
     {OPTION_OUTPUT, OPTION_PORT, OPTION_SUBTREE, OPTION_LEVELS, OPTION_GUARD, OPTION_INITIAL,
      OPTION_HOME, OPTION_MAY_FINISH, OPTION_TRUST_HOOKS, OPTION_MAX_CONFIGURATIONS},
     false},
};

#define COMMAND_NAMES "run, check, draw, gen or view"

static enum status misuse(const char *what, const char *word) {
    if (what)
        say(stderr, "hpsm", 0, "error", "%s%s", what, word);
    fputs("Try 'hpsm --help'.\n", stderr);
    return STATUS_USAGE;
}

static enum status read_count(const char *complaint, const char *text, size_t most, size_t *count) {
    char *end = NULL;
    errno = 0;
    *count = text[0] >= '0' && text[0] <= '9' ? strtoul(text, &end, 10) : 0;
    if (*count == 0 || *count > most || *end || errno)
        return misuse(complaint, text);
    return STATUS_OK;
}

static enum status read_trace(const char *form, struct options *options) {
    options->trace = true;
    options->json = form && strcmp(form, "json") == 0;
    if (form && !options->json && strcmp(form, "text") != 0)
        return misuse("--trace takes text or json, not ", form);
    return STATUS_OK;
}

static enum status read_format(const char *format, struct options *options) {
    options->notation = strcmp(format, "mermaid") == 0 ? HPSM_MERMAID : HPSM_DOT;
    if (options->notation == HPSM_DOT && strcmp(format, "dot") != 0)
        return misuse("--format takes dot or mermaid, not ", format);
    return STATUS_OK;
}

static enum status read_option(int code, const char *value, struct options *options) {
    switch (code) {
    case OPTION_HOOKS:
        options->hooks = true;
        break;
    case OPTION_GUARD:
        options->guards = grow(options->guards, options->guard_count, sizeof *options->guards);
        options->guards[options->guard_count++] = value;
        break;
    case OPTION_TRACE:
        return read_trace(value, options);
    case OPTION_SAVE:
        options->save = value;
        break;
    case OPTION_RESTORE:
        options->restore = value;
        break;
    case OPTION_INITIAL:
        options->initial = value;
        break;
    case OPTION_HOME:
        options->home = value;
        break;
    case OPTION_MAY_FINISH:
        options->may_finish = true;
        break;
    case OPTION_TRUST_HOOKS:
        options->trust_hooks = true;
        break;
    case OPTION_MAX_CONFIGURATIONS:
        return read_count("--max-configurations takes a whole number from 1, not ", value, SIZE_MAX,
                          &options->max_configurations);
    case OPTION_LEVELS:
        return read_count("--levels takes a whole number from 1, not ", value, UINT32_MAX,
                          &options->levels);
    case OPTION_PORT:
        return read_count("--port takes a number from 1 to 65535, not ", value, UINT16_MAX,
                          &options->port);
    case OPTION_SUBTREE:
        options->subtree = value;
        break;
    case OPTION_OUTPUT:
        options->output = value;
        break;
    case OPTION_TYPES:
        options->type_headers =
            grow(options->type_headers, options->type_header_count, sizeof *options->type_headers);
        options->type_headers[options->type_header_count++] = value;
        break;
    case OPTION_LOG:
        options->log = value;
        break;
    case OPTION_STRICT:
        options->strict = true;
        break;
    default:
        return read_format(value, options);
    }
    return STATUS_OK;
}

static enum status tell_about(int code) {
    if (code == OPTION_HELP)
        fputs(usage, stdout);
    else
        printf("hpsm %d.%d.%d\n", HPSM_VERSION_MAJOR, HPSM_VERSION_MINOR, HPSM_VERSION_PATCH);
    return STATUS_OK;
}

static const struct command *find_command(const char *name) {
    for (size_t i = 0; i < HPSM_COUNT(commands); i++)
        if (strcmp(name, commands[i].name) == 0)
            return &commands[i];
    return NULL;
}

static bool takes_option(const struct command *command, int code) {
    for (const int *option = command->options; *option; option++)
        if (*option == code)
            return true;
    return false;
}

static const char *option_name(int code) {
    const struct option *option = all_options;
    while (option->val != code)
        option++;
    return option->name;
}

static enum status start(const struct command *command, const struct options *options) {
    if (!command && options->chart_count > 0)
        return misuse("the command must be " COMMAND_NAMES ", not ", options->charts[0]);
    if (!command)
        return misuse("name a command: " COMMAND_NAMES, "");
    const bool takes_trace = options->takes_trace;
    if (options->chart_count == 0)
        return misuse(takes_trace ? "name a chart or a trace to " : "name a chart to ",
                      command->name);
    if (options->chart_count > 1 && !command->takes_many_charts)
        return misuse(takes_trace ? "name only one chart or trace to " : "name only one chart to ",
                      command->name);
    return would_overwrite_input(options) ? STATUS_USAGE : command->run(options);
}

static enum status dispatch(int argc, char **argv, struct options *options) {
    const struct command *command = argc > 1 ? find_command(argv[1]) : NULL;
    if (command) {
        argv[1] = argv[0];
        argv++;
        argc--;
    }
    for (int code; (code = getopt_long(argc, argv, "ho:", all_options, NULL)) != -1;) {
        if (code == '?')
            return misuse(NULL, NULL);
        if (code == OPTION_HELP || code == OPTION_VERSION)
            return tell_about(code);
        if (!command)
            return misuse("name a command, " COMMAND_NAMES ", before --", option_name(code));
        if (!takes_option(command, code))
            return misuse("this command has no option --", option_name(code));
        if (read_option(code, optarg, options) != STATUS_OK)
            return STATUS_USAGE;
    }
    options->charts = argv + optind;
    options->chart_count = argc > optind ? (size_t)(argc - optind) : 0;
    options->reads_script = command && command->run == run_command;
    options->takes_trace = command && command->run == view_command;
    if (command && command->run == gen_command) { /* Its --output is no file's whole name. */
        options->stem = options->output;
        options->output = NULL;
    }
    return start(command, options);
}

int main(int argc, char **argv) {
    pass_bytes_unchanged();
    struct options options = {0};
    enum status status = dispatch(argc, argv, &options);
    free(options.guards);
    free(options.type_headers);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        say(stderr, "hpsm", 0, "error", "cannot write to standard output");
        status = worse(status, STATUS_FAILED);
    }
    return (int)status;
}
