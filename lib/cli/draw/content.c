#include "content.h"

#include "../../scxml/program.h"
#include "../cli.h"
#include "line.h"

#include <stdlib.h>
#include <string.h>

/* A block of content shows this many lines and counts the rest, so that one long block leaves room
 * for the others. */
enum { BLOCK_MOST_LINES = 5 };

/* Pictures drop ordinary spaces at the start of a line, so these are no-break spaces. */
#define INDENT "\xC2\xA0\xC2\xA0\xC2\xA0"

/* The content of a state's entry, say, while it is being worded. */
struct block {
    struct notes *notes;
    const hpsm_chart *chart;
    hpsm_diagram_note owner; /* Its state or transition. */
    const char *heading;     /* Starts each line. */
    size_t depth;
    size_t lines;
    bool hides_warning;
};

static void add_note(struct notes *notes, hpsm_diagram_note note, const char *text, bool warning) {
    size_t size = strlen(text) + 1;
    char *copy = memcpy(resize(NULL, size, 1), text, size);
    notes->texts = grow(notes->texts, notes->count, sizeof copy);
    notes->texts[notes->count] = copy;
    note.text = copy;
    note.warning = warning;
    notes->list = grow(notes->list, notes->count, sizeof note);
    notes->list[notes->count++] = note;
}

static struct line begin_line(const struct block *block, const char *words) {
    struct line line = {0};
    line_add(&line, block->heading);
    for (size_t i = 0; i < block->depth; i++)
        line_add(&line, INDENT);
    line_add(&line, words);
    return line;
}

static void end_line(struct block *block, const struct line *line, bool warning) {
    if (++block->lines <= BLOCK_MOST_LINES)
        add_note(block->notes, block->owner, line->text, warning);
    else if (warning)
        block->hides_warning = true;
}

static void end_block(struct block *block) {
    if (block->lines > BLOCK_MOST_LINES) {
        char text[64];
        snprintf(text, sizeof text, "%sand %zu more", block->heading,
                 block->lines - BLOCK_MOST_LINES);
        add_note(block->notes, block->owner, text, block->hides_warning);
    }
    block->lines = 0;
    block->hides_warning = false;
}

/* Appends `before` and a text, unless that is absent or blank. */
static void add_part(struct line *line, const char *before, const char *text) {
    if (!text || !text[strspn(text, " \t\r\n")])
        return;
    line_add(line, before);
    line_quote(line, text);
}

static bool is_scxml(const hpsm_scxml_element *element, const char *name) {
    return !element->xmlns[0] && strcmp(element->name, name) == 0;
}

/* Appends `before` and an attribute's value, or else that of the expression that stands for it. */
static void add_attribute(struct line *line, const char *before, const hpsm_scxml_element *element,
                          const char *name, const char *expression) {
    const char *value = hpsm_scxml_attribute(element, name);
    add_part(line, before, value && value[0] ? value : hpsm_scxml_attribute(element, expression));
}

static void add_element(struct line *line, const hpsm_scxml_element *element) {
    line_quote(line, element->name);
    if (is_scxml(element, "send")) {
        add_attribute(line, " ", element, "event", "eventexpr");
        add_attribute(line, " after ", element, "delay", "delayexpr");
        add_attribute(line, " to ", element, "target", "targetexpr");
    } else if (is_scxml(element, "data") || is_scxml(element, "assign")) {
        add_attribute(line, " ", element, "id", "location");
        add_attribute(line, " = ", element, "expr", "src");
        add_part(line, " = ", element->text);
    } else {
        for (const char *const *at = element->attributes; *at; at += 2) {
            if (at[1][0])
                add_part(line, " ", at[0]);
            add_part(line, "=", at[1]);
        }
        add_part(line, " ", element->text);
    }
}

static void describe_element(struct block *block, const hpsm_scxml_element *element) {
    struct line line = begin_line(block, "");
    add_element(&line, element);
    end_line(block, &line, true);
    /* Other elements' children are their arguments, which would swamp the picture. */
    bool holds_content = is_scxml(element, "foreach") || is_scxml(element, "if");
    block->depth++;
    for (const hpsm_scxml_element *child = element->children; holds_content && child;
         child = child->next)
        describe_element(block, child);
    block->depth--;
}

static void describe_unrun(struct block *block, const struct unrun *unrun) {
    block->heading = "";
    for (; unrun; unrun = unrun->next) {
        if (!unrun->attribute) {
            describe_element(block, unrun->element);
            continue;
        }
        struct line line = {0};
        add_part(&line, "", unrun->attribute);
        add_part(&line, "=", unrun->value);
        end_line(block, &line, true);
    }
    end_block(block);
}

static void add_cond(struct line *line, const hpsm_chart *chart, const struct cond *cond,
                     bool nested) {
    bool brackets = cond->operands && (nested || cond->negated);
    line_add(line, cond->negated ? "!" : "");
    line_add(line, brackets ? "(" : "");
    if (cond->kind == COND_GUARD) {
        line_quote(line, cond->name.text);
    } else if (cond->kind == COND_IN) {
        add_part(line, "In(", hpsm_state_name(chart, cond->state));
        line_add(line, ")");
    } else if (!cond->operands) {
        line_add(line, cond->kind == COND_TRUE ? "true" : "false");
    }
    for (const struct cond *operand = cond->operands; operand; operand = operand->next) {
        add_cond(line, chart, operand, true);
        if (operand->next)
            line_add(line, cond->kind == COND_ALL ? " && " : " || ");
    }
    line_add(line, brackets ? ")" : "");
}

