/* Compares the release's transcripts with the tree's, and allows only the differences that are
 * meant. docs/contributing.md lists them.
 *
 * It prints a line of totals and exits 0, or names the first seed that differs and exits 1.
 */
#define _DEFAULT_SOURCE

#include "marks.h"

#include <hpsm/result.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum meant {
    MORE_ROOM,
    OTHER_WORDS,
    STEP_LIMIT_REPORTED,
    DYING_POOL,
    POOL_ERROR,
    TIMERS_MATCHED,
    MEANT_KINDS
};
enum { NO_NUMBER = -1000 };

/* One seed's transcript, and how far the comparison has come. */
typedef struct side {
    FILE *file;
    char **lines;
    size_t *rooms; /* The size of each line's buffer. */
    size_t count, capacity, at;
} side;

static bool begins(const char *line, const char *mark) {
    return strncmp(line + strspn(line, " "), mark, strlen(mark)) == 0;
}

static long number_after(const char *line, const char *mark) {
    const char *found = strstr(line, mark);
    return found ? strtol(found + strlen(mark), NULL, 10) : NO_NUMBER;
}

static long returned(const char *line) {
    return begins(line, MARK_RETURN) ? number_after(line, MARK_RETURN) : NO_NUMBER;
}

static const char *line_at(const side *of, size_t index) {
    return index < of->count ? of->lines[index] : "(it crashed, hung or gave up here)\n";
}

static const char *current(const side *of) {
    return line_at(of, of->at);
}

static void grow(side *of) {
    size_t capacity = 2 * of->capacity + 1024;
    char **lines = realloc(of->lines, capacity * sizeof *lines);
    size_t *rooms = realloc(of->rooms, capacity * sizeof *rooms);
    if (!lines || !rooms)
        abort();
    for (size_t i = of->capacity; i < capacity; i++) {
        lines[i] = NULL;
        rooms[i] = 0;
    }
    of->lines = lines;
    of->rooms = rooms;
    of->capacity = capacity;
}

/* False if the transcript ends before the seed does. */
static bool read_seed(side *of) {
    enum { MOST_LINES = 5000000 };
    for (of->count = of->at = 0; of->count < MOST_LINES;) {
        if (of->count == of->capacity)
            grow(of);
        if (getline(&of->lines[of->count], &of->rooms[of->count], of->file) < 0)
            break;
        if (strcmp(of->lines[of->count++], MARK_END "\n") == 0)
            return true;
    }
    return false;
}

static bool is_no_larger(const char *release, const char *tree, const char *mark) {
    return begins(release, mark) && begins(tree, mark) &&
           number_after(tree, mark) <= number_after(release, mark);
}

static bool differ_in_words_of_full_queue(const char *release, const char *tree) {
    const char *message = strstr(release, MARK_MESSAGE);
    if (!message || number_after(release, MARK_RESULT) != HPSM_E_QUEUE_FULL)
        return false;
    size_t length = (size_t)(message - release) + strlen(MARK_MESSAGE);
    return strncmp(release, tree, length) == 0 && strlen(tree + length) > sizeof "NULL\n";
}

static bool differ_in_advice_on_stack(const char *release, const char *tree) {
    static const char old[] = "use pop or reset, or mark it repeats";
    static const char new[] = "use pop to, switch, reset or repeats";
    const char *advice = strstr(release, old);
    if (!advice)
        return false;
    size_t before = (size_t)(advice - release);
    return strncmp(release, tree, before) == 0 && strncmp(tree + before, new, strlen(new)) == 0 &&
           strcmp(advice + strlen(old), tree + before + strlen(new)) == 0;
}

/* If the tree reports a step limit that the release kept quiet about, the number of lines in which
 * it does: the drop, if the chart has an on_drop, and the return. Otherwise 0. */
