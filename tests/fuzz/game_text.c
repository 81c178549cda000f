/* The game's text files: whatever reads as scores or settings is written back as the same. */
#include "store/scores.h"
#include "store/settings.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct file first, second;
static struct problem problem;

static void require_same_files(bool read_back) {
    if (!read_back || first.size != second.size || memcmp(first.bytes, second.bytes, first.size))
        abort();
}

static void try_scores(const uint8_t *data, size_t size) {
    struct scores scores;
    if (!scores_parse(&scores, data, size, &problem))
        return;
    scores_print(&scores, &first);
    bool read_back = scores_parse(&scores, first.bytes, first.size, &problem);
    scores_print(&scores, &second);
    require_same_files(read_back);
}

static void try_settings(const uint8_t *data, size_t size) {
    struct settings settings = DEFAULT_SETTINGS;
    if (!settings_parse(&settings, data, size, &problem))
        return;
    settings_print(&settings, &first);
    settings = DEFAULT_SETTINGS;
    bool read_back = settings_parse(&settings, first.bytes, first.size, &problem);
    settings_print(&settings, &second);
    require_same_files(read_back);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_scores(data, size);
    try_settings(data, size);
    return 0;
}
