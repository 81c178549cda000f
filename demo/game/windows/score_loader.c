#include "windows/score_loader.h"

#include "store/scores.h"

#include <stdlib.h>
#include <string.h>

/* The file is tiny, so the worker dawdles to leave time to see the bar, or to close the window. */
enum { STEPS = 25, STEP_MILLISECONDS = 16 };

static int work(void *user) {
    struct score_loader *loader = user;
    struct scores scores;
    loader->loaded = scores_load(loader->folder, &scores, &loader->file, &loader->problem);
    for (int step = 1; step <= STEPS && !hpsm_load_cancelled(loader->load); step++) {
        hpsm_load_progress(loader->load, (double)step / STEPS);
        SDL_Delay(STEP_MILLISECONDS);
    }
    SDL_AtomicSet(&loader->done, 1);
    return 0;
}

static void join(struct score_loader *loader) {
    SDL_WaitThread(loader->thread, NULL);
    loader->thread = NULL;
    SDL_AtomicSet(&loader->done, 0);
}

void score_loader_abandon(struct score_loader *loader) {
    join(loader);
    hpsm_load_fail(loader->load, "cancelled");
}

void score_loader_start(struct score_loader *loader, hpsm_load load) {
    score_loader_abandon(loader);
    loader->load = load;
    if (!loader->live)
        return;
    loader->thread = SDL_CreateThread(work, "scores", loader);
    if (!loader->thread) {
        loader->loaded = fail(&loader->problem, "cannot start a thread: %s", SDL_GetError());
        SDL_AtomicSet(&loader->done, 1);
    }
}

bool score_loader_poll(struct score_loader *loader, struct input *result) {
    if (!SDL_AtomicGet(&loader->done))
        return false;
    join(loader);
    const char *why = loader->problem.text;
    *result = loader->loaded ? (struct input){SOURCE_SCORES, .data = loader->file.bytes,
                                              .size = loader->file.size}
                             : (struct input){SOURCE_NO_SCORES, .data = why, .size = strlen(why)};
    return true;
}

static bool unpack(struct scores *scores, const struct input *result, struct problem *problem) {
    if (!scores)
        return fail(problem, "out of memory");
    if (result->source == SOURCE_NO_SCORES)
        return fail(problem, "%.*s", (int)result->size,
                    result->size ? (const char *)result->data : "");
    return scores_parse(scores, result->data, result->size, problem);
}

void score_loader_deliver(struct score_loader *loader, const struct input *result) {
    struct problem problem;
    struct scores *scores = malloc(sizeof *scores);
    if (!unpack(scores, result, &problem))
        hpsm_load_fail(loader->load, problem.text);
    else if (hpsm_load_finish(loader->load, scores) >= HPSM_OK)
        return;
    free(scores);
}
