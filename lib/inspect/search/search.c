/* Checks what a search is asked, and sets it up. */
#include "search.h"
#include "../../base/error.h"
#include "../../base/move_names.h"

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
    hpsm_result result = HPSM_OK;
    for (size_t i = 0; result == HPSM_OK && i < desc->move_count; i++)
        result = search_check_move(chart, &desc->moves[i], i, error);
    return result;
}

static hpsm_result search_prepare(hpsm__search *search, const hpsm_chart *chart, bool lean,
                                  hpsm_error *error) {
    hpsm__arena *arena = search->arena;
    search->stimuli =
        (hpsm__stimuli){.outline = &search->outline, .desc = &search->desc, .arena = arena};
    search->shadow.outline = search->timed.outline = &search->outline;
    search->shadow.desc = search->timed.desc = &search->desc;
    search->shadow.lean = lean;
    search->timed.timed = true;
    if (!hpsm__outline_init(&search->outline, chart, arena) ||
        !hpsm__stimuli_init(&search->stimuli) || !hpsm__graph_init(&search->graph, arena))
        return HPSM_E_MEMORY;
    hpsm_result result = hpsm__shadow_init(&search->shadow, arena, error);
    if (result != HPSM_OK)
        return result;
    search->unstarted = hpsm__shadow_machine(&search->shadow, arena);
    search->origin = hpsm__shadow_machine(&search->shadow, arena);
    search->origin_spent = HPSM__TAKE(arena, unsigned char, search->shadow.spent_size);
    return arena->failed ? HPSM_E_MEMORY : HPSM_OK;
}

/* Lean machines are quicker to copy. With them, #HPSM_E_STACK_FULL means that a hook pushed where
 * no transition does, and nothing has been reported. */
static hpsm_result search_run(const hpsm_chart *chart, const hpsm_search_desc *desc, bool lean,
                              hpsm_verdict *verdict, hpsm_error *error) {
    hpsm__arena arena = {.allocator = hpsm_chart_describe(chart)->allocator};
    hpsm__search *search = HPSM__TAKE(&arena, hpsm__search, 1);
    if (!search)
        return HPSM_E_MEMORY;
    search->desc = *desc;
    search->arena = &arena;
    hpsm_result result = search_prepare(search, chart, lean, error);
    if (result == HPSM_OK) {
        hpsm__explore(search);
        result = lean && search->shadow.cramped ? HPSM_E_STACK_FULL : hpsm__report(search, verdict);
    }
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
    hpsm_result result = search_run(chart, &filled, filled.move_count == 0, &verdict, error);
    if (result == HPSM_E_STACK_FULL)
        result = search_run(chart, &filled, false, &verdict, error);
    if (result == HPSM_OK)
        return verdict;
    if (error->code == HPSM_OK)
        search_refuse(error, result, "the search failed: $", hpsm_result_text(result));
    return HPSM_SEARCH_FAILED;
}
