/* Turns the tree's states into descriptions. A state's id is its place in the file, from 1. */
#include "loader.h"

#include <stdio.h>

static hpsm_state_desc *desc_of(const struct loader *loader, const struct element *element) {
    return &loader->states[element->state - 1];
}

static struct state_program *program_of(const struct loader *loader,
                                        const struct element *element) {
    return desc_of(loader, element)->user;
}

static void list_ids(struct loader *loader, const struct element *element, struct names *ids) {
    const char *id = tag_is_state(element->tag) ? element_get(element, KEY_ID) : NULL;
    if (id)
        hpsm__scxml_names_add(ids, &loader->scratch, hpsm__span(id));
    for (const struct element *child = element->first_child; child; child = child->next)
        list_ids(loader, child, ids);
}

/* The element's own id, if it has one that no earlier state has taken. */
static const char *own_id(struct loader *loader, const struct element *element) {
    const char *id = element_get(element, KEY_ID);
    if (!id)
        return NULL;
    hpsm__scxml_word(loader, element, KEY_ID);
    hpsm_id earlier = hpsm__scxml_names_find(&loader->state_names, hpsm__span(id));
    if (!earlier)
        return id;
    const struct state_program *other = loader->states[earlier - 1].user;
    hpsm__scxml_error(loader, HPSM_E_DUPLICATE, element->line,
                      "the id \"%.100s\" is used twice, first on line %lu: rename one", id,
                      (unsigned long)other->line);
    return NULL;
}

static hpsm_kind kind_of(struct loader *loader, const struct element *element) {
    switch (element->tag) {
    case TAG_PARALLEL:
        return HPSM_PARALLEL;
    case TAG_FINAL:
        return HPSM_FINAL;
    case TAG_HISTORY:
        return hpsm__scxml_choice(loader, element, KEY_TYPE, "shallow deep") == 2
                   ? HPSM_DEEP_HISTORY
                   : HPSM_HISTORY;
    default:
        return 0;
    }
}

struct naming {
    struct names taken;
    unsigned long unnamed;
};

static bool name_state(struct loader *loader, const struct element *element,
                       struct naming *naming) {
    char made_up[32];
    const char *name = own_id(loader, element);
    while (!name) {
        snprintf(made_up, sizeof made_up, "_state%lu", ++naming->unnamed);
        name = hpsm__scxml_names_find(&naming->taken, hpsm__span(made_up)) ? NULL : made_up;
    }
    struct state_program *program = HPSM__TAKE(loader->kept, struct state_program, 1);
    if (!program ||
        !hpsm__scxml_names_add(&loader->state_names, &loader->scratch, hpsm__span(name)))
        return false;
    *program = (struct state_program){.file = loader->file, .line = element->line};
    *desc_of(loader, element) =
        (hpsm_state_desc){.id = element->state,
                          .name = names_text(&loader->state_names, element->state),
                          .parent = element->parent->state,
                          .kind = kind_of(loader, element),
                          .user = program};
    return true;
}

static bool name_children(struct loader *loader, const struct element *element,
                          struct naming *naming) {
    for (const struct element *child = element->first_child; child; child = child->next)
        if (tag_is_state(child->tag) &&
            !(name_state(loader, child, naming) && name_children(loader, child, naming)))
            return false;
    return true;
}

static const struct element *first_of(const struct element *element, enum tag tag) {
    while (element && element->tag != tag)
        element = element->next;
    return element;
}

/* The only child with this tag, or NULL. */
static const struct element *only_child(struct loader *loader, const struct element *element,
                                        enum tag tag) {
    const struct element *child = first_of(element->first_child, tag);
    const struct element *second = child ? first_of(child->next, tag) : NULL;
    if (second)
        hpsm__scxml_refuse(loader, second, NULL, "<%s> can hold only one <%s>",
                           hpsm__scxml_tag_name(element->tag), hpsm__scxml_tag_name(tag));
    return child;
}

/* Some editors give every transition an event, as the name of its arrow. */
static void judge_default_attribute(struct loader *loader, const struct element *transition,
                                    enum key key) {
    const char *tag = hpsm__scxml_tag_name(transition->parent->tag);
    if (key == KEY_EVENT)
        hpsm__scxml_warn(loader, transition->line,
                         "the <transition> of <%s> is always taken, so its event is ignored", tag);
    else if (key != KEY_TARGET && key != KEY_TYPE && key != KEY_ACTION)
        hpsm__scxml_refuse(loader, transition, KNOWN_ATTRIBUTE(transition, key),
                           "the <transition> of <%s> is always taken, so it cannot have %s", tag,
                           hpsm__scxml_key_name(key));
}

