/* Compiles executable content into commands. */
#include "loader.h"

#define DEFAULT_PROCESSOR "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"

static struct command **add_command(struct loader *loader, const struct element *element,
                                    struct command **end);

/* A key is a named event, so that a snapshot keeps it by name. The brackets keep a <cancel> from
 * matching a <send> that has no id, whose key is its event. */
static hpsm_id key_of(struct loader *loader, const char *id) {
    return id ? hpsm__scxml_add_event(loader, "(send ", hpsm__span(id), ")") : 0;
}

static hpsm_id event_of(struct loader *loader, const struct element *element) {
    const char *name = hpsm__scxml_word(loader, element, KEY_EVENT);
    hpsm_id event = hpsm__scxml_add_event(loader, "", hpsm__span(name), "");
    return hpsm__scxml_use(loader, element->line, ROLE_SENT, event);
}

static bool is_own_type(struct span type) {
    return type.size == 0 || hpsm__span_is(type, DEFAULT_PROCESSOR) || hpsm__span_is(type, "scxml");
}

static bool is_own_target(struct span target) {
    return target.size == 0 || hpsm__span_is(target, "#_internal");
}

bool hpsm__scxml_sends_outside(const struct element *element) {
    return !is_own_type(copied_value(element, "type")) ||
           !is_own_target(copied_value(element, "target"));
}

/* Only the program can tell which send a computed id means, so then it gets all that could be. */
static bool is_handed_send(const struct loader *loader, const struct element *element) {
    return element->handed || (loader->cancels_by_expression && element_get(element, KEY_ID) &&
                               element_get(element, KEY_DELAY));
}

/* The program may post the event to this machine, which then needs room and a name for it. */
static void allow_for_handed_send(struct loader *loader, const struct element *element) {
    if (element_get(element, KEY_DELAY) || copied_value(element, "delayexpr").size > 0)
        loader->delays = true;
    if (element_get(element, KEY_EVENT) && !hpsm__scxml_sends_outside(element))
        event_of(loader, element);
}

static void refuse_destination(struct loader *loader, const struct element *element, enum key key) {
    hpsm__scxml_refuse(loader, element, NULL,
                       "<send> has %s=\"%.100s\", but can only send to its own machine: "
                       "leave that out, or send from a C function named in hpsm:action",
                       hpsm__scxml_key_name(key), element_get(element, key));
}

static void compile_send(struct loader *loader, const struct element *element,
                         struct command *command) {
    struct span target = hpsm__span(element_get(element, KEY_TARGET));
    bool internal = target.size > 0 && is_own_target(target);
    command->kind = internal ? COMMAND_RAISE : COMMAND_SEND;
    command->event = event_of(loader, element);
    command->id = hpsm__scxml_keep(loader, element, KEY_ID);
    command->key = key_of(loader, command->id);
    command->delay = hpsm__scxml_seconds(loader, element, KEY_DELAY);
    loader->delays = loader->delays || command->delay > 0;
    if (!is_own_type(hpsm__span(element_get(element, KEY_TYPE))))
        refuse_destination(loader, element, KEY_TYPE);
    if (!is_own_target(target))
        refuse_destination(loader, element, KEY_TARGET);
    if (internal && command->delay > 0)
        hpsm__scxml_refuse(loader, element, NULL,
                           "a <send> to #_internal cannot have a delay: leave the target out");
}

static void compile_cancel(struct loader *loader, const struct element *element,
                           struct command *command) {
    const char *id = hpsm__scxml_word(loader, element, KEY_SENDID);
    command->kind = COMMAND_CANCEL;
    command->id = hpsm__scxml_keep(loader, element, KEY_SENDID);
    if (!id || hpsm__scxml_names_find(&loader->sent_keys, hpsm__span(id))) {
        command->key = key_of(loader, id);
        return;
    }
    /* Not the key's own name, or a snapshot from before the <send> was renamed would be taken. */
    command->key = hpsm__scxml_add_event(loader, "(cancel ", hpsm__span(id), ")");
    hpsm__scxml_warn(loader, element->line, "<cancel> does nothing, as no <send> has id=\"%.100s\"",
                     id);
}

static void compile_log(struct loader *loader, const struct element *element,
                        struct command *command) {
    command->kind = COMMAND_LOG;
    command->label = arena_copy(loader->kept, hpsm__span(element_get(element, KEY_LABEL)));
    command->expr = arena_copy(loader->kept, hpsm__span(element_get(element, KEY_EXPR)));
}

static struct branch *new_branch(struct loader *loader, const struct element *element) {
    struct branch *branch = HPSM__TAKE(loader->kept, struct branch, 1);
    if (element->tag != TAG_ELSE && !element_get(element, KEY_COND))
        hpsm__scxml_word(loader, element, KEY_COND);
    if (branch)
        branch->cond = hpsm__scxml_cond(loader, element);
    return branch;
}

