#include "flicker.h"

#include "../../base/move_names.h"

enum { FLICKER_MOVES = 6 };
#define FLICKER_SECONDS 0.1

static hpsm__flicker *flicker_run_of(hpsm__flicker_watch *watch, hpsm_id scope) {
    hpsm__flicker *stalest = watch->runs;
    for (hpsm__flicker *at = watch->runs; at < watch->runs + HPSM_COUNT(watch->runs); at++) {
        if (at->scope == scope || !at->scope)
            return at;
        if (at->latest < stalest->latest)
            stalest = at;
    }
    return stalest;
}

const hpsm__flicker *hpsm__watch_move(hpsm__flicker_watch *watch, const hpsm_move *move,
                                      double time, uint32_t enough, double brief) {
    enough = enough ? enough : FLICKER_MOVES;
    brief = brief > 0 ? brief : FLICKER_SECONDS;
    hpsm__flicker *run = flicker_run_of(watch, move->scope);
    bool returns = move->from == run->to && move->to == run->from && move->from != move->to;
    if (!returns || !hpsm__can_ask_for(move->op) || time - run->latest >= brief)
        *run = (hpsm__flicker){.began = time, .scope = move->scope};
    run->latest = time;
    run->from = move->from;
    run->to = move->to;
    return run->moves < enough && ++run->moves == enough ? run : NULL;
}
