/* Checks what a search is asked, and sets it up. */
#include "search.h"
#include "../../base/error.h"
#include "../../base/move_names.h"
#include "bystanders.h"

enum {
    SEARCH_DEFAULT_CONFIGURATIONS = 250000,
    /* Keeps the graph's edges and bytes of keys countable in 32 bits. */
    SEARCH_MOST_CONFIGURATIONS = 10000000
};

static hpsm_result search_refuse(hpsm_error *error, hpsm_result code, const char *form,
                                 const char *detail) {
    hpsm_text text = {.data = error->message, .size = sizeof error->message};
    hpsm__writer writer = {.output = hpsm_to_text(&text)};
    HPSM__FILL(&writer, form, detail);
    hpsm__flush(&writer);
    error->code = code;
    return code;
}

static hpsm_result search_check_move(const hpsm_chart *chart, const hpsm_hook_move *move,
                                     size_t index, hpsm_error *error) {
    if ((move->op && !hpsm__can_ask_for(move->op)) || (move->op == HPSM_POP) != (move->to == 0))
        return search_refuse(error, HPSM_E_ARGUMENT,
                             "declared move $ must be a pop with no target, or a change, push, "
                             "reset, pop to or switch with one",
                             HPSM__COUNT(index));
    if (move->nth && move->op != HPSM_POP_TO)
        return search_refuse(error, HPSM_E_ARGUMENT, "declared move $ sets nth, but is no pop to",
                             HPSM__COUNT(index));
    if ((move->to && !hpsm__state_desc(chart, move->to)) ||
        (move->from && move->from != HPSM_ROOT && !hpsm__state_desc(chart, move->from)))
        return search_refuse(error, HPSM_E_UNKNOWN_STATE,
                             "declared move $ names a state that the chart does not have",
                             HPSM__COUNT(index));
    return HPSM_OK;
}

/* The search copies machines byte by byte, which a chart with `no_restore` does not allow. That
 * matters only if there are data blocks, and hooks to read them. */
static const hpsm_state_desc *search_uncopyable_state(const hpsm_chart *chart) {
    if (!hpsm_chart_describe(chart)->no_restore)
        return NULL;
    const hpsm_state_desc *state;
    for (size_t i = 0; (state = hpsm_chart_state(chart, i)) != NULL; i++)
        if (state->data.size > 0)
            return state;
    return NULL;
}

static hpsm_result search_check(const hpsm_chart *chart, const hpsm_search_desc *desc,
                                hpsm_error *error) {
    if (!chart || (desc->move_count > 0 && !desc->moves))
        return search_refuse(error, HPSM_E_ARGUMENT, "the search's $ is NULL",
                             chart ? "list of moves" : "chart");
    if (desc->max_configurations > SEARCH_MOST_CONFIGURATIONS)
        return search_refuse(error, HPSM_E_LIMIT, "a search can hold at most $ configurations",
                             HPSM__COUNT(SEARCH_MOST_CONFIGURATIONS));
    const hpsm_state_desc *home = hpsm__state_desc(chart, desc->home);
    if (desc->home && !home)
        return search_refuse(error, HPSM_E_UNKNOWN_STATE, "the home is not a state of $",
                             hpsm_chart_describe(chart)->name);
    if (desc->start && !hpsm__state_desc(chart, desc->start))
        return search_refuse(error, HPSM_E_UNKNOWN_STATE, "the start is not a state of $",
                             hpsm_chart_describe(chart)->name);
    if (home && hpsm__kind_is_history(home->kind))
        return search_refuse(error, HPSM_E_ARGUMENT,
                             "the home, $, is a history state and is never active: name its parent",
                             home->name);
    const hpsm_state_desc *uncopyable = desc->run_hooks ? search_uncopyable_state(chart) : NULL;
    if (uncopyable)
        return search_refuse(error, HPSM_E_MISMATCH,
                             "the data of $ cannot be copied, as the chart sets no_restore: "
                             "declare the hooks' moves instead of setting run_hooks",
                             uncopyable->name);
    hpsm_result result = HPSM_OK;
    for (size_t i = 0; result == HPSM_OK && i < desc->move_count; i++)
        result = search_check_move(chart, &desc->moves[i], i, error);
    return result;
}

