/* Saves the two files: both or neither, and only over what hpsm gen wrote before. */
#include "../disk.h"
#include "../replace.h"
#include "gen.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* An editor may have added a byte order mark. */
static bool was_generated(const char *path) {
    char start[64] = "";
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    struct span text = {start, fread(start, 1, sizeof start, stream)};
    fclose(stream);
    hpsm__span_skip(&text, "\xEF\xBB\xBF");
    return hpsm__span_skip(&text, GENERATED_MARK);
}

/* A program with door.scxml is likely to have a door.c of its own. */
bool may_replace(const struct options *options, const char *path) {
    struct options with_output = *options;
    with_output.output = path;
    if (would_overwrite_input(&with_output))
        return false;
    struct stat old;
    if (stat(path, &old) != 0 || (S_ISREG(old.st_mode) && (!old.st_size || was_generated(path))))
        return true;
    say(stderr, path, 0, "error",
        "hpsm gen did not write this, so it does not replace it: give -o another name, or remove "
        "it");
    return false;
}

static bool check(bool succeeded, const char *path) {
    if (!succeeded)
        say(stderr, path, 0, "error", "cannot write: %s", strerror(errno));
    return succeeded;
}

static bool write_draft(struct draft *draft, const char *path, const struct code *code) {
    return check(draft_write(draft, path, (struct span){code->text, code->size}), path);
}

bool save_both(const char *header_path, const struct code *header, const char *source_path,
               const struct code *source) {
    outlive_size_limit(); /* Or a draft would be left behind. */
    struct draft header_draft = {0};
    struct draft source_draft = {0};
    bool saved = write_draft(&header_draft, header_path, header) &&
                 write_draft(&source_draft, source_path, source) &&
                 check(draft_commit(&header_draft), header_path) &&
                 check(draft_commit(&source_draft), source_path);
    draft_close(&header_draft);
    draft_close(&source_draft);
    return saved;
}
