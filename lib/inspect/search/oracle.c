#include "oracle.h"

#include <string.h>

/* Past this many asks in one step a guard keeps its answer, or a guarded loop would never end. */
enum { ORACLE_MOST_ASKS = 3 };

static bool oracle_same_question(const hpsm__guess *a, const hpsm__guess *b) {
    if (a->transition != b->transition || a->cooldown != b->cooldown)
        return false;
    return a->transition >= 0 || strcmp(a->name, b->name) == 0;
}

static hpsm__guess *oracle_latest(hpsm__oracle *oracle, const hpsm__guess *question, size_t *asks) {
    hpsm__guess *latest = NULL;
    for (size_t i = 0; i < oracle->count; i++) {
        if (oracle_same_question(&oracle->guesses[i], question)) {
            latest = &oracle->guesses[i];
            ++*asks;
        }
    }
    return latest;
}

static bool oracle_add(hpsm__oracle *oracle, hpsm__guess guess) {
    if (oracle->count == HPSM__MOST_GUESSES) {
        oracle->overflowed = true;
        return false;
    }
    oracle->guesses[oracle->count++] = guess;
    return guess.answer;
}

bool hpsm__oracle_ask(hpsm__oracle *oracle, hpsm__guess question) {
    size_t asks = 0;
    const hpsm__guess *latest = oracle_latest(oracle, &question, &asks);
    if (oracle->steady)
        return latest && latest->answer;
    if (latest && (latest->epoch == oracle->epoch || asks >= ORACLE_MOST_ASKS))
        return latest->answer;
    question.epoch = oracle->epoch;
    question.answer = oracle->count < oracle->planned && oracle->guesses[oracle->count].answer;
    return oracle_add(oracle, question);
}

void hpsm__oracle_begin(hpsm__oracle *oracle) {
    oracle->count = 0;
    oracle->planned = 0;
}

bool hpsm__oracle_next(hpsm__oracle *oracle) {
    size_t kept = oracle->count;
    while (kept > 0 && oracle->guesses[kept - 1].answer)
        kept--;
    if (kept == 0)
        return false;
    oracle->guesses[kept - 1].answer = true;
    oracle->planned = kept;
    oracle->count = 0;
    return true;
}

bool hpsm__oracle_set(hpsm__oracle *oracle, hpsm__guess setting) {
    size_t asks = 0;
    hpsm__guess *known = oracle_latest(oracle, &setting, &asks);
    if (!known)
        return setting.answer && oracle_add(oracle, setting);
    bool changes = known->answer != setting.answer;
    known->answer = setting.answer;
    return changes;
}
