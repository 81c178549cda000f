/* Finds the guards in an <if> whose answer cannot change where a machine goes.
 *
 * A search tries both answers of each guard that it is asked about, so each doubles the work of
 * its step. It is not asked about these. */
#include "loader.h"

static void mark_idle(struct cond *cond) {
    for (; cond; cond = cond->next) {
        cond->idle = true;
        mark_idle(cond->operands);
    }
}

static bool sift_commands(const struct loader *loader, const struct command *command);

/* An arm that does nothing still keeps those after it from running, so only the conds that come
 * after the last arm with an effect are idle. */
static bool sift_branches(const struct loader *loader, const struct branch *first) {
    const struct branch *first_idle = first;
    for (const struct branch *branch = first; branch; branch = branch->next)
        if (sift_commands(loader, branch->commands))
            first_idle = branch->next;
    for (const struct branch *branch = first_idle; branch; branch = branch->next)
        mark_idle(branch->cond);
    return first_idle != first;
}

static bool sift_command(const struct loader *loader, const struct command *command) {
    switch (command->kind) {
    case COMMAND_LOG:
        return false;
    case COMMAND_CANCEL:
        /* To a search, any event may arrive at any time, or never. But a path that waits is tried
         * on a real machine, where it matters what is still to come. */
        return loader->paths_may_wait;
    case COMMAND_RAISE:
    case COMMAND_SEND:
        return (loader->roles[command->event].with_families & (ROLE_TAKEN | ROLE_DEFERRED)) != 0;
    case COMMAND_IF:
        return sift_branches(loader, command->branches);
    default:
        return true;
    }
}

/* Marks the idle guards among the commands, and says whether any command has an effect. */
static bool sift_commands(const struct loader *loader, const struct command *command) {
    bool has_effect = false;
    for (; command; command = command->next)
        if (sift_command(loader, command))
            has_effect = true;
    return has_effect;
}

/* A path waits for a timer, or for a done event that the file sends, as no caller may send one. */
static bool may_paths_wait(const struct loader *loader) {
    for (size_t i = 0; i < loader->transition_count; i++)
        if (loader->transitions[i].after > 0 || loader->transitions[i].after_fn)
            return true;
    for (size_t i = 0; i < loader->use_count; i++) {
        const struct use *use = &loader->uses[i];
        if (use->role == ROLE_SENT && loader->roles[use->event].with_members & ROLE_DONE)
            return true;
    }
    return false;
}

void hpsm__scxml_mark_idle_guards(struct loader *loader) {
    loader->paths_may_wait = loader->delays && may_paths_wait(loader);
    for (size_t i = 0; i < loader->state_count; i++) {
        const struct state_program *state = loader->states[i].user;
        sift_commands(loader, state->enter);
        sift_commands(loader, state->exit);
        sift_commands(loader, state->initial);
    }
    /* The transitions that are made from one element lie together, and share a program. */
    const struct transition_program *last = NULL;
    for (size_t i = 0; i < loader->transition_count; i++) {
        const struct transition_program *transition = loader->transitions[i].user;
        if (transition != last)
            sift_commands(loader, transition->action);
        last = transition;
    }
}