static size_t lines_that_report_step_limit(const char *release, const side *tree) {
    long own = returned(release);
    long latest = number_after(release, MARK_LATEST); /* HPSM_OK if the chart is lean. */
    if (!strstr(release, MARK_OUTSIDE) || own == NO_NUMBER || own == HPSM_OK ||
        own == HPSM_DEFERRED || own == HPSM_E_STEP_LIMIT ||
        (latest != HPSM_E_STEP_LIMIT && latest != HPSM_OK))
        return 0;
    size_t drops = strstr(release, MARK_NO_ON_DROP) ? 0 : 1;
    const char *drop = current(tree);
    if (drops && !(begins(drop, MARK_DROP) && strstr(drop, MARK_OUTSIDE) &&
                   number_after(drop, MARK_RESULT) == own))
        return 0;
    const char *last = line_at(tree, tree->at + drops);
    if (returned(last) != HPSM_E_STEP_LIMIT || number_after(last, MARK_LATEST) != latest ||
        strspn(last, " ") != strspn(release, " "))
        return 0;
    return drops + 1;
}

static bool refuses_start_in_dying_pool(const side *tree) {
    return tree->at > 0 && begins(line_at(tree, tree->at - 1), MARK_START_IN_DYING_POOL) &&
           returned(current(tree)) == HPSM_E_BUSY;
}

/* A pool's update returns its first error. A machine that is mid-step gives HPSM_E_BUSY, and its
 * turn goes by where its step has got to, which is no part of the interface. */
static bool gives_other_pool_error(const side *release, const char *new) {
    const char *old = current(release);
    size_t depth = strspn(old, " ");
    long ours = returned(new);
    long theirs = returned(old);
    if (!(ours == HPSM_E_BUSY && theirs == HPSM_E_STEP_LIMIT) &&
        !(ours == HPSM_E_STEP_LIMIT && theirs == HPSM_E_BUSY))
        return false;
    size_t index = release->at - 1;
    while (index > 0 && strspn(line_at(release, index), " ") > depth)
        index--;
    return depth > 0 && strspn(new, " ") == depth &&
           begins(line_at(release, index), MARK_POOL_UPDATE) &&
           number_after(old, MARK_LATEST) == number_after(new, MARK_LATEST);
}

static bool tells_of_full_queue(const char *line) {
    return returned(line) == HPSM_E_QUEUE_FULL ||
           ((begins(line, MARK_TRACE) || begins(line, MARK_DROP)) &&
            number_after(line, MARK_RESULT) == HPSM_E_QUEUE_FULL);
}

/* The return of the open call that was made at this depth. */
static const char *return_at_depth(const side *of, size_t depth) {
    size_t index = of->at;
    while (index < of->count && strspn(of->lines[index], " ") > depth)
        index++;
    return line_at(of, index);
}

/* Whether the two part where `one` drops or refuses a request that may fit, and `other` does not.
 */
static bool lacks_room(const side *one, const side *other) {
    size_t index = one->at;
    while (begins(line_at(one, index), MARK_TRACE) && tells_of_full_queue(line_at(one, index)))
        index++;
    if (begins(line_at(one, index), MARK_DROP) && strstr(line_at(one, index), MARK_MAY_FIT))
        return true;
    /* Eventless transitions run after an outside event, so its result may be yet to come. */
    for (size_t depth = strspn(current(one), " ") + 1; depth-- > 0;) {
        const char *ours = return_at_depth(one, depth);
        long theirs = returned(return_at_depth(other, depth));
        if (begins(ours, MARK_RETURN) && strstr(ours, MARK_MAY_FIT) &&
            (theirs == HPSM_QUEUED || theirs == HPSM_DEFERRED || theirs == HPSM_E_STEP_LIMIT))
            return true;
    }
    return false;
}

/* The release gave saved timers to transitions in turn, and which it gave may show much later. */
static bool has_restored_doubtful_timers(const side *tree) {
    for (size_t i = 0; i < tree->at && i < tree->count; i++)
        if (strstr(tree->lines[i], MARK_DOUBTFUL_TIMERS))
            return true;
    return false;
}

