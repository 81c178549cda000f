/* Gives each state, event and function an identifier of its own.
 *
 * Programs are written against these, so none depends on the order of the file. Were rivals just
 * numbered, moving a state could swap two identifiers with no word from the compiler. */
#include "../../base/assertion.h"
#include "../../base/event_list.h"
#include "gen.h"

#include <string.h>

static const char *const kind_names[] = {[HPSM_SCXML_HOOK] = "a hook",
                                         [HPSM_SCXML_GUARD] = "a guard",
                                         [HPSM_SCXML_DRAW] = "a draw hook",
                                         [HPSM_SCXML_DURATION] = "a duration",
                                         [HPSM_SCXML_TYPE] = "a type"};

/* The count stays at this address until the next call. */
static size_t *count_of(struct generator *gen, struct tally *tally, const char *name) {
    hpsm_id known = tally->names.count;
    hpsm_id number = hpsm__scxml_names_add(&tally->names, &gen->arena, hpsm__span(name));
    if (number > known) {
        tally->counts =
            hpsm__arena_grow(&gen->arena, tally->counts, (size_t)number, sizeof *tally->counts);
        tally->counts[number - 1] = 0;
    }
    return &tally->counts[number - 1];
}

/* False if the identifier is given out already. */
static bool claim(struct generator *gen, const char *identifier) {
    return (*count_of(gen, &gen->identifiers, identifier))++ == 0;
}

const char *private_identifier(struct generator *gen, const char *wanted) {
    for (;;) {
        size_t number = ++*count_of(gen, &gen->identifiers, wanted);
        if (number == 1)
            return wanted;
        const char *numbered = gen_text(gen, "%s_%lu", wanted, (unsigned long)number);
        if (claim(gen, numbered))
            return numbered;
    }
}

static void claim_fixed_names(struct generator *gen) {
    static const char *const small[] = {"create", "desc", "states", "transitions", "events"};
    for (size_t i = 0; i < HPSM_COUNT(small); i++)
        claim(gen, gen_text(gen, "%s_chart_%s", gen->prefix, small[i]));
    for (enum helper helper = 0; helper < HELPER_COUNT; helper++)
        claim(gen, helper_name(gen, helper));
    claim(gen, gen_text(gen, "%s_BINDINGS", gen->capitals));
    if (gen->options->log && !claim(gen, gen->options->log))
        gen_error(gen, 0, "--log names %s, which the generated code uses: choose another name",
                  gen->options->log);
}

static void list_states(struct generator *gen, size_t count) {
    gen->states = HPSM__TAKE(&gen->arena, struct symbol, count);
    for (size_t i = 0; i < count; i++) {
        const hpsm_state_desc *state = hpsm_chart_state(gen->chart, i);
        HPSM_ASSERT((size_t)state->id == i + 1);
        const char *spelling = spell_in_capitals(gen, state->name);
        gen->states[i] =
            (struct symbol){.name = state->name,
                            .identifier = gen_text(gen, "%s_STATE_%s", gen->capitals, spelling),
                            .line = hpsm_scxml_state_line(gen->file, state->id)};
    }
}

/* A file's own names hold no space, and the loader's do, but for entries of hpsm:events such as
 * "key.*". The family that one stands for is an event of its own. */
static bool is_made_up(const hpsm_event_desc *event, hpsm_id end_of_list) {
    struct span name = hpsm__span(event->name);
    bool is_wild = hpsm__span_is(name, "*") || hpsm__span_chop(&name, ".*");
    return strchr(event->name, ' ') || (event->id < end_of_list && is_wild);
}

static struct symbol event_symbol(struct generator *gen, const hpsm_event_desc *event,
                                  hpsm_id end_of_list) {
    struct symbol symbol = {.name = event->name,
                            .line = hpsm_scxml_state_line(gen->file, HPSM_ROOT)};
    if (strcmp(event->name, OTHER_EVENT) == 0) {
        symbol.identifier = gen_text(gen, "%s_OTHER_EVENT", gen->capitals);
        return symbol;
    }
    symbol.is_private = is_made_up(event, end_of_list);
    symbol.identifier =
        gen_text(gen, "%s_%s_%s", gen->capitals, symbol.is_private ? "CHART" : "EVENT",
                 spell_in_capitals(gen, event->name));
    return symbol;
}

static void list_events(struct generator *gen, const hpsm_chart_desc *desc) {
    hpsm_id end_of_list = hpsm_event_id(gen->chart, END_OF_EVENT_LIST);
    gen->events = HPSM__TAKE(&gen->arena, struct symbol, desc->event_count);
    for (size_t i = 0; i < desc->event_count; i++) {
        const hpsm_event_desc *event = hpsm_chart_event(gen->chart, i);
        HPSM_ASSERT((size_t)event->id == i + 1);
        gen->events[i] = event_symbol(gen, event, end_of_list);
    }
    /* An event's line is that of the first transition to take it, if any does. */
    for (size_t i = desc->transition_count; i-- > 0;) {
        hpsm_id event = hpsm_chart_transition(gen->chart, i)->on;
        if (event > 0)
            gen->events[event - 1].line = hpsm_scxml_transition_line(gen->file, i);
    }
}