static bool needs_script(const struct cond *cond) {
    for (; cond; cond = cond->next)
        if (cond->unevaluated || needs_script(cond->operands))
            return true;
    return false;
}

static void describe_commands(struct block *block, const struct command *command);

static void describe_if(struct block *block, const struct branch *first) {
    for (const struct branch *branch = first; branch; branch = branch->next) {
        struct line line = begin_line(block, branch == first ? "if" : "else");
        if (branch->cond) {
            line_add(&line, branch == first ? " " : " if ");
            add_cond(&line, block->chart, branch->cond, false);
        }
        end_line(block, &line, needs_script(branch->cond));
        block->depth++;
        describe_commands(block, branch->commands);
        block->depth--;
    }
}

static void add_send(struct line *line, const hpsm_chart *chart, const struct command *send) {
    add_part(line, "send ", hpsm_event_name(chart, send->event));
    if (send->delay > 0) {
        char delay[48];
        snprintf(delay, sizeof delay, " after %.10g s", send->delay);
        line_add(line, delay);
    }
    add_part(line, " as ", send->id);
}

static void describe_command(struct block *block, const struct command *command) {
    struct line line = begin_line(block, "");
    switch (command->kind) {
    case COMMAND_IF:
        describe_if(block, command->branches);
        return;
    case COMMAND_ELEMENT:
        describe_element(block, command->element);
        return;
    case COMMAND_RAISE:
        add_part(&line, "raise ", hpsm_event_name(block->chart, command->event));
        break;
    case COMMAND_DISCARD:
        add_part(&line, "discard ", hpsm_event_name(block->chart, command->event));
        break;
    case COMMAND_SEND:
        add_send(&line, block->chart, command);
        break;
    case COMMAND_CANCEL:
        add_part(&line, "cancel ", command->id);
        break;
    case COMMAND_LOG:
        line_add(&line, "log");
        add_part(&line, " ", command->label);
        add_part(&line, " ", command->expr);
        break;
    case COMMAND_HOOK:
        line_quote(&line, command->hook_name ? command->hook_name : "hook");
        line_add(&line, "()");
        break;
    }
    end_line(block, &line, false);
}

static void describe_commands(struct block *block, const struct command *command) {
    for (; command; command = command->next)
        describe_command(block, command);
}

static void describe_block(struct block *block, const char *heading, const struct command *first) {
    block->heading = heading;
    describe_commands(block, first);
    end_block(block);
}

static void describe_name(const struct block *block, const char *before, const char *name,
                          const char *after) {
    if (!name)
        return;
    struct line line = {0};
    add_part(&line, before, name);
    line_add(&line, after);
    add_note(block->notes, block->owner, line.text, false);
}

static void describe_state(struct block *block, const hpsm_state_desc *state) {
    const struct state_program *program = state->user;
    const struct direct_names *names = &program->names;
    block->owner = (hpsm_diagram_note){.state = state->id};
    describe_name(block, "data: ", names->data, "");
    describe_name(block, "payload: ", names->payload, "");
    describe_unrun(block, program->unrun);
    describe_block(block, "entry / ", program->enter);
    describe_block(block, state->kind >= HPSM_HISTORY ? "default / " : "initial / ",
                   program->initial);
    describe_name(block, "update / ", names->on_update, "()");
    describe_name(block, "fixed update / ", names->on_fixed_update, "()");
    describe_name(block, "covered update / ", names->on_covered_update, "()");
    describe_name(block, "draw / ", names->on_draw, "()");
    describe_block(block, "pause / ", program->pause);
    describe_block(block, "resume / ", program->resume);
    describe_name(block, "restore / ", names->on_restore, "()");
    describe_block(block, "exit / ", program->exit);
}

static void describe_transition(struct block *block, const struct transition_program *program) {
    if (needs_script(program->cond))
        add_note(block->notes, block->owner, "cond not evaluated", true);
    describe_unrun(block, program->unrun);
    describe_block(block, "/ ", program->action);
}

static void describe_transitions(struct block *block) {
    struct notes *notes = block->notes;
    const struct transition_program *described = NULL;
    size_t first = 0;
    size_t end = 0;
    for (size_t index = 0; hpsm_chart_transition(block->chart, index); index++) {
        const struct transition_program *program = hpsm_chart_transition(block->chart, index)->user;
        block->owner = (hpsm_diagram_note){.transition = (int32_t)index};
        /* An element with many events and much content would otherwise take quadratic time. */
        if (program == described) {
            for (size_t i = first; i < end; i++)
                add_note(notes, block->owner, notes->list[i].text, notes->list[i].warning);
            continue;
        }
        first = notes->count;
        describe_transition(block, program);
        end = notes->count;
        described = program;
    }
}

static bool has_warning(const struct notes *notes) {
    for (size_t i = 0; i < notes->count; i++)
        if (notes->list[i].warning)
            return true;
    return false;
}

struct notes describe_content(const hpsm_scxml *file) {
    struct notes notes = {0};
    struct block block = {.notes = &notes, .chart = file->chart};
    for (size_t index = 0; hpsm_chart_state(file->chart, index); index++)
        describe_state(&block, hpsm_chart_state(file->chart, index));
    describe_transitions(&block);
    block.owner = (hpsm_diagram_note){.state = HPSM_ROOT};
    describe_unrun(&block, file->unrun);
    if (has_warning(&notes))
        add_note(&notes, block.owner, "(this sign marks what hpsm would not run)", true);
    return notes;
}

void free_notes(struct notes notes) {
    for (size_t i = 0; i < notes.count; i++)
        free(notes.texts[i]);
    free(notes.texts);
    free(notes.list);
}