/* Notes in `met` what it allowed. When it returns false, both sides are at the difference. */
static bool agree(side *release, side *tree, bool met[MEANT_KINDS]) {
    while (release->at < release->count) {
        const char *old = current(release);
        const char *new = current(tree);
        size_t lines = 1;
        if (strcmp(old, new) == 0 || is_no_larger(old, new, MARK_CHART_SIZE) ||
            is_no_larger(old, new, MARK_MACHINE_SIZE)) {
            /* They agree. */
        } else if (differ_in_words_of_full_queue(old, new) || differ_in_advice_on_stack(old, new)) {
            met[OTHER_WORDS] = true;
        } else if (gives_other_pool_error(release, new)) {
            met[POOL_ERROR] = true;
        } else if ((lines = lines_that_report_step_limit(old, tree)) > 0) {
            met[STEP_LIMIT_REPORTED] = true;
        } else {
            /* After these three the machines are in different states, so the rest says nothing. */
            met[DYING_POOL] = refuses_start_in_dying_pool(tree);
            met[MORE_ROOM] = !met[DYING_POOL] && lacks_room(release, tree);
            if (met[DYING_POOL] || met[MORE_ROOM])
                return true;
            met[TIMERS_MATCHED] = has_restored_doubtful_timers(tree);
            return met[TIMERS_MATCHED];
        }
        release->at++;
        tree->at += lines;
    }
    return true;
}

static void print_lines(const side *of, const char *sign, size_t first, size_t end) {
    for (size_t i = first; i < end && i <= of->count; i++)
        if (i < of->count || i == 0 || !begins(of->lines[i - 1], MARK_END))
            printf("%s%s", sign, line_at(of, i));
}

static void report(unsigned long seed, const side *release, const side *tree) {
    enum { BEFORE = 40, AFTER = 10 };
    printf("seed %lu differs at line %zu of the release (-) and %zu of the tree (+)\n", seed,
           release->at + 1, tree->at + 1);
    if (lacks_room(tree, release))
        puts("The tree finds a queue full where the release had room.");
    print_lines(tree, "  ", tree->at > BEFORE ? tree->at - BEFORE : 0, tree->at);
    print_lines(release, "- ", release->at, release->at + AFTER);
    print_lines(tree, "+ ", tree->at, tree->at + AFTER);
}

int main(int argc, char **argv) {
    static side release;
    static side tree;
    if (argc != 5 || !(release.file = fopen(argv[1], "r")) || !(tree.file = fopen(argv[2], "r"))) {
        fputs("usage: compare RELEASE-TRANSCRIPT TREE-TRANSCRIPT FIRST LAST\n", stderr);
        return 2;
    }
    unsigned long first = strtoul(argv[3], NULL, 10);
    unsigned long last = strtoul(argv[4], NULL, 10);
    unsigned long touched[MEANT_KINDS] = {0};
    unsigned long long lines = 0;
    for (unsigned long seed = first; seed <= last; seed++) {
        bool met[MEANT_KINDS] = {false};
        bool whole = read_seed(&release);
        whole = read_seed(&tree) && whole;
        bool agreed = agree(&release, &tree, met);
        if (agreed && !whole) {
            release.at = release.count;
            tree.at = tree.count;
        }
        if (!agreed || !whole) {
            report(seed, &release, &tree);
            return 1;
        }
        lines += release.at;
        for (int kind = 0; kind < MEANT_KINDS; kind++)
            touched[kind] += met[kind];
    }
    printf("agree %lu %llu %lu %lu %lu %lu %lu %lu\n", last - first + 1, lines, touched[MORE_ROOM],
           touched[OTHER_WORDS], touched[STEP_LIMIT_REPORTED], touched[DYING_POOL],
           touched[POOL_ERROR], touched[TIMERS_MATCHED]);
    return 0;
}
