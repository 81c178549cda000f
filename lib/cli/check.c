/* hpsm check */
#include "progress.h"
#include "script.h"

struct checker {
    const struct options *options;
    const char *path;
    const hpsm_scxml *file;
    struct progress progress;
    size_t warnings;
    bool failed;
};

static void print_script(const struct checker *checker, const hpsm_finding *finding) {
    if (checker->options->chart_count > 1)
        say(stdout, "# chart", 0, "no way home", "%s", checker->path);
    if (!finding->replays)
        puts("# This may not replay: " MAY_NOT_REPLAY ".");
    if (script_length(finding) == 0)
        return;
    script_write_path(stdout, finding, "\n");
    putchar('\n');
    fflush(stdout);
}

static void note_path(const struct checker *checker, uint32_t line, const hpsm_finding *finding) {
    if (script_length(finding) == 0)
        return;
    print_name(stderr, "", checker->path, "");
    fprintf(stderr, ":%lu: note: to get there: ", (unsigned long)line);
    script_write_path(stderr, finding, ", ");
    fputs(finding->replays ? "\n" : " (" MAY_NOT_REPLAY ")\n", stderr);
}

static void print_finding(const hpsm_finding *finding, void *user) {
    struct checker *checker = user;
    uint32_t line = finding_line(checker->file, finding);
    progress_erase(&checker->progress);
    switch (finding->kind) {
    case HPSM_FOUND_SUMMARY:
        say(stderr, checker->path, 0, "note", "%s", finding->message);
        break;
    case HPSM_FOUND_NO_WAY_HOME:
        say(stderr, checker->path, line, "error", "%s", finding->message);
        if (!checker->failed)
            print_script(checker, finding);
        checker->failed = true;
        break;
    case HPSM_FOUND_UNSEEN_MOVES:
        say(stderr, checker->path, line, "warning", "%s: pass --trust-hooks if they make none",
            finding->message);
        checker->warnings++;
        break;
    default:
        say(stderr, checker->path, line, "warning", "%s", finding->message);
        note_path(checker, line, finding);
        checker->warnings++;
    }
}

static void show_progress(size_t configurations, void *user) {
    struct checker *checker = user;
    progress_show(&checker->progress, configurations);
}

static enum status search(struct checker *checker) {
    const struct options *options = checker->options;
    const hpsm_chart *chart = hpsm_scxml_chart(checker->file);
    hpsm_search_desc desc = {.may_finish = options->may_finish,
                             .trust_hooks = options->trust_hooks,
                             .run_hooks = true,
                             .max_configurations = options->max_configurations,
                             .on_finding = print_finding,
                             .on_progress = show_progress,
                             .user = checker};
    if (!find_named_state(checker->file, checker->path, "--home", options->home, &desc.home) ||
        !find_named_state(checker->file, checker->path, "--initial", options->initial, &desc.start))
        return STATUS_USAGE;
    hpsm_error error;
    checker->progress = progress_begin();
    hpsm_verdict verdict = hpsm_search(chart, &desc, &error);
    progress_erase(&checker->progress);
    if (verdict == HPSM_SEARCH_FAILED) {
        say(stderr, checker->path, 0, "error", "%s", error.message);
        return STATUS_FAILED;
    }
    return checker->failed || (options->strict && checker->warnings) ? STATUS_FAILED : STATUS_OK;
}

enum status check_command(const struct options *options) {
    enum status status = STATUS_OK;
    for (size_t i = 0; i < options->chart_count; i++) {
        struct checker checker = {.options = options, .path = options->charts[i]};
        hpsm_scxml *file = load_chart(checker.path, (hpsm_scxml_desc){0}, &checker.warnings);
        checker.file = file;
        status = worse(status, file ? search(&checker) : STATUS_FAILED);
        hpsm_scxml_destroy(file);
    }
    return status;
}
