#include "choices.h"

#include <stdlib.h>
#include <string.h>

/* How often a step may make one choice while the machine holds the same states. */
enum { CHOICES_MOST_ROUNDS = 3 };

static bool choices_are_alike(const hpsm__choice *a, const hpsm__choice *b) {
    if (a->kind != b->kind || a->index != b->index)
        return false;
    return a->index >= 0 || a->name == b->name || strcmp(a->name, b->name) == 0;
}

/* The position of the latest choice like this one, from 1; or 0. */
static size_t choices_latest(const hpsm__choices *choices, const hpsm__choice *choice) {
    size_t position = choices->count;
    while (position > 0 && !choices_are_alike(&choices->made[position - 1], choice))
        position--;
    return position;
}

static bool choices_add(hpsm__choices *choices, hpsm__choice choice) {
    if (choices->count == HPSM__MOST_CHOICES) {
        choices->overflowed = true;
        return false;
    }
    choices->made[choices->count++] = choice;
    return choice.answer;
}

void hpsm__choices_begin(hpsm__choices *choices) {
    choices->count = 0;
    choices->planned = 0;
    choices->overflowed = false;
}

bool hpsm__choices_next(hpsm__choices *choices) {
    size_t kept = choices->count;
    while (kept > 0 && (choices->made[kept - 1].answer || choices->made[kept - 1].moot))
        kept--;
    if (kept == 0)
        return false;
    choices->made[kept - 1].answer = true;
    choices->planned = kept;
    choices->count = 0;
    return true;
}

bool hpsm__choose(hpsm__choices *choices, hpsm__choice choice) {
    size_t rounds = 0;
    for (size_t i = 0; i < choices->count; i++) {
        const hpsm__choice *earlier = &choices->made[i];
        if (earlier->occasion == choice.occasion && choices_are_alike(earlier, &choice) &&
            ++rounds == CHOICES_MOST_ROUNDS)
            return earlier->answer && choice.kind != HPSM__TAKES_NO_TIME;
    }
    if (choices->count < choices->planned) {
        choice.answer = choices->made[choices->count].answer;
        choice.moot = choices->made[choices->count].moot;
    }
    choice.skips = choices->skips;
    return choices_add(choices, choice);
}

const hpsm__choice *hpsm__recall(const hpsm__choices *choices, const hpsm__choice *guard) {
    size_t position = choices_latest(choices, guard);
    if (position == 0 || choices->made[position - 1].skips != choices->skips)
        return NULL;
    return &choices->made[position - 1];
}

static int choices_compare(const void *left, const void *right) {
    const hpsm__choice *a = left;
    const hpsm__choice *b = right;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return a->index < 0 ? strcmp(a->name, b->name) : 0;
}

void hpsm__keep_answers(hpsm__choices *kept, const hpsm__choices *made) {
    if (kept->skips != made->skips)
        kept->count = 0;
    kept->skips = made->skips;
    for (const hpsm__choice *choice = made->made; choice < made->made + made->count; choice++)
        if (choice->kind == HPSM__GUARD_HOLDS && choice->skips == made->skips)
            choices_add(kept, *choice);
    qsort(kept->made, kept->count, sizeof *kept->made, choices_compare);
}

bool hpsm__set_guard(hpsm__choices *choices, hpsm__choice guard) {
    size_t position = choices_latest(choices, &guard);
    guard.skips = choices->skips;
    if (position == 0)
        return guard.answer && choices_add(choices, guard);
    bool changes = choices->made[position - 1].answer != guard.answer;
    choices->made[position - 1] = guard;
    return changes;
}