/* A function keeps the file's name where it can, so that charts can share it. */
static void name_function(struct generator *gen, struct symbol *function) {
    const char *name = function->name;
    bool is_plain = strchr(LETTERS, name[0]) && !name[strspn(name, LETTERS_AND_DIGITS "_.-")];
    bool is_ready = is_plain && is_identifier(hpsm__span(name)) && !strstr(name, "__");
    function->identifier = is_ready ? name : spell(gen, name);
    if (is_plain && !is_taken(gen, function->identifier))
        return;
    function->identifier = gen_text(gen, "%s_%s", gen->prefix, spell(gen, name));
    if (is_taken(gen, function->identifier)) /* As for "delete" in a chart called "timer". */
        function->identifier = gen_text(gen, "%s_%s", function->identifier, fingerprint(gen, name));
    say(stderr, gen->options->charts[0], function->line, "warning",
        "\"%.100s\" is %s, so its function is called %s", name,
        is_plain ? "not a safe name in C or C++" : "not a name for a C function",
        function->identifier);
}

static void add_binding(struct generator *gen, const hpsm_scxml_name *name) {
    hpsm_id known = gen->binding_names.count;
    hpsm_id number =
        hpsm__scxml_names_add(&gen->binding_names, &gen->arena, hpsm__span(name->name));
    struct symbol *symbol = &gen->bindings[number - 1];
    if (number <= known) {
        gen_error(gen, name->line,
                  "\"%.100s\" names %s here and %s on line %lu, but in C one name cannot be both: "
                  "rename one",
                  name->name, kind_names[name->kind], kind_names[symbol->kind],
                  (unsigned long)symbol->line);
        return;
    }
    *symbol = (struct symbol){
        .name = name->name, .identifier = name->name, .line = name->line, .kind = name->kind};
    if (strlen(name->name) > LONGEST_STRING)
        gen_error(gen, name->line,
                  "the name of %s is longer than %d bytes, the most for a string in C: shorten it",
                  kind_names[name->kind], LONGEST_STRING);
    else if (name->kind == HPSM_SCXML_TYPE)
        check_type(gen, symbol);
    else
        name_function(gen, symbol);
}

/* Nothing is bound here, so the unbound names are all that there are. */
static void list_bindings(struct generator *gen) {
    size_t count = 0;
    while (hpsm_scxml_unbound(gen->file, count))
        count++;
    gen->bindings = HPSM__TAKE(&gen->arena, struct symbol, count);
    for (size_t i = 0; i < count; i++)
        add_binding(gen, hpsm_scxml_unbound(gen->file, i));
}

/* Of names that want one identifier, only one that is spelt just so keeps it. */
static void settle(struct generator *gen, struct symbol *symbol, size_t rivals) {
    const char *wanted = symbol->identifier;
    bool has_right = rivals == 0 || (symbol->kind && strcmp(symbol->name, wanted) == 0);
    if (has_right && claim(gen, wanted))
        return;
    symbol->has_rival = true;
    symbol->identifier = gen_text(gen, "%s_%s", wanted, fingerprint(gen, symbol->name));
    if (symbol->kind != HPSM_SCXML_TYPE && claim(gen, symbol->identifier))
        say(stderr, gen->options->charts[0], symbol->line, "warning",
            "\"%.100s\" and another name would both be %.200s in C, so this one is %.200s",
            symbol->name, wanted, symbol->identifier);
    else
        gen_error(gen, symbol->line,
                  "\"%.100s\" and another name would both be %.200s in C: rename it", symbol->name,
                  wanted);
}

static void settle_all(struct generator *gen, struct symbol *symbols, size_t count) {
    struct tally wanted = {0};
    for (size_t i = 0; i < count; i++)
        ++*count_of(gen, &wanted, symbols[i].identifier);
    for (struct symbol *symbol = symbols; symbol < symbols + count; symbol++)
        if (!symbol->is_private)
            settle(gen, symbol, *count_of(gen, &wanted, symbol->identifier) - 1);
}

void name_everything(struct generator *gen) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(gen->chart);
    claim_fixed_names(gen);
    list_states(gen, desc->state_count);
    list_events(gen, desc);
    list_bindings(gen);
    settle_all(gen, gen->states, desc->state_count);
    settle_all(gen, gen->events, desc->event_count);
    settle_all(gen, gen->bindings, (size_t)gen->binding_names.count);
    for (size_t i = 0; i < desc->event_count; i++)
        if (gen->events[i].is_private)
            gen->events[i].identifier = private_identifier(gen, gen->events[i].identifier);
}

const char *state_identifier(const struct generator *gen, hpsm_id state) {
    if (state > 0)
        return gen->states[state - 1].identifier;
    return state == HPSM_ROOT ? "HPSM_ROOT" : "HPSM_ANY_STATE";
}

const char *event_identifier(const struct generator *gen, hpsm_id event) {
    if (event > 0)
        return gen->events[event - 1].identifier;
    return event == HPSM_ANY_EVENT ? "HPSM_ANY_EVENT" : "HPSM_NO_EVENT";
}

const char *binding_identifier(const struct generator *gen, const char *name) {
    hpsm_id number = hpsm__scxml_names_find(&gen->binding_names, hpsm__span(name));
    HPSM_ASSERT(number > 0);
    return gen->bindings[number - 1].identifier;
}