static void compile_if(struct loader *loader, const struct element *element,
                       struct command *command) {
    struct branch *branch = new_branch(loader, element);
    struct command **end = branch ? &branch->commands : NULL;
    bool after_else = false;
    command->kind = COMMAND_IF;
    command->branches = branch;
    for (const struct element *child = element->first_child; child && branch; child = child->next) {
        if (child->tag != TAG_ELSEIF && child->tag != TAG_ELSE) {
            end = add_command(loader, child, end);
            continue;
        }
        if (after_else)
            hpsm__scxml_refuse(loader, child, NULL, "<%s> comes after <else>, which must be last",
                               hpsm__scxml_tag_name(child->tag));
        after_else = after_else || child->tag == TAG_ELSE;
        branch->next = new_branch(loader, child);
        branch = branch->next;
        end = branch ? &branch->commands : NULL;
    }
}

struct command **hpsm__scxml_hand_over(struct loader *loader, const struct element *element,
                                       struct command **end) {
    *end = HPSM__TAKE(loader->kept, struct command, 1);
    if (!*end)
        return end;
    **end =
        (struct command){.kind = COMMAND_ELEMENT, .line = element->line, .element = element->copy};
    return &(*end)->next;
}

static struct command **add_own_command(struct loader *loader, const struct element *element,
                                        struct command **end) {
    struct command *command = HPSM__TAKE(loader->kept, struct command, 1);
    if (!command)
        return end;
    command->line = element->line;
    switch (element->tag) {
    case TAG_SEND:
        compile_send(loader, element, command);
        break;
    case TAG_CANCEL:
        compile_cancel(loader, element, command);
        break;
    case TAG_LOG:
        compile_log(loader, element, command);
        break;
    case TAG_IF:
        compile_if(loader, element, command);
        break;
    default:
        command->kind = COMMAND_RAISE;
        command->event = event_of(loader, element);
    }
    /* A command of which any part was refused is shown whole, and not run. */
    if (element->tag != TAG_IF && element_unrun(element))
        return hpsm__scxml_hand_over(loader, element, end);
    *end = command;
    return &command->next;
}

/* A <cancel> goes to whoever has a send with its id: the loader, the program or both. */
static struct command **add_cancel(struct loader *loader, const struct element *element,
                                   struct command **end) {
    struct span id = hpsm__span(element_get(element, KEY_SENDID));
    if (element->handed)
        return hpsm__scxml_hand_over(loader, element, end);
    if (!id.text || !hpsm__scxml_names_find(&loader->handed_keys, id))
        return add_own_command(loader, element, end);
    if (hpsm__scxml_names_find(&loader->sent_keys, id))
        end = add_own_command(loader, element, end);
    return hpsm__scxml_hand_over(loader, element, end);
}

static struct command **add_command(struct loader *loader, const struct element *element,
                                    struct command **end) {
    if (element->tag == TAG_OTHER)
        return loader->purpose == TO_RUN ? end : hpsm__scxml_hand_over(loader, element, end);
    if (element->tag == TAG_CANCEL)
        return add_cancel(loader, element, end);
    if (element->tag != TAG_SEND || !is_handed_send(loader, element))
        return add_own_command(loader, element, end);
    allow_for_handed_send(loader, element);
    return hpsm__scxml_hand_over(loader, element, end);
}

struct command **hpsm__scxml_content(struct loader *loader, const struct element *block,
                                     struct command **end) {
    for (const struct element *child = block->first_child; child; child = child->next)
        end = add_command(loader, child, end);
    return end;
}

struct command **hpsm__scxml_add_discards(struct loader *loader, const struct element *element,
                                          struct command **end) {
    struct span words = hpsm__span(element_get(element, KEY_DISCARD));
    for (struct span word; hpsm__span_next_word(&words, &word); end = &(*end)->next) {
        *end = HPSM__TAKE(loader->kept, struct command, 1);
        if (!*end)
            break;
        hpsm_id event = hpsm__scxml_descriptor(loader, element->line, ROLE_DISCARDED, word);
        **end = (struct command){.kind = COMMAND_DISCARD, .line = element->line, .event = event};
    }
    return end;
}

void hpsm__scxml_add_hook(struct loader *loader, const struct element *element, enum key key,
                          struct command **end) {
    hpsm_hook *hook = hpsm__scxml_bind_attribute(loader, element, key, HPSM_SCXML_HOOK)->hook;
    *end = hook || element_get(element, key) ? HPSM__TAKE(loader->kept, struct command, 1) : NULL;
    if (*end)
        **end = (struct command){.kind = COMMAND_HOOK,
                                 .line = element->line,
                                 .hook = hook,
                                 .hook_name = hpsm__scxml_keep(loader, element, key)};
}

void hpsm__scxml_list_sent_keys(struct loader *loader, const struct element *element) {
    const char *id = element->tag == TAG_SEND ? element_get(element, KEY_ID) : NULL;
    if (id)
        hpsm__scxml_names_add(is_handed_send(loader, element) ? &loader->handed_keys
                                                              : &loader->sent_keys,
                              &loader->scratch, hpsm__span(id));
    for (const struct element *child = element->first_child; child; child = child->next)
        hpsm__scxml_list_sent_keys(loader, child);
}
