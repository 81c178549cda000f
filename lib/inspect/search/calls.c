#include "calls.h"

void hpsm__searcher_on_drop(const hpsm_drop *drop, void *user) {
    const hpsm__searcher *searcher = user;
    searcher->on_drop(drop, user);
}

bool hpsm_in_search(const hpsm_call *call) {
    return hpsm__searcher_of(call) != NULL;
}

bool hpsm_search_guess(const hpsm_call *call, const char *name) {
    const hpsm__searcher *searcher = hpsm__searcher_of(call);
    return searcher && name && searcher->guess(call, name);
}

void hpsm_search_skipped(const hpsm_call *call) {
    const hpsm__searcher *searcher = hpsm__searcher_of(call);
    if (searcher)
        searcher->skipped(call);
}