static hpsm_result search_prepare(hpsm__search *search, hpsm_error *error) {
    const hpsm__outline *outline = search->outline;
    hpsm__arena *arena = search->arena;
    search->inputs = (hpsm__inputs){
        .outline = outline, .desc = search->desc, .lessons = search->lessons, .arena = arena};
    hpsm__model *models[] = {&search->model, &search->real};
    for (size_t i = 0; i < HPSM_COUNT(models); i++) {
        models[i]->outline = outline;
        models[i]->desc = search->desc;
        models[i]->lessons = search->lessons;
        models[i]->arena = arena;
    }
    search->real.real_time = true;
    if (!hpsm__inputs_init(&search->inputs) || !hpsm__walk_init(search, &search->walk))
        return HPSM_E_MEMORY;
    hpsm_result result = hpsm__model_init(&search->model, error);
    if (result != HPSM_OK)
        return result;
    search->minds_time = hpsm__minds_time(search);
    search->unstarted = hpsm__model_machine(&search->model);
    search->origin.machine = hpsm__model_machine(&search->model);
    search->blamed = HPSM__TAKE(arena, bool, outline->transition_count);
    return arena->failed ? HPSM_E_MEMORY : HPSM_OK;
}

/* Reports nothing if it leaves `start_again` set in the lessons. */
static hpsm_result search_attempt(const hpsm__outline *outline, const hpsm_search_desc *desc,
                                  hpsm__lessons *lessons, hpsm_verdict *verdict,
                                  hpsm_error *error) {
    hpsm__arena arena = {.allocator = lessons->arena->allocator};
    hpsm__search *search = HPSM__TAKE(&arena, hpsm__search, 1);
    if (!search)
        return HPSM_E_MEMORY;
    search->outline = outline;
    search->desc = desc;
    search->lessons = lessons;
    search->arena = &arena;
    lessons->start_again = false;
    hpsm_result result = search_prepare(search, error);
    if (result == HPSM_OK)
        hpsm__explore(search);
    if (result == HPSM_OK && (arena.failed || lessons->arena->failed))
        result = HPSM_E_MEMORY;
    if (result == HPSM_OK && !lessons->start_again) {
        result = hpsm__report(search, verdict);
        lessons->start_again = false;
    }
    hpsm__arena_release(arena);
    return result;
}

static hpsm_result search_run(const hpsm_chart *chart, const hpsm_search_desc *desc,
                              hpsm_verdict *verdict, hpsm_error *error) {
    hpsm__arena arena = {.allocator = hpsm_chart_describe(chart)->allocator};
    hpsm__lessons lessons = {.arena = &arena, .lean = desc->move_count == 0, .start_again = true};
    hpsm__outline outline;
    if (hpsm__outline_init(&outline, chart, &arena))
        lessons.bystanders = hpsm__find_bystanders(&outline, &arena);
    hpsm_result result = arena.failed ? HPSM_E_MEMORY : HPSM_OK;
    while (result == HPSM_OK && lessons.start_again)
        result = search_attempt(&outline, desc, &lessons, verdict, error);
    hpsm__arena_release(arena);
    return result;
}

hpsm_verdict hpsm_search(const hpsm_chart *chart, const hpsm_search_desc *desc, hpsm_error *error) {
    hpsm_error unread;
    error = error ? error : &unread;
    hpsm__clear_error(error);
    hpsm_search_desc filled = desc ? *desc : (hpsm_search_desc){0};
    filled.trust_hooks |= filled.move_count > 0;
    if (!filled.max_configurations)
        filled.max_configurations = SEARCH_DEFAULT_CONFIGURATIONS;
    if (search_check(chart, &filled, error) != HPSM_OK)
        return HPSM_SEARCH_FAILED;

    hpsm_verdict verdict = HPSM_SEARCH_FAILED;
    hpsm_result result = search_run(chart, &filled, &verdict, error);
    if (result == HPSM_OK)
        return verdict;
    if (error->code == HPSM_OK)
        search_refuse(error, result, "the search failed: $", hpsm_result_text(result));
    return HPSM_SEARCH_FAILED;
}