/* The transition inside an <initial> or a <history>, which is taken without fail. */
static const struct element *default_transition(struct loader *loader,
                                                const struct element *holder) {
    const struct element *transition = only_child(loader, holder, TAG_TRANSITION);
    const char *tag = hpsm__scxml_tag_name(holder->tag);
    bool needs_target = transition ? !transition->faulty : holder->tag == TAG_INITIAL;
    if (needs_target && !(transition && element_get(transition, KEY_TARGET)))
        hpsm__scxml_refuse(loader, holder, NULL, "<%s> needs a <transition> with a target", tag);
    for (const struct attribute *at = transition ? transition->attributes : NULL; at; at = at->next)
        judge_default_attribute(loader, transition, at->key);
    return transition;
}

static void read_initial(struct loader *loader, const struct element *element,
                         hpsm_state_desc *state) {
    struct state_program *program = state->user;
    const struct element *holder =
        element->tag == TAG_HISTORY ? element : only_child(loader, element, TAG_INITIAL);
    hpsm__scxml_targets(loader, element, KEY_INITIAL, &state->initial, &state->also_initial);
    const struct element *transition = holder ? default_transition(loader, holder) : NULL;
    if (!transition)
        return;
    if (element_get(element, KEY_INITIAL))
        hpsm__scxml_refuse(loader, holder, NULL,
                           "<%s> has both an initial attribute and an <initial>: keep one",
                           hpsm__scxml_tag_name(element->tag));
    hpsm__scxml_targets(loader, transition, KEY_TARGET, &state->initial, &state->also_initial);
    struct command **end = hpsm__scxml_content(loader, transition, &program->initial);
    hpsm__scxml_add_hook(loader, transition, KEY_ACTION, end);
    state->on_initial = program->initial ? hpsm__scxml_run_initial : NULL;
}

static void do_nothing(hpsm_call *call) {
    (void)call;
}

/* An unbound name still gives a hook, so that a search knows there is code that it cannot see. */
static hpsm_hook *bound_hook(struct loader *loader, const struct element *element, enum key key) {
    hpsm_hook *hook = hpsm__scxml_bind_attribute(loader, element, key, HPSM_SCXML_HOOK)->hook;
    return !hook && element_get(element, key) ? do_nothing : hook;
}

static void read_blocks(struct loader *loader, const struct element *element, enum tag tag,
                        enum key key, struct command **end) {
    for (const struct element *block = element->first_child; block; block = block->next)
        if (block->tag == tag)
            end = hpsm__scxml_content(loader, block, end);
    hpsm__scxml_add_hook(loader, element, key, end);
}

static struct direct_names keep_names(struct loader *loader, const struct element *element) {
    return (struct direct_names){
        .on_update = hpsm__scxml_keep(loader, element, KEY_ON_UPDATE),
        .on_fixed_update = hpsm__scxml_keep(loader, element, KEY_ON_FIXED_UPDATE),
        .on_covered_update = hpsm__scxml_keep(loader, element, KEY_ON_COVERED_UPDATE),
        .on_draw = hpsm__scxml_keep(loader, element, KEY_ON_DRAW),
        .on_restore = hpsm__scxml_keep(loader, element, KEY_ON_RESTORE),
        .data = hpsm__scxml_keep(loader, element, KEY_DATA),
        .payload = hpsm__scxml_keep(loader, element, KEY_PAYLOAD),
    };
}

static void read_hooks(struct loader *loader, const struct element *element,
                       hpsm_state_desc *state) {
    struct state_program *program = state->user;
    struct command **end = hpsm__scxml_add_discards(loader, element, &program->enter);
    end = hpsm__scxml_add_late_data(loader, element, end);
    read_blocks(loader, element, TAG_ONENTRY, KEY_ON_ENTER, end);
    read_blocks(loader, element, TAG_ONEXIT, KEY_ON_EXIT, &program->exit);
    hpsm__scxml_add_hook(loader, element, KEY_ON_PAUSE, &program->pause);
    hpsm__scxml_add_hook(loader, element, KEY_ON_RESUME, &program->resume);
    state->on_enter = program->enter ? hpsm__scxml_run_enter : NULL;
    if (loader->file->start && state->parent == HPSM_ROOT)
        state->on_enter = hpsm__scxml_run_start_and_enter;
    state->on_exit = program->exit ? hpsm__scxml_run_exit : NULL;
    state->on_pause = program->pause ? hpsm__scxml_run_pause : NULL;
    state->on_resume = program->resume ? hpsm__scxml_run_resume : NULL;
    state->on_update = bound_hook(loader, element, KEY_ON_UPDATE);
    state->on_fixed_update = bound_hook(loader, element, KEY_ON_FIXED_UPDATE);
    state->on_covered_update = bound_hook(loader, element, KEY_ON_COVERED_UPDATE);
    state->on_restore = bound_hook(loader, element, KEY_ON_RESTORE);
    state->on_draw =
        hpsm__scxml_bind_attribute(loader, element, KEY_ON_DRAW, HPSM_SCXML_DRAW)->draw;
    state->data = hpsm__scxml_bind_attribute(loader, element, KEY_DATA, HPSM_SCXML_TYPE)->type;
    state->payload =
        hpsm__scxml_bind_attribute(loader, element, KEY_PAYLOAD, HPSM_SCXML_TYPE)->type;
    program->names = keep_names(loader, element);
}

