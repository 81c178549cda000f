/* An allocator that fails once its budget is spent, and counts what is live. */
#ifndef TESTS_SDL_BUDGET_H
#define TESTS_SDL_BUDGET_H

#include <hpsm/base.h>
#include <stdlib.h>

struct budget {
    int left, live;
};

static inline void *budget_allocate(void *user, size_t size) {
    struct budget *budget = user;
    if (budget->left == 0)
        return NULL;
    budget->left--;
    budget->live++;
    return malloc(size);
}

static inline void budget_release(void *user, void *memory) {
    ((struct budget *)user)->live--;
    free(memory);
}

static inline hpsm_allocator budget_allocator(struct budget *budget) {
    return (hpsm_allocator){budget_allocate, budget_release, budget};
}

#endif
