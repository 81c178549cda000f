/* Compiles executable content into commands. */
#include "loader.h"

#include <string.h>

#define DEFAULT_PROCESSOR "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"

static struct command **add_command(struct loader *loader, const struct element *element,
                                    struct command **end);

/* A key is a named event, so that a snapshot keeps it by name. The brackets keep a <cancel> from
 * matching a <send> that has no id, whose key is its event. */
static hpsm_id key_of(struct loader *loader, const char *id) {
    return id ? hpsm__scxml_add_event(loader, "(send ", hpsm__span(id), ")") : 0;
}

static const char *keep(struct loader *loader, const struct element *element, enum key key) {
    const char *value = element_get(element, key);
    return value ? arena_copy(loader->kept, hpsm__span(value)) : NULL;
}

static hpsm_id event_of(struct loader *loader, const struct element *element) {
    const char *name = hpsm__scxml_word(loader, element, KEY_EVENT);
    hpsm_id event = hpsm__scxml_add_event(loader, "", hpsm__span(name), "");
    return hpsm__scxml_use(loader, element->line, ROLE_SENT, event);
}

static void refuse_destination(struct loader *loader, const struct element *element, enum key key) {
    hpsm__scxml_refuse(loader, element, NULL,
                       "<send> has %s=\"%.100s\", but can only send to its own machine: "
                       "leave that out, or send from a C function named in hpsm:action",
                       hpsm__scxml_key_name(key), element_get(element, key));
}

static void compile_send(struct loader *loader, const struct element *element,
                         struct command *command) {
    const char *type = element_get(element, KEY_TYPE);
    const char *target = element_get(element, KEY_TARGET);
    bool internal = target && strcmp(target, "#_internal") == 0;
    command->kind = internal ? COMMAND_RAISE : COMMAND_SEND;
    command->event = event_of(loader, element);
    command->id = keep(loader, element, KEY_ID);
    command->key = key_of(loader, command->id);
    command->delay = hpsm__scxml_seconds(loader, element, KEY_DELAY);
    loader->delays = loader->delays || command->delay > 0;
    if (type && strcmp(type, DEFAULT_PROCESSOR) != 0 && strcmp(type, "scxml") != 0)
        refuse_destination(loader, element, KEY_TYPE);
    if (target && !internal)
        refuse_destination(loader, element, KEY_TARGET);
    if (internal && command->delay > 0)
        hpsm__scxml_refuse(loader, element, NULL,
                           "a <send> to #_internal cannot have a delay: leave the target out");
}

static void compile_cancel(struct loader *loader, const struct element *element,
                           struct command *command) {
    const char *id = hpsm__scxml_word(loader, element, KEY_SENDID);
    command->kind = COMMAND_CANCEL;
    command->id = keep(loader, element, KEY_SENDID);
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

static struct command **add_command(struct loader *loader, const struct element *element,
                                    struct command **end) {
    if (element->tag == TAG_OTHER && loader->purpose == TO_RUN)
        return end;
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
    case TAG_RAISE:
        command->kind = COMMAND_RAISE;
        command->event = event_of(loader, element);
        break;
    default:
        break;
    }
    if (element->tag == TAG_OTHER || (element->tag != TAG_IF && element_unrun(element))) {
        command->kind = COMMAND_ELEMENT;
        command->element = element->copy;
    }
    *end = command;
    return &command->next;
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
        **end = (struct command){
            .kind = COMMAND_HOOK, .hook = hook, .hook_name = keep(loader, element, key)};
}

void hpsm__scxml_list_sent_keys(struct loader *loader, const struct element *element) {
    const char *id = element->tag == TAG_SEND ? element_get(element, KEY_ID) : NULL;
    if (id)
        hpsm__scxml_names_add(&loader->sent_keys, &loader->scratch, hpsm__span(id));
    for (const struct element *child = element->first_child; child; child = child->next)
        hpsm__scxml_list_sent_keys(loader, child);
}