static const hpsm_id *read_deferred(struct loader *loader, const struct element *element) {
    struct span words = hpsm__span(element_get(element, KEY_DEFER));
    size_t count = hpsm__span_count_words(words);
    hpsm_id *events = count ? HPSM__TAKE(&loader->scratch, hpsm_id, count + 1) : NULL;
    struct span word;
    for (size_t i = 0; events && hpsm__span_next_word(&words, &word); i++)
        events[i] = hpsm__scxml_descriptor(loader, element->line, ROLE_DEFERRED, word);
    return events;
}

static bool can_be_done(const struct element *element) {
    return element->tag == TAG_PARALLEL || first_of(element->first_child, TAG_FINAL);
}

static bool starts_in_a_region(const struct loader *loader, const hpsm_state_desc *state) {
    const hpsm_state_desc *initial = &loader->states[state->initial - 1];
    return !state->also_initial && !state->on_initial && initial->parent == state->id &&
           initial->kind < HPSM_HISTORY;
}

/* Editors keep a state's initial when it is made parallel. A region is entered anyway. */
static void drop_idle_initial(struct loader *loader, const struct element *element,
                              hpsm_state_desc *state) {
    if (state->kind != HPSM_PARALLEL || !state->initial)
        return;
    const struct element *holder = first_of(element->first_child, TAG_INITIAL);
    if (starts_in_a_region(loader, state))
        hpsm__scxml_warn(loader, element->line,
                         "<parallel> enters all its regions, so its initial state is ignored");
    else if (loader->purpose == TO_SHOW)
        hpsm__scxml_refuse(loader, holder ? holder : element,
                           holder ? NULL : KNOWN_ATTRIBUTE(element, KEY_INITIAL),
                           "<parallel> enters all its regions, so it has no initial state");
    else
        return; /* The core refuses it. */
    state->initial = 0;
    state->also_initial = NULL;
    state->on_initial = NULL;
}

static void read_children(struct loader *loader, const struct element *element);

static void read_state(struct loader *loader, const struct element *element) {
    hpsm_state_desc *state = desc_of(loader, element);
    read_initial(loader, element, state);
    drop_idle_initial(loader, element, state);
    if (element->tag == TAG_HISTORY)
        return;
    state->overlay = hpsm__scxml_flag(loader, element, KEY_OVERLAY);
    state->repeats = hpsm__scxml_flag(loader, element, KEY_REPEATS);
    state->defer = read_deferred(loader, element);
    loader->repeats = loader->repeats || state->repeats;
    loader->defers = loader->defers || state->defer;
    if (can_be_done(element)) {
        state->done_event =
            hpsm__scxml_add_event(loader, "done.state.", hpsm__span(state->name), "");
        hpsm__scxml_use(loader, element->line, ROLE_DONE, state->done_event);
    }
    read_hooks(loader, element, state);
    read_children(loader, element);
}

static void read_children(struct loader *loader, const struct element *element) {
    for (const struct element *child = element->first_child; child; child = child->next) {
        if (tag_is_state(child->tag)) {
            read_state(loader, child);
            program_of(loader, child)->unrun = element_unrun(child);
        } else if (child->tag == TAG_TRANSITION) {
            hpsm__scxml_add_transition(loader, child);
        }
    }
}

static void read_root(struct loader *loader, hpsm_chart_desc *chart) {
    struct state_program program = {0};
    hpsm_state_desc root = {.user = &program};
    read_initial(loader, loader->root, &root);
    if (root.on_initial)
        hpsm__scxml_refuse(loader, first_of(loader->root->first_child, TAG_INITIAL), NULL,
                           "the <initial> of <scxml> cannot run anything: "
                           "move that to the <onentry> of the first state");
    chart->initial = root.initial;
    chart->also_initial = root.also_initial;
    read_children(loader, loader->root);
}

void hpsm__scxml_describe_states(struct loader *loader, hpsm_chart_desc *chart) {
    struct naming naming = {0};
    list_ids(loader, loader->root, &naming.taken);
    hpsm__scxml_list_sent_keys(loader, loader->root);
    loader->states = HPSM__TAKE(&loader->scratch, hpsm_state_desc, loader->state_count);
    if (!loader->states || !name_children(loader, loader->root, &naming))
        return;
    read_root(loader, chart);
    chart->states = loader->states;
    chart->state_count = loader->state_count;
    chart->transitions = loader->transitions;
    chart->transition_count = loader->transition_count;
}
