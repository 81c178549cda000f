#include "store/scores.h"

#include "store/lines.h"

#include <string.h>

static const char *const outcomes[] = {
    [OUTCOME_WON] = "won", [OUTCOME_NO_LIVES] = "fell", [OUTCOME_NIGHTFALL] = "late"};

int scores_add(struct scores *scores, struct score score) {
    int place = scores->count;
    while (place > 0 && scores->rows[place - 1].points < score.points)
        place--;
    if (place == MOST_SCORES)
        return 0;
    scores->count = SDL_min(scores->count + 1, MOST_SCORES);
    for (int i = scores->count - 1; i > place; i--)
        scores->rows[i] = scores->rows[i - 1];
    scores->rows[place] = score;
    return place + 1;
}

static bool read_number(const char *word, const char *what, int most, int *number,
                        struct problem *problem) {
    return word_to_number(word, most, number) ||
           fail(problem, "%s must be from 0 to %d, not \"%s\"", what, most, word);
}

static bool read_outcome(const char *word, enum outcome *outcome, struct problem *problem) {
    for (*outcome = OUTCOME_WON; *outcome <= OUTCOME_NIGHTFALL; ++*outcome)
        if (strcmp(word, outcomes[*outcome]) == 0)
            return true;
    return fail(problem, "the outcome must be won, fell or late, not \"%s\"", word);
}

static bool read_row(const struct line *line, void *scores, struct problem *problem) {
    struct score score;
    int seconds;
    if (line->count != 5)
        return fail(problem, "expected points, gems, stomps, seconds and an outcome");
    if (!read_number(line->words[0], "points", MOST_POINTS, &score.points, problem) ||
        !read_number(line->words[1], "gems", MOST_COUNT, &score.gems, problem) ||
        !read_number(line->words[2], "stomps", MOST_COUNT, &score.stomps, problem) ||
        !read_number(line->words[3], "seconds", DAYLIGHT_SECONDS, &seconds, problem) ||
        !read_outcome(line->words[4], &score.outcome, problem))
        return false;
    score.seconds = (float)seconds;
    scores_add(scores, score);
    return true;
}

bool scores_parse(struct scores *scores, const void *bytes, size_t size, struct problem *problem) {
    *scores = (struct scores){0};
    return lines_read(bytes, size, "scores", read_row, scores, problem);
}

void scores_print(const struct scores *scores, struct file *file) {
    file->size = 0;
    file_print(file, "hpsm-demo scores 1\n# points gems stomps seconds outcome\n");
    for (const struct score *row = scores->rows; row < scores->rows + scores->count; row++)
        file_print(file, "%d %d %d %d %s\n", row->points, row->gems, row->stomps, (int)row->seconds,
                   outcomes[row->outcome]);
}

bool scores_load(const char *folder, struct scores *scores, struct file *file,
                 struct problem *problem) {
    char path[LONGEST_PATH];
    if (!folder_read(folder, SCORES_FILE, file, problem))
        return false;
    if (scores_parse(scores, file->bytes, file->size, problem))
        return true;
    return folder_path(path, folder, SCORES_FILE, problem) &&
           fail(problem, "cannot use %s: %s", path, problem->text);
}

bool scores_record(const char *folder, struct score score, int *rank, struct problem *problem) {
    struct scores scores;
    struct file file;
    *rank = 0;
    if (!scores_load(folder, &scores, &file, problem))
        return false;
    int place = scores_add(&scores, score);
    scores_print(&scores, &file);
    if (place && !folder_write(folder, SCORES_FILE, &file, problem))
        return false;
    *rank = place;
    return true;
}
